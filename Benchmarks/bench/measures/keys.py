"""How soon a key is answered."""

import contextlib
import itertools
from pathlib import Path

from .. import home
from ..report import bounded, compared
from ..rig import alternate
from ..terminal import DOWN, LEFT, RIGHT, UP
from . import library


def rocking(terminal, *keys):
    """A trial that presses the next of `keys`, round and round, and gives the time to its frame."""
    turns = itertools.cycle(keys)
    return lambda: terminal.press(next(turns))


def move(rig):
    """From writing an arrow to reading the last byte before 20 ms of silence.

    Both programs run at once and take turns, each going to and fro between its first two entries. Blossom's
    library has 5,000 titles.
    """
    with rig.home(library.owner_of(rig, 5000)) as blossom, rig.fzf() as fzf:
        fzf.wait_for(home.has_titles)
        fzf.settle(0.3)
        ours, theirs = alternate(150, rocking(blossom, RIGHT, LEFT), rocking(fzf, UP, DOWN))
    return [compared("Key to the last byte of its frame, moving within the screen", ours, "fzf", theirs, 1.75)]


def huge(rig):
    """The processor time of all threads for each key, going to and fro over 40 titles at 400×120.

    One untimed trip loads the pictures. Most of these keys scroll the row.
    """
    trip = [RIGHT] * 39 + [LEFT] * 39
    samples = []
    with rig.home(size=(400, 120)) as terminal:
        for key in trip:
            terminal.press(key, quiet=0.05)
        for key in trip:
            before = _processor_times(terminal.pid)
            terminal.press(key, quiet=0.05)
            after = _processor_times(terminal.pid)
            samples.append(sum(time - before.get(thread, 0) for thread, time in after.items()) / 1e6)
    return [bounded("Processor time for a key at 400×120", samples, 16, "ms", share=0.9)]


def _processor_times(pid):
    times = {}
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            times[thread.name] = int((thread / "schedstat").read_text().split()[0])
    return times
