"""Invented shows with their episodes in TMDB's shape, and a history of watching them."""

import datetime
import json
import re
import urllib.parse

from . import catalogue

SEASONS = 12
SEASON_LENGTH = 25
FIRST_ID = 80_001
_PREMIERE = datetime.date(2010, 1, 4)


def reply(path: str) -> bytes | None:
    """A show's details, or the seasons that the request appends. None if the path is not a show's."""
    match = re.match(r"/3/tv/(\d+)\?", path)
    if not match:
        return None
    show = int(match[1])
    seasons = re.findall(r"season/(\d+)", urllib.parse.unquote(path))
    if not seasons:
        return json.dumps(_details(show)).encode()
    parts = {f"season/{number}": _season(show, int(number)) for number in seasons}
    return json.dumps({"id": show, **parts}).encode()


def history(shows: int, viewings_each: int) -> str:
    """A Blossom export in which each show's first episodes were watched, one a day."""
    lines = [json.dumps(entry(FIRST_ID + index, viewings_each)) for index in range(shows)]
    return '{"format":"blossom-downloads","version":1,"items":[\n' + ",\n".join(lines) + "\n]}\n"


def _details(show: int) -> dict[str, object]:
    return {
        "id": show,
        "name": catalogue.name(show),
        "first_air_date": _PREMIERE.isoformat(),
        "overview": "A ferry is late, and nobody minds.",
        "status": "Returning Series",
        "poster_path": f"/poster/{show}.jpg",
        "backdrop_path": f"/backdrop/{show}.jpg",
        "seasons": [{"season_number": number, "episode_count": SEASON_LENGTH} for number in range(1, SEASONS + 1)],
    }


def _season(show: int, season: int) -> dict[str, object]:
    places = range((season - 1) * SEASON_LENGTH, season * SEASON_LENGTH)
    return {"season_number": season, "episodes": [_episode(show, place) for place in places]}


def _episode(show: int, place: int) -> dict[str, object]:
    return {
        "id": _episode_id(show, place),
        "episode_number": place % SEASON_LENGTH + 1,
        "name": catalogue.name(place),
        "air_date": (_PREMIERE + datetime.timedelta(weeks=place)).isoformat(),
        "runtime": 45,
        "overview": "The crew wait for the tide, and the cook has news. " * 4,
        "still_path": f"/backdrop/{show}.jpg",
    }


def _episode_id(show: int, place: int) -> int:
    return show * 1000 + place


def entry(show: int, viewings: int) -> dict[str, object]:
    """One show of such an export."""
    start = datetime.date(2020, 1, 1) + datetime.timedelta(days=show - FIRST_ID)
    episodes = [
        {
            "day": (start + datetime.timedelta(days=place)).isoformat(),
            "season": place // SEASON_LENGTH + 1,
            "episode": place % SEASON_LENGTH + 1,
            "episodeID": f"tmdb:episode:{_episode_id(show, place)}",
        }
        for place in range(viewings)
    ]
    item = {"id": f"tmdb:tv:{show}", "name": catalogue.name(show), "overview": "", "genres": [], "aliases": []}
    return {"item": item, "numbering": "tmdb", "episodes": episodes}
