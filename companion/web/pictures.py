"""The pictures that pages fetch: the straightened table, and the projector's light."""

import base64
import threading
from dataclasses import dataclass, field

import cv2

from vision.arrays import Grey
from vision.table.overhead import TableMap

TABLE_EVERY_S = 0.5
JPEG_QUALITY = 70


@dataclass
class _Picture:
    suffix: str
    mime: str
    number: int = 0
    pixels: Grey | None = None
    _encoded: tuple[Grey, bytes] | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def replace(self, pixels: Grey | None) -> None:
        if pixels is not self.pixels:
            self.pixels = pixels
            self.number += 1

    def encoded(self) -> tuple[bytes, str] | None:
        with self._lock:
            pixels = self.pixels
            if pixels is None:
                return None
            if self._encoded is None or self._encoded[0] is not pixels:
                options = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY] if self.suffix == ".jpg" else []
                self._encoded = pixels, cv2.imencode(self.suffix, pixels, options)[1].tobytes()
            return self._encoded[1], self.mime


class Pictures:
    """The station's thread replaces them. Each is encoded once, off that thread, when it is first fetched."""

    def __init__(self) -> None:
        self._table = _Picture(".jpg", "image/jpeg")
        self._light = _Picture(".png", "image/png")
        self._table_due_s = 0.0
        self.table: dict[str, object] | None = None
        """Where the table's picture is fetched from, and where it lies."""

    def follow_table(self, table: TableMap | None, now_s: float) -> None:
        if table is None:
            self._table.replace(None)
            self.table = None
        elif table.grey is not self._table.pixels and now_s >= self._table_due_s:
            self._table_due_s = now_s + TABLE_EVERY_S
            self._table.replace(table.grey)
            self.table = {
                "url": f"/picture/table?{self._table.number}",
                "corner": table.corner_mm,
                "size": [side * table.mm_per_px for side in table.grey.shape[::-1]],
            }

    def light_url(self, light: Grey | None) -> str | None:
        self._light.replace(light)
        return None if light is None else f"/picture/light?{self._light.number}"

    def encoded(self, name: str) -> tuple[bytes, str] | None:
        picture = {"table": self._table, "light": self._light}.get(name)
        return picture.encoded() if picture else None


def inline(grey: Grey) -> str:
    """A small picture, as a URL that holds it."""
    return f"data:image/jpeg;base64,{base64.b64encode(cv2.imencode('.jpg', grey)[1].tobytes()).decode()}"
