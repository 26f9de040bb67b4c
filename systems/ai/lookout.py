"""What a rival sees on the road around it: bikes, fallen riders and obstacles."""

from typing import NamedTuple

from components.bike import Bike, Footing
from components.body import Body
from components.combat import ThrownRider
from components.props import Hitbox, Origin, Prop
from components.rival import Route
from components.rival_rules import TrafficRules
from components.track import Neighbours, RoadPosition, Track
from systems.maths import clamp
from systems.road.props import half_extents, station_at
from systems.road.ribbon import gap_along, project, station_ahead
from systems.road.solids import obstacles_near
from systems.world import World

CAST_S, LEAST_CAST_M = 2.6, 30.0
AROUND_MEETING_S = (-0.4, 0.0, 0.4)
OVERHEAD_M = 2.0  # a rider passes under anything higher


class Other(NamedTuple):
    gap_m: float  # ahead positive
    lateral_m: float
    speed_mps: float
    off_line_m: float
    clear_m: float  # how far to one side a bike must be to pass it
    solid: bool


def look_around(
    world: World, rules: TrafficRules, route: Route, road: RoadPosition, speed: float, near: Neighbours
) -> list[Other]:
    track, others = world.single(Track), []
    ribbon = track.ribbon
    for entity in near.ahead + near.behind + [rider for rider, _ in world.query(ThrownRider)]:
        there = world.get(entity, RoadPosition)
        gap_m = gap_along(ribbon, road.distance_m, there.distance_m)
        if gap_m < -4 * rules.length_m:
            continue
        bike = world.find(entity, Bike)
        if solid := bike is not None and bike.ridden:
            their_mps = world.get(entity, Footing).forward_mps
        else:
            here, velocity = ribbon.stations[there.station], world.get(entity, Body).velocity
            their_mps = velocity.x * here.ahead_x + velocity.z * here.ahead_z
        closing = speed + rules.eagerness_mps - their_mps
        matters_m = closing * (rules.horizon_s + closing / (4 * rules.follow_mps2)) if closing > 0.0 else 0.0
        if gap_m < 3 * rules.length_m + matters_m and (solid or gap_m > 0.0):
            off_line_m = there.lateral_m - route.offset_m[there.station]
            others.append(Other(gap_m, there.lateral_m, their_mps, off_line_m, rules.width_m, solid))
    return others + _obstacles(track, rules, route, road, speed) if track.has_obstacles else others


def look_for_props(
    world: World, rules: TrafficRules, route: Route, road: RoadPosition, speed: float
) -> list[Other]:
    """What mods have put on the road, standing, going the same way, or coming the other."""
    ribbon, hoped_mps, others = world.single(Track).ribbon, speed + rules.eagerness_mps, []
    for _, prop, hitbox, origin in world.query(Prop, Hitbox, Origin):
        if not (hitbox.avoided and origin.active and prop.height_m < OVERHEAD_M):
            continue
        centre_m = gap_along(ribbon, road.distance_m, prop.distance_m)
        closing = hoped_mps - prop.speed_mps if hoped_mps > prop.speed_mps else 0.0
        matters_m = 3 * rules.length_m + closing * rules.prop_horizon_s
        size_m = hitbox.length_m + hitbox.width_m
        if not -rules.length_m - size_m < centre_m < matters_m + size_m:
            continue
        along_m, across_m = half_extents(prop, hitbox)
        gap_m = centre_m - clamp(centre_m, -along_m, along_m)  # to its nearer end
        if -rules.length_m < gap_m < matters_m:
            # What counts is where the line will be when they meet, and a little before and after.
            meet_m = road.distance_m + max(gap_m, 0.0) * hoped_mps / max(closing, 1.0)
            lines_m = [route.offset_m[station_at(ribbon, meet_m + speed * s)] for s in AROUND_MEETING_S]
            off_line_m = min([prop.lateral_m - line_m for line_m in lines_m], key=abs)
            clear_m = across_m + rules.width_m
            others.append(Other(gap_m, prop.lateral_m, prop.speed_mps, off_line_m, clear_m, hitbox.solid))
    return others


def _obstacles(
    track: Track, rules: TrafficRules, route: Route, road: RoadPosition, speed: float
) -> list[Other]:
    """Cast a circle over the road ahead, and keep what stands on the road itself."""
    ribbon, reach_m, others = track.ribbon, max(speed * CAST_S, LEAST_CAST_M) / 2, []
    middle = station_ahead(ribbon, road.station, reach_m)
    for solid in obstacles_near(track, ribbon.stations[middle].x, ribbon.stations[middle].z, reach_m + 10.0):
        centre = (solid.start + solid.end) / 2
        station, fraction, lateral_m = project(ribbon, centre.x, centre.y, middle)
        there = ribbon.stations[station]
        size_m = solid.radius_m + abs(project(ribbon, solid.end.x, solid.end.y, station)[2] - lateral_m)
        gap_m = gap_along(ribbon, road.distance_m, ribbon.start_m + (station + fraction) * ribbon.step_m)
        on_road = abs(lateral_m) - size_m < there.road[lateral_m > 0.0]
        at_our_height = solid.bottom_m < there.y + 1.0 < solid.top_m + 1.0
        if on_road and at_our_height and gap_m > -size_m - rules.length_m:
            near_side_m = max(gap_m - size_m, min(gap_m, 0.0))
            off_line_m, clear_m = lateral_m - route.offset_m[station], size_m + rules.width_m
            others.append(Other(near_side_m, lateral_m, 0.0, off_line_m, clear_m, solid=True))
    return others
