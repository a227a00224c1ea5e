"""Rendered boards and tables that several tests share."""

import math
from functools import cache

import cv2
import numpy as np

from vision.sim.things import INK, PAPER, Held, opaque, sheet_at
from vision.table.optics import Lens, turn_deg
from vision.tags.codes import dictionary, dictionary_name

# 102 degrees across, with strong barrel distortion and a sensor that is not quite square to the lens.
WIDE = Lens(
    width=2304,
    height=1296,
    fx=1060,
    fy=1060,
    cx=1139,
    cy=661,
    distortion=(-0.12, 0.03, 4e-4, -6e-4, -0.003, 0, 0, 0),
)
TEXEL_MM = 0.25


def board_texture(board, legacy=False):
    """Drawn by OpenCV, so that the product's idea of each layout is checked against theirs."""
    size, pitch = (board.columns, board.rows), round(board.pitch_mm / TEXEL_MM)
    if board.kind == "chessboard":
        picture = np.kron(np.indices(size[::-1]).sum(axis=0) % 2 * 255, np.ones((pitch, pitch)))
    elif board.kind == "grid":
        gap = board.pitch_mm - board.tag_mm
        grid = cv2.aruco.GridBoard(size, board.tag_mm, gap, dictionary(board.dictionary))
        picture = grid.generateImage([count * pitch - round(gap / TEXEL_MM) for count in size])
    else:
        charuco = cv2.aruco.CharucoBoard(size, board.pitch_mm, board.tag_mm, dictionary(board.dictionary))
        charuco.setLegacyPattern(legacy)
        picture = charuco.generateImage([count * pitch for count in size])
    return opaque(np.where(np.pad(picture, 70, constant_values=255) > 127, PAPER, INK))


def held_boards(view, texture, seed=0, most_tilt_deg=25):
    """The board held in twelve parts of the picture, tilted a different way in each."""
    random = np.random.default_rng(seed)
    for row in (0.2, 0.5, 0.8):
        for column in (0.12, 0.37, 0.63, 0.88):
            height_mm = random.uniform(0.1, 0.2) * view.at_mm[2]
            centre = view.to_table(np.array([column * view.lens.width, row * view.lens.height]), height_mm)
            turn = np.radians([*random.uniform(-most_tilt_deg, most_tilt_deg, 2), random.uniform(-10, 10)])
            yield Held(sheet_at(texture, TEXEL_MM, np.append(centre, height_mm), cv2.Rodrigues(turn)[0]))


def errors(reading, truth):
    """Millimetres and degrees from the truth, for each piece in a reading."""
    return np.array(
        [
            (
                math.dist(piece.pose[:2], truth[piece.id][:2]),
                abs(turn_deg(piece.heading_deg, truth[piece.id][2])),
            )
            for piece in reading.pieces
        ]
    )


@cache
def _stock(name):
    return cv2.aruco.ArucoDetector(dictionary(dictionary_name(name)))


def stock_tags(grey, name):
    """The ids and corners that OpenCV's own detector finds, as it comes."""
    corners, ids, _ = _stock(name).detectMarkers(grey)
    return [(int(tag), quad[0]) for quad, tag in zip(corners, np.ravel(ids), strict=False)]


def matches(labels, found):
    """How many labelled tags have a found one of the same id at the same place."""
    centres = [(tag, np.mean(corners, axis=0)) for tag, corners in found]
    return sum(
        any(
            tag == label["id"] and math.dist(at, np.mean(label["corners_px"], axis=0)) < 6
            for tag, at in centres
        )
        for label in labels
    )
