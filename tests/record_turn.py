"""Records the README's animation on the simulated table: `python -m tests.record_turn OUT.gif`."""

import sys
import tempfile
from collections import deque
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from PIL import Image

from companion.core.rulings import Event
from companion.play.station import Station
from companion.play.tracking.camera_thread import FPS
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import DiceWay
from companion.ui import display

EVERY_FRAMES, KEPT, AFTER_THE_HIT = 3, 48, 3


class Recorded(Exception):
    pass


def record(folder):
    """The pictures that lead up to the first hit."""
    from companion.demo.driver import Driver
    from companion.demo.hands_free_tour import HandsFreeTour

    pictures, frames, since_the_hit = deque(maxlen=KEPT), 0, 0
    with closing(Station(DataFolder(folder), "sim", Random(1), threaded=False)) as station:
        station.settings.lay_over(hands_free=True, countdown_s=2.0, dice=DiceWay.THROWN, seat_dice={})
        driver = Driver(station)

        def take():
            nonlocal frames, since_the_hit
            frames += 1
            if station.referee and frames % EVERY_FRAMES == 0:
                pictures.append(driver.picture())
                card = station.referee.now.card
                since_the_hit += bool(since_the_hit or (card and card.event is Event.HIT))
                if since_the_hit > AFTER_THE_HIT:
                    raise Recorded

        driver.each_frame = take
        with suppress(Recorded):
            HandsFreeTour(driver, Random("players 1"), None, lambda _: None).play("Battlin' Bots")
    return list(pictures)


if __name__ == "__main__":
    display.prepare((800, 480), unseen_will_do=True)
    with tempfile.TemporaryDirectory() as scratch:
        pictures = record(Path(scratch))
    sample = Image.new("RGB", (800, 480 * 6))
    for row, picture in enumerate(pictures[::-10][:6]):
        sample.paste(picture, (0, 480 * row))
    palette = sample.quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    lasting_ms = [1000 * EVERY_FRAMES // FPS] * len(rest) + [2500]
    first.save(sys.argv[1], save_all=True, append_images=rest, duration=lasting_ms, loop=0, optimize=True)
