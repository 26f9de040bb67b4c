"""Too much throttle in a turn, where grip is short, lets the rear tyre go and swings the bike round.

A tyre that is spinning needs less to keep it so than it took to start it. That is why a short cut from
traction control, or from the rider's hand, ends a spin for good.
"""

from components.bike import Bike, Demand, Footing, Grip, Pedals, Steering
from components.combat import Stability
from components.rules import Rules, WheelspinRules
from components.track import PAVED, Surface
from systems.maths import move_towards
from systems.world import World


def spin_rear_tyres(world: World, dt: float) -> None:
    rules = world.single(Rules).wheelspin
    for entity, footing, steering, grip, pedals in world.query(Footing, Steering, Grip, Pedals):
        if footing.surface is Surface.TERRAIN:
            footing.dirt = 1.0
        elif footing.dirt and footing.surface in PAVED:
            footing.dirt = move_towards(footing.dirt, 0.0, dt / rules.dirt_lasts_s)
        if steering.spin_side:
            is_driven = pedals.throttle > rules.holding_throttle and not pedals.rear_brake
            if not (is_driven and footing.supported and footing.forward_mps > rules.holding_speed_mps):
                steering.wheelspin, steering.spin_side = 0.0, 0
        elif grip.lost > rules.least_lost and _is_overpowered(world, rules, entity):
            steering.wheelspin = move_towards(steering.wheelspin, 1.0, dt / rules.build_s)
            if steering.wheelspin == 1.0:
                steering.spin_side = 1 if steering.yaw_rps > 0.0 else -1
        elif steering.wheelspin:
            steering.wheelspin = move_towards(steering.wheelspin, 0.0, 2 * dt / rules.build_s)


def _is_overpowered(world: World, rules: WheelspinRules, entity: int) -> bool:
    """Never off the road, where running wide costs time but not control, nor in a rear-brake slide."""
    bike, footing, grip = world.get(entity, Bike), world.get(entity, Footing), world.get(entity, Grip)
    dry_mps2 = bike.handling.grip_mps2 * bike.spec.grip_upgrade
    slickness = 1.0 - grip.available_mps2 / dry_mps2 + rules.dirt_slickness * footing.dirt
    if world.tick < world.get(entity, Stability).grace_until_tick:
        slickness += rules.shoved_slickness
    return (
        slickness >= rules.least_slickness
        and abs(grip.side_mps2) > rules.least_turn * grip.available_mps2
        and footing.surface in PAVED
        and footing.forward_mps > rules.least_speed_mps
        and world.get(entity, Demand).drive_mps2 > rules.least_drive * bike.handling.engine_mps2
        and not world.get(entity, Steering).looseness
    )
