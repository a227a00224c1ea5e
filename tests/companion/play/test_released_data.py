"""A data folder as commit 3e6252c wrote it must open whole, and play on, in every later release.

The archive holds that folder, and `facts.json`, which is what that release itself read from it. It has an
unfinished game of each kind, left in the middle of a step, and a league with one bout fought and one begun.
"""

import hashlib
import json
import tarfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.games import GAMES
from companion.play.blogbots.open_league import OpenLeague
from companion.play.saved.history import timeline_of
from companion.play.station import Station
from companion.play.userdata import maps
from companion.play.userdata.courses import saved_courses
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.roster import Roster

ARCHIVE = Path(__file__).with_name("data-3e6252c.tar.xz")
SHA256 = "76aec2d7cf1d0eec92e1b602f4d73bcd39268e87f1e1429374897dbc7122b0b3"


@pytest.fixture
def facts(data):
    with tarfile.open(ARCHIVE) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (path := data.parent / member.name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    return json.loads((data.parent / "facts.json").read_text())


@pytest.fixture
def station(data, facts):
    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as opened:
        yield opened


def play_to_the_end(station):
    referee, luck = station.referee, Random(1)
    while referee.match.ask:
        referee.match.answer(referee.match.suggestion(luck))
    return referee.match.result


def test_the_archive_is_frozen():
    """If this fails, put the archive back. A later format gets an archive of its own."""
    assert hashlib.sha256(ARCHIVE.read_bytes()).hexdigest() == SHA256


@pytest.mark.slow
@pytest.mark.parametrize("key", ["bots", "cars", "fleet", "rubber", "buildfight", "mecha", "blogbots"])
def test_an_unfinished_game_opens_where_it_was_left_and_plays_to_its_end(station, facts, key):
    was = next(game for game in facts["games"] if game["game"] == key)
    station.resume(was["id"])
    match, view = station.referee.match, station.referee.now.view
    assert (len(match.log), view.round) == (was["entries"], was["round"])
    assert (match.ask.key, match.ask.seat) == (was["question"], was["seat"])
    pieces = [
        {"name": p.name, "pose": p.pose and list(p.pose), "lost": [track.lost for track in p.sheet.tracks]}
        for p in view.pieces
    ]
    assert pieces == was["pieces"]
    result = play_to_the_end(station)
    assert station.store.game(was["id"]).result == result.text
    assert len(timeline_of(station.store.log(was["id"])).turns) > 2


def test_the_league_returns_to_its_bout_and_counts_it_once(station, facts):
    station.open_game.resume_interrupted()
    assert station.open_game.id == facts["league"]["bout"]
    open_league = OpenLeague(station.store)
    standings = {
        each.name: {"money": each.money, "bouts": each.bouts} for each in open_league.league.operators
    }
    assert (open_league.league.name, standings) == (facts["league"]["name"], facts["league"]["operators"])
    play_to_the_end(station)
    open_league.settle()
    open_league.settle()
    assert [each.bouts for each in open_league.league.operators] == [2, 2]


def test_the_settings_rig_kit_rosters_maps_and_courses_open(station, facts, data):
    folder = DataFolder(data)
    settings = folder.load_settings()
    assert (settings.metric, settings.tolerance_mm, settings.far_side) == (True, 4, True)
    assert station.tracking.calibrated
    assert station.tracking.kit.piece[0].height_mm == 12
    for key, name in facts["designs"].items():
        assert [design.name for design in Roster(station.store, GAMES[key]).own] == [name]
    for key in ("buildfight", "mecha"):
        (own, *_), complaints = maps.maps_for(GAMES[key], folder)
        assert (own.name, complaints) == ("Our map", [])
    assert maps.load_grid(folder).size_mm == 41
    courses, complaints = saved_courses(folder.courses)
    assert ([course.name for course in courses], complaints) == (["Course 1"], [])
