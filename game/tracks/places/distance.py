"""The land beyond the terrain, out to the horizon."""

import numpy as np

from components.place import FarLand
from components.track import Floats, Ribbon
from game.tracks.maps.rules import place_rules
from game.tracks.places.cover import Cover
from game.tracks.places.ground import Ground
from game.tracks.places.land import Land
from game.tracks.places.shapes import height_in_cell
from game.tracks.places.waters import Waters

CELL_M, MOST_CELLS, GROWTH, MOST_CELL_M = 80.0, 220, 1.16, 420.0
UNDER_M = 1.5


def far_land(ribbon: Ribbon, ground: Ground, land: Land, waters: Waters, cover: Cover) -> FarLand:
    plan = ribbon.centre[:, ::2]
    cell_m = max(CELL_M, float(np.ptp(plan, axis=0).max()) / MOST_CELLS)
    x, z = (
        _lines(first, last, cell_m) for first, last in zip(plan.min(axis=0), plan.max(axis=0), strict=True)
    )
    spots = np.stack(np.meshgrid(x, z, indexing="ij"), axis=-1)
    flat = spots.reshape(-1, 2)
    heights = waters.shape(flat, ground.at(flat), cell_m).reshape(spots.shape[:2])
    # Each cell is lowered by as much as it would stand above the terrain anywhere in it.
    fine, fine_m = land.plan.reshape(-1, 2), land.heights.ravel()
    i, j = x.searchsorted(fine[:, 0]) - 1, z.searchsorted(fine[:, 1]) - 1
    u, v = (fine[:, 0] - x[i]) / np.diff(x)[i], (fine[:, 1] - z[j]) / np.diff(z)[j]
    coarse_m = height_in_cell([heights[i + di, j + dj] for dj in (0, 1) for di in (0, 1)], u, v)
    sinking = np.zeros_like(heights)
    for di, dj in (0, 0), (0, 1), (1, 0), (1, 1):
        np.maximum.at(sinking, (i + di, j + dj), coarse_m - fine_m + UNDER_M)
    tables = (each.astype(np.float32) for each in (x, z, heights - sinking))
    return FarLand(next(tables), next(tables), next(tables), cover.tints(spots))


def _lines(first: float, last: float, cell_m: float) -> Floats:
    """The grid's lines along one axis: even near the road, and ever further apart towards the horizon."""
    rules = place_rules()
    middle = np.arange(first - rules.reach_m, last + rules.reach_m + cell_m, cell_m)
    beyond = (cell_m * GROWTH ** np.arange(1, 100)).clip(max=max(MOST_CELL_M, cell_m)).cumsum()
    beyond = beyond[beyond < rules.horizon_m - rules.reach_m]
    return np.concatenate([middle[0] - beyond[::-1], middle, middle[-1] + beyond])
