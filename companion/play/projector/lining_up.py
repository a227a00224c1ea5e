"""The steps by which a projector finds the table: dark, then tags, then dark again."""

from enum import Enum, auto

from vision.table.overhead import TableMap
from vision.table.projection import Projection, TagPattern

DARK_S = 1.5
"""Long enough for a picture to reach the projector, and for the camera to show it."""
TAGS_S, GIVE_UP_S = 5.0, 25.0
LOOK_EVERY_S = 0.3
AGREEING_MM = 1.0


class Stage(Enum):
    DARK = auto()
    TAGS = auto()
    CLEARING = auto()
    DONE = auto()


class LiningUp:
    """Is given the camera's pictures and the time. It takes two readings that agree."""

    def __init__(self, size: tuple[int, int], now_s: float) -> None:
        self.pattern = TagPattern(*size)
        self.found: Projection | None = None
        self.stage = Stage.DARK
        self._give_up_s = now_s + GIVE_UP_S
        self._since_s = self._looked_s = now_s
        self._latest: TableMap | None = None
        self._dark: TableMap | None = None
        self._first: Projection | None = None

    def see(self, picture: TableMap) -> None:
        self._latest = picture

    def tick(self, now_s: float) -> None:
        waited_s = now_s - self._since_s
        if self.stage is Stage.CLEARING:
            if waited_s >= DARK_S:
                self.stage = Stage.DONE
        elif self.found or now_s >= self._give_up_s:
            self._enter(Stage.CLEARING, now_s)
        elif self.stage is Stage.DARK:
            if waited_s >= DARK_S and self._latest:
                self._dark = self._latest
                self._enter(Stage.TAGS, now_s)
        elif waited_s >= TAGS_S:
            self._enter(Stage.DARK, now_s)  # Something may have been moved since the dark picture.
        elif self._latest and self._dark and now_s >= self._looked_s + LOOK_EVERY_S:
            self._looked_s = now_s
            reading = self.pattern.find(self._latest, self._dark)
            if reading and self._first and reading.differs_mm(self._first) < AGREEING_MM:
                self.found = reading
            self._first = reading
            self._latest = None

    def _enter(self, stage: Stage, now_s: float) -> None:
        self.stage = stage
        self._since_s = now_s
        self._latest = self._first = None
