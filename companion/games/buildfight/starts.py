"""Where suits start and come back, and what a scenario changes about them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, ValidationError

from companion.core.asks import Asking, Step
from companion.core.game import Setup
from companion.core.hexes.asks import PickHex, pick_hex
from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Pose
from companion.core.rulings import Refused, Ruling
from companion.core.situations import Given
from companion.games.buildfight.data import WALLS, why
from companion.games.buildfight.ground import nearest_enemy, vacant
from companion.games.buildfight.state import State, Task
from companion.games.buildfight.suit import Suit


class Brief(Given):
    """The `brief` of a scenario."""

    hp_percent: tuple[Annotated[int, Field(ge=10, le=250)], ...] = ()
    """Of its frame's HP, for each side in order."""
    comeback: bool = False

    @classmethod
    def of(cls, setup: Setup) -> "Brief":
        try:
            brief = cls.model_validate(setup.brief)
        except ValidationError as error:
            fault = error.errors()[0]
            reason = (
                "is not one of hp_percent, comeback" if fault["type"] == "extra_forbidden" else fault["msg"]
            )
            raise Refused(f"brief, {str(fault['loc'][0])[:40]}: {reason}") from None
        if brief.comeback and not (setup.mission and setup.mission.rounds):
            raise Refused("brief, comeback: it needs a goal with `rounds`, or the game might never end")
        return brief

    def hp_of(self, suit: Suit) -> int:
        percent = self.hp_percent[suit.seat] if suit.seat < len(self.hp_percent) else 100
        return -(-suit.hp * percent // 100)


def set_at(board: Board, suit: Suit, start: Pose, others: Sequence[Suit]) -> None:
    """Puts a suit where a scenario starts it. Raises Refused if it cannot stand there."""
    cell = board.grid.hex_at(start.at)
    if board.terrain(cell) not in WALLS and all(other.at != cell for other in others):
        suit.at = suit.home = cell
        suit.facing = board.grid.facing_of(start.heading_deg)
        return
    reason = "a suit cannot stand" if board.terrain(cell) in WALLS else "another suit starts"
    raise Refused(f"start: side {suit.seat + 1} is on {cell.name}, where {reason}")


def _starts(state: State) -> list[Hex]:
    """The free corners, or else the free middles of edges, or else anywhere. Walls shift a start inward."""
    board = state.board
    right, far = len(board.rows[0]) - 1, len(board.rows) - 1
    ground = [cell for cell in board.hexes() if board.terrain(cell) not in WALLS]
    corners = [(0, 0), (right, far), (0, far), (right, 0)]
    middles = [(right // 2, 0), (right - right // 2, far), (0, far // 2), (right, far - far // 2)]
    for places in (corners, middles):
        if free := vacant(state, dict.fromkeys(min(ground, key=Hex.at(*place).distance) for place in places)):
            return free
    return vacant(state, ground)


def _inward(board: Board, cell: Hex) -> int:
    return cell.directions_to(Hex.at(len(board.rows[0]) // 2, len(board.rows) // 2))[0]


def set_out(state: State, suit: Suit) -> Asking[bool]:
    """Asks where a suit starts. False if there is no room for it."""
    if not (cells := _starts(state)):
        return False
    cell = max(cells, key=lambda cell: nearest_enemy(state, suit, cell))
    if len(cells) > 1:
        title = f"Where does {suit.name} start?"
        ask = PickHex(
            key="start",
            seat=suit.seat,
            title=title,
            why=why("start"),
            board=state.board,
            allowed=cells,
            suggested=cell,
            thing=suit.tag,
        )
        cell = (yield from pick_hex(ask)) or cell
    suit.at = suit.home = cell
    suit.facing = _inward(state.board, cell)
    yield Ruling(text=f"{suit.name} starts on {cell.name}.", why=why("start"))
    return True


def come_back(state: State, task: Task) -> Step:
    """Sets a suit that was knocked out on its start again, or as near as there is room."""
    suit = state.owner(task.tag)
    if suit.home and (cells := vacant(state, state.board.hexes())):
        suit.at = cell = min(cells, key=suit.home.distance)
        suit.facing = _inward(state.board, cell)
        yield Ruling(text=f"{suit.name} comes back on {cell.name}.", why=why("comeback"))
