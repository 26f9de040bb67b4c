"""How a place looks. `data/themes/forest.toml` explains each figure."""

from dataclasses import dataclass
from typing import Literal

from components.specs import Span

Colour = tuple[int, int, int]  # sRGB, 0 to 255

NEVER_M = 1e6


@dataclass(frozen=True, slots=True)
class Relief:
    height_m: float
    level: float
    hill_size_m: float
    rise_over_m: float
    roughness_m: float
    terrace_m: float = 0.0
    sea_below_m: float | None = None
    cliff_m: float = 0.0
    fall: float = 0.0


@dataclass(frozen=True, slots=True)
class Lamp:
    at_m: tuple[float, float, float]
    strength: float
    reach_m: float
    halo_m: float


@dataclass(frozen=True, slots=True)
class Scatter:
    models: tuple[str, ...]
    spacing_m: float
    road_gap_m: Span
    colours: tuple[Colour, ...] = ((255, 255, 255),)
    placing: Literal["strewn", "blocks", "lined", "verge", "bends"] = "strewn"
    scale: Span = (1.0, 1.0)
    clearings: float = 0.0
    far_share: float = 1.0
    altitude_m: Span = (-NEVER_M, NEVER_M)
    max_slope: float = 0.8
    sides: tuple[int, ...] = (-1, 1)
    solid_radius_m: float = 0.0
    solid_height_m: float = 0.0
    square: bool = False
    breaks: bool = False
    wired: bool = False
    lamp: Lamp | None = None
    offshore: bool = False
    districts: str = ""


@dataclass(frozen=True, slots=True)
class Light:
    sun_bearing_deg: float
    sun_height_deg: float
    sun: Colour
    sun_strength: float
    shade: Colour
    bounce: Colour
    night: bool = False
    lamplight: float = 1.0


@dataclass(frozen=True, slots=True)
class Sky:
    zenith: Colour
    haze: Colour
    glow: Colour
    cloud: Colour
    cloud_cover: float
    haze_m: float
    rain: float = 0.0


@dataclass(frozen=True, slots=True)
class Land:
    ground: tuple[Colour, Colour]
    canopy: float
    rock: tuple[Colour, Colour]
    shoulder: Colour
    asphalt: Colour
    water: Colour
    wetness: float = 0.0
    snow_m: Span = (NEVER_M, 2 * NEVER_M)
    surf: Colour | None = None


@dataclass(frozen=True, slots=True)
class Horizon:
    shape: Literal["peaks", "mesas", "towers"]
    colour: Colour
    height_m: float
    snow_line: float = NEVER_M
    valley: bool = False


@dataclass(frozen=True, slots=True)
class Works:
    barrier: Literal["rail", "timber", "stone", "pillars", "neon"]
    bridge: Literal["concrete", "timber", "cable"]
    landmarks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Districts:
    size_m: float = 100.0
    rows: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Theme:
    relief: Relief
    light: Light
    sky: Sky
    land: Land
    horizon: Horizon
    works: Works
    scatter: tuple[Scatter, ...]
    districts: Districts = Districts()


@dataclass(frozen=True, slots=True)
class LandmarkKind:
    """`data/landmarks.toml` explains each figure."""

    layout: Literal["plot", "side", "both", "lake"]
    gap_m: float
    depth_m: float
    length_m: float = 0.0
    wall_m: float = 0.0
    mound_m: float = 0.0
    roof_m: float = 0.0
    makes_way: bool = False
    text: str = ""
    boxes: tuple[tuple[float, float, float, float, float], ...] = ()

    @property
    def is_stretch(self) -> bool:
        """It runs along the road, rather than standing on a plot."""
        return self.layout in ("side", "both")


@dataclass(frozen=True, slots=True)
class LandmarkKinds:
    every_m: float
    at_start: str
    by_pit: str
    kinds: dict[str, LandmarkKind]
