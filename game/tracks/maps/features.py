"""What a map says of a place. Coordinates are metres east and north of an origin."""

from dataclasses import dataclass
from typing import Literal

from components.track import Floats

CoverName = Literal["wood", "park", "field", "vines", "scrub", "rock", "sand", "town", "water", "paved"]
Use = Literal["house", "flats", "office", "shed", "church"]
Roof = Literal["flat", "pitched"]
Rings = list[Floats]  # the outline, and then any holes


@dataclass(frozen=True, slots=True)
class Footprint:
    rings: Rings
    use: Use | None  # these five are None unless the map says
    height_m: float | None  # from its height, or else its levels
    roof: Roof | None
    wall_colour: tuple[int, int, int] | None
    roof_colour: tuple[int, int, int] | None


@dataclass(frozen=True, slots=True)
class Area:
    rings: Rings
    cover: CoverName  # piers, breakwaters, squares and car parks are paved


@dataclass(frozen=True, slots=True)
class Way:
    line: Floats
    width_m: float  # tagged, or usual for its class
    name: str = ""  # or else its number
    is_tunnel: bool = False
    is_bridge: bool = False


@dataclass(frozen=True, slots=True)
class Label:
    spot: tuple[float, float]
    name: str


@dataclass(frozen=True, slots=True)
class Features:
    buildings: list[Footprint]  # above ground, and not mere roofs
    areas: list[Area]
    streets: list[Way]  # that a car may use
    rivers: list[Way]  # above ground
    piers: list[Way]  # and breakwaters, that are mapped as lines
    coast: list[Floats]  # with the land on their left
    marinas: list[Rings]
    places: list[Label]  # towns, villages, quarters and passes
    trees: Floats  # that are mapped singly
