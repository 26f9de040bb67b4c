"""Everything that people put into a race, tick by tick, so that it can be put in again."""

from typing import Any

from components.bike import Assists
from components.command import Command
from components.controls import Controls, Player
from game.replay.records import Input, Sealed, seal, unpack_built_in, unseal
from systems.snapshot_codec import pack
from systems.values import clone, members
from systems.world import World

# Devices write the first, the options screen the first two, and a bot the third.
WRITTEN_FROM_OUTSIDE = {kind.__name__: kind for kind in (Controls, Assists, Command)}


class InputLog:
    """An input is any field of those components that is not as the last tick left it."""

    def __init__(self, world: World, by_tick: dict[int, Sealed] | None = None) -> None:
        self.by_tick = {} if by_tick is None else by_tick
        self._world = world
        self._left: list[tuple[int, Any]] = []
        self.settle()

    def settle(self) -> None:
        """After a tick, or after restoring a snapshot."""
        self._left = [
            (entity, clone(part))
            for kind in WRITTEN_FROM_OUTSIDE.values()
            for entity, _, part in self._world.query(Player, kind)
        ]

    def note(self) -> None:
        """Before a tick that is new."""
        changes: list[Input] = []
        for entity, left in self._left:
            part = self._world.find(entity, type(left))
            if part is not None and part != left:
                changes.extend(
                    (entity, type(part).__name__, name, pack(value))
                    for name, value in members(part)
                    if value != getattr(left, name)
                )
        if changes:
            self.by_tick[self._world.tick] = seal(changes)

    def repeat(self) -> None:
        """Before a tick that is being run again. Whatever the devices have written since is overruled."""
        world = self._world
        for entity, left in self._left:
            if (part := world.find(entity, type(left))) is not None and part != left:
                for name, value in members(left):
                    setattr(part, name, value)
        changes: list[Input] = unseal(self.by_tick[world.tick]) if world.tick in self.by_tick else []
        for entity, kind, name, packed in changes:
            if (part := world.find(entity, WRITTEN_FROM_OUTSIDE[kind])) is not None:
                setattr(part, name, unpack_built_in(packed))

    def forget_from(self, tick: int) -> None:
        while self.by_tick and next(reversed(self.by_tick)) >= tick:
            self.by_tick.popitem()
