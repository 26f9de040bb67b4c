"""A mod's bike or theme: one of the game's, with some figures changed."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec

from components.clock import TICK_HZ
from components.fight_rules import StrikeRule
from components.specs import BikeSpec
from components.theme import LandmarkKinds, Theme
from game.base import tuning
from game.base.errors import UserError, did_you_mean
from game.base.files import check_format, decode, in_plain_words, locate, parse_toml, read_text
from game.mods.failures import ModError
from game.mods.kinds import hints_of, is_finite

T = TypeVar("T")
Figures = Mapping[str, Any] | str | Path

THEME_SPANS = ("snow_m", "road_gap_m", "scale", "altitude_m")
THEME_RANGES = {
    "sun_height_deg": (1, 89),
    "sun_strength": (0, 50),
    "height_m": (1, 1e4),
    "spacing_m": (0.5, 1e5),
    "cliff_m": (0, 1e3),
    "fall": (0, 3),
}
THEME_RANGES |= dict.fromkeys(("haze_m", "hill_size_m", "rise_over_m", "size_m"), (10, 1e6))
THEME_RANGES |= dict.fromkeys(("cloud_cover", "canopy", "wetness", "level", "clearings", "far_share"), (0, 1))
THEME_RANGES |= dict.fromkeys(("rain", "lamplight"), (0, 1))
STRIKE_RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(("windup_ticks", "active_ticks", "recovery_ticks"), (1, 5 * TICK_HZ)),
    **dict.fromkeys(("grace_ticks", "stagger_ticks"), (0, 10 * TICK_HZ)),
    **dict.fromkeys(("stability_cost", "bruise", "scrub_per_s"), (0, 1)),
    **{"across_m": (0, 10), "along_m": (0.1, 10), "push_mps": (-20, 20)},
}
BIKE_FACTOR = 20.0  # how far from the stock figure a bike's may be, either way
MAY_BE_ZERO = ("loss", "extra", "drag", "rolling", "heat", "wear_per", "drain", "refill", "forgive", "rear")
RATES = ("heat_per", "wear_per", "cooling", "as_slip", "boost_s")  # whose effects are bounded
MOST_RATE = 5.0


def read_figures(figures: Figures, folder: Path) -> dict[str, Any]:
    if isinstance(figures, Mapping):
        return dict(figures)
    path = folder / figures
    document = parse_toml(path, read_text(path))
    check_format(path, document)
    return {key: value for key, value in document.items() if key != "format"}


def read_record(path: Path, kind: type[T]) -> T:
    if not (isinstance(kind, type) and is_dataclass(kind)):
        raise ModError(f"a file is read into a @dataclass, and {kind!r:.60} is not one")
    figures = read_figures(path.name, path.parent)
    text = read_text(path)
    _check_keys(figures, kind, "", lambda place, cause: UserError(f"{locate(path, text, place)}: {cause}"))
    record: T = decode(path, figures, kind, text)
    return record


def _check_keys(value: object, hint: Any, place: str, fault: Callable[[str, str], UserError]) -> None:
    """Decoding lets a dataclass's unknown keys pass, and NaN too."""
    if isinstance(value, float) and not is_finite(value):
        raise fault(place, f"{place.rpartition('.')[2]} must be finite")
    if isinstance(value, list):
        for index, each in enumerate(value):
            _check_keys(each, next(iter(get_args(hint)), None), f"{place}[{index}]", fault)
    elif isinstance(value, dict):
        kind: type = hint
        hints = hints_of(kind) if is_dataclass(hint) else dict.fromkeys(value, (None, *get_args(hint))[-1])
        for key, each in value.items():
            within = f"{place}.{key}".lstrip(".")
            if key not in hints:
                raise fault(within, f"unknown key {key!r}. {did_you_mean(key, hints)}")
            _check_keys(each, hints[key], within, fault)


def changed(record: T, figures: object, place: str = "") -> T:
    """A copy of a frozen record with these figures. A table changes only the keys that it names."""
    if not isinstance(figures, Mapping):
        raise ModError(f"{place.rstrip('.')} must be a table of figures, not {figures!r:.60}")
    kind: type = type(record)
    hints, changes = hints_of(kind), {}
    for key, value in figures.items():
        name = str(key)
        if (in_ticks := f"{name.removesuffix('_s')}_ticks") in hints and isinstance(value, int | float):
            name, value = in_ticks, round(value * TICK_HZ) if is_finite(value) else value
        if name not in hints:
            known = [each.replace("_ticks", "_s") for each in hints]
            raise ModError(f"unknown key {place + name!r}. {did_you_mean(name, known)}")
        if is_dataclass(old := getattr(record, name)):
            changes[name] = changed(old, value, f"{place}{name}.")
            continue
        try:
            changes[name] = msgspec.convert(value, hints[name])
        except msgspec.ValidationError as error:
            raise ModError(f"{place}{key}: {in_plain_words(str(error).replace('`$', ''))}") from None
        if not is_finite(changes[name]):
            raise ModError(f"{place}{key} must be finite")
    return replace(record, **changes)  # type: ignore[type-var]


def check_bike(spec: BikeSpec) -> None:
    models = tuning.own_names("bikes")
    if spec.model not in models:
        raise ModError(f"there is no model called {spec.model!r}. {did_you_mean(spec.model, models)}")
    _check_against(spec, tuning.load("bikes/stock", BikeSpec), "")


def _check_against(spec: Any, stock: Any, place: str) -> None:
    """The physics divides by most of these figures, and is stable only within reason."""
    for name in (each.name for each in fields(spec)):
        value, usual = getattr(spec, name), getattr(stock, name)
        if is_dataclass(value):
            _check_against(value, usual, f"{place}{name}.")
        elif isinstance(value, tuple):
            if not value or value[0] <= 0 or sorted(set(value)) != list(value):
                raise ModError(f"{place}{name} must be positive numbers in rising order")
        elif not isinstance(value, str):
            least = 0 if any(word in name for word in MAY_BE_ZERO) else usual / BIKE_FACTOR
            is_share = name.endswith(("loss", "share", "share_per_tick", "fade_above", "faded_power"))
            is_rate = any(word in name for word in RATES)
            most = 0.95 if is_share else MOST_RATE if is_rate else usual * BIKE_FACTOR
            if not least <= value <= most:
                raise ModError(f"{place}{name} must be from {least:g} to {most:g}, not {value:g}")


def check_strike(rule: StrikeRule) -> None:
    for name, (least, most) in STRIKE_RANGES.items():
        value = getattr(rule, name)
        if not all(least <= each <= most for each in (value if isinstance(value, tuple) else [value])):
            per_s = TICK_HZ if name.endswith("_ticks") else 1
            raise ModError(
                f"{name.replace('_ticks', '_s')} must be from {least / per_s:.2g} to {most / per_s:g}"
            )
    if not rule.across_m[0] < rule.across_m[1]:
        raise ModError("across_m is the nearest reach and then the furthest")


def check_theme(theme: Theme) -> None:
    from systems.render.models.catalogue import SCENERY  # slow to import, and few mods have a theme

    _check_ranges(theme, "")
    if not all(each.models and each.colours for each in theme.scatter):
        raise ModError("every scatter needs at least one model and one colour")
    for what, used, known in (
        ("scenery model", [model for each in theme.scatter for model in each.models], SCENERY),
        ("landmark", theme.works.landmarks, tuning.load("landmarks", LandmarkKinds).kinds),
    ):
        for name in used:
            if name not in known:
                raise ModError(f"there is no {what} called {name!r}. {did_you_mean(name, known)}")


def _check_ranges(value: Any, place: str) -> None:
    name = place.rpartition(".")[2]
    if is_dataclass(value):
        for each in fields(value):
            _check_ranges(getattr(value, each.name), f"{place}.{each.name}".lstrip("."))
    elif name in THEME_SPANS and not (value[0] < value[1] or (value[0] == value[1] and name != "snow_m")):
        raise ModError(f"{place} must rise from its first number to its second")
    elif isinstance(value, tuple):
        if len(value) == 3 and all(type(each) is int for each in value) and name != "sides":
            if not all(0 <= each <= 255 for each in value):
                raise ModError(f"{place}: a colour is three numbers from 0 to 255")
        elif name not in THEME_SPANS:
            for each in value:
                _check_ranges(each, place)
    elif name in THEME_RANGES and not THEME_RANGES[name][0] <= value <= THEME_RANGES[name][1]:
        raise ModError("{} must be from {:g} to {:g}, not {:g}".format(place, *THEME_RANGES[name], value))
