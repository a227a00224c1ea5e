"""What passes between the presenter and a front end: a scene one way, and a gesture the other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from pydantic import TypeAdapter

from companion.core.plane.geometry import Point
from companion.core.rulings import Shape, Why
from companion.core.views import Result, View
from companion.play.referee.drawing_plan import Plan
from companion.play.referee.framing import Framing
from companion.play.referee.moment import Said
from companion.play.referee.prompts import Choice, Nudge, Prompt
from companion.play.referee.result_cards import ResultCard

SHARED_SCREEN = None
"""Stands for the panel wherever a seat is wanted. It may act for any seat, and covers each one's secrets."""
NO_SEAT = -1
"""The actor of a choice that only the shared screen may take."""


class Tool(StrEnum):
    """The ids of the choices that belong to the presenter, and not to a game's question."""

    TAPE = "tape"
    UNDO = "undo"
    WHY_QUESTION = "why-question"
    WHY_RULINGS = "why-rulings"
    EARLIER = "earlier"
    LATER = "later"
    OVERRULE = "overrule"
    BACK = "back-to-question"
    NEXT_TURN = "bout-next-turn"
    AT_SPEED = "bout-at-speed"
    TO_THE_END = "bout-to-the-end"


def move_marker_id(tag: int) -> str:
    """The id of the tool that puts a marker, such as a mine, somewhere else."""
    return f"move-marker:{tag}"


@dataclass(frozen=True)
class Reason:
    """The rule behind one ruling, or behind the open question."""

    why: Why
    shapes: tuple[Shape, ...]
    said: Said | None = None
    """None for the open question."""
    can_overrule: bool = False


@dataclass(frozen=True)
class Explanation:
    """One page of Why, with the choices that turn the page, overrule or close it."""

    reason: Reason
    choices: tuple[Choice, ...]


@dataclass(frozen=True, kw_only=True)
class Scene:
    """Everything that one seat is shown. It is plain data, and holds no other seat's secret."""

    seat: int | None
    version: int
    """Goes back with each choice or gesture, so that one made for an earlier question is dropped."""
    view: View
    prompt: Prompt
    hint: str
    """How to answer with a finger, where that is the way to answer."""
    tip: str
    """The advice of a guided game."""
    marker_advice: str
    """Which paper markers to put down, move or take away. Play does not wait for it."""
    plan: Plan
    framing: Framing
    rulings: tuple[Said, ...]
    card: ResultCard | None
    nudge: Nudge | None
    explanation: Explanation | None
    tools: tuple[Choice, ...]
    camera_status: str
    camera_warning: str
    result: Result | None

    @property
    def choices(self) -> tuple[Choice, ...]:
        """Every choice on offer. A prompt's overrules are not, until Overrule has been asked for."""
        accept = (self.nudge.accept,) if self.nudge else ()
        pages = self.explanation.choices if self.explanation else ()
        faces = (key for row in self.prompt.tray for key in row.keys)
        return (*self.prompt.choices, *self.prompt.keys, *faces, *accept, *pages, *self.tools)

    def offers(self, choice_id: str) -> bool:
        """Whether this scene's seat may take that choice."""
        return any(
            choice.id == choice_id and choice.enabled and may_act(self.seat, choice.actor)
            for choice in self.choices
        )

    def without_others_choices(self) -> "Scene":
        """The same scene, less every choice that its seat may not take. The room may take none."""

        def own(choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
            return tuple(each for each in choices if self.seat != NO_SEAT and may_act(self.seat, each.actor))

        prompt = self.prompt
        prompt = replace(
            prompt,
            choices=own(prompt.choices),
            keys=own(prompt.keys),
            overrules=own(prompt.overrules),
            tray=tuple(replace(row, keys=own(row.keys)) for row in prompt.tray),
        )
        return replace(self, prompt=prompt, tools=own(self.tools))

    def to_json(self) -> bytes:
        return scene_adapter().dump_json(self)


def may_act(seat: int | None, actor: int | None) -> bool:
    return seat is SHARED_SCREEN or actor in (None, seat)


@cache
def scene_adapter() -> TypeAdapter[Scene]:
    return TypeAdapter(Scene)


@dataclass(frozen=True)
class Gesture:
    """A finger on the picture of the table, in millimetres. A drag is sent again each time that it grows."""

    held: int | None
    """The tag of the piece that the finger went down on."""
    path: Sequence[Point]
    lifted: bool
    tap: bool
