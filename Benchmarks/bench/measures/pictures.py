"""How well blocks show a poster, and what they cost to send."""

import io
import os
import statistics
import subprocess
from pathlib import Path

from PIL import Image

from .. import blocks, catalogue, home
from ..report import Row, bounded, verdict
from ..rig import Rig
from ..terminal import LEFT, RIGHT

_COLUMNS = 16
_ROWS = 12
_GLYPHS = "▁▂▃▄▅▆▇▎▌▊▘▝▖▗▚"


def fidelity(rig: Rig) -> list[Row]:
    """The mean SSIM of lightness between a poster and its blocks, drawn back into pixels, at 16×12 cells.

    Blossom and `chafa -w 9` read the same 128×192 PNG file and may use the same glyphs. chafa's 256 colours are its
    `-c 240`, which like Blossom's leave out the sixteen that themes change, and which scores higher than its `-c 256`.
    """
    posters = {"generated": [catalogue.picture(seed, 185, 278) for seed in range(20)]}
    if folder := os.environ.get("POSTERS"):
        posters["real"] = [path.read_bytes() for path in sorted(Path(folder).glob("*.jpg"))]
    return [_compare(rig, kind, files, depth) for kind, files in posters.items() for depth in ("24-bit", "256")]


def scroll_bytes(rig: Rig) -> list[Row]:
    """The bytes after each arrow that scrolls Home's first row by one card, in 24-bit blocks at 120×40.

    The selection goes to and fro over 20 titles, whose pictures one untimed trip has loaded. It never rests, so the
    hero's new picture, which is sent once after a rest, is not counted.
    """
    trip = [RIGHT] * 19 + [LEFT] * 19
    samples: list[float] = []
    with rig.home() as terminal:
        for key in trip:
            terminal.press(key, quiet=0.05)
        for key in trip:
            titles, before = home.captions(terminal.text), terminal.byte_count
            terminal.press(key, quiet=0.05)
            if home.captions(terminal.text) != titles:
                samples.append((terminal.byte_count - before) / 1000)
    return [bounded("Output when a row of blocks scrolls by one card", samples, 15, "kB")]


def _compare(rig: Rig, kind: str, files: list[bytes], depth: str) -> Row:
    symbols = "+".join(["space", *(f"{ord(glyph):x}" for glyph in _GLYPHS)])
    chafa = ["chafa", "--work", "9", "--format", "symbols", "--stretch", "--size", f"{_COLUMNS}x{_ROWS}"]
    chafa += ["--symbols", symbols, "--colors", "full" if depth == "24-bit" else "240"]
    size = (_COLUMNS * blocks.CELL_WIDTH, _ROWS * blocks.CELL_HEIGHT)
    sources = [Image.open(io.BytesIO(file)).convert("RGB").resize(size, Image.LANCZOS) for file in files]
    ours = statistics.mean(_likeness(rig, [rig.converter, "blocks", depth], source) for source in sources)
    theirs = statistics.mean(_likeness(rig, chafa, source) for source in sources)
    measure = f"SSIM of {len(files)} {kind} posters as blocks, with `colors` at {depth}"
    return Row(
        measure, f"{ours:.3f}", f"chafa: {theirs:.3f}", f"{ours / theirs:.3f}×", "at least 1×", verdict(ours >= theirs)
    )


def _likeness(rig: Rig, command: list[str], source: Image.Image) -> float:
    # Loaded late, since the kernel counts this process's size into the peak memory of each program that it starts.
    import numpy
    from skimage.metrics import structural_similarity

    path = rig.folder / "source.png"
    source.save(path)
    shown = blocks.picture(subprocess.check_output([*command, path]).decode(), _COLUMNS, _ROWS)
    return float(structural_similarity(numpy.array(source.convert("L")), numpy.array(shown.convert("L"))))
