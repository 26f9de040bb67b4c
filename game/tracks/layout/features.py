"""Laying ramps, gaps, dirt and ice along a centre line."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from components.rules import Rules
from components.track import Feature
from game.base import tuning
from game.tracks.layout.centreline import Centreline
from game.tracks.plan import Building, LayoutError, Stretch
from systems.arrays import curvature
from systems.road.features import RUN_UP_M
from systems.rows import Indices

STRAIGHT_M = 30.0  # before a gap's ramp, and beyond its far bank
SPARE_M = 4.0  # that a jump must clear the far bank by


def lay_features(
    line: Centreline, stretches: Sequence[Stretch], building: Building, drawn_rows: Indices | None
) -> tuple[Centreline, tuple[Feature, ...]]:
    """The line with its ramps raised. In reverse, `drawn_rows` is the row mapping from `turn_round`."""
    laid: list[tuple[Feature, int]] = []
    heights = line.height.copy()
    for number, each in enumerate(stretches):
        try:
            features = _features(line, each, building, drawn_rows)
        except LayoutError as error:
            raise LayoutError(f"this {each.kind} {error}", entry=f"features[{number}]") from None
        laid += [(feature, number) for feature in features]
        if (ramp := features[0]).kind == "ramp":
            heights[ramp.first : ramp.last + 1] += np.linspace(0.0, each.height_m, ramp.last - ramp.first + 1)
    laid.sort(key=lambda pair: pair[0].first)
    for (before, _), (after, number) in pairwise(laid):
        if after.first < before.last:
            raise LayoutError(
                f"this {stretches[number].kind} overlaps a {before.kind}", entry=f"features[{number}]"
            )
    return replace(line, height=heights), tuple(feature for feature, _ in laid)


def row_of(line: Centreline, at_m: float, drawn_rows: Indices | None) -> int:
    row = round((at_m - line.start_m) / line.step_m)
    return row if drawn_rows is None else int(np.abs(drawn_rows - row).argmin())


def _features(
    line: Centreline, stretch: Stretch, building: Building, drawn_rows: Indices | None
) -> list[Feature]:
    rows = max(round(stretch.length_m / line.step_m), 1)
    first = row_of(line, stretch.at_m, drawn_rows) - rows * (drawn_rows is not None)
    features, first_m = [Feature(stretch.kind, first, first + rows)], line.start_m + first * line.step_m
    if stretch.at_m > line.length_m or first_m < 0.0 or first_m + (rows + 1) * line.step_m > line.length_m:
        raise LayoutError(f"runs past an end of the road, which is {line.length_m:,.0f} m long")
    # A circuit's pit lane is level, and a gap needs its run-up from the grid.
    least_m = building.pit_along_m[1] + building.pit_taper_m if line.closed else RUN_UP_M + STRAIGHT_M
    if stretch.kind in ("ramp", "gap") and first_m < least_m:
        raise LayoutError(f"is too near the start. It must be at least {least_m:.0f} m along")
    if stretch.kind == "gap":
        features.insert(0, Feature("ramp", first - round(building.gap_ramp_m / line.step_m), first))
        _check_jump(line, stretch, features[0].first, first + rows, building)
    return features


def _check_jump(line: Centreline, gap: Stretch, first: int, last: int, building: Building) -> None:
    near = round(STRAIGHT_M / line.step_m)
    if (
        np.abs(curvature(line.plan, line.closed)[first - near : last + near]).max() * building.jump_radius_m
        > 1.0
    ):
        raise LayoutError(f"is in or near a bend. It needs {STRAIGHT_M:.0f} m of straight on each side")
    # A body that leaves a slope s at a height h falls to the level after v²·2(h + s·d) = g·d².
    across_m = gap.length_m + SPARE_M
    rise_m = gap.height_m * (1.0 + across_m / building.gap_ramp_m)
    needed_mps = across_m * math.sqrt(tuning.load("rules", Rules).gravity_mps2 / (2 * rise_m))
    if needed_mps > building.gap_most_mps:
        raise LayoutError("is too long for a slow rider to clear. Shorten it, or give it more height")
