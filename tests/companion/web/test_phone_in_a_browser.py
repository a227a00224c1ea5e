"""A phone's page in Chromium, with real touches."""

import math
from contextlib import closing

import pytest

from companion.core.plane.geometry import Pose
from companion.games import GAMES
from companion.play.prepare.lobby import open_lobby
from tests.companion.web.browsers import PHONE_ON_ITS_SIDE, SMALL_PHONE, TV
from tests.companion.web.rooms import Room, setup_of
from tests.duels import position

pytestmark = pytest.mark.slow


def start_duel(room, phase):
    log = position(
        phase, Pose(300, 100, 90), Pose(300, 480, 270), base_mm=40, area=room.station.tracking.area
    )
    room.station.resume(room.station.store.create("bots", "A v B", log))


def test_each_phone_has_the_table_from_its_own_side_and_a_drag_moves_the_piece(room, screen):
    start_duel(room, "move")
    near, far = screen(room, room.seat_url(0)), screen(room, room.seat_url(1), PHONE_ON_ITS_SIDE)
    for phone, own, rival in ((near, (300, 100), (300, 480)), (far, (300, 480), (300, 100))):
        mine, theirs = phone.on_screen(own, rival)
        assert mine[1] > theirs[1]
    assert (near.page.title(), far.page.title()) == ("Your turn", "Table Umpire")
    far.look("on-its-side")
    start, end = near.on_screen((300, 100), (300, 140))
    near.page.mouse.move(*start)
    near.page.mouse.down()
    near.page.mouse.move(*end, steps=3)
    near.page.mouse.up()
    far.shows("1.6 in")
    near.tap("Confirm")
    assert math.dist(room.match.view().pieces[0].pose.at, (300, 140)) < 3
    near.tap("Why?")
    near.look("why")


def test_two_seats_cross_off_boxes_at_once_and_neither_tap_is_lost_unsaid(room, screen):
    start_duel(room, "battle")
    phones = [screen(room, room.seat_url(seat), SMALL_PHONE) for seat in (0, 1)]
    phones[0].look("small")
    for phone in phones:
        phone.tap("Sheets", sends=False)
    phones[0].look("small-sheet")
    for phone in phones:
        phone.page.locator(".front button.box").first.tap()
    room.until(lambda: all(phone.page.evaluate("document.body.dataset.taken") for phone in phones))
    lost = [piece.sheet.tracks[0].lost for piece in room.match.view().pieces]
    assert sorted(lost) == [0, 1]
    later = phones[lost.index(0)]
    later.shows("that did not count")
    later.after(later.page.locator(".front button.box").first.tap)
    assert [piece.sheet.tracks[0].lost for piece in room.match.view().pieces] == [1, 1]


def test_a_phone_comes_back_to_the_same_question_after_a_reload_and_after_a_restart(data, room, screen):
    start_duel(room, "move")
    phone = screen(room, room.seat_url(0))
    title = room.station.referee.now.prompt.title
    phone.page.reload()
    phone.shows(title)
    room.close()
    phone.page.wait_for_selector("#veil:visible")
    with closing(Room(data)) as phone.room:
        phone.room.station.open_game.resume_interrupted()
        phone.until("document.getElementById('veil').hidden")
        phone.shows(title)
        version = len(phone.room.match.log)
        phone.tap("Confirm")
        assert len(phone.room.match.log) > version


def test_a_design_is_built_on_a_phone_while_the_game_is_set_up(room, screen):
    room.sharing.lobby = lobby = open_lobby(room.station, GAMES["buildfight"])
    phone = screen(room, room.sharing.url(room.sharing.holder_of(lobby.seats[1])))
    phone.look("lobby")
    for label in ("Build a design", lobby.game.designs[0].name, "Rename"):
        phone.tap(label)
    phone.page.get_by_label("Name").fill("Zoë <b>")
    phone.tap("OK")
    phone.look("builder")
    phone.tap("Save")
    assert (lobby.seats[1].design, lobby.roster.own[0].name) == ("Zoë <b>", "Zoë <b>")
    phone.shows("Zoë <b>")


def test_the_tv_holds_eight_players_and_speaks_once_it_is_asked_to(room, screen):
    tv = screen(room, room.sharing.table_url, TV)
    tv.look("tv-idle")
    tv.page.evaluate("() => { window.said = []; speechSynthesis.speak = (each) => said.push(each.text); }")
    tv.tap("Voice: off", sends=False)
    room.station.start(setup_of("bots", players=8))
    tv.until(f"said.some((words) => words.includes('{room.match.view().pieces[room.match.ask.seat].name}'))")
    tv.look("tv-eight")
    assert tv.page.evaluate("players.scrollHeight <= players.clientHeight")
    assert tv.page.locator("#players .card").count() == 8
