"""Picking a hex and laying cards, put to the table as prompts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from companion.core.asks import Answer
from companion.core.hexes.asks import DECLINED, LayCards, PickHex
from companion.core.hexes.cells import Hex
from companion.core.log import open_step
from companion.core.plane.geometry import Point
from companion.core.rulings import Shape
from companion.play.referee.countdown import Pending
from companion.play.referee.piece_positions import PiecePositions
from companion.play.referee.prompts import Prompt, PromptKind
from companion.play.referee.questions.putting_down import PutDown, lying
from companion.play.referee.questions.question import Question
from companion.play.tracking.table_tracking import TableTracking


@dataclass
class PickingHex(Question):
    """Asks for one hex, which is tapped or has something put on it, and is then confirmed."""

    ask: PickHex
    pieces: PiecePositions
    tracking: TableTracking
    _tapped: Hex | None = None
    _put_when_tapped: frozenset[tuple[int, Hex]] = frozenset()

    def __post_init__(self) -> None:
        self._view = self.match.view()
        self._colour = self._view.pieces[self.ask.seat].colour
        # A counter that answered earlier in this step is not yet in the rules' view, and so looks spare.
        answers = (entry.answer for _, entry in open_step(self.match.log)[2])
        self._answered = {Hex(*answer.hexes[-1]) for answer in answers if answer.hexes}

    @cached_property
    def _guides(self) -> tuple[Shape, ...]:
        allowed = [] if self._anywhere else [self.ask.board.shaded(self.ask.allowed, "plain")]
        return (*allowed, *self.ask.shapes)

    @property
    def _anywhere(self) -> bool:
        return len(self.ask.allowed) == len(self.ask.board.rows) * len(self.ask.board.rows[0])

    def _moved_counters(self) -> dict[int, int]:
        """By marker, the seat's own counters that have been taken from their hexes to be used again."""
        own = (
            each for each in self._view.markers if (each.role, each.seat) == (self.ask.thing, self.ask.seat)
        )
        counters = ((each, self.pieces.counter(each.tag)) for each in own)
        return {
            marker.tag: counter
            for marker, counter in counters
            if counter is not None
            and marker.pose
            and self.pieces.loose.hex_of(counter) != self.ask.board.grid.hex_at(marker.pose.at)
        }

    def is_moving(self, tag: int) -> bool:
        return tag in self._moved_counters()

    def _lying(self) -> list[PutDown]:
        """What may be meant, the likeliest first. A counter of another colour counts only if it is new."""
        if self.ask.thing is None:
            return []
        found = lying(self.ask.thing, self.pieces, self.tracking, [*self._moved_counters().values()])
        meant = (
            put
            for put in found
            if put.is_new or put.colour in ("", self._colour) or put.tag == self.ask.thing
        )
        unused = (put for put in meant if put.cell not in self._answered)
        return sorted(unused, key=lambda put: (not put.is_new, put.colour != self._colour))

    def _put(self) -> list[PutDown]:
        """Those on allowed hexes. A tap outranks them, until something is put somewhere else."""
        found = [put for put in self._lying() if put.cell in self.ask.allowed]
        if self._tapped is not None and {(put.tag, put.cell) for put in found} <= self._put_when_tapped:
            return []
        self._tapped = None
        return found

    def touch(self, stroke: Sequence[Point], lifted: bool) -> bool:
        """Picks the nearest hex that is allowed, since a fingertip is wider than a hex."""
        touched = self.ask.board.grid.hex_at(stroke[-1])
        self._tapped = touched if touched in self.ask.allowed else min(self.ask.allowed, key=touched.distance)
        self._put_when_tapped = frozenset((put.tag, put.cell) for put in self._lying())
        return True

    def pending(self) -> Pending | None:
        """A counter must be the only new one, and no rival's. A player's own model may have stood there."""
        found = self._put()
        if not (found and found[0].is_clear):
            return None
        put, *others = found
        confirm = partial(self.answer, Answer(hexes=(put.cell,)))
        if put.tag == self.ask.thing:
            return Pending(put.cell if put.is_new else self.UNTOUCHED, confirm)
        rivals = {piece.colour for piece in self._view.pieces} - {"", self._colour}
        is_plain = put.is_new and put.colour not in rivals and not any(other.is_new for other in others)
        return Pending((put.tag, put.cell), confirm) if is_plain else None

    def _decline(self) -> None:
        self.pieces.loose.leave_all()
        self.answer(Answer(option=DECLINED))

    def _advice(self, is_put: bool) -> str:
        thing = self.ask.thing
        where = "a hex" if self._anywhere else "a shaded hex"
        if thing is None or not self.tracking.sees_real_table:
            return f"Tap {where}."
        name = f"a {thing} counter" if isinstance(thing, str) else "the model"
        if is_put:
            return f"The camera sees {name} there."
        astray = next((put for put in self._lying() if put.is_new and put.cell not in self.ask.allowed), None)
        fault = f"It cannot go on {astray.cell.name}. " if astray else ""
        return f"{fault}Put {name} on {where}, or tap one."

    def prompt(self) -> Prompt:
        ask = self.ask
        put = self._put()
        picked = put[0].cell if put else self._tapped
        cell = picked or ask.suggested
        choices = [self.offer("confirm", "Confirm", partial(self.answer, Answer(hexes=(cell,))))]
        if ask.decline:
            choices.append(self.offer(f"option:{DECLINED}", ask.decline, self._decline))
        lines = (ask.describe(cell), ask.detail, self._advice(bool(put)))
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
            focus=ask.board.grid.centre(cell),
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
