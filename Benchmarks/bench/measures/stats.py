"""The statistics of a long history."""

import json

from ..report import Row, bounded
from ..rig import Rig
from ..terminal import MeasureError
from . import imports, shows

_VIEWINGS = 250_000
_LIMIT = 500


def stats(rig: Rig, viewings: int = _VIEWINGS) -> list[Row]:
    """The whole of `blossom stats` for all time, in two libraries of 250,000 viewings.

    One has 1,000 shows with their episodes fetched, and the other 50,000 titles straight from an offline import. No two
    episodes of a show share a day, which is the most rows that the diary can have. The totals are checked first.
    """
    followed = rig.new_user()
    shows.follow_shows(rig, followed, viewings // shows.VIEWINGS_EACH)
    _check(rig, followed, viewings, minutes=viewings * 45)
    imported = rig.new_user()
    rig.run(rig.command("import", imports.write_history(rig, viewings), "--offline"), imported)
    _check(rig, imported, viewings, minutes=0)
    return [
        bounded(f"`stats` over {viewings:,} viewings of {name}", _times(rig, user), _LIMIT, "ms")
        for name, user in (("long shows", followed), ("many titles", imported))
    ]


def _times(rig: Rig, user: dict[str, str]) -> list[float]:
    return [rig.run(rig.command("stats"), user)[0] for _ in range(10)]


def _check(rig: Rig, user: dict[str, str], viewings: int, minutes: int) -> None:
    output = rig.folder / "stats.json"
    rig.run(rig.command("stats", "--json"), user, output)
    report = json.loads(output.read_text())
    found = (report["films"] + report["episodes"], report["minutes"])
    if found != (viewings, minutes):
        raise MeasureError(f"stats counted {found[0]} viewings and {found[1]} minutes, not {viewings} and {minutes}")
