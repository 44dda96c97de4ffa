"""Downloads at scale. Everything here is offline."""

import contextlib
import re

from .. import catalogue
from ..report import bounded, compared
from ..rig import alternate
from ..terminal import MeasureError, Terminal


def importing(rig):
    """The whole of `blossom import --offline` into an empty store, and the kernel's figure for its peak memory."""
    large, small = alternate(3, lambda: _fill(rig, 100_000, rig.new_user()), lambda: _fill(rig, 10_000, rig.new_user()))
    return [
        compared(
            "Offline import of 100,000 rows", [run[0] for run in large], "10,000 rows", [run[0] for run in small], 12),
        bounded("Its peak memory", [run[1] for run in large], 200, "MB"),
    ]


def downloads(rig):
    """Opening runs from starting the process on the Downloads tab until the heading counts every item.

    Filtering runs from typing one letter until the heading counts the matches. "As quickly" is taken as 1.2×, the
    same as for keys in a long row. The items are imported ones, which have no pictures.
    """
    counts = (50_000, 50)
    users = {count: rig.new_user() for count in counts}
    for count in counts:
        _fill(rig, count, users[count])

    def start(count):
        return Terminal(rig.command("--tab", "downloads", "--offline"), users[count])

    def opening(count):
        with start(count) as terminal:
            return (terminal.wait_for(_counts(count)) - terminal.started) * 1000

    def filtering(count, terminal):
        matches = sum("h" in catalogue.name(n).lower() for n in range(1, count + 1))
        terminal.settle(0.05)
        sent = terminal.send(b"h")
        elapsed = terminal.wait_for(_counts(matches)) - sent
        terminal.send(b"\x7f")
        terminal.wait_for(_counts(count))
        return elapsed * 1000

    opened = alternate(15, *(lambda count=count: opening(count) for count in counts))
    with contextlib.ExitStack() as stack:
        terminals = {}
        for count in counts:
            terminal = terminals[count] = stack.enter_context(start(count))
            terminal.wait_for(_counts(count))
            terminal.settle(0.3)
            terminal.send(b"/")
            terminal.wait_for(lambda text: "A name, or" in text)
        filtered = alternate(15, *(lambda pair=pair: filtering(*pair) for pair in terminals.items()))
    return [
        compared("Opening Downloads with 50,000 items", opened[0], "with 50", opened[1], 1.2),
        compared("Filtering them by a letter", filtered[0], "with 50", filtered[1], 1.2),
    ]


def owner_of(rig, count):
    """A user whose library has this many imported titles."""
    user = rig.new_user()
    _fill(rig, count, user)
    return user


def _counts(count):
    return lambda text: f" 1 / {count} " in text


def _fill(rig, count, user):
    file, output = rig.write("watchlist.csv", catalogue.watchlist(count).encode()), rig.folder / "report"
    cost = rig.run(rig.command("import", file, "--offline"), user, output)
    if not re.search(rf"\b{count} unmatched", output.read_text().replace(",", "")):
        raise MeasureError(f"the import did not keep every row: {output.read_text()}")
    return cost
