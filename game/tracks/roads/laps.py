"""Telling a circuit from a stage, and one lap from several."""

import numpy as np

from components.track import Floats
from game.tracks.roads.course import HEIGHT, Course, circuit
from game.tracks.roads.figures import Importing

PROBES = 200
SAME_WAY = 0.7  # the cosine between two headings
LAPPED_SHARE = 0.3  # of the line must be ridden again later; a lap and a half gives a third
SHORTEST_LAP_M = 250.0


def ends_meet(line: Course, figures: Importing) -> bool:
    """Close together, or one more leg like the others apart: an outline need not repeat its first point."""
    legs, closing = np.diff(line.spots), line.spots[0] - line.spots[-1]
    near_m, far_m = (share * line.length_m for share in figures.closing_share)
    if line.cells < 2 or abs(closing) <= max(figures.closing_gap_m, min(near_m, 5 * figures.closing_gap_m)):
        return line.cells > 1
    if abs(closing) > min(1.5 * np.abs(legs).max(), far_m):
        return False
    # One long leg may only be a gap in a recording, so the way back must not cut across the road.
    ends = (line.spots[1:-1] - line.spots[-1]) / closing
    cuts = (ends.imag[:-1] * ends.imag[1:] < 0.0) & (np.abs((ends[:-1] + ends[1:]).real - 1.0) < 1.0)
    return bool(abs(closing) <= 1.5 * np.median(np.abs(legs)) or not cuts.any())


def one_lap(line: Course, figures: Importing) -> Floats | None:
    """The rows of a single lap, if the line goes round again."""
    even = line.evenly(2 * figures.step_m)
    probes = np.unique(np.linspace(0, even.cells, PROBES).astype(int)).tolist()
    returns = {row: again for row in probes if (again := _next_pass(even, row, figures))}
    if not returns:
        return None
    laps = {row: again - row for row, again in returns.items()}
    usual = sorted(laps.values())[len(laps) // 2]
    regular = [row for row, lap in laps.items() if abs(lap - usual) <= 0.05 * usual]
    overshoot = even.cells - returns.get(0, even.cells)
    if (
        0 < overshoot < even.cells / 2
        and abs(even.spots[: 2 * overshoot] - even.spots[-1]).min() < figures.same_road_m
    ):
        first = 0
    elif len(regular) >= LAPPED_SHARE * len(probes):
        first = regular[0] if regular[0] == 0 else regular[len(regular) // 2]  # clear of the way in and out
    else:
        return None
    ends_m = even.along_m[[first, returns[first]]] * line.length_m / even.length_m
    inside = (line.along_m > ends_m[0]) & (line.along_m < ends_m[1] - figures.step_m)
    return np.vstack([line.at(ends_m[:1]), line.rows[inside]])


def _next_pass(line: Course, row: int, figures: Importing) -> int | None:
    later = row + round(SHORTEST_LAP_M / line.step_m)
    gaps = np.abs(line.spots[later:] - line.spots[row])
    near = np.flatnonzero(gaps < figures.same_road_m)
    near = near[(line.headings[near + later] / line.headings[row]).real > SAME_WAY]
    if not len(near):
        return None
    near = near[near < near[0] + 6]
    return later + int(near[gaps[near].argmin()])


def joined_up(rows: Floats, figures: Importing) -> Course:
    """A circuit. An altimeter drifts, so a step in height where the ends meet is spread over the lap."""
    line = Course(rows.copy(), closed=False)
    gap_m = abs(line.spots[-1] - line.spots[0])
    step_m = rows[-1, HEIGHT] - rows[0, HEIGHT]
    drift_m = step_m - np.clip(step_m, -figures.max_grade * gap_m, figures.max_grade * gap_m)
    line.rows[:, HEIGHT] -= drift_m * line.along_m / line.length_m
    return circuit(line.rows[:-1] if gap_m < figures.repeat_m else line.rows)
