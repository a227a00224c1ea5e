"""Damage through barriers, shields and DR; blasts; and fireballs."""

from dataclasses import dataclass

from companion.core.asks import Option, Step, call
from companion.core.hexes.cells import Hex
from companion.core.rulings import Event, Ruling
from companion.games.buildfight.data import BLASTS, CORE_HP, FIREBALL_DAMAGE, OPEN, why
from companion.games.buildfight.state import State, Task, offer
from companion.games.buildfight.suit import Suit, Unit


@dataclass(frozen=True)
class Split:
    """Where a blow's points go."""

    shield: int
    stopped: int
    hp: int
    dents: bool


def split(points: int, shield: int, dr: int | None) -> Split:
    """`dr` is None if it is bypassed."""
    through = max(points - shield, 0)
    stopped = min(through, dr or 0)
    return Split(points - through, stopped, through - stopped, bool(through and dr))


def hurt(
    state: State, unit: Unit, points: int, *, shields: bool = True, dr: bool = True, volley: bool = False
) -> tuple[int, list[Ruling]]:
    """Returns the HP lost. In a `volley`, which is one suit's attacks in its turn, DR drops only once."""
    margin, lost, notes = [f"{points} damage"], points, []
    if isinstance(unit, Suit):
        for system in unit.systems if shields else ():
            if system.on and (soaked := min(points, system.bonuses.get("barrier", 0) - system.soaked)) > 0:
                system.soaked, points = system.soaked + soaked, points - soaked
                margin.append(f"{soaked} to {system.name}")
        shield = unit.shield if shields else None
        parts = split(points, shield.left if shield else 0, unit.dr_left if dr else None)
        lost = parts.hp
        if shield and parts.shield:
            shield.lost += parts.shield
            margin.append(f"{parts.shield} to the shield")
            notes.append(f"shield {f'takes {parts.shield}' if shield.left else 'breaks'}")
        if parts.stopped:
            margin.append(f"{parts.stopped} stopped by DR")
        if parts.dents and not (volley and unit.tag in state.turn.dented):
            unit.dr_lost += 1
            state.turn.dented += [unit.tag] * volley
            notes.append(f"DR now {unit.dr_left}")
        if lost and unit.charge and unit.charge.stored:
            unit.charge = None
            notes.append("charge lost")
    unit.lost = min(unit.lost + lost, unit.hp)
    if lost:
        state.harmed_round = state.round
    text = f"{unit.name} loses {lost or 'no'} HP{''.join(f'; {note}' for note in notes)}."
    reason = why("damage", f"{', '.join(margin)}. {unit.left} of {unit.hp} HP left.")
    return lost, [
        Ruling(text=text, why=reason, spoken=f"{unit.name} takes {lost or 'no damage'}."),
        *settle(state, unit),
    ]


def settle(state: State, unit: Unit) -> list[Ruling]:
    """What follows from a unit's HP."""
    rulings = []
    if not unit.left and isinstance(unit, Suit) and state.comeback and not unit.conceded:
        _withdraw(state, unit)
        text = f"{unit.name} is knocked out until its next turn."
        rulings.append(Ruling(text=text, why=why("comeback"), spoken=text))
    elif not unit.left and isinstance(unit, Suit) and unit.perk("core fighter") and not unit.core:
        _eject(state, unit)
        rulings.append(Ruling(text=f"{unit.name} falls, and its core fighter escapes.", why=why("core")))
    elif not unit.left:
        text = f"{unit.name} is destroyed."
        rulings.append(Ruling(text=text, why=why("damage", "It has no HP left."), spoken=text))
    state.tidy()
    return rulings


def _withdraw(state: State, suit: Suit) -> None:
    """Takes a suit off the map and mends it, ready to come back."""
    suit.at = suit.charge = suit.beam = suit.raised = None
    suit.lost = suit.dr_lost = 0
    suit.meleed = []
    for shield in suit.shields:
        shield.lost = 0
    for remote in state.sent(suit):
        remote.at = None


def _eject(state: State, suit: Suit) -> None:
    suit.core, suit.hp, suit.lost, suit.dr, suit.dr_lost = True, CORE_HP, 0, 0, 0
    suit.move, suit.defense, suit.jump = state.core_move, state.core_defense, 0
    suit.aquatic = suit.mach_class = False
    for shield in suit.shields:
        shield.lost = shield.hp
    for system in suit.systems:
        system.lost = True


def harm(state: State, units: list[Unit], points: int, *, shields: bool = True, dr: bool = True) -> Step:
    """Damage from anything but an attack, to several units at once."""
    offers = []
    for unit in units:
        if unit.at is not None:
            lost, rulings = hurt(state, unit, points, shields=shields, dr=dr)
            offers += offer(unit, "hurt") if lost else []
            yield from rulings
    # A hit that ends against a wall is still one hit, whose chance to play is already owed.
    state.next(*(task for task in offers if task not in state.todo))


def shove(state: State, unit: Unit, cell: Hex) -> list[Ruling]:
    """Ends a push on a hex. Returns what that cost a suit which was standing still to fire."""
    rulings = []
    if isinstance(unit, Suit) and cell != unit.at and (unit.preparing or unit.beam):
        what = "preparation" if unit.preparing else "giant rifle fire"
        rulings.append(Ruling(text=f"The push spoils {unit.name}'s {what}.", why=why("prepare")))
    state.put(unit, cell)
    return rulings


def blast(state: State, task: Task) -> Step:
    assert task.at is not None
    if (letter := state.board.terrain(task.at)) not in BLASTS:
        return
    points, radius = BLASTS[letter]
    options: list[Option[bool | None]] = [
        Option("blast", True, "It blows apart"),
        Option("breaks", False, "It breaks, but hurts nobody", legal=False),
        Option("holds", None, "It holds", legal=False),
    ]
    seat, name = state.owner(task.tag).seat, task.at.name
    bursts = yield from call(seat, "blast", f"Does {name} blow apart?", options, why("terrain"))
    if bursts is not None:
        state.paint(task.at, OPEN)
    if not bursts:
        yield Ruling(
            text=f"{name} {'holds' if bursts is None else 'breaks with no blast'}.", why=why("terrain")
        )
        return
    area = state.board.shaded(filter(state.board.terrain, task.at.within(radius)), "illegal")
    text = f"{task.at.name} blows apart: {points} damage within {radius}."
    yield Ruling(text=text, why=why("terrain"), shapes=(area,), event=Event.EXPLOSION)
    yield from harm(state, [unit for unit in state.units if unit.hex.distance(task.at) <= radius], points)


def burning(state: State, unit: Unit) -> bool:
    return any(unit.hex.distance(fireball.at) <= state.radius(fireball) for fireball in state.fireballs)


def will_burn(state: State, unit: Unit, cell: Hex) -> bool:
    """Whether a fireball, which grows each round, will cover a hex as the unit's next turn starts."""
    next_round = state.order.index(unit.seat) <= state.place
    growth = state.house.fireball_growth if next_round else 0
    return any(cell.distance(fireball.at) <= state.radius(fireball) + growth for fireball in state.fireballs)


def burn(state: State, task: Task) -> Step:
    suit = state.owner(task.tag)
    if caught := [unit for unit in state.units if unit.seat == suit.seat and burning(state, unit)]:
        yield Ruling(text=f"{caught[0].name} starts its turn in the fireball.", why=why("fireball"))
        yield from harm(state, caught, FIREBALL_DAMAGE, shields=False, dr=False)
