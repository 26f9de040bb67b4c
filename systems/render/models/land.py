"""The ground as meshes: the very vertices that the physics interpolates between."""

from dataclasses import replace

import numpy as np

from components.theme import Land, Theme
from components.track import Floats, Ribbon, Track
from systems.arrays import blur, limit_slope, noise, smoothstep, unit
from systems.render.mesh import Mesh, linear, merge, sheet
from systems.road.ribbon import points_across

KERB_RADIUS_M = 140.0  # bends tighter than this have kerbs
COARSE_CELLS = 4
HEM_M = 12.0
RIDGE_RADII_M = np.linspace(2600.0, 6200.0, 10)


def ground_colours(points: Floats, normals: Floats, land: Land, seed: int) -> Floats:
    x, _, z = points.T
    patches = smoothstep(0.3, 0.72, noise(x / 46, z / 46, seed + 5, octaves=3))[:, None]
    lush, dry = linear(land.ground)
    steep = smoothstep(0.86, 0.72, normals[:, 1])[:, None]
    return np.asarray((lush + (dry - lush) * patches) * (1 - steep) + linear(land.rock) * steep)


def road(track: Track, theme: Theme, line_m: Floats) -> Mesh:
    """Road and shoulders. Its extras are what `road.frag` paints from; its colour is the verge's."""
    ribbon = track.ribbon
    (road_left, road_right), (left, right) = ribbon.road.T, ribbon.shoulder.T
    laterals = np.column_stack([-left, -road_left, 0 * left, road_right, right])
    mesh = sheet(np.stack([points_across(ribbon, lateral) for lateral in laterals.T], axis=1))
    past_edge = np.abs(laterals) - np.column_stack(
        [road_left, road_left, ribbon.road.mean(axis=1), road_right, road_right]
    )
    distances = ribbon.start_m + np.arange(len(left)) * ribbon.step_m
    is_bend = np.abs(blur(ribbon.curvature, 4.0, ribbon.closed)) > 1 / KERB_RADIUS_M
    kerb = 1.0 - limit_slope(np.where(is_bend, 0.0, 1.0), ribbon.step_m / 16, ribbon.closed)
    per_row = np.broadcast_arrays(laterals, distances[:, None], past_edge, laterals - line_m[:, None])
    # The normal's X and Z are enough to rebuild it, which frees its Y to carry the kerb.
    normals = mesh.normals.copy()
    normals[:, 1] = np.repeat(kerb, laterals.shape[1])
    colours = ground_colours(mesh.positions, mesh.normals, theme.land, track.seed)
    return replace(mesh, normals=normals, colours=colours, extras=np.stack(per_row, axis=-1).reshape(-1, 4))


def edge_points(ribbon: Ribbon, side: int) -> tuple[Floats, Floats, Floats]:
    """Along one side: the shoulder's edge, the verge's, and the foot of the skirt."""
    sign = 1 if side else -1
    shoulder, verge, foot = (
        points_across(ribbon, sign * edge[:, side]) for edge in (ribbon.shoulder, ribbon.verge, ribbon.foot)
    )
    foot[:, 1] -= (ribbon.foot - ribbon.verge)[:, side] * ribbon.skirt_slope
    return shoulder, verge, foot


def verges(track: Track, theme: Theme) -> Mesh:
    mesh = merge(
        sheet(np.stack(edge_points(track.ribbon, side)[:: 1 if side else -1], axis=1)) for side in (0, 1)
    )
    upward = unit(mesh.normals + np.array([0, 1.0, 0]))  # lit like the terrain that it blends into
    return replace(
        mesh, normals=upward, colours=ground_colours(mesh.positions, upward, theme.land, track.seed)
    )


def terrain_tiles(track: Track, theme: Theme) -> tuple[Mesh, Mesh]:
    """Every tile in full, and every tile coarsely for the distance. Each tile's triangles are together."""
    terrain = track.terrain
    keys, heights = np.array(list(terrain.heights)), np.array(list(terrain.heights.values()))
    gaps = np.array(list(terrain.road_gaps.values()))
    cells = keys[:, :, None] * terrain.tile_cells + np.arange(terrain.tile_cells + 1)
    x, z = np.broadcast_arrays(cells[:, 0, :, None] * terrain.cell_m, cells[:, 1, None, :] * terrain.cell_m)
    points = np.stack([x, heights, z], axis=-1)

    rise_x, rise_z = np.gradient(heights, terrain.cell_m, axis=(1, 2))
    normals = np.stack([-rise_x, np.ones_like(rise_x), -rise_z], axis=-1).reshape(-1, 3)
    # Tiles share their edges' vertices; sharing the normals too hides the seams.
    _, shared = np.unique((x + 1j * z).ravel(), return_inverse=True)
    normals = unit(np.column_stack([np.bincount(shared, axis) for axis in normals.T]))[shared]
    colours = ground_colours(points.reshape(-1, 3), normals, theme.land, track.seed)
    colours *= 1.0 - theme.land.canopy * smoothstep(4.0, 50.0, gaps.reshape(-1, 1))
    fine = np.concatenate([points, normals.reshape(points.shape), colours.reshape(points.shape)], axis=-1)

    coarse = fine[:, ::COARSE_CELLS, ::COARSE_CELLS].copy()
    coarse[..., 1] -= 3.0 * smoothstep(
        50.0, 25.0, gaps[:, ::COARSE_CELLS, ::COARSE_CELLS]
    )  # stay under the road
    # A hem hangs from each coarse tile, to cover the cracks where it meets a fine one.
    hemmed = np.pad(coarse, [(0, 0), (1, 1), (1, 1), (0, 0)], mode="edge")
    hemmed[:, [0, -1], :, 1] -= HEM_M
    hemmed[:, :, [0, -1], 1] -= HEM_M
    return _tiles(fine), _tiles(hemmed)


def _tiles(grids: Floats) -> Mesh:
    count, side = grids.shape[:2]
    one = sheet(grids[0, :, :, :3]).triangles
    flat = grids.reshape(-1, 9)
    triangles = (one + np.arange(count)[:, None, None] * side * side).reshape(-1, 3)
    return Mesh(flat[:, :3], flat[:, 3:6], flat[:, 6:], np.zeros((len(flat), 4)), triangles)


def ridges(land: Land, seed: int) -> Mesh:
    """A ring of mountains that travels with the camera, so that no horizon is empty."""
    angles = np.linspace(0, 2 * np.pi, 150, endpoint=False)
    radii = RIDGE_RADII_M[:, None]
    jitter = np.random.default_rng(seed).uniform(-0.012, 0.012, (len(radii), len(angles)))
    x, z = radii * np.cos(angles + jitter), radii * np.sin(angles + jitter)
    crests = 1 - np.abs(2 * noise(x / 1500, z / 1500, seed + 9, octaves=3) - 1)
    rise = np.interp(radii, RIDGE_RADII_M[[0, 2, 7, -1]], (-0.35, 0.42, 1.25, 0.9))
    y = land.ridge_height_m * rise * np.where(rise > 0, 0.2 + crests**2.5, 1.0)
    mesh = sheet(np.stack([x, y, z], axis=-1), wrap=True).faceted()
    heights = np.repeat(mesh.positions[:, 1].reshape(-1, 3).mean(axis=1), 3) / land.ridge_height_m
    snowy = (heights + 0.9 * (mesh.normals[:, 1] - 0.85) > land.snow_line)[:, None]
    return replace(mesh, colours=np.where(snowy, linear((236, 240, 250)), linear(land.ridge)))
