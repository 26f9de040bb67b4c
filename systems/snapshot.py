"""The simulation's state as plain values, derived from the components' dataclass fields."""

import hashlib
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from systems.world import World


def snapshot(world: World) -> list[object]:
    """Everything that can change. Frozen components are settings, and view components belong to frames."""
    entities = (
        sorted((type(part).__qualname__, plain(part)) for part in parts if _is_state(part))
        for _, parts in world.entities()
    )
    return [world.tick, *(parts for parts in entities if parts)]


def state_hash(world: World) -> str:
    return hashlib.sha256(repr(snapshot(world)).encode()).hexdigest()[:32]


def _is_state(component: Any) -> bool:
    return not component.__dataclass_params__.frozen and not getattr(component, "view_only", False)


def plain(value: Any) -> object:
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, int | float | str):
        return value
    if is_dataclass(value):
        return [(each.name, plain(getattr(value, each.name))) for each in fields(value)]
    if isinstance(value, dict):
        return [plain(item) for item in value.items()]
    # Vectors go by element too: their own repr keeps only six digits.
    return [plain(item) for item in (sorted(value) if isinstance(value, set) else value)]
