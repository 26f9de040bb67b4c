"""Interrupting a mod that does not return.

A thread looks in on the call that is running, a few times a second. It counts its looks rather than the
clock's seconds, so that a laptop that has been asleep blames nobody.
"""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

LOOK_EVERY_S = 0.25
CALL_S, LOADING_S = 2.0, 10.0  # a mod may import a large library as it loads


class TooSlow(BaseException):
    """Not an `Exception`, so that a mod's own handlers let it through."""


@dataclass(slots=True)
class _Call:
    left_s: float
    is_excused: bool = False


_calls: dict[int, _Call] = {}  # by thread
_watched_process = 0


class TimeLimit:
    """A class, since a generator would cost every call of a mod several times as much."""

    __slots__ = ("_outer", "_seconds")

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def __enter__(self) -> None:
        if _watched_process != os.getpid():
            _start_watching()
        self._outer = _calls.get(thread := threading.get_ident())
        _calls[thread] = _Call(self._seconds)

    def __exit__(self, *_: object) -> None:
        if self._outer is None:
            _calls.pop(threading.get_ident(), None)
        else:
            _calls[threading.get_ident()] = self._outer


@contextmanager
def excused() -> Iterator[None]:
    """Stops the mod's clock, during slow work that the game does for it."""
    call = _calls.get(threading.get_ident()) or _Call(0.0)
    was_excused, call.is_excused = call.is_excused, True
    try:
        yield
    finally:
        call.is_excused = was_excused


def _start_watching() -> None:
    global _watched_process
    _watched_process = os.getpid()
    threading.Thread(target=_watch, args=(_listen(),), name="mods' time limit", daemon=True).start()


def _listen() -> int | None:
    """The thread that a signal can interrupt, even in `sleep` or a blocked read."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        return None
    signal.signal(signal.SIGUSR1, _interrupt)
    return threading.get_ident()


def _interrupt(*_: object) -> None:
    call = _calls.get(threading.get_ident())
    is_debugging = "bdb" in sys.modules and sys.gettrace() is not None
    if call is not None and call.left_s < 0.0 and not (call.is_excused or is_debugging):
        raise TooSlow


def _watch(listening: int | None) -> None:
    while True:
        time.sleep(LOOK_EVERY_S)
        for thread, call in list(_calls.items()):
            call.left_s -= LOOK_EVERY_S * (not call.is_excused)
            if call.left_s >= 0.0 or call.is_excused:
                continue
            if sys.platform != "win32" and thread == listening:
                signal.pthread_kill(thread, signal.SIGUSR1)
            else:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(TooSlow))
