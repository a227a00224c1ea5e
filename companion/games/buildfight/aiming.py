"""The attacks that can be made, and their odds."""

from collections.abc import Iterator

from companion.core.dice import percent
from companion.core.hexes.cells import Hex
from companion.core.rulings import Shape
from companion.games.buildfight.data import BLASTS, CANNON, OBJECT_GP, ORANGE, TERRAIN_DEFENSE, TURN_GP
from companion.games.buildfight.ground import defense, sight_line
from companion.games.buildfight.state import How, State, Strike
from companion.games.buildfight.suit import UNARMED, Remote, Suit, Unit, Weapon

RUBBLE = Weapon(name="Thrown rubble", kind="melee", range=8, damage=6, gp=4)
RUBBLE_MELEE, PREPARING_PENALTY, MODE_BONUS = 3, 2, 2
FAIR_CHANCE = 0.5


def skill(suit: Suit, melee: bool) -> int:
    return suit.melee + suit.bonus("melee") if melee else suit.ranged + suit.bonus("ranged")


def _strike(
    suit: Suit,
    weapon: Weapon,
    key: str,
    later: bool,
    how: How,
    index: int | None = None,
    source: Hex | None = None,
) -> Strike:
    """An attack with the suit's own weapon at `index`, or with something from the hex `source`."""
    extra = weapon.slots if later else 0
    penalty = extra + (PREPARING_PENALTY if suit.preparing else 0)
    return Strike(
        by=suit.tag,
        start=suit.hex,
        name=weapon.name,
        key=key,
        how=how,
        kind=weapon.kind,
        weapon=index,
        source=source,
        range=weapon.range,
        damage=max(weapon.damage + suit.bonus("damage"), 0),
        slots=weapon.slots,
        gp=weapon.gp + extra,
        bonus=skill(suit, weapon.kind == "melee") + weapon.accuracy - penalty,
        may_crit=not later,
    )


def _modes(strike: Strike, weapon: Weapon) -> list[Strike]:
    if not weapon.variable:
        return [strike]
    return [
        strike.model_copy(
            update={
                "name": f"{mode.capitalize()} shot"
                if weapon.kind != "melee"
                else f"{mode.capitalize()} blow",
                "key": f"{strike.key} {mode}",
                figure: getattr(strike, figure) + MODE_BONUS,
            }
        )
        for mode, figure in (("puncture", "damage"), ("precision", "bonus"))
    ]


def loaded(suit: Suit, weapon: Weapon) -> bool:
    return suit.wields(weapon) and not weapon.empty and not (weapon.kind == "nuclear" and suit.nuked)


def _ready(suit: Suit, index: int) -> bool:
    weapon = suit.weapons[index]
    if suit.preparing and weapon.hand_held:
        return False
    if suit.beam and suit.beam.weapon == index:
        return True
    charged = suit.charge is not None and suit.charge.stored and suit.charge.weapon == index
    return loaded(suit, weapon) and (charged or not weapon.prepared)


def arms(state: State, suit: Suit) -> Iterator[Strike]:
    """What the suit in play could attack with, whatever the cost."""
    later, hands = state.turn.attacks > 0, not (suit.preparing or suit.transformed or suit.core)
    for index, weapon in enumerate(suit.weapons):
        if not _ready(suit, index) or any(piece in state.turn.used for piece in weapon.pieces):
            continue
        yield from _modes(_strike(suit, weapon, f"weapon {index}", later, "weapon", index), weapon)
        if hands and suit.perk("throwing") and _throwable(suit, index):
            throw = _strike(suit, weapon, f"throw {index}", later, "throw", index)
            yield throw.model_copy(update={"name": f"Throw {weapon.name.lower()}", "range": 99})
    for cell in suit.hex.within(1) if hands else ():
        letter = state.board.terrain(cell)
        if letter in state.objects and cell not in state.turn.objects:
            found = state.objects[letter]
            strike = _strike(suit, found, f"object {cell.name}", later, "object", source=cell)
            strike.name, strike.gp = f"Map {found.name.lower()}", strike.gp + OBJECT_GP
            yield strike
        elif letter == ORANGE and skill(suit, True) >= RUBBLE_MELEE:
            strike = _strike(suit, RUBBLE, f"rubble {cell.name}", later, "rubble", source=cell)
            yield strike.model_copy(update={"name": f"Throw rubble, {cell.name}"})


def _throwable(suit: Suit, index: int) -> bool:
    weapon = suit.weapons[index]
    one_form = sum(bool({*other.pieces} & {*weapon.pieces}) for other in suit.weapons) == 1
    return (
        index != UNARMED and weapon.kind == "melee" and weapon.hand_held and one_form and not weapon.on_shield
    )


def remote_arms(state: State, remote: Remote) -> list[Strike]:
    suit, stats = state.suits[remote.seat], remote.stats
    system = suit.systems[remote.system]
    if remote.attacked or not stats.damage:
        return []
    score = suit.melee if stats.range == 1 else suit.ranged
    strike = Strike(
        by=remote.tag,
        start=remote.hex,
        name=system.name,
        key=f"remote {remote.system}",
        how="remote",
        range=stats.range,
        damage=stats.damage,
        slots=system.slots,
        gp=stats.gp,
        bonus=stats.accuracy + score * remote.vehicle,
    )
    return [strike]


def all_arms(state: State, suit: Suit) -> list[Strike]:
    return [*arms(state, suit), *(arm for remote in state.sent(suit) for arm in remote_arms(state, remote))]


def hindrance(state: State, arm: Strike, end: Hex) -> str:
    """What stops an attack from reaching a hex, if anything does."""
    if (distance := arm.start.distance(end)) > arm.range:
        return f"{distance} hexes, range {arm.range}"
    beam = state.owner(arm.by).beam if arm.kind == "giant" else None
    half_deg = state.house.beam_cone_deg / 2
    if beam and beam.weapon == arm.weapon and arm.start.off_deg(end, beam.bearing_deg) > half_deg:
        return "outside the cone"
    return "no sight" if sight_line(state, arm.start, end, arm.kind, arm.source) is None else ""


def _at(state: State, arm: Strike, end: Hex, gp: int, anyway: bool = False) -> Strike | None:
    distance = arm.start.distance(end)
    cost = arm.gp + distance * (arm.how == "throw")
    if not distance or cost > gp or (not anyway and hindrance(state, arm, end)):
        return None
    return arm.model_copy(update={"end": end, "gp": cost, "defense": TERRAIN_DEFENSE})


def aimed(state: State, arm: Strike, target: Unit, gp: int, anyway: bool = False) -> Strike | None:
    """None if it costs more than `gp`, or is out of range or sight and not made `anyway`."""
    if strike := _at(state, arm, target.hex, gp, anyway):
        strike.target, strike.defense = target.tag, defense(state, target)
        strike.key = f"{arm.key} at {target.tag}"
        strike.clash = in_melee(strike) and isinstance(target, Suit) and arm.by in target.meleed
    return strike


def in_melee(strike: Strike) -> bool:
    return strike.kind == "melee" and strike.how in ("weapon", "object")


def shots(state: State, suit: Suit) -> list[Strike]:
    """Every attack on an enemy that the suit in play or its remotes can pay for, best first."""
    every, enemies = all_arms(state, suit), state.enemies(suit)
    found = [shot for arm in every for foe in enemies if (shot := aimed(state, arm, foe, state.turn.gp))]
    return sorted(found, key=lambda shot: -worth(state, shot))


def terrain_shots(state: State, arm: Strike, anyway: bool = False) -> Iterator[Strike]:
    """Attacks on orange and explosive hexes. With `anyway`, also those out of range or sight."""
    if arm.gp > state.turn.gp or arm.key.endswith("puncture"):
        return
    cells = (
        Hex.at(column, row)
        for row, letters in enumerate(reversed(state.board.rows))
        if anyway or abs(row - arm.start.r) <= arm.range
        for column, letter in enumerate(letters)
        if letter in BLASTS
    )
    for cell in cells:
        if cell != arm.source and (shot := _at(state, arm, cell, state.turn.gp, anyway)):
            yield shot


def counters(state: State, suit: Suit, attacker: Unit, anyway: bool = False) -> list[Strike]:
    """Attacks that a card would allow out of turn, paid from the next turn's GP."""
    found = []
    for index, weapon in enumerate(suit.weapons):
        if _ready(suit, index):
            strike = _strike(suit, weapon, f"weapon {index}", False, "counter", index)
            strike.gp += weapon.slots
            gp = TURN_GP - suit.debt
            found += [aimed(state, arm, attacker, gp, anyway) for arm in _modes(strike, weapon)]
    return sorted(filter(None, found), key=lambda shot: -worth(state, shot))


def clash_chance(state: State, strike: Strike) -> float:
    assert strike.target is not None
    lead = skill(state.owner(strike.by), True) - skill(state.owner(strike.target), True)
    return sum(min(max(mine + lead - 1, 0), 20) for mine in range(1, 21)) / 400


def worth(state: State, strike: Strike) -> float:
    """Roughly the HP that it should take. Wearing DR down counts a little, and remotes count for less."""
    target = state.unit(strike.target)
    if strike.clash:
        return 5 * clash_chance(state, strike) - 1
    if not isinstance(target, Suit):
        return 0.4 * strike.chance * min(strike.damage, target.left if target else 0)
    value = strike.chance * (max(strike.damage - target.dr_left, 0) + 1)
    return 0.6 * value if strike.how == "throw" else value


def shots_left(state: State, strike: Strike) -> int | None:
    """How many such attacks there are to spend, this one included. None if there is no limit."""
    if strike.how == "throw" or (strike.source is not None and state.board.terrain(strike.source) == CANNON):
        return 1
    suit = state.owner(strike.by)
    if strike.weapon is None or (suit.beam and suit.beam.weapon == strike.weapon):
        return None
    weapon = suit.weapons[strike.weapon]
    return weapon.uses - weapon.spent if weapon.uses else None


def is_wasteful(state: State, strike: Strike) -> bool:
    """Whether it spends a limited shot that is more likely to fail than not."""
    chance = clash_chance(state, strike) if strike.clash else strike.chance
    return chance < FAIR_CHANCE and shots_left(state, strike) is not None


def odds(state: State, strike: Strike) -> str:
    target = state.unit(strike.target)
    name = target.name if target else strike.end.name
    if strike.clash:
        return f"{name}: clash {percent(clash_chance(state, strike))}, {strike.gp} GP"
    left = shots_left(state, strike)
    supply = "" if left is None else f", {left} left"
    return f"{name}: {percent(strike.chance)}, {strike.damage} dmg, {strike.gp} GP{supply}"


def line_of(state: State, strike: Strike) -> Shape:
    return state.board.trail(
        [strike.start, strike.end], "legal", "" if strike.clash else percent(strike.chance)
    )


def outlook(state: State, suit: Suit, cell: Hex, gp: int, moved: bool) -> tuple[list[Shape], str]:
    """Range and sight to each enemy from a hex, and the best attack that would be left there."""
    there = suit.model_copy(update={"at": cell})
    if moved:
        there.beam, there.charge = None, None if suit.preparing else suit.charge
    every, shapes, found = list(arms(state, there)), [], []
    for foe in (foe for foe in state.enemies(suit) if foe.hex != cell):
        options = [shot for arm in every if (shot := aimed(state, arm, foe, gp))]
        found += options
        distance, ends = cell.distance(foe.hex), [cell, foe.hex]
        if options:
            best = max(options, key=lambda shot: worth(state, shot))
            label = "clash" if best.clash else percent(best.chance)
            shapes.append(state.board.trail(ends, "legal", f"{distance}: {label}"))
        elif isinstance(foe, Suit) and sight_line(state, cell, foe.hex) is None:
            shapes.append(state.board.trail(ends, "illegal", f"{distance}: no sight"))
        elif isinstance(foe, Suit):
            shapes.append(state.board.trail(ends, "faint", f"{distance}: no attack"))
    if not found:
        return shapes, "No attack from there"
    best = max(found, key=lambda shot: worth(state, shot))
    return shapes, f"Then {best.name}, {'a clash' if best.clash else percent(best.chance)}"
