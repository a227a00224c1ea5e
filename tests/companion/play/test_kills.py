"""The app is killed at random moments. `UMPIRE_TEST_KILLS=500` makes it a long run."""

import json
import os
import signal
import subprocess
import sys
import time
import zlib
from contextlib import closing
from itertools import count, islice, pairwise
from pathlib import Path
from random import Random

from companion.core.game import SetField
from companion.play.folder import Folder
from companion.play.simulate import random_setup
from companion.play.station import Station
from companion.store.files import format_of
from companion.store.games import GameStore


def digest(entry):
    return zlib.crc32(json.dumps(entry.model_dump(mode="json"), sort_keys=True).encode())


def play(folder, luck, say, actions):
    """Says where it resumed, and each change as the screen would show it. After `actions` it sits still."""
    station = Station(folder, "none", luck, threaded=False)

    def shown():
        if station.referee is None:
            return None
        log, ask = station.referee.match.log, station.referee.match.ask
        question = ask and [ask.key, ask.seat, ask.title]
        return {"game": station.game_id, "length": len(log), "last": digest(log[-1]), "ask": question}

    station.resume_interrupted()
    say("resumed", shown())
    for _ in range(actions) if actions else count():
        referee, chance = station.referee, luck.random()
        if referee is None or referee.match.ask is None:
            say("between games", None)
            station.leave_game()
            station.start(random_setup(luck.choice(list(station.games.values())), luck))
        elif chance < 0.1 and referee.match.last_action:
            referee.undo()
        elif chance < 0.15:
            piece = luck.choice(referee.scene.view.pieces)
            referee.edit(SetField(tag=piece.tag, field=piece.sheet.tracks[0].field, value=luck.randrange(2)))
        else:
            referee.answer(referee.match.suggestion(luck))
        say("shown", shown())
        if chance > 0.95:
            station.keeper.back_up()
    say("still", shown())
    signal.pause()


def kill_repeatedly(folder, kills):
    """Each life is forked, so that it need not import the app again.

    How much of a life goes on saving depends on the disk. So one in four is killed while it sits at a
    question, as in most of a real evening. Every other life acts, or it would count as a crash loop.
    """
    luck = Random(0)
    for life in range(kills):
        actions = luck.randint(1, 4) if life % 4 == 0 else None
        reader, writer = os.pipe()
        if (child := os.fork()) == 0:
            try:
                play(
                    folder,
                    Random(life),
                    lambda *said, out=writer: os.write(out, json.dumps(said).encode() + b"\n"),
                    actions,
                )
            finally:
                os._exit(1)
        os.close(writer)
        with os.fdopen(reader) as lines:
            heard, said = map(json.loads, lines), []
            if life % 2:
                said += islice(heard, luck.choice([0, 1, 2, 2, 3, 6]))
            else:
                while not said or said[-1][0] != ("still" if actions else "shown"):
                    said.append(next(heard))
            time.sleep(luck.uniform(0, 0.03))
            os.kill(child, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
            print(json.dumps([*said, *heard]))


def test_every_confirmed_action_survives_a_kill_and_the_same_question_returns(data):
    kills = int(os.environ.get("UMPIRE_TEST_KILLS", "40"))
    run = subprocess.run([sys.executable, __file__, data, str(kills)], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    said = [line for life in run.stdout.splitlines() for line in json.loads(life)]
    assert sum(what == "still" for what, _ in said) == len(range(0, kills, 4))
    for (doing, last), (what, state) in pairwise(said):
        if what == "resumed" and last and state != last:
            # It is ahead only if it died between saving an action and showing it.
            assert doing != "still", (state, last)
            assert state and state["game"] == last["game"] and state["length"] > last["length"], (state, last)
    assert format_of(Folder(data).games, thorough=True)
    with closing(GameStore(Folder(data).games)) as store:
        logs = {saved.id: store.lazy_log(saved.id) for saved in store.games()}
    for state in (state for _, state in said if state):
        assert digest(logs[state["game"]][state["length"] - 1]) == state["last"], state


if __name__ == "__main__":
    kill_repeatedly(Folder(Path(sys.argv[1])), int(sys.argv[2]))
