"""Progress on standard error, for work that turns out to take a while."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from components.track import Track
from game.base.progress import OnProgress, unwatched
from game.base.terminal import complain
from game.tracks.catalogue import load_with_report

QUIET_S = 1.5
TERMINAL_EVERY_S, LOG_EVERY_S = 0.1, 2.0
CLEAR_LINE = f"\r{'':60}\r"


@contextmanager
def shown_progress() -> Iterator[OnProgress]:
    """A terminal gets one line that is rewritten, and a log gets a new one now and then."""
    if sys.stderr is None:
        yield unwatched
        return
    is_terminal, due_s = sys.stderr.isatty(), time.monotonic() + QUIET_S

    def show(share: float, doing: str) -> None:
        nonlocal due_s
        if time.monotonic() >= due_s:
            due_s = time.monotonic() + (TERMINAL_EVERY_S if is_terminal else LOG_EVERY_S)
            line = f"{share:4.0%} {doing}"
            print(CLEAR_LINE + line if is_terminal else f"{line}\n", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print(CLEAR_LINE * is_terminal, end="", file=sys.stderr, flush=True)


def load_aloud(name: str) -> Track:
    """Load a track with progress, and say on standard error what was changed in a road file."""
    with shown_progress() as progress:
        track, notes = load_with_report(name, progress)
    for note in notes:
        complain(f"{note}.", track.id)
    return track
