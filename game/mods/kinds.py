"""Whether a value is what its annotation says."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from game.base.errors import did_you_mean
from game.mods.failures import ModError
from systems.values import cached_by_kind, is_glm

LARGEST = 1e12  # whose square is still nowhere near overflowing


@cached_by_kind
def hints_of(kind: type) -> dict[str, Any]:
    """A dataclass's fields. An annotation that cannot be worked out allows anything."""
    try:
        hints = get_type_hints(kind)
    except Exception:
        hints = {}
    return {each.name: hints.get(each.name, Any) for each in fields(kind)}


def fits(value: Any, hint: Any) -> bool:
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(fits(value, each) for each in inner)
    if origin is Literal:
        return value in inner
    if hint is float:
        return isinstance(value, int | float)
    kind = origin or hint
    if hint is Any or not isinstance(kind, type):
        return True
    try:
        return isinstance(value, kind) and (not inner or _items_fit(value, kind, inner))
    except TypeError:  # a protocol, or a typed dictionary
        return True


def _items_fit(value: Any, kind: type, inner: tuple[Any, ...]) -> bool:
    if kind is tuple and inner[-1] is not ...:
        return len(value) == len(inner) and all(map(fits, value, inner))
    if isinstance(value, Mapping):
        return all(fits(key, inner[0]) and fits(item, inner[-1]) for key, item in value.items())
    return not isinstance(value, Sequence | set | frozenset) or all(fits(item, inner[0]) for item in value)


def is_finite(value: Any) -> bool:
    if isinstance(value, int | float):
        return -LARGEST < value < LARGEST
    if isinstance(value, list | tuple) or is_glm(type(value)):
        return all(map(is_finite, value))
    return not is_dataclass(value) or all(is_finite(getattr(value, each.name)) for each in fields(value))


def check_value(what: str, value: object, hint: Any) -> None:
    if hint is float and type(value) is float and -LARGEST < value < LARGEST:
        return  # by far the commonest case: a finite number
    if not fits(value, hint):
        raise ModError(f"{what} must be {_in_words(hint)}, not {value!r:.60}")
    if not is_finite(value):
        raise ModError(f"{what} must be finite, not {value!r:.60}")


def check_known(what: str, name: object, known: Collection[str], cure: str = "") -> None:
    if not (isinstance(name, str) and name in known):
        hint = did_you_mean(str(name), known) if known else cure
        raise ModError(f"there is no {what} called {name!r:.60}. {hint}")


def check_record(record: object) -> None:
    kind: type = type(record)
    for name, hint in hints_of(kind).items():
        check_value(f"{kind.__name__}.{name}", getattr(record, name), hint)


def _in_words(hint: Any) -> str:
    words = {float: "a number", int: "a whole number", str: "text", bool: "True or False"}
    if hint in words:
        return words[hint]
    if get_origin(hint) is Literal:
        *first, last = map(repr, get_args(hint))
        return f"{', '.join(first)} or {last}" if first else last
    if isinstance(hint, type):
        return "a Vec" if is_glm(hint) else f"{'one of' if issubclass(hint, Enum) else 'a'} {hint.__name__}"
    return str(hint).replace("typing.", "").replace("collections.abc.", "")
