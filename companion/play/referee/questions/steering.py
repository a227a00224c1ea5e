"""Steering a car by bending the hinged ruler, and braking."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby

from companion.core.asks import Answer, Laid
from companion.core.plane.geometry import Point
from companion.core.rulings import Outlook, Refused, Shape, line
from companion.core.words import counted
from companion.play.referee.countdown import Pending
from companion.play.referee.prompts import Choice, Prompt, PromptKind
from companion.play.referee.questions.question import WAITING, Question
from companion.play.referee.ruler_path import RulerPath
from companion.play.tracking.table_tracking import TableTracking

PATIENCE = 2.0
"""Players lay a path and then look it over."""
MOST_CHARACTERS = 120
"""What fits on the panel, of the ruling on a path and a suggestion's button together."""


def in_words(laid: Laid) -> str:
    """How to bend a ruler into a path. Players sit all round, so nothing is left or right."""
    parts = [f"Brake {laid.braking}."] if laid.braking else []
    bent = [(hinge, clicks) for hinge, clicks in enumerate(laid.bends) if clicks]
    for is_anticlockwise, run in groupby(bent, key=lambda bend: bend[1] > 0):
        bends = (
            f"{counted(abs(clicks), 'click')} at {f'hinge {hinge}' if hinge else 'the car'}"
            for hinge, clicks in run
        )
        parts.append(f"{'Anticlockwise' if is_anticlockwise else 'Clockwise'} {', '.join(bends)}.")
    if not bent:
        parts.append("Straight on." if laid.bends else "Stop.")
    return " ".join(parts)


@dataclass
class Steering(Question):
    """Rules on the ruler's path as it is laid, and answers when that is committed."""

    ruler_path: RulerPath
    tracking: TableTracking
    _waiting: bool = False
    """Commit was pressed while the table was not still."""

    def __post_init__(self) -> None:
        self._checks = lru_cache(16)(self.ruler_path.ask.check)
        self._left_over = self.ruler_path.seen_path()
        """A path that lay there before the question was put is no answer to it."""
        suggest = self.ruler_path.ask.suggest
        self._suggested = suggest() if suggest else None

    def pending(self) -> Pending | None:
        if not (self.ruler_path.by_camera and self._still):
            return None
        laid = self.ruler_path.seen_path()
        self._left_over = self._left_over if laid == self._left_over else None
        if laid and laid != self._left_over and self._checks(laid).needs_no_press:
            return Pending(laid, self._commit, PATIENCE)
        return None

    @property
    def _still(self) -> bool:
        reading = self.tracking.reading
        return not self.ruler_path.by_camera or bool(reading and reading.settled)

    def tick(self) -> None:
        if self._waiting and self._still:
            self._waiting = False
            if not self.ruler_path.path().trouble:
                self._commit()

    def _commit(self) -> None:
        """Answers once the table is still. A second press does not wait, for a table that never is."""
        self._waiting = not (self._still or self._waiting)
        if self._waiting:
            return
        path = self.ruler_path.path()
        if path.laid is None:
            raise Refused(path.trouble)
        self.answer(Answer(bends=path.laid.bends, braking=path.laid.braking))

    def _brake(self, units: int) -> None:
        self.ruler_path.braking = units

    def touch(self, stroke: Sequence[Point], lifted: bool) -> bool:
        self.ruler_path.drag(stroke, lifted)
        return True

    def close(self) -> None:
        self.ruler_path.close()

    def _suggestion(self, detail: str) -> tuple[str, tuple[Choice, ...], tuple[Shape, ...]]:
        """The suggested line as words to add to the prompt or else as a button, and as it is drawn."""
        laid = self._suggested
        if laid is None:
            return "", (), ()
        words = in_words(laid)
        joints = self.ruler_path.joints(laid)
        drawn = (Shape(points=tuple(joints), tone="close", style="arrow"),) if laid.bends else ()
        shapes = (*drawn, line(joints[-1], joints[-1], "close", "Suggested"))
        if self.ruler_path.has_real_ruler:
            return f"\nSuggested: {words}", (), shapes
        take = partial(self.answer, Answer(bends=laid.bends, braking=laid.braking))
        has_room = len(detail) + len(words) <= MOST_CHARACTERS
        label = f"Suggested line: {self._checks(laid).headline.lower()}"
        return "", (self.offer("suggested", label, take, words if has_room else ""),), shapes

    def prompt(self) -> Prompt:
        ask = self.ruler_path.ask
        path = self.ruler_path.path()
        braking = self.ruler_path.braking
        length = ask.units - braking
        check = self._checks(path.laid or Laid((0,) * length, braking))
        headline, detail, verdict = check.headline, check.detail, check.verdict
        if path.laid is None:
            headline = "Not allowed" if path.illegal else f"Lay {counted(length, 'unit')}"
            detail = path.trouble
            verdict = "illegal"
        elif path.trouble and verdict == "legal":
            detail = f"Too close to call. {path.trouble}"
            verdict = "close"
        label = "Commit as counted" if verdict == "close" else "Commit"
        if verdict == "legal" and ask.steerable and check.outlook is Outlook.BAD:
            label = "Commit anyway"
        brakes = tuple(
            self.offer(f"brake-{way}", f"Brake {way}", partial(self._brake, to))
            for way, to in (("less", braking - 1), ("more", braking + 1))
            if 0 <= to <= ask.most_braking
        )
        faint = (shape.model_copy(update={"tone": "faint"}) for shape in check.shapes[:1])
        advice, take_it, suggested = self._suggestion(detail)
        return Prompt(
            kind=PromptKind.RULER if ask.steerable else PromptKind.SLIDE,
            title=ask.title,
            seat=ask.seat,
            headline=headline,
            detail=detail + advice,
            verdict=verdict if path.laid or path.illegal else None,
            outlook=check.outlook if path.laid else Outlook.OPEN,
            choices=(self.offer("confirm", WAITING if self._waiting else label, self._commit), *take_it),
            keys=brakes,
            keys_caption=f"Length {length}" + (f", after braking {braking}" if braking else ""),
            why=check.why,
            shapes=tuple(check.shapes if path.laid else faint),
            guides=suggested,
            reach_mm=ask.units * self.ruler_path.unit_mm,
        )
