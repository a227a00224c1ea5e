"""Picking a hex and laying cards, put to the table as prompts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from companion.core.asks import Answer, Option
from companion.core.hexes.asks import DECLINED, LayCards, PickHex
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Point
from companion.core.rulings import Shape
from companion.play.referee.prompts import Prompt, PromptKind
from companion.play.referee.questions.question import Question
from companion.play.tracking.table_tracking import TableTracking


@dataclass
class PickingHex(Question):
    """Asks for one hex, which is tapped and then confirmed."""

    ask: PickHex
    _picked: Hex | None = None

    @cached_property
    def _guides(self) -> tuple[Shape, ...]:
        allowed = [] if self._anywhere else [self.ask.board.shaded(self.ask.allowed, "plain")]
        return (*allowed, *self.ask.shapes)

    @property
    def _anywhere(self) -> bool:
        return len(self.ask.allowed) == len(self.ask.board.rows) * len(self.ask.board.rows[0])

    def touch(self, stroke: Sequence[Point], lifted: bool) -> bool:
        """Picks the nearest hex that is allowed, since a fingertip is wider than a hex."""
        touched = self.ask.board.grid.hex_at(stroke[-1])
        self._picked = touched if touched in self.ask.allowed else min(self.ask.allowed, key=touched.distance)
        return True

    def prompt(self) -> Prompt:
        ask = self.ask
        cell = self._picked or ask.suggested
        choices = [self.offer("confirm", "Confirm", partial(self.answer, Answer(hexes=(cell,))))]
        if ask.decline:
            choices.append(self.offer_option(Option(DECLINED, None, ask.decline), overruled=False))
        lines = (ask.describe(cell), ask.detail, "Tap a hex." if self._anywhere else "Tap a shaded hex.")
        return Prompt(
            kind=PromptKind.PICK,
            title=ask.title,
            seat=ask.seat,
            headline=f"Hex {cell.name}",
            detail="\n".join(line for line in lines if line),
            choices=tuple(choices),
            why=ask.why,
            guides=self._guides,
            shapes=(ask.board.shaded([cell], "legal"),),
            # Centring on the suggestion would push other shaded hexes out of the view.
            focus=ask.board.grid.centre(cell) if self._picked or self._anywhere else None,
        )


@dataclass
class LayingCards(Question):
    """Asks for a card in each slot. One put under the camera fills its slot, and a tap steps a slot on."""

    ask: LayCards
    tracking: TableTracking

    def __post_init__(self) -> None:
        self._chosen = [slot.chosen for slot in self.ask.slots]
        tags = iter([piece.id for piece in self.tracking.kit.piece if piece.role == "card"])
        self.tags = [[next(tags, -1) for _ in slot.options] for slot in self.ask.slots]
        # Cards that are there already are another bot's, or an old program.
        self._laid = self._left_over = self._in_view()

    def _in_view(self) -> list[list[int]]:
        return [[index for index, tag in enumerate(tags) if self.tracking.piece(tag)] for tags in self.tags]

    @property
    def _advice(self) -> str:
        if not self.tracking.seeing:
            return "Tap a card to change it."
        if any(self._laid) and self._laid == self._left_over:
            return "Lift the cards on the table and lay yours, or tap to change one."
        return "Lay three cards under the camera, or tap to change one."

    def tick(self) -> None:
        if self.tracking.reading and self.tracking.reading.settled:
            before = self._laid
            self._laid = self._in_view()
            for slot, laid in enumerate(self._laid):
                if laid != before[slot]:
                    self._left_over = []
                    self._chosen[slot] = laid[0] if len(laid) == 1 else self._chosen[slot]

    def _step(self, slot: int) -> None:
        self._chosen[slot] = (self._chosen[slot] + 1) % len(self.ask.slots[slot].options)

    def prompt(self) -> Prompt:
        ask = self.ask
        picked = [slot.options[index] for slot, index in zip(ask.slots, self._chosen, strict=True)]
        slots = [
            self.offer(
                f"slot:{n}",
                f"{slot.label}: {option.label}",
                partial(self._step, n),
                "Two cards are face up" if len(self._laid[n]) > 1 else option.detail,
            )
            for n, (slot, option) in enumerate(zip(ask.slots, picked, strict=True))
        ]
        answer = Answer(option="+".join(option.key for option in picked))
        return Prompt(
            kind=PromptKind.CARDS,
            title=ask.title,
            seat=ask.seat,
            detail=self._advice,
            choices=(self.offer("confirm", "Confirm", partial(self.answer, answer)), *slots),
            why=ask.why,
            guides=tuple(ask.shapes),
        )
