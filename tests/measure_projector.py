"""Measures the projector on the simulated table: `python -m tests.measure_projector [GAME...]`.

Each game is toured hands-free twice with one seed, in the dark and under the projector.
"""

import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import DiceWay
from companion.ui import display
from tests.projectors import SIZE, TableWatch, line_up, worst_miss_mm


def tour(key, is_projected):
    from companion.demo.driver import Driver
    from companion.demo.hands_free_tour import HandsFreeTour

    with (
        tempfile.TemporaryDirectory() as data,
        closing(Station(DataFolder(Path(data)), "sim", Random(1), threaded=False)) as station,
    ):
        station.settings.lay_over(hands_free=True, countdown_s=2.0, dice=DiceWay.THROWN, seat_dice={})
        driver = Driver(station)
        watch = TableWatch(station)
        figures = Counter()
        if is_projected:
            figures["lined_up_s"] = round(line_up(station, driver.frames, SIZE), 1)
            figures["worst_mm"] = round(worst_miss_mm(station), 2)
        driver.each_frame = watch.note
        HandsFreeTour(driver, Random("players 1"), None, lambda _: None).play(GAMES[key].title)
        driver.close()
        return {**figures, **watch.counts, "nudges": driver.nudges}


if __name__ == "__main__":
    display.prepare((800, 480), unseen_will_do=True)
    for key in sys.argv[1:] or [key for key in GAMES if key != "blogbots"]:
        for is_projected in (False, True):
            print(key, "projected" if is_projected else "dark", tour(key, is_projected), flush=True)
