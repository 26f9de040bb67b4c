"""Between world coordinates and the road's own: distance along it, and lateral offset."""

import math

import numpy as np
from pyglm.glm import dvec3, normalize

from components.body import Body
from components.track import Floats, Ribbon, RoadPosition, Track
from systems.arrays import rightward
from systems.maths import clamp
from systems.world import World


def follow_road(world: World, dt: float) -> None:
    ribbon = world.single(Track).ribbon
    for _, body, road in world.query(Body, RoadPosition):
        position = body.position
        road.station, road.fraction, road.lateral_m = project(ribbon, position.x, position.z, road.station)
        road.distance_m = ribbon.start_m + (road.station + road.fraction) * ribbon.step_m


def project(ribbon: Ribbon, x: float, z: float, station: int) -> tuple[int, float, float]:
    """The station, the fraction past it and the lateral offset of a point.

    The search walks from the last known station, so it stays on its own stretch of road at hairpins and
    bridges. Beyond the ends of a stage the fraction is below 0 or above 1.
    """
    stations, walked = ribbon.stations, 0
    while True:
        near, far = stations[station], stations[station + 1]
        near_x, near_z = x - near.x, z - near.z
        far_x, far_z = x - far.x, z - far.z
        past_near = near_x * near.ahead_x + near_z * near.ahead_z
        past_far = far_x * far.ahead_x + far_z * far.ahead_z
        if past_near < 0.0:
            onward = station - 1
        elif past_far > 0.0:
            onward = station + 1
        else:
            break
        cells = len(stations) - 1
        if walked == cells or not (ribbon.closed or 0 <= onward < cells):
            break
        station, walked = onward % cells, walked + 1
    fraction = past_near / (past_near - past_far or 1.0)
    from_near = near_z * near.ahead_x - near_x * near.ahead_z
    from_far = far_z * far.ahead_x - far_x * far.ahead_z
    return station, fraction, from_near + (from_far - from_near) * fraction


def road_position(ribbon: Ribbon, distance_m: float, lateral_m: float = 0.0) -> RoadPosition:
    """Distances wrap round a circuit, and stop at the ends of a stage."""
    cells = len(ribbon.stations) - 1
    along = (distance_m - ribbon.start_m) / ribbon.step_m
    along = along % cells if ribbon.closed else clamp(along, 0.0, cells)
    station = min(int(along), cells - 1)
    return RoadPosition(station, along - station, ribbon.start_m + along * ribbon.step_m, lateral_m)


def station_ahead(ribbon: Ribbon, station: int, metres: float) -> int:
    cells = len(ribbon.stations) - 1
    station += int(metres / ribbon.step_m + 0.5)
    return station % cells if ribbon.closed else station if station < cells else cells


def gap_along(ribbon: Ribbon, from_m: float, to_m: float) -> float:
    """How far ahead `to_m` lies: on a circuit, the shorter way round."""
    return math.remainder(to_m - from_m, ribbon.length_m) if ribbon.closed else to_m - from_m


def frame_at(ribbon: Ribbon, at: RoadPosition) -> tuple[dvec3, dvec3, dvec3]:
    """A point on the road's plane, with its unit forward and up."""
    near, far = ribbon.stations[at.station], ribbon.stations[at.station + 1]

    def mix(a: float, b: float) -> float:
        return a + (b - a) * at.fraction

    level = normalize(dvec3(mix(near.ahead_x, far.ahead_x), 0.0, mix(near.ahead_z, far.ahead_z)))
    across = dvec3(-level.z, mix(near.bank, far.bank), level.x)
    point = dvec3(mix(near.x, far.x), mix(near.y, far.y), mix(near.z, far.z)) + across * at.lateral_m
    grade = mix(near.grade, far.grade)
    up = dvec3(-grade * level.x - across.y * across.x, 1.0, -grade * level.z - across.y * across.z)
    return point, normalize(dvec3(level.x, grade, level.z)), normalize(up)


def points_across(ribbon: Ribbon, lateral_m: Floats) -> Floats:
    """One point on the road's plane for each station."""
    right = rightward(ribbon.ahead)
    across = np.column_stack([right[:, 0], ribbon.bank, right[:, 1]])
    return np.asarray(ribbon.centre + across * lateral_m[:, None])
