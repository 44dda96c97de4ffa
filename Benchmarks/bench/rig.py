"""What a measure works with: the server, scratch homes, and the programs to start in them."""

import contextlib
import json
import os
import shutil
import tempfile
import time
from pathlib import Path

from . import catalogue, home
from .server import Server
from .terminal import MeasureError, Terminal

_OTHER_SERVICES = "youtubeSearchURL youtubeBaseURL pexelsBaseURL itunesBaseURL tvmazeBaseURL cinemetaBaseURL".split()


class Rig:
    def __init__(self, binary, converter):
        self.binary, self.converter = binary, converter
        self.server = Server()
        self.folder = Path(tempfile.mkdtemp(prefix="blossom-bench-"))
        keys = {name: f"{self.server.address}/other" for name in _OTHER_SERVICES}
        keys.update(tmdbAPIKey="0123456789abcdef" * 2, tmdbBaseURL=self.server.address)
        keys.update(tmdbImageURL=f"{self.server.address}/t/p")
        self._keys = self.write("keys.json", json.dumps(keys).encode())
        self._lines = self.write("lines", "".join(catalogue.name(n) + "\n" for n in range(1, 81)).encode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.stop()
        shutil.rmtree(self.folder)

    def write(self, name, content):
        (self.folder / name).write_bytes(content)
        return str(self.folder / name)

    def new_user(self):
        """An environment with an empty home, and none of the caller's settings, keys or proxies."""
        return {
            "HOME": tempfile.mkdtemp(dir=self.folder), "PATH": os.environ["PATH"], "LANG": "C.UTF-8",
            "TERM": "xterm-256color", "COLORTERM": "truecolor",
        }

    def command(self, *arguments):
        return [self.binary, *arguments, "--keys", self._keys]

    def fzf(self):
        return Terminal([shutil.which("fzf")], self.new_user(), stdin=self._lines)

    @contextlib.contextmanager
    def home(self, user=None, **options):
        """Blossom at rest on Home, with every poster drawn."""
        with Terminal(self.command(), user or self.new_user(), **options) as terminal:
            terminal.wait_for(lambda text: home.position(text) == 1)
            terminal.settle(0.5)
            terminal.wait_for(lambda _: not home.placeholders(terminal.text))
            yield terminal

    def run(self, command, user, output=os.devnull):
        """Runs a program without a terminal. Returns its milliseconds and its peak memory in MB."""
        errors, writing = self.folder / "errors", os.O_WRONLY | os.O_CREAT | os.O_TRUNC
        files = [
            (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0), (os.POSIX_SPAWN_OPEN, 1, output, writing, 0o600),
            (os.POSIX_SPAWN_OPEN, 2, errors, writing, 0o600),
        ]
        # A child's peak memory starts at its parent's, so a small program must stand between.
        peak = self.folder / "peak"
        timed = [shutil.which("time"), "--format=%M", f"--output={peak}", shutil.which(command[0]), *command[1:]]
        start = time.monotonic()
        _, status = os.waitpid(os.posix_spawn(timed[0], timed, user, file_actions=files, setsid=True), 0)
        elapsed = time.monotonic() - start
        if status != 0:
            raise MeasureError(f"{command[0]} failed: {errors.read_text()}")
        return elapsed * 1000, int(peak.read_text()) * 1024 / 1e6


def alternate(rounds, *trials):
    """Takes one sample of each trial in turn, so that all meet the same conditions. Returns a list for each."""
    return [list(samples) for samples in zip(*([trial() for trial in trials] for _ in range(rounds)))]
