"""Finding which static things are in view, at a cost that does not grow with the road's length."""

import math
from functools import lru_cache

import numpy as np
from pyglm import glm

from components.track import Floats
from components.view import FrameBudget
from systems.render.pipeline.lens import SLACK_RAD, Frustum

CELL_M = 128.0
REMEMBERED_CELLS = 16  # enough for every camera, and for each to waver over a boundary


class PaddedView:
    """A camera's or a cascade's view with a margin, so that one culling serves for several frames."""

    def __init__(self, view: Frustum, slack_m: float) -> None:
        self._slack_m = slack_m
        self._start_from(view)

    def follow(self, view: Frustum, budget: FrameBudget) -> None:
        """Once a frame, with the real view."""
        if budget.take_turn(self._wear(view) if self._slack_m else math.inf):
            self._start_from(view)

    def _start_from(self, view: Frustum) -> None:
        """Whoever keeps a list of what is in sight makes it again when `frustum` is another object."""
        self.frustum = Frustum(view.eye, view.from_eye, view.casting, view.detail)
        self.frustum.slack_m = self._slack_m

    def _wear(self, view: Frustum) -> float:
        """The share of the slack that is used up, at whichever side has least left."""
        changes = [side - was for side, was in zip(view.planes, self.frustum.planes, strict=True)]
        moved_m = glm.distance(view.eye, self.frustum.eye) + max([abs(each.w) for each in changes])
        return max(moved_m / self._slack_m, max([glm.length(each.xyz) for each in changes]) / SLACK_RAD)


class Surroundings:
    """Spheres that never move. Those within reach of a square of land are listed when an eye enters it."""

    def __init__(self, centres: Floats, radii: Floats, reach_m: Floats | float) -> None:
        x, z = np.ascontiguousarray(centres[:, ::2].T)
        within_m = reach_m + radii
        within_squared = (within_m + CELL_M / 2**0.5) ** 2

        @lru_cache(REMEMBERED_CELLS)
        def around(column: float, row: float) -> tuple[np.ndarray, Floats, Floats, Floats]:
            near = np.flatnonzero(
                (x - (column + 0.5) * CELL_M) ** 2 + (z - (row + 0.5) * CELL_M) ** 2 < within_squared
            )
            return near, np.asfortranarray(centres[near]), radii[near], within_m[near]

        self._around = around

    def in_view(self, view: Frustum) -> tuple[np.ndarray, Floats]:
        """Which spheres are in view and within reach, and the distances to their centres."""
        near, centres, radii, within_m = self._around(view.eye.x // CELL_M, view.eye.z // CELL_M)
        seen, distances = view.look_at(centres, radii)
        seen &= distances < within_m + view.slack_m
        return near[seen], distances[seen]
