"""The people who may join by phone just now: a league's Operators, a game's seats or the lobby's."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from companion.play.station import Station
from companion.play.userdata.links import Holder, Place

if TYPE_CHECKING:
    from companion.play.blogbots.workshop_visit import WorkshopVisit


@dataclass(frozen=True)
class Guest:
    name: str
    colour: str
    holder: Holder
    guarded: "WorkshopVisit | None" = field(default=None, compare=False)
    """For an Operator with a PIN, which guards the link as it does the script."""


def guests_of(station: Station, in_league: bool) -> list[Guest]:
    sharing = station.sharing
    if in_league and not sharing.lobby and (guests := _operators(station)):
        return guests
    if referee := station.referee:
        seated = zip(
            referee.match.setup.seats, (piece.name for piece in referee.now.view.pieces), strict=False
        )
    else:
        seats = sharing.lobby.seats if sharing.lobby else ()
        seated = zip(seats, (seat.counter for seat in seats), strict=True)
    return [Guest(name, seat.colour, sharing.holder_of(seat)) for seat, name in seated if not seat.computer]


def _operators(station: Station) -> list[Guest]:
    from companion.play.blogbots.open_league import colour_of  # No other game loads BlogBots.
    from companion.play.blogbots.workshop_visit import WorkshopVisit

    open_league = station.open_league
    fixture = open_league.league.fixture
    is_other_game = station.referee and not (fixture and fixture.game_id == station.open_game.id)
    if open_league.id is None or is_other_game:
        return []
    return [
        Guest(
            each.name,
            colour_of(each),
            Holder(place=Place.LEAGUE, place_id=open_league.id, number=each.serial),
            WorkshopVisit(open_league, each.name) if each.pin else None,
        )
        for each in open_league.league.operators
        if not each.computer
    ]
