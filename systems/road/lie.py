"""Which way the land falls, judged from the road's heights."""

import numpy as np

from components.track import Floats, Ribbon

LEAN = (0.0, 1e-4)  # so that a level road has a downhill too


def downhill(ribbon: Ribbon) -> Floats:
    """The unit (x, z) way down the plane that fits the road best, whichever way it is ridden."""
    x, y, z = (ribbon.centre - ribbon.centre.mean(axis=0)).T
    way = LEAN - np.linalg.lstsq(np.column_stack([x, z]), y, rcond=1e-3)[0]
    return np.asarray(way / max(np.linalg.norm(way), 1e-12))
