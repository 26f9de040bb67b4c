"""How slow work tells whoever is waiting for it how far it has got."""

from collections.abc import Callable

Progress = Callable[[float, str], None]  # the share done, and a few words. It may raise, to cancel


def unwatched(share: float, doing: str) -> None:
    """Progress that nobody is waiting to see."""


def part_of(progress: Progress, first: float, last: float) -> Progress:
    """The progress of a step that takes the whole job from one share to another."""
    return lambda share, doing: progress(first + share * (last - first), doing)
