"""Grading a base that has several tags as one piece. A model hides and shades some of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from vision.table.grading.faults import Cause, Fault, Grade, Graded, Kind, worst, worst_first
from vision.table.grading.looks import Look
from vision.table.kit import Piece

CAUSED_BY_A_MODEL = (Cause.SHADOW, Cause.MARGIN, Cause.COVERED, Cause.CURL)
IN_THE_PRINT = (Cause.INK, Cause.GLARE, Cause.DAMAGED)
SAME_PLACE_SIDES = 0.9
CLEAR_MARGIN = 0.6


def on_base(square: Look, tags: Sequence[Piece], seen: Sequence[Look]) -> bool:
    """Whether a square lies where one of the base's tags is, going by those that were `seen`."""
    by_id = {tag.id: tag for tag in tags}
    for look in seen:
        own = by_id[look.sighting.id]
        for tag in tags:
            step_sides = (complex(*tag.offset_mm) - complex(*own.offset_mm)) / own.size_mm
            if abs(look.centre + step_sides * look.up - square.centre) < SAME_PLACE_SIDES * abs(look.up):
                return True
    return False


def graded_base(name: str, tag_count: int, faults_of: Mapping[Look, Sequence[Fault]]) -> Graded:
    """One good tag places a piece, so it has its best tag's faults. Others' bad print makes it fair."""
    read = [look for look in faults_of if look.read]
    best = min(read, key=lambda look: (worst(faults_of[look]), len(faults_of[look]), look.misfit))
    blamed = [
        (best, replace(fault, grade=Grade.FAIR) if fault.cause in CAUSED_BY_A_MODEL else fault)
        for fault in faults_of[best]
    ]
    for look, faults in faults_of.items():
        blamed += [(look, fault) for fault in faults if fault.cause is Cause.TWICE]
        if look.read or look.margin.min() > CLEAR_MARGIN * look.white:
            blamed += [
                (look, Fault(fault.cause, Grade.FAIR, f"One of its tags: {fault.detail}"))
                for fault in faults
                if fault.cause in IN_THE_PRINT
            ]
    shown = max(blamed, key=lambda pair: pair[1].grade)[0] if blamed else best
    return Graded(
        name,
        Kind.PIECE,
        tuple(sorted({look.sighting.id for look in read})),
        tag_count,
        tuple(look.sighting.corners_px for look in (shown, *(look for look in read if look is not shown))),
        worst_first(fault for _, fault in blamed),
    )
