"""Typing a filter in a large library."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

from .. import catalogue
from ..report import Row, bounded, compared
from ..rig import Rig
from ..terminal import MeasureError, Terminal

_TITLES = 50_000
_CAST = 30
_QUERIES = 12
# Long enough for fzf, which draws the query first and its matches later.
_QUIET = 0.06


def typing(rig: Rig) -> list[Row]:
    """From writing a key to the last byte before 60 ms of silence, in Downloads' filter and in fzf, in turn.

    Both have the same 50,000 names. Twelve of those are typed letter by letter, and rubbed out again. Blossom shows its
    table, as fzf shows lines. Its titles are imported offline and given a director and a cast of 30 directly in the
    store, so that each key also searches 1.5 million people's names.
    """
    user = rig.new_user()
    rig.run(rig.command("import", rig.write("watchlist.csv", catalogue.watchlist(_TITLES).encode()), "--offline"), user)
    _add_casts(Path(user["HOME"], ".local/share/blossom/downloads.sqlite"))
    names = [catalogue.name(number) for number in range(1, _TITLES + 1)]
    lines = rig.write("names", "".join(name + "\n" for name in names).encode())
    ours: list[float] = []
    theirs: list[float] = []
    with (
        Terminal(rig.command("--tab", "downloads", "--offline"), user) as blossom,
        Terminal([shutil.which("fzf")], rig.new_user(), stdin=lines) as fzf,
    ):
        blossom.wait_for(lambda text: f" 1 / {_TITLES} " in text)
        blossom.send(b"t/")
        blossom.settle(0.5)
        fzf.wait_for(lambda text: f"{_TITLES}/{_TITLES}" in text)
        for name in names[-1 :: -_TITLES // _QUERIES][:_QUERIES]:
            for keys in (name.lower().encode(), b"\x7f" * len(name)):
                for key in keys:
                    ours.append(blossom.press(bytes([key]), _QUIET))
                    theirs.append(fzf.press(bytes([key]), _QUIET))
                if keys[0] != 0x7F and name not in blossom.text:
                    raise MeasureError(f"the filter did not find {name}:\n{blossom.text}")
    return [
        bounded("A key in the filter, with 50,000 titles and their casts", ours, 16, "ms", share=0.99),
        compared("The same beside fzf", ours, "fzf", theirs, 1),
    ]


def _add_casts(store: Path) -> None:
    people = [" " + catalogue.name(number).lower().rsplit(" ", 1)[0] + "son," for number in range(1, 1001)]
    with contextlib.closing(sqlite3.connect(store)) as database, database:
        keys = [key for (key,) in database.execute("SELECT key FROM listing")]
        database.executemany("INSERT INTO facts VALUES (?1, 'cast ' || ?1, 0, NULL, '')", [(key,) for key in keys])
        database.executemany(
            "INSERT INTO tags (key, genres, makers, players) VALUES (?, ' drama,', ?, ?)",
            [(key, people[key % 1000], "".join(people[key % 970 :][:_CAST])) for key in keys],
        )
        database.execute("UPDATE listing SET facts = key")
