"""The land beside the road, for many points at once."""

import numpy as np

from components.track import Floats, Landmark, Ribbon
from systems.arrays import rightward
from systems.road.ribbon import points_across

BATCH_M = 96.0
WALL_EVERY_ROWS = 3


def gaps_to_road(ribbon: Ribbon, plan: Floats, up_to_m: float) -> Floats:
    """The distance from each (x, z) point to the nearest verge: zero on the road, and at most `up_to_m`."""
    gaps = np.full(len(plan), up_to_m)
    if not len(plan):
        return gaps
    road, reach_m = ribbon.centre[:, ::2], up_to_m + float(ribbon.verge.max())
    cells = np.floor(plan / BATCH_M) @ (2**24, 1)
    order = cells.argsort()
    for batch in np.split(order, np.flatnonzero(np.diff(cells[order])) + 1):
        points = plan[batch]
        rows = ((road > points.min(axis=0) - reach_m) & (road < points.max(axis=0) + reach_m)).all(axis=1)
        if rows.any():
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


def wall_line(ribbon: Ribbon, landmark: Landmark, side: int) -> tuple[Floats, Floats]:
    """Points along the middle of a landmark's wall, and its half thickness at each.

    It is thinner wherever the road comes round nearer than the wall's own stretch of it.
    """
    kind, (edge, outward) = landmark.kind, verge_line(ribbon, side)
    middle = (edge + outward * (kind.gap_m + kind.depth_m / 2))[landmark.rows]
    middle = np.vstack([middle[:-1:WALL_EVERY_ROWS], middle[-1]])
    return middle, gaps_to_road(ribbon, middle[:, ::2], kind.gap_m + kind.depth_m / 2) - kind.gap_m


def runs_of(flags: np.ndarray) -> np.ndarray:
    """The first row of each run of true rows, and the row after its last."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
