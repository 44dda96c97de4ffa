"""Stand-ins for Jellyfin and Plex on loopback, over an invented library, each in a process of its own.

Every row is encoded and every order is sorted beforehand, so a page takes as long in a large library as in a small one.
"""

import datetime
import http.server
import json
import multiprocessing
import socket
import urllib.parse
from collections.abc import Callable, Iterable
from typing import NamedTuple

from . import catalogue, series

_FILM_EVERY = 10
_SEASONS = 5
_EPISODES = 10
_FIRST_PLAY = 1_420_070_400
_SECONDS_BETWEEN_PLAYS = 6_000
_FIRST_SHOW_KEY = 1_000_000

_Query = dict[str, str]


class _Video(NamedTuple):
    key: int
    title: int
    # Both are 0 for a film.
    season: int
    episode: int
    is_watched: bool

    @property
    def name(self) -> str:
        return f"The Late Ferry, Part {self.episode}" if self.episode else str(catalogue.name(self.title))

    @property
    def path(self) -> str:
        title = f"{catalogue.name(self.title)} ({_year(self.title)})"
        if not self.episode:
            return f"/media/Films/{title}/{title}.mkv"
        return f"/media/Shows/{title}/Season {self.season:02}/{title} - S{self.season:02}E{self.episode:02}.mkv"

    @property
    def seconds(self) -> int:
        return 2_700 if self.episode else 5_700

    @property
    def played(self) -> int:
        return _FIRST_PLAY + self.key * _SECONDS_BETWEEN_PLAYS

    @property
    def aired(self) -> str:
        weeks = datetime.timedelta(weeks=self.season * _EPISODES + self.episode)
        return (datetime.date(_year(self.title), 3, 1) + weeks).isoformat()


def _year(title: int) -> int:
    return 1950 + title % 70


def _provider_ids(number: int) -> dict[str, str]:
    return {"Tmdb": str(number), "Imdb": f"tt{number:07}", "Tvdb": str(number)}


def _videos(count: int) -> list[_Video]:
    """A tenth are films, and the rest shows of 50 episodes. Every other film is watched, and half of each show."""
    films = count // _FILM_EVERY
    videos = [_Video(number, number, 0, 0, number % 2 == 0) for number in range(1, films + 1)]
    for index in range(count - films):
        show, place = divmod(index, _SEASONS * _EPISODES)
        season, episode = divmod(place, _EPISODES)
        is_watched = place < _SEASONS * _EPISODES // 2
        videos.append(_Video(films + index + 1, series.FIRST_ID + show, season + 1, episode + 1, is_watched))
    return videos


class _Listing:
    """The encoded rows of some videos, in each order that Blossom asks for."""

    def __init__(self, videos: list[_Video], row: Callable[[_Video], dict[str, object]]) -> None:
        self.by_key = {video.key: json.dumps(row(video)) for video in videos}
        self.oldest = list(self.by_key.values())
        self.newest = self.oldest[::-1]
        self.watched = [self.by_key[video.key] for video in videos if video.is_watched]
        self.last_played = self.watched[::-1] + [self.by_key[video.key] for video in videos if not video.is_watched]


class _Jellyfin:
    def __init__(self, videos: list[_Video]) -> None:
        self._listing = _Listing(videos, self._row)
        shows = {_FIRST_SHOW_KEY + title: json.dumps(self._show(title)) for title in _shows(videos)}
        self._by_key = self._listing.by_key | shows

    def reply(self, path: str, query: _Query) -> str | None:
        if path == "/System/Info/Public":
            return json.dumps({"Id": "1" * 32, "ServerName": "Attic", "Version": "10.10.7"})
        if path != "/Items":
            return None
        if "ids" in query:
            rows = [self._by_key[int(key, 16)] for key in query["ids"].split(",")]
        elif "isPlayed" in query:
            rows = self._listing.watched
        elif query["sortBy"].startswith("DatePlayed"):
            rows = self._listing.last_played
        else:
            rows = self._listing.newest if query.get("sortOrder") == "Descending" else self._listing.oldest
        page = rows[(start := int(query.get("startIndex", 0))) : start + int(query.get("limit", len(rows)))]
        return f'{{"Items":[{",".join(page)}],"TotalRecordCount":{len(rows)},"StartIndex":{start}}}'

    @staticmethod
    def _show(title: int) -> dict[str, object]:
        return {
            "Id": f"{_FIRST_SHOW_KEY + title:032x}",
            "Type": "Series",
            "Name": catalogue.name(title),
            "ProductionYear": _year(title),
            "ProviderIds": _provider_ids(title),
        }

    @staticmethod
    def _row(video: _Video) -> dict[str, object]:
        state: dict[str, object] = {
            "Played": video.is_watched,
            "PlayCount": int(video.is_watched),
            "PlaybackPositionTicks": 0,
            "IsFavorite": False,
        }
        if video.is_watched:
            played = datetime.datetime.fromtimestamp(video.played, datetime.UTC)
            state["LastPlayedDate"] = f"{played:%Y-%m-%dT%H:%M:%S}.0000000Z"
        row: dict[str, object] = {
            "Id": f"{video.key:032x}",
            "ServerId": "1" * 32,
            "Type": "Episode" if video.episode else "Movie",
            "MediaType": "Video",
            "LocationType": "FileSystem",
            "Container": "mkv",
            "Name": video.name,
            "Path": video.path,
            "ProductionYear": _year(video.title),
            "PremiereDate": f"{video.aired}T00:00:00.0000000Z",
            "RunTimeTicks": video.seconds * 10_000_000,
            "ProviderIds": _provider_ids(video.key),
            "UserData": state,
        }
        if video.episode:
            row["SeriesId"] = f"{_FIRST_SHOW_KEY + video.title:032x}"
            row["SeriesName"] = catalogue.name(video.title)
            row["ParentIndexNumber"] = video.season
            row["IndexNumber"] = video.episode
        return row


class _Plex:
    def __init__(self, videos: list[_Video]) -> None:
        films = _Listing([video for video in videos if not video.episode], self._row)
        episodes = _Listing([video for video in videos if video.episode], self._row)
        self._sections = {"/library/sections/1/all": films, "/library/sections/2/all": episodes}
        shows = {_FIRST_SHOW_KEY + title: json.dumps(self._show(title)) for title in _shows(videos)}
        self._by_key = films.by_key | episodes.by_key | shows
        self._history = [json.dumps(self._play(video)) for video in reversed(videos) if video.is_watched]

    def reply(self, path: str, query: _Query) -> str | None:
        if path == "/library/sections":
            sections = [
                {"key": "1", "type": "movie", "title": "Films", "agent": "tv.plex.agents.movie"},
                {"key": "2", "type": "show", "title": "Shows", "agent": "tv.plex.agents.series"},
            ]
            return json.dumps({"MediaContainer": {"size": len(sections), "Directory": sections}})
        if path == "/status/sessions/history/all":
            rows = self._history
        elif path.startswith("/library/metadata/"):
            rows = [self._by_key[int(key)] for key in path.rpartition("/")[2].split(",")]
        elif listing := self._sections.get(path):
            orders = {"": listing.oldest, "addedAt:desc": listing.newest, "lastViewedAt:desc": listing.last_played}
            rows = listing.watched if "viewCount>" in query else orders[query.get("sort", "")]
        else:
            return None
        start = int(query.get("X-Plex-Container-Start", 0))
        page = rows[start : start + int(query.get("X-Plex-Container-Size", len(rows)))]
        return f'{{"MediaContainer":{{"size":{len(page)},"totalSize":{len(rows)},"Metadata":[{",".join(page)}]}}}}'

    @staticmethod
    def _guids(number: int) -> list[dict[str, str]]:
        return [{"id": f"{site.lower()}://{key}"} for site, key in _provider_ids(number).items()]

    def _show(self, title: int) -> dict[str, object]:
        return {
            "ratingKey": str(_FIRST_SHOW_KEY + title),
            "type": "show",
            "title": catalogue.name(title),
            "year": _year(title),
            "Guid": self._guids(title),
        }

    @staticmethod
    def _heading(video: _Video) -> dict[str, object]:
        """What a video's row and its row of the history share."""
        row: dict[str, object] = {
            "ratingKey": str(video.key),
            "key": f"/library/metadata/{video.key}",
            "type": "episode" if video.episode else "movie",
            "title": video.name,
            "thumb": f"/library/metadata/{video.key}/thumb/{_FIRST_PLAY}",
            "originallyAvailableAt": video.aired,
        }
        if video.episode:
            row["grandparentKey"] = f"/library/metadata/{_FIRST_SHOW_KEY + video.title}"
            row["grandparentTitle"] = catalogue.name(video.title)
            row["parentIndex"] = video.season
            row["index"] = video.episode
        return row

    def _play(self, video: _Video) -> dict[str, object]:
        play = {"historyKey": f"/status/sessions/history/{video.key}", "viewedAt": video.played, "accountID": 1}
        return self._heading(video) | play

    def _row(self, video: _Video) -> dict[str, object]:
        part = {"key": f"/library/parts/{video.key}/{_FIRST_PLAY}/file.mkv", "file": video.path, "size": 1 << 30}
        row = self._heading(video) | {
            "guid": f"plex://{'episode' if video.episode else 'movie'}/{video.key:024x}",
            "Guid": self._guids(video.key),
            "summary": catalogue.title(video.title)["overview"],
            "year": _year(video.title),
            "duration": video.seconds * 1000,
            "addedAt": _FIRST_PLAY + video.key,
            "Media": [{"id": video.key, "container": "mkv", "videoCodec": "h264", "Part": [part]}],
        }
        if video.episode:
            row["grandparentRatingKey"] = str(_FIRST_SHOW_KEY + video.title)
        if video.is_watched:
            row |= {"viewCount": 1, "lastViewedAt": video.played}
        return row


def _shows(videos: Iterable[_Video]) -> set[int]:
    return {video.title for video in videos if video.episode}


class MediaServer:
    """`kind` is jellyfin or plex, and `count` a multiple of 500."""

    def __init__(self, kind: str, count: int) -> None:
        self.count = count
        self.watched = count // 2
        context = multiprocessing.get_context("fork")
        self._requests = context.Value("i", 0)
        is_ready = context.Event()
        with socket.create_server(("127.0.0.1", 0)) as listener:
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            self._process = context.Process(target=self._serve, args=(kind, listener, is_ready.set), daemon=True)
            self._process.start()
        self.account = {"kind": kind, "name": "Attic", "url": address, "token": "0123456789abcdef", "user": "1"}
        is_ready.wait(60)

    def take_request_count(self) -> int:
        """How many requests have come since the last call, whatever their reply."""
        count, self._requests.value = self._requests.value, 0
        return int(count)

    def close(self) -> None:
        self._process.terminate()
        self._process.join()

    def _serve(self, kind: str, listener: socket.socket, report_ready: Callable[[], None]) -> None:
        library = _Plex(_videos(self.count)) if kind == "plex" else _Jellyfin(_videos(self.count))
        requests = self._requests

        class Handler(http.server.BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def parse_request(self) -> bool:
                with requests.get_lock():
                    requests.value += 1
                return super().parse_request()

            def do_GET(self) -> None:
                address = urllib.parse.urlsplit(self.path)
                reply = library.reply(urllib.parse.unquote(address.path), dict(urllib.parse.parse_qsl(address.query)))
                body = (reply or "{}").encode()
                self.send_response_only(200 if reply else 404)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        server = http.server.ThreadingHTTPServer(listener.getsockname(), Handler, bind_and_activate=False)
        server.socket = listener
        report_ready()
        server.serve_forever()
