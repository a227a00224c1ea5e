"""The camera's own thread. It reads frames, works on them, and reopens a camera that fails."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from hw.camera import Camera, CameraError, Frame, Size
from hw.stream_camera import StreamCamera
from vision.inputs import InputError

logger = logging.getLogger(__name__)
FPS = 15
RETRY_S = 2.0
STALL_S = 2.5
Job = Callable[[Frame], None]


class CameraThread:
    """Gives each frame to `job`, which runs on this thread and reports through the station's queue."""

    def __init__(self, open_camera: Callable[[], Camera], on_fault: Callable[[str], None]) -> None:
        self._open = open_camera
        self._on_fault = on_fault
        self.job: Job | None = None
        self._camera: Camera | None = None
        self._last: Frame | None = None
        self._waiting_since_s: float | None = None
        self._faulty = False
        self.size: Size | None = None
        """The size of the pictures that the open camera is sending."""
        self._requests: SimpleQueue[Callable[[Camera], None]] = SimpleQueue()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def with_camera(self, request: Callable[[Camera], None]) -> None:
        """Has this thread call `request` with the open camera, between two frames."""
        self._requests.put(request)

    def in_colour(self) -> Frame | None:
        """For a job: the frame that it was given, in colour, if the camera has that."""
        return self._camera.in_colour() if self._camera else None

    def start(self) -> None:
        self._thread.start()

    @property
    def stalled(self) -> bool:
        since_s = self._waiting_since_s
        return since_s is not None and time.monotonic() - since_s > STALL_S

    @property
    def stall_message(self) -> str:
        camera = self._camera
        if isinstance(camera, StreamCamera):
            return f"waiting for a picture from the camera at {camera.address.place}"
        return "the camera has stopped sending pictures; check its cable"

    def step(self) -> bool:
        """Works on one frame, and returns whether that went well. A recording's last frame repeats."""
        try:
            camera = self._camera = self._camera or self._open()
            with suppress(Empty):
                self._requests.get_nowait()(camera)
            frame = self._read(camera)
            if frame is not None:
                self._last = frame
                self.size = (frame.shape[1], frame.shape[0])
            job = self.job  # Another thread may replace it.
            if job and self._last is not None:
                job(self._last)
        except CameraError as error:
            self._fault(str(error))
            self._release()
        except InputError as error:
            self._fault(str(error))
        except Exception as error:  # A dead thread would leave the players trusting a frozen table.
            logger.debug("A frame could not be read", exc_info=True)
            self._fault(f"the picture could not be read ({type(error).__name__}: {error})")
        else:
            if self._faulty:
                self._fault("")
            return True
        return False

    def _read(self, camera: Camera) -> Frame | None:
        self._waiting_since_s = time.monotonic()
        try:
            return camera.read()
        finally:
            self._faulty |= self.stalled
            self._waiting_since_s = None

    def _fault(self, message: str) -> None:
        if bool(message) != self._faulty:
            logger.warning("Camera: %s", message or "working again")
        self._faulty = bool(message)
        if not self._stop.is_set():
            self._on_fault(message)

    def _run(self) -> None:
        while not self._stop.is_set():
            next_frame_s = time.monotonic() + 1 / FPS
            worked = self.step()
            self._stop.wait(next_frame_s - time.monotonic() if worked else RETRY_S)
        self._release()

    def _release(self) -> None:
        camera = self._camera
        self._camera = None
        self.size = None
        if camera:
            with suppress(Exception):
                camera.close()

    def close(self) -> None:
        self._stop.set()
        camera = self._camera
        if isinstance(camera, StreamCamera):
            camera.close()  # Its read may be waiting on the network, and the screen would wait too.
        if self._thread.is_alive():
            self._thread.join(3)
        else:
            self._release()
