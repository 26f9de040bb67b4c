"""Which side of the coast a point is on. An extract cuts the coast anywhere, so it closes no polygon."""

from collections.abc import Sequence

import numpy as np
import shapely

from components.track import Floats
from systems.rows import rows_by_cell

BATCH_ACROSS, EXACT_WITHIN_M = 8, 400.0


class Shore:
    def __init__(self, coast: Sequence[Floats], land_side: int) -> None:
        """The land is on the coast's left: `land_side` is 1 for (east, north) points, and -1 for (x, z)."""
        legs = np.concatenate(
            [np.empty((0, 2, 2)), *(np.stack([each[:-1], each[1:]], axis=1) for each in coast)]
        )
        self._legs, self._land_side = legs[(legs[:, 0] != legs[:, 1]).any(axis=1)], land_side
        self.exists = bool(len(self._legs))
        self._tree = shapely.STRtree(np.asarray(shapely.linestrings(self._legs)) if self.exists else [])

    def inland_m(self, points: Floats, spacing_m: float = 8.0) -> Floats:
        """The distance from the coast, negative at sea. Points are taken in batches, by their spacing."""
        if not len(points):
            return np.empty(0)
        found, batches = np.empty(len(points)), rows_by_cell(points, BATCH_ACROSS * spacing_m)
        firsts = np.asarray(shapely.points(points[[each[0] for each in batches]]))
        _, nearest_m = self._tree.query_nearest(firsts, return_distance=True, all_matches=False)
        for batch, first, gap_m in zip(batches, firsts, nearest_m, strict=True):
            spread_m = float(np.hypot(*(points[batch] - points[batch[0]]).T).max())
            if gap_m - spread_m > EXACT_WITHIN_M:  # the first will do for them all
                found[batch] = self._signed_m(
                    points[batch[:1]], self._legs[self._tree.query(first, "dwithin", gap_m + 0.01)]
                )
                continue
            legs = self._legs[self._tree.query(first, "dwithin", gap_m + 2 * spread_m + 0.01)]
            found[batch] = self._signed_m(points[batch], legs)
        return found

    def _signed_m(self, points: Floats, legs: Floats) -> Floats:
        """Two legs are equally near beyond their corner. The one that is seen more squarely decides."""
        starts, ends = (legs @ (1, 1j)).T
        lengths = np.abs(ends - starts)
        # The real part is along each leg, and the imaginary part across it.
        offsets = ((points @ (1, 1j))[:, None] - starts) * (lengths / (ends - starts))
        across = offsets.imag
        gaps = np.hypot(offsets.real - offsets.real.clip(0.0, lengths), across)
        best = np.arange(len(points)), (gaps - 1e-4 * np.abs(across)).argmin(axis=1)
        return np.asarray(gaps[best] * np.sign(across[best]) * self._land_side)
