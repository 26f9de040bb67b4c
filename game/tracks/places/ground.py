"""The lie of the land, before the road is cut into it: surveyed, or made up from the road's own heights."""

from collections.abc import Sequence

import numpy as np

from components.track import Flags, Floats, Ribbon
from game.tracks.maps.record import Grid, grid_round, heights_of
from game.tracks.maps.rules import place_rules
from systems.arrays import blur, noise, rightward, smoothstep

MOST_ROWS, BATCH = 500, 4000
MADE_UP_CELL_M, MOST_CELLS = 32.0, 160
HILL_M, LEVELS_OFF_M, SOFT_M = 260.0, 420.0, 45.0
FAR_HILLS_M = 110.0  # so that no horizon is empty
FADE_M = 150.0  # from a finer grid to the next


class Ground:
    def __init__(self, grids: Sequence[tuple[Floats, float, Floats]]) -> None:
        """Each is a corner, a cell's size and heights. The finer comes first."""
        self._grids = grids

    @staticmethod
    def surveyed(grids: Sequence[Grid]) -> "Ground":
        return Ground([(np.array(each.corner), each.cell_m, heights_of(each)) for each in grids])

    @staticmethod
    def made_up(ribbon: Ribbon, on_ground: Flags, seed: int) -> "Ground":
        grids, rules = [], place_rules()
        for margin_m, least_cell_m in (rules.reach_m, MADE_UP_CELL_M), (rules.horizon_m, 6 * MADE_UP_CELL_M):
            corner, cell_m, spots = grid_round(ribbon.centre[:, ::2], margin_m, least_cell_m, MOST_CELLS)
            heights = _hillside(ribbon, on_ground, spots.reshape(-1, 2), seed)
            grids.append((corner, cell_m, heights.reshape(spots.shape[:2])))
        return Ground(grids)

    def at(self, points: Floats) -> Floats:
        heights = None
        for corner, cell_m, grid in reversed(self._grids):
            last, cells = np.array(grid.shape) - 1, (points - corner) / cell_m
            inside = smoothstep(0.0, FADE_M, np.minimum(cells, last - cells).min(axis=-1) * cell_m)
            cells = cells.clip(0.0, last - 1e-6)
            (i, j), (u, v) = np.moveaxis(cells.astype(int), -1, 0), np.moveaxis(cells % 1.0, -1, 0)
            own = (grid[i, j] * (1 - v) + grid[i, j + 1] * v) * (1 - u) + (
                grid[i + 1, j] * (1 - v) + grid[i + 1, j + 1] * v
            ) * u
            heights = own if heights is None else heights + (own - heights) * inside
        return np.asarray(heights)


def slope_of(ribbon: Ribbon) -> float:
    """Of the hillside that a road is on: the steeper the road, the steeper that is."""
    rules, grade = place_rules().hillside, float(np.abs(ribbon.grade).mean())
    is_hilly = np.ptp(ribbon.centre[:, 1]) >= rules.least_rise_m and grade >= rules.least_grade
    return min(grade * rules.slope_per_grade, rules.most_slope) if is_hilly else grade


def _hillside(ribbon: Ribbon, on_ground: Flags, spots: Floats, seed: int) -> Floats:
    """Each stretch of road lies across a slope that rises towards the higher road near it."""
    rows = np.flatnonzero(on_ground)[:: max(round(20 / ribbon.step_m), len(on_ground) // MOST_ROWS)]
    plan, level, right = ribbon.centre[rows, ::2], ribbon.centre[rows, 1], rightward(ribbon.ahead[rows])
    offsets = plan - plan[:, None]
    near = 1 / (np.square(offsets).sum(axis=2) + HILL_M**2) ** 2
    across = (offsets * right[:, None]).sum(axis=2)
    rise = (near * across * (level - level[:, None])).sum(axis=1) / (near * (across**2 + 30.0**2)).sum(axis=1)
    slope = slope_of(ribbon)
    uphill = np.tanh(blur(rise, 1.0, False) * 25.0 + 0.8 * np.sign(rise.sum())) * slope
    found = []
    for batch in np.split(spots, range(BATCH, len(spots), BATCH)):
        dx, dz = batch[:, :1] - plan[:, 0], batch[:, 1:] - plan[:, 1]
        squared = dx**2 + dz**2
        weights = np.square(1 / (squared + SOFT_M**2))
        side_m = np.tanh((dx * right[:, 0] + dz * right[:, 1]) / LEVELS_OFF_M) * LEVELS_OFF_M
        heights = (weights * (level + uphill * side_m)).sum(axis=1) / weights.sum(axis=1)
        away_m, (x, z) = np.sqrt(squared.min(axis=1)), batch.T
        ridges = 1.0 - 2.0 * np.abs(2.0 * noise(x / 2100, z / 2100, seed, octaves=4) - 1.0)
        heights += ridges * 900.0 * slope * smoothstep(150.0, 2200.0, away_m)
        heights += (ridges + 1.0) ** 2 * 520.0 * slope * smoothstep(1800.0, 4200.0, away_m)
        heights += (ridges + 1.0) * FAR_HILLS_M * smoothstep(1200.0, 4000.0, away_m)
        found.append(
            heights
            + (noise(x / 170, z / 170, seed + 1, 3) - 0.5) * 90.0 * slope * smoothstep(20.0, 200.0, away_m)
        )
    return np.concatenate(found)
