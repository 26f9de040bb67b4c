"""Buildings from their footprints. The race's road is wider than the real one, so they give way to it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.random import Generator
from pyglm.glm import dvec2
from shapely.geometry.base import BaseGeometry

from components.place import Front
from components.theme import Colour
from components.track import Floats, Solid
from game.tracks.maps.record import Building
from game.tracks.maps.rules import Houses, place_rules
from game.tracks.places.shapes import edges_of, polygons_in, raised, shapes_of, triangles_of

SMALLEST_M2, THINNEST_M, FOOTING_M = 14.0, 1.2, 4.0
SOLID_WITHIN_M, BLOCK_M = 40.0, 160.0
OVER_TUNNEL_M = 5.0  # walls are in lengths of this, so that those beside a tunnel can reach the ground
BOXY, PITCH, MOST_ROOF_M = 0.82, 0.5, 4.5  # a roof is pitched only on an outline that nearly fills its box
DETAIL_WITHIN_M, FAR_SIMPLER_M, FAR_SMALLEST_M2 = 120.0, 2.5, 60.0


class Town(NamedTuple):
    shapes: np.ndarray
    walls: Floats  # as in a `Place`
    roofs: Floats
    solids: list[Solid]


class Roof(NamedTuple):
    """A tunnel's, which buildings stand on."""

    shape: BaseGeometry
    line: Floats  # x, y, z


class Design(NamedTuple):
    height_m: float
    front: Front
    is_pitched: bool
    wall: Colour
    roof: Colour


def build_town(
    buildings: Sequence[Building],
    taken: BaseGeometry,
    roofs: Sequence[Roof],
    ground_at: Callable[[Floats], Floats],
    is_seaside: bool,
    seed: int,
) -> Town:
    """`taken` is the road's ground."""
    whole = shapes_of([each.rings for each in buildings])
    shapes, is_cut = whole.copy(), shapely.intersects(taken, whole)
    left = shapely.difference(whole[is_cut], taken)
    shapes[is_cut] = (
        shapely.buffer(shapely.buffer(left, -THINNEST_M, join_style="mitre"), THINNEST_M, join_style="mitre")
        & left
    )
    is_far = ~shapely.dwithin(taken, whole, DETAIL_WITHIN_M)
    shapes = shapely.simplify(shapes, np.where(is_far, FAR_SIMPLER_M, 0.4))
    shapes[is_far & (shapely.area(shapes) < FAR_SMALLEST_M2)] = shapely.Polygon()
    shapes, owners = polygons_in(shapes, SMALLEST_M2)

    random, rules = np.random.default_rng(seed), place_rules().houses
    tagged_m = [each.height_m for each in buildings if each.height_m and each.use != "house"]
    areas_m2 = shapely.area(whole)
    cells = np.floor(shapely.get_coordinates(shapely.point_on_surface(shapes)) / BLOCK_M) @ (1, 1j)
    _, block = np.unique(cells, return_inverse=True)
    is_crowded = is_seaside & (np.bincount(block, areas_m2[owners])[block] > rules.crowded_share * BLOCK_M**2)
    designs = [
        _design(buildings[each], areas_m2[each], crowded, tagged_m, rules, random)
        for each, crowded in zip(owners, is_crowded, strict=True)
    ]
    for roof in roofs:
        is_over = shapely.intersects(roof.shape, shapes)
        shapes[is_over] = shapely.segmentize(shapes[is_over], OVER_TUNNEL_M)
    edges, of_edge = edges_of(shapes)
    feet_m = ground_at(edges[:, :2])
    lowest_m, highest_m = np.full(len(shapes), np.inf), np.full(len(shapes), -np.inf)
    np.minimum.at(lowest_m, of_edge, feet_m)
    np.maximum.at(highest_m, of_edge, feet_m)
    bottoms_m = lowest_m[of_edge] - FOOTING_M
    for roof in roofs:
        over = np.flatnonzero(shapely.intersects(roof.shape, shapely.linestrings(edges.reshape(-1, 2, 2))))
        bottoms_m[over] = roof.line[
            np.square(edges[over, None, :2] - roof.line[:, ::2]).sum(axis=2).argmin(axis=1), 1
        ]
        np.maximum.at(highest_m, of_edge[over], bottoms_m[over] + 2 * rules.storey_m)
    tops_m = np.maximum(lowest_m + [each.height_m for each in designs], highest_m + rules.storey_m)
    looks = np.array([(*each.wall, each.front) for each in designs]).reshape(-1, 4)
    walls = np.column_stack([edges, bottoms_m, np.column_stack([lowest_m, tops_m, looks])[of_edge]])

    is_near = shapely.dwithin(taken, shapes, SOLID_WITHIN_M)[of_edge]
    solids = [
        Solid(dvec2(x0, z0), dvec2(x1, z1), 0.1, bottom_m, top_m, is_barrier=True)
        for x0, z0, x1, z1, bottom_m, _, top_m in walls[is_near, :7].tolist()
    ]
    return Town(shapes, walls, _roofs(shapes, designs, tops_m, edges, of_edge), solids)


def _design(
    building: Building,
    area_m2: float,
    is_crowded: bool,
    tagged_m: Sequence[float],
    rules: Houses,
    random: Generator,
) -> Design:
    """What the map leaves out is copied from buildings that it does describe, or guessed from the size."""
    use = building.use or ("house" if area_m2 < rules.house_within_m2 else "flats")
    is_crowded &= use in ("flats", "office")
    fewest, most = rules.crowded_storeys if is_crowded else rules.storeys[use]
    most = max(min(most, round(area_m2**0.5 / 2)), fewest) if is_crowded else most
    height_m = int(random.integers(fewest, most + 1)) * rules.storey_m + 1.0
    height_m *= 2 if is_crowded and random.random() < rules.tower_share else 1
    if use in ("flats", "office") and len(tagged_m) > 20:
        height_m = min(max(random.choice(tagged_m), 2 * rules.storey_m), 2.2 * area_m2**0.5)
    height_m = building.height_m or height_m
    is_pitched = (
        building.roof == "pitched" if building.roof else height_m < rules.pitched_below_m and use != "office"
    )
    fronts = {"house": Front.HOUSE, "office": Front.OFFICE, "shed": Front.BARE, "church": Front.MASONRY}
    front = fronts.get(use, Front.FLATS)
    if height_m > rules.pitched_below_m and use != "church":
        front = (Front.BALCONIES, Front.BALCONIES, Front.FLATS, Front.OFFICE)[random.integers(4)]
    roofs = rules.tiles if is_pitched else rules.flat_roofs
    wall, roof = rules.walls[random.integers(len(rules.walls))], roofs[random.integers(len(roofs))]
    return Design(height_m, front, is_pitched, building.wall_colour or wall, building.roof_colour or roof)


def _roofs(
    shapes: np.ndarray, designs: list[Design], tops_m: Floats, edges: Floats, of_edge: np.ndarray
) -> Floats:
    """A hipped roof joins each wall to the nearest points of a ridge along the outline's box."""
    if not designs:
        return np.empty((0, 12))
    boxes = shapely.oriented_envelope(shapes)
    is_hipped = np.array([each.is_pitched for each in designs]) & (
        shapely.area(shapes) > BOXY * shapely.area(boxes)
    )
    is_hipped &= shapely.get_num_interior_rings(shapes) == 0
    corners = shapely.get_coordinates(boxes).reshape(-1, 5, 2)
    sides = corners[:, 1:3] - corners[:, :2]
    lengths = np.linalg.norm(sides, axis=2)
    longer = np.arange(len(shapes)), lengths.argmax(axis=1)
    axis, middle = sides[longer] / lengths[longer][:, None], (corners[:, 0] + corners[:, 2]) / 2
    half_ridge_m = (lengths.max(axis=1) - lengths.min(axis=1)) / 2
    rise_m = (lengths.min(axis=1) / 2 * PITCH).clip(max=MOST_ROOF_M)

    own, eaves = of_edge[is_hipped[of_edge]], edges[is_hipped[of_edge]].reshape(-1, 2, 2)
    along_m = (
        ((eaves - middle[own, None]) * axis[own, None])
        .sum(axis=2)
        .clip(-half_ridge_m[own, None], half_ridge_m[own, None])
    )
    low = raised(eaves, tops_m[own, None])
    high = raised(middle[own, None] + along_m[..., None] * axis[own, None], (tops_m + rise_m)[own, None])
    has_ridge = np.abs(along_m[:, 1] - along_m[:, 0]) > 0.01
    flat, of_flat = triangles_of(shapes[~is_hipped])
    of_flat = np.flatnonzero(~is_hipped)[of_flat]
    faces = np.concatenate(
        [
            np.stack([low[:, 0], low[:, 1], high[:, 1]], axis=1),
            np.stack([low[:, 0], high[:, 1], high[:, 0]], axis=1)[has_ridge],
            raised(flat, tops_m[of_flat, None]),
        ]
    )
    colours = np.array([each.roof for each in designs])[np.concatenate([own, own[has_ridge], of_flat])]
    return np.column_stack([faces.reshape(-1, 9), colours])
