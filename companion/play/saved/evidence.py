"""A small crop of the camera's picture for each measured ruling. Losing one never harms a game."""

import json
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
MARGIN_MM, MOST_SIDE_PX, QUALITY = 50.0, 480, 70
BLOCK_BYTES, SPARE_BYTES = 4096, 200_000_000
"""A file takes whole blocks. The last of the disk is left to the games and their backups."""


def measured_points(ruling: Ruling) -> list[Point]:
    """An arc or a ring is only background to a line with a figure on it."""
    shapes = [shape for shape in ruling.shapes if shape.label] or ruling.shapes
    poses = ruling.journey.poses if ruling.journey else ()
    return [*(point for shape in shapes for point in shape.points), *(pose.at for pose in poses)]


class Evidence:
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
        """By file name, oldest first."""
        paths = sorted(self._folder.glob("[0-9]*-[0-9]*-*.jpg"))
        return {path.name: _on_disk(path.stat().st_size) for path in paths}

    def _path(self, game_id: int, index: int, ruling: Ruling) -> Path:
        """After going back to a backup, ids and indices are used again, for other rulings."""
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
                about, grey = json.loads(picture.info["comment"]), np.asarray(picture.convert("L"))
            (x, y), mm_per_px = map(float, about["corner_mm"]), float(about["mm_per_px"])
            return TableMap(grey[::-1], (x, y), mm_per_px) if about["version"] <= VERSION else None
        return None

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
    return -(-size // BLOCK_BYTES) * BLOCK_BYTES


def _cropped(table: TableMap, points: list[Point]) -> bytes:
    """A JPEG with the far edge at the top, whose comment places it on the table. Empty if it is off it."""
    corners = np.array([np.min(points, axis=0) - MARGIN_MM, np.max(points, axis=0) + MARGIN_MM])
    (x0, y0), (x1, y1) = np.clip(table.to_px(corners), 0, table.grey.shape[::-1]).astype(int).tolist()
    if x1 <= x0 or y1 <= y0:
        return b""
    picture, file = Image.fromarray(table.grey[y0:y1, x0:x1][::-1]), BytesIO()
    picture.thumbnail((MOST_SIDE_PX, MOST_SIDE_PX))
    about = {
        "version": VERSION,
        "corner_mm": table.to_mm(np.array([x0 - 0.5, y0 - 0.5])).tolist(),
        "mm_per_px": table.mm_per_px * max(x1 - x0, y1 - y0) / max(picture.size),
    }
    picture.save(file, "JPEG", quality=QUALITY, comment=json.dumps(about))
    return file.getvalue()
