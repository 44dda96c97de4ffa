"""Turns block characters and their colours back into pixels."""

import re

from PIL import Image, ImageDraw

Colour = tuple[int, int, int]

CELL_WIDTH = 8
CELL_HEIGHT = 16
_QUADRANTS = {"▘": "0", "▝": "1", "▖": "2", "▗": "3", "▚": "03"}
# Themes change these. They are the ones that chafa takes them to be.
_SIXTEEN: list[Colour] = [
    *((128 * (n & 1), 64 * (n & 2), 32 * (n & 4)) for n in range(7)),
    (192, 192, 192),
    (128, 128, 128),
    *((255 * (n & 1), 255 * (n >> 1 & 1), 255 * (n >> 2)) for n in range(1, 8)),
]
_TOKEN = re.compile(r"\x1b\[(\??)([0-9;]*)([A-Za-z])|\x1b[78]|(.)", re.DOTALL)


def picture(output: str, columns: int, rows: int) -> Image.Image:
    """What a terminal shows after `output`. It understands only what chafa and Blossom write."""
    image = Image.new("RGB", (columns * CELL_WIDTH, rows * CELL_HEIGHT))
    pen = _Pen()
    for private, numbers, final, character in _TOKEN.findall(output):
        if final and not private:
            pen.obey(final, [int(number) for number in numbers.split(";") if number])
        elif character == "\n":
            pen.x, pen.y = 0, pen.y + 1
        elif character == "\r":
            pen.x = 0
        elif character:
            image.paste(pen.cell(character), (pen.x * CELL_WIDTH, pen.y * CELL_HEIGHT))
            pen.x += 1
    return image


class _Pen:
    def __init__(self) -> None:
        self.x = 0
        self.y = 0
        self.colours: dict[int, Colour] = {}
        self.is_reversed = False

    def obey(self, final: str, numbers: list[int]) -> None:
        if final == "m":
            self._set_style(numbers or [0])
        elif final == "H":
            self.y, self.x = [number - 1 for number in numbers or [1, 1]]
        elif final == "d":
            self.y = numbers[0] - 1
        elif final == "B":
            self.y += numbers[0]
        elif final != "J":
            raise ValueError(f"unexpected control sequence {final}")

    def cell(self, glyph: str) -> Image.Image:
        ink, paper = self.colours.get(38, (255, 255, 255)), self.colours.get(48, (0, 0, 0))
        if self.is_reversed:
            ink, paper = paper, ink
        cell = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), paper)
        for left, top, right, bottom in _inked_eighths(glyph):
            ImageDraw.Draw(cell).rectangle((left, 2 * top, right - 1, 2 * bottom - 1), ink)
        return cell

    def _set_style(self, codes: list[int]) -> None:
        while codes:
            code = codes.pop(0)
            if code == 0:
                self.colours.clear()
                self.is_reversed = False
            elif code == 7:
                self.is_reversed = True
            elif code in (38, 48) and codes.pop(0) == 5:
                self.colours[code] = _of_256(codes.pop(0))
            elif code in (38, 48):
                self.colours[code] = (codes.pop(0), codes.pop(0), codes.pop(0))


def _inked_eighths(glyph: str) -> list[tuple[int, int, int, int]]:
    if "▁" <= glyph <= "█":
        return [(0, 7 - (ord(glyph) - ord("▁")), 8, 8)]
    if "▉" <= glyph <= "▏":
        return [(0, 0, 1 + ord("▏") - ord(glyph), 8)]
    corners = [] if glyph == " " else [(int(n) % 2 * 4, int(n) // 2 * 4) for n in _QUADRANTS[glyph]]
    return [(x, y, x + 4, y + 4) for x, y in corners]


def _of_256(number: int) -> Colour:
    if number < 16:
        return _SIXTEEN[number]
    if number >= 232:
        grey = 8 + 10 * (number - 232)
        return (grey, grey, grey)
    levels = [0, 95, 135, 175, 215, 255]
    cube = number - 16
    return (levels[cube // 36], levels[cube // 6 % 6], levels[cube % 6])
