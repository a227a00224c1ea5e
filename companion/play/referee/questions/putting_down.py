"""Taking a model or a counter that is put on the map as the answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from companion.core.asks import Answer
from companion.core.hexes.asks import ChooseOrPut, PickHex, Route, Shortcut, Thing, Walk
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Point
from companion.core.rulings import Outlook, Refused
from companion.play.referee.countdown import Pending
from companion.play.referee.piece_positions import PiecePositions
from companion.play.referee.prompts import Prompt
from companion.play.referee.questions.question import Question
from companion.play.referee.questions.walking import STRADDLE
from companion.play.tracking.table_tracking import TableTracking


@dataclass(frozen=True)
class PutDown:
    """A real thing that lies at rest on the map."""

    tag: int
    cell: Hex
    colour: str
    is_new: bool
    is_clear: bool
    """The hand has left it, and it is well inside its hex."""


def lying(
    thing: Thing, pieces: PiecePositions, tracking: TableTracking, also: Sequence[int] = ()
) -> list[PutDown]:
    """Where a thing lies, or each spare counter of its role. `also` are counters to treat as spare."""
    board = pieces.loose.board
    found = []
    for tag in [thing] if isinstance(thing, int) else [*pieces.spares(thing), *also]:
        cell, seen = pieces.loose.hex_of(tag), tracking.piece(tag)
        if board and cell is not None and seen and seen.still:
            cells = board.grid.straddled(
                (seen.x_mm, seen.y_mm), STRADDLE * board.grid.size_mm + seen.error_mm
            )
            is_clear = len(cells) == 1 and not tracking.is_held(tag)
            found.append(
                PutDown(tag, cell, tracking.kit.pieces[tag].colour, pieces.loose.is_new(tag), is_clear)
            )
    return found


@dataclass
class WithShortcuts(Question):
    """Puts a question as usual, until something is put down that stands for one of its options."""

    ask: Walk | ChooseOrPut
    usual: Question
    pieces: PiecePositions
    tracking: TableTracking

    @cached_property
    def _shortcuts(self) -> Sequence[Shortcut]:
        return self.ask.shortcuts()

    def _meant(self) -> list[tuple[Shortcut, PutDown]]:
        if not self.tracking.seeing:
            return []
        meant = [
            (shortcut, put)
            for shortcut in self._shortcuts
            for put in lying(shortcut.thing, self.pieces, self.tracking)
            if put.is_new and put.cell in shortcut.allowed
        ]
        return meant if meant and not self.usual.is_begun() else []

    def _take(self, shortcut: Shortcut, cell: Hex) -> None:
        """Gives the answers that tapping would. A hex that needs thought is left to its own question."""
        for key in shortcut.options:
            self.answer(Answer(option=key))
        ask = self.match.ask
        answer = Answer(hexes=(cell,))
        if not isinstance(ask, PickHex | Walk) or shortcut.thing != (
            ask.tag if isinstance(ask, Walk) else ask.thing
        ):
            return
        try:
            taken = ask.accept(answer)
        except Refused:
            return
        if not isinstance(taken, Route) or taken.outlook is Outlook.CLEAR:
            self.answer(answer)

    def prompt(self) -> Prompt:
        usual = self.usual.prompt()
        meant = self._meant()
        board = self.pieces.loose.board
        if not (meant and board):
            return usual
        choices = [
            self.offer(
                f"put:{number}",
                shortcut.label,
                partial(self._take, shortcut, put.cell),
                ": ".join(filter(None, (f"To {put.cell.name}", shortcut.detail))),
            )
            for number, (shortcut, put) in enumerate(meant)
        ]
        cells = list(dict.fromkeys(put.cell for _, put in meant))
        return replace(
            usual,
            title=f"{choices[0].label}?" if len(choices) == 1 else usual.title,
            guides=(board.shaded(meant[0][0].allowed),),
            headline=f"Hex {cells[0].name}" if len(cells) == 1 else "",
            detail="",
            choices=(*choices, self.offer("not-that", "Something else", self.pieces.loose.leave_all)),
            keys=(),
            overrules=(),
            shapes=(board.shaded(cells, "legal"),),
            ghost=None,
        )

    def pending(self) -> Pending | None:
        match self._meant():
            case []:
                return self.usual.pending()
            case [(shortcut, put)] if put.is_clear:
                return Pending((put.tag, put.cell), partial(self._take, shortcut, put.cell))
        return None

    def tick(self) -> None:
        self.usual.tick()

    def touch(self, stroke: Sequence[Point], lifted: bool) -> bool:
        return self.usual.touch(stroke, lifted)

    def is_moving(self, tag: int) -> bool:
        return self.usual.is_moving(tag)
