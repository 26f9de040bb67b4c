"""The hand-editable track format."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from components.theme import LandmarkKinds
from game.base import tuning
from game.base.errors import UserError, did_you_mean
from game.base.files import check_format, decode, locate, parse_toml
from game.base.words import name_for, tidy_name
from game.tracks.formats.survey import check_counts
from game.tracks.plan import (
    MAX_FEATURES,
    MAX_SCENERY,
    Building,
    ControlPoint,
    LayoutError,
    Piece,
    Plan,
    Site,
    Stretch,
)
from game.tracks.themes import load_theme

Barriers = Literal["both", "left", "right", "none"]
Level = Annotated[int, Meta(ge=0, le=255)]

CHOICE_KEYS = ("kind", "theme", "barriers", "model", "side")
MAX_LANDMARKS = 1000
POINT_KEY, ITEMS_PER_POINT = re.compile(r"""[xX]["']?\s*+="""), 32
TYPESET = str.maketrans("\N{NO-BREAK SPACE}“”−", ' ""-')  # what web pages and word processors put in


class PointTable(Struct, forbid_unknown_fields=True):
    x: float
    y: float
    height: Annotated[float, Meta(ge=-10_000, le=10_000)] | None = None
    width: float | None = None
    left: float | None = None
    right: float | None = None
    bank: Annotated[float, Meta(ge=-25, le=25)] = 0.0
    radius: Annotated[float, Meta(gt=0, le=100_000)] | None = None
    barriers: Barriers | None = None
    bridge: bool = False


class LandmarkTable(Struct, forbid_unknown_fields=True):
    model: str
    at: Annotated[float, Meta(ge=0, le=1e6)]
    side: Literal["left", "right"] = "right"
    length: Annotated[float, Meta(ge=40, le=2000)] | None = None
    text: Annotated[str, Meta(max_length=40)] = ""


class FeatureTable(Struct, forbid_unknown_fields=True):
    kind: Literal["ramp", "gap", "dirt", "slippery"]
    at: Annotated[float, Meta(ge=0, le=1e6)]
    length: Annotated[float, Meta(ge=4, le=1e5)] = 12.0
    height: Annotated[float, Meta(ge=0.2, le=3)] = 1.2


class SceneryTable(Struct, forbid_unknown_fields=True):
    model: str
    at: Annotated[float, Meta(ge=0, le=1e6)]
    across: Annotated[float, Meta(ge=-500, le=500)] = 0.0
    height: Annotated[float, Meta(ge=-100, le=500)] = 0.0
    turn: Annotated[float, Meta(ge=-360, le=360)] = 0.0
    scale: Annotated[float, Meta(ge=0.01, le=200)] = 1.0
    colour: tuple[Level, Level, Level] | None = None
    solid: Annotated[float, Meta(ge=0, le=50)] | None = None


class TrackFile(Struct, forbid_unknown_fields=True):
    format: int
    points: list[PointTable]
    name: Annotated[str, Meta(min_length=1, max_length=80)] | None = None
    kind: Literal["circuit", "stage"] = "circuit"
    theme: str | None = None
    seed: Annotated[int, Meta(ge=0)] = 0
    width: float | None = None
    barriers: Barriers = "both"
    run_off: Annotated[float, Meta(ge=0, le=25)] | None = None
    easing: Annotated[float, Meta(ge=1, le=30)] | None = None
    reverse: bool = False
    landmarks: Annotated[list[LandmarkTable], Meta(max_length=MAX_LANDMARKS)] | None = None
    fit_landmarks: bool = False
    features: Annotated[list[FeatureTable], Meta(max_length=MAX_FEATURES)] = []
    scenery: Annotated[list[SceneryTable], Meta(max_length=MAX_SCENERY)] = []
    own_land: bool = False
    snow_line: Annotated[float, Meta(ge=-20_000, le=20_000)] | None = None
    credit: Annotated[str, Meta(max_length=200)] = ""
    surroundings: str = ""


def read_toml(path: Path, text: str, building: Building) -> tuple[Plan, Callable[[LayoutError], str]]:
    """The plan, and a function that says where in the file a fault in its layout is."""
    document = track_document(path, text, building.max_points)
    check_format(path, document)
    file = decode(path, document, TrackFile, text)
    theme = file.theme or building.default_theme
    try:
        load_theme(theme)
    except UserError as error:
        raise UserError(f"{locate(path, text, 'theme')}: {error}") from None
    points = tuple(_control_point(point, file, building) for point in file.points)
    if (
        file.kind == "circuit"
        and len(points) > 3
        and (points[0].x, points[0].y) == (points[-1].x, points[-1].y)
    ):
        points = points[:-1]
    run_off_m = building.run_off_m if file.run_off is None else file.run_off
    plan = Plan(
        name_for(path, file.name),
        file.kind == "circuit",
        theme,
        file.seed,
        points,
        file.easing or building.drawn_easing_m,
        run_off_m,
        None if file.landmarks is None else tuple(_sites(path, text, file.landmarks)),
        file.reverse,
        has_own_easing=file.easing not in (None, building.drawn_easing_m),
        stretches=tuple(Stretch(each.kind, each.at, each.length, each.height) for each in file.features),
        scenery=tuple(_pieces(path, text, file.scenery, theme)),
        fits_landmarks=file.fit_landmarks,
        has_own_land=file.own_land,
        snow_line_m=file.snow_line,
        surroundings="".join(file.surroundings.split()),
        credit=tidy_name(file.credit),
    )

    def where(fault: LayoutError) -> str:
        if fault.entry is not None:
            return locate(path, text, fault.entry)
        return str(path) if fault.point is None else locate(path, text, f"points[{fault.point}]")

    return plan, where


def track_document(path: Path, text: str, max_points: int) -> dict[str, Any]:
    points = sum(1 for _ in islice(POINT_KEY.finditer(text), max_points + 1))
    check_counts(path, points, max_points)
    try:
        return _folded(parse_toml(path, text, points * ITEMS_PER_POINT))
    except UserError:
        if not any(chr(mark) in text for mark in TYPESET):
            raise
        return _folded(parse_toml(path, text.translate(TYPESET), points * ITEMS_PER_POINT))


def _sites(path: Path, text: str, landmarks: list[LandmarkTable]) -> Iterator[Site]:
    models = list(tuning.load("landmarks", LandmarkKinds).kinds)
    for number, each in enumerate(landmarks):
        if each.model not in models:
            place = locate(path, text, f"landmarks[{number}]")
            raise UserError(f"{place}: unknown landmark {each.model!r}. {did_you_mean(each.model, models)}")
        yield Site(each.model, each.at, 1 if each.side == "right" else -1, each.length, each.text)


def _pieces(path: Path, text: str, scenery: list[SceneryTable], theme: str) -> Iterator[Piece]:
    """A built-in model takes its usual colour and solid radius from a theme, preferably the track's own."""
    if not scenery:
        return
    usual = {
        model: (kind.colours[0], kind.solid_radius_m)
        for name in (*tuning.names("themes"), theme)
        for kind in load_theme(name).scatter
        for model in kind.models
    } | dict.fromkeys(tuning.names("models"), ((255, 255, 255), 0.0))
    by_lower = {name.lower(): name for name in usual}
    for number, each in enumerate(scenery):
        if (model := by_lower.get(each.model)) is None:
            hint = did_you_mean(each.model, usual)
            place = locate(path, text, f"scenery[{number}]")
            raise UserError(
                f"{place}: unknown model {each.model!r}. If it is a mod's, switch that on. {hint}"
            )
        paint, radius_m = usual[model]
        solid_m = radius_m * each.scale if each.solid is None else each.solid
        yield Piece(
            model, each.at, each.across, each.height, each.turn, each.scale, each.colour or paint, solid_m
        )


def _folded(table: dict[str, Any]) -> dict[str, Any]:
    """Keys and choices in lower case, for this table and those listed in it."""
    folded = {}
    for key, value in table.items():
        if key.lower() in CHOICE_KEYS and isinstance(value, str):
            value = value.strip().lower()
        elif key.lower() in ("points", "landmarks", "features", "scenery") and isinstance(value, list):
            value = [_folded(point) if isinstance(point, dict) else point for point in value]
        folded[key if key.lower() in table else key.lower()] = value
    return folded


def _control_point(point: PointTable, file: TrackFile, building: Building) -> ControlPoint:
    width = next(each for each in (point.width, file.width, building.default_width_m) if each is not None)
    barriers = point.barriers or file.barriers
    sides = (barriers in ("both", "left"), barriers in ("both", "right"))
    halves = (
        width / 2 if point.left is None else point.left,
        width / 2 if point.right is None else point.right,
    )
    return ControlPoint(point.x, point.y, halves, point.height, point.bank, point.radius, sides, point.bridge)
