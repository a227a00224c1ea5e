"""A line of a menu outside a game, such as one in the league's workshop or the camera's wizard."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class MenuItem:
    label: str
    act: Callable[[], None] = field(compare=False)
    detail: str = ""
