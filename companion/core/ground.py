"""The kinds of ground that a game can be played on. Each has its own editor and its own way to move."""

from dataclasses import dataclass

from companion.core.hexes.boards import Atlas, Terrain
from companion.core.table import NamedCourse


@dataclass(frozen=True)
class OpenTable:
    """The bare table, where pieces move freely among any obstacles."""


@dataclass(frozen=True)
class RaceTrack:
    """A course with walls and lines, which is driven with a hinged ruler."""

    courses: tuple[NamedCourse, ...]
    """The ready-made courses."""


@dataclass(frozen=True)
class BoutArena:
    """A row of numbered spaces. Bouts on it run by themselves, and their players keep a league."""


Ground = OpenTable | RaceTrack | Atlas | BoutArena
"""An `Atlas` is the ground of a game that is played on hexes."""


def terrains_of(ground: Ground) -> tuple[Terrain, ...]:
    return ground.terrains if isinstance(ground, Atlas) else ()
