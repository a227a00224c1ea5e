"""Names and measurements written on the table's picture, each where it hides least."""

from collections.abc import Sequence
from typing import Any

import shapely

from companion.core.plane.geometry import Point, clamp
from companion.ui.widgets import drawing
from companion.ui.widgets.theme import Colour, px

LINE_WIDTH = 14
"""Hiding a drawn line counts as hiding a band this wide, which is about a ruler's width on the screen."""
MINOR_OVERLAP = 0.1
"""A minor caption is left out if more than this share of it would lie on a piece or another caption."""
Rectangle = tuple[float, float, float, float]
"""The centre's x and y, then the width and height, in pixels."""


class Captions:
    """Puts each caption beside its subject, on the side that hides least of the pieces, lines and others."""

    def __init__(self, view: Any) -> None:
        self._view = view
        self._taken: list[Rectangle] = [(*view.zoom_keys.center, *view.zoom_keys.size)]
        self._lines: list[shapely.LineString] = []

    def keep_off(self, at: Point, radius: float) -> None:
        self._taken.append((*at, 2 * radius, 2 * radius))

    def keep_off_line(self, points: Sequence[Point]) -> None:
        if len(points) > 1:
            self._lines.append(shapely.LineString(points))

    def add(self, text: str, at: Point, clear: float, tint: Colour, minor: bool, symbol: str = "") -> None:
        """Draws a caption at least `clear` pixels from a point."""
        if not self._view.collide_point(*at):
            return
        width, height = drawing.caption_size(text, symbol)
        places = [(*centre, width, height) for centre in self._centres(at, clear, width, height)]
        best = self._least_hiding(places)
        if not (minor and self._overlap(best) > MINOR_OVERLAP * width * height):
            self._taken.append(best)
            drawing.caption(text, best[:2], tint, symbol)

    def _least_hiding(self, places: list[Rectangle]) -> Rectangle:
        """The place that hides least. The first usually hides nothing, and then no other is measured."""
        hidden = []
        for place in places:
            hidden.append(self._overlap(place) + self._lines_hidden(place))
            if not hidden[-1]:
                break
        return places[hidden.index(min(hidden))]

    def _centres(self, at: Point, clear: float, width: float, height: float) -> list[Point]:
        """The places to try, best first, moved inside the view."""
        view = self._view
        up = clear + height / 2
        across = clear + width / 2
        offsets = [(0, up), (0, -up), (across, 0), (-across, 0), (0, up + height), (0, -up - height)]
        return [
            (
                clamp(at[0] + dx, view.x + width / 2, view.right - width / 2),
                clamp(at[1] + dy, view.y + height / 2, view.top - height / 2),
            )
            for dx, dy in offsets
        ]

    def _overlap(self, place: Rectangle) -> float:
        x, y, width, height = place
        return sum(
            max((width + other_width) / 2 - abs(x - other_x), 0)
            * max((height + other_height) / 2 - abs(y - other_y), 0)
            for other_x, other_y, other_width, other_height in self._taken
        )

    def _lines_hidden(self, place: Rectangle) -> float:
        if not self._lines:
            return 0.0
        x, y, width, height = place
        inside = shapely.clip_by_rect(
            self._lines, x - width / 2, y - height / 2, x + width / 2, y + height / 2
        )
        return float(shapely.length(inside).sum()) * px(LINE_WIDTH)
