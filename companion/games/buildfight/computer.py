"""The plain computer player, which plans one action ahead, and what the Beginner and Expert share with it."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from companion.core.asks import Answer, Ask, Choose
from companion.core.dice import Luck
from companion.core.hexes.asks import SUGGESTED, PickHex, Walk
from companion.core.hexes.boards import Board, Rows
from companion.core.hexes.cells import Hex
from companion.core.search import Search
from companion.games.buildfight import gear
from companion.games.buildfight.aiming import aimed, arms, shots, terrain_shots, worth
from companion.games.buildfight.aims import aim_of, places
from companion.games.buildfight.cards import playable
from companion.games.buildfight.damage import burning
from companion.games.buildfight.data import BLASTS, ORANGE, RED, WATER
from companion.games.buildfight.ground import nearest_enemy, sight_line, taken
from companion.games.buildfight.moving import boosts, jumps
from companion.games.buildfight.paths import Way, walking
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import Suit

FAR = 999
BIG = ("sniper", "giant", "nuclear")
SLOG = {WATER: 2, ORANGE: 6}
"""What a hex counts for in finding the way. An orange one has to be broken first."""


def answer(state: State, ask: Ask, luck: Luck) -> Answer:
    return following(_plan, state, ask, luck)


def following(planner: Callable[[State, Suit], str | Way], state: State, ask: Ask, luck: Luck) -> Answer:
    """Finds a way through the turn's menus to what `planner` wants, and gives plain answers to the rest."""
    suit = state.suits[ask.seat]
    if isinstance(ask, PickHex):
        cell = luck.choice(list(ask.allowed)) if ask.key == "start" and not state.units else ask.suggested
        if picks_terrain(state, ask):
            cell = min(ask.allowed, key=lambda cell: (distances(state, suit).get(cell, FAR), cell))
        return Answer(hexes=(cell,))
    if isinstance(ask, Walk) and ask.suggested:
        return Answer(option=SUGGESTED)
    if isinstance(ask, Walk) and ask.key != "turn":
        return Answer(hexes=(_best_of(state, suit, list(ask.reachable), ask.key == "free"),))
    assert isinstance(ask, Walk | Choose)
    keys = [option.key for option in ask.options if option.legal]
    # Unlike Next, it takes a limited shot at any odds.
    if ask.key == "charge":
        keys = sorted((key for key in keys if " at -" not in key), key=lambda key: " at " not in key)
    if ask.key == "card" and "counter" in keys:
        return Answer(option="counter")
    if ask.key not in ("turn", "attacks", "gear", "moves"):
        return Answer(option=keys[0])
    plan = planner(state, suit)
    if isinstance(plan, Way):
        return (
            Answer(hexes=(plan.path[-1],), facing=plan.facing) if ask.key == "turn" else Answer(option="back")
        )
    if plan in keys or ask.key != "turn":
        return Answer(option=plan if plan in keys else "back")
    if plan in ("jump", "boost"):
        return Answer(option="moves")
    return Answer(option="attacks" if plan == "terrain" or " at " in plan else "gear")


def picks_terrain(state: State, ask: Ask) -> bool:
    """Whether it asks which hex to attack."""
    if not (isinstance(ask, PickHex) and ask.key == "hex"):
        return False
    return all(state.board.terrain(cell) in BLASTS for cell in ask.allowed)


@lru_cache(maxsize=16)
def _links(rows: Rows) -> dict[Hex, list[tuple[Hex, int]]]:
    board = Board(rows=rows)
    slog = {cell: SLOG.get(board.terrain(cell), 1) for cell in board.hexes() if board.terrain(cell) != RED}
    return {cell: [(near, slog[near]) for near in cell.neighbours if near in slog] for cell in slog}


@lru_cache(maxsize=64)
def _spread(rows: Rows, goals: tuple[Hex, ...]) -> dict[Hex, int]:
    links = _links(rows)
    search = Search[Hex, int, None]()
    for goal in goals:
        search.offer(goal, 0, None)
    for cell, steps, _ in search:
        for near, slog in links.get(cell, ()):
            search.offer(near, steps + slog, None)
    return search.costs


def distances(state: State, suit: Suit) -> Mapping[Hex, int]:
    """How far each hex is from the suit's goal, or else from an enemy suit, going round walls."""
    return _spread(state.board.rows, places(state, suit, aim_of(state, suit)))


def _brawler(suit: Suit) -> bool:
    return suit.melee > suit.ranged


def _best_of(state: State, suit: Suit, cells: list[Hex], free: bool) -> Hex:
    apart = distances(state, suit)
    flee = free and suit is not state.active and not _brawler(suit)
    return min(cells, key=lambda cell: apart.get(cell, FAR) * (-1 if flee else 1))


def _plan(state: State, suit: Suit) -> str | Way:
    """An act's key, or a move. It takes no chances, so a menu's page gets the same plan as the turn did."""
    if any(
        play.card in ("satellite", "mothership") or _brawler(suit) for play in playable(state, suit, "turn")
    ):
        return "cards"
    keys, found = [act.key for act in gear.acts(state, suit)], shots(state, suit)
    found = [s for s in found if s.kind not in BIG or isinstance(state.unit(s.target), Suit)]
    for shot in found:
        if (shot.how == "remote" and not shot.gp) or shot.kind in BIG:
            return shot.key
    if key := next((key for key in keys if use_first(state, suit, key, bool(found))), None):
        return key
    best = max(found, key=lambda shot: worth(state, shot) - 0.1 * shot.gp, default=None)
    value = worth(state, best) if best else 0
    if not suit.preparing and (way := _to_attack(state, suit, value)):
        return way
    if best and value > 0:
        return best.key
    guard = next((key for key in keys if key.startswith("shield") and not suit.shield), None)
    if guard and (state.turn.attacks or suit.preparing):
        return guard
    if not (suit.preparing or suit.beam or state.turn.attacks) and (move := approach(state, suit)):
        return move
    return guard or next((key for key in keys if use_last(state, suit, key)), "end")


def use_first(state: State, suit: Suit, key: str, has_shot: bool) -> bool:
    """Whether to use some gear before moving or attacking."""
    verb, _, number = key.partition(" ")
    gap, fresh = nearest_enemy(state, suit), not (state.turn.moved or state.turn.attacks)
    if verb == "prepare":
        weapon = suit.weapons[int(number)]
        exposed = any(
            suit.hex.distance(foe.hex) <= 11 and sight_line(state, foe.hex, suit.hex) is not None
            for foe in state.enemies(suit)
        )
        return not (exposed or burning(state, suit)) and 8 <= gap <= weapon.range + 8
    if verb == "switch":
        weapon = suit.weapons[int(number)]
        return fresh and (gap <= 2 if weapon.kind == "melee" else gap > 5)
    if verb == "combine":
        return fresh and not has_shot and gap < 16
    if verb == "system":
        system = suit.systems[int(number)]
        return fresh and system.kind == "timed" and (not has_shot and gap < 16 if system.gp else gap <= 6)
    if verb == "transform":
        return fresh and (gap <= 10 or state.round > 2 if suit.transformed else state.round == 1 and gap > 12)
    if verb in ("send", "fly"):
        remote = next(r for r in state.remotes if (r.seat, r.system) == (suit.seat, int(number)))
        stats = remote.stats
        if verb == "fly":
            return not (remote.vehicle or remote.hexes or remote.attacked or remote.kind == "shield")
        if remote.kind == "shield":
            return suit.preparing and gap < 14
        return fresh and gap <= stats.move + stats.range + 5 * (not has_shot) and not suit.beam
    return verb == "pick"


def use_last(state: State, suit: Suit, key: str) -> bool:
    """Whether some gear is worth the GP that are left over."""
    verb, _, number = key.partition(" ")
    if verb == "fly":
        remote = next(r for r in state.sent(suit) if r.system == int(number))
        return remote.vehicle and not remote.hexes and nearest_enemy(state, remote) > remote.stats.range
    return verb in ("system", "send") and nearest_enemy(state, suit) <= 9


def _to_attack(state: State, suit: Suit, value: float) -> Way | None:
    """A move to a hex with a clearly better attack than the best from here."""
    gp, foes = state.turn.gp, [foe for foe in state.enemies(suit) if isinstance(foe, Suit)]
    hopes = []
    for arm in (arm for arm in arms(state, suit) if arm.how == "weapon" and arm.gp < gp and not suit.beam):
        for foe in foes:
            beside = arm.model_copy(update={"start": foe.hex.step(0)})
            near = suit.hex.distance(foe.hex) - arm.range <= (gp - arm.gp) // suit.move + 2
            if near and (shot := aimed(state, beside, foe, gp)) and worth(state, shot) > value + 0.75:
                hopes.append((worth(state, shot), arm, foe))
    ends = walking(state, suit).ends if hopes else {}
    for _, arm, foe in sorted(hopes, key=lambda hope: -hope[0]):
        for cell, way in ends.items():
            if way.gp + arm.gp > gp:
                break
            in_range = way.length and cell.distance(foe.hex) <= arm.range
            if in_range and sight_line(state, cell, foe.hex, arm.kind) is not None:
                return way
    return None


def approach(state: State, suit: Suit, may_leap: bool = True) -> str | Way | None:
    apart, full, terrain = distances(state, suit), taken(state, suit), state.board.terrain

    def remoteness(way: Way) -> float:
        cell = way.path[-1]
        here = apart.get(cell, FAR) + 5 * (terrain(cell) == ORANGE)
        if not suit.mach:
            return here
        ahead = cell.step(way.facing)
        return here + (2 if terrain(ahead) == ORANGE else min(apart.get(ahead, FAR) - here, 2)) * 0.9

    ways = [way for way in walking(state, suit).ways if way.path[-1] not in full]
    best, now = min(ways, key=remoteness), apart.get(suit.hex, FAR)
    if may_leap and (boosted := [apart.get(cell, FAR) for cell in boosts(state, suit)]):
        armed = not any(weapon.prepared and not weapon.empty for weapon in suit.weapons)
        if armed and now < 17 and min(boosted) <= now - 4:
            return "boost"
    jumped = min((apart.get(cell, FAR) for cell in jumps(state, suit)), default=FAR)
    if may_leap and jumped < apart.get(best.path[-1], FAR) - 1:
        return "jump"
    if remoteness(best) < remoteness(ways[0]):
        return best
    return "terrain" if not state.turn.moved and is_walled_in(state, suit) else None


def is_walled_in(state: State, suit: Suit) -> bool:
    """Whether its way leads through an orange hex beside it, and it has something to break that with."""
    apart = distances(state, suit)
    now = apart.get(suit.hex, FAR)
    walled = any(
        state.board.terrain(cell) == ORANGE and apart[cell] <= now + 5
        for cell in suit.hex.neighbours
        if cell in apart
    )
    return walled and any(any(terrain_shots(state, arm)) for arm in arms(state, suit))
