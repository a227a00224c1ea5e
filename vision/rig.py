"""The rig file: one camera's lens, where it hangs, and where it saw the anchors."""

from pathlib import Path

from vision.arrays import Grey
from vision.files import InputError, Typed, parse, read_json, write_whole
from vision.kit import Anchor, Kit
from vision.optics import Lens, Mount, Positive, Viewpoint


class SeenAnchor(Typed):
    id: int
    at_mm: tuple[float, float]
    heading_deg: float
    stated_mm: tuple[float, float] | None = None
    """What the kit said then. If the kit says otherwise now, the kit is right."""


class Table(Typed):
    mount: Mount
    anchors: tuple[SeenAnchor, ...] = ()
    print_scale: Positive = 1.0
    """The printed kit's true size over its stated size."""
    rms_mm: float = 0.0


class Rig(Typed):
    version: int = 1
    lens: Lens
    table: Table | None = None
    camera: dict[str, float] = {}  # noqa: RUF012 - pydantic copies defaults
    """The focus and exposure that the camera held when it was calibrated."""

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
        known = {}
        for anchor in kit.anchor:
            found = seen.get(anchor.id)
            if found and found.stated_mm == anchor.at_mm:
                size_mm = anchor.size_mm * self.print_scale
                known[anchor.id] = Anchor(
                    id=anchor.id, size_mm=size_mm, at_mm=found.at_mm, heading_deg=found.heading_deg
                )
            elif anchor.at_mm is not None:
                known[anchor.id] = anchor
        return known


def load_rig(path: Path) -> Rig:
    if not path.exists():
        raise InputError(f"{path}: there is no such rig file; `umpire calibrate lens` makes one")
    return parse(Rig, read_json(path, "rig"), path)


def save_rig(path: Path, rig: Rig) -> None:
    write_whole(path, rig.model_dump_json(indent=1).encode())
