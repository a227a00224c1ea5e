import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import pytest

from companion.core.match import Match
from companion.games import GAMES
from companion.play.blogbots.open_league import OpenLeague
from companion.play.userdata.roster import Roster
from companion.store.files import StoreError
from companion.store.games import GameStore
from tests.duels import inches, position

LOG = position("move", inches(0, 0), inches(9, 0))


def stored(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.executescript((Path(__file__).parent / f"format-{version}.sql").read_text(encoding="utf-8"))
    return closing(GameStore(tmp_path / "db"))


def test_format_2_keeps_its_rosters_and_house_rules(tmp_path):
    with stored(tmp_path, 2) as store:
        bots, rubber = (Roster(store, GAMES[game]) for game in ("bots", "rubber"))
        assert (bots.find("zoë").figures["weapon_b"], rubber.find("Kart").figures["armour"]) == (
            "Glue gun",
            1,
        )
        assert (bots.restore().name, bots.house) == ("Gone", {"internal_boxes": 5, "rotation_deg.0": 22.5})


@pytest.mark.parametrize(
    ("version", "game_id", "game", "asks"),
    [
        (1, 1, "bots", "A rolls to hit"),
        (1, 2, "rubber", "A rolls for tires"),
        (2, 1, "fleet", "A's missile flies"),
    ],
)
def test_every_format_still_opens_and_plays_on(tmp_path, version, game_id, game, asks):
    with stored(tmp_path, version) as store:
        match, luck = Match(GAMES[game], store.log(game_id)), Random(0)
    assert match.ask.title == asks
    while match.ask:
        match.answer(match.suggestion(luck))
    assert match.result


def test_a_title_stays_text(tmp_path):
    title = "'); DROP TABLE games; -- Zoë 龍"
    with closing(GameStore(tmp_path / "db")) as store:
        store.create("bots", title, LOG)
        assert [game.title for game in store.games()] == [title]


def test_two_copies_cannot_both_play_on(tmp_path):
    with closing(GameStore(tmp_path / "db")) as one, closing(GameStore(tmp_path / "db")) as other:
        game_id = one.create("bots", "", LOG)
        one.append(game_id, 2, LOG[1:], None)
        with pytest.raises(StoreError, match="another copy"):
            other.append(game_id, 2, LOG[1:] * 2, None)
        assert len(one.log(game_id)) == 3


def test_a_newer_or_foreign_file_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer")) as db:
        db.execute("PRAGMA user_version = 99")
    (tmp_path / "foreign").write_text("a shopping list, long enough to have a header" * 9)
    for name, cause in (("newer", "newer Table Umpire"), ("foreign", "damaged")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(StoreError, match=cause):
            GameStore(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_format_3_keeps_hex_games_and_which_was_open(tmp_path):
    with stored(tmp_path, 3) as store:
        assert store.interrupted() == (2, 0)
        for saved in store.games():
            match, luck = Match(GAMES[saved.game], store.log(saved.id)), Random(0)
            assert match.view().round == 3
            while match.ask:
                match.answer(match.suggestion(luck))
            assert match.result


def test_format_4_keeps_its_league_its_open_bout_and_a_deleted_game(tmp_path):
    with stored(tmp_path, 4) as store:
        open_league = OpenLeague(store)
        assert [(each.name, len(each.script) > 0) for each in open_league.league.operators] == [
            ("Ada", True),
            ("Zoë", True),
        ]
        assert ([game.id for game in store.games()], store.deleted()[0].id) == ([2], 1)
        match = Match(GAMES["blogbots"], store.log(2), partial(store.append, 2))
        while match.ask:
            match.answer(match.suggestion(Random(0)))
        open_league.settle()
        assert [outcome.game_id for outcome in open_league.league.outcomes] == [2]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_older_file_is_listed_and_reported_on_without_being_upgraded(umpire, data, tmp_path, version):
    data.mkdir()
    with closing(sqlite3.connect(data / "games.sqlite")) as db:
        db.executescript((Path(__file__).parent / f"format-{version}.sql").read_text(encoding="utf-8"))
    before = (data / "games.sqlite").read_bytes()
    listed = umpire("history", "--json").lines
    assert {umpire("report", line["game_id"], tmp_path / "out.html").code for line in listed} == {0}
    assert (data / "games.sqlite").read_bytes() == before
