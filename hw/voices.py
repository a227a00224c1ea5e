"""Turning words into sound. Both engines are GPL, so each runs as a program of its own."""

import importlib.util
import io
import shutil
import subprocess
import sys
import tempfile
import wave
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Protocol

import psutil

PIPER_VOICE = "en_US-ljspeech-medium"
"""Trained on the public-domain LJ Speech recordings."""
NO_VOICE = "there is no voice; fetch the natural one, or install espeak-ng"
PATIENCE_S, FETCH_PATIENCE_S = 20, 1800


class VoiceError(Exception):
    """A voice cannot speak, or cannot be fetched. The message says why."""


class Sound(NamedTuple):
    samples: bytes
    """One channel, of 16 bits."""
    rate: int


class Voice(Protocol):
    name: str

    def sound_of(self, words: str) -> Sound: ...

    def close(self) -> None: ...


def _from_wav(data: bytes) -> Sound:
    with wave.open(io.BytesIO(data)) as file:
        return Sound(file.readframes(file.getnframes()), file.getframerate())


def has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


def has_piper_voice(folder: Path) -> bool:
    return all((folder / f"{PIPER_VOICE}{ending}").is_file() for ending in (".onnx", ".onnx.json"))


def fetch_piper_voice(folder: Path) -> None:
    """Has Piper download its voice, of 63 MB. A download that is cut short leaves nothing behind."""
    if not has_piper():
        raise VoiceError('Piper is not installed; in the clone, run: .venv/bin/pip install ".[voice]"')
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            command = [sys.executable, "-m", "piper.download_voices", PIPER_VOICE, "--data-dir", scratch]
            subprocess.run(command, check=True, capture_output=True, timeout=FETCH_PATIENCE_S)
            for path in Path(scratch).iterdir():
                path.replace(folder / path.name)
    except subprocess.SubprocessError:
        raise VoiceError("the voice could not be downloaded; check that the internet is in reach") from None
    except OSError as error:
        raise VoiceError(f"{folder}: the voice could not be saved: {error.strerror}") from None


class Piper:
    """The natural voice. It stays running, since loading takes seconds, and writes a file for each line."""

    name = "Piper"

    def __init__(self, folder: Path) -> None:
        self._held = ExitStack()
        self._scratch = Path(self._held.enter_context(tempfile.TemporaryDirectory(prefix="umpire-voice-")))
        command = [
            sys.executable,
            "-X",
            "utf8",
            "-m",
            "piper",
            "--model",
            str(folder / f"{PIPER_VOICE}.onnx"),
        ]
        self._process = subprocess.Popen(
            [*command, "--output-dir", str(self._scratch)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        # The screen and the camera come first.
        psutil.Process(self._process.pid).nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))

    def sound_of(self, words: str) -> Sound:
        assert self._process.stdin and self._process.stderr
        try:
            print(" ".join(words.split()), file=self._process.stdin, flush=True)
            if any(self._scratch.name in line for line in self._process.stderr):
                path = max(self._scratch.iterdir(), key=lambda path: path.stat().st_mtime_ns)
                sound = _from_wav(path.read_bytes())
                path.unlink()
                return sound
        except (EOFError, OSError, ValueError, wave.Error) as error:
            raise VoiceError(f"Piper failed: {error}") from None
        raise VoiceError("Piper has stopped; its voice may be damaged")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._held.close()


class Espeak:
    name = "espeak-ng"

    def sound_of(self, words: str) -> Sound:
        command = ["espeak-ng", "--stdout", "--stdin", "-b", "1", "-s", "165"]
        try:
            spoken = subprocess.run(
                command, input=words.encode(), check=True, capture_output=True, timeout=PATIENCE_S
            )
            return _from_wav(spoken.stdout)
        except (EOFError, OSError, subprocess.SubprocessError, wave.Error) as error:
            raise VoiceError(f"espeak-ng failed: {error}") from None

    def close(self) -> None:
        pass


def plain_voice() -> Voice | None:
    return Espeak() if shutil.which("espeak-ng") else None


def best_voice(folder: Path) -> Voice | None:
    return Piper(folder) if has_piper() and has_piper_voice(folder) else plain_voice()
