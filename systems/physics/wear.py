"""Tyres and brakes heat up, cool down and wear out."""

import math

from components.bike import Bike, Boost, Brakes, Footing, Grip, Pedals, Tyres
from components.fight_rules import FightRules
from components.specs import TyreSpec
from systems.maths import clamp, ramp
from systems.world import World


def wear_tyres(world: World, dt: float) -> None:
    for _, bike, tyres, footing, pedals, grip in world.query(Bike, Tyres, Footing, Pedals, Grip):
        spec, handling = bike.spec.tyres, bike.handling
        slid_m = loaded_m = 0.0
        if footing.supported and bike.ridden:
            rolled_m = abs(footing.forward_mps) * dt
            sliding_mps = max(abs(footing.slip_mps) - spec.free_slip_mps, 0.0)
            slid_m = sliding_mps * dt + pedals.brake * spec.braking_as_slip * rolled_m
            loaded_m = math.hypot(grip.side_mps2, grip.along_mps2) / handling.grip_mps2 * rolled_m
        worn = (slid_m * spec.wear_per_m + loaded_m * spec.wear_per_loaded_m) * handling.tyre_wear
        tyres.heat = clamp(tyres.heat * (1.0 - spec.cooling_per_s * dt) + slid_m * spec.heat_per_m, 0.0, 1.0)
        tyres.wear = clamp(tyres.wear + worn, 0.0, 1.0)
        tyres.grip = worn_grip(spec, tyres.wear) - spec.heat_grip_loss * ramp(tyres.heat, spec.overheat)


def worn_grip(spec: TyreSpec, wear: float) -> float:
    return 1.0 - spec.wear_grip_loss * ramp(wear, spec.worn)


def heat_brakes(world: World, dt: float) -> None:
    for _, bike, brakes, footing, pedals, grip, boost in world.query(
        Bike, Brakes, Footing, Pedals, Grip, Boost
    ):
        spec = bike.spec.brakes
        # The work done, so brakes that are weak, or on a wet road, make less heat in a metre.
        work_j_per_kg = abs(min(grip.along_mps2 * footing.forward_mps, 0.0)) * dt if pedals.brake else 0.0
        gained = work_j_per_kg * spec.heat_per_j_per_kg * bike.handling.brake_heat
        brakes.heat = clamp(brakes.heat * (1.0 - spec.cooling_per_s * dt) + gained, 0.0, 1.0)
        brakes.power = 1.0 - (1.0 - spec.faded_power) * ramp(brakes.heat, (spec.fade_above, 1.0))
        if won_s := work_j_per_kg * spec.boost_s_per_j_per_kg:
            boost.free_s = min(boost.free_s + won_s, world.single(FightRules).rewards.most_s)
