"""Tidying memory between games, when a pause does no harm."""

import ctypes
import gc
from contextlib import suppress


def settle() -> None:
    """The collector skips all that is left after this, so its pauses in play are short."""
    gc.collect()
    gc.freeze()
    # glibc keeps freed pages that lie among live ones, which comes to some 50 MB in an evening.
    with suppress(AttributeError, OSError):
        ctypes.CDLL(None).malloc_trim(0)


def thaw() -> None:
    gc.unfreeze()
