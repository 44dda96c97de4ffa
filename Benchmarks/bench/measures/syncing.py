"""What a sync costs in a large library."""

import itertools
import shlex
import sqlite3
import tempfile
from pathlib import Path

from ..report import Row, bounded, compared, summary
from ..rig import Rig, alternate
from ..terminal import MeasureError
from . import imports

_VIEWINGS = 250_000
_ROUNDS = 15
_FILM = "tmdb:movie:1"


class _Pair:
    """A laptop with a library, and a server with none yet."""

    def __init__(self, rig: Rig, history: str, uses_folder: bool) -> None:
        self.rig = rig
        self.laptop = rig.new_user()
        self.server = rig.new_user()
        self.uses_folder = uses_folder
        self.traffic = Path(tempfile.mkdtemp(dir=rig.folder))
        self.ratings = itertools.cycle("123456789")
        self.import_time: float = rig.run(rig.command("import", history, "--offline"), self.laptop)[0]

    def sync(self) -> tuple[float, float, float]:
        """Brings the laptop's changes to the server. Returns the milliseconds, the peak in MB and the kB moved."""
        if self.uses_folder:
            before = set(self.traffic.iterdir())
            runs = [
                self.rig.run(self.rig.command("sync", str(self.traffic)), user) for user in (self.laptop, self.server)
            ]
            files = set(self.traffic.iterdir()) - before
        else:
            serve = shlex.join(["env", f"HOME={self.server['HOME']}", self.rig.binary, "sync", "--serve"])
            script = self.rig.write("ssh", f"tee {self.traffic}/there | {serve} | tee {self.traffic}/back".encode())
            runs = [self.rig.run(self.rig.command("sync", "server:", "--ssh", f"sh {script}"), self.laptop)]
            files = set(self.traffic.iterdir())
        return sum(run[0] for run in runs), max(run[1] for run in runs), sum(f.stat().st_size for f in files) / 1000

    def change_and_sync(self) -> tuple[float, float, float]:
        rating = next(self.ratings)
        self.rig.run(self.rig.command("rate", _FILM, rating, "--offline"), self.laptop)
        figures = self.sync()
        if self.ask_server("SELECT max(value) FROM ratings") != int(rating):
            raise MeasureError("the rating did not arrive")
        return figures

    def ask_server(self, query: str) -> int:
        database = sqlite3.connect(Path(self.server["HOME"]) / ".local/share/blossom/downloads.sqlite")
        try:
            return int(database.execute(query).fetchone()[0])
        finally:
            database.close()


def sync(rig: Rig) -> list[Row]:
    """The whole of `blossom sync`, with 50,000 titles and 250,000 viewings, beside a library of one title.

    For a host, a pipe to a second Blossom stands in for ssh, whose own time would only bring the ratio nearer to 1. The
    bytes are those of both directions, and the memory is that of the larger end. For a folder, both machines' syncs
    count, and all the files that they write. The change is a rating, and it is looked for on the server each time.
    """
    history = imports.write_history(rig, _VIEWINGS)
    one_film = rig.write("one.csv", b"Title,Year,TMDB ID\nMoth,2019,1\n")
    rows: list[Row] = []
    for way, uses_folder in (("a host", False), ("a folder", True)):
        large = _Pair(rig, history, uses_folder)
        small = _Pair(rig, one_film, uses_folder)
        milliseconds, megabytes, kilobytes = large.sync()
        if (kept := large.ask_server("SELECT count(*) FROM viewings")) != _VIEWINGS:
            raise MeasureError(f"the first sync brought {kept} of {_VIEWINGS} viewings")
        small.sync()
        ours, theirs = alternate(_ROUNDS, large.change_and_sync, small.change_and_sync)
        first = f"A first sync of 50,000 titles and 250,000 viewings with {way}"
        rows += [
            compared(first, [milliseconds], "their import", [large.import_time], 1),
            Row("What that moves", summary([kilobytes / 1000], "MB")),
            bounded("Its peak memory", [megabytes], 300, "MB"),
            compared("One change after that", [run[0] for run in ours], "one title", [run[0] for run in theirs], 2),
            bounded("What it moves", [run[2] for run in ours], 10, "kB"),
        ]
    return rows
