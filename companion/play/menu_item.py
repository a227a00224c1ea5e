"""A line of a menu outside a game, such as one in the league's workshop or the camera's wizard."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class MenuItem:
    """A label, what picking it does, and a smaller line to go under it."""

    label: str
    act: Callable[[], None] = field(compare=False)
    detail: str = ""
