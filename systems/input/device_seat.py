"""From a person's keys, sticks and triggers to the same command that a rival writes."""

import math
from dataclasses import dataclass, field

from components.clock import TICK_S
from components.command import Command
from components.controls import MOD_PREFIX, Action, Controls, Feel
from systems.maths import clamp, move_towards
from systems.world import World


@dataclass(slots=True)
class DeviceSeat:
    """Devices write it in every frame, and a session reads it in every tick."""

    feel: Feel
    auto_throttle: bool = False
    brake_assist: bool = True
    closing_assist: bool = True
    held: set[str] = field(default_factory=set)
    taps: list[str] = field(default_factory=list)  # presses that no tick has seen yet
    stick: float = 0.0
    throttle_trigger: float = 0.0
    brake_trigger: float = 0.0
    key_steer: float = 0.0

    def command(self, world: World, bike: int) -> Command:
        feel, last, down = self.feel, world.get(bike, Controls).command, self.held | set(self.taps)
        # A press that follows another too soon for a tick to see the release waits one tick.
        still_down: dict[str, bool] = {
            Action.KICK_LEFT: last.kick_left,
            Action.KICK_RIGHT: last.kick_right,
            Action.SWING: last.swing,
            Action.GUARD: last.guard,
            Action.RESET: last.reset,
            **{MOD_PREFIX + name: True for name in last.actions},
        }
        self.taps = [action for action in self.taps if still_down.get(action)]
        down.difference_update(self.taps)

        direction = (Action.RIGHT in down) - (Action.LEFT in down)
        self.key_steer = ramp_steering(feel, self.key_steer, direction, TICK_S)
        return Command(
            throttle=_pedal(Action.THROTTLE in down or self.auto_throttle, self.throttle_trigger, feel),
            brake=_pedal(Action.BRAKE in down, self.brake_trigger, feel),
            steer=clamp(self.key_steer + past_dead_zone(self.stick, feel.stick_dead_zone), -1.0, 1.0),
            rear_brake=Action.REAR_BRAKE in down,
            boost=Action.BOOST in down,
            kick_left=Action.KICK_LEFT in down,
            kick_right=Action.KICK_RIGHT in down,
            reset=Action.RESET in down,
            swing=Action.SWING in down,
            guard=Action.GUARD in down,
            actions=tuple(
                sorted(each.removeprefix(MOD_PREFIX) for each in down if each.startswith(MOD_PREFIX))
            ),
        )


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
