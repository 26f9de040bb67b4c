"""Roads that are too long to race whole, or were drawn as models."""

import math
from itertools import pairwise

import numpy as np

from components.track import Floats
from game.base.errors import UserError
from game.tracks.plan import LayoutError
from game.tracks.roads.cleaning import without_spikes
from game.tracks.roads.course import Course
from game.tracks.roads.figures import Importing

Part = tuple[float, float]  # from and to, in metres along the line

MODEL_SCALES = (10, 100, 1000)


class TooLongError(UserError):
    """The road could be raced in `legs`."""

    def __init__(self, message: str, legs: list[Part]) -> None:
        super().__init__(message)
        self.legs = legs


def ridden(rows: Floats, figures: Importing) -> Course:
    """The line that parts are measured along: without spikes, which could add thousands of kilometres."""
    return Course(without_spikes(rows, False, figures), closed=False)


def cut(line: Course, part: Part) -> Floats:
    if part[0] >= line.length_m:
        raise LayoutError(f"the road ends at {line.length_m / 1000:,.1f} km, before that part begins")
    ends_m = np.minimum(part, line.length_m)
    inside = (line.along_m > ends_m[0]) & (line.along_m < ends_m[1])
    return np.vstack([line.at(ends_m[:1]), line.rows[inside], line.at(ends_m[1:])])


def legs_of(length_m: float, figures: Importing) -> list[Part]:
    """Equal, and in whole kilometres."""
    marks_km = np.linspace(0, math.ceil(length_m / 1000), math.ceil(length_m / figures.leg_m) + 1).round()
    return list(pairwise((1000 * marks_km).tolist()))


def as_flag(part: Part) -> str:
    return f"{part[0] / 1000:g}:{part[1] / 1000:g}"


def likely_scale(length_m: float, width_m: float | None, shortest_m: float, narrowest_m: float) -> int | None:
    """The least that would make a model big enough to race."""
    fits = (
        each
        for each in MODEL_SCALES
        if length_m * each >= shortest_m and (width_m or math.inf) * each >= narrowest_m
    )
    is_small = length_m < shortest_m or (width_m or math.inf) < narrowest_m
    return next(fits, None) if is_small else None
