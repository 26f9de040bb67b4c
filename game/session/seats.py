"""Where a rider's commands come from. A person's is a `systems.input.device_seat.DeviceSeat`."""

from dataclasses import dataclass, replace
from typing import Protocol

from components.bike import Assists
from components.command import Command
from components.controls import Controls
from game.replay.inputs import InputLog
from systems.world import World

SWITCHES = ("brake_assist", "closing_assist", "is_away")  # the fields of `Assists` that a seat may have too


class Seat(Protocol):
    def command(self, world: World, bike: int) -> Command:
        """For the tick that is about to be run. It only reads the world."""


def switches_of(seat: Seat | None) -> dict[str, bool]:
    """An assist that a seat has no switch for stays as the race was set up."""
    return {name: getattr(seat, name) for name in SWITCHES if hasattr(seat, name)}


@dataclass(slots=True)
class ReplaySeat:
    """Rides as a bike was ridden."""

    inputs: InputLog
    brake_assist: bool = True
    closing_assist: bool = True
    is_away: bool = False

    def command(self, world: World, bike: int) -> Command:
        inputs = self.inputs.at(world.tick)
        changes = {(kind, name): value for each, kind, name, value in inputs if each == bike}
        for name in SWITCHES:
            setattr(self, name, changes.get(("Assists", name), getattr(world.get(bike, Assists), name)))
        held = {name: value for (kind, name), value in changes.items() if kind == "Command"}
        return replace(world.get(bike, Controls).command, **held)
