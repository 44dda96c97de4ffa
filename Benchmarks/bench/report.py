"""Turns samples into the rows of a Markdown table."""

import math
import os
import platform
import re
import statistics
import subprocess
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    blossom: str = ""
    peer: str = ""
    ratio: str = ""
    target: str = ""
    result: str = ""


def percentile(samples, share):
    return sorted(samples)[max(0, math.ceil(share * len(samples)) - 1)]


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def summary(samples, unit):
    """The median, then the 10th to the 90th percentile and the number of samples."""
    median = f"{figure(statistics.median(samples))} {unit}".strip()
    if len(samples) == 1:
        return median
    return f"{median} ({figure(percentile(samples, 0.1))}–{figure(percentile(samples, 0.9))}, n={len(samples)})"


def verdict(is_met):
    return "met" if is_met else "**missed**"


def compared(measure, ours, peer, theirs, limit, unit="ms"):
    """A row whose target is a ratio of medians."""
    ratio = statistics.median(ours) / statistics.median(theirs)
    return Row(
        measure, summary(ours, unit), f"{peer}: {summary(theirs, unit)}", f"{ratio:.2f}×", f"at most {limit}×",
        verdict(ratio <= limit))


def bounded(measure, samples, limit, unit, share=1.0):
    """A row whose target is that `share` of the samples stay under `limit`."""
    worst = percentile(samples, share)
    shown, target = summary(samples, unit), f"under {limit} {unit}"
    if len(samples) > 1:
        shown += f"; {'worst' if share == 1 else f'{share:.0%} within'} {figure(worst)}"
        target = f"{'all' if share == 1 else f'{share:.0%}'} {target}"
    return Row(measure, shown, target=target, result=verdict(worst < limit))


def table(rows):
    lines = [[name.title() for name in Row._fields], ["---"] * len(Row._fields), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def conditions():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    peers = ", ".join(f"{name} {_version(name)}" for name in ("fzf", "chafa", "curl"))
    return (
        "Medians, with the 10th to 90th percentile and the number of samples.\n"
        f"{processor[1] if processor else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{memory:.0f} GiB, {platform.freedesktop_os_release()['PRETTY_NAME']}; {peers}.")


def _version(program):
    return re.search(r"\d+\.[\d.]+", subprocess.check_output([program, "--version"], text=True))[0]
