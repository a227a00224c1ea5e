"""Reading the dice in a picture. One network proposes top faces, and another reads each four ways round."""

import cmath
import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Box, Colour, Floats, Grey
from vision.dice import inputs, networks
from vision.dice.finding import Candidate, candidates, changed_boxes
from vision.dice.kinds import CUBES, Die, DieKind
from vision.table.optics import Viewpoint
from vision.table.overhead import TableMap
from vision.tags.reader import TagReader

USUAL_DIE_MM = 16.0
LEAST_CUBE_PX, LEAST_NUMBERED_PX = 15.0, 42.0
"""A narrower die is never sure. Real numerals were marginal on a d20 of 35 pixels, and clear on one of 70."""
MOST_CANDIDATES = 300
LEAST_PRESENCE, SURE_PRESENCE = 0.6, 0.75
LEAST_OF_BOTH = 1.15
"""The two networks' beliefs in a die, added. A shadow half convinces each of them."""
LEGIBLE_FACE = 0.6
COCKED = 0.3
BATCH = 16
SHADOW_WIDTHS = 1.6
LONGEST_SHADOW_WIDTHS, DEEPEST_SHADE = 2.5, 0.45
OVERLAP_WIDTHS = 0.78
"""Two top faces cannot be nearer than a width. What is much nearer is the side of the same die."""
KIT_TAGS = "DICT_4X4_250"
ALIKE, IDENTICAL = 0.6, 0.96
"""How well a die's patch matches the earlier picture, if it may be, and if it must be, the same die."""
UNMOVED = 0.9
NEXT_FACE_WIDTHS = 0.33
"""How far apart a d20's faces look."""
LEAST_SLANT = 0.1
Slant = Callable[[float, float], complex]
"""At a pixel, how far a thing's top seems to lie from its foot, and which way, as a share of its height."""


class _Reader(NamedTuple):
    name: str
    faces: list[tuple[DieKind, int]]
    crop: tuple[int, float]
    least_px: float
    sure_face: float
    """The share of the belief that one face must have."""


class _Picture(NamedTuple):
    grey: Grey
    colour: Colour | None = None

    def crop(self, place: Candidate, shape: tuple[int, float], turn_deg: float) -> Grey:
        """In YCrCb."""
        size, widths = shape
        square = (place.x_px, place.y_px, widths * place.width_px, size, turn_deg)
        planes: Grey = np.full((size, size, 3), 128, np.uint8)
        if self.colour is not None:
            planes = cv2.cvtColor(inputs.crop(self.colour, *square), cv2.COLOR_BGR2YCrCb)
        planes[..., 0] = inputs.crop(self.grey, *square)
        return planes


READERS = (
    _Reader("cubes", inputs.CUBE_FACES, inputs.CUBE_CROP, LEAST_CUBE_PX, sure_face=0.92),
    _Reader("numbered", inputs.NUMBERED_FACES, inputs.NUMBERED_CROP, LEAST_NUMBERED_PX, sure_face=0.8),
)


def usual_die_px(view: Viewpoint) -> float:
    """How wide a 16 mm die looks under a camera."""
    return USUAL_DIE_MM * float(view.lens.fx / (view.at_mm[2] - USUAL_DIE_MM))


def slant_in(view: Viewpoint) -> Slant:
    below = complex(*view.to_pixels(view.at_mm[:2], 0))
    return lambda x_px, y_px: (complex(x_px, y_px) - below) / view.lens.fx


def _top_of(die: Die, picture: _Picture, kinds: Collection[DieKind], slant: Slant) -> Die:
    """Seen at a slant, a d20's near side is as square to the camera as its top, which lies beyond it.

    So this looks further out. If a second face is found there, that one is the likelier top.
    """
    lean = slant(die.x_px, die.y_px)
    if die.kind is not DieKind.D20 or abs(lean) < LEAST_SLANT:
        return die
    reader = next(each for each in READERS if (die.kind, die.face) in each.faces)
    outward = lean / abs(lean)
    at = complex(die.x_px, die.y_px)
    starts = (at + NEXT_FACE_WIDTHS * die.width_px * outward * cmath.rect(1, turn) for turn in (-0.6, 0, 0.6))
    places = [Candidate(start.real, start.imag, die.width_px, 1.0) for start in starts]
    places = _centred(reader, picture, _centred(reader, picture, places))
    beyond = [
        (score, other)
        for score, other in _read(reader, picture, places, kinds, LEGIBLE_FACE)
        if (other.kind, other.sure) == (die.kind, True)
        and other.face != die.face
        and ((complex(other.x_px, other.y_px) - at) / outward).real > NEXT_FACE_WIDTHS / 2 * die.width_px
        and _overlap(die, other)
    ]
    return replace(max(beyond, key=lambda each: each[0])[1], sure=False) if beyond else die


def read_dice(
    grey: Grey,
    die_px: float,
    kinds: Collection[DieKind] = CUBES,
    before: Grey | None = None,
    in_colour: Callable[[], Colour | None] = lambda: None,
    slant: Slant | None = None,
) -> list[Die]:
    """The dice of those kinds, from left to right. With `before`, only those that were not there already.

    `in_colour` gives the same picture in colour, if there is one. It is called only if there may be dice.
    """
    boxes = [(0, 0, grey.shape[1], grey.shape[0])] if before is None else changed_boxes(grey, before, die_px)
    picture = _Picture(grey, in_colour() if boxes else None)
    found = _proposed(picture, boxes, die_px)
    read: list[tuple[float, Die]] = []
    for reader in READERS:
        if any(kind in kinds for kind, _ in reader.faces):
            # A place on a die's side takes two steps to reach its top.
            dice = _read(reader, picture, _centred(reader, picture, _centred(reader, picture, found)), kinds)
            read += [pair for pair in dice if before is None or _is_new(reader, pair[1], grey, before)]
    kept: list[Die] = []
    for _, die in sorted(read, key=lambda pair: -pair[0]):
        if not any(_overlap(die, other) for other in kept):
            kept.append(die)
    kept = [_top_of(die, picture, kinds, slant) if slant else die for die in kept if die.kind in kinds]
    if before is None:
        kept = _doubting_plain_faces(kept, grey)
    else:
        kept = [die for die in kept if not _is_a_shadow(die, kept, grey, before)]
    return sorted(kept, key=lambda die: (die.x_px, die.y_px))


def dice_on(table: TableMap) -> list[tuple[tuple[float, float], float]]:
    """A centre and a radius, in millimetres, that cover each die in a map of the table, with its shadow."""
    dice = read_dice(table.grey[::-1].copy(), 1.15 * USUAL_DIE_MM / table.mm_per_px, list(DieKind))
    discs = []
    for die in dice:
        x_mm, y_mm = table.to_mm(np.array([die.x_px, len(table.grey) - 1 - die.y_px])).tolist()
        discs.append(((x_mm, y_mm), SHADOW_WIDTHS * die.width_px * table.mm_per_px))
    return discs


def _proposed(picture: _Picture, boxes: Sequence[Box], die_px: float) -> list[Candidate]:
    """Likeliest first. A red die can be as grey as the wood, so the green plane is searched too."""
    found = [each for box in boxes for each in candidates(picture.grey, box, die_px)]
    if picture.colour is not None:
        green = cv2.extractChannel(picture.colour, 1)
        in_green = [each for box in boxes for each in candidates(green, box, die_px)]
        found += [a for a in in_green if all(math.dist(a[:2], b[:2]) > die_px / 3 for b in found)]
    return sorted(found, key=lambda each: -each.score)[:MOST_CANDIDATES]


def _doubting_plain_faces(dice: list[Die], grey: Grey) -> list[Die]:
    """For when nothing shows what was thrown. A cell of a tag, or any small box, looks like a blank face."""
    if all(die.kind is not DieKind.FUDGE for die in dice):
        return dice
    tags = [tag.corners_px.astype(np.float32) for tag in TagReader(KIT_TAGS).find(grey, shrink=2)]
    return [
        replace(die, sure=False) if (die.kind, die.face) == (DieKind.FUDGE, 0) else die
        for die in dice
        if all(cv2.pointPolygonTest(tag, (die.x_px, die.y_px), False) < 0 for tag in tags)
    ]


def _is_a_shadow(die: Die, dice: Sequence[Die], grey: Grey, before: Grey) -> bool:
    """Whether a doubtful Fudge face is a darkened patch of table beside a die that is sure."""
    if die.sure or die.kind is not DieKind.FUDGE:
        return False
    now, then = (inputs.crop(each, die.x_px, die.y_px, 0.6 * die.width_px, 6) for each in (grey, before))
    is_shaded = DEEPEST_SHADE < now.mean() / (then.mean() + 1) < 1
    return is_shaded and any(
        other.sure and die.apart_px(other) < LONGEST_SHADOW_WIDTHS * other.width_px for other in dice
    )


def _overlap(one: Die, other: Die) -> bool:
    return one.apart_px(other) < OVERLAP_WIDTHS * (one.width_px + other.width_px) / 2


def _outputs(
    reader: _Reader, picture: _Picture, places: Sequence[Candidate], turns_deg: Sequence[float]
) -> Floats:
    """Places by turns by outputs, with the classes' scores made into chances."""
    crops = [picture.crop(each, reader.crop, turn_deg) for each in places for turn_deg in turns_deg]
    batches = (np.array(crops[start : start + BATCH]) for start in range(0, len(crops), BATCH))
    outputs = np.vstack([networks.run(reader.name, inputs.for_reader(batch)) for batch in batches])
    chances = np.exp(outputs[:, :-4] - outputs[:, :-4].max(axis=1, keepdims=True))
    outputs[:, :-4] = chances / chances.sum(axis=1, keepdims=True)
    return outputs.reshape(len(places), len(turns_deg), -1)


def _centred(reader: _Reader, picture: _Picture, found: Sequence[Candidate]) -> list[Candidate]:
    """Drops what is plainly no die, and moves the rest onto their top faces."""
    if not found:
        return []
    centred = []
    for each, outputs in zip(found, _outputs(reader, picture, found, (0,))[:, 0].tolist(), strict=True):
        absent, _, across, down, zoom = outputs[-5:]
        if absent < 0.97:
            x_px, y_px = each.x_px + across * each.width_px, each.y_px + down * each.width_px
            centred.append(Candidate(x_px, y_px, each.width_px * math.exp(min(max(zoom, -1), 1)), each.score))
    return centred


def _read(
    reader: _Reader,
    picture: _Picture,
    places: Sequence[Candidate],
    kinds: Collection[DieKind] = tuple(DieKind),
    sure_face: float | None = None,
) -> list[tuple[float, Die]]:
    """Each die, with how much it looks like one."""
    if not places:
        return []
    dice = []
    is_asked_for = [kind in kinds for kind, _ in reader.faces]
    for place, outputs in zip(places, _outputs(reader, picture, places, (0, 112, 205, 317)), strict=True):
        chances = outputs[:, :-5].mean(axis=0)
        presence = float(chances.sum())
        if presence < LEAST_PRESENCE or presence + place.score < LEAST_OF_BOTH:
            continue
        kind, face = reader.faces[int(chances.argmax())]
        cocked = bool(outputs[:, -4].mean() > math.log(COCKED / (1 - COCKED)))
        rivals = float(chances[is_asked_for].sum())
        is_clear = rivals > SURE_PRESENCE and float(chances.max()) > (sure_face or reader.sure_face) * rivals
        sure = is_clear and not cocked and place.width_px >= reader.least_px
        dice.append((presence + place.score, Die(kind, face, *place[:3], sure, cocked)))
    return dice


def _likeness(die: Die, grey: Grey, other: Grey) -> float:
    patch = inputs.crop(grey, die.x_px, die.y_px, 1.25 * die.width_px, 25)
    around = inputs.crop(other, die.x_px, die.y_px, 1.55 * die.width_px, 31)
    return float(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED).max())


def still_lies(die: Die, read_in: Grey, later: Grey) -> bool:
    """Whether a later picture shows the same thing where a die was read."""
    return _likeness(die, read_in, later) > UNMOVED


def _is_new(reader: _Reader, die: Die, grey: Grey, before: Grey) -> bool:
    """Whether the die has arrived. One that lands just where another lay has a like outline."""
    likeness = _likeness(die, grey, before)
    if not ALIKE < likeness < IDENTICAL:
        return likeness <= ALIKE
    earlier = _read(reader, _Picture(before), [Candidate(die.x_px, die.y_px, die.width_px, 0)])
    return all(replace(was, sure=die.sure, cocked=die.cocked) != die for _, was in earlier)
