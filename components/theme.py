"""How a place looks. `data/themes/forest.toml` explains each figure."""

from dataclasses import dataclass

from components.specs import Span

Colour = tuple[int, int, int]  # sRGB, 0 to 255


@dataclass(frozen=True, slots=True)
class Relief:
    height_m: float
    level: float
    hill_size_m: float
    rise_over_m: float
    roughness_m: float


@dataclass(frozen=True, slots=True)
class Scatter:
    model: str
    spacing_m: float
    road_gap_m: Span
    scale: Span
    clearings: float
    far_share: float
    colours: tuple[Colour, Colour]
    solid_radius_m: float = 0.0
    solid_height_m: float = 0.0


@dataclass(frozen=True, slots=True)
class Light:
    sun_bearing_deg: float
    sun_height_deg: float
    sun: Colour
    sun_strength: float
    shade: Colour
    bounce: Colour


@dataclass(frozen=True, slots=True)
class Sky:
    zenith: Colour
    haze: Colour
    glow: Colour
    cloud: Colour
    cloud_cover: float
    haze_m: float


@dataclass(frozen=True, slots=True)
class Land:
    ground: tuple[Colour, Colour]
    canopy: float
    rock: Colour
    shoulder: Colour
    asphalt: Colour
    ridge: Colour
    ridge_height_m: float
    snow_line: float


@dataclass(frozen=True, slots=True)
class Theme:
    relief: Relief
    light: Light
    sky: Sky
    land: Land
    scatter: tuple[Scatter, ...]
