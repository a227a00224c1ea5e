"""The app is killed at random moments, in every game and in a league.

`UMPIRE_TEST_KILLS=10000` makes it a long run. So does `python -m tests.companion.play.test_kills DIR 10000`,
which prints its progress.
"""

import gc
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import traceback
import zlib
from collections import Counter
from contextlib import closing
from functools import cache
from itertools import count, islice, pairwise
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from companion.core.game import SetField
from companion.core.rulings import Refused
from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.play.blogbots.open_league import OpenLeague
from companion.play.station import Station
from companion.play.tracking import table_tracking
from companion.play.upkeep import memory
from companion.play.userdata.folder import DataFolder
from companion.store import backups
from companion.store.database import MIGRATIONS
from companion.store.files import format_of
from companion.store.games import GameStore
from tests.leagues import announce, league_of

pytestmark = pytest.mark.slow

LEAGUE = "league"
SUBJECTS = (*GAMES, LEAGUE)
KILLS_A_FOLDER = 125
"""Each launch checks the whole database, so a long run moves on to new ones."""


def digest(record):
    return zlib.crc32(json.dumps(record.model_dump(mode="json"), sort_keys=True).encode())


def shown(station):
    open_league = OpenLeague(station.store)
    state = {
        "revision": open_league.revision,
        "league": open_league.revision and digest(open_league.league),
        "game": None,
    }
    if station.referee is None:
        return state
    log, ask = station.referee.match.log, station.referee.match.ask
    question = ask and [ask.key, ask.seat, ask.title]
    return state | {
        "game": station.open_game.id,
        "length": len(log),
        "last": digest(log[-1]),
        "ask": question,
    }


def go_on_with_league(station, luck):
    """Takes the one step that comes next between bouts."""
    open_league = OpenLeague(station.store)
    if not open_league.league.operators:
        league_of(station.store, "Ada", "Bo", "Cy", turn_limit=10)
    elif open_league.league.fixture is None:
        try:
            announce(open_league, seed=luck.random())
        except Refused:  # Too few bots are fit to fight.
            open_league.start_afresh()
            open_league.change(lambda league: None)
    else:
        open_league.settle()
        if open_league.league.fixture:
            station.resume(open_league.bout(station.tracking))


def act_in_game(referee, luck):
    chance = luck.random()
    piece = luck.choice(referee.now.view.pieces)
    if chance < 0.1 and referee.match.last_action:
        referee.undo()
    elif 0.1 <= chance < 0.13 and piece.sheet.tracks:
        referee.edit(SetField(tag=piece.tag, field=piece.sheet.tracks[0].field, value=luck.randrange(2)))
    else:
        referee.answer(referee.match.suggestion(luck))


def play(folder, subject, luck, say, actions):
    """Says where it resumed, and each change as the screen would show it. After `actions` it sits still."""
    station = Station(folder, "none", luck, threaded=False)
    station.open_game.resume_interrupted()
    say("resumed", shown(station))
    for _ in range(actions) if actions else count():
        station.backup_schedule.tick(time.monotonic())
        if station.referee and station.referee.match.ask:
            try:
                act_in_game(station.referee, luck)
            except Refused:  # The sheet does not take that value.
                station.referee.answer(station.referee.match.suggestion(luck))
        else:
            say("between games", shown(station))
            station.open_game.leave()
            if subject == LEAGUE:
                go_on_with_league(station, luck)
            else:
                station.start(random_setup(GAMES[subject], luck))
        say("shown", shown(station))
    say("still", shown(station))
    signal.pause()


def live_and_die(folder, subject, life, luck):
    """Returns what one life said. It is forked, so that it need not import the app again.

    How much of a life goes on saving depends on the disk. So one in four is killed while it sits at a
    question, as in most of a real evening. Every other life acts, or it would count as a crash loop.
    """
    actions = luck.randint(1, 4) if life % 4 == 2 else None
    seed = luck.random()
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            play(
                folder,
                subject,
                Random(seed),
                lambda *said: os.write(writer, f"{json.dumps(said)}\n".encode()),
                actions,
            )
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writer)
    with os.fdopen(reader) as lines:
        heard, said = map(json.loads, lines), []
        if life % 2:
            while not said or said[-1][0] != "shown":
                said.append(next(heard))
        elif actions:
            while not said or said[-1][0] != "still":
                said.append(next(heard))
        else:
            said += islice(heard, luck.choice([0, 0, 1, 2, 3, 6]))
        time.sleep(luck.uniform(0, 0.03))
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        return [*said, *heard]


def check_resumptions(said):
    for (doing, last), (what, state) in pairwise(said):
        if what != "resumed" or state == last:
            continue
        # It is ahead only if it died between saving an action and showing it.
        assert doing != "still", (state, last)
        if doing == "between games":
            assert state["revision"] > last["revision"] or state["league"] == last["league"], (state, last)
        else:
            assert state["game"] == last["game"] and state["length"] > last["length"], (state, last)
            assert state["league"] == last["league"], (state, last)


def check_what_is_stored(folder, said):
    """Returns how many games ended, and how many bouts the leagues counted."""
    assert backups.examine(folder.games, len(MIGRATIONS), thorough=True)
    assert all(format_of(backup.path, thorough=True) for backup in backups.backups(folder.games))
    with closing(GameStore(folder.games)) as store:
        games = store.games()
        logs = {saved.id: store.log(saved.id) for saved in games}
        leagues = [OpenLeague(store, each.id).league for each in OpenLeague(store).stored]
    for state in (state for _, state in said if state["game"]):
        assert digest(logs[state["game"]][state["length"] - 1]) == state["last"], state
    counted = [outcome.game_id for league in leagues for outcome in league.outcomes]
    awaited = [league.fixture.game_id for league in leagues if league.fixture and league.fixture.game_id]
    if leagues:
        assert sorted(counted + awaited) == sorted(logs), "each bout counts once, or is still awaited"
    return {"games ended": sum(bool(saved.result) for saved in games), "bouts counted": len(counted)}


def warm_up(folder):
    """Does once, in the parent, the slow work that has nothing to do with saving."""
    memory.gc = SimpleNamespace(collect=int, freeze=int, unfreeze=int)  # It would copy the parent's memory.
    table_tracking.standard_kit = cache(table_tracking.standard_kit)
    with closing(Station(folder, "none", threaded=False)) as station:
        for game in GAMES.values():
            station.start(random_setup(game, Random(0)))
    gc.freeze()


def kill_repeatedly(root, kills):
    """Shares the kills among the subjects, and prints the running totals after each data folder."""
    warm_up(DataFolder(root / "warm"))
    luck, totals = Random(0), Counter()
    a_folder = min(KILLS_A_FOLDER, -(-kills // len(SUBJECTS)))
    for number in range(-(-kills // a_folder)):
        subject, folder = SUBJECTS[number % len(SUBJECTS)], DataFolder(root / str(number))
        said = [line for life in range(a_folder) for line in live_and_die(folder, subject, life, luck)]
        check_resumptions(said)
        totals.update(check_what_is_stored(folder, said))
        totals.update(
            {"kills": a_folder, subject: a_folder, "shown": sum(what == "shown" for what, _ in said)}
        )
        print(json.dumps(totals), flush=True)
        shutil.rmtree(folder.root)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_every_confirmed_action_survives_a_kill_and_the_same_question_returns(data):
    kills = int(os.environ.get("UMPIRE_TEST_KILLS", "80"))
    command = [sys.executable, "-m", "tests.companion.play.test_kills", data, str(kills)]
    run = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3])
    assert (run.returncode, run.stderr) == (0, "")
    totals = json.loads(run.stdout.splitlines()[-1])
    print(totals)
    assert totals["kills"] >= kills
    assert all(totals[subject] for subject in SUBJECTS)


if __name__ == "__main__":
    kill_repeatedly(Path(sys.argv[1]), int(sys.argv[2]))
