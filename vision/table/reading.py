"""What the camera reports about the table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from vision.table.optics import Viewpoint

Point = tuple[float, float]
XYHeading = tuple[float, float, float]


@dataclass(frozen=True)
class Located:
    """A piece or tag on the table. Errors are 95% bounds."""

    id: int
    x_mm: float
    y_mm: float
    heading_deg: float
    error_mm: float
    error_deg: float
    visible: bool = True
    still: bool = True
    """No hand or motion is near it."""
    jitter_mm: float = 0.0
    """The part of `error_mm` that can differ between two readings of a piece that has not moved."""
    twin_of: int | None = None
    """The id that the piece is known by, if this is another of its tags."""

    @property
    def pose(self) -> XYHeading:
        return self.x_mm, self.y_mm, self.heading_deg


@dataclass(frozen=True)
class RulerReading:
    name: str
    clicks: tuple[int | None, ...]
    joints_mm: tuple[Point | None, ...]
    bends_deg: tuple[float | None, ...]
    """Each hinge as measured. One that sits between two clicks has a bend but no click."""
    hidden: tuple[int, ...]
    """The segments, from 0, whose tags were not seen."""
    square_up: tuple[int, ...] = ()
    """The hinges, from 1, that make the path stray from its clicks."""


def named_hinges(hinges: Sequence[int]) -> str:
    """Such as "hinge 3", or "hinges 1 to 5, 8 and 9"."""
    parts: list[str] = []
    for _, pairs in groupby(enumerate(hinges), lambda pair: pair[1] - pair[0]):
        run = [str(hinge) for _, hinge in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    return f"hinges {listed}" if len(hinges) > 1 else f"hinge {listed}"


@dataclass(frozen=True)
class Move:
    id: int
    start: XYHeading
    end: XYHeading


@dataclass(frozen=True)
class Reading:
    view: Viewpoint
    pieces: tuple[Located, ...] = ()
    rulers: tuple[RulerReading, ...] = ()
    anchors: tuple[int, ...] = ()
    """The anchors that fixed the camera's place. With none, the stored place was used."""
    shifted_anchors: tuple[int, ...] = ()
    duplicates: tuple[int, ...] = ()
    wrong_size: tuple[int, ...] = ()
    settled: bool = True
    moves: tuple[Move, ...] = ()
    held: frozenset[int] = frozenset()
    """The tags, and rulers by their first, that have a motionless arm beside them."""
    strays: tuple[Located, ...] = ()
    """Copies of a tag that were told from the true one, and left out."""
    knocked: bool = False
    """The camera has moved, and too few anchors are in view to say just where."""
    with_margin: tuple[int, ...] = ()
    """Those of `wrong_size` that would be right if their size included the white margin."""
    faults: tuple[str, ...] = ()
    """What in the picture keeps tags from being read, if that was looked into."""

    @property
    def warnings(self) -> list[str]:
        return self.table_warnings + [
            f"The {ruler.name} ruler strays from its clicks: square up {named_hinges(ruler.square_up)}"
            for ruler in self.rulers
            if ruler.square_up
        ]

    @property
    def table_warnings(self) -> list[str]:
        """Those that matter throughout a game. A ruler matters only as far as it is laid for a move."""
        told_apart = {stray.id for stray in self.strays}
        knocked = "The camera has moved, and too few anchors are in view to measure well: uncover the others"
        margin = ": its size_mm may include the white margin"
        return [
            *([knocked] if self.knocked else []),
            *(
                f"Anchor {tag} has shifted: put it back, or calibrate the table again"
                for tag in self.shifted_anchors
            ),
            *(
                f"Tag {tag} is on the table twice: take one away"
                for tag in self.duplicates
                if tag not in told_apart
            ),
            *(
                f"Tag {tag} is on the table twice: take away the stray copy, which is not measured"
                for tag in sorted(told_apart)
            ),
            *(
                f"Tag {tag} is not the size or height that the kit says"
                + (margin if tag in self.with_margin else "")
                for tag in self.wrong_size
            ),
            *self.faults,
            *([] if self.anchors else ["No anchor is in view, so a knock to the camera would go unnoticed"]),
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "pieces": [_piece_json(piece) for piece in self.pieces],
            "rulers": [
                {
                    "name": ruler.name,
                    "clicks": ruler.clicks,
                    "joints_mm": [joint and [round(v, 3) for v in joint] for joint in ruler.joints_mm],
                    "square_up": ruler.square_up,
                }
                for ruler in self.rulers
            ],
            "moves": [{"id": m.id, "from": _rounded(m.start), "to": _rounded(m.end)} for m in self.moves],
            "anchors": self.anchors,
            "shifted_anchors": self.shifted_anchors,
            "duplicates": self.duplicates,
            "wrong_size": self.wrong_size,
            "strays": [
                {"id": stray.id, "x_mm": round(stray.x_mm, 1), "y_mm": round(stray.y_mm, 1)}
                for stray in self.strays
            ],
            "knocked": self.knocked,
            "warnings": self.warnings,
        }


def _rounded(pose: XYHeading) -> list[float]:
    return [round(pose[0], 3), round(pose[1], 3), round(pose[2], 3) % 360]


def _piece_json(piece: Located) -> dict[str, Any]:
    x_mm, y_mm, heading_deg = _rounded(piece.pose)
    return {
        "id": piece.id,
        "piece": piece.id if piece.twin_of is None else piece.twin_of,
        "x_mm": x_mm,
        "y_mm": y_mm,
        "heading_deg": heading_deg,
        "error_mm": math.ceil(piece.error_mm * 100) / 100,
        "error_deg": math.ceil(piece.error_deg * 100) / 100,
        "visible": piece.visible,
    }
