"""The city: its terrain, who can cross it, and what it hides."""

from companion.core.hexes.boards import Atlas, Board, HexMap, Rows, Terrain
from companion.core.hexes.cells import Hex, in_sight
from companion.core.rulings import Refused
from companion.games.mecha.data import FILE, House

STREET, BRIDGE, LANE, FOOTBRIDGE, PARK, RUBBLE, FOREST, RIVER = ".=n-prf~"
SMALL, MEDIUM, TALL, SHOP, BANK, LAB = "sMT$BL"
TERRAINS = (
    Terrain(STREET, "Street", "#d9d6cf", about="Costs 1"),
    Terrain(LANE, "Laneway", "#b8ab94", "slash", "Scientists only"),
    Terrain(PARK, "Park", "#9bd67f", "dots", "Costs 2 on foot or wheels"),
    Terrain(FOREST, "Forest", "#2f8f4e", "tree", "Costs 2 without legs; blocks sight", hides=True),
    Terrain(RUBBLE, "Rubble", "#a58c78", "cross", "Costs 2 on foot or wheels"),
    Terrain(RIVER, "River", "#4f9cf7", "waves", "Needs strong legs or better"),
    Terrain(BRIDGE, "Bridge", "#c9b98a", "bars", "Costs 1"),
    Terrain(FOOTBRIDGE, "Footbridge", "#9cc3dd", "ladder", "Scientists and light bots"),
    Terrain(SMALL, "Small building", "#e5a87c", "house", "Tracks or a heavy bot can squash it"),
    Terrain(MEDIUM, "Medium building", "#c06c55", "square", "Climbed or jumped; blocks sight", hides=True),
    Terrain(TALL, "Tall building", "#6d6a7c", "wedge", "Climbed; blocks sight", hides=True),
    Terrain(SHOP, "Shop", "#e58fc4", "plus", "For trading; blocks sight", hides=True),
    Terrain(BANK, "Bank", "#f2cd3d", "diamond", "For trading; blocks sight", hides=True),
    Terrain(LAB, "Lab", "#a07ce8", "flag", "A player's home; blocks sight", hides=True),
)
NAMES = {terrain.letter: terrain.name.lower() for terrain in TERRAINS}
HIDING = frozenset(terrain.letter for terrain in TERRAINS if terrain.hides)
ON_FOOT = dict.fromkeys((STREET, BRIDGE, LANE, FOOTBRIDGE, SHOP, BANK, LAB), 1) | dict.fromkeys(
    (PARK, RUBBLE, FOREST), 2
)
HALF_TRACK, TRACKS, LEGS, STRONG_LEGS, JUMP_JETS, JETS = range(1, 7)


def bot_costs(mobility: int, heavy: bool, house: House) -> tuple[dict[str, int], bool]:
    """The cost of each terrain that it can enter, its own lab aside, and whether it squashes buildings."""
    if mobility >= JETS:
        # A flier may land only on its own lab, so it climbs another's like anyone else.
        return dict.fromkeys(NAMES, 1) | {LAB: house.climb_cost}, False
    costs = {STREET: 1, BRIDGE: 1, FOREST: 1 if mobility >= LEGS else 2}
    costs |= dict.fromkeys((PARK, RUBBLE), 1 if mobility >= HALF_TRACK else 2)
    if not heavy:
        costs[FOOTBRIDGE] = 1
    if mobility >= STRONG_LEGS:
        costs |= {RIVER: 1} | dict.fromkeys((MEDIUM, TALL, SHOP, BANK, LAB), house.climb_cost)
    if mobility == JUMP_JETS:
        return costs | dict.fromkeys((SMALL, MEDIUM), house.jump_cost), False
    squashes = heavy or mobility >= TRACKS
    return costs | ({SMALL: house.squash_cost} if squashes else {}), squashes


def clear(board: Board, start: Hex, end: Hex, screens: frozenset[Hex] = frozenset()) -> bool:
    """Whether some line between two hexes misses both the terrain that hides and the `screens`."""
    return in_sight(start, end, lambda cell: cell in screens or board.terrain(cell) in HIDING)


def labs_for(board: Board, players: int, gap: int) -> list[Hex]:
    labs = [cell for cell in board.hexes() if board.terrain(cell) == LAB]
    if len(labs) < max(players, 2):
        raise Refused(f"This map has labs for only {len(labs)} of the {players} players.")
    middle = middle_of(board)
    pairs = ((one, other) for n, one in enumerate(labs) for other in labs[n + 1 :])

    def unfairness(pair: tuple[Hex, Hex]) -> int:
        return abs(pair[0].distance(pair[1]) - gap) + abs(pair[0].distance(middle) - pair[1].distance(middle))

    taken = list(min(pairs, key=unfairness))
    while len(taken) < players:
        taken.append(max(labs, key=lambda lab: min(map(lab.distance, taken))))
    return taken


def middle_of(board: Board) -> Hex:
    return Hex.at((len(board.rows[0]) - 1) // 2, len(board.rows) // 2)


def _check(rows: Rows) -> None:
    if "".join(rows).count(LAB) < 2:
        raise Refused("rows: a city needs a lab for each player")


def _maps(table: str) -> tuple[HexMap, ...]:
    return tuple(
        HexMap(each["name"], tuple(row.replace(" ", "") for row in each["rows"])) for each in FILE.data[table]
    )


ATLAS = Atlas(TERRAINS, _maps("map"), _check, _maps("small_map"))
