"""What a track's author has laid across the road: ramps, gaps, dirt, ice and things to go round."""

from bisect import bisect_right
from operator import attrgetter

import numpy as np

from components.rules import SurfaceRules
from components.track import Feature, Floats, Surface, Track
from systems.road.ribbon import project
from systems.road.solids import obstacles_near

GAP_DEPTH_M = 1.45  # deep enough to sink in, and not so deep that the road counts as a bridge
RUN_UP_M = 80.0  # that a rider gets before a gap, after a recovery
FUNNEL = 0.15  # metres across for each metre along, as the way narrows beside something on the road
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


def clear_spans(track: Track, margin_m: float, before_m: float) -> Floats:
    """For each station, the least and greatest offsets that pass its author's scenery on the wider side."""
    ribbon = track.ribbon
    spans = np.tile((-np.inf, np.inf), (len(ribbon.stations), 1))
    along_m = np.arange(len(spans)) * ribbon.step_m
    for piece in track.placed:
        x, height_m, z = piece.position
        lateral_m, there = project(ribbon, x, z, piece.station)[2], ribbon.stations[piece.station]
        for solid in obstacles_near(track, x, z, 0.0) if height_m < there.y + 1.0 else ():
            if abs(lateral_m) - solid.radius_m < there.road[lateral_m > 0.0]:
                apart_m = abs(along_m - along_m[piece.station])
                apart_m = np.minimum(apart_m, ribbon.length_m - apart_m) if ribbon.closed else apart_m
                clear_m = solid.radius_m + margin_m - FUNNEL * (apart_m - before_m).clip(min=0.0)
                if there.road[1] - lateral_m > there.road[0] + lateral_m:
                    spans[:, 0] = np.maximum(spans[:, 0], lateral_m + clear_m)
                else:
                    spans[:, 1] = np.minimum(spans[:, 1], lateral_m - clear_m)
    return spans
