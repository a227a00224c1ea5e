"""A phone, or any other camera that streams over the network."""

import atexit
import math
from contextlib import closing
from threading import Event, Thread

import cv2
import numpy as np

from hw import mjpeg, rtsp, stream_faults
from hw.address import Address
from hw.backlog import Backlog
from hw.camera import Frame, Unadjustable

MOST_LAG_S = 2.0
MOST_DAMAGED = 30
PICTURE_WAITS = 1.2
RTSP_FIRST_WAITS = 2 + rtsp.OPEN_WAITS
"""In units of WAIT_S. The receiving thread's own limits are shorter, since it knows more of the cause."""


def _in_grey(picture: bytes | Frame) -> Frame | None:
    if isinstance(picture, bytes):
        return mjpeg.decode(picture)
    return picture if picture.ndim == 2 else cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


class StreamCamera(Unadjustable):
    """Receives on a thread of its own, so that pictures do not queue up in the network.

    It returns at once, and any failure to connect is raised by `read`. For play, `read` gives the newest
    picture, and the stream's end is a fault. `as_recording`, it gives every picture unless that would put it
    MOST_LAG_S behind, and None at the end.
    """

    fps: float | None = None

    def __init__(self, address: Address, as_recording: bool = False) -> None:
        self.address = address
        self.number = -1
        """The place in the stream of the picture last read, counting those that were skipped."""
        self._as_recording = as_recording
        self._backlog = Backlog[bytes | Frame](MOST_LAG_S if as_recording else 0)
        self._last: bytes | Frame | None = None
        self._stop = Event()
        self._thread = Thread(target=self._receive, name="stream", daemon=True)
        atexit.register(self._finish)
        self._thread.start()

    def _receive(self) -> None:
        pictures = (
            rtsp.frames_at(self.address, self._stop, math.inf if self._as_recording else MOST_LAG_S)
            if self.address.scheme == "rtsp"
            else mjpeg.jpegs_at(self.address, self._stop)
        )
        try:
            with closing(pictures):
                for picture in pictures:
                    # Many may wait in a recording, and in grey they take a third of the memory.
                    is_bulky = self._as_recording and not isinstance(picture, bytes)
                    self._backlog.put(
                        cv2.cvtColor(np.asarray(picture), cv2.COLOR_BGR2GRAY) if is_bulky else picture
                    )
        except Exception as error:
            self._backlog.end(error)
        finally:
            self._backlog.end()
            atexit.unregister(self._finish)

    def read(self) -> Frame | None:
        for _ in range(MOST_DAMAGED):
            if (taken := self._take()) is None:
                self._check_end()
                return None
            number, picture = taken
            frame = _in_grey(picture)
            if frame is not None:
                self.number = number
                self._last = picture
                return frame
        raise stream_faults.fault(self.address, "sends damaged pictures; restart its app")

    def in_colour(self) -> Frame | None:
        if isinstance(self._last, bytes):
            return cv2.imdecode(
                np.frombuffer(self._last, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
            )
        return self._last if self._last is not None and self._last.ndim == 3 else None

    def _take(self) -> tuple[int, bytes | Frame] | None:
        connecting = self.address.scheme == "rtsp" and not self._backlog.arrived
        try:
            return self._backlog.take(
                stream_faults.WAIT_S * (RTSP_FIRST_WAITS if connecting else PICTURE_WAITS)
            )
        except TimeoutError:
            raise stream_faults.stalled(self.address) from None

    def _check_end(self) -> None:
        if self.number < 0:
            raise stream_faults.fault(self.address, "ended its stream with no picture; restart its app")
        if not self._as_recording:
            raise stream_faults.fault(self.address, "has ended its stream; start it again in its app")

    def close(self) -> None:
        """Safe from any thread, and does not wait. A `read` that is waiting ends."""
        self._stop.set()
        self._backlog.end()

    def _finish(self) -> None:
        """A thread that comes back from OpenCV while Python is exiting aborts the process."""
        self.close()
        self._thread.join(RTSP_FIRST_WAITS * stream_faults.WAIT_S)
