"""A seat's own pages: in the lobby, in a game, and while its game is not open."""

from functools import partial
from typing import Any

from companion.core.designs import Design, Figure
from companion.core.game import Game, Seat
from companion.core.ground import BoutArena
from companion.core.rulings import Why
from companion.play.menu_item import MenuItem
from companion.play.station import Station
from companion.play.userdata.links import Holder, Place
from companion.play.userdata.roster import Roster
from companion.play.userdata.settings import DICE_WAYS
from companion.web.pages.dials import Dials, designs_page
from companion.web.pages.form import Form, Look


def rules_page(game: Game[Any], form: Form) -> None:
    form.title = f"{game.title}: rules"
    form.buttons(form.to(rule.title, partial(_rule_page, rule)) for rule in game.rules)
    form.words(game.credit)


def _rule_page(rule: Why, form: Form) -> None:
    form.title = rule.title
    form.words(rule.rule, Look.PLAIN)


def _dice(form: Form, station: Station, game: Game[Any], seat: Seat) -> None:
    if isinstance(game.ground, BoutArena):
        return
    settings = station.settings
    ways = [
        MenuItem(label, partial(settings.change, seat_dice=settings.now.with_dice(seat.counter, way)))
        for way, label in DICE_WAYS.items()
    ]
    form.words("Your dice", Look.HEADING)
    form.buttons(ways, chosen=DICE_WAYS[settings.now.dice_of(seat.counter)])


def lobby_page(station: Station, tag: int, form: Form) -> None:
    lobby = station.sharing.lobby
    assert lobby
    seat = next(seat for seat in lobby.seats if seat.tag == tag)

    def play(design: Design) -> None:
        lobby.follow_roster()
        lobby.give(tag, design)

    form.title = lobby.game.title
    form.words("You are seated. The game is started on the umpire.")
    if lobby.game.builder.blank:
        form.words("Your design", Look.HEADING)
        designs = [MenuItem(each.name, partial(play, each), each.summary) for each in lobby.roster.designs]
        form.buttons(designs, chosen=seat.design)
        form.buttons([form.to("Build a design", partial(designs_page, lobby.roster, play))], main=True)
    _dice(form, station, lobby.game, seat)
    form.buttons([form.to("Rules", partial(rules_page, lobby.game))])


def seat_menu(station: Station, tag: int, form: Form) -> None:
    assert station.referee
    match = station.referee.match
    seats = match.setup.seats
    number = [seat.tag for seat in seats].index(tag)
    items = [form.to("Rules", partial(rules_page, match.game))]
    if station.referee.now.view.pieces[number].sheet.panels:
        values = partial(_values_page, station, number, Dials())
        items.append(form.to("Change values", values, "The figures on your sheet that are not boxes"))
    if match.game.builder.blank:
        designs = partial(designs_page, Roster(station.store, match.game), lambda _: None)
        items.append(form.to("Build a design", designs, "For the next game"))
    form.title = match.game.title
    form.buttons(items)
    _dice(form, station, match.game, seats[number])


def _values_page(station: Station, seat: int, dials: Dials, form: Form) -> None:
    referee, presenter = station.referee, station.presenter
    assert referee and presenter
    piece = referee.seen_by(seat).view.pieces[seat]

    def change(key: str, value: Figure) -> None:
        presenter.set_field(seat, presenter.version, piece.tag, key, value)

    form.title = piece.name
    form.words("Each change is logged, and Undo takes it back. No budget applies here.")
    dials.draw(form, piece.sheet.panels, piece.sheet.figures, change)


def elsewhere(station: Station, holder: Holder, secret: str, form: Form) -> None:
    """For a link whose game is not open. A phone that has just played may take a free seat in the next."""
    sharing = station.sharing
    form.title = "Waiting for the umpire"
    form.words(
        {
            Place.GAME: "Your game is saved, and is not open now. This page comes back when it is.",
            Place.LEAGUE: "Your league is not the one that is open. This page comes back when it is.",
            Place.LOBBY: "Your counter is not seated at a new game.",
        }[holder.place]
    )
    has_just_played = holder.place is Place.LOBBY or (holder.place, holder.place_id) == (
        Place.GAME,
        sharing.last_game,
    )
    if not (sharing.lobby and has_just_played) or station.referee:
        return
    free = [
        seat for seat in sharing.lobby.seats if not (seat.computer or sharing.phones(sharing.holder_of(seat)))
    ]
    form.words(f"Take a seat in {sharing.lobby.game.title}" if free else "", Look.HEADING)
    form.buttons(
        MenuItem(seat.counter, partial(sharing.links.give, secret, sharing.holder_of(seat)), seat.design)
        for seat in free
    )
