"""A built track: the one surface that physics, gates, rivals and meshes all read."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pyglm.glm import dvec2, dvec3
from pymunk import Space

from components.place import Place
from components.roles import Role, component
from components.theme import LandmarkKind

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Surface(IntEnum):
    ROAD = 0
    SHOULDER = 1
    TERRAIN = 2
    PLATFORM = 3
    DIRT = 4
    SLIPPERY = 5


PAVED = (Surface.ROAD, Surface.PLATFORM, Surface.DIRT, Surface.SLIPPERY)  # whatever counts as the road


@dataclass(frozen=True, slots=True)
class Station:
    """One row of the ribbon's arrays as plain floats, which per-bike maths reads far faster."""

    x: float
    y: float
    z: float
    ahead_x: float
    ahead_z: float
    curvature: float
    grade: float
    bank: float
    twist: float  # change of bank per metre
    road: tuple[float, float]
    shoulder: tuple[float, float]
    verge: tuple[float, float]
    foot: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Ribbon:
    """The road as evenly spaced cross-sections. A circuit's last row repeats its first.

    Outward from the centre line come road, shoulder and verge, all in one banked plane, and then a
    skirt that slopes down into the terrain and ends at its foot. Each edge is a (left, right) pair of
    distances from the centre line. Barriers stand on the verge's edge.
    """

    closed: bool
    length_m: float
    start_m: float  # the first row's distance: negative on a stage, for the run-up
    step_m: float
    skirt_slope: float
    centre: Floats  # x, y, z
    ahead: Floats  # unit x, z
    curvature: Floats  # 1/m, right positive
    grade: Floats
    bank: Floats  # rise per metre to the right
    road: Floats
    shoulder: Floats
    verge: Floats
    foot: Floats
    bridge: Flags
    stations: tuple[Station, ...]


@dataclass(frozen=True, slots=True)
class Terrain:
    """Square tiles of heights, indexed [x, z], covering only the land near the road."""

    cell_m: float
    tile_cells: int
    heights: dict[tuple[int, int], Floats]
    road_gaps: dict[tuple[int, int], Floats]  # each vertex's distance from the verge


@dataclass(frozen=True, slots=True)
class Solid:
    """An upright obstacle, a capsule in plan: a length of barrier, a trunk, a boulder."""

    start: dvec2
    end: dvec2
    radius_m: float
    bottom_m: float
    top_m: float
    is_barrier: bool = False


@component(Role.TRACK, frozen=True)
class Gate:
    index: int
    distance_m: float
    centre: dvec3
    ahead: dvec3  # level
    left_m: float
    right_m: float


@dataclass(frozen=True, slots=True)
class PitBox:
    """A lane beside the road, with bays along its far side. A stop counts anywhere in it."""

    along_m: tuple[float, float]
    lateral_m: tuple[float, float]
    bays: int = 1
    apron_m: float = 0.0  # the shoulder is paved for this far before and after it, too

    @property
    def side(self) -> int:
        return 1 if self.lateral_m[0] > 0.0 else -1

    @property
    def paved_m(self) -> tuple[float, float]:
        return self.along_m[0] - self.apron_m, self.along_m[1] + self.apron_m

    @property
    def bay_length_m(self) -> float:
        return (self.along_m[1] - self.along_m[0]) / self.bays

    def middle_of(self, bay: int) -> float:
        return self.along_m[0] + (bay + 0.5) * self.bay_length_m

    def across(self, share: float) -> float:
        """From the road's side of the lane, at 0, to the far side, at 1."""
        near_m, far_m = self.lateral_m[:: self.side]
        return near_m + (far_m - near_m) * share


@component(Role.TRACK, frozen=True)
class Patch:
    """One terrain tile's worth of one scenery model."""

    kind: int  # which of the theme's scatters
    model: str
    instances: Floats  # x, y, z, scale, turn, shade


@component(Role.TRACK, frozen=True)
class Landmark:
    model: str
    kind: LandmarkKind
    side: int  # -1 left, 1 right
    rows: slice  # of the ribbon
    place: dvec3  # the middle of its plot, level with the verge
    text: str

    @property
    def sides(self) -> tuple[int, ...]:
        return (-1, 1) if self.kind.layout == "both" else (self.side,)


@dataclass(frozen=True, slots=True)
class Feature:
    """Across the whole road, from one row of the ribbon to another. A gap has a ramp just before it."""

    kind: Literal["ramp", "gap", "dirt", "slippery"]
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Placed:
    """A piece of scenery that a track's file has put somewhere."""

    model: str
    position: dvec3
    heading_rad: float  # to the right of north
    scale: float
    paint: tuple[int, int, int]
    station: int


@dataclass(frozen=True, slots=True)
class Lake:
    level_m: float
    centre: tuple[float, float]  # x, z
    radius_m: float  # the water's edge is under the land


@dataclass(frozen=True, slots=True)
class Sea:
    level_m: float
    side: int  # of the road
    towards: tuple[float, float]  # unit x, z; zero round an island


@component(Role.TRACK, frozen=True)
class Track:
    id: str
    name: str
    revision: str  # changes whenever the road does
    theme: str
    seed: int
    ribbon: Ribbon
    terrain: Terrain
    barriers: tuple[Floats, ...]  # runs of x, y, z along their feet, with the road on their right
    solids: tuple[Solid, ...]
    solid_index: Space  # each shape's collision type is its place in `solids`
    has_obstacles: bool  # solids other than barriers and walls, standing on the road itself
    gates: tuple[Gate, ...]
    pit: PitBox | None
    patches: tuple[Patch, ...]
    landmarks: tuple[Landmark, ...]
    lakes: tuple[Lake, ...]
    sea: Sea | None
    features: tuple[Feature, ...] = ()  # in order
    placed: tuple[Placed, ...] = ()
    place: Place | None = None
    snow_floor_m: float | None = None

    @property
    def floor_m(self) -> float:
        """What the theme's snow and tree lines are measured from."""
        return float(self.ribbon.centre[:, 1].min()) if self.snow_floor_m is None else self.snow_floor_m


@component(Role.STATE)
class RoadPosition:
    """Where a body is in the road's own terms."""

    station: int = 0
    fraction: float = 0.0  # of the way to the next station
    distance_m: float = 0.0
    lateral_m: float = 0.0  # right positive


@component(Role.STATE)
class Neighbours:
    """The nearest other bikes along the road."""

    ahead: list[int] = field(default_factory=list)
    behind: list[int] = field(default_factory=list)
