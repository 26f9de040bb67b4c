"""Height and banking for a line whose plan is settled."""

import numpy as np

from components.track import Floats
from game.tracks.roads.course import HEIGHT, Course
from game.tracks.roads.figures import Importing
from game.tracks.roads.spacing import Meeting, rows_taken
from systems.arrays import blur, limit_slope, smoothstep
from systems.rows import Indices

BRIDGE_ROUNDS = 80
OVERLAP = 0.8  # of a crossing's greatest gap: nearer than this, one road is over the other's verge
CLEARLY_HIGHER_M = 3.0
LEVELLING_M = 90.0
RAMP_M = 170.0
BRIDGE_EASING_M = 16.0
LIFTED_SHARE = 0.8  # the lower road dips by the rest
BANK_EASING_M = 14.0


def rideable_heights(course: Course, figures: Importing) -> tuple[Floats, float]:
    """Smoothed and within the grade; and the steepest grade before it was limited."""
    sigma = figures.height_smoothing_m / course.step_m
    heights = blur(course.rows[:, HEIGHT], sigma, course.closed)
    steepest = float(np.abs(np.diff(heights)).max() / course.step_m)
    if steepest > figures.max_grade:
        heights = blur(_within_grade(course, heights, figures), sigma, course.closed)
    return _with_level_ends(course, heights), steepest


def _with_level_ends(course: Course, heights: Floats) -> Floats:
    """A stage's run-up and run-out are level, and a kink where they join would throw a bike."""
    if course.closed:
        return heights
    from_end_m = np.minimum(course.along_m[:-1], course.length_m - course.along_m[1:])
    rises = np.diff(heights) * smoothstep(0.0, LEVELLING_M, from_end_m)
    return np.asarray(heights[0] + np.append(0.0, np.cumsum(rises)))


def _within_grade(course: Course, heights: Floats, figures: Importing) -> Floats:
    """Half cut and half fill."""
    rise_m = figures.max_grade * course.step_m
    return (limit_slope(heights, rise_m, course.closed) - limit_slope(-heights, rise_m, course.closed)) / 2


def bridged(
    course: Course, heights: Floats, crossings: list[Meeting], clearance_m: float, figures: Importing
) -> Floats:
    """Lift the higher road of each crossing, or the later one. One bridge's ramp can spoil the next."""
    decks: list[tuple[Indices, Indices]] = []
    for crossing in crossings:
        over = crossing.gaps_m <= OVERLAP * crossing.wanted_m.max()
        earlier, later = sorted((crossing.rows[over], crossing.others[over]), key=min)
        is_higher = heights[earlier].mean() > heights[later].mean() + CLEARLY_HIGHER_M
        decks.append((later, earlier) if is_higher else (earlier, later))
    every = np.arange(len(heights))
    for _ in range(BRIDGE_ROUNDS):
        if all((heights[upper] - heights[lower]).min() >= clearance_m for lower, upper in decks):
            break
        for lower, upper in decks:
            missing_m = max(0.0, 1.05 * clearance_m - (heights[upper] - heights[lower]).min())
            below, above = int(lower[len(lower) // 2]), int(upper[len(upper) // 2])
            ramp_m = min(RAMP_M, float(course.apart_m(below, above)))
            lift, dip = (smoothstep(ramp_m, 0.0, course.apart_m(every, row)) for row in (above, below))
            heights = heights + missing_m * (LIFTED_SHARE * lift - (1 - LIFTED_SHARE) * dip)
        heights = blur(
            _within_grade(course, heights, figures), BRIDGE_EASING_M / course.step_m, course.closed
        )
        heights = _with_level_ends(course, heights)
    return heights


def banking_deg(course: Course, crossings: list[Meeting], figures: Importing) -> Floats:
    """Into each bend, and level where one road passes over another."""
    wanted = np.clip(course.bends * figures.full_bank_radius_m, -1.0, 1.0) * figures.max_bank_deg
    wanted[rows_taken(course, crossings)] = 0.0
    if course.closed:
        wanted[-1] = wanted[0]
    return blur(wanted, BANK_EASING_M / course.step_m, course.closed)
