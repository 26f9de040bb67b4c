"""Picking rows out of long arrays: by where they are in plan, or by a flag."""

from dataclasses import fields, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from components.track import Flags, Floats

T = TypeVar("T", bound=Any)
Indices = NDArray[np.int_]

RUN_ROWS = 32


class Boxes:
    """A bounding box round each short run of (x, z) rows, so that a search can skip most of them."""

    def __init__(self, plan: Floats) -> None:
        firsts = np.arange(0, len(plan), RUN_ROWS)
        self._plan = plan
        self._low, self._high = (
            np.ascontiguousarray(pick.reduceat(plan, firsts).T) for pick in (np.minimum, np.maximum)
        )

    def rows_within(self, low: Floats, high: Floats) -> Indices:
        """The rows inside a rectangle, in order."""
        (left, top), (right, bottom) = self._low, self._high
        runs = np.flatnonzero((right >= low[0]) & (left <= high[0]) & (bottom >= low[1]) & (top <= high[1]))
        rows = (runs[:, None] * RUN_ROWS + np.arange(RUN_ROWS)).ravel()
        rows = rows[rows < len(self._plan)]
        x, z = self._plan[rows].T
        return np.asarray(rows[(x >= low[0]) & (x <= high[0]) & (z >= low[1]) & (z <= high[1])])

    def near(self, points: Floats, reach_m: float) -> Flags:
        """Whether each row is within reach of any of some (x, z) points."""
        near = np.zeros(len(self._plan), dtype=bool)
        for part in np.array_split(points, len(points) // RUN_ROWS + 1):
            rows = self.rows_within(part.min(axis=0) - reach_m, part.max(axis=0) + reach_m)
            near[rows] |= (np.linalg.norm(self._plan[rows, None] - part, axis=2) < reach_m).any(axis=1)
        return near


def cell_numbers(plan: Floats, cell_m: float) -> Floats:
    """For each (x, z) point, a number that it shares with the others in its square of a grid."""
    return np.asarray(np.floor(plan / cell_m) @ (2**24, 1))


def rows_by_cell(plan: Floats, cell_m: float) -> list[Indices]:
    """The rows of some (x, z) points, in one batch for each square of a grid."""
    cells = cell_numbers(plan, cell_m)
    order = cells.argsort()
    return np.split(order, np.flatnonzero(np.diff(cells[order])) + 1)


def take_rows(line: T, rows: Indices | slice) -> T:
    """A copy of a ribbon or a centre line, with only these rows of each of its arrays."""
    arrays = [each.name for each in fields(line) if isinstance(getattr(line, each.name), np.ndarray)]
    return replace(line, **{name: getattr(line, name)[rows] for name in arrays})


def runs_of(flags: np.ndarray) -> np.ndarray:
    """The first row of each run of true rows, and the row after its last."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
