"""What players may change by hand in a game. No budget binds them there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from companion.core.designs import Dial, Figure, Panel
from companion.core.edits import repainted, set_conceded
from companion.core.game import Edit, PutPiece, SetField, SetTerrain
from companion.core.rulings import Refused
from companion.core.views import Track
from companion.core.words import yes_no
from companion.games.buildfight.damage import settle
from companion.games.buildfight.data import ATLAS, TURN_GP, WALLS
from companion.games.buildfight.ground import has_room
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import UNARMED, Remote, Suit, System, Weapon


@dataclass(frozen=True)
class Value:
    """A dial, and the attribute that it stands for."""

    dial: Dial
    holder: object
    attribute: str

    @property
    def figure(self) -> int:
        return int(getattr(self.holder, self.attribute))


def _value(
    holder: object, attribute: str, label: str, low: int = 0, high: int = 1, prefix: str = ""
) -> Value:
    now = getattr(holder, attribute)
    spell: Callable[[Any], str] = yes_no if isinstance(now, bool) else str
    return Value(
        Dial(prefix + attribute, label, range(min(low, now), max(high, now) + 1), spell), holder, attribute
    )


class Group(NamedTuple):
    """One panel."""

    page: str
    title: str
    values: Sequence[Value]
    item: str = ""


def _weapon_values(n: int, weapon: Weapon) -> Iterator[Group]:
    of, item = partial(_value, weapon, prefix=f"weapon{n}_"), f"{n + 1}. {weapon.name}"
    figures = [
        of("damage", "Damage", 0, 60),
        *([] if weapon.kind == "melee" else [of("range", "Range", 1, 60)]),
        of("gp", "GP", 0, 10),
        of("slots", "Slots", 0, 10),
        of("accuracy", "To hit", -10, 10),
    ]
    uses = [
        of("uses", "Uses (0: any)", 0, 10),
        of("spent", "Uses spent", 0, weapon.uses),
        of("disposable", "Disposable"),
        of("hand_held", "Hand-held"),
        of("transformed", "Transformed use"),
        of("core", "On core fighter"),
    ]
    yield from (Group("Weapons", "Figures", figures, item), Group("Weapons", "Use", uses, item))


def _values(state: State, suit: Suit) -> Iterator[Group]:
    own = partial(_value, suit)
    yield Group(
        "Suit",
        "Figures",
        [
            own("hp", "Full HP", 1, 99),
            own("dr", "Full DR", 0, 10),
            own("defense", "Defense", 0, 30),
            own("melee", "Melee", 0, 10),
            own("ranged", "Ranged", 0, 10),
            own("move", "GP a hex", 1, 10),
            own("jump", "GP a jump", 0, 10),
        ],
    )
    playing = state.round and state.active is suit
    yield Group(
        "Suit",
        "Right now",
        [
            *([_value(state.turn, "gp", "GP left", 0, 20)] if playing else []),
            own("debt", "GP owed", 0, TURN_GP),
            own("boosted", "Boost used"),
            *([_value(suit.charge, "turns", "Turns prepared", 0, 2)] if suit.charge else []),
            own("slots", "Slots", 0, 30),
            own("aquatic", "Aquatic"),
            own("mach_class", "Mach class"),
        ],
    )
    for n, weapon in enumerate(suit.weapons):
        yield from _weapon_values(n, weapon)
    yield Group(
        "Gear",
        "Shields",
        [
            _value(shield, key, f"Shield {n + 1} {key.upper()}", low, high, f"shield{n}_")
            for n, shield in enumerate(suit.shields)
            for key, low, high in (("hp", 1, 60), ("gp", 0, 10))
        ],
    )
    yield Group(
        "Gear",
        "Turns left",
        [
            _value(system, "left", system.name, 0, max(system.turns, 1), f"system{n}_")
            for n, system in enumerate(suit.systems)
            if system.kind in ("triggered", "timed", "transform") or system.left
        ],
    )


def panels(state: State, suit: Suit) -> tuple[tuple[Panel, ...], dict[str, Figure]]:
    groups = [group for group in _values(state, suit) if group.values]
    shown = tuple(
        Panel(g.title, tuple(value.dial for value in g.values), g.page, item=g.item) for g in groups
    )
    return shown, {value.dial.key: value.figure for group in groups for value in group.values}


def _weapon_detail(weapon: Weapon) -> str:
    if weapon.uses:
        return f"{weapon.damage} dmg, r{weapon.range}, {max(weapon.uses - weapon.spent, 0)} left"
    return f"{weapon.damage} dmg, r{weapon.range}, {weapon.gp} GP"


def _system_detail(system: System) -> str:
    if system.lost or system.warming:
        return "Lost" if system.lost else "On next turn"
    if system.on:
        return f"On, {system.left} to go" if system.kind in ("timed", "funnels") else "On"
    return "Used up" if 0 < system.uses <= system.spent else f"Off, {system.gp} GP"


def life(unit: Suit | Remote) -> Track:
    return Track("lost", "HP", unit.hp, unit.lost, "inside", f"{unit.left} of {unit.hp}")


def tracks(state: State, suit: Suit) -> tuple[Track, ...]:
    found = [life(suit)]
    if suit.dr:
        found.append(Track("dr_lost", "DR", suit.dr, suit.dr_lost, "inside", f"Now {suit.dr_left}"))
    for n, shield in enumerate([] if suit.core else suit.shields):
        detail = "Raised" if suit.raised == n else f"{shield.gp} GP to raise"
        found.append(Track(f"shield{n}", shield.name, shield.hp, shield.lost, "inside", detail))
    for n, weapon in enumerate(suit.weapons):
        if n != UNARMED and not weapon.stowed and (weapon.core or not suit.core):
            gone = any(piece in suit.gone for piece in weapon.pieces)
            detail = _weapon_detail(weapon) if gone or suit.has(weapon) else "Lost with its shield"
            found.append(Track(f"weapon{n}", weapon.name, 1, int(gone), "inside", detail))
    for n, system in enumerate([] if suit.core else suit.systems):
        found.append(Track(f"system{n}", system.name, 1, int(system.lost), "inside", _system_detail(system)))
        for remote in (r for r in state.remotes if (r.seat, r.system) == (suit.seat, n)):
            found.append(replace(life(remote), field=f"remote{n}", label=f"{system.name} HP"))
    return tuple(found)


def _set_track(state: State, suit: Suit, field: str, lost: int) -> None:
    kind, n = field.rstrip("0123456789"), int("0" + field.lstrip("abcdefghijklmnopqrstuvwxyz_"))
    if kind == "shield":
        suit.shields[n].lost = lost
    elif kind == "weapon":
        pieces = suit.weapons[n].pieces
        suit.gone = [piece for piece in suit.gone if piece not in pieces] + pieces * lost
    elif kind == "system":
        suit.systems[n].lost = bool(lost)
    elif kind == "remote":
        next(r for r in state.remotes if (r.seat, r.system) == (suit.seat, n)).lost = lost
    else:
        setattr(suit, field, lost)


def _set_field(state: State, suit: Suit, field: str, value: Figure) -> str:
    if field == "conceded":
        return set_conceded(suit, value)
    for track in tracks(state, suit):
        if track.field == field and isinstance(value, int) and 0 <= value <= track.boxes:
            _set_track(state, suit, field, value)
            state.harmed_round = state.round
            return f"{suit.name}: {track.label} set to {track.boxes - value} of {track.boxes}"
    for found in (v for group in _values(state, suit) for v in group.values if v.dial.key == field):
        figure = found.dial.match(value)
        setattr(found.holder, found.attribute, type(getattr(found.holder, found.attribute))(figure))
        suit.lost, suit.dr_lost = min(suit.lost, suit.hp), min(suit.dr_lost, suit.dr)
        for shield in suit.shields:
            shield.lost = min(shield.lost, shield.hp)
        whose = f"{found.holder.name}, " if isinstance(found.holder, Weapon) else ""
        return f"{suit.name}: {whose}{found.dial.label} set to {found.dial.spell(figure)}"
    raise Refused(f"{suit.name}'s sheet has no such box.")


def _repaint(state: State, change: SetTerrain) -> str:
    state.table = repainted(state.table, ATLAS, change)
    for unit in state.units:
        if state.board.terrain(unit.hex) in WALLS:
            raise Refused(f"{unit.name} would be inside a wall.")
    return "The map was repainted"


def _put(state: State, change: PutPiece) -> str:
    grid, unit = state.board.grid, state.unit(change.tag)
    cell = grid.hex_at(change.seen.pose.at)
    item = next((item for item in state.items if item.tag == change.tag), None)
    if item and state.board.terrain(cell) not in WALLS:
        item.at = cell
        return f"The {item.weapon.name.lower()} is moved to {cell.name}"
    if not (unit or item):
        raise Refused("That piece is not on the map.")
    if isinstance(unit, Remote) and unit.kind == "orbiting":
        raise Refused("Orbiting funnels stay with their suit.")
    if not (unit and has_room(state, unit, cell)):
        raise Refused("It cannot stand there.")
    unit.at = cell
    if isinstance(unit, Suit) and unit.mach:
        unit.facing = grid.facing_of(change.seen.pose.heading_deg)
    state.tidy()
    return f"{unit.name} is put on {cell.name}"


def _remove(state: State, change: SetField) -> str:
    if change.field == "removed":
        for item in (item for item in state.items if item.tag == change.tag):
            state.items.remove(item)
            return f"The {item.weapon.name.lower()} is taken off the map"
        if remote := state.unit(change.tag):
            remote.at = None
            state.tidy()
            return f"{remote.name} is taken off the map"
    raise Refused("That piece is not on the map, or has no such box.")


def edit(state: State, change: Edit) -> str:
    if isinstance(change, SetTerrain):
        return _repaint(state, change)
    if isinstance(change, PutPiece):
        return _put(state, change)
    if not isinstance(change, SetField):
        raise Refused("This game has a map, and no obstacles.")
    if not (suit := next((suit for suit in state.suits if suit.tag == change.tag), None)):
        return _remove(state, change)
    was_out, was_core = not suit.alive, suit.core
    text = _set_field(state, suit, change.field, change.value)
    settle(state, suit)
    if was_out and suit.alive and suit.at is not None and not has_room(state, suit, suit.at):
        suit.at = None
    return f"{text}; its core fighter escapes" if suit.core != was_core else text
