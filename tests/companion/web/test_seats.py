"""What a seat's link may see and do, through the server, with no browser."""

import json
import socket
from contextlib import closing
from random import Random
from urllib.parse import urlsplit

import pytest

from companion.core.game import SetField
from companion.core.match import Match, opening
from companion.core.plane.geometry import Pose
from companion.games import GAMES
from companion.play.prepare.lobby import open_lobby
from companion.play.referee.prompts import PromptKind
from companion.web.service import ASLEEP_S
from tests.companion.web.rooms import Room, setup_of
from tests.duels import position


def start_duel(room, phase="battle"):
    log = position(phase, Pose(100, 300, 0), Pose(240, 300, 180), base_mm=40, area=room.station.tracking.area)
    room.station.resume(room.station.store.create("bots", "A v B", log))
    return [room.join(room.seat_url(seat)) for seat in (0, 1)]


def test_only_the_actor_may_answer_and_a_stale_or_repeated_answer_changes_nothing(room):
    mine, theirs = start_duel(room)
    shot, before = mine.parts["prompt"]["choices"][0]["id"], len(room.match.log)
    assert theirs.parts["prompt"]["choices"] == []
    assert theirs.choose(shot) == "That is not yours to choose."
    assert mine.send(**mine.in_game("choose", choice=shot) | {"game": 99}).startswith("You have no seat")
    assert len(room.match.log) == before
    answer = mine.in_game("choose", choice=shot)
    assert mine.send(**answer) is None
    after = len(room.match.log)
    assert "moved on" in mine.send(**answer)
    assert len(room.match.log) == after > before


def test_a_message_that_comes_twice_counts_once_though_the_version_has_not_changed(room):
    mine, _ = start_duel(room)
    tape = mine.in_game("choose", choice="tape") | {"id": "once"}
    for _ in range(2):
        mine.post(**tape)
    mine.choose("nothing")
    assert mine.parts["prompt"]["kind"] == "tape"


def test_a_seat_edits_its_own_sheet_only_and_undoes_only_its_own_action(room):
    mine, theirs = start_duel(room)
    piece = room.match.view().pieces[1]
    track = piece.sheet.tracks[0]
    crossing = {"tag": piece.tag, "field": track.field, "value": 2}
    assert mine.send(**mine.in_game("set", **crossing)) == "That is not yours to change."
    for wrong in ({"value": track.boxes + 1}, {"value": -1}, {"field": "__class__"}):
        assert theirs.send(**theirs.in_game("set", **crossing | wrong))
    assert theirs.send(**theirs.in_game("set", **crossing)) is None
    assert mine.choose("undo") == "That is not yours to choose."
    assert mine.parts["view"]["pieces"][1]["sheet"]["tracks"][0]["lost"] == 2
    assert theirs.choose("undo") is None
    assert room.match.view().pieces[1].sheet.tracks[0].lost == 0


def test_a_phone_cannot_carry_a_rival_across_the_simulated_table(open_room):
    room = open_room("sim")
    mine, _ = start_duel(room, "move")
    table = room.station.tracking.hands.table
    stood = table.poses[21]
    mine.send(**mine.in_game("touch", held=21, path=[[240, 300], [500, 100]], lifted=True, tap=False))
    assert table.poses[21] == stood


def test_a_phone_that_reads_nothing_holds_up_nobody(room):
    mine, theirs = start_duel(room)
    address = urlsplit(room.seat_url(1))
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect((address.hostname, address.port))
        deaf.sendall(
            f"GET {address.path}/socket HTTP/1.1\r\nHost: {address.netloc}\r\nOrigin: http://{address.netloc}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        room.until(lambda: room.sharing.phones() == 3)
        for number in range(60):
            room.station.referee.edit(
                SetField(
                    tag=20, field=room.match.view().pieces[0].sheet.tracks[0].field, value=number % 2 + 1
                )
            )
            room.frames()
        assert mine.choose(mine.parts["prompt"]["choices"][0]["id"]) is None
        assert theirs.wait(lambda parts: parts["prompt"]["kind"] == "roll")
        room.sharing.close()


@pytest.mark.hands_free
def test_a_phone_that_drops_off_with_why_open_stops_no_countdown(room):
    room.station.settings.change(dice="app")
    mine, theirs = start_duel(room)
    mine.choose(mine.parts["prompt"]["choices"][0]["id"])
    assert room.station.referee.now.prompt.kind is PromptKind.ROLL
    room.station.presenter.choose(0, room.station.presenter.version, "why-question")
    room.station.presenter.choose(1, room.station.presenter.version, "why-question")
    version = len(room.match.log)
    room.frames(60)
    assert len(room.match.log) == version
    mine.socket.close()
    room.until(lambda: len(room.match.log) > version)
    assert "ended" not in theirs.read()


def test_the_same_link_comes_back_to_the_same_question_after_a_restart(data, room):
    mine, _ = start_duel(room)
    mine.choose(mine.parts["prompt"]["choices"][0]["id"])
    url, asked = room.seat_url(0), mine.parts["prompt"]
    room.close()
    with closing(Room(data)) as again:
        phone = again.join(url)
        assert phone.parts["game"] is None
        again.station.open_game.resume_interrupted()
        assert phone.wait(lambda parts: parts.get("prompt")) == asked


def test_a_link_from_one_game_is_shown_nothing_of_the_next(room):
    mine, _ = start_duel(room)
    room.station.start(setup_of("buildfight"))
    mine.wait(lambda parts: parts["game"] is None)
    assert "hand" not in mine.record[-1]


def at_an_offer(room, real):
    """Opens a Build Fight at a card's offer out of turn: one that a card fits, or else one that none does."""
    game = GAMES["buildfight"]
    match, luck = Match(game, opening(game, setup_of("buildfight", house={"bluffs": "phones"}))), Random(3)
    acting = None
    while not (match.ask.key == "card" and match.ask.seat != acting and match.ask.obvious != real):
        acting = acting if match.ask.secret else match.ask.seat
        match.answer(match.suggestion(luck))
    room.station.resume(room.station.store.create("buildfight", "A v B", list(match.log[:2])))
    phones = [room.join(room.seat_url(seat)) for seat in (0, 1)]
    tv = room.join(room.sharing.table_url)
    for entry in match.log[2:]:
        if entry.kind == "answer" and entry.by != "umpire":
            room.station.referee.answer(entry.answer)
    for client in (*phones, tv):
        client.wait(lambda parts: parts["version"] >= len(match.log))
    return phones[match.ask.seat], phones[acting], tv, acting


@pytest.mark.parametrize("real", [True, False])
def test_the_others_are_shown_the_same_pause_whether_or_not_a_card_fits(room, real):
    holder, rival, tv, acting = at_an_offer(room, real)
    panel = room.station.referee.now.prompt
    assert (panel.kind, panel.title, panel.seat, panel.choices) == ("waiting", "One moment", acting, ())
    for other in (rival, tv):
        prompt = other.parts["prompt"]
        assert (prompt["title"], prompt["seat"], prompt["choices"], prompt["keys"]) == (
            "One moment",
            acting,
            [],
            [],
        )
        assert "may play" not in json.dumps(other.parts["prompt"])
    assert bool(holder.parts["prompt"]["choices"]) == real
    version = len(room.match.log)
    room.frames(60)
    assert (len(room.match.log) == version) == real


def test_the_panel_can_answer_for_a_phone_and_the_tv_sees_none_of_it(room):
    holder, _, tv, _ = at_an_offer(room, real=True)
    presenter, card = room.station.presenter, holder.parts["prompt"]["choices"][0]["label"]
    presenter.press("next")
    assert room.station.referee.now.prompt.kind is PromptKind.WAITING
    for choice in ("answer-here", "uncover"):
        assert presenter.choose(None, presenter.version, choice)
    assert room.station.referee.now.prompt.choices[0].label == card
    room.frames(10)
    assert card not in json.dumps(tv.read()["prompt"])
    assert presenter.choose(None, presenter.version, "option:none")


def test_the_cover_comes_back_when_a_phone_has_been_gone_a_while(room):
    holder, *_ = at_an_offer(room, real=True)
    holder.socket.close()
    room.until(lambda: room.sharing.phones() == 1)
    assert room.station.referee.now.prompt.kind is PromptKind.WAITING
    room.now_s += ASLEEP_S
    room.frames(2)
    assert room.station.referee.now.prompt.kind is PromptKind.COVER


def test_with_no_phone_joined_an_offer_that_no_card_fits_costs_no_press(room):
    room.station.start(setup_of("buildfight", seed=8))
    assert room.match.setup.house == {"bluffs": "phones"}
    luck = Random(8)
    while not room.match.result:
        room.frames()
        assert not (room.match.ask.secret and getattr(room.match.ask, "obvious", False))
        room.station.referee.answer(room.match.suggestion(luck))
    assert any(
        entry.kind == "answer" and (entry.key, entry.by) == ("card", "computer") for entry in room.match.log
    )


def test_a_link_from_the_lobby_builds_a_design_and_carries_on_into_the_game_and_the_next(room):
    room.sharing.lobby = lobby = open_lobby(room.station, GAMES["bots"])
    first, second = (room.join(room.sharing.url(room.sharing.holder_of(seat))) for seat in lobby.seats)
    for phone in (first, second):
        for label in ("Build a design", "Start from nothing"):
            assert phone.use(label) is None
    for phone in (first, second):
        assert phone.use("Save") is None
    assert [seat.design for seat in lobby.seats] == ["New design", "New design 2"]
    lobby.start(lobby.table)
    room.sharing.lobby = None
    assert second.wait(lambda parts: parts["game"] and parts["me"])["name"] == "New design 2"
    room.station.open_game.leave()
    room.sharing.lobby = lobby = open_lobby(room.station, GAMES["cars"])
    assert second.use(lobby.seats[0].counter) is None
    assert second.parts["me"]["name"] == lobby.seats[0].counter
    room.frames(5)
    assert lobby.seats[0].counter not in json.dumps(first.read()["page"])


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_random_taps_on_a_seats_pages_break_nothing(room, key):
    luck = Random(key)
    room.sharing.lobby = lobby = open_lobby(room.station, GAMES[key])
    phone = room.join(room.sharing.url(room.sharing.holder_of(lobby.seats[0])))
    assert phone.tap_at_random(luck, 55) > 20
    room.sharing.lobby = None
    room.station.start(setup_of(key))
    assert room.join(room.seat_url(0)).tap_at_random(luck, 55) > 20
