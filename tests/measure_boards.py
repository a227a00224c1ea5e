"""Measures how well printed boards register, from rendered pictures: `python -m tests.measure_boards`."""

import math
import tempfile
from pathlib import Path
from random import Random

import numpy as np

from calibration.print.standard_kit import standard_kit
from companion.core.table import STANDARD_AREA
from companion.play.tracking.laid_board import corners_in, recognise
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.known_boards import known_boards
from companion.play.userdata.printed_boards import PrintedMap
from tests.pasted_boards import put_together, ready_course, ready_map
from vision.sim.render import LIGHTS
from vision.sim.table import SimTable
from vision.table.measure import Gauge

BOARDS = (
    ready_map("buildfight", "River crossing", 25),
    ready_map("mecha", "Market Square", 40),
    ready_map("buildfight", "Hangar", 80),
    ready_map("mecha", "Village Green", 100),
    ready_course("Oval"),
    ready_course("Kidney"),
)


def worst_mm(printed, laid, truly):
    """The furthest that a hex's centre, or a corner of a wall, is from where it really lies."""
    if isinstance(printed, PrintedMap):
        grid = laid.placement.grid(laid.printed)
        pairs = [(grid.centre(cell), printed.board.grid.centre(cell)) for cell in printed.board.hexes()]
    else:
        points = [point for wall in (printed.outer_wall, *printed.course.obstacles) for point in wall]
        pairs = [(laid.placement.point(point), point) for point in points]
    return max(math.dist(found, truly(point)) for found, point in pairs)


def main():
    luck = Random(0)
    kit = standard_kit()
    with tempfile.TemporaryDirectory() as empty:
        known = known_boards(DataFolder(Path(empty)), STANDARD_AREA)
    for slip_mm in (0, 1):
        errors = {0: [], 1: [], 2: []}
        missed = []
        for printed in BOARDS:
            paper = put_together(
                printed,
                "letter" if slip_mm else "a4",
                lambda _, mm=slip_mm: (luck.uniform(-mm, mm), luck.uniform(-mm, mm)),
            )
            for light in LIGHTS:
                table = SimTable(kit, light=LIGHTS[light], seed=luck.randrange(100))
                gauge = Gauge(kit, table.rig)
                for hidden, found in errors.items():
                    at = (550 + luck.uniform(-4, 4), 290 + luck.uniform(-4, 4))
                    turn_deg = luck.choice((0, 180)) + luck.uniform(-0.5, 0.5)
                    truly = paper.lay(
                        table, at, turn_deg, luck.choice((1, 0.96)), luck.sample(range(4), hidden)
                    )
                    seen = corners_in(gauge.measure(table.read()), kit)
                    match recognise(known, seen):
                        case [laid] if laid.printed.name == printed.name and laid.well_joined:
                            found.append(worst_mm(printed, laid, truly))
                        case others:
                            missed.append((printed.name, light, len(seen), [o.printed.name for o in others]))
        for hidden, found in errors.items():
            print(
                f"{slip_mm} mm out, {hidden} hidden: {len(found)} of {len(BOARDS) * len(LIGHTS)}, "
                f"median {np.median(found):.1f} mm, worst {max(found):.1f} mm"
            )
        print("Missed:", missed, flush=True)


if __name__ == "__main__":
    main()
