"""The test bench: many bouts between two bots, in arenas drawn as the league draws them."""

from dataclasses import dataclass, field
from functools import cache

from companion.games.blogbots.arena import Arena, Entrant, begin, draw_arena
from companion.games.blogbots.bout import Bout, Chance
from companion.games.blogbots.building import DESIGNS, entrant_of
from companion.games.blogbots.data import HOUSE_RULES, House
from companion.games.blogbots.turns import fight

BOUTS = 200


@dataclass
class Sparring:
    """The same seeds are used each time, so a change in the figures comes from a change in the bot."""

    mine: Entrant
    partner: Entrant
    house: House
    arena: Arena | None = None
    bouts: int = 0
    wins: int = 0
    turns: int = 0
    drove_out: int = 0
    """Bouts that it ended outside the arena."""
    fired: list[int] = field(default_factory=list)
    """For each line, the times that it ran."""
    won: list[bool] = field(default_factory=list)
    """For each bout so far."""

    def bout(self, number: int) -> Bout:
        """One of its bouts, not yet fought."""
        return begin((self.mine, self.partner), self.arena or _arena(number), self.house, number)

    def run(self, count: int = BOUTS) -> "Sparring":
        for seed in range(self.bouts, min(self.bouts + count, BOUTS)):
            bout = fight(self.bout(seed))
            bot = bout.seated(0)
            self.bouts, self.turns = self.bouts + 1, self.turns + bout.turn
            self.wins += bout.winner == 0
            self.won.append(bout.winner == 0)
            self.drove_out += not bout.inside(bot.space)
            self.fired = [
                now + was for now, was in zip(bot.fired, self.fired or [0] * len(bot.fired), strict=True)
            ]
        return self


@cache
def _arena(seed: int) -> Arena:
    return draw_arena(Chance(BOUTS + seed))


def _ready_made() -> None:
    bots = [entrant_of(design.name, design.figures) for design in DESIGNS]
    for number in range(5):
        Sparring(bots[number], bots[number + 1], HOUSE_RULES.standard).run()


def _stalemates() -> None:
    idle = entrant_of("Idle", DESIGNS[0].figures).model_copy(
        update={"script": ("if turn 999 then turn",) * 10}
    )
    for _ in range(5):
        Sparring(idle, idle, HOUSE_RULES.standard, Arena()).run()


BENCHMARKS = {
    "BlogBots: 1,000 bouts of ready-made bots": _ready_made,
    "The same, with ten idle lines each, to sudden death": _stalemates,
}
