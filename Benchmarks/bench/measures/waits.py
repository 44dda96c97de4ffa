"""The waits that follow an import or a first sync, and those of a long list."""

import contextlib
import json
import sqlite3
import time
from pathlib import Path

from .. import series
from ..report import Row, bounded, compared
from ..rig import Rig, alternate
from ..terminal import MeasureError, Terminal
from . import library
from .imports import bare_film, busiest_second, most_in_a_second, pace, write_history

_LATENCY = 80
_FILMS = 400
_LEAST_TITLES_A_SECOND = 20
_SHOWS = 20
_VIEWINGS = 250_000
_MARKED = 44_000


def filling(rig: Rig) -> list[Row]:
    """The whole of `blossom refresh` for 400 films that have only ids and names, with every reply held back by 80 ms.

    Each needs its details, a poster and a backdrop. Up Next runs from starting the app, with those films and 20 shows
    in progress all still to fill in, until the store has every show's next episode.
    """
    rig.server.set_latency(_LATENCY)
    films: list[dict[str, object]] = [{"item": bare_film(number)} for number in range(1, _FILMS + 1)]
    shows = [series.entry(series.FIRST_ID + index, 30) for index in range(_SHOWS)]
    speeds: list[float] = []
    peaks: list[int] = []
    waits: list[float] = []
    for _ in range(3):
        user = _importing(rig, films)
        rig.server.take_log()
        milliseconds, _ = rig.run(rig.command("refresh"), user)
        if (kept := _ask(user, "SELECT count(*) FROM pictures")) != 2 * _FILMS:
            raise MeasureError(f"the refresh kept {kept} pictures of {_FILMS} films")
        speeds.append(_FILMS / milliseconds * 1000)
        peaks.append(most_in_a_second([moment for moment, path in rig.server.take_log() if path.startswith("/3/")]))
        waits.append(_until_up_next_is_whole(rig, _importing(rig, films + shows)))
    return [
        pace(f"Filling in {_FILMS} films at {_LATENCY} ms", speeds, _LEAST_TITLES_A_SECOND, "titles/s"),
        busiest_second("Its most requests to the API in one second", peaks),
        bounded(f"A fresh Up Next of {_SHOWS} shows", waits, 3000, "ms"),
    ]


def listing(rig: Rig) -> list[Row]:
    """The whole of `blossom list diary --json` for 250,000 viewings, and the kernel's figure for its peak memory.

    The peer is `sqlite3 -json`, on a table that holds the same rows and fields.
    """
    user = rig.new_user()
    rig.run(rig.command("import", write_history(rig, _VIEWINGS), "--offline"), user)
    ours = rig.command("list", "diary", "--json", "--offline")
    printed, table = rig.folder / "diary.json", rig.folder / "diary.sqlite"
    rig.run(ours, user, printed)
    _tabulate(rig, printed, table)
    peer = ["sqlite3", "-json", str(table), "SELECT * FROM diary"]
    runs, peer_runs = alternate(3, lambda: rig.run(ours, user), lambda: rig.run(peer, user))
    times = [[run[0] for run in trials] for trials in (runs, peer_runs)]
    return [
        compared("Printing 250,000 viewings as JSON", times[0], "sqlite3 -json", times[1], 3),
        bounded("Its peak memory", [run[1] for run in runs], 100, "MB"),
    ]


def marking(rig: Rig) -> list[Row]:
    """From pressing `A` on a To Watch of 44,000 titles until the footer counts them, and the app's peak memory then.

    "Instant" is taken as a tenth of a second.
    """
    user = library.owner_of(rig, _MARKED)
    times: list[float] = []
    peaks: list[float] = []
    for _ in range(10):
        with Terminal(rig.command("--tab", "downloads", "--offline"), user) as terminal:
            terminal.wait_for(lambda text: f" 1 / {_MARKED} " in text)
            terminal.settle(0.2)
            sent = terminal.send(b"A")
            times.append((terminal.wait_for(lambda text: f"{_MARKED} marked" in text.replace(",", "")) - sent) * 1000)
            status = Path(f"/proc/{terminal.pid}/status").read_text()
            peaks.append(int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6)
    return [
        bounded(f"Marking all of {_MARKED:,} titles", times, 100, "ms"),
        bounded("Its peak memory", peaks, 100, "MB"),
    ]


def _importing(rig: Rig, entries: list[dict[str, object]]) -> dict[str, str]:
    export = json.dumps({"format": "blossom-downloads", "version": 1, "items": entries})
    user: dict[str, str] = rig.new_user()
    rig.run(rig.command("import", rig.write("fresh.json", export.encode()), "--offline"), user)
    return user


def _until_up_next_is_whole(rig: Rig, user: dict[str, str]) -> float:
    with Terminal(rig.command(), user) as terminal:
        while _ask(user, "SELECT count(next_place) FROM shows") < _SHOWS:
            if time.monotonic() - terminal.started > 60:
                raise MeasureError("Up Next was not whole within a minute")
            terminal.settle(0.02)
        return float(time.monotonic() - terminal.started) * 1000


def _ask(user: dict[str, str], query: str) -> int:
    with contextlib.closing(sqlite3.connect(Path(user["HOME"]) / ".local/share/blossom/downloads.sqlite")) as database:
        return int(database.execute(query).fetchone()[0])


def _tabulate(rig: Rig, printed: Path, table: Path) -> None:
    """Makes the peer's table, with a column for each field that was printed."""
    rows = f"json_each(readfile('{printed}'))"
    names = rig.folder / "fields"
    fields = f"SELECT DISTINCT field.key FROM {rows} AS row, json_each(row.value) AS field"
    rig.run(["sqlite3", ":memory:", fields], rig.new_user(), names)
    columns = ", ".join(f"value ->> '{name}' AS \"{name}\"" for name in names.read_text().split())
    rig.run(["sqlite3", str(table), f"CREATE TABLE diary AS SELECT {columns} FROM {rows}"], rig.new_user())
    with contextlib.closing(sqlite3.connect(table)) as database:
        if (count := database.execute("SELECT count(*) FROM diary").fetchone()[0]) != _VIEWINGS:
            raise MeasureError(f"the list had {count} of {_VIEWINGS} viewings")
