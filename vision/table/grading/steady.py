"""Making one verdict from several looks at a still table, so that noise neither blames nor flickers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.table.grading.faults import Graded, in_order
from vision.table.grading.inspection import Inspection

SAME_PLACE_SIDES = 0.3


def agreed(looks: Sequence[Inspection], shown: Inspection | None) -> Inspection:
    """A piece keeps the verdict that is `shown` if any look bears it out. Otherwise it gets its best.

    What has no tag that reads must be in every look, or be shown already.
    """
    things: list[list[Graded]] = []
    for piece in (piece for look in looks for piece in look.pieces):
        if same := next((thing for thing in things if _is_same(thing[0], piece)), None):
            same.append(piece)
        else:
            things.append([piece])
    kept = []
    for thing in things:
        before = next((old for old in (shown.pieces if shown else ()) if _is_same(old, thing[0])), None)
        borne_out = [piece for piece in thing if before and _verdict(piece) == _verdict(before)]
        if borne_out or len(thing) >= len(looks) or thing[0].ids:
            kept.append(
                min(borne_out or thing, key=lambda piece: (not piece.ids, piece.grade, -len(piece.ids)))
            )
    return replace(max(looks, key=lambda look: look.measured), pieces=in_order(kept))


def _verdict(piece: Graded) -> object:
    return piece.grade, [fault.cause for fault in piece.faults[:1]]


def _is_same(one: Graded, other: Graded) -> bool:
    """Whether they have a tag in the same place. A tag may read in one look, and not in the next."""
    if not (one.outlines_px and other.outlines_px):
        return one.name == other.name
    ours, theirs = np.array(one.outlines_px), np.array(other.outlines_px)
    gaps_px = np.linalg.norm(ours.mean(axis=1)[:, None] - theirs.mean(axis=1), axis=2)
    near = gaps_px.min() < SAME_PLACE_SIDES * np.linalg.norm(ours[0, 0] - ours[0, 1])
    return bool(near and (one.name == other.name or not (one.ids and other.ids)))
