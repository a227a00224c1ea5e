"""Printed boards: their real pages rendered, cut and glued as they say, and laid on the simulated table."""

import cmath
import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
import pypdfium2

from calibration.print.drawing import HEIGHT_MM, WIDTH_MM
from calibration.print.tiling import LEFT_MM, TOP_MM, UNPRINTABLE_MM
from companion.core.table import STANDARD_AREA
from companion.games import GAMES
from companion.play.userdata.board_printing import Printing
from companion.play.userdata.printed_boards import PrintedCourse, PrintedMap
from vision.sim.things import INK, PAPER, Block, Held, circle, sheet_at

PX_PER_MM = 3


def ready_map(game, name, size_mm):
    drawn = next(each for each in GAMES[game].ground.ready_made if each.name == name)
    return PrintedMap(game, name, drawn.rows, size_mm)


def ready_course(name):
    course = next(each for each in GAMES["rubber"].ground.courses if each.name == name)
    return PrintedCourse("rubber", name, course.stretched(course.area, STANDARD_AREA), STANDARD_AREA)


def rendered(pdf):
    """Each page in grey, with its width and height in millimetres."""
    for page in pypdfium2.PdfDocument(pdf):
        picture = page.render(PX_PER_MM * 25.4 / 72, grayscale=True).to_numpy().squeeze()
        yield picture.copy(), np.array(page.get_size()) * 25.4 / 72


def pasted(pdf, art, slip_mm=lambda tile: (0, 0)):
    """The board as one picture. Each sheet loses its left and top margins, and covers the earlier ones."""
    left, near, right, far = art.bounds
    size = (round((right - left) * PX_PER_MM), round((far - near) * PX_PER_MM))
    board = np.full(size[::-1], 255, np.uint8)
    _, *pages = rendered(pdf)
    for tile, (page, page_mm) in zip(art.tiling.tiles, pages, strict=True):
        shared_mm = np.array([WIDTH_MM, HEIGHT_MM])
        if art.tiling.sideways:
            page, page_mm, shared_mm = np.rot90(page, -1), page_mm[::-1], shared_mm[::-1]
        cut_mm = (page_mm - shared_mm) / 2 + UNPRINTABLE_MM + (LEFT_MM, TOP_MM)
        to_px = (np.array([tile.bounds[0] - left, far - tile.bounds[3]]) + slip_mm(tile)) * PX_PER_MM
        scale = PX_PER_MM * page_mm / page.shape[::-1]
        shift = to_px - cut_mm * PX_PER_MM + (scale - 1) / 2
        moved = cv2.warpAffine(page, np.c_[np.diag(scale), shift], size, borderValue=255)
        x, y = np.maximum(np.round(to_px), 0).astype(int)
        board[y:, x:] = moved[y:, x:]
    return board


@dataclass(frozen=True)
class Paper:
    """A board that has been put together."""

    printed: PrintedMap | PrintedCourse
    picture: np.ndarray
    bounds: tuple[float, float, float, float]

    def lay(self, table, at=(550, 290), turn_deg=0, scale=1.0, hidden=()):
        """Puts it on the table, and returns what takes a point on the board to its true place there."""
        left, _, _, far = self.bounds
        cover = np.zeros(self.picture.shape, np.uint8)
        outline = [((x - left) * PX_PER_MM, (far - y) * PX_PER_MM) for x, y in self.printed.outline]
        cv2.fillPoly(cover, [np.round(outline).astype(np.int32)], (1,))
        reflectance = INK + (PAPER - INK) * self.picture / 255
        texture = np.pad(np.dstack([reflectance * cover, cover]).astype(np.float32), ((8, 8), (8, 8), (0, 0)))
        axes = cv2.Rodrigues(np.array([0, 0, math.radians(turn_deg)]))[0]
        # Just under the anchors, whose height is 0, so that it is drawn first.
        table.add("board", Held(sheet_at(texture, scale / PX_PER_MM, np.array([*at, -0.01]), axes)))
        middle = complex(left, far) + complex(self.picture.shape[1], -self.picture.shape[0]) / PX_PER_MM / 2

        def truly(point):
            place = complex(*at) + (complex(*point) - middle) * cmath.rect(scale, math.radians(turn_deg))
            return place.real, place.imag

        for number, corner in enumerate(self.printed.corners):
            table.remove(f"over corner {number}")
            if number in hidden:
                table.add(f"over corner {number}", Block(circle(*truly(corner.at), 17), 2, 0.3))
        return truly


def put_together(printed, paper="a4", slip_mm=lambda tile: (0, 0)):
    printing = Printing(printed, STANDARD_AREA)
    return Paper(printed, pasted(printing.pdf(paper), printing.art, slip_mm), printing.art.bounds)


neatly = cache(put_together)
