"""Pictures to terminal bytes, beside chafa.

Each program is started once for 100 different 185×278 JPEG files, on one thread, and timed from outside with its
output going to /dev/null. The time is divided by 100, so it includes a hundredth of the start-up. Blossom's side is
Benchmarks/Convert, which takes the app's whole path: decode, prepare, place in a frame, and draw through ncurses.
"""

import re

from .. import catalogue
from ..report import compared
from ..rig import alternate
from ..terminal import MeasureError

_CHAFA = ["chafa", "--threads", "1", "--duration", "0", "--colors", "full", "--stretch"]


def blocks(rig):
    """To 16×12 cells in 24-bit colour. chafa keeps its default symbols and effort."""
    chafa = _CHAFA + ["--format", "symbols", "--size", "16x12"]
    return _race(rig, "A 185×278 JPEG to 16×12 cells of blocks", [rig.converter, "blocks", "24-bit"], chafa, 0.25)


def sixel(rig):
    """To 160×240 pixels, which is checked in the output of both. chafa is first asked what size its cells are."""
    chafa, ours = _CHAFA + ["--format", "sixels", "--size"], [rig.converter, "sixel", "24-bit"]
    width, height = _sixel_size(rig, chafa + ["1x3"])
    chafa.append(f"{160 // width}x{240 * 3 // height}")
    for command in (ours, chafa):
        if (size := _sixel_size(rig, command)) != (160, 240):
            raise MeasureError(f"{command[0]} drew {size} pixels")
    return _race(rig, "The same to sixel, at 160×240 pixels", ours, chafa, 0.6)


def _posters(rig):
    return [rig.write(f"{seed}.jpg", catalogue.picture(seed, 185, 278)) for seed in range(catalogue.PICTURE_COUNT)]


def _sixel_size(rig, command):
    output = rig.folder / "sixel"
    rig.run(command + _posters(rig)[:1], rig.new_user(), output)
    size = re.search(rb'q"1;1;(\d+);(\d+)', output.read_bytes())
    if not size:
        raise MeasureError(f"{command[0]} drew no sixel")
    return int(size[1]), int(size[2])


def _race(rig, measure, blossom, chafa, limit):
    files, user = _posters(rig), rig.new_user()

    def each(command):
        return lambda: rig.run(command + files, user)[0] / len(files)

    ours, theirs = alternate(5, each(blossom), each(chafa))
    return [compared(measure, ours, "chafa", theirs, limit)]
