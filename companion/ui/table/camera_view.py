"""The camera's own picture, with what set-up has found drawn over it."""

from typing import Any

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from calibration.lens import covered
from companion.core.plane.geometry import Point
from companion.play.prepare.camera_wizard import Glimpse
from companion.ui.widgets import drawing, theme
from companion.ui.widgets.theme import px
from vision.table.kit import Kit


class CameraView(Widget):
    """Shows one frame, with the tags and the lens board that were found in it."""

    def show(self, glimpse: Glimpse | None, kit: Kit) -> None:
        self.canvas.clear()
        with self.canvas:
            Color(*theme.CARD)
            Rectangle(pos=self.pos, size=self.size)
            if glimpse:
                self._draw(glimpse, kit)

    def _draw(self, glimpse: Glimpse, kit: Kit) -> None:
        height, width = glimpse.frame.shape
        scale = min(self.width / width, self.height / height)

        def at(pixel: Any) -> Point:
            x, y = float(pixel[0]) - width / 2, float(pixel[1]) - height / 2
            return self.center_x + x * scale, self.center_y - y * scale

        texture = drawing.grey_texture(glimpse.preview[::-1])
        Color(1, 1, 1)
        Rectangle(texture=texture, pos=at((0, height)), size=(width * scale, height * scale))
        if capture := glimpse.capture:
            cells = covered(capture.views, capture.size)
            cell = np.array([width, height]) / cells.shape[::-1]
            Color(*theme.faded(theme.TONES["legal"], 0.35))
            for row, column in np.argwhere(cells):
                Rectangle(pos=at(cell * (column, row + 1)), size=(cell * scale - 1).tolist())
            for pixel in capture.showing.pixels if capture.showing else ():
                drawing.disc(at(pixel), px(2), theme.TONES["close"])
        for sighting in glimpse.sightings:
            drawing.stroke([at(corner) for corner in sighting.corners_px], theme.TONES["legal"], close=True)
            piece = kit.pieces.get(sighting.id)
            if piece or any(anchor.id == sighting.id for anchor in kit.anchor):
                x, y = at(sighting.centre_px)
                inward = -px(22) if y > self.center_y else px(22)
                drawing.caption(piece.label if piece else str(sighting.id), (x, y + inward), theme.TEXT)
