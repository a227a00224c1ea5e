"""The app is killed at random moments. `UMPIRE_TEST_KILLS=500` makes it a long run."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from companion.core.game import SetField
from companion.play.folder import Folder
from companion.play.simulate import random_setup
from companion.play.station import Station
from companion.store.files import format_of


def play(folder, luck, say):
    """Says where it resumed, and then each change as the screen would show it."""
    station = Station(folder, "none", luck, threaded=False)

    def shown():
        referee = station.referee
        ask = referee and referee.match.ask
        return referee and [station.game_id, len(referee.match.log), ask and [ask.key, ask.seat, ask.title]]

    station.resume_interrupted()
    say("resumed", shown() or (station.failure and "gave up"))
    while True:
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


def kill_repeatedly(folder, kills):
    """Each life is forked, so that it need not import the app again."""
    luck = Random(0)
    for life in range(kills):
        reader, writer = os.pipe()
        if (child := os.fork()) == 0:
            try:
                play(
                    folder,
                    Random(life),
                    lambda *said, out=writer: os.write(out, json.dumps(said).encode() + b"\n"),
                )
            finally:
                os._exit(1)
        os.close(writer)
        with os.fdopen(reader) as lines:
            said = [lines.readline() for _ in range(luck.choice([0, 1, 2, 2, 3, 6]) if life % 2 else 2)]
            time.sleep(luck.uniform(0, 0.03))
            os.kill(child, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
            print(json.dumps([json.loads(line) for line in said + lines.readlines()]))


def test_every_confirmed_action_survives_a_kill_and_the_same_question_returns(data):
    kills = int(os.environ.get("UMPIRE_TEST_KILLS", "40"))
    run = subprocess.run([sys.executable, __file__, data, str(kills)], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    last, exact, ahead = None, 0, 0
    for life in map(json.loads, run.stdout.splitlines()):
        for what, state in life:
            if what == "resumed" and last:
                assert state and state[0] == last[0] and state[1] >= last[1], (state, last)
                # It is ahead only if it died between saving an action and showing it.
                assert state == last or state[1] > last[1]
                exact, ahead = exact + (state == last), ahead + (state != last)
            last = state
    print(f"{kills} kills: {exact} resumed at the question shown, and {ahead} one saved action later")
    assert exact > kills / 3
    assert format_of(Folder(data).games)


if __name__ == "__main__":
    kill_repeatedly(Folder(Path(sys.argv[1])), int(sys.argv[2]))
