"""A league that is open. Each change is saved before it is shown."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from pydantic import ValidationError

from calibration.print.standard_kit import COLOURS
from companion.core.game import Seat, Setup
from companion.core.log import open_step
from companion.core.match import opening
from companion.core.rulings import Refused
from companion.core.table import Table
from companion.games.blogbots import BLOGBOTS, fixtures, rewards
from companion.games.blogbots.league import League, Operator
from companion.games.blogbots.state import Brief, State, result
from companion.play.tracking.arena_strip import find_strip
from companion.play.tracking.table_tracking import TableTracking
from companion.play.userdata.roster import Roster
from companion.store.files import StoreError
from companion.store.games import GameStore
from companion.store.leagues import LeagueStore, StoredLeague
from companion.store.naming import first_free

Change = Callable[[League], object]
VERSION = League.model_fields["version"].default


def colour_of(operator: Operator) -> str:
    return list(COLOURS.values())[operator.colour % len(COLOURS)]


def sparring_colours(operator: Operator) -> tuple[str, str]:
    """The Operator's, and another for the partner."""
    return colour_of(operator), next(each for each in COLOURS.values() if each != colour_of(operator))


def seats_for(pair: Sequence[Operator], tracking: TableTracking) -> tuple[Seat, ...]:
    """A person's seat has their name, which makes the bout count in the table's standings."""
    free = tracking.kit.counters(BLOGBOTS.piece_role)
    if len(free) < 2:
        raise Refused("A bout takes two of the kit's counters.")
    seats = []
    for operator in pair:
        counter = next((piece for piece in free if piece.colour == colour_of(operator)), free[0])
        free.remove(counter)
        seats.append(
            Seat(
                tag=counter.id,
                counter=counter.label,
                colour=counter.colour or colour_of(operator),
                base_mm=tracking.base_mm(counter.id),
                design=operator.bot,
                player="" if operator.computer or operator.guest else operator.name,
            )
        )
    return tuple(seats)


def read_league(store: GameStore, stored: StoredLeague) -> League:
    try:
        if json.loads(stored.document)["version"] > VERSION:
            raise StoreError(f"{store.path}: {stored.name} is from a newer Table Umpire; please upgrade")
        return League.model_validate_json(stored.document).model_copy(update={"version": VERSION})
    except (KeyError, TypeError, ValidationError, ValueError):
        raise StoreError(f"{store.path}: the league {stored.name} is damaged") from None


class OpenLeague:
    """One league and its stored copy. `change` saves a changed league, or else leaves it as it was."""

    game = BLOGBOTS
    holds_puzzles = False

    def __init__(self, store: GameStore, league_id: int | None = None) -> None:
        """Opens that league, or with no id, the one that was last changed."""
        self.store = store
        self._leagues = LeagueStore(store, self.holds_puzzles)
        self.open(league_id)

    @property
    def stored(self) -> list[StoredLeague]:
        return self._leagues.leagues()

    @property
    def id(self) -> int | None:
        """None until a new league's first change."""
        return self._stored.id if self._stored else None

    @property
    def revision(self) -> int:
        return self._stored.revision if self._stored else 0

    def open(self, league_id: int | None) -> None:
        stored = next((each for each in self.stored if league_id in (None, each.id)), None)
        if stored is None:
            self.start_afresh()
        else:
            self.league = read_league(self.store, stored)
            self._stored: StoredLeague | None = stored

    def start_afresh(self) -> None:
        """Begins a league with the game's house rules. It is not stored until its first change."""
        taken = {each.name for each in self.stored}
        name = first_free(lambda number: f"League {number}", lambda name: name in taken, "Our league")
        self._stored = None
        self.league = League(name=name, rules=Roster(self.store, BLOGBOTS).house)

    def delete(self) -> None:
        if self._stored:
            self._leagues.delete(self._stored.id)
        self.open(None)

    def change(self, act: Change) -> None:
        draft = self.league.model_copy(deep=True)
        act(draft)
        self.replace(draft)

    def replace(self, league: League) -> None:
        was = self._stored
        document = league.model_dump_json()
        try:
            if was:
                self._stored = self._leagues.save(was, league.name, document)
            else:
                self._stored = self._leagues.create(league.name, document)
        except StoreError:
            if was:
                with suppress(StoreError):
                    self.open(was.id)
            raise
        self.league = league

    def _bout_state(self) -> State | None:
        """The announced bout as it stands, if it has begun."""
        if self.league.fixture is None or self.league.fixture.game_id is None:
            return None
        return open_step(self.store.lazy_log(self.league.fixture.game_id))[1].read(BLOGBOTS)

    def settle(self) -> None:
        """Applies the bout if it is over. The same write clears the fixture, so it cannot count twice."""
        state = self._bout_state()
        if state and result(state):
            self.change(lambda league: rewards.settle(league, state))

    def bout(self, tracking: TableTracking) -> int:
        """The id of the announced bout's game, which is made if it has not been."""
        fixture = self.league.fixture
        if not (fixture and self._stored):
            raise Refused("No bout has been announced.")
        if fixture.game_id is not None:
            return fixture.game_id
        entrants = fixtures.entrants(self.league)
        draft = self.league.model_copy(deep=True)
        brief = Brief(
            seed=fixture.seed,
            strip=find_strip(tracking),
            entrants=entrants,
            arena=fixture.arena,
            exhibition=fixture.exhibition,
        )
        setup = Setup(
            game=BLOGBOTS.key,
            seats=seats_for(self.league.paired, tracking),
            table=Table(area=tracking.area),
            house=draft.rules,
            brief=brief.model_dump(mode="json"),
        )

        def document(game_id: int) -> str:
            assert draft.fixture
            draft.fixture.game_id = game_id
            return draft.model_dump_json()

        title = " v ".join(entrant.name for entrant in entrants)
        log = opening(BLOGBOTS, setup)
        self._stored = self._leagues.save_with_game(self._stored, document, BLOGBOTS.key, title, log)
        self.league = draft
        return self.bout(tracking)


def _readable(store: GameStore) -> Iterator[tuple[int, League]]:
    for stored in LeagueStore(store).leagues():
        with suppress(StoreError):
            yield stored.id, read_league(store, stored)


def league_awaiting(store: GameStore, game_id: int) -> OpenLeague | None:
    """The league that has yet to take in this game's result, if there is one."""
    for league_id, league in _readable(store):
        if league.fixture and league.fixture.game_id == game_id:
            return OpenLeague(store, league_id)
    return None


def counted_by_a_league(store: GameStore, game_id: int) -> bool:
    return any(each.game_id == game_id for _, league in _readable(store) for each in league.outcomes)
