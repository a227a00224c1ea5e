"""A QR code, for a phone to scan."""

from typing import Unpack

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.ui.widgets import drawing
from companion.ui.widgets.controls import Placement

QUIET_MODULES = 4


class QrCode(Widget):
    """As large as fits, with a whole number of pixels to each module."""

    def __init__(self, url: str, **place: Unpack[Placement]) -> None:
        import segno  # It would slow every launch.

        super().__init__(**place)
        self.url = url
        dark = np.array(list(segno.make_qr(url, error="m").matrix_iter(border=QUIET_MODULES)))
        self._modules = len(dark)
        texture = drawing.grey_texture(np.where(dark[::-1], 0, 255).astype(np.uint8))
        texture.mag_filter = "nearest"
        with self.canvas:
            Color(1, 1, 1)
            self._picture = Rectangle(texture=texture)
        self.bind(pos=self._follow, size=self._follow)
        self._follow()

    def _follow(self, *_: object) -> None:
        side = min(self.size) // self._modules * self._modules
        self._picture.size = (side, side)
        self._picture.pos = (round(self.center_x - side / 2), round(self.center_y - side / 2))
