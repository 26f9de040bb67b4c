"""Finding the part of a long road that is near a place, without looking at all of it."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from components.track import Floats, Ribbon
from systems.road import margins

RUN_ROWS = 32
REGION_M = 8 * margins.BATCH_M


class Boxes:
    """A bounding box round each short run of a line's (x, z) rows."""

    def __init__(self, plan: Floats) -> None:
        firsts = np.arange(0, len(plan), RUN_ROWS)
        self._plan = plan
        self._low, self._high = (
            np.ascontiguousarray(pick.reduceat(plan, firsts).T) for pick in (np.minimum, np.maximum)
        )

    def rows_within(self, low: Floats, high: Floats) -> NDArray[np.int_]:
        """The rows inside a rectangle, in order."""
        (left, top), (right, bottom) = self._low, self._high
        runs = np.flatnonzero((right >= low[0]) & (left <= high[0]) & (bottom >= low[1]) & (top <= high[1]))
        rows = (runs[:, None] * RUN_ROWS + np.arange(RUN_ROWS)).ravel()
        rows = rows[rows < len(self._plan)]
        x, z = self._plan[rows].T
        return np.asarray(rows[(x >= low[0]) & (x <= high[0]) & (z >= low[1]) & (z <= high[1])])


def part_of_road(ribbon: Ribbon, rows: NDArray[np.int_] | slice) -> Ribbon:
    """Just these rows, in the arrays that `margins` reads."""
    return replace(
        ribbon,
        centre=ribbon.centre[rows],
        ahead=ribbon.ahead[rows],
        bank=ribbon.bank[rows],
        verge=ribbon.verge[rows],
    )


def gaps_to_road(ribbon: Ribbon, plan: Floats, up_to_m: float) -> Floats:
    """As `margins.gaps_to_road`, which is shown only the road in each region of the points."""
    gaps = np.full(len(plan), up_to_m)
    x, z = np.ascontiguousarray(ribbon.centre[:, ::2].T)
    reach_m = up_to_m + float(ribbon.verge.max())
    regions = np.floor(plan / REGION_M) @ (2**24, 1)
    for region in np.unique(regions):
        points = plan[regions == region]
        low, high = points.min(axis=0) - reach_m, points.max(axis=0) + reach_m
        if len(rows := np.flatnonzero((x > low[0]) & (x < high[0]) & (z > low[1]) & (z < high[1]))):
            gaps[regions == region] = margins.gaps_to_road(part_of_road(ribbon, rows), points, up_to_m)
    return gaps
