"""Heights that a receiver made up: zeros before it has a fix, and single wild readings."""

from itertools import pairwise

import numpy as np

from components.track import Flags, Floats

CLIFF_M, CLIFF_GRADE = 12.0, 0.35  # a step of more than this, on top of this grade, is no road's
WILD_POINTS = 3


def find_false_heights(along_m: Floats, heights: Floats) -> Flags:
    """Of the stretches between cliffs, those that are all zero, or short and come back to where they left."""
    rises = np.diff(heights)
    cliffs = np.flatnonzero(np.abs(rises) > CLIFF_M + CLIFF_GRADE * np.diff(along_m)) + 1
    false = np.zeros(len(heights), dtype=bool)
    for first, end in pairwise([0, *cliffs.tolist(), len(heights)]) if len(cliffs) else ():
        comes_back = first == 0 or end == len(heights) or rises[first - 1] * rises[end - 1] < 0.0
        is_wild = end - first <= WILD_POINTS and comes_back and len(heights) > 2 * (end - first)
        false[first:end] = is_wild or not heights[first:end].any()
    return false & ~false.all()
