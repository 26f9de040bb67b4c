"""A line while it is being worked on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from components.track import Floats
from game.tracks.plan import LayoutError
from systems.arrays import curvature, padded, slope
from systems.rows import Indices

Complexes = NDArray[np.complex128]  # east + i·north, so that turning is multiplying

PLAN, HEIGHT, WIDTHS = slice(0, 2), 2, slice(3, 5)
MAX_PAIRS = 6_000_000


@dataclass(frozen=True)
class Course:
    rows: Floats  # east, north, height, left and right half widths. A circuit's last row repeats its first
    closed: bool

    @cached_property
    def spots(self) -> Complexes:
        return spots_of(self.rows)

    @cached_property
    def along_m(self) -> Floats:
        return np.concatenate([[0.0], np.cumsum(np.abs(np.diff(self.spots)))])

    @cached_property
    def headings(self) -> Complexes:
        return np.asarray(np.exp(1j * np.angle(spots_of(slope(self.rows[:, PLAN], 1.0, self.closed)))))

    @cached_property
    def bends(self) -> Floats:
        """Curvature, right positive."""
        return -curvature(self.rows[:, PLAN], self.closed)

    @property
    def length_m(self) -> float:
        return float(self.along_m[-1])

    @property
    def cells(self) -> int:
        return len(self.rows) - 1

    @property
    def step_m(self) -> float:
        return self.length_m / self.cells

    def moved(self, by: Floats) -> "Course":
        rows = self.rows.copy()
        rows[:, PLAN] += by
        return Course(rows, self.closed)

    def apart_m(self, a: Indices | int, b: Indices | int) -> Floats:
        """Along the road, the shorter way."""
        apart = np.abs(self.along_m[a] - self.along_m[b])
        return np.asarray(np.minimum(apart, self.length_m - apart) if self.closed else apart)

    def at(self, along_m: Floats) -> Floats:
        return np.column_stack([np.interp(along_m, self.along_m, column) for column in self.rows.T])

    def evenly(self, step_m: float) -> "Course":
        """At even steps along its straight legs."""
        return Course(self.at(self._even_m(step_m)), self.closed)

    def evenly_curved(self, step_m: float) -> "Course":
        """At even steps along a curve through its rows, so that doing it often does not shrink the bends."""
        even_m = self._even_m(step_m)
        leg = np.clip(np.searchsorted(self.along_m, even_m, side="right") - 1, 0, self.cells - 1)
        span_m = np.maximum(np.diff(self.along_m)[leg], 1e-9)
        t, chord = (even_m - self.along_m[leg]) / span_m, np.diff(self.spots)[leg]
        out, into = (self.headings[leg + end] * span_m - chord for end in (0, 1))
        return Course(self.at(even_m), self.closed).moved(pairs_of(t * (1 - t) * (out * (1 - t) - into * t)))

    def _even_m(self, step_m: float) -> Floats:
        return np.linspace(0.0, self.length_m, max(round(self.length_m / step_m), 8) + 1)

    def from_row(self, first: int) -> "Course":
        """The same circuit, starting elsewhere."""
        return circuit(np.roll(self.rows[:-1], -first, axis=0))

    def sag(self) -> Floats:
        """From each row to the middle of its two neighbours, in plan."""
        around = padded(self.rows[:, PLAN], 1, self.closed)
        return (around[2:] + around[:-2]) / 2 - around[1:-1]


def circuit(rows: Floats) -> Course:
    return Course(np.vstack([rows, rows[:1]]), closed=True)


def spots_of(rows: Floats) -> Complexes:
    return np.asarray(rows[:, 0] + 1j * rows[:, 1])


def pairs_of(spots: Complexes) -> Floats:
    return np.column_stack([spots.real, spots.imag])


def near_pairs(spots: Complexes, reach_m: float) -> tuple[Indices, Indices]:
    """Every ordered pair of spots within reach of each other, found through a grid of that size."""
    keys = (np.floor(spots.real / reach_m) * 2**26 + np.floor(spots.imag / reach_m)).astype(np.int64)
    order = keys.argsort(kind="stable")
    columns = (keys[:, None] + np.array([-1, 0, 1]) * 2**26).ravel()
    firsts = keys[order].searchsorted(columns - 1)
    counts = keys[order].searchsorted(columns + 1, side="right") - firsts
    if counts.sum() > MAX_PAIRS:
        raise LayoutError("the line goes over the same ground too often to make a road of it")
    mine = np.repeat(np.arange(len(columns)) // 3, counts)
    theirs = order[np.arange(len(mine)) - np.repeat(np.cumsum(counts) - counts - firsts, counts)]
    near = np.abs(spots[mine] - spots[theirs]) < reach_m
    return mine[near], theirs[near]
