"""Props: moving them along the road, and finding where that puts them."""

import math

from pyglm.glm import angleAxis, cross, dvec3, normalize

from components.props import Hitbox, Origin, Prop
from components.track import Ribbon, RoadPosition, Track
from systems.maths import clamp
from systems.road.ground import ground_under
from systems.road.ribbon import frame_at, gap_along, road_position
from systems.world import World

STRETCH = (0.3, 3.0)  # limits on a lane's length, per metre of centre line
BEARING_DOWN_S = 1.5  # a moving prop also takes up the road that it will cover in this time
HIGH_ABOVE = dvec3(0, 1000, 0)


def move_props(world: World, dt: float) -> None:
    props = world.query(Prop, Origin)
    if not props:
        return
    ribbon = world.single(Track).ribbon
    for _, prop, origin in props:
        if not origin.active:
            continue
        prop.lateral_m += prop.drift_mps * dt
        if prop.speed_mps:
            # Distances are the centre line's, and the inside of a bend is shorter.
            bend = ribbon.stations[station_at(ribbon, prop.distance_m)].curvature
            prop.distance_m += prop.speed_mps * dt / clamp(1.0 - bend * prop.lateral_m, *STRETCH)
            if ribbon.closed:
                prop.distance_m %= ribbon.length_m


def station_at(ribbon: Ribbon, distance_m: float) -> int:
    """The station of `road_position`, at a fraction of the cost."""
    station, cells = int((distance_m - ribbon.start_m) // ribbon.step_m), len(ribbon.stations) - 1
    if 0 <= station < cells:
        return station
    return station % cells if ribbon.closed else min(max(station, 0), cells - 1)


def ground_frame(track: Track, at: RoadPosition) -> tuple[dvec3, dvec3, dvec3]:
    """A point on the road, or on the land beyond its verge, with its unit forward and up."""
    point, forward, up = frame_at(track.ribbon, at)
    if abs(at.lateral_m) > track.ribbon.stations[at.station].verge[at.lateral_m > 0.0]:
        point.y, up, _ = ground_under(track, point + HIGH_ABOVE, at.station)
        forward = normalize(cross(up, cross(forward, up)))
    return point, forward, up


def pose_of(track: Track, prop: Prop, ago_s: float = 0.0) -> tuple[dvec3, dvec3, dvec3, dvec3]:
    """The middle of a prop's underside, its unit forward and up, and its velocity."""
    at = road_position(
        track.ribbon, prop.distance_m - prop.speed_mps * ago_s, prop.lateral_m - prop.drift_mps * ago_s
    )
    point, along, up = ground_frame(track, at)
    velocity = along * prop.speed_mps + cross(along, up) * prop.drift_mps
    forward = angleAxis(-math.radians(prop.turn_deg), up) * along if prop.turn_deg else along
    return point + up * prop.height_m, forward, up, velocity


def half_extents(prop: Prop, hitbox: Hitbox) -> tuple[float, float]:
    """How far a hitbox reaches from its middle, along the road and across it."""
    turn = math.radians(prop.turn_deg)
    cos, sin = abs(math.cos(turn)) / 2, abs(math.sin(turn)) / 2
    return hitbox.length_m * cos + hitbox.width_m * sin, hitbox.length_m * sin + hitbox.width_m * cos


def any_prop_near(world: World, spot: RoadPosition, room_m: float, run_m: float = 0.0) -> bool:
    """Whether something solid is within this much of a spot or of the run ahead of it, or is about to be."""
    ribbon = world.single(Track).ribbon
    for _, prop, hitbox, origin in world.query(Prop, Hitbox, Origin):
        along_m, across_m = half_extents(prop, hitbox)
        half_way_m = prop.speed_mps * BEARING_DOWN_S / 2
        gap_m = gap_along(ribbon, spot.distance_m + run_m / 2, prop.distance_m + half_way_m)
        is_level = abs(gap_m) < along_m + abs(half_way_m) + room_m + run_m / 2
        is_in_line = abs(prop.lateral_m - spot.lateral_m) < across_m + room_m / 2
        if is_level and is_in_line and hitbox.solid and origin.active:
            return True
    return False
