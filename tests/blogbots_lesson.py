"""How long BlogBots' guided game would take people. `python -m tests.blogbots_lesson` prints the figure."""

import os
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.games.blogbots import BLOGBOTS
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.ui import display
from tests.lessons import PIECE_S, TAP_S, WORDS_A_SECOND


def follow_the_lesson(driver, look=lambda name: None):
    """Times the tour's touches, its reading and a counter moved in every turn. Returns that and the tips."""
    from companion.demo.league_tour import LeagueTour

    lesson, shown, touches, commentary = BLOGBOTS.lesson, set(), [], set()
    pause = driver.pause

    def note():
        touches.append(pause())
        shown.update(getattr(widget, "text", "") for widget in driver.widgets())
        if bout := getattr(driver.shell.screen, "bout", None):
            commentary.add((bout.turn, " ".join(bout.frame.said)))

    driver.pause, called = note, []
    tour = LeagueTour(driver, Random(0), None, called.append)
    tour._shot = lambda name: (look(name), shown.update(getattr(w, "text", "") for w in driver.widgets()))
    tour.learn(BLOGBOTS.title)
    tips = {key for key, tip in lesson.tips.items() if tip in shown} | {"turn"}
    read = (*lesson.welcome, lesson.chores, *map(lesson.tips.get, tips), *called, *dict(commentary).values())
    words = sum(len(text.split()) for text in read)
    return TAP_S * len(touches) + PIECE_S * len(called) + words / WORDS_A_SECOND, tips


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    display.prepare((800, 480))
    from companion.demo.driver import Driver

    times = []
    for seed in range(4):
        with (
            TemporaryDirectory() as scratch,
            closing(Station(DataFolder(Path(scratch)), "sim", Random(seed), threaded=False)) as station,
            closing(Driver(station)) as driver,
        ):
            times.append(follow_the_lesson(driver)[0])
    print(f"blogbots: {min(times):.0f} to {max(times):.0f} s")
