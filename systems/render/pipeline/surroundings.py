"""Culling whose cost does not grow with the length of the road."""

from functools import lru_cache

import numpy as np

from components.track import Floats
from systems.render.pipeline.lens import Frustum

CELL_M = 128.0
REMEMBERED_CELLS = 16  # enough for every camera, and for each to waver over a boundary


class Surroundings:
    """Spheres that never move. Those within reach of a square of land are listed when an eye enters it."""

    def __init__(self, centres: Floats, radii: Floats, reach_m: float) -> None:
        x, z = np.ascontiguousarray(centres[:, ::2].T)
        within_squared = (reach_m + radii + CELL_M / 2**0.5) ** 2

        @lru_cache(REMEMBERED_CELLS)
        def around(column: float, row: float) -> tuple[np.ndarray, Floats, Floats]:
            near = np.flatnonzero(
                (x - (column + 0.5) * CELL_M) ** 2 + (z - (row + 0.5) * CELL_M) ** 2 < within_squared
            )
            return near, centres[near], radii[near]

        self._around, self._reach_m = around, reach_m

    def in_view(self, view: Frustum) -> tuple[np.ndarray, Floats]:
        """Which spheres are in view and within reach, and the distances to their centres."""
        near, centres, radii = self._around(view.eye.x // CELL_M, view.eye.z // CELL_M)
        seen, distances = view.look_at(centres, radii)
        seen &= distances - radii < self._reach_m + view.slack_m
        return near[seen], distances[seen]
