"""`--share`, in processes of their own, on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest

from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests.companion.web.rooms import setup_of, socket_to

UMPIRE = Path(sys.executable).with_name("umpire")
UNSEEN = {"SDL_VIDEODRIVER": "offscreen"}


@contextmanager
def running(*arguments):
    """Yields the first line that is printed, and then kills the app outright."""
    with subprocess.Popen([UMPIRE, *arguments], env=os.environ | UNSEEN, stdout=subprocess.PIPE) as app:
        try:
            yield json.loads(app.stdout.readline())
        finally:
            app.kill()


def heard(link, part):
    parts = {}
    while not parts.get(part):
        parts |= json.loads(link.recv(30))
    return parts


@pytest.mark.parametrize("typed", ["", "port", "70000", "-1", "a:b:1", "127.0.0.1:"])
def test_a_bad_address_is_named(umpire, typed):
    assert f"--share {typed}" in umpire("play", "--camera", "none", f"--share={typed}").complaint


@pytest.mark.slow
def test_a_port_that_is_taken_ends_the_command_with_one_line():
    with socket.create_server(("127.0.0.1", 0)) as other:
        command = [UMPIRE, "play", "--camera", "none", "--share", f"127.0.0.1:{other.getsockname()[1]}"]
        run = subprocess.run(command, env=os.environ | UNSEEN, capture_output=True, text=True, timeout=60)
    assert run.returncode != 0
    assert (run.stdout, len(run.stderr.splitlines())) == ("", 1)
    assert "already in use" in run.stderr


@pytest.mark.slow
def test_a_killed_umpire_comes_back_to_the_same_question_with_the_same_links(data):
    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as station:
        station.settings.change(dice="tapped")
        station.start(setup_of("bots"))
        seat = station.referee.match.ask.seat
    play = ("play", "--camera", "none", "--share", "127.0.0.1:0")
    with running(*play) as links, socket_to(links["seats"][seat]) as phone:
        parts = heard(phone, "prompt")
        answer = {"game": parts["game"]["id"], "version": parts["version"]}
        choice = parts["prompt"]["choices"][0]["id"]
        phone.send(json.dumps({"kind": "choose", "id": "1", "choice": choice, **answer}))
        parts |= heard(phone, "taken")
        assert parts["version"] > answer["version"]
    with running(*play) as again, socket_to(links["seats"][seat]) as phone:
        assert again == links
        resumed = heard(phone, "prompt")
        assert (resumed["version"], resumed["prompt"]) == (parts["version"], parts["prompt"])


@pytest.mark.slow
def test_a_tour_can_be_watched():
    tour = ("tour", "bots", "--share", "127.0.0.1:0", "--pace", "0.1", "--json")
    with running(*tour) as links, socket_to(links["table"]) as tv:
        assert len(links["seats"]) == 2
        assert len(heard(tv, "view")["view"]["pieces"]) == 2
