"""Rulings on single situations, for `umpire judge`. Distances here are in inches."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field

from companion.core.plane.geometry import INCH_MM, Point, Pose
from companion.core.players import Identity
from companion.core.rulings import Refused
from companion.core.situations import Folded, Given, Situation, judge_of
from companion.core.table import Table
from companion.games.bots.aiming import aim, chance
from companion.games.bots.bot import CAR_LENGTH, new_bot
from companion.games.bots.contacts import plain_hits
from companion.games.bots.data import FAIR, HOUSE_RULES, SIDES, Build, Level, Side, Variant, Weapon
from companion.games.bots.driving import Lane
from companion.games.bots.state import State

MOST_BOTS = 128


class _Bot(Given):
    name: str = ""
    at_in: Point
    heading_deg: float


def _not_too_many(bots: list[_Bot]) -> list[_Bot]:
    """The work of a shove grows as the square of their number."""
    if len(bots) > MOST_BOTS:
        raise ValueError(f"there are {len(bots):,}; the most is {MOST_BOTS}")
    return bots


_Bots = Annotated[list[_Bot], AfterValidator(_not_too_many)]


class _Firer(_Bot):
    accuracy: Level


class _Weapon(Given):
    side: Annotated[Side, Folded]
    range: Level
    damage: Level = FAIR


class _Situation(Situation):
    variant: ClassVar[Variant]
    base_in: Annotated[float, Field(gt=0)]
    """A round counter's diameter, or a rectangular one's length."""
    obstacles_in: tuple[Annotated[tuple[Point, ...], Field(min_length=3)], ...] = ()

    def state(self, given: list[_Bot], accuracy: int = FAIR, weapons: tuple[Weapon, ...] = ()) -> State:
        armour, house = dict.fromkeys(SIDES, FAIR), HOUSE_RULES[self.variant].standard
        build = Build(rotation=FAIR, speed=FAIR, accuracy=accuracy, armour=armour, weapons=weapons)
        car, bots = self.variant != "bots", []
        base_mm = self.base_in * INCH_MM / (CAR_LENGTH if car else 1)
        for seat, bot in enumerate(given):
            identity = Identity(seat=seat, tag=seat, name=bot.name, colour="", team="")
            bots.append(new_bot(identity, build, house, base_mm, car=car))
            bots[-1].pose, bots[-1].placed = Pose(*_mm(bot.at_in), bot.heading_deg), True
        obstacles = tuple(tuple(map(_mm, outline)) for outline in self.obstacles_in)
        return State(variant=self.variant, table=Table(area=(), obstacles=obstacles), house=house, bots=bots)


class _Shot(_Situation):
    firer: _Firer
    weapon: _Weapon
    target: _Bot
    bots: _Bots = Field(default_factory=list)

    def ruling(self) -> dict[str, Any]:
        weapon = Weapon(**self.weapon.model_dump())
        state = self.state([self.firer, self.target, *self.bots], self.firer.accuracy, (weapon,))
        firer, target = state.bots[:2]
        shot = aim(state, firer, 0, target)
        distance_in = round(shot.distance_mm / INCH_MM, 4)
        if not shot.lands_at:
            return {"possible": False, "reason": shot.obstruction, "distance_in": distance_in}
        return {
            "possible": True,
            "distance_in": distance_in,
            "difficulty": shot.difficulty,
            "chance": round(chance(firer, shot.difficulty), 4),
            "sides": sorted(shot.sides),
        }


class _Move(_Situation):
    mover: str
    distance_in: Annotated[float, Field(ge=0)]
    bots: _Bots

    def ruling(self) -> dict[str, Any]:
        names = [bot.name for bot in self.bots]
        if len(set(names)) < len(names):
            raise Refused("bots: each needs a name of its own")
        alike = [name for name in names if name.casefold() == self.mover.casefold()]
        if self.mover not in names and len(alike) != 1:
            raise Refused(f"mover: there is no bot named {self.mover!r}")
        state = self.state(self.bots)
        mover = state.bots[names.index(self.mover if self.mover in names else alike[0])]
        drive = Lane(mover, state.in_the_way(mover), state.table).drive(self.distance_in * INCH_MM)
        damage: dict[str, dict[str, int]] = {}
        for hit in plain_hits(state, drive, mover):
            if hit.points:
                sides = damage.setdefault(names[hit.seat], {})
                sides[hit.side] = sides.get(hit.side, 0) + hit.points
        ends = {bot.name: drive.ends.get(bot.seat, bot.pose).at for bot in state.bots}
        return {
            "ends_in": {name: [round(mm / INCH_MM, 4) + 0.0 for mm in at] for name, at in ends.items()},
            "damage": damage,
        } | ({"crashed": sorted(names[seat] for seat in drive.crashed)} if state.paced else {})


def _mm(point: Point) -> Point:
    return point[0] * INCH_MM, point[1] * INCH_MM


def judge(variant: Variant) -> Callable[[str, dict[str, Any]], dict[str, Any]]:
    asks = {"shot": _Shot, "move": _Move}
    return judge_of({ask: type(base.__name__, (base,), {"variant": variant}) for ask, base in asks.items()})
