"""How a command enters the simulation."""

from dataclasses import replace

from components.command import PEDAL_STEPS, STEER_STEPS, Command
from components.controls import Controls
from systems.world import World


def command_from_controls(world: World, dt: float) -> None:
    for _, controls, command in world.query(Controls, Command):
        copy_command(controls.command, command)


def copy_command(source: Command, target: Command) -> None:
    for name in Command.__match_args__:
        setattr(target, name, getattr(source, name))


def quantised(command: Command) -> Command:
    throttle, brake = (to_step(pedal, PEDAL_STEPS) for pedal in (command.throttle, command.brake))
    return replace(command, throttle=throttle, brake=brake, steer=to_step(command.steer, STEER_STEPS))


def to_step(value: float, steps: int) -> float:
    """NaN, and anything else that is out of range, is left for the pedals to refuse."""
    return round(value * steps) / steps if -1.0 <= value <= 1.0 else value
