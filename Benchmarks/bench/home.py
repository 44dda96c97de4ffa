"""Reads Blossom's Home from the text of its screen."""

import re

from . import catalogue


def has_titles(text):
    return catalogue.name(1) in text and catalogue.name(2) in text


def position(text):
    """The N of the focused row's `N / M+`, or 0."""
    return _place(text)[0]


def loaded(text):
    """Its M."""
    return _place(text)[1]


def _place(text):
    match = re.search(r" (\d+) / (\d+)", text)
    return (int(match[1]), int(match[2])) if match else (0, 0)


def captions(text):
    """The numbers of the titles that show under the focused row's posters."""
    below = text.partition(" / ")[2]
    return next(filter(None, (re.findall(r"[A-Z][a-z]+ (\d+)", line) for line in below.splitlines())), [])


def placeholders(text):
    """A card that waits for its picture shows a ✿, as do the header and a status line at their start."""
    return sum(line[2:].count("✿") for line in text.splitlines())
