"""What a long session and an idle one cost."""

import contextlib
import re
import time
from pathlib import Path

from .. import home
from ..report import Row, bounded, compared, verdict
from ..rig import alternate
from ..terminal import LEFT, PAGE_DOWN, RIGHT
from .keys import rocking


def long(rig):
    """Pages along one row, waiting at each screenful until its posters are in, and reads the resident memory.

    Every title has a picture address of its own. Afterwards, keys are timed as in `move`, in turns with a second
    Blossom that has only the first 20 titles of that row.
    """
    memory = {}
    with rig.home() as loaded:
        for count in (900, 2000, 9000):
            while (start := home.position(loaded.text)) <= count:
                loaded.wait_for(lambda text: home.loaded(text) > start)
                loaded.send(PAGE_DOWN)
                loaded.wait_for(lambda text: home.position(text) > start)
                loaded.settle(0.001)
                loaded.wait_for(lambda _: not home.placeholders(loaded.text))
            loaded.settle(0.3)
            memory[count] = [_field(Path(f"/proc/{loaded.pid}/status"), "VmRSS") * 1024 / 1e6]
        # From the second card in view, a step left and back scrolls nothing.
        for key in [LEFT] * 10 + [RIGHT]:
            loaded.press(key)
        with rig.home() as fresh:
            many, few = alternate(150, rocking(loaded, LEFT, RIGHT), rocking(fresh, RIGHT, LEFT))
    return [
        bounded("Memory after scrolling past 2,000 titles", memory[2000], 80, "MB"),
        bounded("Memory after scrolling past 9,000 titles", memory[9000], 60, "MB"),
        compared("The same, beside 900 titles", memory[9000], "after 900", memory[900], 1.3, "MB"),
        compared("Key to frame with 9,000 titles loaded", many, "with 20", few, 1.2),
    ]


def idle(rig):
    """Counts the times that any thread goes back to sleep in ten seconds on Home.

    It starts seven seconds after the last output, when spare worker threads have ended.
    """
    seconds = 10
    with rig.home() as terminal:
        terminal.settle(7)
        before = _sleeps(terminal.pid)
        terminal.run_until(time.monotonic() + seconds)
        count = sum(sleeps - before.get(thread, 0) for thread, sleeps in _sleeps(terminal.pid).items())
    shown = f"{count} wake-ups in {seconds} s"
    return [Row("Idle", shown, target="at most the Swift runtime's one a second", result=verdict(count <= seconds))]


def _sleeps(pid):
    sleeps = {}
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            sleeps[thread.name] = _field(thread / "status", "voluntary_ctxt_switches")
    return sleeps


def _field(status, name):
    return int(re.search(rf"^{name}:\s*(\d+)", status.read_text(), re.MULTILINE)[1])
