"""The arena of an announced bout: as it was drawn, or as the players lay it out with tokens."""

from dataclasses import replace
from random import Random
from typing import Literal

from companion.core.rulings import Refused
from companion.core.stage import Actor, Stage
from companion.games.blogbots import fixtures
from companion.games.blogbots.arena import HOUSE_BOTS, LAST_SPACE, TRAP_KINDS, Arena, draw_arena, starts
from companion.games.blogbots.bout import Trap
from companion.games.blogbots.sheet import HOUSE_COLOUR, HOUSE_TAG
from companion.play.blogbots.open_league import OpenLeague
from companion.play.tracking.arena_strip import find_strip
from companion.play.tracking.table_tracking import TableTracking

# These three are in spaces: along the strip from a space's centre, and across from the strip's middle.
MOST_OFF_CENTRE = 0.35
STRIP_EDGE = 0.5
BAY_EDGE = 1.8
TRAP_ROLES = {f"{kind} trap": kind for kind in TRAP_KINDS}


def read_tokens(tracking: TableTracking, house_bot: str) -> Arena:
    """The arena that the tokens show. Raises Refused if the strip is hidden or a token is ambiguous."""
    strip = find_strip(tracking)
    if strip is None:
        raise Refused("Lay the printed strip flat, with the tags at both its ends in view.")
    located = ((piece.role, tracking.piece(piece.id)) for piece in tracking.kit.piece)
    seen = [(role, strip.locate(at.pose[:2])) for role, at in located if at]
    roles = {role for role, _ in seen}
    last_space = LAST_SPACE + 1 if "house" in roles else LAST_SPACE
    traps: dict[int, Trap] = {}
    bays: set[tuple[int, Literal[1, -1]]] = set()
    for role, (along, across) in seen:
        space = round(along)
        bay = role == "bay"
        if not (bay or role in TRAP_ROLES) or abs(across) > BAY_EDGE or not -1 < along < LAST_SPACE + 3:
            continue
        if abs(along - space) > MOST_OFF_CENTRE:
            raise Refused(f"A {role} lies between {int(along)} and {int(along) + 1}.")
        if not 1 <= space <= last_space:
            raise Refused(f"The {role} at {space} is out of bounds.")
        if bay == (abs(across) < STRIP_EDGE):
            raise Refused(f"The {role} at {space} belongs {'beside' if bay else 'on'} the strip.")
        if bay:
            bays.add((space, 1 if across > 0 else -1))
        else:
            traps[space] = TRAP_ROLES[role]
    return Arena(
        traps=traps,
        bays=tuple(sorted(bays)),
        bumpers="bumpers" in roles,
        house_bot=house_bot if "house" in roles else "",
    )


class ArenaLayout:
    """Changes the announced bout's arena: to a new draw, a plain one, or what the tokens show."""

    def __init__(self, open_league: OpenLeague, tracking: TableTracking, luck: Random) -> None:
        self._open_league = open_league
        self._tracking = tracking
        self._luck = luck
        self._house_bot = self.announced.house_bot or luck.choice(list(HOUSE_BOTS))
        self._read: tuple[Arena | None, str] = (None, "")

    @property
    def announced(self) -> Arena:
        assert self._open_league.league.fixture
        return self._open_league.league.fixture.arena

    @property
    def has_camera(self) -> bool:
        return self._tracking.sees_real_table

    def laid_out(self) -> tuple[Arena | None, str]:
        """What the tokens said when the table was last still, or else why they cannot be read."""
        if self._tracking.reading and self._tracking.reading.settled:
            try:
                self._read = read_tokens(self._tracking, self._house_bot), ""
            except Refused as error:
                self._read = None, str(error)
        return self._read

    def use(self, arena: Arena) -> None:
        self._open_league.change(lambda league: fixtures.set_arena(league, arena))

    def draw_again(self) -> None:
        self.use(draw_arena(self._luck))

    def make_plain(self) -> None:
        self.use(Arena())

    def stage(self, arena: Arena) -> Stage:
        stage = Stage(arena.last, tuple(sorted(arena.traps.items())), arena.bays, arena.bumpers)
        bot = HOUSE_BOTS.get(arena.house_bot)
        if bot is None:
            return stage
        space = starts(self._open_league.league.house, with_house_bot=True)[2]
        gauges = tuple((part.name, part.condition) for part in bot.machine.parts)
        actor = Actor(HOUSE_TAG, bot.name, HOUSE_COLOUR, space, 0, 1, (), gauges, 0, bot.script)
        return replace(stage, actors=(actor,))
