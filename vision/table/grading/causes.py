"""From one tag's measurements to its faults. One fault upsets other measurements, so order matters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.table.grading.faults import Cause, Fault, Grade, worst_first
from vision.table.grading.looks import Look
from vision.table.kit import Kit
from vision.table.sizes import has_margin_in_size
from vision.tags.legibility import SMALL_CELL_PX, SOFT_CELLS


class Limits(NamedTuple):
    """Where a measurement becomes fair, and where it becomes poor. They may run downwards."""

    fair: float
    poor: float

    def faults(self, measured: float, cause: Cause, detail: str) -> list[Fault]:
        way = (measured - self.fair) / (self.poor - self.fair)
        return [Fault(cause, Grade.POOR if way >= 1 else Grade.FAIR, detail)] if way >= 0 else []


CELL_PX = Limits(2.6, SMALL_CELL_PX)
BLUR_CELLS = Limits(SOFT_CELLS, 0.55)
SHARP_PX = 1.3
"""No camera is much sharper, so a tag that is blurred by less than this is only too small."""
GREYNESS = Limits(0.3, 0.55)
TRUE_BLACK = 0.18
PALE_CELLS = Limits(0.25, 0.7)
"""How far towards white the palest of the black cells are."""
SHADED_CELLS = Limits(0.5, 0.2)
DEEP_SHADE = 0.22
WHITE = Limits(0.04, 0.012)
DARK_MARGIN = 0.58
MARGIN_LOST = Limits(0.2, 0.6)
BURNT_SHARE = 0.12
GLINT = 1.25
AS_WHITE = 0.9
NEIGHBOURS = 4
SIZE_DOUBT, SIZE_DOUBT_PX = 0.012, 0.3
SHAPE_DOUBT, SHAPE_DOUBT_PX = 0.008, 0.42
SPOILT_DOUBT = 0.025
"""How much further a shadow, a glint or a lost margin can pull a tag's outline."""
POOR_STRETCH, POOR_SCALE, POOR_RISE = 0.07, 0.045, 0.03
ALIKE_SCALE = 0.015


class Examiner:
    """Finds each tag's faults. It compares a tag with the others that were read in the same picture."""

    def __init__(self, kit: Kit, print_scale: float, read: Sequence[Look]) -> None:
        self._kit = kit
        self._print_scale = print_scale
        self._read = read
        self._well_lit = float(np.percentile([look.white for look in read], 80)) if read else 0.0
        self._owners = kit.owners | {tag: ruler.first_id for ruler in kit.ruler for tag in ruler.ids}
        self._anchors = {anchor.id for anchor in kit.anchor}

    def faults(self, look: Look) -> tuple[Fault, ...]:
        """Worst first. An unread tag has just one: the likeliest reason."""
        spoilt = self._washed_out(look) or _covered(look) or _shadowed(look) or _margin_lost(look)
        soft = _unsharp(look)
        if look.read:
            return worst_first([*self._misshapen(look, bool(spoilt)), *spoilt, *soft, *self._unlit(look)])
        if look.is_squat and look.margin.min() < DARK_MARGIN * look.white:
            return (Fault(Cause.COVERED, Grade.POOR, "One side of it is hidden."),)
        # Blur mixes black with white, which would pass for any of the other faults.
        found = soft or spoilt or self._misshapen(look, spoilt=False) or self._unlit(look)
        damaged = Fault(Cause.DAMAGED, Grade.POOR, "Its cells do not spell any tag.")
        return (replace((found or [damaged])[0], grade=Grade.POOR),)

    def paper_near(self, look: Look) -> float | None:
        """How bright plain paper is there, going by the nearest tags that have no glare on them."""
        others = [other for other in self._read if other is not look and other.greyness < TRUE_BLACK]
        others.sort(key=lambda other: np.hypot(*(other.sighting.centre_px - look.sighting.centre_px)))
        whites = sorted(other.white for other in others[:NEIGHBOURS])
        return whites[len(whites) // 2] if whites else None

    def _washed_out(self, look: Look) -> list[Fault]:
        """Glare adds light to ink and paper alike. Faint ink leaves the paper as it was."""
        paper = self.paper_near(look)
        burnt = look.burnt > BURNT_SHARE
        if _paleness(look) > PALE_CELLS.fair:
            brightest = np.sort([*look.whites, *look.blacks, *look.margin])[-4]
            plain = max(float(np.percentile(look.margin, 25)), paper or 0.0)
            if brightest < GLINT * plain and _palest(look) < AS_WHITE * plain:
                return []
            return PALE_CELLS.faults(_paleness(look), Cause.GLARE, "Part of the tag shines.")
        greyness = min(look.greyness, 0.95)
        detail = f"Its black is {greyness:.0%} as bright as its white. Good print is under {TRUE_BLACK:.0%}."
        halfway_to_glare = (1 - greyness) ** -0.5
        if burnt or (paper and look.white > halfway_to_glare * paper):
            return GREYNESS.faults(greyness, Cause.GLARE, f"The whole tag shines. {detail}")
        return GREYNESS.faults(greyness, Cause.INK, detail)

    def _unlit(self, look: Look) -> list[Fault]:
        if look.white < DEEP_SHADE * self._well_lit:
            detail = f"It gets {look.white / self._well_lit:.0%} of the light that other tags do."
            return [Fault(Cause.SHADOW, Grade.POOR if look.white < WHITE.poor else Grade.FAIR, detail)]
        return WHITE.faults(look.white, Cause.DARK, "Even its white paper looks dark grey.")

    def _misshapen(self, look: Look, spoilt: bool) -> list[Fault]:
        if not look.shape:
            return []
        doubt = SPOILT_DOUBT if spoilt else 0.0
        stretch = look.stretch
        limits = Limits(
            SHAPE_DOUBT + SHAPE_DOUBT_PX / look.sighting.side_px + doubt, POOR_STRETCH + 2 * doubt
        )
        if stretch >= limits.fair:
            detail = f"It looks {2 * stretch:.0%} longer one way than the other, so it is not lying flat."
            return [Fault(Cause.CURL, Grade.POOR if stretch >= limits.poor else Grade.FAIR, detail)]
        if not (look.read and look.sighting.id in self._kit.tags):
            return []
        return self._wrong_size(
            look, SIZE_DOUBT + SIZE_DOUBT_PX / look.sighting.side_px + 3 * doubt + stretch / 2
        )

    def _scale(self, look: Look) -> float:
        assert look.shape
        return look.shape.side_mm / self._kit.tags[look.sighting.id][0]

    def _wrong_size(self, look: Look, doubt: float) -> list[Fault]:
        """One picture cannot tell a raised tag from an enlarged one, but printers enlarge whole pages."""
        assert look.shape
        size_mm, height_mm = self._kit.tags[look.sighting.id]
        scale = self._scale(look)
        measures = f"Its tag measures {look.shape.side_mm:.1f} mm, not {size_mm:g}."
        off = scale / self._print_scale - 1
        if abs(off) < doubt:
            if abs(self._print_scale - 1) < POOR_RISE:
                return []
            detail = (
                f"Printed at {self._print_scale:.0%}, like the anchors. The umpire allows for that, "
                "but printed scales and hexes are not true."
            )
            return [Fault(Cause.SCALE, Grade.FAIR, detail)]
        seems_mm = height_mm + look.shape.camera_mm * off / (1 + off)
        could_be_height = seems_mm > -doubt * look.shape.camera_mm / 2 and abs(scale - 1) >= doubt
        if could_be_height and look.sighting.id not in self._anchors and not self._others_share(look):
            detail = (
                f"Its tag seems to be about {5 * round(max(seems_mm, 0) / 5)} mm above the table, and the "
                f"kit says {height_mm:g}. If the kit is right, it was printed at {scale:.0%}."
            )
            return [Fault(Cause.HEIGHT, Grade.POOR if abs(off) >= POOR_RISE else Grade.FAIR, detail)]
        detail = f"Printed at {scale:.0%}. {measures}"
        if abs(self._print_scale - 1) >= SIZE_DOUBT:
            detail = f"Printed at {scale:.0%}, but the anchors at {self._print_scale:.0%}. They must match."
        if has_margin_in_size(self._kit.dictionary, scale):
            detail += " Or the kit file's size_mm includes the white margin."
        return [Fault(Cause.SCALE, Grade.POOR if abs(off) >= POOR_SCALE else Grade.FAIR, detail)]

    def _others_share(self, look: Look) -> bool:
        """Whether most of the other pieces, and at least two, are out by as much."""
        own = self._owners.get(look.sighting.id)
        others = {
            self._owners[other.sighting.id]: self._scale(other)
            for other in self._read
            if self._owners.get(other.sighting.id, own) != own
        }
        alike = sum(abs(scale - self._scale(look)) < ALIKE_SCALE for scale in others.values())
        return alike >= max(2, len(others) / 2)


def _palest(look: Look) -> float:
    """The brightness of its palest black cells. Two may be specks."""
    return float(np.sort(look.blacks)[-3])


def _paleness(look: Look) -> float:
    darkest = np.percentile(look.blacks, 20)
    return float((_palest(look) - darkest) / max(look.whites.max() - darkest, 1e-4))


def _covered(look: Look) -> list[Fault]:
    return PALE_CELLS.faults(_paleness(look), Cause.COVERED, "Something pale hides part of its black square.")


def _shadowed(look: Look) -> list[Fault]:
    brightest = max(np.percentile(look.whites, 85), np.percentile(look.margin, 75), 1e-4)
    left = max(float(np.sort(look.whites)[:2].mean() / brightest), 0.0)
    return SHADED_CELLS.faults(left, Cause.SHADOW, f"Part of it gets only {left:.0%} of the light.")


def _margin_lost(look: Look) -> list[Fault]:
    lost = float((look.margin < DARK_MARGIN * look.white).mean())
    detail = f"{lost:.0%} of the white margin round its tag is cut off, covered or in shadow."
    return MARGIN_LOST.faults(lost, Cause.MARGIN, detail)


def _unsharp(look: Look) -> list[Fault]:
    blur_px = look.blur_cells * look.cell_px
    small = f"Each of its cells is {look.cell_px:.1f} pixels wide. It should have 3 or more."
    if blur_px < SHARP_PX or look.cell_px < CELL_PX.poor:
        return CELL_PX.faults(look.cell_px, Cause.PIXELS, small)
    blurred = (
        f"Its edges are blurred by {blur_px:.1f} pixels, and its cells are only {look.cell_px:.1f} wide."
    )
    return BLUR_CELLS.faults(look.blur_cells, Cause.BLUR, blurred)
