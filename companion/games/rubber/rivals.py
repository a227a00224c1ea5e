"""The Beginner and the Expert. Both make for a scenario's goal, if there is one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from companion.core.asks import Answer, Ask, Choose, Laid, Lay, Option, Scatter
from companion.core.dice import Luck, Pool
from companion.core.plane.geometry import Pose, turn_deg
from companion.core.scenarios import Strength
from companion.games.rubber.advice import MOST_GAIN
from companion.games.rubber.control import MOST_BRAKING, Start, chance_of, lining_up_cost, plan_for
from companion.games.rubber.data import CONTACT
from companion.games.rubber.lines import Line
from companion.games.rubber.odds import chance_to_hit
from companion.games.rubber.planning import best_line, prospects, run_of, survey
from companion.games.rubber.road import aim_of, prey_of, road_of
from companion.games.rubber.shooting import Shot, penalty
from companion.games.rubber.speed import drafted
from companion.games.rubber.state import Car, State

NO_LINE = -1e4
"""The score of a speed at which nothing keeps clear."""
TIMID_SPEED = 5
RASH = 0.15
"""How often a Beginner grabs the biggest die."""
GOOD_SHOT = 0.6
ROCKET_WORTH = 0.3


@dataclass(frozen=True)
class _Driver:
    """One car's turn to answer. With no `foresight` it is a Beginner, who looks no further than this turn."""

    state: State
    car: Car
    luck: Luck
    foresight: bool

    def answer(self, ask: Ask) -> Answer:
        if isinstance(ask, Scatter):
            return Answer(points=(ask.suggested,))
        if isinstance(ask, Lay):
            laid = self._lay(ask)
            return Answer(bends=laid.bends, braking=laid.braking)
        assert isinstance(ask, Choose)
        picks: dict[str, Callable[[Sequence[Option[Any]]], Option[Any]]] = {
            "greens": self._greens,
            "gain": self._gain,
            "line up": self._line_up,
        }
        if self.foresight:
            picks |= {"target": self._target, "jink": self._jink, "lose": self._lose, "pit": self._pit}
        return Answer(option=(picks[ask.key](ask.legal) if ask.key in picks else ask.legal[0]).key)

    def _in_range(self, line: Line) -> float:
        """What a hunter gains by ending where its gun is best."""
        prey = prey_of(self.state, self.car)
        if not (prey and self.car.armed):
            return 0
        units = math.dist(line.end.at, prey.pose.at) / self.state.unit_mm
        units = math.copysign(units, line.end.offset_of(prey.pose.at)[0])
        guns = (modifier for modifier in self.car.build.guns.values() if modifier != CONTACT)
        return 3 * max((max(5 - abs(units + modifier), 0) for modifier in guns), default=0)

    def _score(self, gain: int, white: bool = False) -> float:
        """How good the best line is, at the speed that a die would give."""
        state, car = self.state, self.car
        draft = int(drafted(state, car) is not None)
        units = range(max(car.speed - 1, 0) + draft, car.speed + MOST_GAIN + draft + 1)
        lines = survey(state, car, Start(car.travel_deg), units, foresight=self.foresight)
        whites = list(state.turn.whites)
        if white:
            whites.remove(gain)
        speed = max(car.speed + gain, 0)
        found = prospects(state, car, lines, speed, draft, whites)
        if prey_of(state, car):
            found = (each._replace(score=each.score + self._in_range(each.line)) for each in found)
        score = max((each.score for each in found), default=NO_LINE - speed) - 0.1 * white
        return score if self.foresight else score - 2 * max(speed - TIMID_SPEED, 0)

    def _greens(self, options: Sequence[Option[bool | None]]) -> Option[bool | None]:
        car = self.car
        if car.speed <= 1 and not self._is_parked:
            return options[0]
        coasting = self._score(-1)
        # However bad a crash is, it must not outweigh every other roll.
        scores = {face: max(self._score(face), coasting - 25) for face in range(1, MOST_GAIN + 1)}
        by_white = max((self._score(white, white=True) for white in self.state.turn.whites), default=NO_LINE)

        def expected(option: Option[bool | None]) -> float:
            if option.value is None:
                return coasting
            best = {face: max(score, by_white) for face, score in scores.items()}
            pool = car.pool("green", option.value)
            return _mean_of_best(pool, best) - ROCKET_WORTH * option.value if pool.sides else by_white

        return max(options, key=expected)

    @property
    def _is_parked(self) -> bool:
        """Whether the car is in a zone that it means to stay in."""
        zones = aim_of(self.state, self.car).zones
        return len(zones) == 1 and math.dist(zones[0][0], self.car.pose.at) < zones[0][1]

    def _gain(self, options: Sequence[Option[tuple[int, bool]]]) -> Option[tuple[int, bool]]:
        if not self.foresight and self.luck.random() < RASH:
            return max(options, key=lambda option: option.value[0])
        return max(options, key=lambda option: self._score(*option.value))

    def _line_up(self, options: Sequence[Option[Start]]) -> Option[Start]:
        def score(option: Option[Start]) -> float:
            start = option.value
            if not start.steerable:
                return NO_LINE - 2
            if not chance_of(self.car, self.state.turn.whites, start.lining_up):
                return 2 * NO_LINE
            best = best_line(self.state, self.car, start, self.foresight)
            return (
                best.score if best else NO_LINE + self._points_on(Pose(*self.car.pose.at, start.heading_deg))
            )

        return max(options, key=score)

    def _lay(self, ask: Lay) -> Laid:
        state, car = self.state, self.car
        if not ask.steerable:
            braking = min(ask.most_braking, max((0, *car.pool("yellow").sides, *state.turn.whites)))
            return Laid((0,) * (ask.units - braking), braking)
        start = Start(ask.start.heading_deg, lining_up=lining_up_cost(state, car))
        best = best_line(state, car, start, self.foresight, self._in_range)
        # A car with its nose to a wall is safest standing still, but would never leave.
        if best and (best.line.bends or self._is_parked or car.speed > 2):
            return best.laid
        most = min(car.speed, MOST_BRAKING, ask.units - 1)
        paths = (
            Laid((clicks, *(0,) * (ask.units - braking - 1)), braking)
            for braking in sorted({0, min(2, most), min(4, most)})
            for clicks in range(-4, 5)
        )
        return max(paths, key=partial(self._softness, start))

    def _softness(self, start: Start, laid: Laid) -> float:
        """With no clear line, the best path hits least hard and leaves the car pointing on its way."""
        state, car = self.state, self.car
        cost = plan_for(state, car, start, laid).cost(state.house)
        chance = chance_of(car, state.turn.whites, cost)
        if not chance:
            return NO_LINE - cost
        run = run_of(state, car, start, laid)
        squareness = -math.cos(math.radians(turn_deg(run.travel_deg, run.touch.away_deg))) if run.touch else 0
        harm = len(laid.bends) * squareness
        return 4 * self._points_on(run.poses[-1]) - harm - (1 - chance) * car.speed

    def _points_on(self, pose: Pose) -> float:
        """From 1 for a car that faces the way that it should go, to -1 for one that faces back."""
        angles = np.radians(np.arange(0, 360, 15))
        round_about = complex(*pose.at) + 2 * self.state.unit_mm * np.exp(1j * angles)
        road = road_of(self.state.table, aim_of(self.state, self.car))
        best = angles[road.progress_mm(np.zeros(1, int), round_about).argmax()]
        return math.cos(best - math.radians(pose.heading_deg))

    def _target(self, options: Sequence[Option[Shot | None]]) -> Option[Shot | None]:
        state, car = self.state, self.car
        prey = prey_of(state, car)

        def worth(option: Option[Shot | None]) -> float:
            if option.value is None:
                return 0 if state.turn.moved else GOOD_SHOT
            target, gun, rocket = option.value
            chance = chance_to_hit(state.house, car.pool(gun, rocket), penalty(state, car, target, gun))
            return chance - 0.05 * rocket + 0.2 * (target is prey)

        return max(options, key=worth)

    def _jink(self, options: Sequence[Option[int]]) -> Option[int]:
        """It skids only to save the dice that it drives with, and then swings toward the way ahead."""
        car = self.car
        hits = max(abs(option.value) for option in options)
        wanted = min(max(hits - car.left("armour") - car.left("red") - car.left("second_red"), 0), 2)

        def worth(option: Option[int]) -> float:
            facing = car.pose.turned(option.value * self.state.click_deg)
            return self._points_on(facing) - 3 * abs(abs(option.value) - wanted)

        return max(options, key=worth)

    def _lose(self, options: Sequence[Option[str]]) -> Option[str]:
        """Guns go first, unless it is hunting. After them it keeps two Yellows and a Green while it can."""
        car = self.car
        gun = 2.5 if prey_of(self.state, car) else 0
        yellows, greens = len(car.pool("yellow").sides), len(car.pool("green").sides)
        yellow, green = (1 if yellows > 2 else 3 if yellows > 1 else 5), (2 if greens > 1 else 4)
        worths = {"yellow": yellow, "yellow_d8": yellow + 0.5, "green": green, "green_d8": green + 0.5}
        return min(options, key=lambda option: worths.get(option.value, gun))

    def _pit(self, options: Sequence[Option[float]]) -> Option[float]:
        is_worth_it = self.car.lost["fire"] or self.car.grip_lost > 1
        return options[0] if is_worth_it and aim_of(self.state, self.car).to_go > 1 else options[-1]


def _mean_of_best(pool: Pool, scores: dict[int, float]) -> float:
    """What a roll is worth on average, to one who takes whichever die scores most."""
    mean, none_yet = 0.0, 1.0
    faces = sorted(scores, key=lambda face: -scores[face])
    for count, face in enumerate(faces, 1):
        none = math.prod(1 - sum(each <= sides for each in faces[:count]) / sides for sides in pool.sides)
        mean += (none_yet - none) * scores[face]
        none_yet = none
    return mean


def _answer(foresight: bool, state: State, ask: Ask, luck: Luck) -> Answer:
    return _Driver(state, state.cars[ask.seat], luck, foresight).answer(ask)


RIVALS = {Strength.BEGINNER: partial(_answer, False), Strength.EXPERT: partial(_answer, True)}
