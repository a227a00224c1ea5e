"""One link's side of things: its seat in the open game, and its pages outside that."""

from collections import deque
from functools import partial

from companion.core.rulings import Refused
from companion.play.referee.scene import Gesture
from companion.play.station import Station
from companion.play.userdata.links import Holder, Place
from companion.web.identity import Identity, identify
from companion.web.messages import Chose, Crossed, Message, Touched, Used
from companion.web.pages.form import Draw, PageStack
from companion.web.pages.seat import elsewhere, lobby_page, seat_menu

REMEMBERED_MESSAGES = 256
MOVED_ON = "The game had moved on, so that did not count."


class Phone:
    """Lasts for as long as its link does, so a phone that reconnects finds its page as it left it."""

    def __init__(self, station: Station, secret: str) -> None:
        self._station = station
        self._secret = secret
        self._taken: deque[str] = deque(maxlen=REMEMBERED_MESSAGES)
        self.me: Identity | None = None
        """None once the link has ended."""
        self.pages = PageStack()
        self._pages_for: object = None

    def catch_up(self) -> None:
        """Finds whose the link is now. Its pages start afresh if that has changed."""
        holder = self._station.sharing.links.holder(self._secret)
        self.me = me = identify(self._station, holder) if holder else None
        if holder and me and (holder, me.within) != self._pages_for:
            self._pages_for = holder, me.within
            self.pages.start(self._first_page(holder, me))

    def _first_page(self, holder: Holder, me: Identity) -> Draw:
        station = self._station
        if me.within is None:
            return partial(elsewhere, station, holder, self._secret)
        if holder.place is Place.LOBBY:
            return partial(lobby_page, station, holder.number)
        if holder.place is Place.GAME:
            return partial(seat_menu, station, holder.number)
        from companion.web.pages.workshop import WorkshopPages  # No other game loads BlogBots.

        return WorkshopPages(station, me.name).front

    def take(self, message: Message) -> None:
        """Acts on a message, unless it is a repeat. Raises Refused, with words for this phone alone."""
        self.catch_up()
        if self.me is None or message.id in self._taken:
            return
        self._taken.append(message.id)
        if isinstance(message, Used):
            self.pages.use(message.version, message.control, message.value)
        else:
            self._play(self.me.seat, message)

    def _play(self, seat: int | None, message: Chose | Touched | Crossed) -> None:
        presenter = self._station.presenter
        if seat is None or presenter is None or message.game != self._station.open_game.id:
            raise Refused("You have no seat in the game that is open.")
        is_current = message.version == presenter.version
        match message:
            case Touched():
                gesture = Gesture(message.held, message.path, message.lifted, message.tap)
                presenter.touch(seat, message.version, gesture)
            case Chose() if not presenter.choose(seat, message.version, message.choice):
                raise Refused("That is not yours to choose." if is_current else MOVED_ON)
            case Crossed() if not presenter.set_field(
                seat, message.version, message.tag, message.field, message.value
            ):
                raise Refused("That is not yours to change." if is_current else MOVED_ON)
