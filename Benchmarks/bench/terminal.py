"""Runs any program on a pty, and plays a 24-bit terminal that has no picture protocol.

Output is stamped with its time as it is read, and queries are answered at once. Emulating the screen is put off
until someone asks what it shows.
"""

import collections
import fcntl
import os
import re
import select
import signal
import struct
import termios
import time

from .screen import Screen

UP, DOWN, RIGHT, LEFT, PAGE_DOWN = b"\x1b[A", b"\x1b[B", b"\x1b[C", b"\x1b[D", b"\x1b[6~"
_ANSWERS = {
    b"\x1b[c": b"\x1b[?62;22c", b"\x1b[5n": b"\x1b[0n", b"\x1b[>q": b"\x1bP>|bench(1)\x1b\\",
    b"\x1b[16t": b"\x1b[6;20;10t", b"\x1b]11;?": b"\x1b]11;rgb:0000/0000/0000\x1b\\",
}
_QUERY = re.compile(b"|".join(map(re.escape, [*_ANSWERS, b"\x1b[6n"])))
_PACKET = 1400
_PATIENCE = 20


class MeasureError(Exception):
    """The program did not do what the measure needs, so there is no figure."""


class Terminal:
    def __init__(self, command, environment, size=(120, 40), stdin=None, bits_a_second=None):
        """With `bits_a_second`, output waits in a buffer without bound, and arrives at that rate."""
        self.byte_count = 0
        self._screen, self._rate = Screen(*size), bits_a_second
        self._in_flight, self._unseen = collections.deque(), collections.deque()
        self._tail = b""
        self._pty, far_end = os.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], size[0] * 10, size[1] * 20))
        files = [(os.POSIX_SPAWN_OPEN, number, os.ttyname(far_end), os.O_RDWR, 0) for number in range(3)]
        if stdin:
            files.append((os.POSIX_SPAWN_OPEN, 0, stdin, os.O_RDONLY, 0))
        self.started = self.last_output = self._shown_at = time.monotonic()
        self.pid = os.posix_spawn(command[0], command, environment, file_actions=files, setsid=True)
        os.close(far_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        os.close(self._pty)

    @property
    def text(self):
        for _ in self.history():
            pass
        return self._screen.text

    def history(self):
        """The time and the screen's text after each piece of output that has not been looked at yet."""
        while self._unseen:
            self._shown_at, data = self._unseen.popleft()
            self._screen.feed(data)
            yield self._shown_at, self._screen.text

    def send(self, keys):
        sent = time.monotonic()
        os.write(self._pty, keys)
        return sent

    def run_until(self, moment):
        while time.monotonic() < moment:
            self._pump(moment)

    def settle(self, quiet):
        """Reads until nothing has come for `quiet` seconds. Returns the time of the last byte."""
        start = time.monotonic()
        while self._in_flight or time.monotonic() < max(start, self.last_output) + quiet:
            self._pump(max(start, self.last_output) + quiet)
            self._check_patience(start, "the output never stopped")
        return self.last_output

    def wait_for(self, condition):
        """Returns the time of the output after which `condition` first held for the screen's text."""
        start = time.monotonic()
        while not condition(self._screen.text):
            while not self._unseen:
                self._pump(start + _PATIENCE)
                self._check_patience(start, "the screen never showed what was awaited")
            next(self.history())
        return self._shown_at

    def press(self, key, quiet=0.02):
        """The milliseconds from a key to the last byte that it causes."""
        before = self.byte_count
        sent = self.send(key)
        while self.byte_count == before:
            self._pump(sent + _PATIENCE)
            self._check_patience(sent, "a key drew nothing")
        return (self.settle(quiet) - sent) * 1000

    def _check_patience(self, start, complaint):
        if time.monotonic() > start + _PATIENCE:
            raise MeasureError(f"{complaint}:\n{self.text}")

    def _pump(self, deadline):
        wake = self._in_flight[0][0] if self._in_flight else deadline
        if select.select([self._pty], [], [], max(0, min(wake, deadline) - time.monotonic()))[0]:
            try:
                self._transmit(os.read(self._pty, 1 << 16), time.monotonic())
            except OSError:
                raise MeasureError(f"the program ended:\n{self.text}") from None
        while self._in_flight and self._in_flight[0][0] <= time.monotonic():
            self._receive(*self._in_flight.popleft())

    def _transmit(self, data, now):
        if not self._rate:
            return self._receive(now, data)
        for start in range(0, len(data), _PACKET):
            packet = data[start:start + _PACKET]
            free = max(now, self._in_flight[-1][0]) if self._in_flight else now
            self._in_flight.append((free + 8 * len(packet) / self._rate, packet))

    def _receive(self, moment, data):
        self.last_output = moment
        self.byte_count += len(data)
        self._unseen.append((moment, data))
        # A query may be split between two reads.
        joined = self._tail + data
        for query in _QUERY.finditer(joined):
            if query.end() > len(self._tail):
                self.send(_ANSWERS.get(query[0]) or self._cursor_report())
        self._tail = joined[-8:]

    def _cursor_report(self):
        for _ in self.history():
            pass
        return b"\x1b[%d;%dR" % (self._screen.y + 1, self._screen.x + 1)
