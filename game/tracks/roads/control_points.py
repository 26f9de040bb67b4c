"""From a finished course to the points of a track file."""

import numpy as np

from game.tracks.plan import ControlPoint
from game.tracks.roads.course import HEIGHT, Course
from systems.arrays import limit_slope

POINT_SPACING_M = 6.0, 120.0
HILLY_SPACING_M = 36.0
POINTS_PER_BEND = 1.7  # control points are this times the root of the radius apart...
SPACING_GROWTH = 0.22  # ...and spread out gradually, so that no straight is bowed


def control_points(course: Course) -> tuple[ControlPoint, ...]:
    """Few enough to edit: close together in bends, and far apart on straights.

    The course has one more column than usual: the bank, in degrees.
    """
    is_hilly = np.ptp(course.rows[:, HEIGHT]) > 0.05
    apart_m = np.clip(POINTS_PER_BEND / np.sqrt(np.abs(course.bends) + 1e-9), *POINT_SPACING_M)
    apart_m = apart_m.clip(max=HILLY_SPACING_M if is_hilly else np.inf)
    if not course.closed:
        apart_m[[0, -1]] = POINT_SPACING_M[0]  # the run-up and run-out take their direction from these
    apart_m = limit_slope(apart_m, SPACING_GROWTH * course.step_m, course.closed)
    fine = course.evenly_curved(1.0)
    counts = np.concatenate([[0.0], np.cumsum(np.diff(course.along_m) / apart_m[1:])])
    along_m = np.interp(np.linspace(0.0, counts[-1], round(counts[-1]) + 1), counts, course.along_m)
    rows = fine.at(along_m[: -1 if course.closed else None] * fine.length_m / course.length_m)
    rows[:, :3] -= course.rows[0, :3]
    return tuple(
        ControlPoint(x, y, (left, right), height if is_hilly else None, round(bank, 1) + 0.0)
        for x, y, height, left, right, bank in (rows.round(2) + 0.0).tolist()
    )
