"""A small crop of the camera's picture for each measured ruling. Losing one never harms a game."""

import json
import math
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from io import BytesIO
from operator import call
from pathlib import Path
from threading import Lock

import numpy as np
from PIL import Image

from companion.core.plane.geometry import Point
from companion.core.rulings import Ruling
from vision.table.overhead import TableMap

VERSION = 1
MARGIN_MM = 50.0
MOST_SIDE_PX = 480
QUALITY = 70
BLOCK_BYTES = 4096
SPARE_BYTES = 200_000_000
"""The last of the disk, which is left to the games and their backups."""


def measured_points(ruling: Ruling) -> list[Point]:
    """The points that a photo must show. Shapes with no figure count only if none has one."""
    shapes = [shape for shape in ruling.shapes if shape.label] or ruling.shapes
    poses = ruling.journey.poses if ruling.journey else ()
    return [*(point for shape in shapes for point in shape.points), *(pose.at for pose in poses)]


class Evidence:
    """The folder of photos. The oldest are deleted to keep it within its budget."""

    def __init__(
        self,
        folder: Path,
        budget_mb: Callable[[], int],
        submit: Callable[[Callable[[], None]], object] = call,
    ) -> None:
        """`submit` runs each write, and may do so on another thread."""
        self._folder = folder
        self._budget_mb = budget_mb
        self._submit = submit
        self._writing = Lock()

    @cached_property
    def _sizes(self) -> dict[str, int]:
        """Each photo's size on the disk, by file name, oldest first."""
        paths = sorted(self._folder.glob("[0-9]*-[0-9]*-*.jpg"))
        return {path.name: _on_disk(path.stat().st_size) for path in paths}

    def _path(self, game_id: int, index: int, ruling: Ruling) -> Path:
        """A photo's path. It has the ruling's checksum, since restoring a backup reuses ids and indices."""
        said = f"{ruling.text} {[shape.points for shape in ruling.shapes]}".encode(errors="replace")
        return self._folder / f"{game_id:06d}-{index:06d}-{zlib.crc32(said):08x}.jpg"

    def keep(self, game_id: int, index: int, ruling: Ruling, table: TableMap) -> None:
        if points := measured_points(ruling):
            self._submit(partial(self._write, self._path(game_id, index, ruling), points, table))

    def has(self, game_id: int, index: int, ruling: Ruling) -> bool:
        return self._path(game_id, index, ruling).is_file()

    def find(self, game_id: int, index: int, ruling: Ruling) -> TableMap | None:
        with suppress(OSError, KeyError, TypeError, ValueError):
            with Image.open(self._path(game_id, index, ruling)) as picture:
                about = json.loads(picture.info["comment"])
                grey = np.asarray(picture.convert("L"))
            x, y = map(float, about["corner_mm"])
            mm_per_px = float(about["mm_per_px"])
            return TableMap(grey[::-1], (x, y), mm_per_px) if about["version"] <= VERSION else None
        return None

    def forget(self, game_id: int) -> None:
        """Deletes a game's photos."""
        with self._writing:
            for path in self._folder.glob(f"{game_id:06d}-*.jpg"):
                with suppress(OSError):
                    path.unlink()
                self._sizes.pop(path.name, None)

    def _write(self, path: Path, points: list[Point], table: TableMap) -> None:
        with self._writing, suppress(OSError):
            data = _cropped(table, points)
            size = _on_disk(len(data))
            if self._make_room(size) and data:
                path.write_bytes(data)
                self._sizes[path.name] = size

    def _make_room(self, size: int) -> bool:
        self._folder.mkdir(exist_ok=True)
        over = sum(self._sizes.values()) + size - self._budget_mb() * 1_000_000
        while over > 0 and self._sizes:
            oldest = next(iter(self._sizes))
            (self._folder / oldest).unlink(missing_ok=True)
            over -= self._sizes.pop(oldest)
        return over <= 0 and shutil.disk_usage(self._folder).free > SPARE_BYTES


def _on_disk(size: int) -> int:
    return math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES


def _cropped(table: TableMap, points: list[Point]) -> bytes:
    """A JPEG of the points, far edge up, whose comment places it. Empty if they are off the table."""
    corners = np.array([np.min(points, axis=0) - MARGIN_MM, np.max(points, axis=0) + MARGIN_MM])
    (x0, y0), (x1, y1) = np.clip(table.to_px(corners), 0, table.grey.shape[::-1]).astype(int).tolist()
    if x1 <= x0 or y1 <= y0:
        return b""
    picture = Image.fromarray(table.grey[y0:y1, x0:x1][::-1])
    picture.thumbnail((MOST_SIDE_PX, MOST_SIDE_PX))
    about = {
        "version": VERSION,
        "corner_mm": table.to_mm(np.array([x0 - 0.5, y0 - 0.5])).tolist(),
        "mm_per_px": table.mm_per_px * max(x1 - x0, y1 - y0) / max(picture.size),
    }
    file = BytesIO()
    picture.save(file, "JPEG", quality=QUALITY, comment=json.dumps(about))
    return file.getvalue()
