"""Tags drawn with one kind of trouble each, by code that shares nothing with the simulated table."""

from dataclasses import dataclass

import cv2
import numpy as np
import pytest

from vision.table.diagnose import why_tags_are_unread
from vision.tags.codes import black_cells
from vision.tags.reader import TagReader
from vision.tags.sampling import corners_from, warps_from

SHORT, LONG = "DICT_4X4_250", "DICT_APRILTAG_36H11"
TEXELS = 20


@dataclass(frozen=True)
class Trouble:
    cell_px: float = 6
    margin_cells: float = 1
    squash: float = 1
    table: float = 0.2
    light: float = 1
    shadow: float = 0
    glare: float = 0
    covered_corner: bool = False
    blur_px: float = 0.7


TROUBLES = {
    "none": Trouble(),
    "a thin margin on a dark table": Trouble(cell_px=9, margin_cells=0.2, table=0.04),
    "a hard shadow": Trouble(shadow=0.75),
    "half in glare": Trouble(glare=0.45),
    "in shade beside white": Trouble(light=0.2, table=1),
    "a steep slant": Trouble(cell_px=12, squash=0.25),
    "a covered corner": Trouble(covered_corner=True),
    "two pixels a cell": Trouble(cell_px=2.2, blur_px=0.5),
    "poor focus": Trouble(blur_px=2),
}


def turned(angle):
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def drawn(dictionary, tag, trouble, random):
    """One tag in the middle of a small picture, and its corners."""
    black = np.pad(black_cells(dictionary)[tag], 2)
    art = np.kron(np.where(black, 0.04, 0.8), np.ones((TEXELS, TEXELS)))
    half = len(black) / 2 - 2
    y, x = (np.indices(art.shape) + 0.5) / TEXELS - len(black) / 2
    across = (np.dstack([x, y]) @ turned(random.uniform(0, 7)))[..., 0]
    if trouble.covered_corner:
        art[np.hypot(x - half - 0.5, y - half - 0.5) < 1.7] = 0.8
    art = art * trouble.light * (1 - trouble.shadow * (across > 1)) + trouble.glare / (1 + np.exp(-across))
    art[np.maximum(abs(x), abs(y)) > half + trouble.margin_cells] = trouble.table
    side = int(16 * trouble.cell_px) + 40
    shape = turned(random.uniform(0, 7)) @ np.diag([1, trouble.squash]) @ turned(random.uniform(0, 7))
    shape, centre = shape * trouble.cell_px, side / 2 + random.uniform(-1, 1, 2)
    fine = 3 if trouble.cell_px < TEXELS else 1
    first = centre + shape @ [x[0, 0], y[0, 0]]
    warp = np.column_stack([fine * shape / TEXELS, fine * first + (fine - 1) / 2])
    light = cv2.warpAffine(art, warp, (fine * side, fine * side), borderValue=trouble.table)
    light = cv2.resize(light, (side, side), interpolation=cv2.INTER_AREA)
    grey = 255 * cv2.GaussianBlur(light, (0, 0), trouble.blur_px).clip(0, 1) ** (1 / 2.2)
    corners = centre + half * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ shape.T
    return (grey + random.normal(0, 1.5, grey.shape)).clip(0, 255).astype(np.uint8), corners


def sheet_of(dictionary, trouble, tags=range(20, 32)):
    random = np.random.default_rng(0)
    return np.hstack([drawn(dictionary, tag, trouble, random)[0] for tag in tags])


@pytest.mark.slow
@pytest.mark.parametrize("dictionary", [SHORT, LONG])
@pytest.mark.parametrize("trouble", TROUBLES)
def test_a_troubled_tag_is_read_with_its_corners_in_order(dictionary, trouble):
    random, reader, read = np.random.default_rng(1), TagReader(dictionary), 0
    for tag in random.choice(250, 20, replace=False).tolist():
        grey, corners = drawn(dictionary, tag, TROUBLES[trouble], random)
        for sighting in reader.find_thoroughly(grey):
            assert sighting.id == tag
            assert np.abs(sighting.corners_px - corners).max() < TROUBLES[trouble].cell_px / 2
            assert np.abs(sighting.centre_px - corners.mean(axis=0)).max() < 0.8
            read += 1
    assert read >= 18


@pytest.mark.parametrize(("dictionary", "cell_px"), [(SHORT, 50), (SHORT, 110), ("DICT_7X7_50", 60)])
def test_a_tag_that_fills_a_large_photo_is_read(dictionary, cell_px):
    grey, corners = drawn(dictionary, 7, Trouble(cell_px=cell_px, blur_px=2), np.random.default_rng(0))
    (sighting,) = TagReader(dictionary).find_thoroughly(grey)
    assert sighting.id == 7
    assert np.abs(sighting.corners_px - corners).max() < 0.03 * cell_px


@pytest.mark.parametrize("trouble", TROUBLES)
def test_a_tag_of_another_family_is_no_tag(trouble):
    assert TagReader(SHORT).find_thoroughly(sheet_of("DICT_6X6_250", TROUBLES[trouble])) == []


def test_dark_dice_on_a_pale_table_are_no_tags():
    random = np.random.default_rng(0)
    spots = {1: [0], 2: [1 + 1j, -1 - 1j], 3: [0, 1 + 1j, -1 - 1j], 4: [1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]}
    for face in [*spots, "minus", "plus"] * 15:
        die = np.full((240, 240), 200, np.uint8)
        die[60:180, 60:180] = 50
        for spot in spots.get(face, []):
            cv2.circle(die, (int(120 + 30 * spot.real), int(120 + 30 * spot.imag)), 11, 230, cv2.FILLED)
        if face in ("minus", "plus"):
            die[112:128, 86:154] = 230
        if face == "plus":
            die[86:154, 112:128] = 230
        die = cv2.warpAffine(die, cv2.getRotationMatrix2D((120, 120), random.uniform(0, 90), 1), (240, 240))
        side = int(random.integers(36, 90))
        grey = cv2.GaussianBlur(cv2.resize(die, (side, side), interpolation=cv2.INTER_AREA), (0, 0), 0.7)
        assert TagReader(SHORT).find_thoroughly(grey) == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (13, 13), (40, 7), (64, 64)])
def test_a_tiny_or_blank_picture_holds_no_tag_and_says_so(shape):
    grey = np.full(shape, 128, np.uint8)
    assert TagReader(SHORT).find_thoroughly(grey) == []
    assert why_tags_are_unread(grey, SHORT, [], None) == [
        f"No {SHORT} tag found; check the aim, focus and light"
    ]


def test_warps_carry_a_square_to_any_convex_quad():
    square = np.array([(0, 0), (100, 0), (100, 100), (0, 100)])
    quads = square + np.random.default_rng(0).uniform(-20, 20, (200, 4, 2))
    assert corners_from(warps_from(quads, 6), 6) == pytest.approx(quads)


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (lambda: sheet_of(SHORT, Trouble())[:, ::-1].copy(), "mirrored"),
        (lambda: 255 - sheet_of(SHORT, Trouble()), "inverted"),
        (lambda: sheet_of(LONG, Trouble()), "DICT_APRILTAG_36H11 family"),
        (lambda: sheet_of("DICT_4X4_1000", Trouble(), range(500, 510)), "try DICT_4X4_1000"),
        (lambda: sheet_of(SHORT, Trouble(cell_px=1.25, blur_px=0.5)), "too small"),
        (lambda: sheet_of(SHORT, Trouble(blur_px=5.5)), "blurred"),
        (lambda: sheet_of(SHORT, Trouble(glare=4, table=1)), "Glare"),
        (lambda: sheet_of(SHORT, Trouble()) // 30, "too dark"),
    ],
)
def test_the_reason_that_tags_cannot_be_read_is_named(picture, cause):
    grey = picture()
    (warning,) = why_tags_are_unread(grey, SHORT, TagReader(SHORT).find_thoroughly(grey), None)
    assert cause in warning


def test_tags_that_read_well_bring_no_warning():
    grey = sheet_of(SHORT, Trouble())
    assert why_tags_are_unread(grey, SHORT, TagReader(SHORT).find_thoroughly(grey), None) == []
