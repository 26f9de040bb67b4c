"""The simulation's state, captured and put back. It comes from dataclass fields, so it covers mods too."""

import hashlib
import sys
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from components.roles import ROLES, Role, role_of
from systems.values import clone, is_frozen, members, plain
from systems.world import FIRST_VIEW_ENTITY, World

ByEntity = dict[int, tuple[Any, ...]]
SIMULATED = (Role.STATE, Role.SETTINGS)

# Most entities are the track's, so the others are picked out once for each shape of a world.
_sorted: WeakKeyDictionary[World, tuple[int, dict[Role, ByEntity]]] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Taken between two ticks. It shares nothing that can change, so it can be restored again and again."""

    tick: int
    next_entity: int
    state: ByEntity
    settings: ByEntity  # not copied: one table serves every snapshot until a setting is replaced

    def components(self, entity: int) -> tuple[Any, ...]:
        return self.state.get(entity, ()) + self.settings.get(entity, ())


@dataclass(frozen=True, slots=True)
class Difference:
    tick: int
    entity: int
    component: str
    field: str  # empty when only one side has the component
    expected: object
    found: object


def capture(world: World) -> Snapshot:
    state = {entity: tuple(map(clone, parts)) for entity, parts in with_role(world, Role.STATE).items()}
    return Snapshot(world.tick, world.next_entity, state, with_role(world, Role.SETTINGS))


def restore(world: World, snapshot: Snapshot) -> None:
    """Put a world back as it was, or bring a new one of the same setup to that point.

    Entities keep their numbers, and components that the world still has keep their identity. The track and
    view-only components are left alone. A reloaded mod's come back as they were, for it to upgrade.
    """
    for entity in with_role(world, Role.STATE).keys() - snapshot.state.keys():
        world.despawn(entity)
    for entity in snapshot.state:
        present = {type(part): part for part in world.components(entity) if role_of(part) in SIMULATED}
        arrivals = []
        for part in snapshot.components(entity):
            current = present.pop(type(part), None)
            if current is None or is_frozen(type(part)):
                arrivals += [] if current is part else [clone(part)]
            else:
                for name, value in members(part):
                    setattr(current, name, clone(value))
        if present:
            world.remove(entity, *present)
        if arrivals:
            world.spawn_as(entity, *arrivals)
    world.tick, world.next_entity = snapshot.tick, snapshot.next_entity
    world.swap_events({})


def with_role(world: World, role: Role) -> ByEntity:
    """The state or the settings. They are the live components, not copies."""
    shape, found = _sorted.get(world, (-1, {}))
    if shape != world.shape:
        found = {each: {} for each in SIMULATED}
        _sorted[world] = world.shape, found
        for entity in world.entities_with_more_than({kind for kind in ROLES if ROLES[kind] is Role.TRACK}):
            for part in world.components(entity) if entity < FIRST_VIEW_ENTITY else ():
                if (table := found.get(role_of(part))) is not None:
                    table[entity] = (*table.get(entity, ()), part)
    return found[role]


def state_hash(world: World) -> str:
    """Of everything that can change."""
    entities = (
        sorted((type(part).__qualname__, plain(part)) for part in parts if not is_frozen(type(part)))
        for parts in with_role(world, Role.STATE).values()
    )
    state = [world.tick, *(parts for parts in entities if parts)]
    return hashlib.sha256(repr(state).encode()).hexdigest()[:32]


def compare(expected: Snapshot, found: Snapshot) -> Difference | None:
    """The first field, in entity order, that is not the same down to the last bit."""
    for entity in sorted(expected.state.keys() | found.state.keys()):
        ours, theirs = (
            {type(part).__qualname__: part for part in each.state.get(entity, ())}
            for each in (expected, found)
        )
        for name in sorted(ours.keys() | theirs.keys()):
            if name not in ours or name not in theirs:
                states = ("present" if name in side else "absent" for side in (ours, theirs))
                return Difference(expected.tick, entity, name, "", *states)
            for field, value in members(ours[name]):
                other = getattr(theirs[name], field, None)
                if value is not other and repr(plain(value)) != repr(plain(other)):
                    return Difference(expected.tick, entity, name, field, plain(value), plain(other))
    return None


def find_kind(world: World, name: str) -> type | None:
    """The class that goes by this name now. Nothing is imported to find it."""
    if name in world.kinds:
        return world.kinds[name]
    module, _, path = name.partition(":")
    found: Any = sys.modules.get(module)
    for step in path.split("."):
        found = getattr(found, "__dict__", {}).get(step)
    return found if isinstance(found, type) else None
