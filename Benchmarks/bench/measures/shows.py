"""Following shows, with a long history."""

import contextlib
import sqlite3
import time
from pathlib import Path

from .. import catalogue, series
from ..report import Row, bounded, compared, summary
from ..rig import Rig, alternate
from ..terminal import MeasureError, Terminal

_SHOWS = 1000
VIEWINGS_EACH = 250
_LEFT = series.SEASONS * series.SEASON_LENGTH - VIEWINGS_EACH
_MARKS = 30
_POLL = 0.0002
# The genres of every title in the charts, which only the hero shows.
_HERO_GENRES = "Drama, Comedy"
_HERO_PROGRESS = " · watching"


def up_next(rig: Rig) -> list[Row]:
    """Home with 1,000 shows of 300 episodes and 250,000 viewings, beside Home with an empty library.

    The history is imported, `blossom list up-next` fetches the episodes, and one run of each Home fills the disk cache.
    The measured runs are offline. Opening runs from starting the process until the hero has its title and the first
    row its first card.

    Marking presses `w` on that card, and ends when the card shows one fewer left. Another connection to the store
    looks for the commit every 0.2 ms, and the time runs from the last look that did not find it.
    """
    empty = rig.new_user()
    full = rig.new_user()
    follow_shows(rig, full, _SHOWS)
    for user in (empty, full):
        with rig.home(user):
            pass

    def start(user: dict[str, str]) -> Terminal:
        return Terminal(rig.command("--offline"), user)

    def opening(user: dict[str, str], hero: str, card: str) -> float:
        with start(user) as terminal:
            shown = terminal.wait_for(lambda text: hero in text and card in text)
            return float(shown - terminal.started) * 1000

    opened = alternate(
        20,
        lambda: opening(full, _HERO_PROGRESS, _card(_LEFT)),
        lambda: opening(empty, _HERO_GENRES, catalogue.name(2)),
    )
    store = Path(full["HOME"], ".local/share/blossom/downloads.sqlite")
    with start(full) as terminal, contextlib.closing(sqlite3.connect(store)) as watcher:
        terminal.wait_for(lambda text: _card(_LEFT) in text)
        marks = [_mark(terminal, watcher, _LEFT - count) for count in range(1, _MARKS + 1)]
    after_commit = [(drawn - committed) * 1000 for _, committed, drawn in marks]
    after_key = [(drawn - pressed) * 1000 for pressed, _, drawn in marks]
    return [
        compared("Home with Up Next, 1,000 shows and 250,000 viewings", opened[0], "empty library", opened[1], 1.5),
        bounded("Marking an episode there, from its commit to its frame", after_commit, 16, "ms"),
        Row("The same from the key, with the write to disk", summary(after_key, "ms")),
    ]


def _card(left: int) -> str:
    return f" {left} left"


def follow_shows(rig: Rig, user: dict[str, str], count: int) -> None:
    file = rig.write("history.json", series.history(count, VIEWINGS_EACH).encode())
    rig.run(rig.command("import", file, "--offline"), user)
    output = rig.folder / "up-next"
    rig.run(rig.command("list", "up-next"), user, output)
    left = [line.split("\t")[4] for line in output.read_text().splitlines()]
    if left != [str(_LEFT)] * count:
        raise MeasureError(f"Up Next has {len(left)} shows, and not {count} with {_LEFT} episodes left each.")


def _mark(terminal: Terminal, watcher: sqlite3.Connection, left: int) -> tuple[float, float, float]:
    """The times of the key, of the commit and of the frame."""

    def version() -> int:
        return int(watcher.execute("PRAGMA data_version").fetchone()[0])

    terminal.settle(0.1)
    if _card(left) in terminal.text:
        raise MeasureError(f"a card had {left} left before the key:\n{terminal.text}")
    before = version()
    pressed = terminal.send(b"w")
    uncommitted = pressed
    while True:
        look = time.monotonic()
        if version() != before:
            break
        if look > pressed + 20:
            raise MeasureError(f"the key changed nothing:\n{terminal.text}")
        uncommitted = look
        terminal.run_until(look + _POLL)
    return pressed, uncommitted, terminal.wait_for(lambda text: _card(left) in text)
