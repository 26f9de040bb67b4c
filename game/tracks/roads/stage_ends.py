"""Room for the straight run-up and run-out that every stage is given."""

from itertools import product

import numpy as np

from components.track import Floats
from game.tracks.layout.grid import STRAIGHT_RADIUS_M
from game.tracks.plan import Building
from game.tracks.roads.course import PLAN, Complexes, Course, pairs_of, spots_of

TRIMS_M = (0.0, 20.0, 50.0, 100.0, 160.0, 240.0)
MOST_TRIMMED = 0.08  # of the length
TURNS_DEG = (0, 25, -25, 50, -50, 80, -80, 115, -115, 150, -150)
TURN_RADIUS_M = 32.0
STRAIGHT_M = 44.0  # at each end: the front of the grid, and the way to the finish
AFTER_TURN_M = 12.0


def with_clear_ends(course: Course, gap_m: float, building: Building, notes: list[str]) -> Course:
    """Each end is shortened or turned aside, as little as will keep its straight off the rest of the road."""
    rows, obstacles = course.rows[::-1], np.empty(0, dtype=complex)
    for end, run_m, straight_m in (
        ("start", building.run_up_m, STRAIGHT_M),
        ("finish", building.run_out_m, 0.0),
    ):
        line = Course(rows, closed=False)
        trims = [trim_m for trim_m in TRIMS_M if trim_m <= MOST_TRIMMED * line.length_m]
        best = np.inf, rows, obstacles, 0.0, 0
        for trim_m, turn_deg in sorted(product(trims, TURNS_DEG), key=lambda way: way[0] + abs(way[1])):
            ended = _ended(line, trim_m, turn_deg, straight_m)
            kept = line.cells - round(trim_m / line.step_m)
            tail = spots_of(ended[-2:])
            run = tail[1] + np.exp(1j * np.angle(tail[1] - tail[0])) * np.arange(0.0, run_m + 8.0, 8.0)
            road = np.concatenate([line.spots[: max(kept - round(2 * gap_m / line.step_m), 0)], obstacles])
            clashes = _count_clashes(np.concatenate([spots_of(ended[kept + 1 :: 2]), run]), road, gap_m)
            if clashes < best[0]:
                best = clashes, ended, run, trim_m, turn_deg
            if not clashes:
                break
        _, ended, obstacles, trim_m, turn_deg = best
        changes = [f"shortened by {trim_m:.0f} m"] if trim_m else []
        changes += [f"turned by {abs(turn_deg)}°"] if turn_deg else []
        if changes:
            notes.append(f"The {end} was {' and '.join(changes)}, to keep its straight clear of the road")
        elif straight_m and len(ended) > len(rows):
            notes.append(f"Added {straight_m:.0f} m of straight for the grid")
        rows = ended[::-1]
    return Course(rows[::-1], closed=False)


def _ended(line: Course, trim_m: float, turn_deg: int, straight_m: float) -> Floats:
    """The line's rows, with its last end trimmed, turned, and then straight for long enough."""
    last, step_m = line.cells - round(trim_m / line.step_m), line.step_m
    straight_rows, turn = round(max(straight_m, AFTER_TURN_M) / step_m), np.radians(turn_deg)
    bends = np.abs(line.bends[max(last - straight_rows, 0) : last + 1])
    if not turn_deg and bends.max() * STRAIGHT_RADIUS_M < 1.0:
        return line.rows[: last + 1]
    turning = np.linspace(0.0, turn, round(abs(turn) * TURN_RADIUS_M / step_m))
    angles = np.append(turning, np.full(straight_rows, turn))
    added = np.tile(line.rows[last], (len(angles), 1))
    added[:, PLAN] += pairs_of(np.cumsum(line.headings[last] * np.exp(1j * angles)) * step_m)
    return np.vstack([line.rows[: last + 1], added])


def _count_clashes(run: Complexes, road: Complexes, gap_m: float) -> int:
    road = road[np.abs(road - run[0]) < np.abs(run - run[0]).max() + gap_m]
    return int((np.abs(run[:, None] - road) < gap_m).any(axis=1).sum())
