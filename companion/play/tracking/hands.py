"""The hands that move the pieces: the players' own, or the app's on the simulated table."""

from collections.abc import Sequence

from companion.core.plane.geometry import Outline, Pose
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

    def put_obstacles(self, outlines: Sequence[Outline]) -> None:
        """Replaces the obstacles on the table."""

    def lay_ruler(self, ruler: Ruler, start: Pose, bends_deg: Sequence[float]) -> None:
        """Lays a hinged ruler from `start`, with these bends at its hinges."""


class SimulatedHands(Hands):
    """The app's hands. What they move is rendered, and the real tracker reads it from the pictures."""

    simulated = True

    def __init__(self, table: SimTable) -> None:
        self.table = table

    def pose_of(self, tag: int) -> Pose | None:
        return Pose(*self.table.poses[tag]) if tag in self.table.poses else None

    def put(self, tag: int, pose: Pose) -> bool:
        self.table.put(tag, pose)
        return True

    def lift(self, *tags: int) -> None:
        for tag in tags:
            self.table.remove(tag)

    def put_obstacles(self, outlines: Sequence[Outline]) -> None:
        self.table.set_obstacles(outlines)

    def lay_ruler(self, ruler: Ruler, start: Pose, bends_deg: Sequence[float]) -> None:
        lay_ruler(self.table, ruler, start, bends_deg)
