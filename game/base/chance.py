"""Chance that a seed repeats on every platform, and in every version of Python."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Python promises the sequence of `Random.random`, and not that of `choice` or `shuffle`."""

    def __init__(self, *seed: object) -> None:
        self.share = Random(" ".join(map(str, seed))).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.share()

    def whole(self, low: float, high: float) -> int:
        """Both ends included."""
        return int(low) + int((int(high) - int(low) + 1) * self.share())

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.whole(0, len(choices) - 1)]

    def weighted(self, weights: Mapping[T, float]) -> T:
        totals = list(accumulate(weights.values()))
        drawn = self.share() * totals[-1]
        return next(choice for choice, total in zip(weights, totals, strict=True) if drawn < total)

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self.share())
