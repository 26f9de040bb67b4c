"""The hand-editable track format."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game import tuning
from game.errors import UserError, did_you_mean
from game.files import check_format, decode, locate, parse_toml
from game.tracks.plan import Building, ControlPoint, Plan

Barriers = Literal["both", "left", "right", "none"]
CHOICE_KEYS = ("kind", "theme", "barriers")


class Point(Struct, forbid_unknown_fields=True):
    x: float
    y: float
    height: Annotated[float, Meta(ge=-10_000, le=10_000)] | None = None
    width: float | None = None
    bank: Annotated[float, Meta(ge=-25, le=25)] = 0.0
    radius: Annotated[float, Meta(gt=0, le=100_000)] | None = None
    barriers: Barriers | None = None
    bridge: bool = False


class TrackFile(Struct, forbid_unknown_fields=True):
    format: int
    points: list[Point]
    name: Annotated[str, Meta(min_length=1, max_length=80)] | None = None
    kind: Literal["circuit", "stage"] = "circuit"
    theme: str | None = None
    seed: Annotated[int, Meta(ge=0)] = 0
    width: float | None = None
    barriers: Barriers = "both"
    run_off: Annotated[float, Meta(ge=0, le=25)] | None = None


def read_toml(path: Path, text: str, building: Building) -> tuple[Plan, Callable[[int], str]]:
    """The plan, and a function that says where in the file each of its points is."""
    document = _folded(parse_toml(path, text))
    check_format(path, document)
    file = decode(path, document, TrackFile, text, TrackFile.__struct_fields__ + Point.__struct_fields__)
    theme, themes = file.theme or building.default_theme, tuning.names("themes")
    if theme not in themes:
        raise UserError(
            f"{locate(path, text, 'theme')}: unknown theme {theme!r}. {did_you_mean(theme, themes)}"
        )
    points = tuple(_control_point(point, file, building) for point in file.points)
    run_off_m = building.run_off_m if file.run_off is None else file.run_off
    plan = Plan(
        file.name or path.stem,
        file.kind == "circuit",
        theme,
        file.seed,
        points,
        building.drawn_easing_m,
        run_off_m,
    )
    return plan, lambda index: locate(path, text, f"points[{index}]")


def _folded(table: dict[str, Any]) -> dict[str, Any]:
    """Keys and choices in lower case, for this table and its points."""
    folded = {}
    for key, value in table.items():
        if key.lower() in CHOICE_KEYS and isinstance(value, str):
            value = value.strip().lower()
        elif key.lower() == "points" and isinstance(value, list):
            value = [_folded(point) if isinstance(point, dict) else point for point in value]
        folded[key if key.lower() in table else key.lower()] = value
    return folded


def _control_point(point: Point, file: TrackFile, building: Building) -> ControlPoint:
    width = next(each for each in (point.width, file.width, building.default_width_m) if each is not None)
    barriers = point.barriers or file.barriers
    sides = (barriers in ("both", "left"), barriers in ("both", "right"))
    halves = (width / 2, width / 2)
    return ControlPoint(point.x, point.y, halves, point.height, point.bank, point.radius, sides, point.bridge)
