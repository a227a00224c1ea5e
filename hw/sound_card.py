"""Playing sound from a process of its own, since PortAudio aborts on some faults in a sound card's set-up.

The child says the speaker's name, and then answers each chunk of sound when it has taken it. An empty chunk
ends one sound.
"""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

RATE, CHANNELS, FRAME_BYTES = 48_000, 2, 4
"""HDMI and USB speakers all take this."""
CHUNK_BYTES = FRAME_BYTES * RATE // 20
LENGTH_BYTES = 4


class NoSpeaker(Exception):
    """Sound cannot be played. The message says why."""


class SoundCard:
    def __init__(self) -> None:
        """Raises NoSpeaker if there is none."""
        # Run by its path, and isolated from its folder, so that it loads nothing else of ours.
        self._child = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._child.stdout
        self.name = self._child.stdout.readline().decode(errors="replace").strip()
        if not self.name:
            self.close()
            raise NoSpeaker("no speaker was found")

    def _send(self, chunk: bytes) -> None:
        assert self._child.stdin and self._child.stdout
        with suppress(OSError):
            self._child.stdin.write(len(chunk).to_bytes(LENGTH_BYTES) + chunk)
            self._child.stdin.flush()
            if self._child.stdout.readline():
                return
        raise NoSpeaker("the speaker cannot be opened; another program may be using it")

    def play(self, samples: bytes, is_dropped: Callable[[], bool]) -> None:
        for start in range(0, len(samples), CHUNK_BYTES):
            if is_dropped():
                break
            self._send(samples[start : start + CHUNK_BYTES])
        self._send(b"")

    def close(self) -> None:
        self._child.kill()
        self._child.communicate()


def _serve() -> None:
    """The device is open only while it plays, so other programs can have it in between."""
    import sounddevice

    def answer(words: str = "") -> None:
        sys.stdout.buffer.write(f"{words}\n".encode())
        sys.stdout.buffer.flush()

    def next_chunk() -> bytes:
        return sys.stdin.buffer.read(int.from_bytes(sys.stdin.buffer.read(LENGTH_BYTES) or sys.exit()))

    answer(sounddevice.query_devices(kind="output")["name"])
    while True:
        if chunk := next_chunk():
            with sounddevice.RawOutputStream(RATE, channels=CHANNELS, dtype="int16", latency=0.1) as stream:
                while chunk:
                    stream.write(chunk)
                    answer()
                    chunk = next_chunk()
        answer()


if __name__ == "__main__":
    _serve()
