"""Telling a circuit from a stage, and one lap from several."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from components.track import Floats
from game.tracks.roads.course import HEIGHT, PLAN, Complexes, Course, circuit, pairs_of
from game.tracks.roads.figures import Importing

PROBES = 200
SAME_WAY = 0.7  # the cosine between two headings
LAPPED_SHARE = 0.3  # of the line must be ridden again later; a lap and a half gives a third
SHORTEST_LAP_M = 250.0
SESSION_PROBES, MOST_LAPS, COMPARED_LAPS, COMPARED_SPOTS = 20, 24, 7, 300
CLEANER_M = 3.0  # the first lap is kept unless another strays by this much less


def ends_meet(line: Course, figures: Importing) -> bool:
    """Whether the ends are close, or one usual leg apart: an outline need not repeat its first point."""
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
    lap, session = _first_lap(even, figures.same_road_m), _find_session(even, figures.drift_m)
    if session and (lap is None or session.oddness_m(lap) > session.oddness_m(session.cleanest) + CLEANER_M):
        return _closed(_rows_between(line, even, session.cleanest, figures), even, session.cleanest)
    return None if lap is None else _rows_between(line, even, lap, figures)


def _rows_between(line: Course, even: Course, ends: tuple[int, int], figures: Importing) -> Floats:
    ends_m = even.along_m[list(ends)] * line.length_m / even.length_m
    inside = (line.along_m > ends_m[0]) & (line.along_m < ends_m[1] - figures.step_m)
    return np.vstack([line.at(ends_m[:1]), line.rows[inside]])


def _closed(rows: Floats, even: Course, ends: tuple[int, int]) -> Floats:
    """A receiver drifts, so the step aside where a lap's ends meet is spread over all of it."""
    lap, heading = Course(rows, closed=False), even.headings[ends[0]]
    aside = ((even.spots[ends[1]] - even.spots[ends[0]]) / heading).imag * 1j * heading
    return lap.moved(pairs_of(-aside * lap.along_m / lap.length_m)).rows


def _first_lap(even: Course, within_m: float) -> tuple[int, int] | None:
    """Its first and last rows, where the line repeats closely, even if for only part of a lap."""
    probes = np.unique(np.linspace(0, even.cells, PROBES).astype(int)).tolist()
    returns = {row: again for row in probes if (again := _next_pass(even, row, within_m))}
    if not returns:
        return None
    laps = {row: again - row for row, again in returns.items()}
    usual = sorted(laps.values())[len(laps) // 2]
    regular = [row for row, lap in laps.items() if abs(lap - usual) <= 0.05 * usual]
    overshoot = even.cells - returns.get(0, even.cells)
    if 0 < overshoot < even.cells / 2 and abs(even.spots[: 2 * overshoot] - even.spots[-1]).min() < within_m:
        first = 0
    elif len(regular) >= LAPPED_SHARE * len(probes):
        first = regular[0] if regular[0] == 0 else regular[len(regular) // 2]  # clear of the way in and out
    else:
        return None
    return first, returns[first]


@dataclass(frozen=True)
class _Session:
    """Several whole laps, each as its first and last rows."""

    even: Course
    laps: list[tuple[int, int]]

    @cached_property
    def cleanest(self) -> tuple[int, int]:
        return min(self.laps, key=self.oddness_m)

    def oddness_m(self, lap: tuple[int, int]) -> float:
        """How far it strays from most of the others, as in a pit lane or a spin, and from their length."""
        own = self._spots(lap, COMPARED_SPOTS)
        away_m = np.median([np.abs(own[:, None] - other).min(axis=1) for other in self._compared], axis=0)
        extra_rows = lap[1] - lap[0] - np.median(np.diff(self.laps))
        return float(away_m.max() + abs(extra_rows) * self.even.step_m / 4)

    @cached_property
    def _compared(self) -> list[Complexes]:
        return [
            self._spots(lap, 4 * COMPARED_SPOTS) for lap in self.laps[:: len(self.laps) // COMPARED_LAPS + 1]
        ]

    def _spots(self, lap: tuple[int, int], count: int) -> Complexes:
        return np.asarray(
            np.interp(np.linspace(*lap, count), np.arange(len(self.even.rows)), self.even.spots)
        )


def _find_session(even: Course, within_m: float) -> _Session | None:
    """Laps are counted at whichever of a few places is passed most often."""
    probes = np.linspace(0, even.cells, SESSION_PROBES + 2).astype(int)[1:-1].tolist()
    passes = max((_passes(even, row, within_m) for row in probes), key=len)
    laps = list(pairwise(passes))
    if len(laps) < 2:
        return None
    usual = np.median(np.diff(laps))
    laps = [lap for lap in laps if abs(lap[1] - lap[0] - usual) <= 0.1 * usual]
    if len(laps) < 2 or np.diff(laps).sum() < even.cells / 2:
        return None
    # The legs of a pass also repeat, but only side by side.
    narrowest_m2 = np.linalg.eigvalsh(np.cov(even.rows[slice(*laps[0]), PLAN].T))[0]
    return _Session(even, laps[:MOST_LAPS]) if narrowest_m2 > (within_m / 2) ** 2 else None


def _passes(even: Course, row: int, within_m: float) -> list[int]:
    """Each row at which the line crosses a gate that stands across the road at this one."""
    offsets = (even.spots - even.spots[row]) / even.headings[row]
    crosses = (offsets.real[:-1] < 0.0) & (offsets.real[1:] >= 0.0) & (np.abs(offsets[1:]) < within_m)
    passes: list[int] = []
    for each in (np.flatnonzero(crosses) + 1).tolist():
        if not passes or (each - passes[-1]) * even.step_m > SHORTEST_LAP_M:
            passes.append(each)
    return passes


def _next_pass(line: Course, row: int, within_m: float) -> int | None:
    later = row + round(SHORTEST_LAP_M / line.step_m)
    gaps = np.abs(line.spots[later:] - line.spots[row])
    near = np.flatnonzero(gaps < within_m)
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
