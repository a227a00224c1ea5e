"""Measures a stream's lag, and how soon the app has it back: `python -m tests.measure_streams`."""

import itertools
import statistics
import time
from contextlib import closing
from queue import SimpleQueue
from random import Random

from companion.play.tracking.camera_thread import RETRY_S, CameraThread
from hw.address import parse_address
from hw.stream_camera import StreamCamera
from tests.stations import kitchen_table
from tests.streams import Phone, jpeg

FPS = 15
RUN_S = 20
SLOW_WORK_S = 0.2
DROPS = 8


def lags_ms(film, scheme, as_recording, work_s):
    """From the server's starting to send a picture, to its being read and decoded."""
    sent_s = []

    def pictures():
        for picture in film:
            sent_s.append(time.monotonic())
            yield picture

    with (
        Phone(pictures, scheme, FPS) as phone,
        closing(StreamCamera(parse_address(phone.url), as_recording)) as camera,
    ):
        while len(sent_s) < FPS * RUN_S:
            camera.read()
            yield 1000 * (time.monotonic() - sent_s[camera.number])
            time.sleep(work_s)


def reconnections_s(film, scheme):
    """From the server's coming back, to the camera thread's first picture."""
    faults, luck = SimpleQueue(), Random(0)
    phone = Phone(film, scheme, FPS)
    with closing(CameraThread(lambda: StreamCamera(parse_address(phone.url)), faults.put)) as camera_thread:
        camera_thread.start()
        for _ in range(DROPS):
            time.sleep(2)
            phone.server_close()
            while not faults.get(timeout=RUN_S):
                pass
            time.sleep(luck.uniform(0, RETRY_S))
            phone = Phone(film, scheme, FPS, port=phone.port)
            back_s = time.monotonic()
            while faults.get(timeout=RUN_S):
                pass
            yield time.monotonic() - back_s
    phone.server_close()


def main():
    view = kitchen_table().read()
    # Two views in turn, since a frozen picture makes the camera connect again to check its size.
    film = [jpeg(view[top : top + 1080, :1920]) for top in (0, 8)] * (FPS * RUN_S)
    for scheme in ("http", "rtsp"):
        for as_recording, work_s in itertools.product((False, True), (0, SLOW_WORK_S)):
            lags = list(lags_ms(film, scheme, as_recording, work_s))
            late = lags[len(lags) // 2 :]
            print(
                f"{scheme} {'track' if as_recording else 'play'}, {1000 * work_s:.0f} ms of work a picture: "
                f"lag {statistics.median(late):.0f} ms, at most {max(late):.0f}, in the run's second half"
            )
        times = list(reconnections_s(film, scheme))
        print(f"{scheme} is back in {statistics.median(times):.1f} s, at most {max(times):.1f}")


if __name__ == "__main__":
    main()
