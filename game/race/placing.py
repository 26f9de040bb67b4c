"""Putting a rider anywhere on the course, with the progress of one who had ridden there."""

import math

from components.bike import Bike, Footing
from components.body import Body
from components.race import Progress, Race
from components.rival import Rival
from components.track import RoadPosition, Track
from systems.maths import clamp
from systems.road.ribbon import gap_along, road_position
from systems.rules.spots import put_on_road
from systems.rules.standings import rank
from systems.world import World

END_ROOM_M = 10.0  # of a stage


def put_rider(world: World, entity: int, distance_m: float, lateral_m: float, speed_mps: float) -> None:
    """On a circuit it keeps to its own lap or, if it is new, to that of the racer who is nearest."""
    track, progress = world.single(Track), world.get(entity, Progress)
    ribbon, line_m = track.ribbon, track.gates[0].distance_m
    spot = road_position(
        ribbon, distance_m if ribbon.closed else min(distance_m, track.gates[-1].distance_m - END_ROOM_M)
    )
    left_m, right_m = ribbon.stations[spot.station].verge
    spot.lateral_m = clamp(lateral_m, 1.0 - left_m, right_m - 1.0)
    ridden_m = spot.distance_m - line_m
    if ribbon.closed and (guide := _guide(world, entity, spot)) is not None:
        theirs, there_m = world.get(guide, Progress), world.get(guide, RoadPosition).distance_m
        near_m = theirs.ridden_m + gap_along(ribbon, there_m, spot.distance_m)
        laps = clamp(
            round((near_m - ridden_m) / ribbon.length_m), 0, world.single(Race).laps - (ridden_m >= 0.0)
        )
        ridden_m += laps * ribbon.length_m
        progress.lap_started_s = theirs.lap_started_s
    spacing_m = track.gates[1].distance_m - line_m
    progress.gates_earned = max(math.floor(ridden_m / spacing_m) + 1, 0)
    progress.next_gate, progress.last_gate_tick = progress.gates_earned % len(track.gates), world.tick
    progress.lap = (progress.gates_earned - 1) // len(track.gates) + 1
    put_on_road(world, entity, spot)
    body, speed_mps = (
        world.get(entity, Body),
        clamp(speed_mps, 0.0, world.get(entity, Bike).spec.boost.limiter_mps),
    )
    body.velocity, world.get(entity, Footing).forward_mps = body.forward * speed_mps, speed_mps
    if rival := world.find(entity, Rival):
        rival.lane_m = spot.lateral_m
    rank(world, 0.0)


def _guide(world: World, entity: int, spot: RoadPosition) -> int | None:
    if world.get(entity, Progress).place:
        return entity
    ribbon = world.single(Track).ribbon
    gaps_m = {
        other: abs(gap_along(ribbon, road.distance_m, spot.distance_m))
        for other, progress, road in world.query(Progress, RoadPosition)
        if progress.racing and other != entity
    }
    return min(gaps_m, key=gaps_m.__getitem__, default=None)
