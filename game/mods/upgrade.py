"""Carrying a mod's state over to its edited code.

It is a three-way merge. A value that the race has changed is kept, so long as it fits its field. One that is
still as the old code set it up becomes what the new code would have set up.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields, is_dataclass
from enum import Enum
from types import ModuleType
from typing import Any

from components.props import Origin
from components.roles import is_view_only
from game.mods.kinds import fits, hints_of
from systems.values import assemble, clone, members, plain
from systems.world import World, kind_name

Parts = dict[str, Any]  # components, by the names of their classes


@dataclass(frozen=True, slots=True)
class InitialState:
    """What a mod's start hooks set up."""

    spawned: dict[int, Parts]  # by `Origin.start_number`
    added: dict[int, Parts]  # to the game's own entities


def initial_state(world: World, mod: str, package: str) -> InitialState:
    initial = InitialState({}, {})
    for entity, parts in world.entities():
        origin = world.find(entity, Origin)
        if origin is None:
            if own := [part for part in parts if _belongs(type(part), package)]:
                initial.added[entity] = _by_name([clone(part) for part in own])
        elif origin.mod == mod and origin.start_number is not None:
            copies = [clone(part) for part in parts if part is not origin]
            initial.spawned[origin.start_number] = _by_name(copies)
    return initial


def classes_of(modules: Iterable[ModuleType]) -> dict[str, type]:
    def inside(holder: object, module: str) -> Iterator[type]:
        for each in vars(holder).values():
            if isinstance(each, type) and each.__module__ == module and each is not holder:
                yield each
                if each.__qualname__.startswith(getattr(holder, "__qualname__", "")):
                    yield from inside(each, module)

    return {kind_name(kind): kind for module in modules for kind in inside(module, module.__name__)}


class Upgrade:
    def __init__(self, mod: str, package: str, classes: dict[str, type]) -> None:
        self._mod, self._package, self._classes = mod, package, classes

    def apply(self, world: World, old: InitialState, new: InitialState) -> None:
        for entity, parts in world.entities():
            origin = world.find(entity, Origin)
            number = origin.start_number if origin is not None and origin.mod == self._mod else None
            if number is not None and number not in new.spawned:
                world.despawn(entity)
            elif number is not None:
                self._merge_entity(world, entity, old.spawned.get(number, {}), new.spawned[number])
            elif entity in new.added or any(_belongs(type(part), self._package) for part in parts):
                self._merge_entity(world, entity, old.added.get(entity, {}), new.added.get(entity, {}))
        for number in sorted(new.spawned.keys() - old.spawned.keys()):
            made = [clone(part) for part in new.spawned[number].values()]
            world.spawn(*made, Origin(self._mod, number, view_only=all(map(is_view_only, made))))
        world.kinds.update(self._classes)

    def _merge_entity(self, world: World, entity: int, old: Parts, new: Parts) -> None:
        live = _by_name(list(world.components(entity)))
        for name, part in live.items():
            if name in old or name in new or _belongs(type(part), self._package):
                world.remove(entity, type(part))
                if name in old and name not in new:
                    continue
                try:
                    world.add(entity, self._merge(part, old.get(name), new.get(name)))
                except LookupError:  # its class has gone, or has a new field with no default
                    origin = live.get(kind_name(Origin))
                    if origin is not None and origin.mod == self._mod and origin.start_number is None:
                        world.despawn(entity)  # no code is left that would look after it
                        return
        arrivals = [clone(part) for name, part in new.items() if name not in old and name not in live]
        world.add(entity, *arrivals)

    def _merge(self, live: Any, old: Any = None, new: Any = None) -> Any:
        kind = type(new) if new is not None else self._class_now(type(live))
        ours, values = dict(members(live)), {}
        before = _defaults(type(live)) if old is None else dict(members(old))
        after = _defaults(kind) if new is None else dict(members(new))
        for name, hint in hints_of(kind).items():
            if name in after:
                values[name] = clone(after[name])
            with suppress(LookupError):
                is_untouched = name in before and name in after and plain(ours[name]) == plain(before[name])
                if not is_untouched and fits(kept := self._carry(ours[name]), hint):
                    values[name] = kept
        return assemble(kind, values.items())

    def _carry(self, value: Any) -> Any:
        kind = type(value)
        if kind in (list, tuple, set, frozenset):
            return kind(map(self._carry, value))
        if kind is dict:
            return {self._carry(key): self._carry(item) for key, item in value.items()}
        if not _belongs(kind, self._package):
            return value
        now: Any = self._class_now(kind)
        if isinstance(value, Enum):
            return now[value.name]
        if is_dataclass(value) and is_dataclass(now):
            return self._merge(value)
        if isinstance(value, tuple) and getattr(now, "_fields", None) == getattr(kind, "_fields", ()):
            return now(*map(self._carry, value))
        raise LookupError(kind)

    def _class_now(self, kind: type) -> type:
        return self._classes[kind_name(kind)] if _belongs(kind, self._package) else kind


def _belongs(kind: type, package: str) -> bool:
    return kind.__module__.partition(".")[0] == package


def _by_name(parts: list[Any]) -> Parts:
    return {kind_name(type(part)): part for part in parts}


def _defaults(kind: type) -> dict[str, Any]:
    made = {each.name: each.default_factory() for each in fields(kind) if each.default_factory is not MISSING}
    return {each.name: each.default for each in fields(kind) if each.default is not MISSING} | made
