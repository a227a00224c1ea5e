"""The sound effects, made from tones and noise."""

from collections.abc import Callable
from functools import cache

import numpy as np

from companion.core.rulings import Event
from hw.voices import Sound
from vision.arrays import Floats

RATE = 22_050
LOUDNESS = 0.6


def _fading(seconds: float, rate: float) -> Floats:
    """An envelope that starts and ends without a click."""
    times = np.arange(round(seconds * RATE)) / RATE
    envelope: Floats = np.exp(-rate * times) * np.minimum(np.minimum(times, seconds - times) / 0.004, 1)
    return envelope


def _tone(start_hz: float, end_hz: float, seconds: float, rate: float, wobble_hz: float = 0) -> Floats:
    envelope = _fading(seconds, rate)
    pitch = np.geomspace(start_hz, end_hz, len(envelope))
    pitch *= 1 + 0.04 * np.sin(2 * np.pi * wobble_hz * np.arange(len(envelope)) / RATE)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    tone: Floats = envelope * (np.sin(phase) + 0.3 * np.sin(2 * phase))
    return tone


def _noise(seconds: float, rate: float, dullness: int) -> Floats:
    envelope = _fading(seconds, rate)
    noise = np.convolve(np.random.default_rng(0).standard_normal(len(envelope)), np.hanning(dullness), "same")
    faded: Floats = envelope * noise / np.abs(noise).max()
    return faded


def _chime(*pitches_hz: float) -> Floats:
    return np.concatenate([_tone(pitch, pitch, 0.14, 9) for pitch in pitches_hz])


def _thud() -> Floats:
    thud: Floats = _noise(0.3, 14, 12) + _tone(150, 60, 0.3, 12)
    return thud


RECIPES: dict[Event, Callable[[], Floats]] = {
    Event.HIT: lambda: np.concatenate([_tone(1900, 350, 0.16, 5), _thud()]),
    Event.MISS: lambda: _tone(1900, 250, 0.35, 9),
    Event.DAMAGE: _thud,
    Event.RAM: _thud,
    Event.CRASH: lambda: _noise(0.55, 7, 5) + 0.4 * _tone(620, 540, 0.55, 8, 31) + _tone(110, 50, 0.55, 9),
    Event.SKID: lambda: _tone(1500, 1050, 0.6, 2.5, 38) + 0.4 * _noise(0.6, 3, 4),
    Event.EXPLOSION: lambda: _noise(1.0, 4, 50) + 0.5 * _tone(90, 35, 1.0, 4),
    Event.LAP: lambda: _chime(880, 1320),
    Event.GOAL: lambda: _chime(660, 990),
    Event.FINISH: lambda: _chime(523, 659, 784, 1047, 1047),
}


@cache
def effect(event: Event) -> Sound:
    samples = RECIPES[event]()
    return Sound((samples * (LOUDNESS * 32767 / np.abs(samples).max())).astype(np.int16).tobytes(), RATE)
