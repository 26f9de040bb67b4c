"""What is observed for the rig and the dials. Nothing here moves the bike."""

import math

from components.bike import Bike, Footing, Gearbox, Pedals, Steering
from components.command import Command
from components.race import Race
from components.rules import Rules
from systems.maths import clamp
from systems.world import World


def lean(world: World, dt: float) -> None:
    """The angle that balances the turn, scaled so that using all the grip shows as the greatest lean."""
    gravity = world.single(Rules).gravity_mps2
    for _, bike, footing, steering in world.query(Bike, Footing, Steering):
        most = math.radians(bike.spec.steering.max_lean_deg)
        at_limit = math.atan(bike.handling.grip_mps2 / gravity)
        balance = math.atan(footing.forward_mps * steering.yaw_rps / gravity)
        steering.lean_rad = most * clamp(balance / at_limit, -1.0, 1.0)


def shift_gears(world: World, dt: float) -> None:
    on_grid = not world.single(Race).started
    for _, bike, gearbox, footing, pedals, command in world.query(Bike, Gearbox, Footing, Pedals, Command):
        engine, speed = bike.spec.engine, abs(footing.forward_mps)
        tops = engine.gear_top_mps
        gear = abs(gearbox.gear)
        if gear < len(tops) and speed > tops[gear - 1]:
            gear += 1
        elif gear > 1 and speed < tops[gear - 2] * engine.downshift_share:
            gear -= 1
        gearbox.gear = -1 if pedals.reverse else gear
        gearbox.load = pedals.throttle if footing.supported else 0.0
        revs = float(command.throttle > 0.0) if on_grid else clamp(speed / tops[gear - 1], 0.0, 1.0)
        gearbox.rpm = engine.idle_rpm + (engine.redline_rpm - engine.idle_rpm) * revs
