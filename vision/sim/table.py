"""A table whose pieces are moved by calls, and which gives frames like a camera."""

import threading
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Colour, Grey
from vision.sim.dice import SimDie
from vision.sim.projector import Beam
from vision.sim.render import LIGHTS, Light, Renderer
from vision.sim.room import REAL_ROOM, Room
from vision.sim.things import Block, Point, Tag, Thing, hand, hand_shadow, tab_shadow
from vision.table.anchors import mount_from
from vision.table.kit import Kit
from vision.table.optics import Lens, Viewpoint
from vision.table.reading import XYHeading
from vision.table.rig import Rig, Table

MODULE_3 = Lens(
    width=2304, height=1296, fx=1770, fy=1770, cx=1146, cy=655, distortion=(-0.05, 0.03, 0, 0, 0, 0, 0, 0)
)
OBLONG_ROLES = ("car", "cruiser", "model", "figure", "twin", "card", "target")
"""They are drawn as bare tags, since a round base would cover a neighbour that they only touch."""


def overhead(
    lens: Lens = MODULE_3,
    at_mm: tuple[float, float, float] = (535, 285, 1020),
    tilt_deg: tuple[float, float, float] = (0.3, -0.8, 0.6),
) -> Viewpoint:
    """A camera that looks nearly straight down."""
    rotation = cv2.Rodrigues(np.radians(tilt_deg))[0] @ np.diag([1.0, -1, -1])
    return Viewpoint(lens, mount_from(rotation, np.array(at_mm, float)))


def true_rig(view: Viewpoint) -> Rig:
    return Rig(lens=view.lens, table=Table(mount=view.mount))


class SimTable:
    """The kit's anchors start in place. Safe to change from one thread while another reads frames."""

    def __init__(
        self,
        kit: Kit,
        view: Viewpoint | None = None,
        light: Light = LIGHTS["even"],
        seed: int = 0,
        room: Room = REAL_ROOM,
    ) -> None:
        self.kit, self.view = kit, view or overhead()
        self.rig = true_rig(self.view)
        self._light = light
        self._seed = seed
        self._room = room
        self._renderer: Renderer | None = None
        self._lock = threading.Lock()
        self._things: dict[object, Thing] = {}
        self.beam: Beam | None = None
        self.poses: dict[int, XYHeading] = {}
        for anchor in kit.anchor:
            if anchor.at_mm is not None:
                self.put(anchor.id, (*anchor.at_mm, anchor.heading_deg))

    def put(self, tag: int, pose: XYHeading, scale: float = 1.0) -> None:
        size_mm, height_mm = self.kit.tags[tag]
        piece = self.kit.pieces.get(tag)
        offset = piece.offset_at(pose[2]) if piece else 0j
        x_mm, y_mm, base_mm = pose[0] + offset.real, pose[1] + offset.imag, piece.base_mm if piece else 0
        if piece and piece.role in OBLONG_ROLES:
            base_mm = 0
        self.poses[tag] = pose
        self.add(
            tag,
            Tag(self.kit.dictionary, tag, size_mm * scale, x_mm, y_mm, pose[2], height_mm, base_mm * scale),
        )

    def add(self, key: object, thing: Thing) -> None:
        with self._lock:
            self._things[key] = thing

    def remove(self, key: object) -> None:
        with self._lock:
            self._things.pop(key, None)
            if isinstance(key, int):
                self.poses.pop(key, None)

    def reach(self, x_mm: float, y_mm: float) -> None:
        """Holds a hand over a point until `remove("hand")`."""
        self.add("hand", hand(x_mm, y_mm, self.view.at_mm[1] - 0.8 * self.view.at_mm[2]))

    @property
    def has_hand(self) -> bool:
        return "hand" in self._things

    def set_obstacles(self, outlines: Sequence[Sequence[Point]]) -> None:
        with self._lock:
            self._things = {key: thing for key, thing in self._things.items() if not isinstance(key, tuple)}
        for index, outline in enumerate(outlines):
            self.add(("obstacle", index), Block(tuple(outline), 1, 0.6))

    @property
    def dice(self) -> list[SimDie]:
        with self._lock:
            return [key for key in self._things if isinstance(key, SimDie)]

    def put_dice(self, dice: Sequence[SimDie]) -> None:
        """Replaces the dice on the table."""
        with self._lock:
            self._things = {key: thing for key, thing in self._things.items() if not isinstance(key, SimDie)}
            self._things.update({die: die for die in dice})

    def project(self, picture: Colour | None) -> None:
        """Throws a picture on the table from a projector at a slant. None switches it off."""
        self.beam = None if picture is None else Beam(picture)

    def knock(self, view: Viewpoint) -> None:
        self.view, self._renderer = view, None

    def read(self) -> Grey:
        renderer = self._renderer = self._renderer or Renderer(self.view, self._light, self._seed, self._room)
        with self._lock:
            things = list(self._things.values())
            reaching = self._things.get("hand")
        if self._room.shadows:
            things += [tab_shadow(thing) for thing in things if isinstance(thing, Tag) and thing.base_mm]
            things += [hand_shadow(reaching)] if isinstance(reaching, Block) else []
        return renderer.frame(things, self.beam)

    def in_colour(self) -> None:
        """It is drawn in grey."""

    def hold(self, settings: dict[str, float]) -> None:
        """Its focus and exposure are fixed."""

    def lock(self) -> dict[str, float]:
        return {}

    def close(self) -> None:
        self._renderer = None
