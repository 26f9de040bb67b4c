"""Riding aids. They work the pedals, and nothing else."""

import math

from components.bike import Assists, Bike, Footing, Grip, Pedals, Steering
from components.rules import AssistRules, Rules
from components.track import PAVED, Ribbon, RoadPosition, Track
from systems.maths import ramp
from systems.road.ribbon import station_ahead
from systems.world import World

FACING_FORWARD = 0.7  # cosine of the heading's angle to the road
SCAN_STEP_M = 4
NEAREST_BEND_M = 12.0  # a bend that the bike is already in is treated as this far off


def watch_bends(world: World, dt: float) -> None:
    ribbon, rules = world.single(Track).ribbon, world.single(Rules).assists
    for _, assists, bike, footing, grip, road in world.query(Assists, Bike, Footing, Grip, RoadPosition):
        here = ribbon.stations[road.station]
        facing = footing.ahead.x * here.ahead_x + footing.ahead.z * here.ahead_z
        assists.overshoot = 0.0
        if assists.brake_assist and footing.surface in PAVED and facing > FACING_FORWARD:
            needed = braking_needed(ribbon, road.station, footing.forward_mps, grip.available_mps2, rules)
            assists.overshoot = needed / bike.handling.brake_mps2


def braking_needed(ribbon: Ribbon, station: int, speed: float, grip_mps2: float, rules: AssistRules) -> float:
    """The steady deceleration that would just make the worst bend within reach."""
    worst = 0.0
    for metres in range(0, int(rules.brake_reach_m) + 1, SCAN_STEP_M):
        bend = abs(ribbon.stations[station_ahead(ribbon, station, metres)].curvature)
        if bend and speed > 0.0:
            excess = speed * speed - grip_mps2 * rules.brake_bend_allowance / bend
            worst = max(worst, excess / (2 * max(metres, NEAREST_BEND_M)))
    return worst


def assist_braking(world: World, dt: float) -> None:
    rules = world.single(Rules).assists
    for _, assists, pedals in world.query(Assists, Pedals):
        assists.lifting = assists.overshoot > rules.brake_lift_above
        if assists.lifting:
            pedals.throttle = 0.0
            pedals.brake = max(pedals.brake, rules.brake_max * ramp(assists.overshoot, rules.brake_onset))


def assist_cornering(world: World, dt: float) -> None:
    rules = world.single(Rules).assists
    unnoticed = rules.corner_slip_ratio[0]
    for _, pedals, footing in world.query(Pedals, Footing):
        if not -unnoticed <= footing.slip_ratio <= unnoticed:
            pedals.throttle *= corner_assist(rules, footing.slip_ratio)


def corner_assist(rules: AssistRules, slip_ratio: float) -> float:
    """The share of the throttle that is left as the bike slides."""
    if not -1.0 <= slip_ratio <= 1.0:
        return 0.0
    return 1.0 - rules.corner_cut * ramp(abs(slip_ratio), rules.corner_slip_ratio)


def control_traction(world: World, dt: float) -> None:
    rules = world.single(Rules).assists
    for _, assists, bike, pedals, footing, steering in world.query(Assists, Bike, Pedals, Footing, Steering):
        assists.traction = 1.0
        if bike.handling.traction_control and pedals.throttle > 0.0 and not pedals.rear_brake:
            assists.traction = traction_control(
                rules, footing.forward_mps, footing.slip_mps, steering.yaw_rps
            )
            pedals.throttle *= assists.traction


def traction_control(rules: AssistRules, forward_mps: float, slip_mps: float, yaw_rps: float) -> float:
    """The share of the throttle that is left in a spin: fast, sideways and turning, all at once."""
    planar_mps = math.hypot(forward_mps, slip_mps)
    if not (math.isfinite(planar_mps) and math.isfinite(yaw_rps)):
        return 0.0
    fast = ramp(forward_mps, rules.traction_speed_mps)
    if not fast:
        return 1.0
    sideways = ramp(abs(slip_mps) / planar_mps, rules.traction_slip_ratio)
    return 1.0 - rules.traction_cut * fast * sideways * ramp(abs(yaw_rps), rules.traction_yaw_rps)
