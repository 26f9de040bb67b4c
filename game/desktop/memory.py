"""Tidying up while something loads, when a pause goes unseen."""

import ctypes
import gc
import sys
from contextlib import suppress


def settle_memory() -> None:
    # Frozen, what is alive now is left out of later collections, which would walk the track and drop frames.
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    return_free_memory()


def return_free_memory() -> None:
    """Building a track leaves tens of megabytes that glibc would keep for each thread."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
