"""Corners become bends, and bends that are too tight are opened."""

import numpy as np

from game.tracks.roads.course import PLAN, Course, circuit, pairs_of
from game.tracks.roads.figures import Importing
from systems.arrays import blur, padded, smoothstep
from systems.rows import runs_of

CORNER_SAMPLES = 9
SPARE = 1.12  # bends are opened a little past the limit, or they would only ever approach it
STEPS = 12
HOLD_OVER = 2.0  # radii


def round_corners(outline: Course, figures: Importing) -> Course:
    """Each corner is cut by a short curve. A spline through the points would bow the straights instead."""
    around = padded(outline.rows, 1, outline.closed)
    legs = np.diff(around, axis=0)
    plan = legs[:, 0] + 1j * legs[:, 1]
    lengths = np.maximum(np.abs(plan), 1e-9)
    turns = np.abs(np.angle(plan[1:] * plan[:-1].conjugate()))
    # A quadratic curve that starts c before a corner passes c·sin(turn ÷ 2) ÷ 2 inside it.
    cuts = np.minimum(2 * figures.corner_cut_m / np.maximum(np.sin(turns / 2), 1e-6), figures.corner_reach_m)
    cuts = np.minimum(cuts, np.minimum(lengths[:-1], lengths[1:]) / 2)
    if not outline.closed:
        cuts[[0, -1]] = 0.0
    back, onward = -legs[:-1] * (cuts / lengths[:-1])[:, None], legs[1:] * (cuts / lengths[1:])[:, None]
    t = np.linspace(0.0, 1.0, CORNER_SAMPLES)[:, None]
    curves = outline.rows[:, None] + back[:, None] * (1 - t) ** 2 + onward[:, None] * t**2
    if outline.closed:
        rounded = circuit(np.roll(np.concatenate(curves[:-1]), -(CORNER_SAMPLES // 2), axis=0))
    else:
        rounded = Course(np.concatenate(curves), closed=False)
    return rounded.evenly(figures.step_m)


def count_tight_bends(course: Course, radius_m: float) -> int:
    return len(runs_of(np.abs(course.bends) * radius_m > 1.0))


def open_bends(course: Course, radius_m: float, held: float) -> Course:
    """Rows in and beside a bend that is too tight move towards its inside.

    That alone would pull a hairpin's tip back until its legs were far enough apart. So the `held` share
    of the move is given back over a longer stretch, which keeps the tip in place and spreads the legs.
    """
    opened = course
    for _ in range(STEPS):
        excess = (np.abs(opened.bends) * radius_m * SPARE - 1.0).clip(0.0, 0.25)
        if not excess.any():
            break
        share = (6 * blur(excess, 1.0, course.closed)).clip(max=0.6)
        opened = opened.moved(opened.sag() * share[:, None])
    moves = opened.rows[:, PLAN] - course.rows[:, PLAN]
    return opened.moved(-held * blur(moves, HOLD_OVER * radius_m / course.step_m, course.closed))


def straightened(course: Course, row: int, half_m: float, most_m: float) -> Course:
    """With the stretch round a row laid along a straight line, unless that would move it too far."""
    apart_m = course.apart_m(np.arange(len(course.rows)), row)
    inside = apart_m <= half_m
    heading = np.exp(1j * np.angle(course.headings[inside].sum()))
    beside_m = ((course.spots - course.spots[inside].mean()) / heading).imag
    # Of the lines with that heading, the one that moves the road least.
    moves_m = (beside_m - np.linspace(-most_m, most_m, 19)[:, None]) * smoothstep(2 * half_m, half_m, apart_m)
    beside_m = moves_m[np.abs(moves_m).max(axis=1).argmin()]
    return course if np.abs(beside_m).max() > most_m else course.moved(pairs_of(-1j * heading * beside_m))
