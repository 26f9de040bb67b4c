"""Where a road meets itself: bridges at crossings, and how much room each side has."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from components.track import Flags, Floats
from game.tracks.layout.centreline import Centreline
from game.tracks.plan import Building, LayoutError
from systems.arrays import cross, rightward, slope, smoothstep, unit
from systems.rows import Boxes, Indices

CHUNK_ROWS = 48
MOST_ROOM_M = 45.0
MIN_CROSSING_SINE = 0.26  # 15°
MAX_CROSSINGS = 100
AROUND_CROSSING_M = 60.0
HEADROOM_M = 5.0


def _chunks(plan: Floats, reach_m: float) -> Iterator[tuple[Indices, Indices]]:
    """Runs of rows, each with all the rows that may lie within reach of it."""
    boxes = Boxes(plan)
    for first in range(0, len(plan), CHUNK_ROWS):
        rows = np.arange(first, min(first + CHUNK_ROWS, len(plan)))
        low, high = plan[rows].min(axis=0) - reach_m, plan[rows].max(axis=0) + reach_m
        yield rows, boxes.rows_within(low, high)


def _apart_m(line: Centreline, rows: Indices | int, row: int) -> Floats:
    apart = np.abs(rows - row) * line.step_m
    return np.asarray(np.minimum(apart, line.length_m - apart) if line.closed else apart)


def find_crossings(line: Centreline) -> list[tuple[int, int]]:
    """Pairs of rows at which the centre line crosses itself."""
    starts, legs = line.plan[:-1], np.diff(line.plan, axis=0)
    found: list[tuple[int, int]] = []
    for rows, near in _chunks(starts, 2 * line.step_m):
        if len(near) == near[-1] - near[0] + 1 and (legs[near] @ legs[rows[0]] > 0.0).all():
            continue  # one stretch, which never turns back
        mine, theirs = legs[rows, None], legs[None, near]
        offset = starts[None, near] - starts[rows, None]
        sine = cross(mine, theirs)
        safe = np.where(np.abs(sine) > 1e-9, sine, 1e-9)
        t, u = cross(offset, theirs) / safe, cross(offset, mine) / safe
        meets = (np.abs(t - 0.5) < 0.501) & (np.abs(u - 0.5) < 0.501) & (np.abs(sine) > 1e-9)
        for i, j in np.argwhere(meets & (near[None] > rows[:, None])):
            a, b = int(rows[i]), int(near[j])
            is_known = any(abs(a - c) + abs(b - d) < 5 for c, d in found)
            if is_known or _apart_m(line, a, b) < 4 * line.step_m:
                continue
            if abs(sine[i, j]) < MIN_CROSSING_SINE * line.step_m**2:
                raise LayoutError(
                    "the road runs along itself here. Cross at 15° or more", int(line.source[b])
                )
            if len(found) == MAX_CROSSINGS:
                raise LayoutError(f"the road crosses itself more than {MAX_CROSSINGS} times")
            found.append((a, b))
    return found


def bridge_crossings(line: Centreline, crossings: list[tuple[int, int]], building: Building) -> Centreline:
    """Lift the higher road, or on the flat the later one, until it clears the other."""
    height, bridge = line.height.copy(), line.bridge.copy()
    rows = np.arange(len(height))
    for a, b in crossings:
        lower, upper = (a, b) if height[b] >= height[a] else (b, a)
        legs = unit(line.plan[[a + 1, b + 1]] - line.plan[[a, b]])
        span_m = building.bridge_half_span_m / max(abs(float(cross(legs[0], legs[1]))), 0.4) ** 0.75
        from_upper = _apart_m(line, rows, upper)
        ramp_m = max(min(building.bridge_ramp_m, from_upper[lower] * 0.8), span_m)
        missing_m = max(0.0, building.clearance_m - (height[upper] - height[lower]))
        height += missing_m * smoothstep(ramp_m, 0.0, from_upper)
        bridge |= from_upper <= span_m
    for a, b in crossings:
        if abs(height[a] - height[b]) < HEADROOM_M:
            cause = (
                f"there is no room for a bridge here. Give one road {building.clearance_m:g} m more height"
            )
            raise LayoutError(cause, int(line.source[b]))
    return replace(line, height=height, bridge=bridge)


def room_beside(line: Centreline, crossings: list[tuple[int, int]]) -> Floats:
    """How far each row can reach to its left and right before it is nearer to some other row.

    That is the radius of the largest circle that touches the centre line there and nowhere crosses it:
    half the gap to a neighbouring stretch, or the radius of a bend on its inside.
    """
    right = rightward(unit(slope(line.plan, line.step_m, line.closed)))
    every = np.arange(len(line.plan))
    branches: list[tuple[Flags, Flags]] = []
    for a, b in crossings:
        reach_m = min(2.5 * AROUND_CROSSING_M, float(_apart_m(line, a, b)) / 3)
        branches.append((_apart_m(line, every, a) < reach_m, _apart_m(line, every, b) < reach_m))
    room = np.empty_like(line.plan)
    for rows, near in _chunks(line.plan, 2 * MOST_ROOM_M):
        dx, dz = (line.plan[near, axis] - line.plan[rows, axis, None] for axis in (0, 1))
        pull = 2 * (dx * right[rows, :1] + dz * right[rows, 1:]) / (dx * dx + dz * dz + 1e-6)  # 1 ÷ radius
        for one, other in branches:
            pull[(one[rows, None] & other[near]) | (other[rows, None] & one[near])] = 0.0
        room[rows] = 1 / np.maximum(np.column_stack([-pull.min(axis=1), pull.max(axis=1)]), 1 / MOST_ROOM_M)
    return room
