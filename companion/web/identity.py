"""Who a link's holder is at this moment."""

from dataclasses import dataclass

from companion.play.seat_symbols import symbol_of
from companion.play.station import Station
from companion.play.userdata.links import Holder, Place


@dataclass(frozen=True)
class Identity:
    name: str = "Table Umpire"
    colour: str = ""
    seat: int | None = None
    """In the open game."""
    within: object = None
    """The lobby, game or league that the link belongs to, if that is open."""
    watches: bool = False
    """Whether the open game is shown, though the link may have no seat in it."""
    has_workshop: bool = False

    def to_json(self) -> dict[str, object]:
        symbol = symbol_of(self.colour, self.seat)
        return {
            "name": self.name,
            "colour": self.colour,
            "symbol": symbol,
            "seat": self.seat,
            "operator": self.has_workshop,
        }


def identify(station: Station, holder: Holder) -> Identity | None:
    """None if the holder is gone for good."""
    referee = station.referee
    lobby = station.sharing.lobby
    if holder.place is Place.LEAGUE:
        return _operator(station, holder)
    if holder.place is Place.LOBBY:
        seat = next((seat for seat in (lobby.seats if lobby else ()) if seat.tag == holder.number), None)
        return Identity(seat.counter, seat.colour, within=lobby) if seat else Identity()
    if referee is None or station.open_game.id != holder.place_id:
        return Identity()
    seats = referee.match.setup.seats
    number = next((number for number, seat in enumerate(seats) if seat.tag == holder.number), None)
    if number is None:
        return None
    return Identity(referee.now.view.pieces[number].name, seats[number].colour, number, referee, watches=True)


def _operator(station: Station, holder: Holder) -> Identity | None:
    from companion.play.blogbots.open_league import colour_of  # No other game loads BlogBots.

    open_league = station.open_league
    if open_league.id != holder.place_id:
        return Identity()
    league = open_league.league
    me = league.numbered(holder.number)
    if me is None:
        return None
    is_bout_open = bool(station.referee and league.fixture and league.fixture.game_id == station.open_game.id)
    seat = league.paired.index(me) if is_bout_open and me in league.paired else None
    return Identity(me.name, colour_of(me), seat, open_league.id, is_bout_open, has_workshop=True)
