"""Tyres and brakes heat up, cool down and wear out."""

from components.bike import Bike, Brakes, Footing, Pedals, Tyres
from systems.maths import clamp, ramp
from systems.world import World


def wear_tyres(world: World, dt: float) -> None:
    for _, bike, tyres, footing, pedals in world.query(Bike, Tyres, Footing, Pedals):
        spec = bike.spec.tyres
        slid_m = 0.0
        if footing.supported and bike.ridden:
            sliding_mps = abs(footing.slip_mps) - spec.free_slip_mps
            braking_mps = pedals.brake * abs(footing.forward_mps) * spec.braking_as_slip
            slid_m = (braking_mps + (sliding_mps if sliding_mps > 0.0 else 0.0)) * dt
        tyres.heat = clamp(tyres.heat * (1.0 - spec.cooling_per_s * dt) + slid_m * spec.heat_per_m, 0.0, 1.0)
        tyres.wear = clamp(tyres.wear + slid_m * spec.wear_per_m, 0.0, 1.0)
        tyres.grip = (
            1.0 - spec.heat_grip_loss * ramp(tyres.heat, spec.overheat) - spec.wear_grip_loss * tyres.wear
        )


def heat_brakes(world: World, dt: float) -> None:
    for _, bike, brakes, footing, pedals in world.query(Bike, Brakes, Footing, Pedals):
        spec = bike.spec.brakes
        # Heat is the work done, so weaker brakes make less of it per metre.
        effort = pedals.brake * bike.handling.brake_mps2 if footing.supported and bike.ridden else 0.0
        gained = effort * abs(footing.forward_mps) * dt * spec.heat_per_j_per_kg
        brakes.heat = clamp(brakes.heat * (1.0 - spec.cooling_per_s * dt) + gained, 0.0, 1.0)
        brakes.power = 1.0 - (1.0 - spec.faded_power) * ramp(brakes.heat, (spec.fade_above, 1.0))
