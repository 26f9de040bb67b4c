"""How a command enters the simulation."""

from dataclasses import replace

from components.bike import Assists
from components.command import PEDAL_STEPS, STEER_STEPS, Command, HeldActions
from components.controls import Controls
from components.events import Pressed
from components.race import Race
from systems.world import World


def command_from_controls(world: World, dt: float) -> None:
    for entity, controls, command in world.query(Controls, Command):
        if (assists := world.find(entity, Assists)) is None or not assists.is_away:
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


def notice_presses(world: World, dt: float) -> None:
    """Of the mods' actions, once everything that writes a command has had its turn."""
    for entity, command in world.query(Command) if world.single(Race).started else ():
        held = world.find(entity, HeldActions)
        if held is None and command.actions:
            world.add(entity, held := HeldActions())
        if held is not None and held.names != command.actions:
            for action in command.actions:
                if action not in held.names:
                    world.send(Pressed(entity, action))
            held.names = command.actions
