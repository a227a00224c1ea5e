"""The Expert. It plans a whole turn: where to shoot from, with what, and then a shield or a step to cover."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from companion.core.asks import Answer, Ask, Choose
from companion.core.dice import Luck
from companion.core.hexes.asks import PickHex, Walk
from companion.core.hexes.cells import Hex
from companion.games.buildfight import computer, gear
from companion.games.buildfight.aiming import aimed, all_arms, clash_chance, shots, terrain_shots
from companion.games.buildfight.aims import aim_of
from companion.games.buildfight.cards import playable
from companion.games.buildfight.damage import will_burn
from companion.games.buildfight.data import BLASTS, CLASH_DAMAGE, EXPLOSIVE, FIREBALL_DAMAGE, WALLS, WATER
from companion.games.buildfight.forecast import Blow, Menace, Volley, chance, cover_from, hit_value, volleys
from companion.games.buildfight.ground import sight_line, taken
from companion.games.buildfight.moving import boosts, jumps
from companion.games.buildfight.paths import Way, walking
from companion.games.buildfight.state import State, Strike
from companion.games.buildfight.suit import Suit, Unit

# All in HP.
CAUTION, PROSPECT, NEARER = 0.6, 0.3, 0.15
"""For each HP that an enemy could take next turn, each that it could itself, and each hex nearer its aim."""
RACE_HEX, HOLD_HEX, IN_ZONE, SPOIL, BOOST, GP_SPENT = 3.0, 1.5, 8.0, 4.0, 2.5, 0.02
MOST_FOES, MOST_RETREAT = 3, 4


class Plan(NamedTuple):
    value: float
    first: str | Way
    """The key of what to do now, or the move to make."""
    leap: Hex | None = None
    """Where a jump or a boost ends."""


def answer(state: State, ask: Ask, luck: Luck) -> Answer:
    suit = state.suits[ask.seat]
    if isinstance(ask, Walk) and ask.key in ("jump", "boost", "free"):
        planner = Planner(state, suit)
        if ask.key == "free":
            cell = max([suit.hex, *ask.reachable], key=planner.standing)
            return Answer(option="back") if cell == suit.at else Answer(hexes=(cell,))
        if leap := planner.best().leap:
            return Answer(hexes=(leap,))
    is_aiming = ask.key == "weapon" or computer.picks_terrain(state, ask)
    if is_aiming and (shot := _demolition(state, suit)):
        if isinstance(ask, PickHex) and shot.end in ask.allowed:
            return Answer(hexes=(shot.end,))
        if isinstance(ask, Choose) and any(option.key == shot.key for option in ask.legal):
            return Answer(option=shot.key)
    if isinstance(ask, Choose) and ask.key == "card" and (suit.preparing or suit.beam):
        still = (option.key for option in ask.legal if option.key not in ("roll", "sidestep"))
        return Answer(option=next(still))
    return computer.following(_plan, state, ask, luck)


def _plan(state: State, suit: Suit) -> str | Way:
    aim = aim_of(state, suit)
    is_away = bool(aim.zone) and suit.at not in aim.zone
    if any(play.card in ("satellite", "mothership") or is_away for play in playable(state, suit, "turn")):
        return "cards"
    found = [
        s for s in shots(state, suit) if s.kind not in computer.BIG or isinstance(state.unit(s.target), Suit)
    ]
    for shot in found:
        if (shot.how == "remote" and not shot.gp) or shot.kind in computer.BIG:
            return shot.key
    keys = [act.key for act in gear.acts(state, suit)]
    for key in keys:
        is_free = key.startswith(("fly", "pick"))
        if (is_free or not is_away) and computer.use_first(state, suit, key, bool(found)):
            return key
    planner = Planner(state, suit)
    first = planner.best().first
    if isinstance(first, str) and first not in ("jump", "boost") and _demolition(state, suit):
        return "terrain"
    if first != "end":
        return first
    if not (state.turn.attacks or suit.preparing) and computer.is_walled_in(state, suit):
        return "terrain"
    return next((key for key in keys if computer.use_last(state, suit, key)), "end")


def _demolition(state: State, suit: Suit) -> Strike | None:
    """A shot at explosives that should do more than the best attack on an enemy."""
    points, radius = BLASTS[EXPLOSIVE]
    foes = state.enemies(suit)
    if not any(state.board.terrain(cell) == EXPLOSIVE for foe in foes for cell in foe.hex.within(radius)):
        return None

    def worth(shot: Strike) -> float:
        caught = (unit for unit in state.units if unit.hex.distance(shot.end) <= radius)
        return shot.chance * sum(hit_value(unit, points) * (1 if unit in foes else -1) for unit in caught)

    light = (arm for arm in all_arms(state, suit) if arm.kind == "ranged")
    found = [s for arm in light for s in terrain_shots(state, arm) if state.board.terrain(s.end) == EXPLOSIVE]
    best = max(found, key=lambda shot: worth(shot) - 0.2 * shot.gp, default=None)
    direct = (
        s.chance * hit_value(foe, s.damage) for s in shots(state, suit) if (foe := state.unit(s.target))
    )
    return best if best and worth(best) > max(direct, default=0) + 0.5 else None


class Planner:
    """Weighs what is left of one suit's turn. It takes a plan's first step, and then plans again."""

    def __init__(self, state: State, suit: Suit) -> None:
        self._state = state
        self._suit = suit
        self._aim = aim_of(state, suit)
        self._distances = computer.distances(state, suit)
        self._full = taken(state, suit)
        nearest = sorted(
            state.enemies(suit), key=lambda foe: (foe.tag not in self._aim.prey, suit.hex.distance(foe.hex))
        )
        self._targets = nearest[: MOST_FOES + 1]
        self._foes = [
            (foe, cover_from(state.board.rows, foe.hex), Menace(state, foe, suit), Menace(state, suit, foe))
            for foe in [foe for foe in nearest if isinstance(foe, Suit)][:MOST_FOES]
        ]
        # Two wary suits would hide from each other for ever, so a lull wears caution down.
        lull = max(state.round - state.harmed_round - 2, 0)
        self._caution = 2 * CAUTION if self._aim.is_hunted else CAUTION * max(1 - lull / 4, 0)
        self._outlook = cache(self._outlook_from)
        self._refuge = cache(self._best_within)

    def _outlook_from(self, cell: Hex) -> tuple[float, float]:
        """What it is worth to end the turn on a hex, and the damage to fear there."""
        aim, danger, prospect = self._aim, 0.0, 0.0
        for foe, cover, theirs, mine in self._foes:
            distance = cell.distance(foe.hex)
            if distance <= max(theirs.reach, mine.reach):
                steps = cover.steps_to_see(cell)
                danger += theirs.at(distance, steps)
                prospect = max(prospect, mine.at(distance, steps) * self._weight(foe))
        # Among several enemies, not all will pick on this suit.
        danger /= (len(self._foes) + 1) / 2 if self._foes else 1
        a_hex = RACE_HEX if aim.is_race else HOLD_HEX if aim.zone else 0 if aim.is_hunted else NEARER
        value = PROSPECT * prospect - self._caution * danger - a_hex * self._distances.get(cell, 99)
        value += IN_ZONE * (cell in aim.zone) * (3 if aim.is_race else 1)
        return value - 2 * FIREBALL_DAMAGE * will_burn(self._state, self._suit, cell), danger

    def standing(self, cell: Hex) -> float:
        return self._outlook(cell)[0]

    def _best_within(self, cell: Hex, steps: int) -> float:
        if not steps:
            return self.standing(cell)
        terrain = self._state.board.terrain
        near = (c for c in cell.neighbours if terrain(c) not in (*WALLS, WATER) and c not in self._full)
        return max([self.standing(cell), *(self._refuge(each, steps - 1) for each in near)])

    def _weight(self, foe: Unit) -> float:
        prey = self._aim.prey
        if foe.tag in prey:
            return 1.6
        return 0.4 if prey or self._aim.zone else 1

    @cached_property
    def _blows(self) -> list[tuple[Unit, Strike, Blow]]:
        """Each attack that it has, as it would be if the target were in reach."""
        state, suit, found = self._state, self._suit, []
        for arm in all_arms(state, suit):
            for foe in self._targets if arm.kind not in computer.BIG else ():
                if not (shot := aimed(state, arm, foe, 99, anyway=True)):
                    continue
                is_spoilt = isinstance(foe, Suit) and foe.charge is not None
                hit = self._weight(foe) * (hit_value(foe, shot.damage) + SPOIL * is_spoilt)
                hit *= 0.5 if arm.how == "throw" else 1
                extra = 0 if state.turn.attacks or arm.how == "remote" else arm.slots
                value, later = shot.chance * hit, chance(shot.bonus - extra, shot.defense) * hit
                if shot.clash:
                    value = later = CLASH_DAMAGE * (2 * clash_chance(state, shot) - 1)
                pieces = frozenset[object](
                    [arm.key] if arm.weapon is None else suit.weapons[arm.weapon].pieces
                )
                found.append((foe, arm, Blow(shot.key, pieces, shot.gp, value, shot.gp + extra, later)))
        return found

    def _volleys(self, cell: Hex, gp: int) -> list[Volley]:
        state, blows, sight = self._state, [], dict[int, bool]()
        for foe, arm, blow in self._blows:
            if blow.gp > gp or (arm.how != "weapon" and cell != self._suit.at):
                continue
            if arm.how != "weapon":
                blows += [blow] if aimed(state, arm, foe, gp) else []
            elif 0 < cell.distance(foe.hex) <= arm.range:
                if foe.tag not in sight:
                    sight[foe.tag] = sight_line(state, cell, foe.hex) is not None
                blows += [blow] if sight[foe.tag] else []
        return volleys(blows, gp)

    def _guard(self, cell: Hex, gp: int) -> tuple[float, str]:
        """The worth and the key of the best shield to raise there, or else of ending the turn."""
        best, suit = (0.0, "end"), self._suit
        for n, shield in enumerate(suit.shields):
            if shield.left and shield.gp <= gp and not suit.shield and (danger := self._outlook(cell)[1]):
                best = max(
                    best, (max(self._caution, 0.2) * min(0.8 * danger, 0.6 * shield.left), f"shield {n}")
                )
        return best

    def _from(self, cell: Hex, gp: int, may_walk: bool) -> tuple[float, str]:
        """The best use of the GP that are left on reaching a hex, and the key that it begins with."""
        guard, key = self._guard(cell, gp)
        best = (self.standing(cell) + guard, key)
        for volley in self._volleys(cell, gp):
            left = gp - volley.gp
            after = self.standing(cell) + self._guard(cell, left)[0]
            if may_walk and left >= self._suit.move:
                after = max(after, self._refuge(cell, min(left // self._suit.move, MOST_RETREAT)))
            best = max(best, (volley.value + after - GP_SPENT * volley.gp, volley.first))
        return best

    def _heading(self, cell: Hex, facing: int) -> float:
        """A suit that moves by Mach rules should face the way that it wants to go."""
        if not self._suit.mach or cell in self._aim.zone:
            return 0
        ahead, distances = cell.step(facing), self._distances
        is_blocked = self._state.board.terrain(ahead) in WALLS
        lost = 2 if is_blocked else min(distances.get(ahead, 99) - distances.get(cell, 99), 2)
        return -lost * (RACE_HEX if self._aim.zone else 0.4)

    def _plans(self) -> Iterator[Plan]:
        state, suit, gp = self._state, self._suit, self._state.turn.gp
        is_held = bool(suit.preparing or suit.beam) and not will_burn(state, suit, suit.hex)
        may_walk = not (suit.mach or state.turn.jumped or is_held)
        value, key = self._from(suit.hex, gp, may_walk)
        yield Plan(value + self._heading(suit.hex, suit.facing), key)
        if is_held:
            return
        reach = walking(state, suit)
        for way in reach.ways[1:] if suit.mach else reach.ends.values():
            cell = way.path[-1]
            if cell not in self._full and (cell, way.facing) != (suit.hex, suit.facing):
                value = self._from(cell, gp - way.gp, may_walk)[0] + self._heading(cell, way.facing)
                yield Plan(value - GP_SPENT * (way.gp + way.length + 1), way)
        for cell in jumps(state, suit):
            value = self._from(cell, gp - suit.jump, False)[0] + self._heading(cell, suit.facing)
            yield Plan(value - GP_SPENT * (suit.jump + 6), "jump", cell)
        for cell, path in boosts(state, suit).items():
            # What is left of the turn may go on walking further.
            value = self._from(cell, gp, may_walk)[0] + self._heading(cell, suit.facing)
            if self._aim.zone and may_walk and len(path) > 4:
                value = max(value, self._refuge(cell, min(gp // suit.move, MOST_RETREAT)))
            yield Plan(value - (3 * RACE_HEX if self._aim.is_race else BOOST), "boost", cell)

    def best(self) -> Plan:
        return max(self._plans(), key=lambda plan: plan.value)
