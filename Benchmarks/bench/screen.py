"""Just enough of a terminal emulator to tell what text is showing. Every character is one column wide."""

import codecs
import re

_STYLE = re.compile(r"\x1b\[[0-9;:]*m")
_TOKEN = re.compile(
    r"(?P<text>[^\x00-\x1f]+)|\x1b\[(?P<numbers>[0-?]*)[ -/]*(?P<command>[@-~])"
    r"|\x1b[\]P_][^\x07\x1b]*(?:\x07|\x1b\\)|(?P<short>\x1b[ -/]*[0-OQ-Z\\^`-~]|[\x00-\x1a\x1c-\x1f])")


class Screen:
    def __init__(self, columns, rows):
        self.columns, self.rows = columns, rows
        self.x = self.y = 0
        self._saved = (0, 0)
        self._lines = [" " * columns] * rows
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = ""

    @property
    def text(self):
        return "\n".join(self._lines)

    def feed(self, data):
        text = _STYLE.sub("", self._unfinished + self._decoder.decode(data))
        position = 0
        while token := _TOKEN.match(text, position):
            position = token.end()
            if token["text"]:
                self._write(token["text"])
            elif token["command"] and re.fullmatch(r"[\d;]*", token["numbers"]):
                self._obey(token["command"], *(int(number or 0) for number in token["numbers"].split(";")))
            elif token["short"]:
                self._obey_short(token["short"])
        self._unfinished = text[position:]

    def _write(self, text):
        while text:
            if self.x >= self.columns:
                if self.y == self.rows - 1:
                    return
                self.x, self.y = 0, self.y + 1
            room = self.columns - self.x
            self._put(self.x, text[:room])
            self.x, text = self.x + len(text[:room]), text[room:]

    def _put(self, x, text):
        line = self._lines[self.y]
        self._lines[self.y] = (line[:x] + text + line[x + len(text):])[:self.columns]

    def _move(self, x, y):
        self.x, self.y = min(max(x, 0), self.columns - 1), min(max(y, 0), self.rows - 1)

    def _obey(self, command, first, second=0, *_):
        count, x, y = max(first, 1), self.x, self.y
        places = {
            "H": (second - 1, count - 1), "A": (x, y - count), "B": (x, y + count), "C": (x + count, y),
            "D": (x - count, y), "G": (count - 1, y), "d": (x, count - 1),
        }
        if command in places:
            self._move(*places[command])
        elif command == "X":
            self._put(x, " " * count)
        elif command == "P":
            self._put(x, self._lines[y][x + count:] + " " * count)
        elif command == "@":
            self._put(x, " " * count + self._lines[y][x:])
        elif command in "JK":
            self._put(x if first == 0 else 0, " " * (x + 1 if first == 1 else self.columns))
            if command == "J":
                for row in range(y + 1 if first == 0 else 0, y if first == 1 else self.rows):
                    self._lines[row] = " " * self.columns

    def _obey_short(self, code):
        places = {"\r": (0, self.y), "\n": (self.x, self.y + 1), "\b": (self.x - 1, self.y), "\x1b8": self._saved}
        if code in places:
            self._move(*places[code])
        elif code == "\x1b7":
            self._saved = (self.x, self.y)
