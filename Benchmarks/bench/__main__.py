"""Runs the measures and prints their table. Start it through scripts/bench."""

import sys
import time

from . import report
from .measures import MEASURES
from .rig import Rig
from .terminal import MeasureError


def main(binary, converter, *names):
    for name in names:
        if name not in MEASURES:
            print(f"There is no measure called {name}. Choose from: {', '.join(MEASURES)}.", file=sys.stderr)
            return 64
    rows, status = [], 0
    for name in names or MEASURES:
        start = time.monotonic()
        try:
            with Rig(binary, converter) as rig:
                rows += MEASURES[name](rig)
            print(f"Measured {name} in {time.monotonic() - start:.0f} s.", file=sys.stderr)
        except MeasureError as error:
            print(f"Could not measure {name}: {error}", file=sys.stderr)
            rows.append(report.Row(name, result="**not measured**"))
            status = 1
    print(report.table(rows), report.conditions(), sep="\n\n")
    return status


sys.exit(main(*sys.argv[1:]))
