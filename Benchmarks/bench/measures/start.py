"""How soon there is something to look at."""

import subprocess

from .. import home
from ..report import compared
from ..rig import alternate
from ..server import LISTS
from ..terminal import MeasureError, Terminal
from . import library


def launch(rig):
    """From starting the process to the output that shows the first two titles, for both programs.

    Blossom's library has 5,000 titles, and an earlier run fills its disk cache. The server then takes two seconds to reply, so that no title can come
    from it. fzf reads its 80 lines from a file.
    """
    user = library.owner_of(rig, 5000)
    with rig.home(user):
        rig.server.set_latency(2000)

    def time_to_titles(terminal):
        with terminal:
            terminal.run_until(terminal.started + 0.1)
            return (terminal.wait_for(home.has_titles) - terminal.started) * 1000

    ours, theirs = alternate(
        30, lambda: time_to_titles(Terminal(rig.command(), user)), lambda: time_to_titles(rig.fzf()))
    is_portable = b"libsqlite3" not in subprocess.check_output(["ldd", rig.binary])
    name = "Launch to a Home with titles, from the disk cache" + (", as the portable file" if is_portable else "")
    return [compared(name, ours, "fzf", theirs, 1.75 if is_portable else 2.25)]


def cold(rig):
    """From starting Blossom with an empty cache to the last byte that it draws, with every reply 50 ms late.

    No placeholder may be left. curl then fetches the same four lists, and in a second call the pictures that Blossom
    had been sent by its last byte. It gets `--parallel-immediate`, without which it would wait a round trip to learn
    that the server has no HTTP/2. The first round only warms the server.
    """
    rig.server.set_latency(50)
    fetched = []

    def blossom():
        rig.server.take_log()
        with Terminal(rig.command(), rig.new_user()) as terminal:
            terminal.run_until(terminal.started + 0.4)
            end = terminal.settle(0.4)
            if not home.has_titles(terminal.text) or home.placeholders(terminal.text):
                raise MeasureError(f"Home stayed incomplete:\n{terminal.text}")
        fetched[:] = [path for moment, path in rig.server.take_log() if moment < end]
        return (end - terminal.started) * 1000

    def curl():
        lists = [path for path in fetched if path.startswith("/3/") and "page=1&" in path]
        pictures = [path for path in fetched if path.startswith("/t/p/")]
        if len(lists) != len(LISTS) or not pictures:
            raise MeasureError(f"Blossom fetched other things than expected: {fetched}")
        command = ["curl", "--silent", "--fail", "--parallel", "--parallel-immediate"]
        user = rig.new_user()
        return sum(rig.run(command + [rig.server.address + p for p in paths], user)[0] for paths in (lists, pictures))

    ours, theirs = alternate(11, blossom, curl)
    return [compared("Cold Home with every visible poster, at 50 ms latency", ours[1:], "curl", theirs[1:], 1.15)]
