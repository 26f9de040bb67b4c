"""A theme by its name, which may go on to name looks to lay over it: `forest/autumn/mist`."""

from dataclasses import dataclass, field, replace
from typing import Any

from components.theme import Colour, Scatter, Theme
from game.base import tuning
from game.base.errors import UserError, did_you_mean


@dataclass(frozen=True, slots=True)
class Look:
    """`data/looks.toml` explains each figure. None moves the land or anything solid."""

    light: dict[str, Any] = field(default_factory=dict)
    sky: dict[str, Any] = field(default_factory=dict)
    land: dict[str, Any] = field(default_factory=dict)
    horizon: dict[str, Any] = field(default_factory=dict)
    works: dict[str, Any] = field(default_factory=dict)
    paint: dict[str, tuple[Colour, ...]] = field(default_factory=dict)
    models: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Looks:
    palettes: dict[str, tuple[str, ...]]
    skies: dict[str, tuple[str, ...]]
    looks: dict[str, Look]


def load_theme(name: str) -> Theme:
    themes = tuning.names("themes")
    base, *wanted = [name] if name in themes else name.split("/")
    if base not in themes:
        raise UserError(f"unknown theme {base!r}. {did_you_mean(base, themes)}")
    theme = tuning.load(f"themes/{base}", Theme)
    for each in wanted:
        looks = tuning.load("looks", Looks).looks
        if each not in looks:
            raise UserError(f"unknown look {each!r}. {did_you_mean(each, looks)}")
        theme = _with_look(theme, looks[each])
    return theme


def seeded_theme(base: str, seed: int) -> str:
    """Each list is gone through in turn, so that seeds near each other never share both looks."""
    looks = tuning.load("looks", Looks)
    return "/".join([base, *(each[base][seed % len(each[base])] for each in (looks.palettes, looks.skies))])


def _with_look(theme: Theme, look: Look) -> Theme:
    def repainted(kind: Scatter) -> Scatter:
        name = kind.models[0]
        return replace(
            kind, colours=look.paint.get(name, kind.colours), models=look.models.get(name, kind.models)
        )

    def changed(table: str) -> Any:
        figures = getattr(look, table).items()
        return replace(getattr(theme, table), **{key: _frozen(value) for key, value in figures})

    tables = {table: changed(table) for table in ("light", "sky", "land", "horizon", "works")}
    return replace(theme, scatter=tuple(map(repainted, theme.scatter)), **tables)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
