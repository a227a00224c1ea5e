"""The computer player of a seat that has no strength. It closes in, and looks one turn and move ahead."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

from companion.core.asks import Answer, Ask, Choose, Move, Seen
from companion.core.dice import Luck
from companion.core.plane.footprint import Footprint
from companion.core.plane.geometry import EPSILON, INCH_MM, Pose, bearing_deg, clamp, step, turn_deg
from companion.core.routes import Routes
from companion.core.table import Table
from companion.core.teams import allied
from companion.games.bots.aiming import aim, chance
from companion.games.bots.blasts import blasts_round
from companion.games.bots.bot import Bot
from companion.games.bots.contacts import plain_hits
from companion.games.bots.data import SIDES, Side
from companion.games.bots.driving import Drive
from companion.games.bots.flights import Flight, flight_to, hostile, reach_mm
from companion.games.bots.gait import Gait
from companion.games.bots.launching import Launch
from companion.games.bots.state import State, Token
from companion.games.bots.targets import harm
from companion.games.bots.turning import turned

TURN_SHARES = (0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1, 1)
CAUTIOUS_ROUNDS = 25
"""Its fear of damage fades over this many rounds, so that two computers cannot circle for ever."""
PATIENT_ROUNDS = 4
"""After this many with no harm done, chance shakes it out of a rut."""
LAUNCH_WITHIN_MM = {"missile": 10 * INCH_MM, "mine": 8 * INCH_MM}
FATAL = 100.0


@lru_cache(maxsize=16)
def routes_for(table: Table, radius_mm: float) -> Routes:
    return Routes(table, radius_mm)


def _prey(state: State, bot: Bot, near: Pose) -> Bot:
    """In the last round of a game it may have none, and then it minds only itself."""
    enemies = [other for other in state.others(bot) if not allied(bot, other)]
    return min(enemies, key=lambda other: math.dist(other.pose.at, near.at), default=bot)


def answer(state: State, ask: Ask, luck: Luck) -> Answer:
    bot = state.bots[ask.seat]
    if isinstance(ask, Move):
        if ask.motion == "place":
            pose = ask.start
        elif ask.motion == "free":
            missile = next(missile for missile in state.missiles if missile.key == ask.tag)
            prey = _prey(state, bot, missile.pose)
            pose = steer(state, missile, prey, lambda struck, side: 10 - struck.left(side))
        else:
            plan = _Plan(state, bot, luck)
            pose = plan.turn() if ask.motion == "turn" else plan.move(halved=ask.key == "move halved")
        return Answer(seen=Seen(pose=pose))
    assert isinstance(ask, Choose)
    if isinstance(ask.legal[0].value, Drive):
        plan = _Plan(state, bot, luck)
        return Answer(option=max(ask.legal, key=lambda option: plan.worth(bot, option.value)).key)
    for option in ask.legal:
        if isinstance(option.value, Launch) and worth_launching(state, bot, option.value.token):
            return Answer(option=option.key)
    return Answer(option=ask.legal[0].key)


def worth_launching(state: State, bot: Bot, token: Token) -> bool:
    """Not out of range, nor where the enemy could shove it onto its own weapon."""
    prey = _prey(state, bot, token.pose)
    shoved_deg = bearing_deg(prey.pose.at, bot.pose.at)
    risky = state.variant != "fleet" and bot.footprint.gap_to(prey.footprint) < prey.speed_mm
    if risky and bot.footprint.meets(shoved_deg, token.footprint).travel_mm < math.inf:
        return False
    return math.dist(prey.pose.at, token.pose.at) < LAUNCH_WITHIN_MM[token.kind]


def steer(state: State, missile: Token, prey: Bot, worth_of_hit: Callable[[Bot, Side], float]) -> Pose:
    """The best hit within a missile's reach, or else the flight that brings it nearest to its prey."""
    most_mm = reach_mm(missile)
    way = routes_for(state.table, missile.radius_mm).towards(prey.pose.at)
    aims = [missile.pose.at, prey.pose.at, way(missile.pose.at)[1]]
    aims += [
        step(missile.pose.at, angle, share * most_mm) for angle in range(0, 360, 20) for share in (0.5, 1)
    ]

    def worth(flight: Flight) -> float:
        if not flight.meeting:
            return -way(flight.end.at)[0]
        if not hostile(state, missile, flight.struck):
            return -math.inf
        return worth_of_hit(flight.struck, flight.sides()[0]) if isinstance(flight.struck, Bot) else 0

    return max((flight_to(state, missile, at, most_mm - 1) for at in aims), key=worth).end


class _Plan:
    def __init__(self, state: State, bot: Bot, luck: Luck) -> None:
        self._state, self._bot, self._luck = state, bot, luck
        self._prey = _prey(state, bot, bot.pose)
        self._way = routes_for(state.table, bot.extent_mm("front")).towards(self._prey.pose.at)
        self._caution = 0.05 + 0.5 * max(1 - state.round / CAUTIOUS_ROUNDS, 0)
        self._whim = 0.05 + 0.1 * max(state.round - state.harmed_round - PATIENT_ROUNDS, 0)

    def turn(self) -> Pose:
        state, bot, limit = self._state, self._bot, self._state.turn_limit_deg(self._bot)
        at_prey = bearing_deg(bot.pose.at, self._prey.pose.at)
        wanted = [at_prey - SIDES[weapon.side] for weapon in bot.build.weapons]
        wanted += [at_prey, bearing_deg(bot.pose.at, self._way(bot.pose.at)[1])]
        turns = {share * limit for share in TURN_SHARES[:: 2 if state.paced else 1]} | {
            -limit,
            -limit / 2,
            limit / 2,
        }
        turns |= {clamp(turn_deg(bot.pose.heading_deg, heading), -limit, limit) for heading in wanted}

        def worth(pose: Pose) -> float:
            blasts = blasts_round(state, bot, turn_deg(bot.pose.heading_deg, pose.heading_deg), pose)
            best, _ = max(self._moves(Gait(state, bot.at(pose))))
            return best - sum(blast.hit.points for blast in blasts if blast.goes_off)

        return max((turned(state, bot, turn) for turn in sorted(turns)), key=worth)

    def move(self, halved: bool) -> Pose:
        """The counter stops at any contact, where the rules ask what was meant."""
        gait = Gait(self._state, self._bot, halved)
        _, distance_mm = max(self._moves(gait))
        clear_mm = gait.clear_mm(distance_mm)
        return self._bot.pose.moved(clamp(distance_mm, -clear_mm, clear_mm))

    def _moves(self, gait: Gait) -> Iterator[tuple[float, float]]:
        whole = range(-int(gait.back_mm / INCH_MM + EPSILON), int(gait.most_mm / INCH_MM + EPSILON) + 1)
        for inches in gait.paces_in or whole:
            yield self.worth(gait.bot, gait.drive(inches * INCH_MM)), inches * INCH_MM

    def worth(self, mover: Bot, drive: Drive) -> float:
        state, me = self._state, mover.at(drive.ends[mover.seat])
        prey = self._prey.at(drive.ends.get(self._prey.seat, self._prey.pose))
        worth = self._fire(me, prey) - self._caution * self._fire(prey, me)
        rammed = any(contact.struck for contact in drive.contacts)
        for hit in plain_hits(state, drive, mover):
            own = -(self._caution if rammed and hit.cause == "knock" else 1)
            worth += (FATAL if hit.cause == "fatal" else hit.points) * (
                own if allied(me, state.bots[hit.seat]) else 1
            )
        if state.paced and me.seat not in drive.crashed:
            worth += (self._whim if drive.distance_mm else 0) - self._peril(me, drive.pace_in)
        return worth - self._rounds_away(me) + self._whim * self._luck.random()

    def _fire(self, firer: Bot, target: Bot) -> float:
        total, apart_mm = 0.0, max(math.dist(firer.pose.at, target.pose.at), EPSILON)
        gap_in = (apart_mm - firer.reach_mm - target.reach_mm) / INCH_MM
        towards = bearing_deg(firer.pose.at, target.pose.at)
        spread_deg = math.degrees(math.asin(min(target.reach_mm / apart_mm, 1)))
        for index in firer.ready_weapons if firer.seat != target.seat else ():
            weapon = firer.build.weapons[index]
            off_deg = abs(turn_deg(firer.pose.heading_deg + SIDES[weapon.side], towards))
            bears = off_deg <= firer.half_arc_deg(weapon.side) + spread_deg
            if bears and not weapon.launches and chance(firer, int(gap_in) - firer.build.range_in(index)):
                shot = aim(self._state, firer, index, target)
                best = max(harm(weapon, target, side) for side in shot.sides)
                total += best * chance(firer, shot.difficulty) if shot.lands_at else 0
        return total

    def _peril(self, me: Bot, pace_in: float) -> float:
        """A car must be able to brake, or to swerve, before the next wall."""
        brakes_in = [abs(pace_in) - n for n in range(1, math.ceil(abs(pace_in)))]
        if not brakes_in:
            return 0.0
        table, limit = self._state.table, self._state.house.rotation_deg[me.rotation - 1]
        disc = Footprint(me.pose.at, me.extent_mm("left") + 4)
        heading = me.pose.heading_deg + 180 * (pace_in < 0)
        needed_mm = (brakes_in[0] + 0.6 * sum(brakes_in[1:])) * INCH_MM + me.extent_mm("left")
        clear_mm = 0.0
        for share in (0, -1, 1, -0.5, 0.5):
            clear_mm = max(clear_mm, disc.meets_outlines(heading + share * limit, table.walls).travel_mm)
            if clear_mm >= needed_mm:
                return 0.0
        certain = clear_mm < brakes_in[0] * INCH_MM + me.extent_mm("left")
        return (FATAL / 4 if self._state.variant == "fleet" else abs(pace_in)) * (1 if certain else 0.4)

    def _rounds_away(self, me: Bot) -> float:
        distance_mm, waypoint = self._way(me.pose.at)
        turn = abs(turn_deg(me.pose.heading_deg, bearing_deg(me.pose.at, waypoint)))
        limit = max(self._state.house.rotation_deg[me.rotation - 1], 30 if self._state.paced else 0)
        return distance_mm / me.speed_mm + 0.6 * turn / limit
