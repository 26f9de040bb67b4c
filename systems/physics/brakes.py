"""Braking: a bounded force against the measured direction of travel."""

import math

from components.bike import Bike, Brakes, Demand, Footing, Pedals, Tyres
from components.rules import Rules
from systems.maths import clamp
from systems.world import World


def brake(world: World, dt: float) -> None:
    gravity_mps2 = world.single(Rules).gravity_mps2
    for _, bike, pedals, footing, tyres, brakes, demand in world.query(
        Bike, Pedals, Footing, Tyres, Brakes, Demand
    ):
        demand.brake_mps2 = 0.0
        if pedals.brake or pedals.rear_brake:
            spec = bike.spec
            service = pedals.brake * bike.handling.brake_mps2 * brakes.power
            strongest = max(service, spec.brakes.rear_mps2 if pedals.rear_brake else 0.0)
            condition = footing.grip * spec.grip_upgrade * tyres.grip
            bound = strongest * condition * (1.0 - spec.damage_power_loss * bike.damage)
            others = demand.drive_mps2 + demand.road_load_mps2 - gravity_mps2 * footing.ahead.y
            share = spec.brakes.max_speed_share_per_tick
            demand.brake_mps2 = braking(footing.forward_mps, bound, others, share, dt)


def braking(forward_mps: float, bound_mps2: float, others_mps2: float, max_share: float, dt: float) -> float:
    """The brakes' acceleration along the heading, given all the others along it.

    It is just enough to remove `max_share` of the speed in this tick, up to the bound. At rest that
    cancels the slope, so the bike holds still.
    """
    needed = max_share * forward_mps / dt + others_mps2
    if not (math.isfinite(needed) and 0.0 <= bound_mps2 < math.inf):
        return 0.0  # with no direction to brake against, no force is the safe one
    unbraked_mps = forward_mps + others_mps2 * dt
    if (needed > 0.0) != (unbraked_mps > 0.0):
        return 0.0
    return -clamp(needed, -bound_mps2, bound_mps2)
