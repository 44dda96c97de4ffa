"""How soon a key is answered."""

import itertools

from .. import home
from ..report import compared
from ..rig import alternate
from ..terminal import DOWN, LEFT, RIGHT, UP


def rocking(terminal, *keys):
    """A trial that presses the next of `keys`, round and round, and gives the time to its frame."""
    turns = itertools.cycle(keys)
    return lambda: terminal.press(next(turns))


def move(rig):
    """From writing an arrow to reading the last byte before 20 ms of silence.

    Both programs run at once and take turns, each going to and fro between its first two entries.
    """
    with rig.home() as blossom, rig.fzf() as fzf:
        fzf.wait_for(home.has_titles)
        fzf.settle(0.3)
        ours, theirs = alternate(150, rocking(blossom, RIGHT, LEFT), rocking(fzf, UP, DOWN))
    return [compared("Key to the last byte of its frame, moving within the screen", ours, "fzf", theirs, 1.5)]
