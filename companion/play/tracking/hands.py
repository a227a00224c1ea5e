"""The hands that move the pieces: the players' own, or the app's on the simulated table."""

from collections.abc import Sequence
from random import Random

import numpy as np

from calibration.print.hex_bases import SKIRT_HEX_MM, Base, tags_on
from calibration.print.standard_kit import SKIRT_IDS
from companion.core.plane.geometry import Outline, Pose
from vision.arrays import Colour
from vision.dice.kinds import DieKind
from vision.sim.dice import thrown
from vision.sim.scenes import lay_ruler
from vision.sim.table import SimTable
from vision.table.kit import Ruler


class Hands:
    """The players' hands. The app cannot move a real piece, so asking it to does nothing."""

    simulated = False

    def pose_of(self, tag: int) -> Pose | None:
        """Where the app last put a piece down."""
        return None

    def put(self, tag: int, pose: Pose) -> bool:
        """Puts a piece down, and returns whether that could be done."""
        return False

    def lift(self, *tags: int) -> None:
        """Takes pieces off the table."""

    def suit_hexes(self, size_mm: float | None) -> None:
        """From now on, puts down the bases that go with hexes of this size."""

    def put_obstacles(self, outlines: Sequence[Outline]) -> None:
        """Replaces the obstacles on the table."""

    def lay_ruler(self, ruler: Ruler, start: Pose, bends_deg: Sequence[float]) -> None:
        """Lays a hinged ruler from `start`, with these bends at its hinges."""

    def throw(self, kinds: Sequence[DieKind], luck: Random) -> None:
        """Picks up any dice, and throws these."""

    def project(self, picture: Colour | None) -> None:
        """Shows a picture on the simulated table's projector. A real one shows the page that it is sent."""


class SimulatedHands(Hands):
    """The app's hands. What they move is rendered, and the real tracker reads it from the pictures."""

    simulated = True

    def __init__(self, table: SimTable) -> None:
        self.table = table
        self._counters: dict[int, int] = {}
        """For each piece that is shown as a flat counter, the tag on that counter."""

    def suit_hexes(self, size_mm: float | None) -> None:
        """A skirt's tag would lie in the next hex of a small grid, so there pieces are flat counters."""
        kit = self.table.kit
        counters = {}
        if size_mm is not None and size_mm < SKIRT_HEX_MM:
            skirted = (kit.pieces[tag] for tag in kit.twins if tag in SKIRT_IDS)
            counters = {piece.id: flat.id for piece in skirted for flat in tags_on(kit, piece, Base.COUNTER)}
        if counters != self._counters:
            self.lift(*counters, *self._counters)
            self._counters = counters

    def pose_of(self, tag: int) -> Pose | None:
        shown = self._counters.get(tag, tag)
        return Pose(*self.table.poses[shown]) if shown in self.table.poses else None

    def put(self, tag: int, pose: Pose) -> bool:
        self.table.put(self._counters.get(tag, tag), pose)
        return True

    def lift(self, *tags: int) -> None:
        for tag in tags:
            self.table.remove(self._counters.get(tag, tag))

    def put_obstacles(self, outlines: Sequence[Outline]) -> None:
        self.table.set_obstacles(outlines)

    def lay_ruler(self, ruler: Ruler, start: Pose, bends_deg: Sequence[float]) -> None:
        lay_ruler(self.table, ruler, start, bends_deg)

    def throw(self, kinds: Sequence[DieKind], luck: Random) -> None:
        table = self.table
        area_mm = np.array([anchor.at_mm for anchor in table.kit.anchor])
        table.put_dice(thrown(kinds, luck, table.view, area_mm, [pose[:2] for pose in table.poses.values()]))

    def project(self, picture: Colour | None) -> None:
        self.table.project(picture)
