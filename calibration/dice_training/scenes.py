"""Labelled pictures to train on: drawn tables with dice among the kit's pieces, and real photos."""

import cmath
import json
import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2
import reportlab

from calibration.print.printables import kit_pdf
from calibration.print.standard_kit import DICTIONARY, standard_kit
from vision.arrays import Floats, Grey
from vision.dice.finding import Candidate, candidates
from vision.dice.kinds import DieKind
from vision.sim.dice import SPRITE_WIDTHS, Sprite, Style, sprite, turned
from vision.tags.codes import black_cells

Random = np.random.Generator
SIDE_PX, MARGIN_PX = 192, 64
PAGE_PX_PER_MM = 3
COCKED_SHARE = 0.18
HELD_OUT = slice(2, None, 5)
"""The real photos, in order of name, that are never trained on."""
FONT_FILES = ("Vera*.ttf", "_a*.pfb", "_e*.pfb", "cob_*.pfb")
"""Among ReportLab's own fonts."""


class Label(NamedTuple):
    kind: DieKind
    face: int
    x_px: float
    y_px: float
    width_px: float
    cocked: bool = False


@dataclass(eq=False)
class Scene:
    grey: Grey
    chroma: Grey
    """Cr and Cb, at half the size."""
    labels: list[Label]
    die_px: float

    @cached_property
    def decoys(self) -> list[Candidate]:
        """What the finder takes for dice, and is not. So the finder is trained first."""
        height, width = self.grey.shape
        found = candidates(self.grey, (0, 0, width, height), self.die_px, least_score=0.1)
        return [each for each in found if self.is_clear_of_dice(complex(each.x_px, each.y_px))]

    def is_clear_of_dice(self, at: complex) -> bool:
        return all(abs(at - complex(die.x_px, die.y_px)) > 0.48 * die.width_px for die in self.labels)


def real_scenes(folder: Path) -> list[Scene]:
    """Each photo, and the same with its colours swapped, which stands for other dice."""
    truth = json.loads((folder / "truth.json").read_bytes())
    names = sorted(truth)
    del names[HELD_OUT]
    scenes = []
    for name in names:
        colour = np.asarray(cv2.imread(str(folder / name)))
        labels = []
        for die in truth[name]:
            left, top, right, bottom = die["box_px"]
            width_px = 0.41 * (right - left + bottom - top)  # A box also holds a turned die's corners.
            labels.append(Label(DieKind.D6, die["face"], (left + right) / 2, (top + bottom) / 2, width_px))
        for order in ([0, 1, 2], [0, 1, 2], [2, 1, 0], [0, 2, 1]):
            planes = cv2.cvtColor(np.ascontiguousarray(colour[..., order]), cv2.COLOR_BGR2YCrCb)
            scene = Scene(planes[..., 0].copy(), _halved(planes[..., 1:]), labels, 30)
            scenes += [scene] * -(-len(labels) // 3)  # So that every die is about as likely to be drawn.
    return scenes


def _halved(picture: Floats) -> Floats:
    return cv2.resize(np.ascontiguousarray(picture), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _hue(random: Random) -> Floats:
    """A colour's Cr and Cb, which half the time are those of grey."""
    hue: Floats = random.normal(0, 25, 2).astype(np.float32) * np.float32(random.random() < 0.5)
    return hue


def _blotches(random: Random, rows: int, columns: int, side: int = SIDE_PX) -> Floats:
    noise = random.standard_normal((max(rows, 2), max(columns, 2)), np.float32)
    return cv2.resize(noise, (side, side), interpolation=cv2.INTER_CUBIC)


def _surface(random: Random) -> Floats:
    """Bare, wooden or printed, in linear light."""
    pattern = 0.06 * _blotches(random, 3, 3)
    match random.integers(4):
        case 0:
            pattern += random.uniform(0.05, 0.3) * _blotches(random, int(random.integers(20, 110)), 4)
        case 1 | 2:
            for most in (10, 50, 150):
                cells = int(random.integers(most // 3, most))
                pattern += random.uniform(0.03, 0.35) * _blotches(random, cells, cells)
    surface: Floats = np.clip(math.exp(random.uniform(-3, -0.3)) * np.exp(pattern), 0.02, 0.85)
    return surface


def _colours(random: Random) -> tuple[float, float, Floats, Floats]:
    """The reflectances of a die's body and of its marks, and then their hues."""
    while True:
        body, ink = (float(random.choice([0.02, 0.8, *np.exp(random.uniform(-4, -0.2, 3))])) for _ in "bi")
        body_hue, ink_hue = _hue(random), _hue(random)
        is_coloured = np.linalg.norm(body_hue - ink_hue) > 40 and random.random() < 0.3
        if is_coloured or abs(math.log((body + 0.015) / (ink + 0.015))) > random.uniform(0.5, 1.5):
            return body, ink, body_hue, ink_hue


class Studio:
    """Draws scenes from a stock of sprites. `kinds` repeats a kind to make it commoner."""

    def __init__(self, random: Random, kinds: list[DieKind], sprites: int) -> None:
        self._random = random
        folder = Path(reportlab.__file__).parent / "fonts"
        self._fonts = ["", *sorted(str(path) for name in FONT_FILES for path in folder.glob(name))]
        self._stock = [self._new_die(kinds[n % len(kinds)]) for n in range(sprites)]
        pages = pypdfium2.PdfDocument(kit_pdf(standard_kit(), "a4"))
        drawn = (page.render(PAGE_PX_PER_MM * 25.4 / 72, grayscale=True).to_numpy() for page in pages)
        self._pages = [0.04 + 0.8 * (page.squeeze() / np.float32(255)) ** 2.2 for page in drawn]

    def _new_die(self, kind: DieKind) -> tuple[Label, list[Grey]]:
        """Its label, and its sprite packed into bytes."""
        random, numbered = self._random, kind.is_numbered
        face = int(random.choice(kind.faces))
        cocked = not numbered and random.random() < COCKED_SHARE
        style = Style(
            roundness=random.uniform(0.01, 0.05) if numbered else math.exp(random.uniform(-3.5, -1.4)),
            mark=random.uniform(0.8, 1.2) if numbered else random.uniform(0.65, 1.3),
            spread=random.uniform(0.75, 1.1) if numbered else random.uniform(0.85, 1.2),
            single_pip=random.choice([1, 1, 1, random.uniform(1, 2.2)]),
            font=str(random.choice(self._fonts)),
            underlined=random.random() < 0.5,
        )
        lean_deg = random.uniform(27, 43) if cocked else random.uniform(0, 4)
        turn = turned(random.uniform(0, 360), lean_deg, random.choice([0, 90]) + random.uniform(-15, 15))
        slant = cmath.rect(random.uniform(0, 0.5 if numbered else 0.75), random.uniform(0, 2 * math.pi))
        drawn = sprite(kind, face, style, turn, slant, 128 if numbered else 80, int(random.integers(10**6)))
        parts = (255 * drawn.cover, 255 * drawn.ink, 127 * drawn.normals + 128)
        return Label(kind, face, 0, 0, 0, cocked), [part.round().astype(np.uint8) for part in parts]

    def _clutter(self, light: Floats, chroma: Floats, die_px: float) -> None:
        """A scrap of the kit, or a plain shape such as a fastener, a grip or a limb of a model."""
        random = self._random
        mask = np.zeros(light.shape, np.uint8)
        at = random.uniform(0, SIDE_PX, 2).tolist()
        is_print = random.random() < 0.55
        width = die_px * (random.uniform(1.2, 5) if is_print else random.uniform(0.2, 1.6))
        box = (at, (width, width * random.uniform(1, 3)), random.uniform(0, 180))
        if random.random() < 0.4:
            cv2.circle(mask, (int(at[0]), int(at[1])), int(width / 2), (255,), -1, cv2.LINE_AA)
        elif is_print or not 0.6 * die_px < width < box[1][1] < 1.35 * width:
            cv2.fillConvexPoly(mask, cv2.boxPoints(box).astype(np.int32), (255,), cv2.LINE_AA)
        fill: Floats | float = math.exp(random.uniform(-3.5, -0.2))
        if is_print:
            page = self._pages[random.integers(len(self._pages))]
            centre = random.uniform((60, 120), (580, 600))
            zoom = die_px / random.uniform(12, 19) / PAGE_PX_PER_MM
            placing = cv2.getRotationMatrix2D(centre.tolist(), random.uniform(0, 360), zoom)
            placing[:, 2] += at - centre
            fill = cv2.warpAffine(page, placing, light.shape, borderMode=cv2.BORDER_REFLECT)
        light += (fill - light) * (mask / np.float32(255))
        chroma[mask > 128] = _hue(random) * (0.3 if is_print else 1)

    def _tag(self, light: Floats, chroma: Floats, die_px: float) -> None:
        """A tag. A small one looks much like a die, and so does one cell of a large one."""
        random = self._random
        cells = np.pad(black_cells(DICTIONARY)[random.integers(340)], 1)
        face = np.kron(np.where(cells, 0.04, 0.8), np.ones((8, 8))).astype(np.float32)
        zoom = die_px * random.choice([0.8, 0.9, 1.0, 1.3, 4]) * random.uniform(0.8, 1.25) / 48
        at = random.uniform(0, SIDE_PX, 2)
        placing = cv2.getRotationMatrix2D((32, 32), random.uniform(0, 360), zoom)
        placing[:, 2] = placing[:, 2] + at - 32
        cv2.warpAffine(face, placing, light.shape, light, borderMode=cv2.BORDER_TRANSPARENT)
        cv2.circle(chroma, at.astype(int).tolist(), int(36 * zoom), (0, 0), -1)

    def _places(self, die_px: float, count: int) -> list[tuple[complex, float]]:
        """Centres and widths. Some dice touch."""
        random = self._random
        places: list[tuple[complex, float]] = []
        for _ in range(3 * count):
            width = die_px * random.uniform(0.8, 1.2)
            at = complex(*random.uniform(0.6 * width, SIDE_PX - 0.6 * width, 2))
            if places and random.random() < 0.3:
                other, its_width = places[-1]
                at = other + cmath.rect((width + its_width) * random.uniform(0.54, 0.7), random.uniform(0, 7))
            inside = min(at.real, at.imag, SIDE_PX - at.real, SIDE_PX - at.imag) > 0.5 * width
            if inside and all(abs(at - other) > 0.535 * (width + w) for other, w in places):
                places.append((at, width))
        return places[:count]

    def _painted(self, packed: list[Grey], size: int, lamp: Floats, ambient: float) -> Floats:
        """One die in new colours: its light, Cr and Cb, each times its cover, and that cover."""
        random = self._random
        cover, marks, slopes = (cv2.resize(part, (size, size)).astype(np.float32) for part in packed)
        drawn = Sprite(cover / 255, marks / 255, (slopes - 128) / 127)
        body, ink, body_hue, ink_hue = _colours(random)
        cells = int(random.integers(5, 30))
        swirl = float(random.choice([0, 0, 0, random.uniform(0, 0.5)])) * _blotches(
            random, cells, cells, size
        )
        light = drawn.lit(
            body * np.exp(swirl * min(abs(math.log(body / ink)) / 2.5 + 0.2, 1)), ink, lamp, ambient
        )
        hues = [
            (b * (1 + swirl) * (1 - drawn.ink) + i * drawn.ink)
            for b, i in zip(body_hue, ink_hue, strict=True)
        ]
        dents = cv2.GaussianBlur(drawn.ink, (0, 0), size / 70)
        halfway = lamp + np.array([0, 0, 1], np.float32)
        facing = cv2.transform(drawn.normals, halfway[None] / np.linalg.norm(halfway))
        in_pips = lamp[0] * cv2.Sobel(dents, -1, 1, 0) - lamp[1] * cv2.Sobel(dents, -1, 0, 1)
        facing = np.minimum(facing + random.uniform(0, 0.08) * in_pips, 1)
        glint: Floats = random.uniform(0, 0.7) ** 2 * np.exp((facing - 1) * random.uniform(60, 300))
        light += glint + random.uniform(0, 0.035)
        return cv2.merge([*(part * drawn.cover for part in (light, *hues)), drawn.cover])

    def scene(self, least_px: float, most_px: float) -> Scene:
        random = self._random
        die_px = random.uniform(least_px, most_px)
        light = _surface(random)
        chroma = np.zeros((*light.shape, 2), np.float32) + _hue(random) / 2
        for _ in range(random.choice([0, 1, 3, 5, 8])):
            (self._tag if random.random() < 0.35 else self._clutter)(light, chroma, die_px)
        along = cmath.rect(random.uniform(0.1, 1.3) ** 2 + 0.1, random.uniform(0, 2 * math.pi))
        lamp = np.array([along.real, along.imag, 1], np.float32) / np.float32(math.hypot(abs(along), 1))
        ambient = random.uniform(0.15, 0.9)
        canvas = np.zeros((SIDE_PX + 2 * MARGIN_PX, SIDE_PX + 2 * MARGIN_PX, 4), np.float32)
        labels = []
        for at, width in self._places(die_px, int(random.integers(2, 11))):
            label, drawn = self._stock[random.integers(len(self._stock))]
            side = round(SPRITE_WIDTHS * width)
            layer = self._painted(drawn, side, lamp, ambient)
            left, top = round(at.real - side / 2), round(at.imag - side / 2)
            under = canvas[MARGIN_PX + top :, MARGIN_PX + left :][:side, :side]
            under[:] = layer + under * (1 - layer[..., 3:])
            half = (side - 1) / 2
            labels.append(label._replace(x_px=left + half, y_px=top + half, width_px=width))
        dice = canvas[MARGIN_PX:-MARGIN_PX, MARGIN_PX:-MARGIN_PX]
        cover = np.ascontiguousarray(dice[..., 3])
        shadow = cover
        for share in (0.15, 0.3, 0.55):
            cast = (round(share * die_px * along.imag), round(-share * die_px * along.real))
            shadow = np.maximum(shadow, np.roll(shadow, cast, (0, 1)))
        light *= 1 - (1 - ambient) * cv2.GaussianBlur(shadow, (0, 0), die_px * random.uniform(0.02, 0.2))
        light *= 1 - random.uniform(0.15, 0.6) * cv2.GaussianBlur(cover, (0, 0), 0.13 * die_px)
        hues = _halved(dice[..., 1:3] + chroma * (1 - cover[..., None]))
        hues += random.uniform(0, 5) * random.standard_normal(hues.shape, np.float32)
        hues = cv2.GaussianBlur(hues, (0, 0), random.uniform(0.5, 1)) * random.uniform(0.4, 1.1)
        grey = self._developed(dice[..., 0] + light * (1 - cover))
        return Scene(grey, np.clip(128 + hues, 0, 255).astype(np.uint8), labels, die_px)

    def _developed(self, light: Floats) -> Grey:
        """Blur, exposure, noise, sharpening and compression."""
        random = self._random
        light = cv2.GaussianBlur(light, (0, 0), random.uniform(0.45, 1.25)) * random.uniform(0.3, 1.4)
        picture = 255 * np.clip(light, 0, 1) ** np.float32(1 / random.uniform(1.7, 2.4))
        picture += random.uniform(0.5, 4) * random.standard_normal(light.shape, np.float32)
        picture += random.uniform(0, 0.9) * (picture - cv2.GaussianBlur(picture, (0, 0), 1.1))
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(45, 98))]
        packed = cv2.imencode(".jpg", np.clip(picture, 0, 255).astype(np.uint8), quality)[1]
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE))
