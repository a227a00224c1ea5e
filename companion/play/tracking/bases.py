"""Which of a hex piece's bases the camera sees."""

import math
from dataclasses import dataclass

from calibration.print.hex_bases import Base, base_of
from calibration.print.standard_kit import SKIRT_IDS
from companion.core.plane.geometry import Pose
from vision.table.kit import Kit
from vision.table.reading import Reading

SAME_BASE_MM = 10.0
"""Bases whose centres are nearer than this are one stuck on the other, and agree where the piece is."""


@dataclass(frozen=True)
class SeenBase:
    """One base on the table, and those of its tags that are in view."""

    base: Base
    pose: Pose
    tags: frozenset[int]


def bases_seen(kit: Kit, reading: Reading, piece: int) -> list[SeenBase]:
    """Each base of a piece that is in view, the one with most tags first. Only the printed kit has any."""
    if piece not in SKIRT_IDS or piece not in kit.twins:
        return []
    visible = [tag for tag in reading.pieces if tag.visible and piece in (tag.id, tag.twin_of)]
    found = [
        SeenBase(base, Pose(*tags[0].pose), frozenset(tag.id for tag in tags))
        for base in Base
        if (tags := [tag for tag in visible if base_of(tag.id) is base])
    ]
    apart: list[SeenBase] = []
    for each in sorted(found, key=lambda each: -len(each.tags)):
        if all(math.dist(each.pose.at, other.pose.at) > SAME_BASE_MM for other in apart):
            apart.append(each)
    return apart


def spare_base_warning(kit: Kit, reading: Reading, piece: int) -> str:
    """Says so if a piece has more than one base on the table, since either could be taken for it."""
    kinds = bases_seen(kit, reading, piece)
    is_copied = any(kit.owners.get(tag) == piece for tag in reading.duplicates)
    if len(kinds) > 1 or (kinds and is_copied):
        return f"{kit.pieces[piece].label} has two bases on the table: take one away."
    return ""
