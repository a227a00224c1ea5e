"""Keeping memory flat through an evening."""

import ctypes
import gc
import sys
from contextlib import suppress

TRIM_EVERY_S = 10.0
"""A trim takes some 10 ms."""


def _trim() -> None:
    """Gives freed pages back. glibc keeps those that lie among live ones: some 60 MB within a game."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # Other C libraries, such as musl, have no such function.
            ctypes.CDLL(None).malloc_trim(0)


class Trimmer:
    """Gives freed memory back to the system every few seconds."""

    def __init__(self) -> None:
        self._due_s = 0.0

    def tick(self, now_s: float) -> None:
        if now_s >= self._due_s:
            self._due_s = now_s + TRIM_EVERY_S
            _trim()


def settle() -> None:
    """Collects garbage as a game opens, and has the collector skip the rest, so its pauses are short."""
    gc.collect()
    gc.freeze()
    _trim()


def thaw() -> None:
    """Undoes `settle`, so that a game that has been left can be collected."""
    gc.unfreeze()
