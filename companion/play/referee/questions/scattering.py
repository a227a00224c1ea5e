"""Saying where untagged things lie, such as debris, by tapping the table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from companion.core.asks import Answer, Scatter
from companion.core.plane.geometry import Point
from companion.core.rulings import arc
from companion.play.referee.prompts import Prompt, PromptKind
from companion.play.referee.questions.question import Question

VIEW_MM = 90.0


@dataclass
class Scattering(Question):
    """Collects the taps, and answers with the last few when they are confirmed."""

    ask: Scatter
    _points: list[Point] = field(default_factory=list)

    def touch(self, stroke: Sequence[Point], lifted: bool) -> bool:
        if lifted:
            self._points = [*self._points, self.ask.nearest(stroke[-1])][-self.ask.count :]
        return True

    def prompt(self) -> Prompt:
        ask = self.ask
        points = tuple(self._points or [ask.suggested])
        return Prompt(
            kind=PromptKind.SCATTER,
            title=ask.title,
            seat=ask.seat,
            detail=f"{ask.detail} Tap where {'each goes' if ask.count > 1 else 'it goes'}.",
            choices=(self.offer("confirm", "Confirm", partial(self.answer, Answer(points=points))),),
            why=ask.why,
            shapes=tuple(arc(point, 7, 0, 360, "legal") for point in points),
            reach_mm=VIEW_MM,
        )
