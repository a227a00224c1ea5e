"""Tags that are badly printed, cut or lit, for the simulated table."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats
from vision.sim.things import INK, PAPER, TEXELS_A_CELL, Sheet, Tag, opaque, sheet_at
from vision.tags.codes import black_cells

STRIPS = 8
"""A curled card is drawn as this many flat strips."""
RIM = 8
"""The clear texels that `opaque` puts round a texture."""


@dataclass(frozen=True)
class Patch:
    """The part of a tag that lies beyond a straight edge."""

    share: float
    """Of the way across the tag and its margin."""
    towards_deg: float
    strength: float
    soft_cells: float = 0.2

    def mask(self, side: int) -> Floats:
        y, x = np.indices((side, side)) - (side - 1) / 2
        along = x * np.cos(np.radians(self.towards_deg)) + y * np.sin(np.radians(self.towards_deg))
        beyond = (along - (0.5 - self.share) * side) / (self.soft_cells * TEXELS_A_CELL)
        mask: Floats = 0.5 + 0.5 * np.tanh(beyond)
        return mask


@dataclass(frozen=True)
class FlawedTag:
    """A tag and its margin, with whatever is wrong with them."""

    tag: Tag
    ink: float = INK
    glare: Patch | None = None
    """Its strength is the light that it adds, where paper gives 0.85."""
    shadow: Patch | None = None
    """Its strength is the share of the light that it takes."""
    cover: Patch | None = None
    """Its strength is the reflectance of what lies on the tag."""
    cut_sides: int = 0
    """How many sides have had their margin cut off."""
    lift_deg: float = 0
    """How steeply the card rises at its middle. It is flat at one edge, and twice as steep at the other."""
    blur_cells: float = 0

    def _texture(self) -> Floats:
        cells = np.pad(black_cells(self.tag.dictionary)[self.tag.id], 1)
        printed = np.kron(np.where(cells, self.ink, PAPER), np.ones((TEXELS_A_CELL, TEXELS_A_CELL)))
        side = len(printed)
        if self.cover:
            printed += (self.cover.strength - printed) * self.cover.mask(side)
        if self.shadow:
            printed *= 1 - self.shadow.strength * self.shadow.mask(side)
        if self.glare:
            printed += self.glare.strength * self.glare.mask(side)
        texture = opaque(printed)
        for turns in range(self.cut_sides):
            np.rot90(texture, turns)[: RIM + TEXELS_A_CELL] = 0
        if self.blur_cells:
            texture = cv2.GaussianBlur(texture, (0, 0), self.blur_cells * TEXELS_A_CELL)
        return texture

    def sheets(self) -> list[Sheet]:
        tag, texture = self.tag, self._texture()
        texel_mm = tag.size_mm / black_cells(tag.dictionary).shape[1] / TEXELS_A_CELL
        level = cv2.Rodrigues(np.array([0, 0, np.radians(tag.heading_deg - 90)]))[0]
        centre = np.array([tag.x_mm, tag.y_mm, tag.height_mm])
        if not self.lift_deg:
            return [sheet_at(texture, texel_mm, centre, level)]
        width = len(texture) // STRIPS
        edge = centre - level[:, 0] * texel_mm * len(texture) / 2
        sheets = []
        for strip in range(STRIPS):
            slope = np.radians(2 * self.lift_deg * (strip + 0.5) / STRIPS)
            axes = level @ cv2.Rodrigues(np.array([0, -slope, 0]))[0]
            # Each strip runs on under the next, so that no seam shows.
            part = np.ascontiguousarray(texture[:, strip * width : (strip + 1) * width + RIM])
            sheets.append(sheet_at(part, texel_mm, edge + axes[:, 0] * texel_mm * part.shape[1] / 2, axes))
            edge = edge + axes[:, 0] * texel_mm * width
        return sheets
