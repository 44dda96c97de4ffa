"""What matters at the far end of a slow connection."""

import time

from .. import catalogue, home
from ..report import bounded
from ..terminal import LEFT, RIGHT


def move_bytes(rig):
    """The bytes after each arrow, going three cards right and back again, twice, on Home."""
    rows = []
    for size in ((80, 24), (120, 40), (160, 48)):
        samples = []
        with rig.home(size=size) as terminal:
            for key in ([RIGHT] * 3 + [LEFT] * 3) * 2:
                before = terminal.byte_count
                terminal.press(key, quiet=0.05)
                samples.append(terminal.byte_count - before)
        rows.append(bounded(f"Output for a selection move at {size[0]}×{size[1]}", samples, 1000, "bytes"))
    return rows


def slow_link(rig):
    """Holds Right for 3 s at 30 presses a second, and times from the last until its position and name show.

    The link takes all output at once, as sshd's buffers do, and delivers it at 1 Mbit/s. The terminal answers a query
    only when it arrives. Keys and answers go back without delay.
    """
    presses, samples = 90, []
    for _ in range(3):
        user = rig.new_user() | {"SSH_CONNECTION": "127.0.0.1 50000 127.0.0.1 22"}
        with rig.home(user, bits_a_second=1_000_000) as terminal:
            start = time.monotonic()
            for press in range(presses):
                terminal.run_until(start + press / 30)
                released = terminal.send(RIGHT)
            terminal.run_until(released + 1)
            shown = terminal.wait_for(
                lambda text: home.position(text) == presses + 1 and catalogue.name(presses + 1) in text)
            samples.append((shown - released) * 1000)
    return [bounded("Final selection after an arrow held for 3 s, over 1 Mbit/s", samples, 500, "ms")]
