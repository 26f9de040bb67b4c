"""`data/places.toml` explains each figure."""

from dataclasses import dataclass

from components.specs import Span
from components.theme import Colour
from game.base import tuning


@dataclass(frozen=True, slots=True)
class Hillside:
    least_rise_m: float
    least_grade: float
    slope_per_grade: float
    most_slope: float


@dataclass(frozen=True, slots=True)
class Houses:
    storey_m: float
    storeys: dict[str, tuple[int, int]]
    crowded_share: float
    crowded_storeys: tuple[int, int]
    tower_share: float
    house_within_m2: float
    pitched_below_m: float
    walls: tuple[Colour, ...]
    tiles: tuple[Colour, ...]
    flat_roofs: tuple[Colour, ...]


@dataclass(frozen=True, slots=True)
class Cover:
    colours: tuple[Colour, ...]
    trees: float
    shrubs: float


@dataclass(frozen=True, slots=True)
class Climate:
    snow_line_m: tuple[Span, ...]
    alpine_share: float
    flat_rise_m: float
    shore_m: float
    dry_deg: Span
    fields_below_deg: float
    riviera_below_deg: float
    town_share: float


@dataclass(frozen=True, slots=True)
class PlaceRules:
    credit: str
    reach_m: float
    most_buildings: int
    horizon_m: float
    run_off_m: float
    skirt_m: float
    blend_m: float
    quay_m: float
    pavement_m: float
    streets_within_m: float
    sign_every_m: float
    hillside: Hillside
    houses: Houses
    covers: dict[str, Cover]
    climate: Climate


def place_rules() -> PlaceRules:
    return tuning.load("places", PlaceRules)
