"""A whole bout from a file, for `umpire judge`."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from companion.core.situations import Folded, Given, Situation, judge_of
from companion.games.blogbots.arena import LAST_SPACE, Entrant, enter, starts
from companion.games.blogbots.bout import HOUSE_SEAT, Bot, Bout, Chance, Trap
from companion.games.blogbots.data import HOUSE_RULES, House, Space
from companion.games.blogbots.machine import Machine
from companion.games.blogbots.puzzle import Bay
from companion.games.blogbots.script import sift
from companion.games.blogbots.turns import fight


def _text(given: Any) -> Any:
    lines = isinstance(given, list) and all(isinstance(line, str) for line in given)
    return "\n".join(given) if lines else given


class _Settings(House, Given):
    traps: dict[Space, Annotated[Trap, Folded]] = Field(default_factory=dict)
    bays: list[Bay] = Field(default_factory=list)
    bumper_sides: bool = False
    landings: list[Space] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _over_the_standard(cls, given: Any) -> Any:
        return HOUSE_RULES.standard.model_dump() | given if isinstance(given, dict) else given


class _Bot(Machine, Given):
    name: str
    start: Space | None = None
    facing: Annotated[Literal["left", "right"], Folded] | None = None
    house: bool = False
    script: Annotated[str, BeforeValidator(_text)] = ""

    @model_validator(mode="after")
    def _legal(self) -> Self:
        if self.fault:
            raise ValueError(self.fault)
        return self


class _Bout(Situation):
    settings: _Settings = _Settings.model_validate({})
    bots: list[_Bot]
    seed: Annotated[int, Field(ge=0)] = 0

    @model_validator(mode="after")
    def _sides(self) -> Self:
        if sorted(bot.house for bot in self.bots) not in ([False] * 2, [False, False, True]):
            raise ValueError('bots: a bout takes two, and at most one more with "house": true')
        spaces = [bot.space for bot in self._entered()]
        if len(set(spaces)) < len(spaces):
            raise ValueError("bots: two of them start on one space")
        if max(spaces) > self._last:
            raise ValueError("bots: space 20 is in bounds only with a house bot")
        return self

    @property
    def _last(self) -> int:
        return LAST_SPACE + (len(self.bots) > 2)

    def _entered(self) -> list[Bot]:
        seats, usual, bots = iter((0, 1)), starts(self.settings, len(self.bots) > 2), []
        for bot in self.bots:
            seat = HOUSE_SEAT if bot.house else next(seats)
            entrant = Entrant(name=bot.name, machine=bot, script=tuple(sift(bot.script)[0]))
            right = bot.facing == "right" if bot.facing else seat == 0
            bots.append(enter(entrant, seat, bot.start or usual[seat], 1 if right else -1, self.settings))
        return bots

    def ruling(self) -> dict[str, Any]:
        settings, bots = self.settings, self._entered()
        bays = list(dict.fromkeys((space, 1 if side == "above" else -1) for space, side in settings.bays))
        arena = (self._last, settings.traps, bays, settings.bumper_sides, settings.landings)
        in_turn = sorted(bots, key=lambda bot: (0, HOUSE_SEAT, 1).index(bot.seat))
        bout = fight(Bout(settings, in_turn, Chance(self.seed), *arena))
        assert bout.winner is not None
        return {
            "winner": bout.seated(bout.winner).name,
            "how": bout.how,
            "turn": bout.turn,
            "bots": [
                {
                    "name": bot.name,
                    "space": bot.space,
                    "tally": bot.tally,
                    "condition": {part.name: part.condition for part in bot.parts},
                }
                for bot in bots
            ],
            "ignored": [f"{bot.name}, {fault}" for bot in self.bots for fault in sift(bot.script)[1]],
        }


judge = judge_of({"bout": _Bout})
