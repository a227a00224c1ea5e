"""Drawing a reading over its picture, for people to check."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, Grey
from vision.table.kit import Kit
from vision.table.optics import square_corners
from vision.table.reading import Reading
from vision.tags.reader import Sighting

GREEN, AMBER, BLACK = (110, 230, 70), (40, 190, 255), (0, 0, 0)


def annotated(grey: Grey, reading: Reading, kit: Kit) -> Grey:
    """Outlines are projected back from the measured poses, so a bad measurement shows."""
    picture = cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)

    def line(points_mm: Floats, height_mm: float, colour: tuple[int, int, int]) -> Floats:
        pixels = reading.view.to_pixels(points_mm, height_mm)
        _line(picture, pixels, colour)
        return pixels

    for piece in reading.pieces:
        size_mm, height_mm = kit.tags[piece.id]
        centre = np.array([piece.x_mm, piece.y_mm])
        corners = square_corners(centre, piece.heading_deg, size_mm)
        line(np.array([centre, corners[0] + corners[1] - centre]), height_mm, AMBER)
        x, y = line(corners[[0, 1, 2, 3, 0]], height_mm, GREEN).max(axis=0).astype(int).tolist()
        _label(picture, f"{piece.id}: {piece.x_mm:.1f}, {piece.y_mm:.1f}", x, y)
    heights = {ruler.name: ruler.height_mm for ruler in kit.ruler}
    for ruler in reading.rulers:
        for start, end in zip(ruler.joints_mm, ruler.joints_mm[1:], strict=False):
            if start and end:
                line(np.array([start, end]), heights[ruler.name], AMBER)
    return picture


def outlined(grey: Grey, sightings: Sequence[Sighting]) -> Grey:
    """Each tag's outline and id, with its top edge in another colour."""
    picture = cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    for sighting in sightings:
        _line(picture, sighting.corners_px[[1, 2, 3, 0]], GREEN)
        _line(picture, sighting.corners_px[:2], AMBER)
        _label(picture, str(sighting.id), *sighting.corners_px.max(axis=0).astype(int).tolist())
    return picture


def labelled(grey: Grey, things: Sequence[tuple[tuple[float, float], float, str, bool]]) -> Grey:
    """Rings things, each given as its centre, its width, its label and whether that is sure."""
    picture = cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    for (x, y), width_px, text, sure in things:
        ring = complex(x, y) + 0.8 * width_px * np.exp(1j * np.linspace(0, 2 * np.pi, 25))
        _line(picture, np.column_stack([ring.real, ring.imag]), GREEN if sure else AMBER)
        _label(picture, text, round(x + 0.6 * width_px), round(y + 0.6 * width_px))
    return picture


def _scale(picture: Grey) -> float:
    return max(int(picture.shape[1]) / 2304, 0.55)


def _line(picture: Grey, pixels: Floats, colour: tuple[int, int, int]) -> None:
    weight = round(2 * _scale(picture))
    cv2.polylines(picture, [np.round(pixels * 16).astype(np.int32)], False, colour, weight, cv2.LINE_AA, 4)


def _label(picture: Grey, text: str, x: int, y: int) -> None:
    font, weight = (cv2.FONT_HERSHEY_SIMPLEX, 0.65 * _scale(picture)), round(2 * _scale(picture))
    (width, height), below = cv2.getTextSize(text, *font, weight)
    cv2.rectangle(picture, (x, y), (x + width, y + height + below), BLACK, cv2.FILLED)
    cv2.putText(picture, text, (x, y + height), *font, GREEN, weight, cv2.LINE_AA)
