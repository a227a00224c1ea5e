"""The loudspeaker. Speaking happens on its own threads, so whoever asks for it never waits."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from queue import Queue, SimpleQueue
from typing import Any

import numpy as np

from hw.voices import Sound, Voice, VoiceError, has_piper, has_piper_voice, plain_voice

logger = logging.getLogger(__name__)
RATE = 48_000
"""HDMI and USB speakers all take this rate, in stereo."""
CHUNK_S = 0.05
STALE_S = 8.0


class NoSpeaker(Exception):
    """Sound cannot be played. The message says why."""


@dataclass(eq=False)
class Utterance:
    """Words, or a sound that is ready to play."""

    content: str | Sound
    dropped: bool = False
    """Setting this stops it, even half way through."""
    made_s: float = field(default_factory=time.monotonic)

    @property
    def is_stale(self) -> bool:
        return self.dropped or time.monotonic() - self.made_s > STALE_S


def _sounddevice() -> Any:
    """Importing it starts PortAudio, which is slow, and fails where that library is missing."""
    try:
        import sounddevice
    except OSError:
        raise NoSpeaker("the PortAudio library is missing") from None
    return sounddevice


def speaker_name() -> str:
    """The device that sound goes to. Raises NoSpeaker if there is none."""
    audio = _sounddevice()
    try:
        return str(audio.query_devices(kind="output")["name"])
    except (audio.PortAudioError, ValueError):
        raise NoSpeaker("no speaker was found") from None


def sound_trouble(voices: Path) -> str:
    """Why nothing can be said, if it cannot."""
    try:
        speaker_name()
    except NoSpeaker as error:
        return str(error)
    is_voiced = (has_piper() and has_piper_voice(voices)) or plain_voice()
    return "" if is_voiced else "there is no voice; fetch the natural one, or install espeak-ng"


def play(sound: Sound, is_dropped: Callable[[], bool] = bool) -> None:
    """Plays a sound to its end. The device is open only meanwhile, so it may come and go."""
    audio = _sounddevice()
    mono = np.frombuffer(sound.samples, np.int16)
    times = np.arange(0, len(mono) - 1, sound.rate / RATE)
    stereo = np.repeat(np.interp(times, np.arange(len(mono)), mono).astype(np.int16)[:, None], 2, axis=1)
    chunk = round(CHUNK_S * RATE)
    try:
        with audio.OutputStream(RATE, channels=2, dtype="int16") as stream:
            for start in range(0, len(stereo), chunk):
                if is_dropped():
                    return
                stream.write(stereo[start : start + chunk])
    except audio.PortAudioError as error:
        raise NoSpeaker(f"the speaker cannot be opened ({error})") from None


class Speaker:
    """Says things in order. One thread makes the next sound while another plays the last."""

    def __init__(self, open_voice: Callable[[], Voice | None]) -> None:
        """The voice is opened only when there are words to say, and a speaker to say them through."""
        self._open_voice = open_voice
        self._voice: Voice | None = None
        self._voice_is_chosen = False
        self._closed = False
        self._unspoken: SimpleQueue[Utterance | None] = SimpleQueue()
        self._unplayed: Queue[tuple[Utterance, Sound] | None] = Queue(1)
        self._threads = [
            threading.Thread(target=self._make_sounds, name="voice", daemon=True),
            threading.Thread(target=self._play_sounds, name="speaker", daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def say(self, content: str | Sound) -> Utterance:
        utterance = Utterance(content)
        self._unspoken.put(utterance)
        return utterance

    def _make_sounds(self) -> None:
        try:
            is_heard = bool(speaker_name())
        except NoSpeaker as error:
            logger.info("There will be no sound: %s", error)
            is_heard = False
        while utterance := self._unspoken.get():
            is_wanted = is_heard and not (utterance.is_stale or self._closed)
            if is_wanted and (sound := self._sound_of(utterance.content)) and sound.samples:
                self._unplayed.put((utterance, sound))
        self._unplayed.put(None)
        if self._voice:
            self._voice.close()

    def _sound_of(self, content: str | Sound) -> Sound | None:
        if isinstance(content, Sound):
            return content
        if not self._voice_is_chosen:
            self._voice_is_chosen = True
            self._voice = self._open_voice()
        while voice := self._voice:
            try:
                return voice.sound_of(content)
            except VoiceError as error:
                logger.warning("%s", error)
                voice.close()
                plain = None if self._closed else plain_voice()
                self._voice = plain if plain and plain.name != voice.name else None
        return None

    def _play_sounds(self) -> None:
        while ready := self._unplayed.get():
            utterance, sound = ready
            try:
                if not (utterance.is_stale or self._closed):
                    play(sound, lambda: utterance.dropped or self._closed)  # noqa: B023
            except NoSpeaker as error:
                logger.info("%s", error)

    def finish(self) -> None:
        """Waits until all has been said."""
        self._unspoken.put(None)
        for thread in self._threads:
            thread.join()

    def close(self) -> None:
        """Stops at once, and does not wait."""
        self._closed = True
        self._unspoken.put(None)
