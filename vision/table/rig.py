"""The rig file: one camera's lens, where it hangs, and where it saw the anchors."""

from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from vision.arrays import Floats, Grey
from vision.inputs import InputError, Typed
from vision.table.kit import Anchor, Kit
from vision.table.optics import Lens, Mount, Positive, Viewpoint, square_corners

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]
Spread = Annotated[float, Field(ge=0)]


class SeenAnchor(Typed):
    id: int
    at_mm: Point
    heading_deg: float
    stated_mm: Point | None = None
    """What the kit said then. If the kit says otherwise now, the kit is right."""
    size_mm: Positive | None = None
    """As the kit said then."""
    corners_px: Corners | None = None
    noise_px: Spread = 0.0


class KnownAnchor(Anchor):
    """An anchor whose heading was measured, and not only stated."""

    corners_mm: Corners | None = None
    """Where its corners seemed to be, curl and all."""


@dataclass(frozen=True)
class Taped:
    """The distance between two anchors' centres, measured by hand."""

    first: int
    second: int
    mm: float


class ErrorMap(Typed):
    """What calibration left unknown, as standard deviations."""

    low_mm: Point
    high_mm: Point
    rows_mm: tuple[tuple[Spread, ...], ...]
    """For a flat piece, on an even grid from `low_mm` to `high_mm`. The near row is first."""
    camera_aside_mm: Spread
    camera_height_mm: Spread

    @model_validator(mode="after")
    def _check_grid(self) -> Self:
        lengths = {len(row) for row in self.rows_mm}
        if len(lengths) != 1 or min(len(self.rows_mm), *lengths) < 2:
            raise ValueError("rows_mm must be two or more rows of one length")
        if self.high_mm[0] <= self.low_mm[0] or self.high_mm[1] <= self.low_mm[1]:
            raise ValueError("high_mm must be beyond low_mm")
        return self

    def at(self, points_mm: Floats) -> Floats:
        """Off the grid, the error at its edge grows with the square of the distance from its middle."""
        grid = np.array(self.rows_mm)
        share = (points_mm - self.low_mm) / np.subtract(self.high_mm, self.low_mm)
        across, up = (
            np.maximum(1 - np.abs(part[:, None] * (count - 1) - np.arange(count)), 0)
            for part, count in zip(share.clip(0, 1).T, grid.shape[::-1], strict=True)
        )
        beyond = np.maximum(np.abs(2 * share - 1).max(axis=1), 1)
        spread_mm: Floats = ((up @ grid) * across).sum(axis=1) * beyond**2
        return spread_mm


class Table(Typed):
    mount: Mount
    anchors: tuple[SeenAnchor, ...] = ()
    """With none, the anchors lie exactly as the kit says."""
    print_scale: Positive = 1.0
    """The printed kit's true size over its stated size."""
    rms_mm: float = 0.0
    dictionary: str | None = None
    taped: Taped | None = None
    errors: ErrorMap | None = None


class Rig(Typed):
    version: int = 2
    lens: Lens
    focal_doubt: Positive | None = None
    """Only for a lens that has seen no board: the share by which its focal length may be out."""
    table: Table | None = None
    camera: dict[str, float] = {}  # noqa: RUF012 - pydantic copies defaults
    """The focus and exposure that the camera held when it was calibrated."""

    @property
    def has_board_lens(self) -> bool:
        return self.focal_doubt is None

    @property
    def viewpoint(self) -> Viewpoint | None:
        return Viewpoint(self.lens, self.table.mount) if self.table else None

    @property
    def print_scale(self) -> float:
        return self.table.print_scale if self.table else 1.0

    def check_size(self, grey: Grey) -> None:
        height, width = grey.shape
        if (width, height) != (self.lens.width, self.lens.height):
            raise InputError(
                f"the picture's size is {width}x{height}, but the rig was calibrated at "
                f"{self.lens.width}x{self.lens.height}; use the same camera mode, or calibrate again"
            )

    def anchors(self, kit: Kit) -> dict[int, Anchor]:
        """The kit's anchors whose place is known, as calibration found them."""
        seen = {anchor.id: anchor for anchor in self.table.anchors} if self.table else {}
        known: dict[int, Anchor] = {}
        for anchor in kit.anchor:
            found, size_mm = seen.get(anchor.id), anchor.size_mm * self.print_scale
            if found and found.stated_mm == anchor.at_mm:
                known[anchor.id] = KnownAnchor(
                    id=anchor.id,
                    size_mm=size_mm,
                    at_mm=found.at_mm,
                    heading_deg=found.heading_deg,
                    corners_mm=self._corners_mm(found),
                )
            elif anchor.at_mm is not None and self.table and not seen:
                corners = square_corners(np.array(anchor.at_mm), anchor.heading_deg, size_mm)
                known[anchor.id] = KnownAnchor(**anchor.model_dump(), corners_mm=corners.tolist())
            elif anchor.at_mm is not None:
                known[anchor.id] = anchor.model_copy(update={"size_mm": size_mm})
        return known

    def _corners_mm(self, anchor: SeenAnchor) -> Corners | None:
        view = self.viewpoint
        if not (view and anchor.corners_px):
            return None
        corners = view.to_table(np.array(anchor.corners_px))
        a, b, c, d = (corners - corners.mean(axis=0) + anchor.at_mm).tolist()
        return a, b, c, d
