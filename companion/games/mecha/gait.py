"""The moves that a bot can make in one round."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.search import Search
from companion.games.mecha.city import SMALL, bot_costs
from companion.games.mecha.data import LOCATIONS
from companion.games.mecha.state import Bot, State

Stance = tuple[Hex, int, int, int]
"""A hex, a facing, the hexes since the last turn, and how many of the hexes to go by are passed."""


class Move(NamedTuple):
    """One way to spend a round. Moves sort cheapest first, then least harmful, then with fewest turns."""

    cost: int
    harm: int
    turns: int
    path: tuple[Hex, ...]
    facing: int
    run: int

    @property
    def end(self) -> Hex:
        return self.path[-1]

    def turned(self, facing: int, cost: int = 0) -> "Move":
        return Move(self.cost + cost, self.harm, self.turns + 1, self.path, facing % 6, 0)


@dataclass(frozen=True)
class Gait:
    """How one bot moves: what each terrain costs it, its speed, and how soon it may turn."""

    board: Board
    costs: Mapping[str, int]
    squashes: bool
    speed: int
    straight: int
    lab: Hex
    bots: frozenset[Hex]
    """The hexes of the other bots that it allows for."""

    def cost(self, cell: Hex) -> int:
        """Nought if it cannot go there. A hex never costs more than a whole move."""
        if cell in self.bots:
            return 0
        return min(1 if cell == self.lab else self.costs.get(self.board.terrain(cell), 0), self.speed)

    def harms(self, cell: Hex) -> bool:
        return self.squashes and self.board.terrain(cell) == SMALL

    def forward(self, move: Move) -> Move:
        ahead = move.end.step(move.facing)
        return self._entering(move, ahead, self.cost(ahead))

    def _entering(self, move: Move, cell: Hex, cost: int) -> Move:
        run = min(move.run + 1, LOCATIONS - 1)
        harm = move.harm + self.harms(cell)
        return Move(move.cost + cost, harm, move.turns, (*move.path, cell), move.facing, run)

    def _onward(self, move: Move) -> Iterator[Move]:
        ahead = move.end.step(move.facing)
        cost = self.cost(ahead)
        if 0 < cost <= self.speed - move.cost:
            yield self._entering(move, ahead, cost)
        if move.run >= self.straight:
            yield move.turned(move.facing + 1)
            yield move.turned(move.facing - 1)
        elif move.cost == 0 and (not cost or self.harms(ahead)):
            yield from (move.turned(move.facing + way, self.speed) for way in (1, -1))

    def moves(
        self, start: Move, by: tuple[Hex, ...] = (), halts: Callable[[Hex], bool] = lambda cell: False
    ) -> list[Move]:
        """Every way to end the round, staying included, having gone by some hexes in order."""
        found = []
        least_harm: dict[Stance, int] = {}
        # Harm is part of the place, since a dearer move is still wanted if it does less harm.
        search = Search[tuple[Stance, int], int, Move]()

        def offer(move: Move, passed: int) -> None:
            while passed < len(by) and move.end == by[passed]:
                passed += 1
            search.offer(((move.end, move.facing, move.run, passed), move.harm), move.cost, move)

        offer(start, 0)
        for (stance, harm), _, move in search:
            if stance in least_harm and least_harm[stance] <= harm:
                continue
            least_harm[stance] = harm
            passed = stance[-1]
            if passed == len(by):
                found.append(move)
            if self.speed and not (len(move.path) > 1 and halts(move.end)):
                for onward in self._onward(move):
                    offer(onward, passed)
        return found


def gait_of(state: State, bot: Bot, bots: frozenset[Hex]) -> Gait:
    chassis = bot.chassis
    costs, squashes = bot_costs(chassis.working("mobility"), chassis.heavy, state.house)
    return Gait(state.board, costs, squashes, chassis.working("speed"), chassis.straight, bot.lab, bots)


def standstill(bot: Bot) -> Move:
    return Move(0, 0, 0, (bot.at,), bot.facing, bot.run)
