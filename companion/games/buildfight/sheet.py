"""The game as the screen sees it. Only a seat's own view holds its cards."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.hexes.cells import Hex
from companion.core.rulings import Shape
from companion.core.views import Action, PieceView, Sheet, Stat, Track, View, concede
from companion.games.buildfight.data import CARDS
from companion.games.buildfight.dials import panels
from companion.games.buildfight.fireballs import fireball_markers, is_alight
from companion.games.buildfight.ground import defense
from companion.games.buildfight.state import Item, State
from companion.games.buildfight.suit import UNARMED, Remote, Suit, System, Weapon

PHASES = ("set out", "fight")
BASE, TOKEN, ITEM_POINTS = 0.4, 0.3, 4


def view(state: State, seat: int | None) -> View:
    hand = () if seat is None else state.suits[seat].hand
    return View(
        round=state.round,
        phase=PHASES[bool(state.round)],
        table=state.table,
        pieces=tuple(_piece(state, suit) for suit in state.suits),
        markers=tuple(_markers(state)),
        shapes=tuple(_areas(state)),
        hand=tuple(Stat(CARDS[card].name, CARDS[card].text) for card in hand),
        paper_markers=tuple(fireball_markers(state)),
        order=tuple(state.order),
    )


def _doing(suit: Suit) -> str:
    states = {
        "core fighter": suit.core,
        "transformed": suit.transformed,
        "preparing": suit.preparing,
        "charged": suit.charge and suit.charge.stored,
        "firing": suit.beam,
        "shield up": suit.shield,
    }
    return next((name for name, holds in states.items() if holds), "")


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


def _life(unit: Suit | Remote) -> Track:
    return Track("lost", "HP", unit.hp, unit.lost, "inside", f"{unit.left} of {unit.hp}")


def _tracks(state: State, suit: Suit) -> tuple[Track, ...]:
    found = [_life(suit)]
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
            found.append(replace(_life(remote), field=f"remote{n}", label=f"{system.name} HP"))
    return tuple(found)


def _fighting(state: State, suit: Suit) -> tuple[Stat, Stat]:
    """A suit that goes by its player's name shows its design too, in the same two rows."""
    guard = str(defense(state, suit))
    skills = f"{suit.melee + suit.bonus('melee'):+d}, {suit.ranged + suit.bonus('ranged'):+d}"
    if suit.design in suit.name:
        return Stat("Defense", guard), Stat("Melee, Ranged", skills)
    return Stat("Design", suit.design), Stat("Def, Melee, Ranged", f"{guard}, {skills}")


def sheet_of(state: State, suit: Suit) -> Sheet:
    playing = state.round and state.active is suit
    stats = (
        *_fighting(state, suit),
        Stat("Move", f"{suit.move} GP a hex{', Mach' if suit.mach else ''}"),
        Stat("GP left", str(state.turn.gp)) if playing else Stat("GP owed", str(suit.debt), bool(suit.debt)),
        Stat("Cards", str(len(suit.hand))),
    )
    return Sheet(_tracks(state, suit), stats, (concede(suit.conceded),), *panels(state, suit))


def _piece(state: State, suit: Suit) -> PieceView:
    grid = state.board.grid
    return PieceView(
        **suit.identity,
        radius_mm=BASE * grid.size_mm,
        pose=grid.pose(suit.at, suit.facing) if suit.at is not None and suit.alive else None,
        out=not suit.alive,
        life=_life(suit),
        sheet=sheet_of(state, suit),
        faces=suit.mach,
        note=_doing(suit) if suit.alive else "",
    )


def _markers(state: State) -> Iterator[PieceView]:
    grid = state.board.grid
    full: set[Hex] = {unit.hex for unit in state.units if isinstance(unit, Suit)}
    things: list[Remote | Item] = [*state.remotes, *state.items]
    for thing in things:
        if thing.at is None:
            continue
        item = isinstance(thing, Item)
        yield PieceView(
            seat=thing.seat,
            tag=thing.tag,
            name=thing.weapon.name if isinstance(thing, Item) else thing.name,
            colour=state.suits[thing.seat].colour,
            radius_mm=TOKEN * grid.size_mm,
            pose=grid.pose(thing.at),
            out=False,
            life=Track("", "", 0, 0, "inside") if isinstance(thing, Item) else _life(thing),
            sheet=Sheet((), (), (Action("Take it off the map", "removed", 1),)),
            spot=item,
            faces=False,
            virtual=thing.at in full,
            role="token",
            points=ITEM_POINTS * item,
        )
        full.add(thing.at)


def _areas(state: State) -> Iterator[Shape]:
    board = state.board
    if state.fireballs:
        yield board.shaded((cell for cell in board.hexes() if is_alight(state, cell)), "illegal")
    for suit in state.suits:
        if suit.beam and suit.alive and suit.at is not None:
            reach, half = suit.weapons[suit.beam.weapon].range, state.house.beam_cone_deg / 2
            near = (cell for cell in board.hexes() if 0 < suit.hex.distance(cell) <= reach)
            yield board.shaded(cell for cell in near if suit.hex.off_deg(cell, suit.beam.bearing_deg) <= half)
