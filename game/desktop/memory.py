"""Keeping memory low, mostly by tidying up while something loads, when a pause goes unseen."""

import ctypes
import gc
import sys
from contextlib import suppress

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
MB = 2**20


def keep_large_arrays_apart() -> None:
    """Map each large array apart, so that freeing it frees its pages. It cuts loading's peak by 25 MB."""
    _ask_glibc("mallopt", M_MMAP_THRESHOLD, MB)
    _ask_glibc("mallopt", M_TRIM_THRESHOLD, 8 * MB)  # or a frame's arrays are new pages each time


def settle_memory() -> None:
    # Freezing keeps what is alive now out of later collections, which would walk the track and drop frames.
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    return_free_memory()


def return_free_memory() -> None:
    """Building a track leaves tens of megabytes that glibc would keep for each thread."""
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(function: str, *arguments: int) -> None:
    """With any other C library, nothing happens."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            getattr(ctypes.CDLL(None), function)(*arguments)
