"""Pieces of the printed kit on a simulated table, some with faults, for Check my kit to find."""

from dataclasses import replace

from calibration.print.hex_bases import Base, tags_on
from calibration.print.standard_kit import THREADED_RULER
from vision.sim.flaws import FlawedTag, Patch
from vision.sim.room import REAL_ROOM
from vision.sim.scenes import lay_ruler
from vision.sim.table import SimTable
from vision.sim.things import Block, Tag, circle
from vision.table.kit import Kit, Piece

RULER_BENDS_DEG = (0, 0, 22.5, 0, 0, -45, 0, 0, 0, 22.5, 0, 0, 22.5, 0, 0, -22.5, 0)
MISSING_LINK = 11


def sample_table(kit: Kit) -> SimTable:
    table = SimTable(kit, room=replace(REAL_ROOM, bands=0, shadows=False, mat=False))
    counters, cars = kit.with_role("counter"), kit.with_role("car")

    def tag(piece: Piece, x_mm: float, y_mm: float, scale: float = 1.0) -> Tag:
        return Tag(kit.dictionary, piece.id, piece.size_mm * scale, x_mm, y_mm, 70, piece.height_mm)

    for flawed in (
        FlawedTag(tag(counters[0], 220, 450, scale=0.94)),
        FlawedTag(tag(counters[1], 540, 460), ink=0.52),
        FlawedTag(tag(counters[2], 860, 440), lift_deg=22),
        FlawedTag(tag(counters[3], 150, 290), cut_sides=2),
        FlawedTag(tag(counters[4], 420, 310), shadow=Patch(0.5, 20, 0.65)),
        FlawedTag(tag(counters[5], 700, 290), glare=Patch(0.45, 30, 1.0)),
    ):
        table.add(flawed, flawed)
    table.put(counters[6].id, (980, 300, 120))
    table.put(cars[0].id, (950, 140, 200))
    model = kit.with_role("model")[0]
    for piece in tags_on(kit, model, Base.RING):
        table.put(piece.id, (780, 130, 90))
    table.add("model", Block(circle(780, 130, 17), 125, 0.12))
    lay_ruler(table, THREADED_RULER, (150, 110, 0), RULER_BENDS_DEG)
    table.remove(THREADED_RULER.ids[MISSING_LINK - 1])
    return table
