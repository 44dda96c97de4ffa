"""The user's own videos: reading their names, looking through them again, and starting one."""

import contextlib
import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from .. import catalogue
from ..report import Row, bounded, compared, summary, verdict
from ..rig import Rig, alternate
from ..terminal import MeasureError, Terminal

_FILMS = 5_000
_SHOWS = 900
_SEASONS = 5
_EPISODES = 10
_LEAST_SPEEDUP = 100
_GUESS = """
import sys, time
from guessit import guessit
paths = sys.stdin.read().splitlines()
guessit(paths[0])
start = time.monotonic()
for path in paths:
    guessit(path)
print(len(paths) / (time.monotonic() - start))
"""


def names(rig: Rig) -> list[Row]:
    """The whole of `blossom identify --offline --json` on 50,000 paths, beside guessit on every hundredth of them.

    The paths are in Plex's layout and in release style, half and half. guessit's time leaves out its start and its
    first name, which builds its rules. Blossom's includes its start, and printing the answers.
    """
    paths = _paths()
    listing = rig.write("paths", "\n".join(paths).encode())
    output = rig.folder / "names.json"
    command = ["sh", "-c", '"$@" < "$0"', listing, *rig.command("identify", "-", "--offline", "--json")]

    def blossom() -> float:
        milliseconds, _ = rig.run(command, rig.new_user(), output)
        return float(len(paths) / milliseconds * 1000)

    def guessit() -> float:
        python = os.environ["GUESSIT_PYTHON"]
        return float(subprocess.check_output([python, "-c", _GUESS], input="\n".join(paths[::100]), text=True))

    ours, theirs = alternate(3, blossom, guessit)
    episodes = sum(answer["kind"] == "episode" for answer in json.loads(output.read_text()))
    if episodes != len(paths) - _FILMS:
        raise MeasureError(f"{episodes} of {len(paths) - _FILMS} episodes were read as such")
    ratio = sorted(ours)[1] / sorted(theirs)[1]
    peer = f"guessit: {summary(theirs, 'a second')}"
    target = f"at least {_LEAST_SPEEDUP}×"
    result = verdict(ratio >= _LEAST_SPEEDUP)
    return [Row("Reading videos' names", summary(ours, "a second"), peer, f"{ratio:.0f}×", target, result)]


def rescan(rig: Rig) -> list[Row]:
    """The whole of `blossom scan --offline` on 50,000 unchanged videos in 10,400 folders, which the system has cached.

    The peer is `find` printing each file's size and time. The first scan is measured too, and has no target.
    """
    folder = rig.folder / "Videos"
    for number, path in enumerate(_paths()):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        with (folder / path).open("wb") as file:
            file.truncate(number + 1)
    user = rig.new_user()
    first, first_memory = rig.run(rig.command("scan", str(folder), "--offline"), user)
    output = rig.folder / "scan.json"
    ours, theirs = alternate(
        15,
        lambda: rig.run(rig.command("scan", "--offline", "--json"), user, output),
        lambda: rig.run(["find", str(folder), "-type", "f", "-printf", r"%p %s %T@\n"], user),
    )
    report = json.loads(output.read_text())
    if (report["videos"], report["added"]) != (len(_paths()), 0):
        raise MeasureError(f"the rescan found {report['videos']} videos, {report['added']} of them new")
    return [
        Row("A first scan of 50,000 videos, offline", f"{summary([first], 'ms')}, {summary([first_memory], 'MB')}"),
        compared("A rescan of them", [run[0] for run in ours], "find", [run[0] for run in theirs], 3),
        bounded("Its peak memory", [run[1] for run in ours], 100, "MB"),
    ]


def first_picture(rig: Rig) -> list[Row]:
    """From `p` on a film in Owned until mpv has its first frame, beside mpv started on the same file.

    mpv draws nothing (`vo=null`), which makes it as quick as it can be, and so the ratio as hard. In both, a script of
    mpv's own reports the first frame through a pipe, and then quits.
    """
    film = rig.folder / "Videos" / f"{catalogue.name(1)} (1951).mkv"
    film.parent.mkdir()
    film.write_bytes(b"YUV4MPEG2 W16 H16 F1:1 Ip A1:1 C420jpeg\n" + (b"FRAME\n" + bytes(384)) * 600)
    pipe = rig.folder / "frames"
    os.mkfifo(pipe)
    frames = os.open(pipe, os.O_RDWR | os.O_NONBLOCK)
    user = rig.new_user() | {"DISPLAY": ":none"}
    scripts = Path(user["HOME"]) / ".config/mpv/scripts"
    scripts.mkdir(parents=True)
    (scripts.parent / "mpv.conf").write_text("vo=null\nao=null\n")
    report = f'local pipe = io.open("{pipe}", "w"); pipe:write("x"); pipe:close(); mp.command("quit")'
    (scripts / "frame.lua").write_text(f'mp.register_event("playback-restart", function() {report} end)')
    rig.run(rig.command("scan", str(film.parent)), user)

    def has_frame() -> bool:
        with contextlib.suppress(BlockingIOError):
            return bool(os.read(frames, 1))
        return False

    with Terminal(rig.command("--tab", "downloads"), user) as app:

        def blossom() -> float:
            app.wait_for(lambda text: "p play" in text)
            app.settle(0.3)
            milliseconds = _time_until(has_frame, app, app.send(b"p"))
            app.settle(0.3)
            return milliseconds

        def alone() -> float:
            # The shell keeps the terminal open once mpv has gone.
            command = ["/bin/sh", "-c", '"$@"; sleep 9', "sh", shutil.which("mpv"), "--quiet", str(film)]
            with Terminal(command, user) as player:
                milliseconds = _time_until(has_frame, player, player.started)
                player.settle(0.3)
                return milliseconds

        ours, theirs = alternate(20, blossom, alone)
    os.close(frames)
    return [compared("From `p` to a film's first picture", ours, "mpv alone", theirs, 1.2)]


def _time_until(has_happened: Callable[[], bool], terminal: Terminal, start: float) -> float:
    while not has_happened():
        if time.monotonic() > start + 20:
            raise MeasureError(f"mpv showed no frame:\n{terminal.text}")
        terminal.run_until(time.monotonic() + 0.001)
    return (time.monotonic() - start) * 1000


def _paths() -> list[str]:
    paths: list[str] = []
    for number in range(1, _FILMS + 1):
        plex = f"{catalogue.name(number)} ({1950 + number % 70})"
        release = f"{catalogue.name(number)} {1950 + number % 70} 1080p BluRay x264-GULL".replace(" ", ".")
        paths.append(f"Films/{plex}/{plex}.mkv" if number % 2 else f"Films/{release}/{release}.mkv")
    for number in range(_FILMS + 1, _FILMS + _SHOWS + 1):
        show = catalogue.name(number)
        for season in range(1, _SEASONS + 1):
            for episode in range(1, _EPISODES + 1):
                numbers = f"S{season:02}E{episode:02}"
                release = f"{show} {numbers} 720p WEB-DL AAC2.0 H.264-TERN".replace(" ", ".")
                name = f"{show} - {numbers} - The Late Ferry" if number % 2 else release
                paths.append(f"Shows/{show}/Season {season:02}/{name}.mkv")
    return paths
