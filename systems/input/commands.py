"""From a player's latched controls to the same command that a rival writes."""

import math

from components.command import Command
from components.controls import Action, Controls, Feel
from systems.maths import clamp, move_towards
from systems.world import World


def command_from_controls(world: World, dt: float) -> None:
    for _, controls, command in world.query(Controls, Command):
        feel = controls.feel
        down = controls.held | set(controls.taps)
        # A press that follows another too soon for a tick to see the release waits one tick.
        still_down = {
            Action.KICK_LEFT: command.kick_left,
            Action.KICK_RIGHT: command.kick_right,
            Action.RESET: command.reset,
        }
        controls.taps = [action for action in controls.taps if still_down.get(action)]
        down.difference_update(controls.taps)

        direction = (Action.RIGHT in down) - (Action.LEFT in down)
        controls.key_steer = ramp_steering(feel, controls.key_steer, direction, dt)
        command.steer = clamp(
            controls.key_steer + past_dead_zone(controls.stick, feel.stick_dead_zone), -1.0, 1.0
        )
        command.throttle = _pedal(
            Action.THROTTLE in down or controls.auto_throttle, controls.throttle_trigger, feel
        )
        command.brake = _pedal(Action.BRAKE in down, controls.brake_trigger, feel)
        command.rear_brake = Action.REAR_BRAKE in down
        command.boost = Action.BOOST in down
        command.kick_left = Action.KICK_LEFT in down
        command.kick_right = Action.KICK_RIGHT in down
        command.reset = Action.RESET in down


def ramp_steering(feel: Feel, steer: float, direction: int, dt: float) -> float:
    """Keys reach half lock quickly and full lock later, so that a tap is a small correction."""
    if direction == 0 or steer * direction < 0.0:
        return move_towards(steer, 0.0, dt / feel.key_centre_s)
    seconds = feel.key_half_lock_s if abs(steer) < 0.5 else feel.key_full_lock_s - feel.key_half_lock_s
    return move_towards(steer, float(direction), 0.5 * dt / max(seconds, dt))


def past_dead_zone(value: float, dead_zone: float) -> float:
    """Rescaled, so that there is no jump at the zone's edge and full travel is still 1."""
    return math.copysign(clamp((abs(value) - dead_zone) / (1.0 - dead_zone), 0.0, 1.0), value)


def _pedal(key_down: bool, trigger: float, feel: Feel) -> float:
    return 1.0 if key_down else past_dead_zone(trigger, feel.trigger_dead_zone)
