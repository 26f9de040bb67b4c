"""The broad shape of the land, from where each vertex lies relative to the road."""

import numpy as np

from components.track import Floats

COARSE_M = 40.0  # spacing of the rows that shape the far land
VIEW_SIDES = 0.45  # how steeply a mountainside may rise across the way down
FADE_M = 1500.0  # more than any row can differ from the land at the end of its reach


class Bearings:
    """How some vertices lie from the rows of a road, which are x, y, z and the x and z of its right.

    Each row's weight falls to zero within the reach, so tiles agree on the vertices that they share.
    """

    def __init__(self, vertices: Floats, road: Floats, reach_m: float) -> None:
        self._vertices, self._road, self._reach_m = vertices, road, reach_m
        squared = (vertices[:, :1] - road[:, 0]) ** 2 + (vertices[:, 1:] - road[:, 2]) ** 2
        weights = np.maximum(reach_m**2 - squared, 0.0)
        weights /= squared + COARSE_M**2
        weights *= weights
        weights /= weights.sum(axis=1, keepdims=True)
        self.level: Floats = weights @ road[:, 1]  # the height of the road hereabouts
        self.distance: Floats = np.sqrt(squared.min(axis=1))
        self._squared, self._weights = squared, weights

    def side(self) -> Floats:
        """Near 1 on the road's right, and near -1 on its left."""
        rights = self._road[:, 3:]
        ways = np.column_stack([rights, (self._road[:, :3:2] * rights).sum(axis=1)])
        sums = (self._weights / np.sqrt(self._squared + 1.0)) @ ways
        return np.asarray((self._vertices * sums[:, :2]).sum(axis=1) - sums[:, 2])

    def mountainside(self, down: Floats, fall: float) -> Floats:
        """The highest that land can be without blocking any row's view `down`.

        Each row also holds land up, on a talus that is level behind it, so no ditch parts two hairpins.
        """
        apart, heights = np.sqrt(self._squared), self._road[:, 1]
        rows_down, vertices_down = self._road[:, :3:2] @ down, self._vertices @ down
        half, steep = fall / 2, fall + VIEW_SIDES
        far = (apart / self._reach_m) ** 2
        fading = FADE_M * far * far  # so that no row counts at the end of its reach
        talus = (heights + half * rows_down - half * apart - fading * far).max(axis=1) - half * vertices_down
        view = (heights + steep * rows_down + VIEW_SIDES * apart + fading).min(axis=1) - steep * vertices_down
        return np.asarray(np.maximum(talus, view))
