"""Which of a map's streets a road follows, and so where it is in a tunnel or on a bridge."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from components.track import Flags, Floats
from game.tracks.maps.features import Way
from systems.arrays import blur, slope, unit
from systems.rows import runs_of

NEAR_M, PARALLEL = 16.0, 0.8
EASING_M, CLEARLY_M = 10.0, 0.5  # a tunnel must be clearly the nearest: streets run over and beside it
SHORTEST_TUNNEL_M, SHORTEST_BRIDGE_M, SHORTEST_DAYLIGHT_M = 44.0, 14.0, 24.0


class Following(NamedTuple):
    street: np.ndarray  # for each row of the road, or -1
    tunnel: Flags
    bridge: Flags


def follow(road: Floats, step_m: float, closed: bool, streets: Sequence[Way]) -> Following:
    """`road` is evenly spaced."""
    nearest, gaps_m = np.full(len(road), -1), np.full((3, len(road)), NEAR_M)
    if streets:
        ends = np.concatenate([np.stack([each.line[:-1], each.line[1:]], axis=1) for each in streets])
        owner = np.repeat(np.arange(len(streets)), [len(each.line) - 1 for each in streets])
        legs, spots = np.asarray(shapely.linestrings(ends)), np.asarray(shapely.points(road))
        row, leg = shapely.STRtree(legs).query(spots, "dwithin", NEAR_M)
        alignment = (unit(slope(road, step_m, closed))[row] * unit(ends[leg, 1] - ends[leg, 0])).sum(axis=1)
        row, leg = row[np.abs(alignment) > PARALLEL], leg[np.abs(alignment) > PARALLEL]
        apart_m = shapely.distance(spots[row], legs[leg])
        kinds = np.array([1 if each.is_tunnel else 2 * each.is_bridge for each in streets])
        np.minimum.at(gaps_m, (kinds[owner[leg]], row), apart_m)
        furthest_first = np.argsort(-apart_m)
        nearest[row[furthest_first]] = owner[leg[furthest_first]]
    surface, under, over = (blur(each, EASING_M / step_m, closed) for each in gaps_m)
    tunnel = _tidy(under + CLEARLY_M < np.minimum(surface, over), SHORTEST_TUNNEL_M, step_m)
    bridge = _tidy(over + CLEARLY_M < np.minimum(surface, under), SHORTEST_BRIDGE_M, step_m)
    return Following(nearest, tunnel, bridge & ~tunnel)


def _tidy(flags: Flags, shortest_m: float, step_m: float) -> Flags:
    """Fill short breaks between runs, and then drop short runs."""
    for first, end in runs_of(~flags):
        flags[first:end] = first > 0 and end < len(flags) and (end - first) * step_m < SHORTEST_DAYLIGHT_M
    for first, end in runs_of(flags):
        flags[first:end] = (end - first) * step_m >= shortest_m
    return flags
