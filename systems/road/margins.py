"""The land beside the road, for many points at once."""

from dataclasses import fields, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from components.theme import LandmarkKind
from components.track import Flags, Floats, Landmark, Ribbon
from systems.arrays import rightward
from systems.road.ribbon import points_across

T = TypeVar("T", bound=Any)
Indices = NDArray[np.int_]

RUN_ROWS = 32
BATCH_M = 96.0
WALL_EVERY_ROWS = 3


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


def gaps_to_road(ribbon: Ribbon, plan: Floats, up_to_m: float) -> Floats:
    """The distance from each (x, z) point to the nearest verge: zero on the road, and at most `up_to_m`."""
    gaps = np.full(len(plan), up_to_m)
    if not len(plan):
        return gaps
    road, reach_m = ribbon.centre[:, ::2], up_to_m + float(ribbon.verge.max())
    boxes = Boxes(road)
    for batch in rows_by_cell(plan, BATCH_M):
        points = plan[batch]
        rows = boxes.rows_within(points.min(axis=0) - reach_m, points.max(axis=0) + reach_m)
        if len(rows):
            offsets = points[:, None] - road[rows]
            along = np.einsum("prk,rk->pr", offsets, ribbon.ahead[rows])
            lateral = np.einsum("prk,rk->pr", offsets, rightward(ribbon.ahead[rows]))
            beyond = lateral - lateral.clip(-ribbon.verge[rows, 0], ribbon.verge[rows, 1])
            past = (np.abs(along) - ribbon.step_m).clip(min=0.0)
            gaps[batch] = np.hypot(past, beyond).min(axis=1).clip(max=up_to_m)
    return gaps


def verge_line(ribbon: Ribbon, side: int) -> tuple[Floats, Floats]:
    """The verge's edge on the left (-1) or right (1), and the level direction away from the road."""
    outward = np.insert(rightward(ribbon.ahead), 1, 0.0, axis=1) * side
    return points_across(ribbon, side * ribbon.verge[:, int(side > 0)]), outward


def middle_line(ribbon: Ribbon, kind: LandmarkKind, rows: slice, side: int) -> Floats:
    """Points along the middle of a landmark that stands beside these rows."""
    edge, outward = verge_line(take_rows(ribbon, rows), side)
    return np.asarray(edge + outward * (kind.gap_m + kind.depth_m / 2))


def wall_line(ribbon: Ribbon, landmark: Landmark, side: int) -> tuple[Floats, Floats]:
    """Points along the middle of a landmark's wall, and its half thickness at each.

    It is thinner wherever the road comes round nearer than the wall's own stretch of it.
    """
    kind = landmark.kind
    middle = middle_line(ribbon, kind, landmark.rows, side)
    middle = np.vstack([middle[:-1:WALL_EVERY_ROWS], middle[-1]])
    return middle, gaps_to_road(ribbon, middle[:, ::2], kind.gap_m + kind.depth_m / 2) - kind.gap_m


def take_rows(line: T, rows: Indices | slice) -> T:
    """A copy of a ribbon or a centre line, with only these rows of each of its arrays."""
    arrays = [each.name for each in fields(line) if isinstance(getattr(line, each.name), np.ndarray)]
    return replace(line, **{name: getattr(line, name)[rows] for name in arrays})


def runs_of(flags: np.ndarray) -> np.ndarray:
    """The first row of each run of true rows, and the row after its last."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
