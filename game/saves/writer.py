"""Saving on another thread, so that a slow disk never stalls a frame."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self

import msgspec

from game.base import terminal
from game.base.writing import write_atomically


class Writer:
    """Jobs run in order, and leaving the `with` block waits for them. A failure is reported once."""

    def __init__(self, complain: Callable[[str], object] = terminal.complain) -> None:
        """`complain` is called from the other thread."""
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._complain, self._has_complained = complain, False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.shutdown()

    def save(self, path: Path, record: object) -> None:
        self.run(path, lambda: write_atomically(path, msgspec.json.encode(record)))

    def run(self, path: Path, job: Callable[[], object]) -> None:
        self._thread.submit(job).add_done_callback(lambda done: self._report(path, done))

    def wait(self) -> None:
        """Until everything asked for so far has been tried."""
        self._thread.submit(lambda: None).result()

    def _report(self, path: Path, done: Future[object]) -> None:
        error = done.exception()
        if error is not None and not self._has_complained:
            self._has_complained = True
            self._complain(f"{path}: cannot be written: {getattr(error, 'strerror', None) or error}")
