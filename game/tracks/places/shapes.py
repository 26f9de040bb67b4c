"""Between the stored lines, shapely's shapes, and triangles."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from components.track import Floats, Ribbon
from game.tracks.maps.record import line_of
from systems.road.ribbon import points_across


def shapes_of(all_rings: Sequence[Sequence[bytes]]) -> np.ndarray:
    made = np.empty(len(all_rings), dtype=object)
    made[:] = [
        shapely.Polygon(line_of(rings[0], 3), [line_of(each, 3) for each in rings[1:]]) for rings in all_rings
    ]
    broken = ~shapely.is_valid(made)
    made[broken] = shapely.make_valid(made[broken], method="structure", keep_collapsed=False)
    return made


def polygons_in(shapes: np.ndarray, least_m2: float) -> tuple[np.ndarray, np.ndarray]:
    """The polygons of at least this area, and which of the shapes each is part of."""
    parts, owners = shapely.get_parts(shapes, return_index=True)
    kept = (shapely.get_type_id(parts) == shapely.GeometryType.POLYGON) & (shapely.area(parts) >= least_m2)
    return parts[kept], owners[kept]


def triangles_of(polygons: np.ndarray) -> tuple[Floats, np.ndarray]:
    """Three corners of x and z, facing up; and which polygon each is part of."""
    parts, owners = shapely.get_parts(shapely.constrained_delaunay_triangles(polygons), return_index=True)
    corners = shapely.get_coordinates(shapely.orient_polygons(parts, exterior_cw=True)).reshape(-1, 4, 2)
    return corners[:, :3], owners


def edges_of(polygons: np.ndarray) -> tuple[Floats, np.ndarray]:
    """Each edge's two ends, with the outside on its right; and which polygon it is part of."""
    rings, owners = shapely.get_rings(shapely.orient_polygons(polygons, exterior_cw=True), return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    joined = ring[:-1] == ring[1:]
    return np.column_stack([points[:-1], points[1:]])[joined], owners[ring[:-1][joined]]


def raised(plan: Floats, heights: Floats) -> Floats:
    """From x and z to x, y and z."""
    return np.stack(np.broadcast_arrays(plan[..., 0], heights, plan[..., 1]), axis=-1)


def height_in_cell(corners: Sequence[Floats], u: Floats, v: Floats) -> Floats:
    """On a grid cell's two triangles, split where u + v = 1. `corners` are at (0,0), (1,0), (0,1), (1,1)."""
    h00, h10, h01, h11 = corners
    return np.where(
        u + v <= 1.0,
        h00 + (h10 - h00) * u + (h01 - h00) * v,
        h11 + (h01 - h11) * (1 - u) + (h10 - h11) * (1 - v),
    )


def sheet_triangles(grid: Floats) -> Floats:
    """Through a grid of points, facing up if its rows go away and its columns to the right."""
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return np.concatenate([np.stack(each, axis=2).reshape(-1, 3, 3) for each in ((a, b, c), (a, c, d))])


def corridor(ribbon: Ribbon, beyond_m: float, rows: np.ndarray) -> BaseGeometry:
    """The ground that these rows of the road take, to so far past their verges."""
    left, right = (
        points_across(ribbon, side * (ribbon.verge[:, int(side > 0)] + beyond_m))[:, ::2] for side in (-1, 1)
    )
    starts = np.flatnonzero(rows[:-1] & rows[1:])[::2]
    ends = (starts + 2).clip(max=len(rows) - 1)
    quads = shapely.multipoints(np.stack([left[starts], right[starts], right[ends], left[ends]], axis=1))
    whole = shapely.union_all(shapely.convex_hull(quads)).buffer(0.1, quad_segs=1).simplify(0.25)
    shapely.prepare(whole)
    return whole
