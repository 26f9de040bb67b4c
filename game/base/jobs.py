"""Slow work on another thread, so that the window stays alive. It must not touch a World or OpenGL."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from threading import Thread
from typing import Generic, TypeVar

from game.base.progress import OnProgress

T = TypeVar("T")


class Job(Generic[T]):
    def __init__(self, work: Callable[[OnProgress], T]) -> None:
        self.share, self.doing = 0.0, ""
        self.outcome: Future[T] = Future()
        self._cancelled = False
        # Not an executor's thread, which would keep the program from ending until the work did.
        Thread(target=self._run, name="job", args=(work,), daemon=True).start()

    def cancel(self) -> None:
        """It stops at its next report of progress."""
        self._cancelled = True

    def _run(self, work: Callable[[OnProgress], T]) -> None:
        try:
            self.outcome.set_result(work(self._report))
        except Exception as error:
            self.outcome.set_exception(error)

    def _report(self, share: float, doing: str) -> None:
        if self._cancelled:
            raise CancelledError
        self.share, self.doing = max(self.share, share), doing
