"""What a track's author has laid across the road: ramps, gaps, dirt and ice."""

from bisect import bisect_right
from operator import attrgetter

import numpy as np

from components.rules import SurfaceRules
from components.track import Feature, Floats, Surface, Track

GAP_DEPTH_M = 1.45  # deep enough to sink in, and not so deep that the road counts as a bridge
RUN_UP_M = 80.0  # that a rider gets before a gap, after a recovery
SURFACES = {"dirt": Surface.DIRT, "slippery": Surface.SLIPPERY}

_first = attrgetter("first")


def feature_at(track: Track, station: int) -> Feature | None:
    index = bisect_right(track.features, station, key=_first) - 1
    return track.features[index] if index >= 0 and station < track.features[index].last else None


def span_m(track: Track, feature: Feature) -> tuple[float, float]:
    start_m, step_m = track.ribbon.start_m, track.ribbon.step_m
    return start_m + feature.first * step_m, start_m + feature.last * step_m


def with_run_up(track: Track, distance_m: float) -> float:
    """A place to start from: this one, or one far enough back to clear a gap."""
    for first_m, last_m in (span_m(track, each) for each in reversed(track.features) if each.kind == "gap"):
        if first_m - RUN_UP_M < distance_m < last_m + 3 * track.ribbon.step_m:
            distance_m = first_m - RUN_UP_M
    return distance_m


def surface_grips(track: Track, rules: SurfaceRules) -> Floats:
    """For each station, as a share of asphalt's."""
    grips = np.ones(len(track.ribbon.stations))
    for each in track.features:
        if each.kind in SURFACES:
            grips[each.first : each.last] = getattr(rules, each.kind).grip
    return grips
