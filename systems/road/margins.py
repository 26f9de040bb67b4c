"""The land beside the road, for many points at once."""

import numpy as np

from components.theme import LandmarkKind
from components.track import Floats, Landmark, Ribbon
from systems.arrays import rightward
from systems.road.ribbon import points_across
from systems.rows import Boxes, rows_by_cell, take_rows

BATCH_M = 96.0
WALL_EVERY_ROWS = 3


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
