"""Reaching any value inside a component, to read it or to change it."""

import types
import typing
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, is_dataclass
from enum import Enum
from typing import Any

import numpy as np

from game.mods.kinds import hints_of
from systems.values import assemble, is_frozen, is_glm, members, plain
from systems.world import World, kind_name

Step = tuple[bool, Any]  # whether it is an attribute, and its name, index or key


@dataclass(frozen=True, slots=True)
class FieldPath:
    entity: int
    kind: str  # by name, so that it outlasts the reloading of a mod
    steps: tuple[Step, ...] = ()

    def __str__(self) -> str:
        steps = (f".{key}" if is_attribute else f"[{key}]" for is_attribute, key in self.steps)
        return self.kind.rpartition(":")[2].rpartition(".")[2] + "".join(steps)

    def then(self, step: Step) -> "FieldPath":
        return FieldPath(self.entity, self.kind, (*self.steps, step))

    def read(self, parts: Sequence[object]) -> Any:
        """`parts` are the entity's components. Raises LookupError if the value is not there now."""
        value: Any = next((part for part in parts if kind_name(type(part)) == self.kind), None)
        try:
            for step in self.steps:
                value = inside(value, step)
        except (AttributeError, TypeError) as error:
            raise LookupError(str(self)) from error
        return value

    def write(self, world: World, value: Any) -> None:
        """Frozen records are replaced, never changed: other races share them."""
        component = FieldPath(self.entity, self.kind).read(world.components(self.entity))
        if component is not None and (changed := _with(component, self.steps, value)) is not component:
            world.add(self.entity, changed)


def children(value: Any) -> Sequence[Step] | None:
    """The steps into a value, or None for one that has no inside."""
    if isinstance(value, Enum | str | bytes | type) or callable(value):
        return None
    if isinstance(value, dict):
        return [(False, key) for key in value]
    if isinstance(value, list | tuple | deque | set | frozenset) or (
        isinstance(value, np.ndarray) and value.ndim
    ):
        return [(False, index) for index in range(len(value))]
    if is_glm(type(value)):
        axes = "xyzw"[: len(value)] if hasattr(value, "x") else ""  # a matrix has none
        return [(True, axis) for axis in "wxyz" if axis in axes] or None
    if type(value).__module__.startswith(("pymunk", "numpy", "random")):
        return None
    return [(True, name) for name, _ in members(value)] or None


def inside(value: Any, step: Step) -> Any:
    is_attribute, key = step
    if is_attribute:
        return getattr(value, key)
    if isinstance(value, set | frozenset):
        return sorted(value, key=lambda item: repr(plain(item)))[key]
    if isinstance(value, dict) and key not in value:  # a defaultdict would grow
        raise KeyError(key)
    return value[key]


def _with(owner: Any, steps: tuple[Step, ...], value: Any) -> Any:
    """Records that can change are changed in place. Anything else is copied, as it may be shared."""
    if not steps:
        return value
    (is_attribute, key), old, kind = steps[0], inside(owner, steps[0]), type(owner)
    new = _with(old, steps[1:], value)
    if is_attribute and is_frozen(kind):
        return assemble(kind, [*members(owner), (key, new)])
    if is_attribute:
        owner = kind(owner) if is_glm(kind) else owner
        setattr(owner, key, new)
        return owner
    if isinstance(owner, set | frozenset):
        return owner - {old} | {new}
    if isinstance(owner, tuple):
        return tuple.__new__(kind, (*owner[:key], new, *owner[key + 1 :]))
    owner = owner.copy()
    owner[key] = new
    return owner


def when_set(owner: Any, step: Step) -> Any:
    """For a field declared as `X | None`, a first value of X. Otherwise None."""
    hint = hints_of(type(owner)).get(step[1]) if step[0] and is_dataclass(owner) else None
    options = typing.get_args(hint) if typing.get_origin(hint) in (types.UnionType, typing.Union) else ()
    if type(None) in options:
        kind = next(each for each in options if each is not type(None))
        with suppress(TypeError):
            return next(iter(kind)) if isinstance(kind, type) and issubclass(kind, Enum) else kind()
    return None
