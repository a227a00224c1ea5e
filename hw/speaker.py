"""The loudspeaker. Speaking happens on its own threads, so whoever asks for it never waits."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import Queue, SimpleQueue

import numpy as np

from hw.sound_card import CHANNELS, RATE, NoSpeaker, SoundCard
from hw.voices import NO_VOICE, Sound, Voice, VoiceError, plain_voice

logger = logging.getLogger(__name__)
STALE_S = 8.0
RETRY_S = 60.0
"""How soon a missing speaker is looked for again."""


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


def play(card: SoundCard, sound: Sound, is_dropped: Callable[[], bool] = bool) -> None:
    mono = np.frombuffer(sound.samples, np.int16)
    times = np.arange(0, len(mono) - 1, sound.rate / RATE)
    samples = np.interp(times, np.arange(len(mono)), mono).astype(np.int16)
    card.play(np.repeat(samples, CHANNELS).tobytes(), is_dropped)


class Speaker:
    """Says things in order. One thread makes the next sound while another plays the last."""

    def __init__(
        self, open_voice: Callable[[], Voice | None], complain: Callable[[str], None] = logger.info
    ) -> None:
        """The voice is opened only when there are words to say, and a speaker to say them through."""
        self._open_voice = open_voice
        self._complain = complain
        self._card: SoundCard | None = None
        self._retry_at_s = 0.0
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

    def _has_card(self) -> bool:
        if self._card is None and time.monotonic() >= self._retry_at_s:
            self._retry_at_s = time.monotonic() + RETRY_S
            try:
                self._card = SoundCard()
            except NoSpeaker as error:
                self._complain(str(error))
        return self._card is not None

    def _make_sounds(self) -> None:
        while utterance := self._unspoken.get():
            is_wanted = not (utterance.is_stale or self._closed) and self._has_card()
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
            if self._voice is None:
                self._complain(NO_VOICE)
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
            card = self._card
            try:
                if card and not (utterance.is_stale or self._closed):
                    play(card, sound, lambda: utterance.dropped or self._closed)  # noqa: B023
            except NoSpeaker as error:
                self._complain(str(error))
                self._close_card()
        self._close_card()

    def _close_card(self) -> None:
        card, self._card = self._card, None
        if card:
            card.close()

    def finish(self) -> None:
        """Waits until all has been said."""
        self._unspoken.put(None)
        for thread in self._threads:
            thread.join()

    def close(self) -> None:
        """Stops at once, and does not wait."""
        self._closed = True
        self._unspoken.put(None)
