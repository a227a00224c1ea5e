"""An arena's configuration, and the start of a bout in it."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from pydantic import Field

from companion.core.dice import Luck
from companion.core.rulings import Record
from companion.games.blogbots.bout import HOUSE_SEAT, MIDDLE, Bot, Bout, Chance, Fitted, Trap
from companion.games.blogbots.data import FILE, House, Space
from companion.games.blogbots.machine import Machine

HOUSE_CONDITION, LAST_SPACE = 80, 19
USUAL_RIGHT = 16
TRAP_KINDS: tuple[Trap, ...] = get_args(Trap)


class Entrant(Record):
    name: str
    machine: Machine
    script: Annotated[tuple[str, ...], Field(max_length=10)]


HOUSE_BOTS = {
    name: Entrant(
        name=name,
        machine=Machine.of([part.at(HOUSE_CONDITION) for part in Machine.model_validate(bot).parts]),
        script=bot["script"],
    )
    for name, bot in FILE.data["house_bots"].items()
}


class Arena(Record):
    traps: dict[Space, Trap] = Field(default_factory=dict)
    bays: tuple[tuple[Space, Literal[1, -1]], ...] = ()
    bumpers: bool = False
    house_bot: str = ""

    @property
    def last(self) -> int:
        return LAST_SPACE + bool(self.house_bot)

    @property
    def features(self) -> list[str]:
        traps = ", ".join(f"{kind} on {space}" for space, kind in sorted(self.traps.items()))
        bays = ", ".join(f"{space} {'above' if lane > 0 else 'below'}" for space, lane in sorted(self.bays))
        lines = (
            traps and f"Traps: {traps}",
            bays and f"Bays at {bays}",
            "Bumper sides" if self.bumpers else "",
            self.house_bot and f"House bot: {self.house_bot}",
        )
        return [line for line in lines if line] or ["A plain arena"]


def _some(luck: Luck, count: int, choices: Sequence[int]) -> list[int]:
    return sorted(choices, key=lambda _: luck.random())[:count]


def draw_arena(luck: Luck) -> Arena:
    drawn = _some(luck, luck.choice((0, 1, 2)), range(4))
    traps, bays, bumpers, house = (number in drawn for number in range(4))
    last = LAST_SPACE + house
    panels = _some(luck, luck.choice((1, 2, 3)), range(1, last + 1)) if traps else []
    sides = _some(luck, luck.choice(range(2, 7)), range(2 * last)) if bays else []
    return Arena(
        traps={space: luck.choice(TRAP_KINDS) for space in sorted(panels)},
        bays=tuple((1 + side // 2, 1 if side % 2 else -1) for side in sorted(sides)),
        bumpers=bumpers,
        house_bot=luck.choice(list(HOUSE_BOTS)) if house else "",
    )


def enter(entrant: Entrant, seat: int, space: int, facing: int, house: House) -> Bot:
    engine, chassis, *systems = (
        Fitted(part.name, 0 if part.name == "Nox Tank" else part.condition, part.mod)
        for part in entrant.machine.parts
    )
    script, load = list(entrant.script), entrant.machine.load(house)
    order, fired = list(range(len(script))), [0] * len(script)
    return Bot(seat, entrant.name, engine, chassis, systems, load, script, order, fired, space, facing)


def starts(house: House, with_house_bot: bool) -> tuple[int, int, int]:
    """Left, right, and the house bot's."""
    left, right = sorted(house.starts)
    if left == right:
        left, right = (left - 1, right) if left > 1 else (left, right + 1)
    right += with_house_bot and right == USUAL_RIGHT
    return (
        left,
        right,
        next(space for space in (MIDDLE, MIDDLE + 1, MIDDLE - 1) if space not in (left, right)),
    )


def begin(
    entrants: Sequence[Entrant], arena: Arena, house: House, seed: int, exhibition: bool = False
) -> Bout:
    chance = Chance(seed)
    seats = chance.shuffled(range(len(entrants)))
    seats.sort(key=lambda seat: not entrants[seat].machine.has("Nox Tank"))
    *spaces, middle = starts(house, bool(arena.house_bot))
    bots = [
        enter(entrants[seat], seat, space, facing, house)
        for seat, space, facing in zip(seats, spaces, (1, -1), strict=False)
    ]
    if arena.house_bot:
        bots.insert(1, enter(HOUSE_BOTS[arena.house_bot], HOUSE_SEAT, middle, chance.choice((1, -1)), house))
    return Bout(
        house,
        bots,
        chance,
        arena.last,
        dict(arena.traps),
        list(arena.bays),
        arena.bumpers,
        exhibition=exhibition,
    )
