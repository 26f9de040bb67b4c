"""Snapshots as bytes: MessagePack, with classes by name. Reading one imports nothing and runs no code."""

import math
import random
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from enum import Enum
from functools import partial
from typing import Any

import msgspec
import numpy as np
from pyglm import glm

from components.rival import Route
from components.roles import Role, is_built_in, role_of
from systems.snapshot import Snapshot, find_kind
from systems.values import assemble, is_frozen, is_glm, members
from systems.world import World, kind_name

FORMAT = 1
MOST_EMPTY_ROWS = 1000  # an array with no numbers in it can have any shape, and cost nothing to write
MOST_AXES, PLAIN_DTYPE = 64, re.compile(r"[<>|=]?[A-Za-z]\d{0,6}(\[\w{1,9}\])?")
_COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
_FACTORIES = {kind.__name__: kind for kind in (int, float, list, set, dict)}
_GLM = {
    name: kind
    for name, kind in vars(glm).items()
    if isinstance(kind, type) and ("vec" in name or "quat" in name)
}


Finder = Callable[[str], type | None]  # a class, from its `kind_name`


class SnapshotError(ValueError):
    """A value that cannot be written, or bytes that do not fit the world."""


def to_bytes(snapshot: Snapshot, grid: Snapshot | None = None) -> bytes:
    """Given the race's `grid`, every setting that is still as it was there is left out."""
    entities = []
    for entity in snapshot.state:
        known = {type(part): part for part in grid.components(entity)} if grid else {}
        parts = [_pack_news(part, known.get(type(part))) for part in snapshot.components(entity)]
        entities.append((entity, [part for part in parts if part is not None]))
    return msgspec.msgpack.encode((FORMAT, snapshot.tick, snapshot.next_entity, entities))


def _pack_news(part: Any, known: Any) -> Any:
    if type(part) is Route or (role_of(part) is Role.SETTINGS and part == known):
        return None  # a route is long, and follows from the setup
    packed = pack(part)
    for name, value in members(part) if known is not None and is_built_in(type(part)) else ():
        if is_frozen(type(value)) and value == getattr(known, name):
            del packed[2][name]
    return packed


def from_bytes(content: bytes, world: World) -> Snapshot:
    """`world` is a race of the same setup on its grid. It supplies the classes, and settings left out."""
    try:
        layout = tuple[int, int, int, list[tuple[int, list[Any]]]]
        version, tick, next_entity, packed = msgspec.msgpack.decode(content, type=layout)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise SnapshotError(f"not a snapshot: {error}") from None
    if version != FORMAT:
        raise SnapshotError(f"snapshot format {version} is not one that this version reads ({FORMAT})")
    snapshot, find = Snapshot(tick, next_entity, {}, {}), partial(find_kind, world)
    for entity, parts in packed:
        known = {type(part): part for part in world.components(entity) if is_built_in(type(part))}
        found = [unpack(part, find, known) for part in parts if part is not None]
        merged = (known | {type(part): part for part in found}).values()
        snapshot.state[entity] = tuple(part for part in found if role_of(part) is Role.STATE)
        snapshot.settings[entity] = tuple(part for part in merged if role_of(part) is Role.SETTINGS)
    return snapshot


def pack(value: Any) -> Any:
    """Numbers and text stay as they are. Everything else becomes a list that begins with a tag."""
    kind = type(value)
    if kind is int:
        return value if -(2**63) <= value < 2**64 else ["int", hex(value)]
    if value is None or kind in (bool, float, str, bytes):
        return value
    if isinstance(value, Enum):
        return ["enum", kind_name(kind), pack(value.value)]
    if is_dataclass(kind):
        try:
            return ["record", kind_name(kind), {name: pack(member) for name, member in members(value)}]
        except SnapshotError as error:
            raise SnapshotError(f"{kind.__qualname__}: {error}") from None
    if kind in _COLLECTIONS.values():
        return [kind.__name__, *map(pack, value)]
    if kind in (dict, Counter):
        return [kind.__name__, *([pack(key), pack(item)] for key, item in value.items())]
    if is_glm(kind) and kind.__name__ in _GLM:
        return ["glm", kind.__name__, *value.to_list()]
    return _pack_rarity(value)


def _pack_rarity(value: Any) -> Any:
    if type(value) is slice:
        return ["slice", *(end if end is None else int(end) for end in (value.start, value.stop))]
    if type(value) is deque:
        return ["deque", value.maxlen, *map(pack, value)]
    if type(value) is defaultdict and value.default_factory in _FACTORIES.values():
        return ["defaultdict", getattr(value.default_factory, "__name__", ""), pack(dict(value))]
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return ["named", kind_name(type(value)), *map(pack, value)]
    if type(value) is random.Random:
        return ["Random", pack(value.getstate())]
    if isinstance(value, np.random.Generator) and type(value.bit_generator) is np.random.PCG64:
        return ["Generator", pack(value.bit_generator.state)]
    if isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
        return ["array", value.dtype.str, list(value.shape), value.tobytes()]
    raise SnapshotError(
        f"a {type(value).__qualname__} cannot be saved. Keep to dataclasses, enums, numbers, text, vectors "
        "and collections of them"
    )


def unpack(packed: Any, find: Finder, known: Mapping[type, Any] | None = None) -> Any:
    """A record takes any field that it lacks from the `known` one of its class."""
    try:
        return _unpack(packed, find, known)
    except SnapshotError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise SnapshotError(f"a saved value does not fit: {error}") from None


def _unpack(packed: Any, find: Finder, known: Mapping[type, Any] | None = None) -> Any:
    if type(packed) is not list:
        return packed
    tag, *rest = packed
    if tag in _COLLECTIONS:
        return _COLLECTIONS[tag](_unpack(item, find) for item in rest)
    if tag in ("dict", "Counter"):
        table = {_unpack(key, find): _unpack(item, find) for key, item in rest}
        return table if tag == "dict" else Counter(table)
    if tag == "glm":
        return _GLM[rest[0]](*map(float if rest[0][0] in "dvq" else int, rest[1:]))
    if tag == "record":
        kind = _kind(find, rest[0], is_dataclass)
        given = ((name, _unpack(member, find)) for name, member in rest[1].items())
        return assemble(kind, [*(members(known[kind]) if known and kind in known else ()), *given])
    if tag == "enum":
        return _kind(find, rest[0], lambda kind: issubclass(kind, Enum))(_unpack(rest[1], find))
    return _unpack_rarity(tag, rest, find)


def _unpack_rarity(tag: str, rest: list[Any], find: Finder) -> Any:
    match tag:
        case "int":
            return int(rest[0], 16)
        case "slice":
            return slice(*rest)
        case "deque":
            return deque((_unpack(item, find) for item in rest[1:]), rest[0])
        case "defaultdict":
            return defaultdict(_FACTORIES[rest[0]], _unpack(rest[1], find))
        case "named":
            kind = _kind(find, rest[0], lambda kind: issubclass(kind, tuple))
            return tuple.__new__(kind, [_unpack(item, find) for item in rest[1:]])
        case "Random":
            dice = random.Random()
            dice.setstate(_unpack(rest[0], find))
            return dice
        case "Generator":
            generator = np.random.default_rng()
            generator.bit_generator.state = _unpack(rest[0], find)
            return generator
        case "array":
            return _unpack_array(*rest)
    raise SnapshotError(f"a saved value has the unknown tag {tag!r}")


def _unpack_array(dtype: str, shape: list[int], content: bytes) -> Any:
    """NumPy would parse a dtype of any length, and multiply a shape of any kind."""
    if (
        not PLAIN_DTYPE.fullmatch(dtype)
        or len(shape) > MOST_AXES
        or any(type(size) is not int for size in shape)
    ):
        raise ValueError("an array has no plain type and shape")
    if math.prod(filter(None, shape)) > max(len(content), MOST_EMPTY_ROWS):
        raise ValueError("an array is larger than its content")
    return np.frombuffer(content, np.dtype(dtype)).reshape(shape).copy()[()]


def _kind(find: Finder, name: str, fits: Callable[[type], bool]) -> Any:
    kind = find(name)
    if kind is None or not fits(kind):
        raise SnapshotError(f"it needs the class {name!r}, which is not loaded")
    return kind
