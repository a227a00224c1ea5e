import json
import sqlite3
from contextlib import closing
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from companion.core.changes import changed, changes, sharing
from companion.core.log import ENTRY, Checkpoint
from companion.core.match import Match, opening
from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.play.saved import game_files
from companion.store.files import StoreError
from companion.store.games import GameStore
from companion.store.packing import MOST_IN_A_ROW, Unpacker
from tests.duels import inches, position

LOG = position("move", inches(0, 0), inches(9, 0))
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 0.0, -0.0, 1.0, "", "a"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=10,
)


@given(VALUES, VALUES)
@example([1, 0.0, 1], [1.0, -0.0, True])
@example({"a": 1, "b": 2}, {"b": 2, "a": 1})
@example([1, 1, 1], [1, 1])
def test_changes_give_exactly_the_new_value_and_leave_the_old_one(old, new):
    before = json.dumps(old)
    written = json.loads(json.dumps(list(changes(old, new))))
    assert json.dumps(changed(old, written)) == json.dumps(new)
    assert json.dumps(old) == before


def test_what_did_not_change_is_held_once():
    old = {"round": 1, "suits": [{"hp": 9}, {"hp": 9}]}
    new = sharing(old, {"round": 2, "suits": [{"hp": 9}, {"hp": 8}]})
    assert new["suits"][0] is old["suits"][0]


def played(store, key, players, rewinds=0):
    game, luck = GAMES[key], Random(1)
    log = opening(game, random_setup(game, luck, players))
    game_id = store.create(key, "Zoë\N{NO-BREAK SPACE}龍", log)
    store._db.execute("PRAGMA synchronous = OFF")
    match = Match(game, log, partial(store.append, game_id))
    for rewind in range(rewinds + 1):
        if rewind:
            match.go_back_to(1)
        while match.ask:
            match.answer(match.suggestion(luck), "computer")
    return [entry.model_dump_json() for entry in match.log]


def comes_back(umpire, data, file, game_id=1):
    """A game's entries, as JSON, after an export and an import."""
    assert umpire("export", game_id, file).code == 0
    (added,) = umpire("import", file, "--json").lines
    with closing(GameStore(data / "games.sqlite")) as store:
        assert store.game(added["game_id"]).title == store.game(game_id).title
        return [entry.model_dump_json() for entry in store.log(added["game_id"])]


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_every_game_comes_back_exactly_from_an_export(umpire, data, tmp_path, key):
    with closing(GameStore(data / "games.sqlite")) as store:
        whole = played(store, key, 2)
    assert comes_back(umpire, data, tmp_path / "game.json") == whole


@pytest.mark.slow
def test_a_rewound_eight_player_fight_takes_a_tenth_of_its_whole_entries(umpire, data, tmp_path):
    with closing(GameStore(data / "games.sqlite")) as store:
        whole = played(store, "buildfight", 8, rewinds=1)
    tenth = sum(map(len, whole)) / 10
    assert store.path.stat().st_size < tenth
    assert comes_back(umpire, data, tmp_path / "game.json") == whole
    assert (tmp_path / "game.json").stat().st_size < tenth


def test_a_version_1_export_is_imported(umpire, data, tmp_path):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript((Path(__file__).parent / "format-3.sql").read_text("utf-8"))
        log = [json.loads(text) for (text,) in db.execute("SELECT entry FROM entries WHERE game_id = 1")]
    file = {"format": "table-umpire game", "version": 1, "title": "Old", "result": None, "log": log}
    (tmp_path / "old.json").write_text(json.dumps(file))
    assert umpire("import", tmp_path / "old.json").code == 0
    with closing(GameStore(data / "games.sqlite")) as store:
        states = [entry.state for entry in store.log(1) if entry.kind == "checkpoint"]
    assert states == [entry["state"] for entry in log if entry["kind"] == "checkpoint"]


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_game_stored_by_an_older_release_comes_back_exactly(umpire, data, tmp_path, version):
    data.mkdir()
    with closing(sqlite3.connect(data / "games.sqlite")) as db:
        db.executescript((Path(__file__).parent / f"format-{version}.sql").read_text("utf-8"))
        rows = db.execute("SELECT game_id, entry FROM entries ORDER BY position").fetchall()
    listed = [line["game_id"] for line in umpire("history", "--json").lines]
    assert listed
    for game_id in listed:
        whole = [ENTRY.validate_json(text).model_dump_json() for key, text in rows if key == game_id]
        assert comes_back(umpire, data, tmp_path / f"{game_id}.json", game_id) == whole


def test_half_a_character_in_a_state_is_refused(umpire, tmp_path):
    start, checkpoint = (entry.model_dump(mode="json") for entry in LOG)
    checkpoint["state"]["extra"] = "\ud800"
    file = {
        "format": "table-umpire game",
        "version": 1,
        "title": "Old",
        "log": [start, checkpoint, checkpoint],
    }
    (tmp_path / "old.json").write_text(json.dumps(file))
    assert "old.json" in umpire("import", tmp_path / "old.json").complaint


def test_export_writes_nothing_that_import_would_refuse_for_its_size(umpire, data, tmp_path, monkeypatch):
    with closing(GameStore(data / "games.sqlite")) as store:
        store.create("bots", "", LOG)
    monkeypatch.setattr(game_files, "MOST_BYTES", 1000)
    assert "too large to import again" in umpire("export", 1, tmp_path / "game.json").complaint
    assert not (tmp_path / "game.json").exists()


def in_round(number):
    return Checkpoint(state=deepcopy(LOG[1].state) | {"round": number})


def test_nothing_is_built_on_an_entry_that_was_not_saved(data):
    with closing(GameStore(data / "games.sqlite")) as store:
        store.create("bots", "", LOG)
        store.append(1, 2, [in_round(2)], None)
        store._db.execute("PRAGMA query_only = ON")
        with pytest.raises(StoreError):
            store.append(1, 3, [in_round(3)], None)
        store._db.execute("PRAGMA query_only = OFF")
        store.append(1, 3, [LOG[0]], None)
        store.append(1, 4, [in_round(3)], None)
        assert store.log(1)[4] == in_round(3)


@pytest.mark.parametrize("like", ["2", "99", '"x"'], ids=["itself", "nothing", "text"])
def test_changes_that_lead_nowhere_are_reported_as_damage(data, like):
    with closing(GameStore(data / "games.sqlite")) as store:
        store.create("bots", "", LOG)
        row = f'{{"kind":"checkpoint","like":{like},"changes":[]}}'
        store._db.execute("INSERT INTO entries VALUES (1, 2, ?)", (row,))
        with pytest.raises(StoreError, match="game 1 is damaged"):
            store.log(1)


def test_a_small_file_cannot_unpack_without_limit():
    unpacker = Unpacker()
    unpacker.unpack({"kind": "checkpoint", "state": {}})
    for index in range(MOST_IN_A_ROW):
        unpacker.unpack({"like": index, "changes": []})
    for index, cause in ((0, "not the last of its kind"), (MOST_IN_A_ROW, "in a row")):
        with pytest.raises(ValueError, match=cause):
            unpacker.unpack({"like": index, "changes": []})
