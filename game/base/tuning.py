"""The figures in `data/`, as typed records."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from components.clock import TICK_HZ
from game.base.files import check_format, decode, parse_toml, read_text
from game.base.paths import bundled

T = TypeVar("T")

_offered: dict[str, Any] = {}


def load(name: str, kind: type[T]) -> T:
    """Read `data/<name>.toml`. The records are frozen, so every race shares them."""
    record: T = _offered[name] if name in _offered else _load(name, kind)  # type: ignore[arg-type]
    return record


def names(folder: str) -> list[str]:
    """The game's own, and any that mods have offered."""
    offered = (name.removeprefix(f"{folder}/") for name in _offered if name.startswith(f"{folder}/"))
    return sorted([*_bundled_names(folder), *offered])


def own_names(folder: str) -> list[str]:
    """Only the game's own."""
    return [name for name in names(folder) if not is_offered(f"{folder}/{name}")]


def offer(name: str, record: object) -> None:
    """Let a mod's bike or theme be loaded by name. It is never withdrawn, as a built track may name it."""
    _offered[name] = record


def offered() -> dict[str, object]:
    """For handing on to another process, which has loaded no mods."""
    return dict(_offered)


def is_offered(name: str) -> bool:
    return name in _offered


@cache
def _bundled_names(folder: str) -> tuple[str, ...]:
    return tuple(path.stem for path in (bundled("data") / folder).glob("*.toml"))


@cache
def _load(name: str, kind: type) -> Any:
    path = bundled("data") / f"{name}.toml"
    text = read_text(path)
    return decode(path, with_ticks(_document(path, text)), kind, text)


def _document(path: Path, text: str) -> dict[str, Any]:
    """A file that is `based_on` another in its folder lists only what differs."""
    document = parse_toml(path, text)
    check_format(path, document)
    if "based_on" not in document:
        return document
    base = path.with_stem(str(document.pop("based_on")))
    return _merged(parse_toml(base, read_text(base)), document)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    tables = (key for key in changes if isinstance(changes[key], dict) and isinstance(base.get(key), dict))
    return base | changes | {key: _merged(base[key], changes[key]) for key in tables}


def with_ticks(table: dict[str, Any]) -> dict[str, Any]:
    """Offer every time `x_s` as `x_ticks` too. Each record takes the form that it declares."""
    converted = {key: with_ticks(value) if isinstance(value, dict) else value for key, value in table.items()}
    for key, value in table.items():
        if key.endswith("_s") and isinstance(value, int | float):
            converted[f"{key.removesuffix('_s')}_ticks"] = round(value * TICK_HZ)
    return converted
