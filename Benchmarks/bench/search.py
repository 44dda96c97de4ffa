"""TMDB's search by name and its details, over the invented films."""

import json
import re
import urllib.parse

from . import catalogue

# One film in this many has a namesake of its own year with few votes, as famous films have at TMDB.
_NAMESAKE_EVERY = 10
_FIRST_NAMESAKE_ID = 5_000_000


def reply(path: str) -> bytes | None:
    """None if the path is neither a search nor a film's."""
    address = urllib.parse.urlsplit(path)
    if match := re.fullmatch(r"/3/movie/(\d+)", address.path):
        return json.dumps(catalogue.title(int(match[1])) | {"runtime": 100}).encode()
    if address.path not in ("/3/search/multi", "/3/search/movie", "/3/search/tv"):
        return None
    query = dict(urllib.parse.parse_qsl(address.query))
    films = [] if address.path.endswith("/tv") else _films_named(query.get("query", ""))
    if year := query.get("primary_release_year"):
        films = [film for film in films if str(film["release_date"]).startswith(year)]
    if address.path.endswith("/multi"):
        films = [film | {"media_type": "movie"} for film in films]
    return json.dumps({"page": 1, "total_pages": 1, "total_results": len(films), "results": films}).encode()


def _films_named(name: str) -> list[dict[str, object]]:
    match = re.fullmatch(r"\w+ (\d+)", name)
    if not match or catalogue.name(int(match[1])).lower() != name.lower():
        return []
    number = int(match[1])
    film: dict[str, object] = catalogue.title(number) | {"vote_count": 2000 + number}
    del film["name"], film["first_air_date"]
    if number % _NAMESAKE_EVERY:
        return [film]
    return [film, film | {"id": _FIRST_NAMESAKE_ID + number, "vote_count": 2}]
