"""How long a guided game would take people. `python -m tests.lessons` prints the figures in the docs."""

import statistics
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.core.asks import Answer, Choose, Lay, Move
from companion.core.ground import BoutArena
from companion.games import GAMES
from companion.play.prepare.lessons import start_lesson
from companion.play.prepare.lobby import open_lobby
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder

WORDS_A_SECOND, TAP_S, PIECE_S, RULER_S, COMPUTER_S = 200 / 60, 4, 8, 20, 0.7


def play_lesson(station, game, luck):
    """A learner who takes any legal choice one time in five. Returns the seconds, and the tips shown."""
    start_lesson(open_lobby(station, game), with_a_friend=False)
    referee, seconds, tips = station.referee, TAP_S, set()
    while ask := referee.match.ask:
        tips.add(station.presenter.scene_for(None).tip)
        theirs, before = referee.now.prompt.kind == "computer", referee.now.view
        whim = not theirs and isinstance(ask, Choose) and luck.random() < 0.2
        referee.answer(Answer(option=luck.choice(ask.legal).key) if whim else referee.match.suggestion(luck))
        by_hand = ask.tag if isinstance(ask, Move) and not theirs else None
        was = {piece.tag: piece.pose for piece in before.tagged}
        ghosts = [
            p
            for p in referee.now.view.tagged
            if not p.virtual and p.pose not in (None, was.get(p.tag)) and p.tag != by_hand
        ]
        tips |= {game.lesson.tips["guide"]} if ghosts else set()
        doing = RULER_S if isinstance(ask, Lay) else PIECE_S if isinstance(ask, Move) else TAP_S
        seconds += (COMPUTER_S if theirs else doing) + PIECE_S * len(ghosts)
    words = sum(len(text.split()) for text in (*game.lesson.welcome, *tips))
    return seconds + words / WORDS_A_SECOND, tips


if __name__ == "__main__":
    with (
        TemporaryDirectory() as scratch,
        closing(Station(DataFolder(Path(scratch)), "none", Random(0), threaded=False)) as table,
    ):
        for each in (game for game in GAMES.values() if not isinstance(game.ground, BoutArena)):
            times = [play_lesson(table, each, Random(seed))[0] for seed in range(200)]
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(
                f"{each.key}: median {median:.0f} s, 95th percentile {slow:.0f} s, longest {max(times):.0f} s"
            )
