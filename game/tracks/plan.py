"""What a track file says, whatever its format, and the figures that building follows."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from components.specs import Span

MAX_FEATURES, MAX_SCENERY = 200, 2000


class LayoutError(Exception):
    """No road can be built through these points."""

    def __init__(self, cause: str, point: int | None = None, entry: str | None = None) -> None:
        """`entry` is the one at fault in any other list of the file, such as `landmarks[2]`."""
        super().__init__(cause)
        self.point, self.entry = point, entry


class LengthError(LayoutError):
    """The road is too short or too long."""

    def __init__(self, cause: str, length_m: float) -> None:
        super().__init__(cause)
        self.length_m = length_m


@dataclass(frozen=True, slots=True)
class ControlPoint:
    x: float  # east
    y: float  # north
    half_widths: tuple[float, float]  # left, right
    height: float | None = None
    bank_deg: float = 0.0
    radius: float | None = None
    # These hold from this point to the next.
    barriers: tuple[bool, bool] = (True, True)
    bridge: bool = False


@dataclass(frozen=True, slots=True)
class Site:
    """Where a landmark is wanted."""

    model: str
    at_m: float
    side: int
    length_m: float | None = None
    text: str = ""


@dataclass(frozen=True, slots=True)
class Stretch:
    """Where a feature is wanted. A gap's height is that of the ramp before it."""

    kind: Literal["ramp", "gap", "dirt", "slippery"]
    at_m: float
    length_m: float
    height_m: float


@dataclass(frozen=True, slots=True)
class Piece:
    """Where a piece of scenery is wanted."""

    model: str
    at_m: float
    across_m: float
    height_m: float
    turn_deg: float
    scale: float
    paint: tuple[int, int, int]
    solid_m: float  # its radius, or 0


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    closed: bool
    theme: str
    seed: int
    points: tuple[ControlPoint, ...]
    easing_m: float  # how gradually bends begin
    run_off_m: float
    sites: tuple[Site, ...] | None = None  # None leaves them to the theme
    reverse: bool = False  # ridden from the last point to the first
    has_own_easing: bool = False  # rather than the usual one for its kind of file
    stretches: tuple[Stretch, ...] = ()
    scenery: tuple[Piece, ...] = ()
    fits_landmarks: bool = False  # one with no room is left out, rather than refused
    has_own_land: bool = False  # which follows the road's heights, rather than the theme's hills
    snow_line_m: float | None = None  # None leaves it to the theme
    surroundings: str = ""  # a map and heights, as `maps/record.py` writes them
    credit: str = ""

    @property
    def revision(self) -> str:
        """Changes whenever the road does."""
        road = (self.closed, self.run_off_m, self.points)
        options = [self.easing_m] * self.has_own_easing + ["reverse"] * self.reverse
        options += [hashlib.sha256(self.surroundings.encode()).hexdigest()] * bool(self.surroundings)
        obstacles = [
            (each.at_m, each.across_m, each.height_m, each.solid_m) for each in self.scenery if each.solid_m
        ]
        return hashlib.sha256(repr((*road, *options, *self.stretches, *obstacles)).encode()).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class Building:
    """`data/building.toml` explains each figure."""

    length_m: Span
    max_points: int
    max_coordinate_m: float
    width_m: Span
    min_radius_m: float
    max_grade: float
    step_m: float
    drawn_easing_m: float
    surveyed_easing_m: float
    default_width_m: float
    default_theme: str
    run_up_m: float
    run_out_m: float
    shoulder_m: float
    verge_m: float
    run_off_m: float
    run_off_radius_m: Span
    flare: float
    skirt_m: float
    skirt_slope: float
    clearance_m: float
    bridge_ramp_m: float
    bridge_half_span_m: float
    bridge_shoulder_m: float
    fence_within_m: float
    fence_drop_m: float
    barrier_height_m: float
    barrier_radius_m: float
    gate_spacing_m: float
    min_gates: int
    open_corridor_m: float
    inside_corridor_m: float
    pit_along_m: Span
    pit_width_m: float
    pit_bays: int
    pit_taper_m: float
    gap_ramp_m: float
    gap_most_mps: float
    jump_radius_m: float
    cell_m: float
    tile_cells: int
    terrain_reach_m: float
    terrain_sink_m: float
