"""A theme's scenery, strewn over the land or lined up along the road."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator
from pyglm.glm import dvec2

from components.theme import Districts, Scatter
from components.track import Flags, Floats, Lake, Landmark, Patch, Ribbon, Sea, Solid, Terrain
from game.tracks.land.districts import in_districts
from game.tracks.land.landmarks import footprint, rectangle, walls_round
from systems.arrays import blur, noise, rightward, smoothstep
from systems.road.ground import terrain_heights
from systems.road.margins import gaps_to_road
from systems.rows import Boxes, cell_numbers

SOLID_WITHIN_M = 85.0  # of a stretch without a barrier; a bike is recovered before it gets any further
GLADE_M, HIDES_M = (13.0, 26.0, 39.0), 4.0
CLUMP_M = 90.0
EXACT_WITHIN_M = 16.0  # the terrain's own gaps to the road are only good to a cell
SIGNED_RADIUS_M = 100.0
SIGN_TURN_RAD = 0.6
ON_DECK_M = 0.6  # things this near the verge can stand on a bridge
ABOVE_WATER_M, OFFSHORE_M = 1.2, 4.0


@dataclass(frozen=True, slots=True)
class Grounds:
    """What scenery has to fit round."""

    ribbon: Ribbon
    terrain: Terrain
    landmarks: Sequence[Landmark]
    sea: Sea | None
    lakes: Sequence[Lake]
    floor_m: float  # what altitudes are measured from
    allows: Callable[[Scatter, Floats], Flags] | None = None  # which instances a map has room for
    districts: Districts = field(default_factory=Districts)


def scatter(
    grounds: Grounds, fenced: Flags, kinds: Sequence[Scatter], seed: int
) -> tuple[tuple[Patch, ...], list[Solid]]:
    open_road = grounds.ribbon.centre[~fenced.all(axis=1)][::8, ::2]
    tile_m = grounds.terrain.cell_m * grounds.terrain.tile_cells
    patches: list[Patch] = []
    solids: list[Solid] = []
    for number, kind in enumerate(kinds):
        random = np.random.default_rng([seed, number])
        spots = (_over_land if kind.placing in ("strewn", "blocks") else _along_road)(grounds, kind, random)
        spots = spots[noise(spots[:, 0] / CLUMP_M, spots[:, 2] / CLUMP_M, seed + number, 2) >= kind.clearings]
        scale, shade = random.uniform((kind.scale[0], 0), (kind.scale[1], 1), (len(spots), 2)).T
        instances = np.column_stack([spots[:, :3], scale, spots[:, 3], shade])
        instances = instances[_has_room(grounds, kind, instances)]
        instances = instances[grounds.allows(kind, instances)] if grounds.allows else instances
        # Wires run from each instance to the next, so those stay in one patch and in order.
        tiles = cell_numbers(instances[:, :3:2], tile_m) * (not kind.wired)
        groups = tiles * len(kind.models) + random.integers(len(kind.models), size=len(tiles))
        order = groups.argsort(kind="stable")
        for part in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1) if len(order) else ():
            patches.append(
                Patch(number, kind.models[int(groups[part[0]] % len(kind.models))], instances[part])
            )
        if kind.solid_radius_m and len(open_road):
            solids += _solids(kind, instances[Boxes(instances[:, :3:2]).near(open_road, SOLID_WITHIN_M)])
    return tuple(patches), solids


def any_on_road(ribbon: Ribbon, solids: Sequence[Solid]) -> bool:
    """Whether any solid is within a metre of the asphalt. Rivals look out for solids only if one is."""
    places = np.array([each.start.to_tuple() for each in solids]).reshape(-1, 2)
    reaches_m = np.array([each.radius_m for each in solids]) + 1.0
    gaps_m = gaps_to_road(replace(ribbon, verge=ribbon.road), places, reaches_m.max(initial=1.0))
    return bool((gaps_m < reaches_m).any())


def _over_land(grounds: Grounds, kind: Scatter, random: Generator) -> Floats:
    """Rows of x, y, z and turn, on a jittered grid."""
    terrain, (nearest_m, furthest_m) = grounds.terrain, kind.road_gap_m
    keys, gaps = np.array(list(terrain.heights)), np.array(list(terrain.road_gaps.values()))
    across = max(1, round(terrain.tile_cells * terrain.cell_m / kind.spacing_m))
    tiles = np.flatnonzero(gaps.min(axis=(1, 2)) < furthest_m)
    grid = np.tile(np.mgrid[:across, :across].reshape(2, -1).T, (len(tiles), 1))
    jitter = 0.45 if kind.placing == "strewn" else 0.08
    cells = (grid + 0.5 + random.uniform(-jitter, jitter, grid.shape)) * terrain.tile_cells / across
    tile = np.repeat(tiles, across**2)
    gap, _ = _sample(gaps, tile, cells)
    thinning = 1.0 - (1.0 - kind.far_share) * smoothstep(40.0, 160.0, gap)
    keep = (gap > nearest_m) & (gap < furthest_m) & (random.random(len(gap)) < thinning)
    if kind.districts:
        spots = (keys[tile] * terrain.tile_cells + cells) * terrain.cell_m
        keep &= in_districts(grounds.districts, kind.districts, spots)
    tile, cells, gap = tile[keep], cells[keep], gap[keep]

    plan = (keys[tile] * terrain.tile_cells + cells) * terrain.cell_m
    height, rise = _sample(np.array(list(terrain.heights.values())), tile, cells)
    keep, doubtful = rise / terrain.cell_m < kind.max_slope, gap < nearest_m + EXACT_WITHIN_M
    keep[doubtful] &= gaps_to_road(grounds.ribbon, plan[doubtful], nearest_m) >= nearest_m
    if kind.offshore:
        level_m = -np.inf if grounds.sea is None else grounds.sea.level_m
        keep &= height < level_m - OFFSHORE_M
        height = np.maximum(height, level_m)
    quarters = random.uniform(0, 4, len(gap))
    turn = (quarters if kind.placing == "strewn" else quarters.round()) * np.pi / 2
    return np.asarray(np.column_stack([plan[:, 0], height, plan[:, 1], turn])[keep])


def _sample(grids: Floats, tile: np.ndarray, cells: Floats) -> tuple[Floats, Floats]:
    """The value over the terrain's own triangles, and how much it changes across a cell."""
    (i, j), (u, v) = cells.astype(int).T, (cells % 1.0).T
    h00, h10, h01, h11 = (grids[tile, i + di, j + dj] for dj in (0, 1) for di in (0, 1))
    is_first = u + v <= 1.0
    along_u, along_v = np.where(is_first, h10 - h00, h11 - h01), np.where(is_first, h01 - h00, h11 - h10)
    values = np.where(is_first, h00, h11 - along_u - along_v) + along_u * u + along_v * v
    return values, np.hypot(along_u, along_v)


def _along_road(grounds: Grounds, kind: Scatter, random: Generator) -> Floats:
    """Rows of x, y, z and turn. Each model's +X points at the road."""
    ribbon, spots = grounds.ribbon, []
    bends = blur(ribbon.curvature, 4.0, ribbon.closed)
    for side in kind.sides:
        column, stagger = int(side > 0), 0.5 * (side > 0)
        along = np.arange(
            stagger * kind.spacing_m / ribbon.step_m, len(bends) - 1, kind.spacing_m / ribbon.step_m
        )
        rows = along.astype(int)
        wanted = ~ribbon.bridge[rows] | (kind.placing == "lined" and kind.road_gap_m[1] <= ON_DECK_M)
        if kind.placing == "bends":
            wanted &= bends[rows] * -side > 1 / SIGNED_RADIUS_M
        if kind.districts:
            wanted &= in_districts(grounds.districts, kind.districts, ribbon.centre[rows, ::2])
        along, rows = along[wanted], rows[wanted]
        gap, verge = random.uniform(*kind.road_gap_m, len(rows)), ribbon.verge[rows, column]
        out = gap + (ribbon.shoulder[rows, column] if kind.placing == "verge" else verge)
        outward = side * rightward(ribbon.ahead[rows])
        points = (
            ribbon.centre[rows] + (ribbon.centre[rows + 1] - ribbon.centre[rows]) * (along % 1.0)[:, None]
        )
        points[:, ::2] += outward * out[:, None]
        points[:, 1] += side * ribbon.bank[rows] * out - (out - verge).clip(min=0.0) * ribbon.skirt_slope
        off_ribbon = out > ribbon.foot[rows, column] + ON_DECK_M
        points[off_ribbon, 1] = terrain_heights(grounds.terrain, points[off_ribbon])
        turn = np.arctan2(outward[:, 1], -outward[:, 0]) - side * SIGN_TURN_RAD * (kind.placing == "bends")
        if kind.placing == "verge":
            spots.append(np.column_stack([points, random.uniform(0, math.tau, len(rows))])[~off_ribbon])
        else:
            clear = (
                gaps_to_road(ribbon, points[:, ::2], kind.road_gap_m[0]) >= 0.93 * kind.road_gap_m[0] - 0.1
            )
            spots.append(np.column_stack([points, turn])[clear])
    return np.concatenate(spots)


def _has_room(grounds: Grounds, kind: Scatter, instances: Floats) -> Flags:
    """Within its band of altitude, out of the water, and clear of the landmarks."""
    height, boxes = instances[:, 1], Boxes(instances[:, :3:2])
    altitude = height - grounds.floor_m
    keep = (altitude > kind.altitude_m[0]) & (altitude * (0.8 + 0.4 * instances[:, 5]) < kind.altitude_m[1])
    if grounds.sea is not None and not kind.offshore:
        keep &= height > grounds.sea.level_m + ABOVE_WATER_M
    for lake in grounds.lakes:
        keep &= ~boxes.near(np.array([lake.centre]), lake.radius_m) | (height > lake.level_m + ABOVE_WATER_M)
    is_furniture = kind.placing == "verge" or kind.road_gap_m[1] < 1.5
    for landmark in grounds.landmarks:
        if landmark.kind.layout != "lake" and (landmark.kind.roof_m or not is_furniture):
            reach_m = landmark.kind.depth_m / 2 + kind.solid_radius_m * kind.scale[1] + 2.0
            keep &= ~boxes.near(footprint(grounds.ribbon, landmark)[::2, ::2], reach_m)
        if landmark.kind.layout == "plot" and kind.solid_height_m > HIDES_M and kind.placing == "strewn":
            # A glade on the way to it, so that a rider sees it coming.
            back_m = np.outer(GLADE_M, grounds.ribbon.ahead[landmark.rows.start])
            keep &= ~boxes.near(np.array(landmark.place.xz) - back_m, GLADE_M[0])
    return np.asarray(keep)


def _solids(kind: Scatter, instances: Floats) -> Iterator[Solid]:
    for x, y, z, scale, turn, _ in instances.tolist():
        centre, radius_m, height_m = dvec2(x, z), kind.solid_radius_m * scale, kind.solid_height_m * scale
        if kind.square:
            across = dvec2(math.cos(turn), -math.sin(turn)) * radius_m
            yield from walls_round(rectangle(centre, across, dvec2(-across.y, across.x)), y, height_m)
        else:
            yield Solid(centre, centre, radius_m, y - 2.0, y + height_m)
