"""Copying and comparing whatever components hold, with no knowledge of any one component."""

import copy
import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any, TypeVar

import numpy as np
from pyglm import glm

T = TypeVar("T")

_caches: list[Any] = []
_ATOMS = frozenset({type(None), bool, int, float, str, bytes})


def cached_by_kind(function: Callable[[Any], T]) -> Callable[[Any], T]:
    _caches.append(cached := cache(function))
    return cached


def forget_kinds() -> None:
    """A mod has new classes each time that it is loaded, and the old ones would be kept for ever."""
    for each in _caches:
        each.cache_clear()


def is_frozen(kind: type) -> bool:
    return is_dataclass(kind) and kind.__dataclass_params__.frozen  # type: ignore[attr-defined]


def is_glm(kind: type) -> bool:
    return kind.__module__ in ("glm", "pyglm.glm")


def members(record: Any) -> Iterator[tuple[str, Any]]:
    """The name and value of each field of a dataclass, or each attribute of another object."""
    if is_dataclass(record):
        return ((name, getattr(record, name)) for name in _field_names(type(record)))
    slots = (name for kind in type(record).__mro__ for name in getattr(kind, "__slots__", ()))
    names = (*getattr(record, "__dict__", ()), *(name for name in slots if not name.startswith("__")))
    return ((name, getattr(record, name)) for name in names if hasattr(record, name))


def assemble(kind: type[T], values: Iterable[tuple[str, Any]]) -> T:
    """An instance with these fields, without running its code. Fields that are new take their defaults."""
    record, given = object.__new__(kind), dict(values)
    if is_dataclass(kind):
        given = {
            each.name: given[each.name] if each.name in given else _default(kind, each)
            for each in fields(kind)
        }
    for name, value in given.items():
        object.__setattr__(record, name, value)
    return record


def _default(kind: type, field: Any) -> Any:
    if field.default_factory is not MISSING:
        return field.default_factory()
    if field.default is MISSING:
        raise LookupError(f"{kind.__qualname__}.{field.name} is new, and has no default")
    return field.default


def clone(value: T) -> T:
    """A deep copy that shares whatever cannot change. About ten times as fast as `copy.deepcopy`."""
    kind: type = type(value)
    return value if kind in _ATOMS else _cloner(kind)(value)


@cached_by_kind
def _cloner(kind: type) -> Callable[[Any], Any]:
    if issubclass(kind, Enum) or is_frozen(kind):
        return lambda value: value
    if is_glm(kind):
        return kind
    if kind in (list, tuple, set):
        return lambda items: kind(items if _are_atoms(items) else map(clone, items))
    if kind is dict:
        return _clone_table
    if not is_dataclass(kind):
        return _copy_if_possible
    names = _field_names(kind)

    def clone_record(record: Any) -> Any:
        twin: Any = object.__new__(kind)
        for name in names:
            value = getattr(record, name)
            setattr(twin, name, value if (its := type(value)) in _ATOMS else _cloner(its)(value))
        return twin

    return clone_record


def _clone_table(table: dict[Any, Any]) -> dict[Any, Any]:
    return table.copy() if _are_atoms(table.values()) else {key: clone(item) for key, item in table.items()}


def _are_atoms(values: Iterable[Any]) -> bool:
    return _ATOMS.issuperset(map(type, values))


def _copy_if_possible(value: Any) -> Any:
    try:
        return copy.deepcopy(value)
    except TypeError:  # an open file, a generator: it is shared, and the rewind test will say so
        return value


@cached_by_kind
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind))


def plain(value: Any) -> object:
    """Lists, tuples, numbers and text, whose `repr` is exact and the same in every process."""
    if type(value) in _ATOMS:
        return value
    if is_glm(type(value)):  # by element: a vector's own repr keeps only six digits
        return [plain(item) for item in value] if type(value) is glm.array else value.to_list()
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, int | float | str | bytes):
        return value
    if isinstance(value, dict):
        return [[plain(key), plain(item)] for key, item in value.items()]
    if isinstance(value, set | frozenset):
        return sorted((plain(item) for item in value), key=repr)
    if isinstance(value, list | tuple | deque):
        return [plain(item) for item in value]
    if isinstance(value, random.Random):
        return plain(value.getstate())
    if isinstance(value, np.random.Generator):
        return plain(value.bit_generator.state)
    return [(name, plain(member)) for name, member in members(value)]
