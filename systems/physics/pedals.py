"""From the rider's command to pedal positions that the rest of the bike can trust."""

from components.bike import Bike, Footing, Pedals
from components.command import Command
from components.race import Race
from components.specs import BrakeSpec
from systems.world import World


def read_pedals(world: World, dt: float) -> None:
    race = world.single(Race)
    for _, bike, command, pedals, footing in world.query(Bike, Command, Pedals, Footing):
        spec = bike.spec.brakes
        throttle, brake, steer = command.throttle, command.brake, command.steer
        # NaN fails every comparison, so it lands here too.
        if not (0.0 <= throttle <= 1.0 and 0.0 <= brake <= 1.0 and -1.0 <= steer <= 1.0):
            _hold(pedals, spec.fail_safe)
        elif not (race.started and bike.ridden):
            _hold(pedals, 1.0)
        else:
            if brake or pedals.brake_held:
                _select_reverse(pedals, spec, brake, footing.forward_mps)
            pedals.throttle = 0.0 if brake > spec.wins_above else throttle
            pedals.brake = 0.0 if pedals.reverse else brake
            pedals.steer = steer
            pedals.rear_brake = command.rear_brake
            pedals.boost = command.boost and race.boost


def _hold(pedals: Pedals, brake: float) -> None:
    pedals.throttle = pedals.steer = 0.0
    pedals.brake = brake
    pedals.rear_brake = pedals.boost = pedals.reverse = False
    pedals.brake_held = True  # a brake kept on from here is not a fresh press


def _select_reverse(pedals: Pedals, spec: BrakeSpec, brake: float, forward_mps: float) -> None:
    released_below, pressed_above = spec.fresh_press
    if brake < released_below:
        pedals.brake_held = pedals.reverse = False
    elif not pedals.brake_held:
        stopped = abs(forward_mps) < spec.stopped_mps
        # A light brake that is squeezed harder after stopping is a press; one that did the stopping is not.
        pedals.brake_held = brake > pressed_above or not stopped
        pedals.reverse = stopped and pedals.brake_held
