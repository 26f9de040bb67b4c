"""Everything that is asked of the tyres has to fit in one friction circle."""

import math

from components.bike import Bike, Demand, Footing, Grip, Steering, Tyres
from components.body import Body
from components.combat import Stability
from components.fight_rules import FightRules
from components.rules import Rules
from components.weather import Conditions
from systems.maths import clamp
from systems.world import World


def grip_road(world: World, dt: float) -> None:
    rules, shove = world.single(Rules), world.single(FightRules).shove
    for _, bike, body, footing, steering, demand, grip, stability in world.query(
        Bike, Body, Footing, Steering, Demand, Grip, Stability
    ):
        if not (footing.supported and bike.ridden):
            grip.side_mps2 = grip.along_mps2 = grip.lost = 0.0
            continue
        spec, circle = bike.spec, grip.available_mps2
        side_limit = circle * (1.0 - spec.slide.side_grip_loss * steering.looseness)
        unslip = -footing.slip_mps * spec.steering.slip_removal_per_s
        if world.tick < stability.grace_until_tick:
            side_limit *= shove.grip
            unslip = clamp(unslip, -shove.slip_mps2, shove.slip_mps2)
        # Turn with the heading, stop sliding, and hold against the camber.
        asked = footing.forward_mps * steering.yaw_rps + unslip + rules.gravity_mps2 * footing.across.y

        along = demand.drive_mps2 + demand.brake_mps2
        side = clamp(asked, -side_limit, side_limit)
        total = math.hypot(side, along / spec.brake_upgrade if demand.brake_mps2 else along)
        if total > circle:
            side, along = side * circle / total, along * circle / total
        grip.side_mps2, grip.along_mps2 = side, along
        grip.lost = 1.0 - side / asked if asked else 0.0
        body.force += (footing.across * side + footing.ahead * (along + demand.road_load_mps2)) * body.mass_kg


def size_friction_circle(world: World, dt: float) -> None:
    is_wet = world.single(Conditions).is_wet
    for _, bike, footing, tyres, grip in world.query(Bike, Footing, Tyres, Grip):
        spec, handling = bike.spec, bike.handling
        left = footing.grip * tyres.grip * (1.0 - spec.damage_grip_loss * bike.damage)
        if is_wet:
            left *= (1.0 - handling.wet_grip_loss) ** spec.rain_felt
        grip.available_mps2 = handling.grip_mps2 * spec.grip_upgrade * left
