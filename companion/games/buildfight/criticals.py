"""The critical table, and pushes."""

from companion.core.asks import Option, Roll, Step, call, roll
from companion.core.hexes.cells import Hex
from companion.core.picking import pick
from companion.core.rulings import Ruling
from companion.games.buildfight.damage import harm, shove
from companion.games.buildfight.data import D12, WALL_DAMAGE, why
from companion.games.buildfight.ground import hexes, journey, slide
from companion.games.buildfight.state import State, Task
from companion.games.buildfight.suit import Suit, Unit

KNOCKBACK, SYSTEM_OVERLOAD, WEAPON_OVERLOAD, SHIELD_SURRENDER, SYSTEM_HIT, WEAPON_SUNDER, VITAL_AREA = range(
    7
)
TABLE = (
    ("Knockback", "Pushed 2 hexes"),
    ("System overload", "The defender picks an active system to lose"),
    ("Weapon overload", "Loses the weapon last used"),
    ("Shield surrender", "The attacker picks a shield to destroy"),
    ("System hit", "The attacker picks a system to destroy"),
    ("Weapon sunder", "The attacker picks a weapon to destroy"),
    ("Vital area", "Double damage"),
)


def row_of(rolled: int) -> int:
    return VITAL_AREA if rolled == 12 else (rolled - 1) // 2


def critical(state: State, task: Task) -> Step:
    strike, suit = state.strike, state.owner(task.tag)
    assert strike
    if not (strike.crits and (target := state.unit(strike.target))):
        return
    theirs, mine = "close" in strike.cards, "pinpoint" in strike.cards
    rows: dict[int, int] = {}
    for n in range(1 + (theirs != mine)):
        title = f"{suit.name} rolls {'again' if n else 'a critical'}"
        rolled = yield from roll(
            Roll(key=f"critical {n}", seat=suit.seat, title=title, why=why("critical"), dice=D12)
        )
        rows.setdefault(row_of(rolled.total), rolled.total)
    chooser = suit if mine else state.suits[target.seat]
    options = [Option(str(total), total, *TABLE[row]) for row, total in sorted(rows.items(), reverse=mine)]
    strike.critical = yield from pick(
        chooser.seat, "result", f"{chooser.name} picks the critical", options, why("critical")
    )
    text = f"A critical {strike.critical}: {TABLE[row_of(strike.critical)][0]}."
    yield Ruling(text=text, why=why("critical", f"Rolled {' and '.join(map(str, rows.values()))}."))


def _losses(unit: Unit, row: int) -> list[Option[int]]:
    """What a row could take from a unit, the best for whoever picks coming first."""
    if not isinstance(unit, Suit):
        return []
    found: list[tuple[int, int, str]]
    if row == SHIELD_SURRENDER:
        found = [(-shield.left, n, shield.name) for n, shield in enumerate(unit.shields) if shield.left]
    elif row == SYSTEM_OVERLOAD:
        found = [(system.slots, n, system.name) for n, system in enumerate(unit.systems) if system.on]
    elif row == SYSTEM_HIT:
        found = [(-system.slots, n, system.name) for n, system in enumerate(unit.systems) if not system.lost]
    else:
        found = [
            (0 if weapon.empty else -weapon.damage, n, weapon.name)
            for n, weapon in enumerate(unit.weapons)
            if unit.losable(n) and (not weapon.stowed if row == WEAPON_SUNDER else n == unit.last_weapon)
        ]
    return [Option(str(n), n, name) for _, n, name in sorted(found)]


def effect(state: State, task: Task) -> Step:
    strike, suit = state.strike, state.owner(task.tag)
    assert strike
    if not (target := state.unit(strike.target)):
        return
    rolled = row_of(strike.critical)
    row = next((row for row in range(rolled, KNOCKBACK, -1) if _losses(target, row)), KNOCKBACK)
    name = TABLE[row][0]
    if row != rolled:
        yield Ruling(text=f"{TABLE[rolled][0]} cannot apply, so it is {name}.", why=why("critical"))
    if row == KNOCKBACK or not isinstance(target, Suit):
        yield from _push(state, suit, target, strike.start, 2, walls=True)
        return
    chooser, options = target if row == SYSTEM_OVERLOAD else suit, _losses(target, row)
    title = f"{chooser.name} picks what {'it' if chooser is target else target.name} loses"
    detail = f"{name}. {TABLE[row][1]}."
    index = yield from pick(chooser.seat, "loss", title, options, why("critical"), detail=detail)
    if row == SHIELD_SURRENDER:
        target.shields[index].lost = target.shields[index].hp
    elif row in (SYSTEM_OVERLOAD, SYSTEM_HIT):
        target.systems[index].lost = True
    else:
        target.lose(index)
    state.tidy()
    part = next(option.label for option in options if option.value == index)
    yield Ruling(text=f"{name}: {target.name} loses its {part.lower()}.", why=why("critical"))


def push(state: State, task: Task) -> Step:
    """A card's push, which walls do not make worse."""
    assert state.strike
    if target := state.unit(state.strike.target):
        yield from _push(state, state.owner(task.tag), target, state.strike.start, task.n, walls=False)


def _push(state: State, by: Suit, target: Unit, start: Hex, far: int, walls: bool) -> Step:
    outcomes: dict[tuple[Hex, bool], Option[int]] = {}
    for way in start.directions_to(target.hex):
        path, wall = slide(state, target, way, far)
        detail = f"Into a wall: {WALL_DAMAGE} damage" if wall and walls else hexes(len(path) - 1)
        option = Option(str(way), way, f"To {path[-1].name}", detail, (state.board.trail(path),))
        outcomes.setdefault((path[-1], wall and walls), option)
    options = [outcomes[key] for key in sorted(outcomes, key=lambda key: not key[1])]
    if not walls:
        # A card is not spent on a way that leaves the target where it is.
        options = [option for (end, _), option in outcomes.items() if end != target.hex] or options
    way = yield from pick(by.seat, "way", f"{by.name} picks where {target.name} goes", options, why("push"))
    path, wall = slide(state, target, way, far)
    if wall and walls:
        findings = [
            Option("wall", True, "It hits the wall"),
            Option("clear", False, "It stops short", legal=False),
        ]
        wall = yield from call(by.seat, "wall", f"Does {target.name} hit a wall?", findings, why("push"))
    spoilt = shove(state, target, path[-1])
    moved = f"is pushed to {path[-1].name}" if len(path) > 1 else "cannot be pushed"
    text = f"{target.name} {moved}{', against a wall' if wall and walls else ''}."
    reason = why("push", f"{hexes(len(path) - 1)} of {far}.")
    yield Ruling(text=text, why=reason, journey=journey(state, target, path) if len(path) > 1 else None)
    yield from spoilt
    if wall and walls:
        yield from harm(state, [target], WALL_DAMAGE, dr=False)
