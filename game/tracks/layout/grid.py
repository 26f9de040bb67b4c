"""Finding a straight for a circuit's grid."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from components.rules import Rules
from components.track import Flags, Floats
from game.base import tuning
from systems.arrays import blur

STRAIGHT_RADIUS_M = 400.0
AROUND_LINE_M = ((90.0, 110.0), (45.0, 60.0))  # the straight wanted behind and ahead of it, or failing that
EASING_M = 8.0


def grid_row(bends: Floats, taken: Flags, step_m: float, wanted: int) -> tuple[int, int, float]:
    """The row at which to start the lap, the row of its start line, and the least radius round that.

    The line is as near to the `wanted` row as it can be with the grid on a straight and off `taken` rows.
    """
    cells = len(bends) - 1
    curved = np.where(taken, 1.0, np.abs(blur(bends, EASING_M / step_m, closed=True)))[:-1]
    for behind_m, ahead_m in AROUND_LINE_M:
        behind, ahead = round(behind_m / step_m), round(ahead_m / step_m)
        worst = sliding_window_view(np.pad(curved, (behind, ahead), mode="wrap"), behind + ahead + 1).max(
            axis=1
        )
        if worst.min() * STRAIGHT_RADIUS_M <= 1.0:
            break
    rows = np.flatnonzero(worst <= max(1 / STRAIGHT_RADIUS_M, 1.05 * worst.min()))
    line = int(rows[np.abs((rows - wanted + cells // 2) % cells - cells // 2).argmin()])
    first = line - round(tuning.load("rules", Rules).race.line_m / step_m)
    return first % cells, line, 1 / max(float(worst[line]), 1e-9)
