"""Opening a hairpin pulls its tip back. Pushing the tips out again keeps a pass's length and its look."""

import numpy as np

from game.tracks.roads.course import Course, pairs_of
from systems.arrays import blur, smoothstep
from systems.rows import runs_of

TRUE_M = 5  # the column that says how far along the original road a row is
HAIRPIN_RADII = 3.0  # a bend tighter than this many of the least radius...
HAIRPIN_DEG = 100.0  # ...that turns this far
LEG_M = 70.0  # of road on each side of a hairpin, which is stretched


def measured(course: Course, length_m: float) -> Course:
    """With a column of distances that add up to this true length, which later steps carry along."""
    return Course(np.column_stack([course.rows, course.along_m * length_m / course.length_m]), course.closed)


def unmeasured(course: Course) -> Course:
    return Course(course.rows[:, :TRUE_M], course.closed)


def lost_share(course: Course) -> float:
    return float(1.0 - course.length_m / course.rows[-1, TRUE_M])


def with_tips_restored(course: Course, radius_m: float) -> Course:
    """Each hairpin of a `measured` stage moves outward, to win back the length lost nearest to it."""
    bends = blur(course.bends, radius_m / 2 / course.step_m, closed=False)
    runs = [
        (first, end)
        for side in (1, -1)
        for first, end in runs_of(side * bends * radius_m * HAIRPIN_RADII > 1.0).tolist()
        if abs(np.degrees(course.bends[first:end].sum() * course.step_m)) > HAIRPIN_DEG
    ]
    runs.sort()
    tips = np.array([(first + end) // 2 for first, end in runs], dtype=int)
    borders = np.concatenate([[0], (tips[:-1] + tips[1:]) // 2, [course.cells]])
    lost_m = np.diff((course.rows[:, TRUE_M] - course.along_m)[borders]).clip(0.0, LEG_M)
    pushes, leg_rows = np.zeros(len(course.rows), dtype=complex), round(LEG_M / course.step_m)
    for (first, end), each_m in zip(runs, lost_m.tolist(), strict=False):
        outward = course.headings[first] - course.headings[end - 1]
        rows = np.arange(max(first - leg_rows, 0), min(end + leg_rows, len(pushes)))
        share = smoothstep(leg_rows, 0.0, np.maximum(first - rows, rows - end).astype(float))
        pushes[rows] += share * each_m * outward / max(abs(outward), 1.0) ** 2
    return course.moved(pairs_of(pushes))
