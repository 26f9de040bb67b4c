"""Barriers along the verges, and the gates between them."""

import math
from itertools import pairwise

import numpy as np
from pyglm.glm import dvec2, dvec3, normalize

from components.track import Flags, Floats, Gate, Ribbon, Solid, Terrain
from game.tracks.plan import Building
from systems.arrays import limit_slope
from systems.road.ground import terrain_heights
from systems.road.ribbon import frame_at, points_across, road_position
from systems.rows import runs_of

LEAD_IN_M = 24.0  # a barrier starts this far before the danger
POST_EVERY_ROWS = 3
TIGHT_BEND = 1 / 70  # where a barrier needs a post at every row to stay round
FOOTING_M = 1.5  # how far below its foot a barrier still stops a bike


def fenced_sides(ribbon: Ribbon, wanted: Flags, room: Floats, terrain: Terrain, building: Building) -> Flags:
    """For each row, whether there is a barrier on its left and on its right."""
    needed = (room < building.fence_within_m) | ribbon.bridge[:, None]
    for side, sign in enumerate((-1, 1)):
        rows = np.flatnonzero(~wanted[:, side])
        feet = points_across(ribbon, sign * ribbon.foot[:, side])[rows]
        feet[:, 1] -= (ribbon.foot - ribbon.verge)[rows, side] * ribbon.skirt_slope
        needed[rows, side] |= feet[:, 1] - terrain_heights(terrain, feet) > building.fence_drop_m
    distance_m = limit_slope(np.where(needed, 0.0, 1e6), ribbon.step_m, ribbon.closed)
    return np.asarray(wanted | (distance_m <= LEAD_IN_M))


def barrier_runs(ribbon: Ribbon, fenced: Flags) -> tuple[Floats, ...]:
    runs = []
    edges = [points_across(ribbon, sign * ribbon.verge[:, side]) for side, sign in enumerate((-1, 1))]
    for side, edge in enumerate(edges):
        for first, end in runs_of(fenced[:, side]):
            rows = np.arange(first, end)
            has_post = (rows % POST_EVERY_ROWS == 0) | (np.abs(ribbon.curvature[rows]) > TIGHT_BEND)
            has_post[[0, -1]] = True
            if len(rows) > 1:
                runs.append(edge[rows[has_post]][:: -1 if side else 1])
    if not ribbon.closed:
        left, right = edges
        runs += [np.linspace(right[0], left[0], 5), np.linspace(left[-1], right[-1], 5)]
    return tuple(runs)


def barrier_solids(runs: tuple[Floats, ...], building: Building) -> list[Solid]:
    radius_m, height_m = building.barrier_radius_m, building.barrier_height_m
    return [wall(a, b, radius_m, FOOTING_M, height_m) for run in runs for a, b in pairwise(run.tolist())]


def wall(a: list[float], b: list[float], radius_m: float, footing_m: float, height_m: float) -> Solid:
    """Between two x, y, z points on the ground."""
    bottom_m, top_m = min(a[1], b[1]) - footing_m, max(a[1], b[1]) + height_m
    return Solid(dvec2(a[0], a[2]), dvec2(b[0], b[2]), radius_m, bottom_m, top_m, is_barrier=True)


def build_gates(ribbon: Ribbon, fenced: Flags, line_m: float, building: Building) -> tuple[Gate, ...]:
    """Evenly spaced from the start line: round a circuit, or to the end of a stage."""
    span_m = ribbon.length_m if ribbon.closed else ribbon.length_m - line_m
    spaces = max(building.min_gates, math.ceil(span_m / building.gate_spacing_m))
    gates = []
    for index in range(spaces if ribbon.closed else spaces + 1):
        at = road_position(ribbon, line_m + index * span_m / spaces)
        centre, forward, _ = frame_at(ribbon, at)
        # Past a barrier by a little, so that a bike that is scraping along it is still inside.
        # In the open it reaches further, except on the inside of a bend, where that would be a short cut.
        inside = np.array([-1, 1]) * ribbon.curvature[at.station] > 1 / building.run_off_radius_m[1]
        open_m = np.where(inside, building.inside_corridor_m, building.open_corridor_m)
        left, right = ribbon.verge[at.station] + np.where(fenced[at.station], 0.5, open_m)
        ahead = normalize(dvec3(forward.x, 0.0, forward.z))
        gates.append(Gate(index, at.distance_m, centre, ahead, float(left), float(right)))
    return tuple(gates)
