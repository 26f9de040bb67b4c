"""Drivers keep their lane and their distance, slow for bends, and stop for riders in trouble."""

import math
from typing import NamedTuple

from game.api import Bike, Footing, Look, Progress, Prop, Road, RoadPoint, RoadPosition, World

from .models import BRAKING
from .state import Highway, Vehicle
from .tuning import Driving, Lanes, Tuning

BENDS_AHEAD_M = 55.0
STEERING_S, MOST_DRIFT = 1.0, 0.1  # the second is a share of its speed
PULLING_OVER_M = 70.0
LIGHTS_MPS2, STANDING_MPS, LIT_FOR_S = 1.0, 0.5, 0.6  # the last keeps brake lights from flickering
BIKE_ROOM_M = 0.9  # from a vehicle's side to the middle of a bike that it will drive past


class Hazard(NamedTuple):
    distance_m: float
    lateral_m: float | None  # None is anywhere across the road


def drive(tuning: Tuning, world: World, dt: float) -> None:
    road, highway, rules = Road(world), world.single(Highway), tuning.driving
    vehicles, hazards = world.query(Vehicle, Prop), _hazards(rules, world, road)
    for lane in highway.lanes:
        queue = [(vehicle, prop, entity) for entity, vehicle, prop in vehicles if vehicle.lane == lane]
        queue.sort(key=lambda each: each[0].heading * each[1].distance_m)
        for (vehicle, prop, entity), leader in zip(queue, queue[1:] + queue[:1], strict=True):
            speed_mps, parking_m = abs(prop.speed_mps), to_parking(rules, road, vehicle, prop)
            wanted_mps = min(
                bend_speed(rules, road, vehicle, prop),
                _following_speed(rules, road, vehicle, prop, *leader[:2]),
                _safe_speed(rules, min(parking_m, _to_hazard(rules, road, vehicle, prop, hazards))),
            )
            change_mps = _clamp(
                wanted_mps - speed_mps, -rules.emergency_mps2 * dt, rules.accelerating_mps2 * dt
            )
            prop.speed_mps = vehicle.heading * (speed_mps + change_mps)
            _light_up(world, entity, vehicle, change_mps < -LIGHTS_MPS2 * dt or speed_mps < STANDING_MPS)

            soon = road.at(prop.distance_m + prop.speed_mps * STEERING_S)
            lane_m = lane_centre(tuning.lanes, highway, vehicle, soon, parking_m < PULLING_OVER_M)
            most_mps = MOST_DRIFT * speed_mps
            prop.drift_mps = _clamp((lane_m - prop.lateral_m) / STEERING_S, -most_mps, most_mps)


def _light_up(world: World, entity: int, vehicle: Vehicle, is_braking: bool) -> None:
    if is_braking:
        vehicle.lit_until_s = world.time + LIT_FOR_S
    if (is_lit := world.time < vehicle.lit_until_s) != vehicle.is_lit:
        look, vehicle.is_lit = world.get(entity, Look), is_lit
        look.model = look.model.removesuffix(BRAKING) + BRAKING * is_lit


def lane_centre(
    rules: Lanes, highway: Highway, vehicle: Vehicle, here: RoadPoint, parking: bool = False
) -> float:
    half_m, a_side = (here.left_m + here.right_m) / 2, max(highway.lanes)
    kerbside_m = half_m - rules.edge_m - vehicle.width_m / 2
    if len(highway.lanes) == 1 or (parking and abs(vehicle.lane) == a_side):
        out_m = kerbside_m
    else:
        out_m = half_m * (abs(vehicle.lane) - 0.5) / a_side + vehicle.wander_m
        out_m = _clamp(out_m, (rules.room_m + vehicle.width_m) / 2, kerbside_m)
    return (here.right_m - here.left_m) / 2 + vehicle.heading * out_m


def bend_speed(rules: Driving, road: Road, vehicle: Vehicle, prop: Prop) -> float:
    """It eases towards the speed for a bend as that comes into view, and is down to it on the way in."""
    speed_mps = vehicle.cruise_mps
    for ahead_m, slowing_m in (BENDS_AHEAD_M, BENDS_AHEAD_M / 3), (BENDS_AHEAD_M / 3, 0.0):
        curvature = road.sharpest(prop.distance_m, prop.distance_m + vehicle.heading * ahead_m)
        if curvature * speed_mps**2 <= rules.cornering_mps2:
            break
        speed_mps = min(speed_mps, _safe_speed(rules, slowing_m, math.sqrt(rules.cornering_mps2 / curvature)))
    return speed_mps


def to_parking(rules: Driving, road: Road, vehicle: Vehicle, prop: Prop) -> float:
    """A stage has a wall at each end, and the grid or the finish before it."""
    if road.closed:
        return math.inf
    if vehicle.heading > 0:
        return road.length_m - rules.parking_m - prop.distance_m
    return prop.distance_m - road.start_line_m - rules.parking_m


def _following_speed(
    rules: Driving, road: Road, vehicle: Vehicle, prop: Prop, leader: Vehicle, leader_prop: Prop
) -> float:
    gap_m = vehicle.heading * (leader_prop.distance_m - prop.distance_m)
    if leader is vehicle or (gap_m < 0.0 and not road.closed):
        return math.inf
    gap_m = gap_m % road.length_m - (vehicle.length_m + leader.length_m) / 2
    room_m = gap_m - rules.standing_gap_m - rules.headway_s * abs(prop.speed_mps)
    return _safe_speed(rules, room_m, leader_prop.speed_mps)


def _hazards(rules: Driving, world: World, road: Road) -> list[Hazard]:
    """Riders who are slow or down, and the places where the fallen are about to be put back."""
    hazards = []
    for entity, bike, footing, at, progress in world.query(Bike, Footing, RoadPosition, Progress):
        if progress.racing and (not bike.ridden or abs(footing.forward_mps) < rules.slow_rider_mps):
            hazards.append(Hazard(at.distance_m, at.lateral_m))
            if not bike.ridden:
                hazards.append(Hazard(road.respawn_m(entity), None))
    return hazards


def _to_hazard(rules: Driving, road: Road, vehicle: Vehicle, prop: Prop, hazards: list[Hazard]) -> float:
    nearest_m = math.inf
    for distance_m, lateral_m in hazards:
        gap_m = vehicle.heading * road.gap(prop.distance_m, distance_m) - vehicle.length_m / 2
        if lateral_m is None:
            # If it is too late to stop short of a respawn point, it is better out of the way.
            is_in_the_way = gap_m > prop.speed_mps**2 / (2 * rules.emergency_mps2) + rules.rider_gap_m / 2
        else:
            is_in_the_way = (
                gap_m > 0.0 and abs(lateral_m - prop.lateral_m) < vehicle.width_m / 2 + BIKE_ROOM_M
            )
        if is_in_the_way:
            nearest_m = min(nearest_m, gap_m - rules.rider_gap_m)
    return nearest_m


def _safe_speed(rules: Driving, room_m: float, then_mps: float = 0.0) -> float:
    """From which it can brake to another speed in this much room."""
    return math.sqrt(max(then_mps**2 + 2 * rules.braking_mps2 * room_m, 0.0))


def _clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
