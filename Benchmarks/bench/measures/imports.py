"""Bringing in a long history: how fast it is matched, and how it scales offline."""

import bisect
import datetime
import json
import statistics

from .. import catalogue, series
from ..report import Row, bounded, compared, summary, verdict
from ..rig import Rig, alternate
from ..terminal import MeasureError

_FILMS = 500
_LATENCY = 80
_LEAST_ROWS_A_SECOND = 25
_MOST_REQUESTS_A_SECOND = 40
# Of every 50 viewings, 9 are of a film each and 41 are of one show's episodes. That is five viewings a title.
_FILMS_A_SHOW = 9
_EPISODES_A_SHOW = 41


def matching(rig: Rig) -> list[Row]:
    """The whole of `blossom import` for 500 films by name and year, with every reply held back by 80 ms.

    One film in ten has an obscure namesake, and every film must end up under its right id. The busiest second is any
    second at all, by the times at which requests reach the server.
    """
    rig.server.set_latency(_LATENCY)
    file = rig.write("watchlist.csv", catalogue.watchlist(_FILMS).encode())
    speeds: list[float] = []
    peaks: list[int] = []
    for _ in range(3):
        user = rig.new_user()
        rig.server.take_arrivals()
        milliseconds, _ = rig.run(rig.command("import", file), user)
        speeds.append(_FILMS / milliseconds * 1000)
        peaks.append(most_in_a_second(rig.server.take_arrivals()))
        saved = {entry["item"]["id"] for entry in json.loads(_export(rig, user))["items"]}
        if missing := {f"tmdb:movie:{number}" for number in range(1, _FILMS + 1)} - saved:
            raise MeasureError(f"{len(missing)} of {_FILMS} films were not matched rightly")
    return [
        pace(f"Matching {_FILMS} films at {_LATENCY} ms", speeds, _LEAST_ROWS_A_SECOND, "rows/s"),
        busiest_second("Its most requests in one second", peaks),
    ]


def viewings(rig: Rig) -> list[Row]:
    """The whole of `blossom import --offline` into an empty store, and the kernel's figure for its peak memory.

    The file is a Blossom export of films and episodes. Every viewing must be in the store afterwards.
    """
    files = {count: write_history(rig, count) for count in (250_000, 25_000)}
    users: dict[int, dict[str, str]] = {}

    def trial(count: int) -> tuple[float, float]:
        users[count] = rig.new_user()
        milliseconds, megabytes = rig.run(rig.command("import", files[count], "--offline"), users[count])
        return milliseconds, megabytes

    large, small = alternate(3, lambda: trial(250_000), lambda: trial(25_000))
    for count, user in users.items():
        if (kept := _export(rig, user).count('"day":')) != count:
            raise MeasureError(f"the import kept {kept} of {count} viewings")
    times = [[run[0] for run in runs] for runs in (large, small)]
    return [
        compared("Offline import of 250,000 viewings", times[0], "25,000 viewings", times[1], 12),
        bounded("Its peak memory", [run[1] for run in large], 300, "MB"),
    ]


def bare_film(number: int) -> dict[str, object]:
    return {"id": f"tmdb:movie:{number}", "name": catalogue.name(number), "overview": "", "genres": [], "aliases": []}


def pace(name: str, speeds: list[float], least: int, unit: str) -> Row:
    is_met = statistics.median(speeds) >= least
    return Row(name, summary(speeds, unit), target=f"at least {least} {unit}", result=verdict(is_met))


def busiest_second(name: str, peaks: list[int]) -> Row:
    return Row(
        name,
        str(max(peaks)),
        target=f"at most {_MOST_REQUESTS_A_SECOND}",
        result=verdict(max(peaks) <= _MOST_REQUESTS_A_SECOND),
    )


def most_in_a_second(times: list[float]) -> int:
    return max((bisect.bisect_left(times, start + 1) - index for index, start in enumerate(times)), default=0)


def _export(rig: Rig, user: dict[str, str]) -> str:
    output = rig.folder / "export.json"
    rig.run(rig.command("export", "--offline"), user, output)
    return str(output.read_text())


def write_history(rig: Rig, count: int) -> str:
    """Written a line at a time, since a child's peak memory starts at its parent's."""
    shows = count // (_FILMS_A_SHOW + _EPISODES_A_SHOW)
    path = rig.folder / f"history-{count}.json"
    with path.open("w") as file:
        file.write('{"format":"blossom-downloads","version":1,"items":[')
        for index in range(shows):
            entries = [_film(index * _FILMS_A_SHOW + place + 1) for place in range(_FILMS_A_SHOW)]
            entries.append(series.entry(series.FIRST_ID + index, _EPISODES_A_SHOW))
            file.write(",\n" if index else "\n")
            file.write(",\n".join(json.dumps(entry, separators=(",", ":")) for entry in entries))
        file.write("\n]}\n")
    return str(path)


def _film(number: int) -> dict[str, object]:
    day = datetime.date(2010, 1, 1) + datetime.timedelta(days=number % 5000)
    item = bare_film(number)
    return {"item": item, "watched": True, "viewings": [{"day": day.isoformat(), "rating": 1 + number % 10}]}
