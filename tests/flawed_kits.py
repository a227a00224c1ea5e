"""Seeded tables of good and faulty pieces, with the truth about each."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.print.standard_kit import standard_kit
from vision.sim.flaws import FlawedTag, Patch
from vision.sim.render import LIGHTS
from vision.sim.room import REAL_ROOM
from vision.sim.scenes import lay_ruler
from vision.sim.table import SimTable
from vision.sim.things import Tag
from vision.table.grading.faults import Cause

KIT = standard_kit()
SINGLES = [p for p in KIT.piece if p.role in ("counter", "car", "missile", "mine", "racer", "token")]
SPOTS = [(x, y) for x in range(100, 1050, 90) for y in range(80, 400, 80)]
RULER = next(ruler for ruler in KIT.ruler if ruler.name == "threaded")


def _patch(random, shares, strengths, soft_cells=0.2):
    return Patch(random.uniform(*shares), random.uniform(0, 360), random.uniform(*strengths), soft_cells)


def _sized(tag, scale):
    return FlawedTag(replace(tag, size_mm=tag.size_mm * scale))


FLAWS = {
    "none": (None, lambda tag, _: FlawedTag(tag)),
    "printed at 85 to 96%": (Cause.SCALE, lambda tag, r: _sized(tag, r.uniform(0.85, 0.96))),
    "raised 35 to 120 mm": (
        Cause.HEIGHT,
        lambda tag, r: FlawedTag(replace(tag, height_mm=r.uniform(35, 120))),
    ),
    "grey ink": (Cause.INK, lambda tag, r: FlawedTag(tag, ink=r.uniform(0.32, 0.62))),
    "gloss all over": (Cause.GLARE, lambda tag, r: FlawedTag(tag, glare=_patch(r, (2, 2), (0.45, 0.8)))),
    "shiny tape on part": (
        Cause.GLARE,
        lambda tag, r: FlawedTag(tag, glare=_patch(r, (0.3, 0.6), (0.4, 1.2))),
    ),
    "margin cut off": (Cause.MARGIN, lambda tag, r: FlawedTag(tag, cut_sides=int(r.integers(1, 5)))),
    "partly covered": (
        Cause.COVERED,
        lambda tag, r: FlawedTag(tag, cover=_patch(r, (0.25, 0.4), (0.3, 0.7))),
    ),
    "hard shadow": (Cause.SHADOW, lambda tag, r: FlawedTag(tag, shadow=_patch(r, (0.35, 0.65), (0.6, 0.9)))),
    "curled 15 to 30 degrees": (Cause.CURL, lambda tag, r: FlawedTag(tag, lift_deg=r.uniform(15, 30))),
    "blurred": (Cause.BLUR, lambda tag, r: FlawedTag(tag, blur_cells=r.uniform(0.45, 0.7))),
    "twice": (Cause.TWICE, lambda tag, _: FlawedTag(tag)),
    "not in the kit": (Cause.STRANGER, lambda tag, r: FlawedTag(replace(tag, id=int(r.integers(400, 1000))))),
}


@dataclass(frozen=True)
class Truth:
    flaw: str
    cause: Cause | None
    tag: Tag


def tag_of(piece, x_mm, y_mm, heading_deg=90):
    return Tag(KIT.dictionary, piece.id, piece.size_mm, x_mm, y_mm, heading_deg, piece.height_mm)


def _swap(table, random):
    first = RULER.first_id + int(random.integers(1, 15))
    second = first + int(random.integers(1, 3))
    poses = table.poses[first], table.poses[second]
    table.put(first, poses[1])
    table.put(second, poses[0])


def _turn_round(table, random):
    tag = RULER.first_id + int(random.integers(18))
    x_mm, y_mm, heading_deg = table.poses[tag]
    table.put(tag, (x_mm, y_mm, heading_deg + 180))


def _part(table, random):
    gap_mm = random.uniform(20, 60)
    for tag in RULER.ids[int(random.integers(2, 16)) :]:
        x_mm, y_mm, heading_deg = table.poses[tag]
        table.put(tag, (x_mm + gap_mm, y_mm, heading_deg))


def _lose(table, random):
    for tag in random.choice(RULER.ids, int(random.integers(1, 4)), replace=False):
        table.remove(int(tag))


def _lay(table, random, ruler=RULER):
    bends_deg = np.diff(22.5 * random.choice([-1, 0, 0, 0, 1], 18) * (np.arange(18) > 0))
    lay_ruler(table, ruler, (random.uniform(120, 380), 480, 0), bends_deg + random.uniform(-2, 2, 17))


def _loosen(table, random):
    _lay(table, random, RULER.model_copy(update={"pitch_mm": RULER.pitch_mm * random.uniform(1.1, 1.3)}))


RULER_FLAWS = {
    "ruler: none": (None, lambda *_: None),
    "ruler: links missing": (Cause.LINKS_MISSING, _lose),
    "ruler: links swapped": (Cause.LINK_ORDER, _swap),
    "ruler: a link back to front": (Cause.LINK_ORDER, _turn_round),
    "ruler: come apart": (Cause.LINKS_APART, _part),
    "ruler: 10 to 30% too long": (Cause.LINK_SPACING, _loosen),
}


def flawed_table(seed):
    """A table, the truth of each piece on it, and its ruler's flaw. Light and cloth go by the seed."""
    random = np.random.default_rng(seed)
    light = LIGHTS[("even", "even", "dim")[seed // 6 % 3]]
    table = SimTable(KIT, light=light, seed=seed, room=replace(REAL_ROOM, mat=bool(seed // 18 % 2)))
    pieces = (SINGLES[index] for index in random.permutation(len(SINGLES)))
    spots = iter(random.permutation(SPOTS) + random.uniform(-15, 15, (len(SPOTS), 2)))
    truths = []
    for flaw in [*FLAWS, *FLAWS, *["none"] * 12]:
        cause, spoil = FLAWS[flaw]
        piece = next(pieces)
        for _ in range(2 if cause is Cause.TWICE else 1):
            flawed = spoil(tag_of(piece, *next(spots).tolist(), random.uniform(0, 360)), random)
            table.add(flawed, flawed)
            truths.append(Truth(flaw, cause, flawed.tag))
    ruler_flaw = list(RULER_FLAWS)[seed % len(RULER_FLAWS)]
    _lay(table, random)
    RULER_FLAWS[ruler_flaw][1](table, random)
    return table, truths, ruler_flaw


def found_at(inspection, table, tag):
    """What was graded where a tag lies, if anything."""
    at_px = table.view.to_pixels(np.array([tag.x_mm, tag.y_mm]), tag.height_mm)
    near = (p for p in inspection.pieces if p.outlines_px and np.hypot(*(p.centre_px - at_px)) < 25)
    return next(near, None)
