"""Which part of town a place is in."""

import numpy as np

from components.theme import Districts
from components.track import Flags, Floats


def in_districts(districts: Districts, letters: str, plan: Floats) -> Flags:
    """Whether each (x, z) point is in one of these. The theme's map is centred on the origin, and tiles."""
    width = max(map(len, districts.rows), default=0)
    if not width:
        return np.ones(len(plan), dtype=bool)
    wanted = np.array([[letter in letters for letter in row.ljust(width)] for row in districts.rows])
    columns, rows = np.floor(plan / districts.size_m + (width / 2, len(wanted) / 2)).astype(int).T
    return np.asarray(wanted[rows % len(wanted), columns % width])
