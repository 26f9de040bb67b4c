"""Land that meets the road and rises away from it."""

from collections.abc import Sequence

import numpy as np

from components.theme import Relief
from components.track import Floats, Lake, Landmark, Ribbon, Sea, Terrain
from game.base.progress import OnProgress
from game.tracks.land.bearings import COARSE_M, Bearings
from game.tracks.land.earthworks import Groundworks, capes_at, lakes_near, with_basin, with_cliffs, with_shore
from game.tracks.plan import Building
from systems.arrays import blur, noise, rightward, smoothstep
from systems.road.lie import downhill
from systems.rows import Boxes

NEAR_M = 70.0  # the road shapes the land in detail out to here
GORGE_M = 9.0  # how far the land falls away under a bridge
FAR_GAP_M = 1e3
USUAL_VERGE_M = 15.0  # from the centre line
VALLEY_M = 30.0  # how far a mountainside goes on down, under the lowest road
CRAGS, CRAGGY_M = 0.14, 200.0  # its bumps grow by this share of the distance from the road, up to there
RIM = (1.1, 0.75)  # shares of the terrain's reach, over which it sinks to the valley to hide its edge
# Sheer land starts this far from the verge, so that no cell that holds up the road's skirt is part of it.
SHELF_M, SHELF_SLOPE, FACE_M = 12.0, 0.17, (12.0, 34.0)


def build_terrain(
    ribbon: Ribbon,
    relief: Relief,
    seed: int,
    building: Building,
    landmarks: Sequence[Landmark],
    sea: Sea | None,
    lakes: Sequence[Lake],
    progress: OnProgress,
) -> Terrain:
    tile_m = building.cell_m * building.tile_cells
    stride = max(1, round(COARSE_M / ribbon.step_m))
    keys = tiles_near(ribbon.centre[::stride, ::2], tile_m, building.terrain_reach_m)
    x, z = tile_vertices(keys, building)  # not broadcast yet, so noise is worked out once a row and column
    rolling = noise(x / relief.hill_size_m, z / relief.hill_size_m, seed, octaves=4)
    rough = noise(x / 34.0, z / 34.0, seed + 1, octaves=2) - 0.5
    capes = capes_at(x, z) if relief.cliff_m else None
    x, z = np.broadcast_arrays(x, z)
    bed, works = _road_bed(ribbon, sea), Groundworks(ribbon, landmarks)
    coarse = np.column_stack([bed, rightward(ribbon.ahead)])[::stride]
    far_boxes, far_m = Boxes(coarse[:, :3:2]), building.terrain_reach_m + 2 * tile_m
    near_boxes, near_m = Boxes(bed[::2, ::2]), NEAR_M + float(ribbon.verge.max())
    is_sheer = relief.fall or (relief.cliff_m and sea is not None)
    down, floor_m = downhill(ribbon), float(ribbon.centre[:, 1].min()) - VALLEY_M

    terrain = Terrain(building.cell_m, building.tile_cells, {}, {})
    for index, (tile_x, tile_z) in enumerate(keys.tolist()):
        progress(index / len(keys), "Shaping the land")
        vertices = np.column_stack([x[index].ravel(), z[index].ravel()])
        around = coarse[rows_near(vertices, coarse, far_boxes, far_m)]
        bearings = Bearings(vertices, around, far_m)
        level, distance = bearings.level, bearings.distance
        hills = smoothstep(25.0, relief.rise_over_m, distance) * (rolling[index].ravel() - relief.level)
        natural = (
            level + _terraced(hills * relief.height_m, relief) + rough[index].ravel() * relief.roughness_m
        )
        if relief.fall:
            crags = rough[index].ravel() * CRAGS * distance.clip(max=CRAGGY_M)
            highest = bearings.mountainside(down, relief.fall) + crags
            above_m = (np.minimum(natural, highest) - floor_m).clip(min=0.0)
            natural = floor_m + above_m * smoothstep(*RIM, distance / building.terrain_reach_m)
        if sea is not None:
            seaward = sea.side * bearings.side()
            if capes is not None:
                cape = capes[index].ravel()
                natural = with_cliffs(cape, natural, level, sea, seaward, distance, relief.cliff_m)
            else:
                natural = with_shore(vertices, natural, sea, seaward, distance)
        for lake in lakes_near(vertices, lakes):
            natural = with_basin(vertices, natural, lake)
        rows = 2 * rows_near(vertices, bed[::2], near_boxes, near_m)
        face_m = np.interp(rough[index].ravel(), (-0.25, 0.25), FACE_M) if is_sheer else None
        heights, gaps = meet_road(vertices, natural, ribbon, rows, bed, works, building, face_m=face_m)
        terrain.heights[tile_x, tile_z] = heights.reshape(x[index].shape)
        terrain.road_gaps[tile_x, tile_z] = with_far_gaps(gaps, distance).reshape(x[index].shape)
    return terrain


def _road_bed(ribbon: Ribbon, sea: Sea | None) -> Floats:
    """The land under the road: a gorge under each bridge, or an inlet where there is a sea."""
    bed = ribbon.centre.copy()
    depth_m = GORGE_M if sea is None else bed[:, 1] - sea.level_m + GORGE_M
    easing_m = 10.0 if sea is None else 22.0
    bridged = blur(ribbon.bridge.astype(float), easing_m / ribbon.step_m, ribbon.closed)
    bed[:, 1] -= depth_m * smoothstep(0.3, 1.0, bridged)
    return bed


def _terraced(heights: Floats, relief: Relief) -> Floats:
    if not relief.terrace_m:
        return heights
    steps, part = np.divmod(heights / relief.terrace_m, 1.0)
    return np.asarray((steps + 0.15 * part + 0.85 * smoothstep(0.4, 0.6, part)) * relief.terrace_m)


def tiles_near(points: Floats, tile_m: float, reach_m: float) -> np.ndarray:
    reach = int(np.ceil(reach_m / tile_m))
    offsets = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    offsets = offsets[np.linalg.norm(offsets, axis=1) * tile_m <= reach_m + tile_m / 2]
    occupied = np.unique(np.floor(points / tile_m).astype(int), axis=0)
    return np.unique((occupied[:, None] + offsets).reshape(-1, 2), axis=0)


def tile_vertices(keys: np.ndarray, building: Building) -> tuple[Floats, Floats]:
    """The x and the z of each tile's vertices. Together they broadcast to (tile, i, j)."""
    tile_m = building.cell_m * building.tile_cells
    steps = np.arange(building.tile_cells + 1) * building.cell_m
    return keys[:, 0, None, None] * tile_m + steps[:, None], keys[:, 1, None, None] * tile_m + steps


def with_far_gaps(gaps_m: Floats, from_centre_m: Floats) -> Floats:
    """`meet_road` measures gaps to the verge out to `NEAR_M`. Beyond that, they are estimated."""
    return np.where(gaps_m < NEAR_M, gaps_m, np.maximum(from_centre_m - USUAL_VERGE_M, NEAR_M))


def rows_near(vertices: Floats, road: Floats, boxes: Boxes, reach_m: float) -> np.ndarray:
    rows = boxes.rows_within(vertices[0] - reach_m, vertices[-1] + reach_m)
    outside = np.maximum(vertices[0] - road[rows, :3:2], road[rows, :3:2] - vertices[-1]).clip(min=0.0)
    return np.asarray(rows[np.hypot(outside[:, 0], outside[:, 1]) <= reach_m])


def meet_road(
    vertices: Floats,
    natural: Floats,
    ribbon: Ribbon,
    rows: np.ndarray,
    bed: Floats,
    works: Groundworks,
    building: Building,
    blend_m: float = 0.75 * NEAR_M,
    face_m: Floats | None = None,
) -> tuple[Floats, Floats]:
    """Heights that blend into the verge without ever poking through, and each vertex's gap to the verge.

    With `face_m`, the road lies on a shelf, and the land gets to its own height within that much more.
    """
    if not len(rows):
        return natural - building.terrain_sink_m, np.full_like(natural, FAR_GAP_M)
    ahead, right = ribbon.ahead[rows], rightward(ribbon.ahead[rows])
    dx, dz = vertices[:, :1] - bed[rows, 0], vertices[:, 1:] - bed[rows, 2]
    along, lateral = dx * ahead[:, 0] + dz * ahead[:, 1], dx * right[:, 0] + dz * right[:, 1]
    on_ribbon = np.minimum(np.maximum(lateral, -ribbon.verge[rows, 0]), ribbon.verge[rows, 1])
    gaps = np.sqrt(along**2 + (lateral - on_ribbon) ** 2)
    nearest = gaps.min(axis=1)

    near, edge = nearest < NEAR_M, np.zeros_like(natural)
    weights = ((NEAR_M - gaps[near]).clip(min=0.0) / (gaps[near] + 3.0)) ** 2
    weights *= weights
    edge[near] = (weights * (bed[rows, 1] + ribbon.bank[rows] * on_ribbon[near])).sum(axis=1)
    edge[near] /= weights.sum(axis=1) + 1e-30
    if face_m is None:
        heights = edge + (natural - edge) * smoothstep(4.0, blend_m, nearest)
    else:
        shelf = edge - (edge - natural).clip(0.0, SHELF_SLOPE * np.minimum(nearest, SHELF_M))
        brink_m = works.reach(vertices).clip(SHELF_M, NEAR_M - face_m)
        heights = shelf + (natural - shelf) * smoothstep(brink_m, brink_m + face_m, nearest)
    heights = works.shape(vertices, heights, edge, nearest) - building.terrain_sink_m

    # If all three corners of a triangle are under the road's plane, so is all of the triangle.
    under_m, ceiling = building.cell_m * 2**0.5 + ribbon.step_m, np.full_like(natural, np.inf)
    near = nearest <= under_m
    planes = ribbon.centre[rows, 1] + ribbon.grade[rows] * along[near] + ribbon.bank[rows] * lateral[near]
    ceiling[near] = np.where(gaps[near] <= under_m, planes, np.inf).min(axis=1)
    return np.minimum(heights, ceiling - building.terrain_sink_m), nearest
