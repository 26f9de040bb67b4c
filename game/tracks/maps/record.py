"""What a track file keeps of a map and of height tiles, so that it stands without them.

Coordinates are the track's own x and z, as whole decimetres.
"""

import base64
import textwrap
import zlib
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from components.theme import Colour
from components.track import Floats
from game.tracks.maps.features import CoverName, Roof, Use
from game.tracks.plan import LayoutError

MAX_UNPACKED_MB, MAX_ITEMS, MAX_RINGS, MAX_POINTS, MAX_GRID = 24, 40_000, 200, 1_000_000, 1500
MAX_SPAN_M = 200_000.0
HEIGHT_STEP_M = 0.25

Line = bytes  # x and z of each point, as the difference from the last
Rings = Annotated[list[Line], Meta(min_length=1, max_length=MAX_RINGS)]
Name = Annotated[str, Meta(max_length=80)]
Metres = Annotated[float, Meta(ge=-MAX_SPAN_M, le=MAX_SPAN_M)]
Few = Meta(max_length=MAX_ITEMS)


class Building(Struct, frozen=True, array_like=True):
    rings: Rings
    use: Use | None
    height_m: Annotated[float, Meta(gt=0, le=1000)] | None
    roof: Roof | None
    wall_colour: Colour | None
    roof_colour: Colour | None


class Area(Struct, frozen=True, array_like=True):
    rings: Rings
    cover: CoverName


class Street(Struct, frozen=True, array_like=True):
    line: Line
    width_m: Annotated[float, Meta(gt=0, le=200)]
    name: Name
    is_tunnel: bool
    is_bridge: bool


class Grid(Struct, frozen=True):
    corner: tuple[Metres, Metres]
    cell_m: Annotated[float, Meta(ge=5, le=5000)]
    columns: Annotated[int, Meta(ge=2, le=MAX_GRID)]  # along z
    heights: bytes  # each the difference from the last


class Surroundings(Struct, frozen=True):
    has_map: bool = False
    buildings: Annotated[list[Building], Few] = []
    areas: Annotated[list[Area], Few] = []
    streets: Annotated[list[Street], Few] = []
    coast: Annotated[list[Line], Few] = []  # with the land on its left
    piers: Annotated[list[Rings], Few] = []
    marinas: Annotated[list[Rings], Few] = []
    places: Annotated[list[tuple[Metres, Metres, Name]], Few] = []
    trees: Line = b""
    grids: Annotated[list[Grid], Meta(max_length=2)] = []  # the finer first
    sea_level_m: Metres | None = None


def packed_line(points: Floats) -> Line:
    return np.diff((points * 10).round().astype("<i4"), axis=0, prepend=np.int32(0)).astype("<i4").tobytes()


def line_of(line: Line, least: int = 0) -> Floats:
    if len(line) % 8 or len(line) < 8 * least:
        raise damaged("a line has too few points")
    points = np.frombuffer(line, "<i4").reshape(-1, 2).cumsum(axis=0) / 10
    if np.abs(points).max(initial=0.0) > MAX_SPAN_M:
        raise damaged("a point is far from the road")
    return np.asarray(points)


def grid_round(
    plan: Floats, margin_m: float, least_cell_m: float, most_cells: int
) -> tuple[Floats, float, Floats]:
    """A grid that covers some (x, z) points with a margin: its corner, its cells' size, and its vertices."""
    low, high = plan.min(axis=0) - margin_m, plan.max(axis=0) + margin_m
    cell_m = max(least_cell_m, float((high - low).max()) / most_cells)
    x, z = (np.arange(first, last + cell_m, cell_m) for first, last in zip(low, high, strict=True))
    return low, cell_m, np.stack(np.meshgrid(x, z, indexing="ij"), axis=-1)


def packed_grid(corner: Floats, cell_m: float, heights: Floats) -> Grid:
    steps = np.diff((heights.ravel() / HEIGHT_STEP_M).round(), prepend=0).astype("<i4")
    return Grid((float(corner[0]), float(corner[1])), cell_m, heights.shape[1], steps.tobytes())


def heights_of(grid: Grid) -> Floats:
    rows, rest = divmod(len(grid.heights), 4 * grid.columns)
    if rest or not 2 <= rows <= MAX_GRID:
        raise damaged("its heights are not a grid")
    heights = np.frombuffer(grid.heights, "<i4").cumsum().reshape(rows, -1) * HEIGHT_STEP_M
    return np.asarray(heights.clip(-20_000.0, 20_000.0))


def as_text(surroundings: Surroundings) -> str:
    return base64.b64encode(zlib.compress(msgspec.msgpack.encode(surroundings))).decode()


def from_text(text: str) -> Surroundings:
    try:
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(base64.b64decode(text), MAX_UNPACKED_MB * 2**20)
        if not unpacker.eof:
            raise damaged(f"it is cut short, or passes the limit of {MAX_UNPACKED_MB} MB")
        found = msgspec.msgpack.decode(content, type=Surroundings)
    except (ValueError, zlib.error, RecursionError) as error:
        raise damaged(textwrap.shorten(str(error), 100)) from None
    shapes = (*(each.rings for each in found.buildings), *(each.rings for each in found.areas))
    lines = [ring for rings in (*shapes, *found.piers, *found.marinas) for ring in rings]
    lines += [*(each.line for each in found.streets), *found.coast, found.trees]
    if sum(map(len, lines)) > 8 * MAX_POINTS:
        raise damaged(f"it passes the limit of {MAX_POINTS:,} points")
    return found


def damaged(why: str) -> LayoutError:
    return LayoutError(f"the surroundings are damaged: {why}. Import the road again", entry="surroundings")
