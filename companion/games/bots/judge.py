"""Rulings on single situations, for `umpire judge`. Distances here are in inches."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from companion.core.geometry import INCH_MM, Point, Pose
from companion.core.rulings import Refused
from companion.core.situations import Given, Situation, judge_of
from companion.core.table import Table
from companion.games.bots.aiming import aim, chance
from companion.games.bots.data import FAIR, HOUSE, SIDES, Build, Level, Side, Weapon
from companion.games.bots.driving import Lane
from companion.games.bots.moving import plain_hits
from companion.games.bots.state import State, new_bot

Folded = BeforeValidator(lambda typed: typed.strip().lower() if isinstance(typed, str) else typed)


class _Bot(Given):
    name: str = ""
    at_in: Point
    heading_deg: float


class _Firer(_Bot):
    accuracy: Level


class _Weapon(Given):
    side: Annotated[Side, Folded]
    range: Level
    damage: Level = FAIR


class _Situation(Situation):
    base_in: Annotated[float, Field(gt=0)]
    obstacles_in: tuple[Annotated[tuple[Point, ...], Field(min_length=3)], ...] = ()

    def state(self, given: list[_Bot], accuracy: int = FAIR) -> State:
        armour = dict.fromkeys(SIDES, FAIR)
        build = Build(name="", rotation=FAIR, speed=FAIR, accuracy=accuracy, armour=armour, weapons=())
        bots = []
        for seat, bot in enumerate(given):
            bots.append(
                new_bot(build, HOUSE, seat=seat, tag=seat, name=bot.name, base_mm=self.base_in * INCH_MM)
            )
            bots[-1].pose, bots[-1].placed = Pose(*_mm(bot.at_in), bot.heading_deg), True
        obstacles = tuple(tuple(map(_mm, outline)) for outline in self.obstacles_in)
        return State(table=Table(area=(), obstacles=obstacles), house=HOUSE, bots=bots)


class _Shot(_Situation):
    firer: _Firer
    weapon: _Weapon
    target: _Bot
    bots: tuple[_Bot, ...] = ()

    def ruling(self) -> dict[str, Any]:
        state = self.state([self.firer, self.target, *self.bots], self.firer.accuracy)
        firer, target = state.bots[:2]
        shot = aim(state, firer, Weapon(**self.weapon.model_dump()), target)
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
    bots: list[_Bot]

    def ruling(self) -> dict[str, Any]:
        names = [bot.name for bot in self.bots]
        if len(set(names)) < len(names):
            raise Refused("bots: each needs a name of its own")
        if self.mover not in names:
            raise Refused(f"mover: there is no bot named {self.mover!r}")
        state = self.state(self.bots)
        mover = state.bots[names.index(self.mover)]
        drive = Lane(mover, state.others(mover), state.table.obstacles).drive(self.distance_in * INCH_MM)
        damage: dict[str, dict[str, int]] = {}
        for hit in plain_hits(state, drive):
            if hit.points:
                sides = damage.setdefault(names[hit.seat], {})
                sides[hit.side] = sides.get(hit.side, 0) + hit.points
        ends = {bot.name: drive.ends.get(bot.seat, bot.pose).at for bot in state.bots}
        return {
            "ends_in": {name: [round(mm / INCH_MM, 4) + 0.0 for mm in at] for name, at in ends.items()},
            "damage": damage,
        }


def _mm(point: Point) -> Point:
    return point[0] * INCH_MM, point[1] * INCH_MM


judge = judge_of({"shot": _Shot, "move": _Move})
