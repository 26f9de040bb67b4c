"""How slow work tells whoever is waiting for it how far it has got, and keeps out of a frame's way."""

import threading
import time
from collections.abc import Callable

REST_S = 0.008  # longer than a frame's own work

OnProgress = Callable[[float, str], None]  # the share done, and a few words. It may raise, to cancel


def unwatched(share: float, doing: str) -> None:
    """Progress that nobody is waiting to see."""


def give_way() -> None:
    """Between the steps of a job that may be running behind the window's frames.

    A frame lets go of the interpreter dozens of times. A thread that never rested would take a turn at each,
    until the whole job had landed in that one frame.
    """
    if threading.current_thread() is not threading.main_thread():
        time.sleep(REST_S)


def part_of(progress: OnProgress, first: float, last: float) -> OnProgress:
    """The progress of a step that takes the whole job from one share to another."""
    return lambda share, doing: progress(first + share * (last - first), doing)
