"""Videos on other machines: pulling a media server's library, polling it, and copying a film over ssh."""

import contextlib
import filecmp
import json
import os
import random
import shlex
import shutil
import socket
import sqlite3
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from .. import catalogue
from ..media_server import MediaServer
from ..report import Row, bounded, compared, summary, verdict
from ..rig import Rig, alternate
from ..terminal import MeasureError

_PULLS = 5
_POLLS = 15
_MOST_REQUESTS = 3
_COPIES = 7
_MEGABYTES = 1_000
_LEAST_SHARE = 0.8
_FILM = "tmdb:movie:1"


class _Client:
    """A user of one media server."""

    def __init__(self, rig: Rig, server: MediaServer) -> None:
        self.rig = rig
        self.server = server
        self.user: dict[str, str] = {}
        keys = json.loads((rig.folder / "keys.json").read_text()) | {"servers": [server.account]}
        self.keys = rig.write(f"keys-{server.count}.json", json.dumps(keys).encode())

    def pull(self) -> tuple[float, float]:
        """Starts from an empty store. Returns the milliseconds and the peak in MB."""
        self.user = self.rig.new_user()
        return self._refresh()

    def poll(self) -> tuple[float, int]:
        """Returns the milliseconds and the number of requests."""
        self.server.take_request_count()
        milliseconds, _ = self._refresh()
        if not (requests := self.server.take_request_count()):
            raise MeasureError("the poll did not ask the server")
        return milliseconds, requests

    def _refresh(self) -> tuple[float, float]:
        command = [self.rig.binary, "refresh", "--source", "starter", "--keys", self.keys]
        milliseconds, megabytes = self.rig.run(command, self.user)
        # A server's trouble is only a warning, which leaves the status at 0.
        if warnings := (self.rig.folder / "errors").read_text():
            raise MeasureError(f"the refresh said: {warnings}")
        (videos,) = self._ask("files.sqlite", "SELECT count(*) FROM videos WHERE NOT is_gone")
        viewings, dated = self._ask("downloads.sqlite", "SELECT count(*), count(day) FROM viewings")
        if (videos, viewings, dated) != (self.server.count, self.server.watched, self.server.watched):
            raise MeasureError(
                f"the store has {videos} of {self.server.count} videos, "
                f"and {viewings} of {self.server.watched} viewings, {dated} of them with a day"
            )
        return milliseconds, megabytes

    def _ask(self, file: str, query: str) -> tuple[int, ...]:
        with contextlib.closing(sqlite3.connect(Path(self.user["HOME"]) / ".local/share/blossom" / file)) as database:
            return tuple(database.execute(query).fetchone())


def jellyfin(rig: Rig) -> list[Row]:
    """The whole of a first `blossom refresh` with a Jellyfin of 50,000 items, beside one of 5,000, and then later ones.

    A tenth of the items are films and the rest episodes. All have provider ids, and half were watched on a known day.
    `--source starter` keeps TMDB out of it. After each run, the store must hold every video and each viewing once. The
    later runs are on the larger library, in which nothing changes, and the server counts their requests.
    """
    return _pull_and_poll(rig, "jellyfin")


def plex(rig: Rig) -> list[Row]:
    """As for Jellyfin, with a section of films, one of shows, and a row of history for each item that was watched."""
    return _pull_and_poll(rig, "plex")


def _pull_and_poll(rig: Rig, kind: str) -> list[Row]:
    with contextlib.closing(MediaServer(kind, 50_000)) as many, contextlib.closing(MediaServer(kind, 5_000)) as few:
        client = _Client(rig, many)
        large, small = alternate(_PULLS, client.pull, _Client(rig, few).pull)
        polls = [client.poll() for _ in range(_POLLS)]
    times = [[run[0] for run in runs] for runs in (large, small)]
    requests = max(poll[1] for poll in polls)
    return [
        compared(f"A first pull of 50,000 items from {kind.title()}", times[0], "5,000 items", times[1], 12),
        bounded("Its peak memory", [run[1] for run in large], 200, "MB"),
        Row("A poll of them that finds nothing", summary([poll[0] for poll in polls], "ms")),
        Row(
            "Its most requests",
            str(requests),
            target=f"at most {_MOST_REQUESTS}",
            result=verdict(requests <= _MOST_REQUESTS),
        ),
    ]


def copy(rig: Rig) -> list[Row]:
    """The whole of `blossom copy` for a film of 1 GB from a real sshd on loopback, beside the whole of scp.

    Both run the same ssh with the same config, and write to the same disk. The system has the source cached, and
    nothing is waiting to be written when a run starts. Blossom waits until its copy is on the disk and scp does not, so
    a second row, with no target, has scp followed by `sync` of its file. Every copy must equal the source.
    """
    film = rig.folder / "Remote" / f"{catalogue.name(1)} (1951).mkv"
    film.parent.mkdir()
    chance = random.Random(0)
    with film.open("wb") as file:
        for _ in range(_MEGABYTES):
            file.write(chance.randbytes(1_000_000))
    fetched = rig.folder / "fetched.mkv"

    with _sshd(rig) as ssh:
        user = rig.new_user()
        user["PATH"] = f"{ssh.parent}:{user['PATH']}"
        rig.run(rig.command("scan", f"server:{film.parent}"), user)
        scp = ["scp", "-S", str(ssh), f"server:{film}", str(fetched)]

        def speed(*commands: list[str]) -> float:
            os.sync()
            return float(_MEGABYTES / sum(rig.run(command, user)[0] for command in commands) * 1000)

        def check(copies: list[Path]) -> None:
            filecmp.clear_cache()
            if len(copies) != 1 or not filecmp.cmp(film, copies[0], shallow=False):
                raise MeasureError("the copy does not equal its source")

        def blossom() -> float:
            sample = speed(rig.command("copy", _FILM))
            check(list((Path(user["HOME"]) / "Videos/Blossom").rglob("*.mkv")))
            rig.run(rig.command("copy", _FILM, "--delete"), user)
            return sample

        def peer(*commands: list[str]) -> float:
            sample = speed(*commands)
            check([fetched])
            fetched.unlink()
            return sample

        ours, plain, synced = alternate(_COPIES, blossom, lambda: peer(scp), lambda: peer(scp, ["sync", str(fetched)]))

    def row(measure: str, name: str, theirs: list[float]) -> Row:
        ratio = statistics.median(ours) / statistics.median(theirs)
        return Row(measure, summary(ours, "MB/s"), f"{name}: {summary(theirs, 'MB/s')}", f"{ratio:.2f}×")

    is_met = statistics.median(ours) >= _LEAST_SHARE * statistics.median(plain)
    return [
        row("Copying 1 GB over ssh", "scp", plain)._replace(target=f"at least {_LEAST_SHARE}×", result=verdict(is_met)),
        row("The same, with both copies on the disk", "scp, then sync", synced),
    ]


@contextlib.contextmanager
def _sshd(rig: Rig) -> Iterator[Path]:
    """Runs an sshd that lets in one new key. Yields a program called ssh, which knows it as `server`."""
    folder = rig.folder / "ssh"
    (folder / "bin").mkdir(parents=True)
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    (folder / "sshd_config").write_text(
        f'ListenAddress 127.0.0.1:{port}\nHostKey "{folder}/host"\nAuthorizedKeysFile "{folder}/user.pub"\n'
        "AuthenticationMethods publickey\nPermitUserRC no\nPidFile none\nStrictModes no\nSubsystem sftp internal-sftp\n"
    )
    (folder / "ssh_config").write_text(
        f'Host server\nHostName 127.0.0.1\nPort {port}\nIdentityFile "{folder}/user"\nIdentitiesOnly yes\n'
        f'UserKnownHostsFile "{folder}/known"\n'
    )
    ssh: Path = folder / "bin/ssh"
    command = shlex.join([shutil.which("ssh") or "/usr/bin/ssh", "-F", str(folder / "ssh_config")])
    ssh.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    ssh.chmod(0o700)
    # Run by root, sshd needs this folder, which its service makes on a machine that starts one.
    if os.getuid() == 0:
        os.makedirs("/run/sshd", 0o755, exist_ok=True)
    log = folder / "log"
    log.touch()
    with subprocess.Popen(["/usr/sbin/sshd", "-D", "-E", log, "-f", folder / "sshd_config"]) as server:
        try:
            deadline = time.monotonic() + 10
            while "listening" not in log.read_text():
                if server.poll() is not None or time.monotonic() > deadline:
                    raise MeasureError(f"sshd did not start: {log.read_text()}")
                time.sleep(0.02)
            yield ssh
        finally:
            server.terminate()
