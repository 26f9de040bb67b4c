"""Where a rider's commands come from. A person's is a `systems.input.device_seat.DeviceSeat`."""

from dataclasses import dataclass, replace
from typing import Protocol

from components.bike import Assists
from components.command import Command
from components.controls import Controls
from game.replay.inputs import InputLog
from systems.world import World


class Seat(Protocol):
    brake_assist: bool

    def command(self, world: World, bike: int) -> Command:
        """For the tick that is about to be run. It only reads the world."""


@dataclass(slots=True)
class ReplaySeat:
    """Rides as a bike was ridden."""

    inputs: InputLog
    brake_assist: bool = True

    def command(self, world: World, bike: int) -> Command:
        inputs = self.inputs.at(world.tick)
        changes = {(kind, name): value for each, kind, name, value in inputs if each == bike}
        self.brake_assist = changes.get(("Assists", "brake_assist"), world.get(bike, Assists).brake_assist)
        held = {name: value for (kind, name), value in changes.items() if kind == "Command"}
        return replace(world.get(bike, Controls).command, **held)
