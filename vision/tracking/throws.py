"""Watching a stream of frames for dice that have newly come to rest."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Colour, Floats, Grey
from vision.dice import inputs
from vision.dice.finding import candidates, changed_boxes
from vision.dice.kinds import Die, DieKind
from vision.dice.reader import (
    LEAST_CUBE_PX,
    LEAST_NUMBERED_PX,
    OVERLAP_WIDTHS,
    read_dice,
    slant_in,
    still_lies,
    usual_die_px,
)
from vision.table.overhead import Straightener, TableMap
from vision.table.reading import Located, Reading
from vision.tracking.plain_faces import PlainFaces
from vision.tracking.rest import Rest

InColour = Callable[[], Colour | None]
LOOK_EVERY_FRAMES, IN_MOTION_EVERY_FRAMES = 4, 8
SAME_PLACE_WIDTHS = 0.2
NUMBERED_WIDTHS = 1.4
"""A numbered die is about this much wider than a d6."""
DARKEST, BURNT_OUT, MOST_BURNT = 52, 252, 0.4
CLOSE_UP_PX, CLOSE_UP_WIDTHS, PHOTO_PX = 64, 1.7, 480


@dataclass(frozen=True, eq=False)
class Landed:
    """A die at rest, with its place on the table and a close-up."""

    die: Die
    at_mm: tuple[float, float]
    close_up: Grey


@dataclass(frozen=True, eq=False)
class Throw:
    dice: tuple[Landed, ...] = ()
    steady: bool = True
    """If not, a hand is back among these dice, or more are arriving."""
    photo: TableMap | None = None
    trouble: str = ""
    """Why dice cannot be read at all."""


def light_trouble(grey: Grey, die_px: float) -> str:
    sample = grey[::16, ::16]
    if die_px < LEAST_CUBE_PX:
        return "Dice are too small to read from this height"
    if np.percentile(sample, 90) < DARKEST:
        return "It is too dark to read dice"
    return "The picture is too bright to read dice" if (sample > BURNT_OUT).mean() > MOST_BURNT else ""


def _leeway_px(die: Die) -> float:
    """A numbered die may be found by any of its faces, and so at another place in each frame."""
    return (OVERLAP_WIDTHS if die.kind.is_numbered else SAME_PLACE_WIDTHS) * die.width_px


def _same_places(one: Sequence[Die], other: Sequence[Die]) -> list[Die] | None:
    """The dice of `other`, in the order of `one`, if they all lie in the same places."""
    if len(one) != len(other):
        return None
    paired = [(die, min(other, key=die.apart_px)) for die in one]
    is_same = all(a.apart_px(b) < _leeway_px(a) for a, b in paired)
    return [b for _, b in paired] if is_same else None


class ThrowWatcher:
    """Reports the new dice whenever they change. They must lie still, and read alike, in two looks."""

    def __init__(self, kinds: Collection[DieKind], report: Callable[["ThrowWatcher", Throw], None]) -> None:
        self._kinds = kinds
        self._report = report
        self._before: Grey | None = None
        self.latest: Grey | None = None
        """The last frame in which all the dice were accounted for."""
        self._stood: Sequence[Located] = ()
        """The pieces as they were in the first frame."""
        self._frames_unlooked = 0
        self._unconfirmed: list[Die] | None = None
        self._throw = Throw()

    def update(self, grey: Grey, in_colour: InColour, before: Grey, reading: Reading, rest: Rest) -> None:
        """`before` counts only the first time."""
        if self._before is None:
            self._before, self._stood = before, reading.pieces
        self._frames_unlooked += 1
        if self._throw.steady and not all(rest.at(_centre(each.die)) for each in self._throw.dice):
            self._tell(replace(self._throw, steady=False))
        every = LOOK_EVERY_FRAMES if rest.settled else IN_MOTION_EVERY_FRAMES
        if rest.just_settled or self._unconfirmed is not None or self._frames_unlooked >= every:
            self._frames_unlooked = 0
            self._look(grey, in_colour, self._before, reading, rest)

    def _tell(self, throw: Throw) -> None:
        self._throw = throw
        self._report(self, throw)

    def _is_as_told(self, grey: Grey, die_px: float) -> bool:
        """Whether nothing like a die has come or gone since the last look, which is quicker to tell."""
        if self.latest is None or not (self._throw.steady and self._throw.dice):
            return False
        for box in changed_boxes(grey, self.latest, die_px):
            left, top, right, bottom = box
            told = (each.die for each in self._throw.dice)
            if any(left < die.x_px < right and top < die.y_px < bottom for die in told) or any(
                candidates(grey, box, die_px)
            ):
                return False
        return True

    def _read(
        self, grey: Grey, in_colour: InColour, before: Grey, reading: Reading, die_px: float
    ) -> list[Die]:
        plain_faces = PlainFaces(self._stood, reading.pieces)
        judged = (
            plain_faces.judged(die, _place(die, reading))
            for die in read_dice(grey, die_px, self._kinds, before, in_colour, slant_in(reading.view))
            if not die.kind.is_numbered or die.width_px >= LEAST_NUMBERED_PX
        )
        found = [die for die in judged if die]
        # A die that was only just found may be missed in the next frame, though it has not gone.
        for told in (each.die for each in self._throw.dice):
            is_missed = all(told.apart_px(die) > told.width_px / 2 for die in found)
            if is_missed and self.latest is not None and still_lies(told, self.latest, grey):
                found.append(told)
        return found

    def _look(self, grey: Grey, in_colour: InColour, before: Grey, reading: Reading, rest: Rest) -> None:
        earlier, self._unconfirmed = self._unconfirmed, None
        die_px = usual_die_px(reading.view)
        if (trouble := light_trouble(grey, die_px)) != self._throw.trouble:
            self._tell(Throw(trouble=trouble))
        if trouble:
            return
        die_px *= NUMBERED_WIDTHS ** (sum(kind.is_numbered for kind in self._kinds) / len(self._kinds))
        if earlier is None and self._is_as_told(grey, die_px):
            return
        found = self._read(grey, in_colour, before, reading, die_px)
        told = [each.die for each in self._throw.dice]
        if not all(rest.at(_centre(die)) for die in [*found, *told]):
            return
        if self._throw.steady and _same_places(told, found) is not None:
            self.latest = grey
            if not found and rest.settled:
                self._before = grey
        elif earlier is not None and (first := _same_places(found, earlier)) is not None:
            self.latest = grey
            self._tell(_landed(grey, reading, [_agreed(*pair) for pair in zip(found, first, strict=True)]))
        else:
            self._unconfirmed = found


def _centre(die: Die) -> Floats:
    return np.array([die.x_px, die.y_px])


def _agreed(die: Die, first: Die) -> Die:
    sure = die.sure and first.sure and (die.kind, die.face) == (first.kind, first.face)
    return replace(die, sure=sure, cocked=die.cocked or first.cocked)


def _place(die: Die, reading: Reading) -> tuple[float, float]:
    """Where the top face seems to lie, which is where the straightened picture shows it."""
    x_mm, y_mm = reading.view.to_table(_centre(die)).round(1).tolist()
    return x_mm, y_mm


def _landed(grey: Grey, reading: Reading, dice: Sequence[Die]) -> Throw:
    landed = []
    for die in dice:
        close_up = inputs.crop(grey, die.x_px, die.y_px, CLOSE_UP_WIDTHS * die.width_px, CLOSE_UP_PX)
        landed.append(Landed(die, _place(die, reading), close_up))
    photo = Straightener(reading.view, [each.at_mm for each in landed], PHOTO_PX)(grey) if landed else None
    return Throw(tuple(landed), photo=photo)
