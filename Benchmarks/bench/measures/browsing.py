"""Moving along a row."""

import itertools
import time

from .. import home
from ..report import Row, bounded, verdict
from ..terminal import LEFT, RIGHT, MeasureError


def scroll(rig):
    """From an arrow to the last byte before 20 ms of silence, for 300 presses that scroll the row.

    The selection goes to and fro over 40 titles, whose pictures one untimed trip has loaded. Presses that leave the
    same titles in view don't count.
    """
    trip = [RIGHT] * 39 + [LEFT] * 39
    samples = []
    with rig.home() as terminal:
        for key in trip:
            terminal.press(key)
        terminal.settle(0.3)
        for key in itertools.islice(itertools.cycle(trip), 600):
            before = home.captions(terminal.text)
            elapsed = terminal.press(key)
            if home.captions(terminal.text) != before:
                samples.append(elapsed)
            if len(samples) == 300:
                return [bounded("Key to frame when a row scrolls, pictures cached", samples, 16, "ms", share=0.99)]
    raise MeasureError("the row did not scroll")


def placeholders(rig):
    """Presses Right five times a second over 60 titles that were never loaded, with every reply 50 ms late.

    A press counts if the screen holds a placeholder after any piece of output, however briefly.
    """
    rig.server.set_latency(50)
    presses, seen = 60, 0
    with rig.home() as terminal:
        start = time.monotonic()
        for press in range(1, presses + 1):
            terminal.send(RIGHT)
            terminal.run_until(start + press / 5)
            seen += any([home.placeholders(text) for _, text in terminal.history()])
        if home.position(terminal.text) != presses + 1:
            raise MeasureError(f"the selection fell behind:\n{terminal.text}")
    measure = "Placeholders seen at five cards a second, at 50 ms latency"
    return [Row(measure, f"after {seen} of {presses} presses", target="none", result=verdict(seen == 0))]
