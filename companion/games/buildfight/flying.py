"""Moving funnels and vehicles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.core.asks import Option, Step
from companion.core.hexes.asks import Route, Walk, walk
from companion.core.hexes.cells import Hex
from companion.core.rulings import Outlook, Ruling
from companion.games.buildfight.damage import will_burn
from companion.games.buildfight.data import why
from companion.games.buildfight.ground import has_room, hexes, journey, sight_line
from companion.games.buildfight.moving import FIREBALL_WARNING
from companion.games.buildfight.paths import Reach, paid_price
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import Remote, Suit


def post(state: State, remote: Remote, cells: Sequence[Hex]) -> Hex:
    """A good hex: a screen stays by its suit, and anything else gets a shot from as far off as it can."""
    suit = state.suits[remote.seat]
    foes = [foe.hex for foe in state.enemies(suit) if isinstance(foe, Suit)]

    def badness(cell: Hex) -> tuple[int, int]:
        gap = min((cell.distance(foe) for foe in foes), default=0)
        if remote.kind == "shield":
            return cell.distance(suit.hex), gap
        reach = remote.stats.range
        shot = any(cell.distance(foe) <= reach and sight_line(state, cell, foe) is not None for foe in foes)
        return (0, cell.distance(remote.at or suit.hex)) if shot else (1, gap)

    return min(cells, key=badness)


def _reach(state: State, remote: Remote) -> Reach:
    if remote.vehicle:
        return Reach(state, remote, state.turn.gp, paid_price(state.suits[remote.seat], aquatic=False))
    return Reach(state, remote, remote.stats.move - remote.hexes, lambda letter: 1)


def can_fly(state: State, remote: Remote) -> bool:
    reach = _reach(state, remote)
    # A short search nearly always settles it.
    return len(replace(reach, budget=min(reach.budget, 1)).ends) > 1 or len(reach.ends) > 1


def _walk(state: State, remote: Remote, key: str) -> Walk:
    reach = _reach(state, remote)

    def route(stops: tuple[Hex, ...], facing: int | None) -> Route:
        way = reach.through(stops)
        headline = (
            f"{way.gp} GP of {reach.budget}" if remote.vehicle else f"{hexes(way.length)} of {reach.budget}"
        )
        found = Route(way.path, 0, way.gp if remote.vehicle else 0, headline)
        if will_burn(state, remote, found.end):
            return replace(found, detail=FIREBALL_WARNING, outlook=Outlook.BAD)
        return found

    return Walk(
        key=key,
        seat=remote.seat,
        title=f"Move {remote.name}",
        why=why("remote"),
        tag=remote.tag,
        board=state.board,
        start=remote.hex,
        reachable=list(reach.ends),
        route=route,
        has_room=partial(has_room, state, remote),
    )


def flights(state: State, suit: Suit) -> list[Walk]:
    """The moves that a player makes by picking up a token in their turn, with no need of a menu."""
    roaming = [remote for remote in state.sent(suit) if remote.kind != "orbiting"]
    return [_walk(state, remote, f"fly {remote.system}") for remote in roaming]


def fly(state: State, remote: Remote) -> Step:
    ask = _walk(state, remote, "hex")
    best = post(state, remote, [cell for cell in ask.reachable if cell != remote.at])
    ask = replace(
        ask,
        detail="Move its token to a shaded hex",
        options=[Option("none", None, "Back", goes_back=True)],
        suggested=ask.route((best,), None),
    )
    if route := (yield from walk(ask)):
        yield from arrive(state, remote, route)


def arrive(state: State, remote: Remote, route: Route) -> Step:
    remote.at = route.end
    margin = "The players put it there."
    if not route.overruled:
        remote.hexes += len(route.path) - 1
        state.turn.gp -= route.cost
        margin = f"It cost {route.cost} GP, leaving {state.turn.gp}."
    text = f"{remote.name} moves to {route.end.name}."
    yield Ruling(text=text, why=why("remote", margin), journey=journey(state, remote, route.path))
