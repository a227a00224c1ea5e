"""Keeps every connected page up to date, and takes what phones send. It runs on the station's thread."""

from collections import Counter
from functools import partial
from itertools import count

from companion.core.rulings import Refused
from companion.core.words import sentence
from companion.play.referee.announcer import Announcer
from companion.play.referee.scene import Scene
from companion.play.station import Station
from companion.play.userdata.settings import Speech
from companion.store.files import StoreError
from companion.web.connection import Connection, Role
from companion.web.feed import Feed
from companion.web.messages import Message
from companion.web.phone import Phone
from companion.web.pictures import Pictures, inline
from companion.web.server import LINK_ENDED, HttpServer
from hw.network import Listening
from vision.inputs import InputError

REFRESH_S = 0.25
"""How often everything is looked at. A change to the game, or a phone's own tap, is sent at once."""
ASLEEP_S = 90.0
"""A phone that has dropped off still counts as its seat's screen for this long."""


class WebService:
    """Carries out `sharing.Server`."""

    def __init__(self, station: Station, address: Listening) -> None:
        self._station = station
        self._pictures = Pictures()
        self._feeds: dict[Connection, Feed] = {}
        self._phones: dict[str, Phone] = {}
        self._last_seen_s: dict[str, float] = {}
        self._projector: Connection | None = None
        self._announcer: Announcer | None = None
        self._numbers = count(1)
        self._shown: object = None
        self._refresh_s = 0.0
        self._http = HttpServer(address, station.sharing, self._pictures, self._post)

    @property
    def port(self) -> int:
        return self._http.port

    @property
    def phones(self) -> Counter[str]:
        return Counter(each.secret for each in self._feeds if each.role is Role.PHONE)

    def _post(self, connection: Connection, message: Message) -> None:
        """The one method that the server's thread calls."""
        self._station.queue.post(partial(self._take, connection, message))

    def _take(self, connection: Connection, message: Message) -> None:
        if not self._station.sharing.is_on or connection.secret not in self._phones:
            return
        try:
            self._phones[connection.secret].take(message)
        except (InputError, Refused, StoreError) as error:
            # It may quote a script, so it stays off the panel.
            connection.send({"notice": {"number": next(self._numbers), "text": sentence(str(error))}})
        if feed := self._feeds.get(connection):
            feed.put("taken", message.id)
        self._refresh_s = 0.0

    def tick(self, now_s: float) -> None:
        station = self._station
        self._follow_connections()
        self._pictures.follow_table(station.tracking.map if station.referee else None, now_s)
        if busy := [phone.pages for phone in self._phones.values() if phone.pages.has_work]:
            # One page's share a frame, however many there are.
            busy[next(self._numbers) % len(busy)].work()
        shown = (station.referee and station.referee.now, self._pictures.table, id(station.projector.picture))
        if shown == self._shown and now_s < self._refresh_s:
            return
        self._shown = shown
        self._refresh_s = now_s + REFRESH_S
        self._follow_links(now_s)
        room = station.presenter.scene_for_room() if station.presenter and self._feeds else None
        speech = self._speech()
        for connection, feed in self._feeds.items():
            if connection.role is Role.PHONE:
                self._feed_phone(feed, self._phones[connection.secret], room)
            elif connection.role is Role.TABLE:
                self._feed_game(feed, room)
                if speech:
                    feed.put("speech", speech)
            else:
                feed.put("light", self._pictures.light_url(station.projector.picture))
                feed.put("trouble", station.projector.trouble)
            feed.send()

    def _follow_connections(self) -> None:
        live = [each for each in self._http.connections if not each.has_ended]
        if live == list(self._feeds):
            return
        before = self.phones
        self._feeds = {each: self._feeds.get(each) or Feed(each) for each in live}
        self._refresh_s = 0.0
        for secret in self.phones.keys() - self._phones.keys():
            self._phones[secret] = Phone(self._station, secret)
        for secret in before - self.phones:
            me = self._phones[secret].me if secret in self._phones else None
            if me and me.seat is not None and self._station.presenter:
                self._station.presenter.let_go(me.seat)
        projector = next((each for each in live if each.role is Role.PROJECTOR), None)
        if projector is not self._projector:
            self._projector = projector
            self._station.projector.connect(projector.size if projector else None)

    def _follow_links(self, now_s: float) -> None:
        """Drops the phones whose links have ended, and tells the referee which seats have one."""
        self._last_seen_s |= dict.fromkeys(self.phones, now_s)
        seats = set()
        for secret, phone in list(self._phones.items()):
            phone.catch_up()
            if phone.me is None:
                del self._phones[secret]
                self._last_seen_s.pop(secret, None)
            elif phone.me.seat is not None and now_s - self._last_seen_s.get(secret, now_s) < ASLEEP_S:
                seats.add(phone.me.seat)
        for connection in [each for each in self._feeds if each.role is Role.PHONE]:
            if connection.secret not in self._phones:
                connection.end(LINK_ENDED)
                del self._feeds[connection]
        self._tell_referee(frozenset(seats))

    def _tell_referee(self, seats: frozenset[int]) -> None:
        referee, presenter = self._station.referee, self._station.presenter
        if referee and presenter:
            for seat in referee.secrets.phones - seats:
                presenter.let_go(seat)
            referee.secrets.phones = seats

    def _feed_phone(self, feed: Feed, phone: Phone, room: Scene | None) -> None:
        me = phone.me
        presenter = self._station.presenter
        assert me
        feed.put("me", me, me.to_json)
        feed.put("page", phone.pages.drawn())
        if presenter and me.seat is not None:
            self._feed_game(feed, presenter.scene_for(me.seat).without_others_choices())
        else:
            self._feed_game(feed, room if me.watches else None)

    def _feed_game(self, feed: Feed, scene: Scene | None) -> None:
        referee = self._station.referee
        if not (scene and referee):
            feed.put("game", None)
            return
        feed.put("game", {"id": self._station.open_game.id, "title": referee.match.game.title})
        feed.put_scene(scene)
        feed.put("picture", self._pictures.table)
        throw = self._station.tracking.throw
        landed = throw.dice if throw and scene.prompt.tray else ()
        feed.put("close_ups", landed, lambda: [inline(each.close_up) for each in landed])

    def _speech(self) -> dict[str, object] | None:
        """What the table pages may say now. Each has its own switch, so the umpire's voice may be off."""
        referee = self._station.referee
        if referee is not (self._announcer and self._announcer.referee):
            self._announcer = Announcer(referee) if referee else None
        is_full = self._station.settings.now.voice is Speech.FULL
        news = self._announcer.news(Speech.FULL if is_full else Speech.BRIEF) if self._announcer else None
        results = [words for _, words in news.results if words] if news else []
        if not (news and (results or news.question or news.takes_back)):
            return None
        return {
            "number": next(self._numbers),
            "results": results,
            "question": news.question,
            "takes_back": news.takes_back,
        }

    def close(self) -> None:
        self._http.close()
        self._tell_referee(frozenset())
        self._station.projector.connect(None)
