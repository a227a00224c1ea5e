"""Each form of ask, put to the table as a prompt. One of these lives for as long as its ask is open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any

from companion.core.asks import Answer, Choose, Laid, Move, Option, Roll, Scatter
from companion.core.dice import Pool, percent
from companion.core.match import Match
from companion.core.plane.geometry import Point
from companion.core.rulings import Outlook, Refused, Shape, arc
from companion.play.referee.piece_positions import PiecePositions
from companion.play.referee.ruler_path import RulerPath
from companion.play.referee.scene import Choice, Prompt
from companion.play.tracking.table_tracking import TableTracking

MOST_KEYS, BACK = 15, "\N{BLACK LEFT-POINTING TRIANGLE}"
SCATTER_VIEW_MM = 90.0
WAITING = "Waiting for hands\N{HORIZONTAL ELLIPSIS}"


@dataclass
class Question:
    match: Match[Any]
    answer: Callable[[Answer], None]
    choice: Callable[..., Choice]

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def tick(self) -> None:
        """Answers, if a press was waiting for the table to be still."""

    def touch(self, stroke: Sequence[Point], lifted: bool) -> bool:
        """Whether this question took a finger on the table for itself."""
        return False

    def is_moving(self, tag: int) -> bool:
        """Whether it takes a piece that has left its place for an answer, so that this is no nudge."""
        return False

    def close(self) -> None:
        """Its ask is no longer open."""


@dataclass
class Choosing(Question):
    ask: Choose

    def prompt(self) -> Prompt:
        ask, reopened = self.ask, self.match.overruling

        def offer(option: Option[Any]) -> Choice:
            overruled = option is not ask.legal[0] if reopened else not option.legal
            answer = Answer(option=option.key, overruled=overruled)
            return self.choice(option.label, partial(self.answer, answer), option.detail)

        barred = [option for option in ask.options if not option.legal]
        return Prompt(
            kind="overrule" if reopened else "close" if ask.close else "choose",
            title=ask.title,
            seat=ask.seat,
            headline="Overrule" if reopened else "Too close to call" if ask.close else "",
            detail="" if reopened or (ask.close and len(ask.legal) > 2) else ask.detail,
            verdict="close" if ask.close else None,
            choices=tuple(map(offer, ask.legal + barred if reopened else ask.legal)),
            overrules=() if reopened else tuple(map(offer, barred)),
            why=ask.why,
            guides=(*ask.shapes, *ask.legal[0].shapes),
        )


@dataclass
class Rolling(Question):
    ask: Roll
    luck: Random
    _faces: list[int] = field(default_factory=list)
    _first_key: int = 0

    def _give(self, answer: Answer) -> None:
        """Anything but the roll from before an undo is the players' call."""
        kept = self.match.kept_roll
        self.answer(
            answer.model_copy(update={"overruled": kept is not None and kept.rolled != answer.rolled})
        )

    def _fresh(self) -> None:
        """Dice that have been tapped in stand."""
        faces = self.ask.dice.roll(self.luck)
        self._give(Answer(faces=(*self._faces, *faces[len(self._faces) :])))

    def _tapped(self, number: int) -> None:
        if not isinstance(self.ask.dice, Pool):
            self._give(Answer(total=number))
        elif len(self._faces) + 1 < len(self.ask.dice.sides):
            self._faces.append(number)
        else:
            self._give(Answer(faces=(*self._faces, number)))

    @property
    def _dreaded(self) -> bool:
        """The roller wants to stay under what the roll needs, as with wounds."""
        return self.ask.needs is not None and self.ask.hope == "low" and not self.ask.or_lower

    @property
    def _odds(self) -> str:
        ask = self.ask
        if ask.needs is None:
            return ""
        target = ask.dice.spell((ask.needs,), ask.needs)
        if self._dreaded:
            return f"Under {target}, {percent(1 - ask.chance)}"
        return f"Needs {target}, {percent(ask.chance)}"

    def _keys(self, numbers: list[int]) -> list[Choice]:
        """Where they do not all fit, the last key leads on to the higher ones, and at the end back."""
        turn = []
        if len(numbers) > MOST_KEYS:
            after = self._first_key + MOST_KEYS - 1
            label, to = (f"{numbers[after]}+", after) if after < len(numbers) else (BACK, 0)
            turn = [self.choice(label, partial(setattr, self, "_first_key", to))]
            numbers = numbers[self._first_key : after]
        spell, made_by = self.ask.dice.spell, self.ask.made_by
        keys = (
            self.choice(spell((n,), n), partial(self._tapped, n), good=made_by(n) != self._dreaded)
            for n in numbers
        )
        return [*keys, *turn]

    def _pool_keys(self, pool: Pool) -> list[Choice]:
        """Every key keeps its place from die to die, so that a quick finger can be trusted."""
        numbers, sides = list(range(1, max(pool.sides) + 1)), pool.sides[len(self._faces)]
        keys = [replace(key, enabled=n <= sides) for n, key in zip(numbers, self._keys(numbers), strict=True)]
        erase = replace(self.choice("\N{ERASE TO THE LEFT}", self._faces.clear), enabled=bool(self._faces))
        return [*keys, erase] if len(pool.sides) > 1 else keys

    def prompt(self) -> Prompt:
        ask, dice, kept = self.ask, self.ask.dice, self.match.kept_roll
        main = self.choice("Roll the rest" if self._faces else "Roll", self._fresh)
        if kept and not self._faces:
            main = self.choice(
                f"Keep {ask.accept(kept)}", partial(self.answer, kept), "Rolled before the undo"
            )
        if isinstance(dice, Pool):
            keys, number = self._pool_keys(dice), len(self._faces)
            caption = f"Real dice? Tap die {number + 1} of {len(dice.sides)}, a d{dice.sides[number]}."
        else:
            wanted = ask.counting or ("the face" if dice.count == 1 else "the total")
            keys, caption = self._keys(list(dice.ways)), f"Real {dice.name}? Tap {wanted}."
        return Prompt(
            kind="roll",
            title=ask.title,
            seat=ask.seat,
            headline=self._odds,
            detail=f"So far: {', '.join(map(str, self._faces))}" if self._faces else ask.detail,
            choices=(main,),
            keys=tuple(keys),
            keys_caption=caption,
            overrules=(self.choice("Roll again", self._fresh),) if kept else (),
            why=ask.why,
            guides=tuple(ask.shapes),
        )


@dataclass
class Moving(Question):
    ask: Move
    pieces: PiecePositions
    _waiting: bool = False

    def tick(self) -> None:
        if self._waiting and self.pieces.at_rest(self.ask.tag):
            self._waiting = False
            seen = self.pieces.seen(self.ask.tag)
            if seen and self.ask.check(seen).verdict == "legal":
                self.answer(Answer(seen=seen))

    def _confirm(self, overruled: bool = False) -> None:
        """Takes the pose as it is now, which may be a frame newer than the button."""
        if self.pieces.at_rest(self.ask.tag):
            self.answer(Answer(seen=self.pieces.seen(self.ask.tag), overruled=overruled))
        else:
            self._waiting = True

    def prompt(self) -> Prompt:
        ask, seen = self.ask, self.pieces.seen(self.ask.tag)
        prompt = partial(Prompt, kind=ask.motion, title=ask.title, seat=ask.seat, guides=tuple(ask.shapes))
        confirm = self.choice(
            WAITING if self._waiting else "Confirm", partial(setattr, self, "_waiting", True)
        )
        if seen is None:
            detail = "Uncover the counter, or drag it on the screen."
            return prompt(headline="Out of sight", detail=detail, choices=(confirm,), why=ask.why)
        check, at_rest = ask.check(seen), self.pieces.at_rest(ask.tag)
        if at_rest:
            labels = {"legal": "Confirm", "close": "Allow it", "illegal": "Use nearest legal"}
            confirm = self.choice(check.offer or labels[check.verdict], self._confirm)
        allow = self.choice("Allow it as it stands", partial(self._confirm, overruled=True))
        return prompt(
            headline=check.headline,
            detail=f"Too close to call. {check.detail}" if check.verdict == "close" else check.detail,
            verdict=None if check.offer else check.verdict,
            outlook=check.outlook,
            choices=(confirm,),
            overrules=(allow,) if at_rest and check.verdict == "illegal" else (),
            why=check.why,
            shapes=tuple(check.shapes),
        )


@dataclass
class Steering(Question):
    ruler_path: RulerPath
    tracking: TableTracking
    _waiting: bool = False

    @property
    def _still(self) -> bool:
        return not self.ruler_path.by_camera or bool(self.tracking.reading and self.tracking.reading.settled)

    def tick(self) -> None:
        if self._waiting and self._still:
            self._waiting = False
            if not self.ruler_path.path().trouble:
                self._commit()

    def _commit(self) -> None:
        """A second press does not wait, for a table that someone will not leave alone."""
        if not (self._still or self._waiting):
            self._waiting = True
            return
        path, self._waiting = self.ruler_path.path(), False
        if path.laid is None:
            raise Refused(path.trouble)
        self.answer(Answer(bends=path.laid.bends, braking=path.laid.braking))

    def touch(self, stroke: Sequence[Point], lifted: bool) -> bool:
        self.ruler_path.drag(stroke, lifted)
        return True

    def close(self) -> None:
        self.ruler_path.close()

    def prompt(self) -> Prompt:
        ruler_path, ask, path = self.ruler_path, self.ruler_path.ask, self.ruler_path.path()
        length = ask.units - ruler_path.braking
        check = ask.check(path.laid or Laid((0,) * length, ruler_path.braking))
        headline, detail, verdict = check.headline, check.detail, check.verdict
        if path.laid is None:
            headline, detail = (
                "Not allowed" if path.illegal else f"Lay {length} unit{'s' * (length > 1)}",
                path.trouble,
            )
            verdict = "illegal"
        elif path.trouble and verdict == "legal":
            detail, verdict = f"Too close to call. {path.trouble}", "close"
        label = "Commit as counted" if verdict == "close" else "Commit"
        if verdict == "legal" and ask.steerable and check.outlook is Outlook.BAD:
            label = "Commit anyway"
        brakes = [
            self.choice(name, partial(setattr, ruler_path, "braking", to))
            for name, to in (("Brake less", ruler_path.braking - 1), ("Brake more", ruler_path.braking + 1))
            if 0 <= to <= ask.most_braking
        ]
        return Prompt(
            kind="ruler" if ask.steerable else "slide",
            title=ask.title,
            seat=ask.seat,
            headline=headline,
            detail=detail,
            verdict=verdict if path.laid or path.illegal else None,
            outlook=check.outlook if path.laid else Outlook.OPEN,
            choices=(self.choice(WAITING if self._waiting else label, self._commit),),
            keys=tuple(brakes),
            keys_caption=f"Length {length}"
            + (f", after braking {ruler_path.braking}" if ruler_path.braking else ""),
            why=check.why,
            shapes=tuple(check.shapes) if path.laid else _faint(check.shapes[:1]),
            reach_mm=ask.units * ruler_path.unit_mm,
        )


def _faint(shapes: Sequence[Shape]) -> tuple[Shape, ...]:
    return tuple(shape.model_copy(update={"tone": "faint"}) for shape in shapes)


@dataclass
class Scattering(Question):
    ask: Scatter
    _points: list[Point] = field(default_factory=list)

    def touch(self, stroke: Sequence[Point], lifted: bool) -> bool:
        if lifted:
            self._points = [*self._points, self.ask.nearest(stroke[-1])][-self.ask.count :]
        return True

    def _confirm(self) -> None:
        self.answer(Answer(points=tuple(self._points or [self.ask.suggested])))

    def prompt(self) -> Prompt:
        ask = self.ask
        return Prompt(
            kind="scatter",
            title=ask.title,
            seat=ask.seat,
            detail=f"{ask.detail} Tap where {'each goes' if ask.count > 1 else 'it goes'}.",
            choices=(self.choice("Confirm", self._confirm),),
            why=ask.why,
            shapes=tuple(arc(point, 7, 0, 360, "legal") for point in self._points or [ask.suggested]),
            reach_mm=SCATTER_VIEW_MM,
        )
