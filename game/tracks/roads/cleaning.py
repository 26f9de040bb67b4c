"""What a receiver adds to a road: spikes, repeats, noise and detours."""

from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from components.track import Flags, Floats
from game.tracks.roads.course import PLAN, Complexes, Course, circuit, near_pairs, spots_of
from game.tracks.roads.figures import Importing
from systems.arrays import blur, padded
from systems.rows import Indices, runs_of

SPIKE_POINTS, STRAY_POINTS = 3, 30  # the most in a row
USUAL_OVER_LEGS = 15
STEADY_SHARE = 0.16  # a recording has fewer sudden legs than this; an outline has one on every straight
SAMPLED_M = 45.0  # points further apart than this show the road's shape, not the receiver's noise
MEETS_M = 5.0
LOOP_M, LOOP_RADIUS_M = 90.0, 8.0  # the least of each
TURNS_ROUND = -0.8  # the cosine between the way in and the way out


def without_spikes(rows: Floats, closed: bool, figures: Importing) -> Floats:
    for _ in range(3):  # one spike can hide its neighbour
        rows = rows[~_find_spikes(spots_of(rows), closed, figures)]
    return rows


def _find_spikes(spots: Complexes, closed: bool, figures: Importing) -> Flags:
    """Points that jump off the road, which then carries on from where it was."""
    spikes = np.zeros(len(spots), dtype=bool)
    legs = np.abs(np.diff(spots))
    if len(legs) < USUAL_OVER_LEGS:
        return spikes
    stray_m = max(figures.stray_m, 12 * float(np.percentile(legs, 90)))
    jumps = np.flatnonzero(legs > figures.spike_m)
    around = sliding_window_view(np.pad(legs, USUAL_OVER_LEGS // 2, mode="reflect"), USUAL_OVER_LEGS)
    usual_m = dict(zip(jumps.tolist(), np.median(around[jumps], axis=1).tolist(), strict=True))
    sudden = [leg for leg, usual in usual_m.items() if legs[leg] > figures.spike_legs * usual]
    is_steady = len(sudden) < STEADY_SHARE * len(legs)
    for out, back in pairwise(sudden):
        skipped, jump_m = spots[back + 1] - spots[out], min(legs[out], legs[back])
        before = spots[out] - spots[max(out - 2, 0)]
        after = spots[min(back + 3, len(legs))] - spots[back + 1]
        # A sparse outline's hairpin has long legs too, but the road does not carry on the same way after it.
        carries_on = abs(skipped) < 2 * MEETS_M or (before * after.conjugate()).real >= 0.0
        is_in_step = abs(skipped) < min(2 * (back - out + 1) * usual_m[out] + MEETS_M, 1.2 * jump_m)
        is_stray = jump_m > stray_m and abs(skipped) < jump_m / 5 and back - out <= STRAY_POINTS
        is_needle = is_steady and back - out == 1 and abs(skipped) < jump_m / 2 and not spikes[out]
        if (
            is_stray
            or is_needle
            or (back - out <= SPIKE_POINTS and carries_on and is_in_step and not spikes[out])
        ):
            spikes[out + 1 : back + 1] = True
    # A receiver's first and last fixes can be anywhere.
    is_open = not closed and abs(spots[-1] - spots[0]) > stray_m
    for leg in np.flatnonzero(is_open & (legs > stray_m)).tolist():
        if not spikes[leg : leg + 2].any():
            spikes[: leg + 1] |= leg < SPIKE_POINTS
            spikes[leg + 1 :] |= leg >= len(legs) - SPIKE_POINTS
    return spikes


def measure_noise(spots: Complexes, figures: Importing) -> float:
    """How far points scatter about the road, in metres. A bend bulges steadily; noise zigzags."""
    if len(spots) < USUAL_OVER_LEGS:
        return 0.0
    chords = spots[2:] - spots[:-2]
    bulges = ((spots[1:-1] - spots[:-2]) * np.exp(-1j * np.angle(chords))).imag
    longest = sliding_window_view(np.abs(np.diff(spots)), 4).max(axis=1)
    zigzags = np.abs(np.diff(bulges, 2))[longest < SAMPLED_M]
    if len(zigzags) < len(spots) / 4:
        return 0.0
    # White noise of one metre gives a lower quartile of 1.33 m here...
    noise_m = float(np.percentile(zigzags, 25)) / 1.33
    legs = np.diff(spots)
    if np.median((legs[1:] * legs[:-1].conjugate()).real) < 0.0:
        # ...unless it swamps the step from point to point, and then the median step is 1.67 m.
        noise_m = max(noise_m, float(np.median(np.abs(legs))) / 1.67)
    return min(noise_m, figures.most_noise_m)


def inflation_m(line: Course, noise_m: float, figures: Importing) -> float:
    """Noise n adds about n² ÷ h to a leg of length h."""
    return float((noise_m**2 / np.diff(line.along_m).clip(min=figures.repeat_m)).sum())


def merge_repeats(rows: Floats, within_m: float) -> Floats:
    """Each run of points that stay near their own middle becomes one: a stop, or a crawl."""
    spots = spots_of(rows).tolist()
    firsts, total, count = [0], 0j, 0
    for row, spot in enumerate(spots):
        if count and (out_m := abs(spot - total / count)) > within_m:
            comes_back = any(abs(later - total / count) <= within_m for later in spots[row + 1 : row + 4])
            if out_m > 2 * within_m or not comes_back:
                firsts.append(row)
                total, count = 0j, 0
        total, count = total + spot, count + 1
    return np.asarray(np.add.reduceat(rows, firsts) / np.diff([*firsts, len(rows)])[:, None])


def drop_dead_ends(course: Course, figures: Importing) -> tuple[Course, int]:
    """Without its knots and short spurs, such as a turn in a car park; and how many there were."""
    mine, theirs = near_pairs(course.spots[:-1], MEETS_M)
    ahead = (theirs - mine) % course.cells if course.closed else theirs - mine
    reach_m = min(1.25 * figures.dead_end_m, course.length_m / 3)
    returns = (ahead * course.step_m > 3.5 * MEETS_M) & (ahead * course.step_m < reach_m)
    edges = np.zeros(2 * course.cells + 1)
    np.add.at(edges, mine[returns] + 1, 1)
    np.add.at(edges, (mine + ahead)[returns], -1)
    detour = (np.cumsum(edges)[:-1].reshape(2, -1) > 0).any(axis=0)
    shift = int(detour.argmin()) if course.closed else 0  # so that no detour lies across the seam
    keep, count = np.ones(len(course.rows), dtype=bool), 0
    for first, end in runs_of(np.roll(detour, -shift)).tolist():
        around = np.array([first - 2, end + 1]) + shift
        into, out = course.headings.take(around, mode="wrap" if course.closed else "clip")
        # A longer one is a road there and back, and one that turns the road round is a hairpin.
        is_short = (end - first) * course.step_m < 0.8 * reach_m
        if (
            is_short
            and (out / into).real > TURNS_ROUND
            and not _is_a_loop(course, np.arange(first, end) + shift)
        ):
            keep[(np.arange(first, end) + shift) % course.cells] = False
            count += 1
    kept = circuit(course.rows[:-1][keep[:-1]]) if course.closed else Course(course.rows[keep], False)
    return (kept.evenly(figures.step_m) if count else course), count


def _is_a_loop(course: Course, rows: Indices) -> bool:
    """A road that loops over itself turns steadily one way. A knot or a spur has a sharp corner."""
    bends = blur(course.bends.take(rows, mode="wrap"), 1.0, closed=False)
    turns_round = abs(bends.sum() * course.step_m) > np.pi
    return bool(
        len(rows) * course.step_m > LOOP_M and turns_round and np.abs(bends).max() * LOOP_RADIUS_M < 1.0
    )


def smoothing_for(noise_m: float, spacing_m: float, figures: Importing) -> float:
    """White noise n at spacing h, blurred over s, is left with a curvature of n·√(0.21·h ÷ s⁵)."""
    wanted_m = (0.21 * spacing_m * (noise_m * figures.calm_radius_m) ** 2) ** 0.2
    return float(np.clip(wanted_m, *figures.smoothing_m))


def smoothed(course: Course, over_m: float, step_m: float) -> Course:
    """Blurred, with what the blur took from the bends given back, so that they do not shrink.

    Zigzags use up length, which would shelter them from the blur, so a lighter pass measures the road first.
    """
    for sigma_m in (0.6 * over_m, over_m):
        plan, sigma = course.rows[:, PLAN], sigma_m / course.step_m
        once = blur(plan, sigma, course.closed)
        course = course.moved(once + blur(plan - once, 1.3 * sigma, course.closed) - plan).evenly_curved(
            step_m
        )
    return course


def without_height_spikes(heights: Floats) -> Floats:
    """A running median, which leaves any steady climb as it is."""
    if len(heights) < USUAL_OVER_LEGS:
        return heights
    return np.asarray(np.median(sliding_window_view(padded(heights, 2, False), 5), axis=1))
