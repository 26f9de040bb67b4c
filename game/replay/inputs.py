"""Everything that the seats put into a race, tick by tick, so that it can be put in again."""

from collections.abc import Mapping
from typing import Any

from components.bike import Assists
from components.command import Command
from components.controls import Controls
from game.replay.records import Input, Sealed, seal, unseal
from systems.values import members
from systems.world import World


class InputLog:
    def __init__(self, by_tick: dict[int, Sealed] | None = None) -> None:
        self.by_tick = {} if by_tick is None else by_tick

    def at(self, tick: int) -> list[Input]:
        inputs = unseal(self.by_tick[tick]) if tick in self.by_tick else []
        return [
            (bike, kind, name, tuple(value) if type(value) is list else value)
            for bike, kind, name, value in inputs
        ]

    def note(self, tick: int, inputs: list[Input]) -> None:
        """Whatever had been noted from this tick on is dropped."""
        while self.by_tick and next(reversed(self.by_tick)) >= tick:
            self.by_tick.popitem()
        if inputs:
            self.by_tick[tick] = seal(inputs)


def inputs_for(world: World, bike: int, command: Command, switches: Mapping[str, bool]) -> list[Input]:
    """Only what differs from the last tick. Nothing, once a rival has taken the bars."""
    wanted: list[tuple[type, str, Any]] = [(Command, name, value) for name, value in members(command)]
    wanted += [(Assists, name, is_on) for name, is_on in switches.items()]
    return [
        (bike, kind.__name__, name, value)
        for kind, name, value in wanted
        if (part := _target(world, bike, kind.__name__)) is not None and getattr(part, name) != value
    ]


def apply_inputs(world: World, inputs: list[Input]) -> None:
    for bike, kind, name, value in inputs:
        if (part := _target(world, bike, kind)) is not None:
            setattr(part, name, value)


def _target(world: World, bike: int, kind: str) -> object:
    if kind == Assists.__name__:
        return world.find(bike, Assists)
    return controls.command if (controls := world.find(bike, Controls)) else None
