"""A stand-in for TMDB on loopback, in a process of its own: HTTP/1.1 with keep-alive, and pictures from memory."""

import asyncio
import http.client
import json
import multiprocessing
import re
import socket
import time

from . import catalogue, search, series

# The number of each list's first title.
LISTS = {"trending/movie/day": 1, "trending/tv/day": 20_001, "movie/top_rated": 40_001, "tv/top_rated": 60_001}


class Server:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0), backlog=256) as listener:
            self._port = listener.getsockname()[1]
            self._process = multiprocessing.get_context("fork").Process(target=_serve, args=(listener,), daemon=True)
            self._process.start()
        self.address = f"http://127.0.0.1:{self._port}"
        self.set_latency(0)

    def set_latency(self, milliseconds):
        """Holds back every later reply by this long."""
        self._control(f"latency/{milliseconds}")

    def take_log(self):
        """The time and path of each reply since the last call."""
        return self._control("log")

    def take_arrivals(self):
        """The time at which each request came since the last call, whatever its reply."""
        return self._control("arrivals")

    def stop(self):
        self._process.terminate()
        self._process.join()

    def _control(self, command):
        connection = http.client.HTTPConnection("127.0.0.1", self._port)
        connection.request("GET", f"/control/{command}")
        with connection.getresponse() as reply:
            answer = json.load(reply)
        connection.close()
        return answer


def _content(path):
    if match := re.fullmatch(r"/t/p/w(\d+)/(poster|backdrop)/(\d+)\.jpg", path):
        width = int(match[1])
        if match[2] == "backdrop":
            return "image/jpeg", catalogue.picture(0, width, width * 9 // 16)
        return "image/jpeg", catalogue.picture(int(match[3]) % catalogue.PICTURE_COUNT, width, round(width * 1.5))
    if (match := re.match(r"/3/([^?]+)\?.*\bpage=(\d+)", path)) and match[1] in LISTS:
        return "application/json", json.dumps(catalogue.page(LISTS[match[1]], int(match[2]))).encode()
    if show := series.reply(path):
        return "application/json", show
    if found := search.reply(path):
        return "application/json", found
    return None


class _Connection(asyncio.Protocol):
    latency = 0
    log = []
    arrivals = []

    def connection_made(self, transport):
        self._transport, self._received = transport, b""
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def data_received(self, data):
        loop = asyncio.get_running_loop()
        due = loop.time() + _Connection.latency
        *requests, self._received = (self._received + data).split(b"\r\n\r\n")
        for request in requests:
            path = request.split(b" ", 2)[1].decode()
            if path.startswith("/control/"):
                self._control(path)
            else:
                _Connection.arrivals.append(time.monotonic())
                loop.call_at(due, self._reply, path, _content(path))

    def _control(self, path):
        if path == "/control/arrivals":
            arrivals, _Connection.arrivals = _Connection.arrivals, []
            return self._send("200 OK", "application/json", json.dumps(arrivals).encode())
        if path.startswith("/control/latency/"):
            _Connection.latency = int(path.rpartition("/")[2]) / 1000
        log, _Connection.log = _Connection.log, []
        self._send("200 OK", "application/json", json.dumps(log).encode())

    def _reply(self, path, content):
        if self._transport.is_closing():
            return
        if content is None:
            return self._send("404 Not Found", "application/json", b"{}")
        _Connection.log.append((time.monotonic(), path))
        self._send("200 OK", *content)

    def _send(self, status, kind, body):
        head = f"HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
        self._transport.write(head.encode() + body)


def _serve(listener):
    for seed in range(catalogue.PICTURE_COUNT):
        for width in (92, 154, 185):
            _content(f"/t/p/w{width}/poster/{seed}.jpg")
    loop = asyncio.new_event_loop()
    loop.run_until_complete(loop.create_server(_Connection, sock=listener, backlog=256))
    loop.run_forever()
