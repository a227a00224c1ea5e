"""What can be wrong with a piece, what cures it, and the graded piece itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Any

import numpy as np

from vision.arrays import Floats


class Grade(IntEnum):
    GOOD = 0
    FAIR = 1
    """It works here and now, with less to spare than it should have."""
    POOR = 2
    """It is unread, is measured wrongly, or is close to either."""

    @property
    def word(self) -> str:
        return self.name.capitalize()


class Cause(StrEnum):
    SCALE = "scale"
    HEIGHT = "height"
    INK = "ink"
    GLARE = "glare"
    MARGIN = "margin"
    COVERED = "covered"
    SHADOW = "shadow"
    DARK = "dark"
    CURL = "curl"
    BLUR = "blur"
    PIXELS = "pixels"
    DAMAGED = "damaged"
    TWICE = "twice"
    STRANGER = "stranger"
    LINKS_MISSING = "links_missing"
    LINK_ORDER = "link_order"
    LINKS_APART = "links_apart"
    LINK_SPACING = "link_spacing"
    ANCHOR_MISSING = "anchor_missing"
    ANCHOR_SHIFTED = "anchor_shifted"


TITLES_AND_CURES = {
    Cause.SCALE: ("Wrong print size", "Print it again at actual size or 100%, with Fit to page off."),
    Cause.HEIGHT: (
        "Wrong height",
        "Lay it flat. If it is meant to be that tall, give its height in Set up the camera.",
    ),
    Cause.INK: (
        "Faint ink",
        "Print it again with draft mode and toner saving off. If moving it cures it, it was glare.",
    ),
    Cause.GLARE: (
        "Glare",
        "Take any tape or film off the tag, and use matt paper. If it is bare, move the lamp to one side.",
    ),
    Cause.MARGIN: (
        "Margin cut or covered",
        "Uncover the white margin. If it was cut off, stick the tag on white paper, or print it again.",
    ),
    Cause.COVERED: ("Partly covered", "Move whatever lies on the tag or leans over it."),
    Cause.SHADOW: ("Shadow", "Move what casts the shadow, or add a lamp on the other side."),
    Cause.DARK: ("Too dark", "Add light, then set up the camera again so that its exposure suits."),
    Cause.CURL: ("Curled or tilted", "Press it flat under a book, or glue it to stiff card."),
    Cause.BLUR: ("Blurred", "Wipe and focus the lens. If other tags are sharp, print this one again."),
    Cause.PIXELS: ("Too few pixels", "Lower the camera, or use its full picture size."),
    Cause.DAMAGED: ("Marked or torn", "Print it again. If it is no tag at all, take it off the table."),
    Cause.TWICE: ("On the table twice", "Take one copy away."),
    Cause.STRANGER: ("Not in this kit", "Take it away, or use the kit file that was written with it."),
    Cause.LINKS_MISSING: ("Links missing", "Uncover those links, put them back, or print them again."),
    Cause.LINK_ORDER: ("Links out of order", "Join the links in number order, all facing the same way."),
    Cause.LINKS_APART: ("Come apart", "Join the links again there."),
    Cause.LINK_SPACING: ("Wrongly spaced", "Move the links until each hinge lies on its marks."),
    Cause.ANCHOR_MISSING: ("Not seen", "Uncover it, or put it back where the camera can see it."),
    Cause.ANCHOR_SHIFTED: ("Has shifted", "Put it back and tape it down, or set up the camera again."),
}


@dataclass(frozen=True)
class Fault:
    cause: Cause
    grade: Grade
    detail: str
    """What was measured, in whole sentences."""

    @property
    def title(self) -> str:
        return TITLES_AND_CURES[self.cause][0]

    @property
    def cure(self) -> str:
        return TITLES_AND_CURES[self.cause][1]


class Kind(StrEnum):
    PIECE = "piece"
    RULER = "ruler"
    ANCHOR = "anchor"
    STRANGER = "stranger"
    UNREAD = "unread"


@dataclass(frozen=True, eq=False)
class Graded:
    """One thing on the table, however many tags it has."""

    name: str
    kind: Kind
    ids: tuple[int, ...]
    """The tags that were read."""
    tag_count: int
    outlines_px: tuple[Floats, ...]
    """The corners of each of its tags. The first is the one to look at. An unseen anchor may have none."""
    faults: tuple[Fault, ...] = ()
    """Worst first."""

    @property
    def grade(self) -> Grade:
        return worst(self.faults)

    @property
    def centre_px(self) -> Floats | None:
        return np.mean(self.outlines_px, axis=(0, 1)) if self.outlines_px else None

    @property
    def tags_seen(self) -> str:
        """Such as "4 of 6 tags seen", for a thing that has several."""
        parts = "links" if self.kind is Kind.RULER else "tags"
        return f"{len(self.ids)} of {self.tag_count} {parts} seen" if self.tag_count > 1 else ""

    def to_json(self) -> dict[str, Any]:
        centre = self.centre_px
        return {
            "name": self.name,
            "kind": self.kind.value,
            "grade": self.grade.name.lower(),
            "ids": self.ids,
            "tag_count": self.tag_count,
            "at_px": None if centre is None else centre.round(1).tolist(),
            "faults": [
                {"cause": f.cause.value, "grade": f.grade.name.lower(), "detail": f.detail, "cure": f.cure}
                for f in self.faults
            ],
        }


def worst(faults: Iterable[Fault]) -> Grade:
    return max((fault.grade for fault in faults), default=Grade.GOOD)


def worst_first(faults: Iterable[Fault]) -> tuple[Fault, ...]:
    """The worst fault of each cause."""
    kept: dict[Cause, Fault] = {}
    for fault in sorted(faults, key=lambda fault: -fault.grade):
        kept.setdefault(fault.cause, fault)
    return tuple(kept.values())


def in_order(pieces: Iterable[Graded]) -> tuple[Graded, ...]:
    """Worst first, and then in an order that does not change from one picture to the next."""
    kinds = list(Kind)
    return tuple(sorted(pieces, key=lambda piece: (-piece.grade, kinds.index(piece.kind), piece.ids)))


def tally(pieces: Iterable[Graded]) -> str:
    """Such as "1 poor, 12 good"."""
    grades = [piece.grade for piece in pieces]
    counts = [f"{grades.count(grade)} {grade.word.lower()}" for grade in reversed(Grade) if grade in grades]
    return ", ".join(counts) or "nothing found"
