"""An RTSP stream, through OpenCV's FFmpeg."""

import math
import re
import socket
from collections.abc import Generator
from threading import Event
from time import monotonic

import cv2

from hw import stream_faults
from hw.address import Address
from hw.camera import CameraError, Frame

OPEN_WAITS = 2
"""Opening takes an answer, and then a key frame."""
FROZEN_S = 11.0
"""A still scene may not change between key frames, and encoders put those up to ten seconds apart."""


def frames_at(address: Address, stop: Event, most_behind_s: float = math.inf) -> Generator[Frame, None, None]:
    """Each picture as it arrives, until the stream ends or `stop` is set.

    Video must be decoded in order, so the only way to catch up with it is to connect again. Falling more than
    `most_behind_s` behind the stream's own clock is therefore a fault.
    """
    status = _describe(address)
    if status != 200 and not (status == 401 and address.has_login):
        raise stream_faults.refused(address, status)
    capture = _open(address)
    try:
        if not capture.isOpened():
            raise _will_not_open(address, status)
        least_delay_s = math.inf
        freeze = _Freeze()
        while not stop.is_set() and (frame := _next_frame(address, capture)) is not None:
            stream_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if freeze.begins(frame, stream_s):
                _check_size(address, frame)
                least_delay_s = math.inf  # That held the decoder up, and it will catch up.
            delay_s = monotonic() - stream_s
            least_delay_s = min(least_delay_s, delay_s)
            if delay_s - least_delay_s > most_behind_s:
                raise stream_faults.fault(address, "is falling behind; lower the frame rate in its app")
            yield frame
    finally:
        capture.release()


def _open(address: Address) -> cv2.VideoCapture:
    wait_ms = round(1000 * stream_faults.WAIT_S)
    waits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, OPEN_WAITS * wait_ms, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait_ms]
    return cv2.VideoCapture(address.url_with_login, cv2.CAP_FFMPEG, waits)


class _Freeze:
    """Notices a last row that has stopped changing, even by noise.

    When a stream changes size, OpenCV 4 keeps the old size, and leaves that row as it was.
    """

    def __init__(self) -> None:
        self._row = b""
        self._due_s = math.inf

    def begins(self, frame: Frame, stream_s: float) -> bool:
        """True once for each freeze."""
        if (row := frame[-1].tobytes()) != self._row:
            self._row = row
            self._due_s = stream_s + FROZEN_S
        elif stream_s >= self._due_s:
            self._due_s = math.inf
            return True
        return False


def _check_size(address: Address, frame: Frame) -> None:
    """Only a new connection shows the size that is being sent."""
    capture = _open(address)
    got, fresh = capture.read()
    capture.release()
    if got and fresh.shape[:2] != frame.shape[:2]:
        was, now = (f"{picture.shape[1]}x{picture.shape[0]}" for picture in (frame, fresh))
        raise stream_faults.fault(address, f"changed its picture's size from {was} to {now}; change it back")


def _next_frame(address: Address, capture: cv2.VideoCapture) -> Frame | None:
    """OpenCV reports an end and a stall alike, so they are told apart by how long they took."""
    asked_s = monotonic()
    got, frame = capture.read()
    if monotonic() - asked_s >= stream_faults.WAIT_S:
        raise stream_faults.stalled(address)
    return frame if got else None


def _will_not_open(address: Address, status: int) -> CameraError:
    if status == 401:
        return stream_faults.fault(address, "refused the name, password or path; check them in its app")
    return stream_faults.fault(address, "sends no video that can be read; choose H.264 in its app")


def _describe(address: Address) -> int:
    """The status of one request, made with no password. OpenCV does not say why a stream will not open."""
    request = f"DESCRIBE {address.url} RTSP/1.0\r\nCSeq: 1\r\nAccept: application/sdp\r\n\r\n"
    try:
        with socket.create_connection((address.host.strip("[]"), address.port), stream_faults.WAIT_S) as link:
            link.sendall(request.encode())
            with link.makefile("rb") as reply:
                answer = re.match(rb"RTSP/\S+ (\d{3})", reply.readline(200))
    except OSError as error:
        raise stream_faults.unreachable(address, error) from None
    if not answer:
        raise stream_faults.wrong_protocol(address)
    return int(answer[1])
