"""What the server lets in, and what it refuses. Everything here is on loopback."""

import json
import socket
from contextlib import closing
from http.client import HTTPConnection
from random import Random
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from companion import web
from companion.core.rulings import Refused
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.web import guards
from hw.network import Listening
from tests.companion.web.rooms import Room, setup_of


def get(url, **headers):
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc, timeout=10)) as connection:
        connection.request("GET", parts.path, headers=headers)
        answer = connection.getresponse()
        return answer.status, answer.read(), answer.headers


def listening():
    return {each.laddr.port for each in psutil.Process().net_connections("tcp") if each.status == "LISTEN"}


@pytest.fixture
def duel(room):
    room.station.start(setup_of("bots"))
    return room


def test_no_port_listens_until_sharing_is_switched_on_nor_after_it_is_switched_off(data):
    before = listening()
    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as station:
        web.attach(station)
        station.settings.change(share_at="localhost:0")
        station.sharing.start()
        station.start(setup_of("bots"))
        station.pump(0)
        assert listening() == before
        station.sharing.switch(True)
        assert listening() - before == {urlsplit(station.sharing.table_url).port}
        assert DataFolder(data).load_settings().share
        station.sharing.switch(False)
        assert listening() == before


def test_a_port_that_is_taken_is_refused_with_its_cause(room):
    room.sharing.close()
    with socket.create_server(("127.0.0.1", 0)) as other:
        room.sharing.address = Listening(*other.getsockname())
        with pytest.raises(Refused, match="already in use"):
            room.sharing.start()
    assert not room.sharing.is_on


def test_the_pages_forbid_anything_from_outside_and_send_no_referrer(duel):
    for url in (duel.sharing.table_url, duel.seat_url(0)):
        status, page, headers = get(url)
        assert (status, headers["Referrer-Policy"]) == (200, "no-referrer")
        assert headers["Content-Security-Policy"].startswith("default-src 'self'")
        assert b"//" not in page


@pytest.mark.parametrize(
    "path", ["static/..%2Fserver.py", "static/nothing.js", "file/guess", "picture/table"]
)
def test_only_the_pages_own_files_are_served(room, path):
    assert get(room.sharing.table_url + path)[0] == 404


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "games.example"}, 403),
        ({"Host": "127.0.0.1.games.example:80"}, 403),
        ({"Origin": "http://games.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:8642"}, 200),
        ({"Host": "[::1]:8642"}, 200),
        ({"Host": f"{socket.gethostname().partition('.')[0]}.local"}, 200),
    ],
)
def test_host_and_origin_are_checked(room, headers, status):
    assert get(room.sharing.table_url, **headers)[0] == status


@pytest.mark.parametrize("origin", [None, "http://games.example", "http://127.0.0.1:1"])
def test_no_other_site_may_open_a_socket_even_with_the_secret(duel, origin):
    with pytest.raises(InvalidStatus, match="403"):
        duel.join(duel.seat_url(0), origin=origin)


def test_a_wrong_secret_is_told_so_and_sent_nothing_else(duel):
    guess = duel.join(f"{duel.sharing.table_url}s/{'A' * 22}")
    assert list(guess.parts) == ["ended"]
    assert "Scan your code" in guess.parts["ended"]["why"]


def test_a_revoked_link_ends_at_once_and_stays_ended_after_a_restart(data, duel):
    url = duel.seat_url(0)
    phone = duel.join(url)
    duel.sharing.links.revoke(duel.sharing.holder_of(duel.match.setup.seats[0]))
    version = len(duel.match.log)
    phone.send(**phone.in_game("choose", choice="confirm"))
    assert "ended" in phone.wait(lambda parts: "ended" in parts and parts)
    assert len(duel.match.log) == version
    assert duel.seat_url(0) != url
    duel.close()
    with closing(Room(data)) as again:
        assert "ended" in again.join(url).parts


def test_the_table_page_can_change_nothing(duel):
    tv = duel.join(duel.sharing.table_url)
    assert (tv.parts["prompt"]["choices"], tv.parts["tools"]) == ([], [])
    version = len(duel.match.log)
    tv.send(**tv.in_game("choose", choice="confirm"))
    assert tv.parts["ended"]["why"] == "This page can only watch."
    assert len(duel.match.log) == version


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("not JSON", "Invalid JSON"),
        ('{"kind": "choose", "id": "1", "game": 1, "choice": "confirm"}', "version"),
        ('{"kind": "choose", "id": "1", "game": 1, "version": 2, "choice": "confirm", "seat": 1}', "seat"),
        (
            '{"kind":"touch","id":"1","game":1,"version":2,"held":null,"lifted":true,"tap":true,"path":[[NaN,0]]}',
            "path",
        ),
        (json.dumps({"kind": "page", "id": "1", "version": 1, "control": "0", "value": "x" * 5000}), "value"),
        ("x" * (guards.MOST_MESSAGE_BYTES + 1), "16,384"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_message_is_refused_with_its_cause(duel, message, cause):
    phone = duel.join(duel.seat_url(0))
    version = len(duel.match.log)
    phone.socket.send(message)
    assert cause in phone.wait(lambda parts: parts.get("ended"))["why"]
    assert len(duel.match.log) == version


def test_too_many_messages_are_refused(duel):
    phone = duel.join(duel.seat_url(1))
    message = phone.in_game("choose", choice="nothing")
    for _ in range(guards.MESSAGE_BURST + 30):
        phone.post(**message)
    assert "messages a second" in phone.wait(lambda parts: parts.get("ended"))["why"]


def test_too_many_pages_are_refused_but_a_phone_can_always_come_back(duel):
    tvs = [duel.join(duel.sharing.table_url) for _ in range(guards.MOST_TABLE_PAGES + 1)]
    assert ["ended" in tv.parts for tv in tvs] == [False] * guards.MOST_TABLE_PAGES + [True]
    phones = [duel.join(duel.seat_url(0)) for _ in range(guards.MOST_PAGES_A_LINK + 1)]
    assert "3 places" in phones[0].wait(lambda parts: parts.get("ended"))["why"]
    assert phones[-1].parts["prompt"]["choices"]


def test_a_saved_file_is_fetched_by_its_secret_for_a_while(room, tmp_path, monkeypatch):
    (report := tmp_path / "Zoë's report.html").write_text("<p>Hello")
    room.sharing.offer(report)
    url = room.sharing.download_url(room.sharing.downloads[-1])
    status, body, headers = get(url)
    assert (status, body) == (200, b"<p>Hello")
    assert headers["Content-Disposition"] == "attachment; filename*=UTF-8''Zo%C3%AB%27s%20report.html"
    monkeypatch.setattr("companion.play.station.sharing.DOWNLOAD_S", 0)
    room.sharing.offer(report)
    assert len(room.sharing.downloads) == 1


@pytest.mark.parametrize("damage", [b"", b"{", b'{"version": 9}', b'{"links": {"a": 1}}', b"\xff\xfe"])
def test_a_damaged_file_of_links_costs_only_the_links(data, open_room, damage):
    data.mkdir()
    (data / "links.json").write_bytes(damage)
    room = open_room()
    room.station.start(setup_of("bots"))
    assert room.join(room.seat_url(0)).parts["me"]["seat"] == 0
