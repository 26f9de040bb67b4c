"""Barriers and obstacles, looked up in plan view. The index knows no heights, so they are checked here."""

from collections.abc import Sequence

import pymunk
from pyglm.glm import dvec2, dvec3

from components.track import Solid, Track

_BARRIER, _OBSTACLE = 1, 2
_EVERYTHING, _OBSTACLES = pymunk.ShapeFilter(), pymunk.ShapeFilter(mask=_OBSTACLE)


def index_solids(solids: Sequence[Solid]) -> pymunk.Space:
    space = pymunk.Space()
    for number, solid in enumerate(solids):
        start, end = (solid.start.x, solid.start.y), (solid.end.x, solid.end.y)
        shape: pymunk.Shape
        if start == end:
            shape = pymunk.Circle(space.static_body, solid.radius_m, start)
        else:
            shape = pymunk.Segment(space.static_body, start, end, solid.radius_m)
        shape.collision_type = number
        shape.filter = pymunk.ShapeFilter(categories=_BARRIER if solid.is_barrier else _OBSTACLE)
        space.add(shape)
    return space


def clearance(track: Track, point: dvec2, up_to_m: float) -> float:
    """The distance to the nearest solid at any height."""
    nearest = track.solid_index.point_query_nearest((point.x, point.y), up_to_m, _EVERYTHING)
    return up_to_m if nearest is None else nearest.distance


def solids_near(track: Track, point: dvec3, reach_m: float, half_height_m: float) -> list[Solid]:
    found = _within(track, point.x, point.z, reach_m, _EVERYTHING)
    return [each for each in found if each.bottom_m - half_height_m < point.y < each.top_m + half_height_m]


def obstacles_near(track: Track, x: float, z: float, reach_m: float) -> list[Solid]:
    return _within(track, x, z, reach_m, _OBSTACLES)


def _within(track: Track, x: float, z: float, reach_m: float, kinds: pymunk.ShapeFilter) -> list[Solid]:
    hits = track.solid_index.point_query((x, z), reach_m, kinds)
    return [track.solids[number] for number in sorted(hit.shape.collision_type for hit in hits)]


def first_blocked(track: Track, start: dvec3, end: dvec3, radius_m: float = 0.0) -> float | None:
    """The fraction of the way from `start` to `end` at which a solid is first in the way."""
    blocked = []
    for hit in track.solid_index.segment_query((start.x, start.z), (end.x, end.z), radius_m, _EVERYTHING):
        solid = track.solids[hit.shape.collision_type]
        if solid.bottom_m < start.y + (end.y - start.y) * hit.alpha < solid.top_m:
            blocked.append(hit.alpha)
    return min(blocked, default=None)
