"""Named players: the colour, dice and designs that each keeps, and their records across all games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.core.game import Seat
from companion.core.names import tidy_name
from companion.core.rulings import Refused
from companion.core.words import folded
from companion.play.userdata.settings import DiceWay, Settings
from companion.store.database import Database
from companion.store.players import FinishedGame, Player, PlayerStore

MOST_PLAYERS = 100


@dataclass
class Tally:
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn

    def add(self, has_won: bool, has_lost: bool) -> None:
        self.won += has_won
        self.lost += has_lost
        self.drawn += not (has_won or has_lost)


@dataclass
class Standing:
    """One player's record."""

    player: Player
    overall: Tally = field(default_factory=Tally)
    by_game: dict[str, Tally] = field(default_factory=dict)
    against: dict[str, Tally] = field(default_factory=dict)
    """By rival. A game that a third side won counts for neither."""


class PlayerList:
    """The players of this table."""

    def __init__(self, database: Database) -> None:
        self._store = PlayerStore(database)

    @property
    def everyone(self) -> list[Player]:
        return list(self._store.players().values())

    def _find(self, name: str) -> tuple[int, Player]:
        for key, player in self._store.players().items():
            if player.name == name:
                return key, player
        raise Refused(f"There is no player named {name}.")

    def with_colour(self, colour: str) -> Player | None:
        return next((player for player in self.everyone if player.colour == colour), None)

    def _free_name(self, typed: str, owner: int | None = None) -> str:
        name = tidy_name(typed)
        for key, player in self._store.players().items():
            if key != owner and folded(name) in map(folded, (player.name, *player.former_names)):
                raise Refused(f"That name is {player.name}'s, or once was.")
        return name

    def add(self, typed: str) -> Player:
        if len(self.everyone) >= MOST_PLAYERS:
            raise Refused(f"A table keeps at most {MOST_PLAYERS} players.")
        player = Player(name=self._free_name(typed))
        self._store.put({None: player})
        return player

    def rename(self, name: str, typed: str) -> str:
        key, player = self._find(name)
        player.name = self._free_name(typed, key)
        player.former_names = list(dict.fromkeys([*player.former_names, name]))
        self._store.put({key: player})
        return player.name

    def remove(self, name: str) -> None:
        """Their games stay, so their record comes back if the name is added again."""
        self._store.delete(self._find(name)[0])

    def remember(self, game: str, seats: Iterable[Seat], settings: Settings, designs: bool) -> None:
        """Notes how each player is seated. A colour is the last player's to have used it."""
        before = self._store.players()
        after = {key: player.model_copy(deep=True) for key, player in before.items()}
        for seat in (seat for seat in seats if not seat.computer):
            for player in after.values():
                if player.name == seat.player:
                    player.colour = seat.colour
                    player.dice = settings.dice_of(seat.counter)
                    player.designs |= {game: seat.design} if designs else {}
                elif player.colour == seat.colour and seat.player:
                    player.colour = ""
        if after != before:
            self._store.put({key: player for key, player in after.items() if player != before[key]})

    def standings(self) -> list[Standing]:
        """The most wins come first. Only a game between named players counts towards `against`."""
        standings = [Standing(player) for player in self.everyone]
        by_name = {
            folded(name): each for each in standings for name in (each.player.name, *each.player.former_names)
        }
        for finished in self._store.finished_games():
            _count(finished, by_name)
        return sorted(standings, key=lambda each: (-each.overall.won, each.overall.lost))


def dice_of(player: Player) -> DiceWay | None:
    return next((way for way in DiceWay if way == player.dice), None)


def _count(finished: FinishedGame, by_name: dict[str, Standing]) -> None:
    winners = finished.winners
    seats = finished.seats
    named = {
        number: by_name[name] for number, seat in enumerate(seats) if (name := folded(seat.player)) in by_name
    }
    team_sizes = Counter(seat.team for seat in seats)
    for number, standing in named.items():
        has_won = number in winners
        has_lost = not has_won and (bool(winners) or len(seats) == 1)
        standing.overall.add(has_won, has_lost)
        standing.by_game.setdefault(finished.game, Tally()).add(has_won, has_lost)
        team = seats[number].team
        for other, rival in named.items():
            is_ally = other == number or (
                team and team_sizes[team] < len(seats) and seats[other].team == team
            )
            if not is_ally and (not winners or has_won != (other in winners)):
                standing.against.setdefault(rival.player.name, Tally()).add(has_won, other in winners)
