"""A plan, checked and sampled at even steps."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from components.track import Flags, Floats
from game.tracks.layout import curve
from game.tracks.plan import Building, ControlPoint, LayoutError, LengthError, Plan
from systems.arrays import blur, curvature, unit
from systems.rows import Indices, take_rows

SAME_SPOT_M = 0.05
HEIGHT_EASING_M = 3.0
BANK_EASING_M = 12.0


@dataclass(frozen=True, slots=True)
class Centreline:
    """A circuit's last row repeats its first. A stage's rows include its run-up and run-out."""

    closed: bool
    length_m: float
    start_m: float
    step_m: float
    run_off_m: float
    plan: Floats  # x, z
    height: Floats
    bank: Floats  # rise per metre to the right
    half_widths: Floats
    barriers: Flags
    bridge: Flags
    source: Indices  # the plan's point nearest to each row, for messages


def trace(plan: Plan, building: Building) -> Centreline:
    numbers = _usable_points(plan, building)
    points = [plan.points[number] for number in numbers]
    try:
        nodes = curve.nodes_of(points, plan.closed)
    except LayoutError as error:
        raise LayoutError(str(error), numbers[error.point or 0]) from None
    dense, along, node_m = curve.sample(nodes, plan.closed)
    # Easing shortens bends a little, so `drawn_m` remembers where each row was before it.
    even_m = np.linspace(0.0, along[-1], max(round(along[-1]), 8) + 1)
    eased = blur(_lookup(even_m, along, dense), plan.easing_m / even_m[1], plan.closed)
    eased_m = np.concatenate([[0.0], np.cumsum(np.linalg.norm(np.diff(eased, axis=0), axis=1))])
    length_m = float(eased_m[-1])
    check_length(length_m, building)
    rows_m = np.linspace(0.0, length_m, round(length_m / building.step_m) + 1)
    drawn_m, step_m = np.interp(rows_m, eased_m, even_m), float(rows_m[1])
    period = float(along[-1]) if plan.closed else None

    owners = [points[node.point] for node in nodes]
    is_apex = np.array([node.is_apex for node in nodes])
    has_height = is_apex & np.array([owner.height is not None for owner in owners])
    heights = np.array([owner.height or 0.0 for owner in owners])
    height = (
        curve.ease(drawn_m, node_m[has_height], heights[has_height], period)
        if has_height.any()
        else 0 * rows_m
    )
    bank = curve.ease(drawn_m, node_m, -np.tan(np.radians([owner.bank_deg for owner in owners])), period)
    widths = [
        curve.ease(drawn_m, node_m, side, period) for side in np.array([o.half_widths for o in owners]).T
    ]
    behind = np.searchsorted(node_m[is_apex], drawn_m % period if period else drawn_m, side="right") - 1
    nearest = np.rint(np.interp(drawn_m, node_m[is_apex], np.arange(len(points)))).astype(int)
    line = Centreline(
        closed=plan.closed,
        length_m=length_m,
        start_m=0.0,
        step_m=step_m,
        run_off_m=plan.run_off_m,
        plan=_lookup(rows_m, eased_m, eased),
        height=blur(height, HEIGHT_EASING_M / step_m, plan.closed),
        bank=blur(bank, BANK_EASING_M / step_m, plan.closed),
        half_widths=np.column_stack(widths),
        barriers=np.array([point.barriers for point in points])[behind],
        bridge=np.array([point.bridge for point in points])[behind],
        source=np.array(numbers)[nearest],
    )
    _check_rideable(line, building)
    return line if plan.closed else _with_run_up_and_out(line, building)


def _lookup(where: Floats, along: Floats, points: Floats) -> Floats:
    return np.column_stack([np.interp(where, along, axis) for axis in points.T])


def _usable_points(plan: Plan, building: Building) -> list[int]:
    """The numbers of the plan's points, without repeats."""
    points = plan.points
    if len(points) > building.max_points:
        raise LayoutError(f"more than the limit of {building.max_points:,} points")
    spots = np.array([(point.x, point.y) for point in points]).reshape(-1, 2)
    check_points(spots, np.array([point.half_widths for point in points]).reshape(-1, 2), building)
    numbers: list[int] = []
    for number, point in enumerate(points):
        if not numbers or _apart(point, points[numbers[-1]]) > SAME_SPOT_M:
            numbers.append(number)
    while plan.closed and len(numbers) > 1 and _apart(points[numbers[-1]], points[0]) <= SAME_SPOT_M:
        numbers.pop()
    kind, least = ("circuit", 3) if plan.closed else ("stage", 2)
    if len(numbers) < least:
        raise LayoutError(f"a {kind} needs at least {least} different points, but there are {len(numbers)}")
    # Checked before sampling as well as after, so that a stray point cannot use up the memory.
    legs_m = sum(_apart(a, b) for a, b in pairwise(points))
    if not building.length_m[0] / 3 < legs_m < building.length_m[1] * 1.5:
        check_length(legs_m, building)
    return numbers


def check_points(spots: Floats, half_widths: Floats, building: Building) -> None:
    if (astray := ~(np.abs(spots) <= building.max_coordinate_m).all(axis=1)).any():
        cause = f"x and y must be numbers within {building.max_coordinate_m:,.0f} m of zero"
        raise LayoutError(cause, int(astray.argmax()))
    narrowest, widest = building.width_m
    widths = half_widths.clip(-1e9, 1e9).sum(axis=1)
    fits = (narrowest <= widths) & (widths <= widest) & (half_widths >= narrowest / 4).all(axis=1)
    if not fits.all():
        left, right = half_widths[fits.argmin()]
        raise LayoutError(
            f"the road is {left:g} + {right:g} m wide here. It must be {narrowest:g} to {widest:g} m, "
            f"with at least {narrowest / 4:g} m on each side",
            int(fits.argmin()),
        )


def _apart(a: ControlPoint, b: ControlPoint) -> float:
    return math.hypot(a.x - b.x, a.y - b.y)


def check_length(length_m: float, building: Building) -> None:
    shortest, longest = building.length_m
    if not shortest <= round(length_m) <= longest:
        raise LengthError(
            f"the road is {length_m:,.0f} m long. It must be {shortest:.0f} m to {longest / 1000:.0f} km",
            length_m,
        )


def _check_rideable(line: Centreline, building: Building) -> None:
    bends, grades = np.abs(curvature(line.plan, line.closed)), np.abs(np.diff(line.height)) / line.step_m
    if bends.max() * building.min_radius_m > 1.0:
        cause = (
            f"the bend here has a radius of {1 / bends.max():.1f} m. The least is {building.min_radius_m:g} m"
        )
        raise LayoutError(cause, int(line.source[bends.argmax()]))
    if grades.max() > building.max_grade:
        cause = f"the road here has a slope of {grades.max():.0%}. The most is {building.max_grade:.0%}"
        raise LayoutError(cause, int(line.source[grades.argmax()]))


def _with_run_up_and_out(line: Centreline, building: Building) -> Centreline:
    before, after = round(building.run_up_m / line.step_m), round(building.run_out_m / line.step_m)
    first_step, last_step = unit(line.plan[[1, -1]] - line.plan[[0, -2]]) * line.step_m
    run_up = line.plan[0] - first_step * np.arange(before, 0, -1)[:, None]
    run_out = line.plan[-1] + last_step * np.arange(1, after + 1)[:, None]
    plan = np.concatenate([run_up, line.plan, run_out])
    rows = np.clip(np.arange(-before, len(line.plan) + after), 0, len(line.plan) - 1)
    return replace(take_rows(line, rows), start_m=-before * line.step_m, plan=plan)
