"""The ground as meshes: the very vertices that the physics interpolates between."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from components.theme import Land, Theme
from components.track import Floats, Ribbon, Track
from systems.arrays import blur, limit_slope, noise, smoothstep, unit
from systems.render.models.mesh import Mesh, linear, merge
from systems.render.models.palette import SAND, SNOW
from systems.render.models.shapes import grid_triangles, sheet
from systems.road.margins import gaps_to_road
from systems.road.ribbon import points_across

KERB_RADIUS_M = 140.0  # bends tighter than this have kerbs
EDGE_M = 0.6  # further in than this there is only tarmac and the centre line
COARSE_CELLS = 4
HEM_M = 12.0
LINE_BLUR_M = 0.3  # how far from the centre its line can reach, seen from a distance
BRIDGE_APPROACH_M = 25.0
STRATUM_M = 9.0
SURF_M = (1.4, 0.8)  # above the sea: where it starts, and is complete
WET_ROCK = 0.6  # how much darker it is at the sea's edge


def ground_colours(
    points: Floats, normals: Floats, land: Land, track: Track, gaps: ArrayLike = 0.0
) -> Floats:
    """`gaps` are the points' distances from the road."""
    x, y, z = points.T
    patches = smoothstep(0.3, 0.72, noise(x / 46, z / 46, track.seed + 5, octaves=3))
    colours = _mix(linear(land.ground[0]), linear(land.ground[1]), patches)
    colours = _mix(colours, colours * (1.0 - land.canopy), smoothstep(4.0, 50.0, gaps))
    if track.sea is not None:
        colours = _mix(colours, linear(SAND), smoothstep(3.5, 1.5, y - track.sea.level_m))
    altitude = y - track.floor_m
    snowy = smoothstep(0.35, 0.65, smoothstep(*land.snow_m, altitude) * 1.6 - 0.6 * patches)
    colours = _mix(colours, linear(SNOW), snowy)
    rock = _mix(linear(land.rock[0]), linear(land.rock[1]), 0.5 + 0.5 * np.sin(y * np.pi / STRATUM_M))
    if track.sea is not None and land.surf is not None:
        colours = _mix(colours, linear(land.surf), smoothstep(*SURF_M, y - track.sea.level_m))
        rock *= 1.0 - WET_ROCK * smoothstep(14.0, 0.0, y - track.sea.level_m)[:, None]
    return _mix(colours, rock, smoothstep(0.86, 0.72, normals[:, 1] - 0.1 * snowy * patches))


def tinted(colours: Floats, normals: Floats, tints: np.ndarray) -> Floats:
    """By what a map says is there, unless it is too steep for that."""
    return _mix(colours, linear(tints[:, :3]), tints[:, 3] / 255 * smoothstep(0.55, 0.75, normals[:, 1]))


def _mix(first: Floats, second: Floats, shares: Floats) -> Floats:
    return np.asarray(first + (second - first) * shares[..., None])


def road(track: Track, theme: Theme, line_m: Floats) -> Mesh:
    """Road and shoulders. Its extras are what `road.frag` paints from; its colour is the verge's."""
    ribbon = track.ribbon
    (road_left, road_right), (left, right) = ribbon.road.T, ribbon.shoulder.T
    lanes = np.linspace(EDGE_M - road_left, road_right - EDGE_M, 6)  # close enough together to carry shadows
    laterals = np.column_stack([-left, *lanes, right])
    mesh = sheet(np.stack([points_across(ribbon, lateral) for lateral in laterals.T], axis=1))
    past_edge = np.maximum(-laterals - road_left[:, None], laterals - road_right[:, None])
    distances = ribbon.start_m + np.arange(len(left)) * ribbon.step_m
    is_bend = np.abs(blur(ribbon.curvature, 4.0, ribbon.closed)) > 1 / KERB_RADIUS_M
    kerb = 1.0 - limit_slope(np.where(is_bend, 0.0, 1.0), ribbon.step_m / 16, ribbon.closed)
    per_row = np.broadcast_arrays(laterals, distances[:, None], past_edge, laterals - line_m[:, None])
    # The normal's X and Z are enough to rebuild it, which frees its Y to carry the kerb.
    normals = mesh.normals.copy()
    normals[:, 1] = np.repeat(kerb, laterals.shape[1])
    colours = ground_colours(mesh.positions, mesh.normals, theme.land, track)
    if track.place is not None:
        colours = tinted(colours, mesh.normals, np.repeat(track.place.verge_tints, laterals.shape[1], axis=0))
    return replace(mesh, normals=normals, colours=colours, extras=np.stack(per_row, axis=-1).reshape(-1, 4))


def road_parts(mesh: Mesh) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The triangles of the centre line, the bare lanes and the edges. Each has the simplest shader it can."""
    laterals, past_edge = mesh.extras[mesh.triangles, 0], mesh.extras[mesh.triangles, 2]
    inner = (past_edge < 0.0).all(axis=1)
    bare = (laterals > LINE_BLUR_M).all(axis=1) | (laterals < -LINE_BLUR_M).all(axis=1)
    return mesh.triangles[inner & ~bare], mesh.triangles[inner & bare], mesh.triangles[~inner]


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
    colours = ground_colours(mesh.positions, upward, theme.land, track)
    if track.place is not None:
        colours = tinted(colours, upward, np.tile(np.repeat(track.place.verge_tints, 3, axis=0), (2, 1)))
    return replace(mesh, normals=upward, colours=colours)


def terrain_tiles(track: Track, theme: Theme) -> tuple[Mesh, Mesh, Mesh]:
    """Every tile in full, coarsely for the distance, and as a hem. Each tile's triangles are together."""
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
    colours = ground_colours(points.reshape(-1, 3), normals, theme.land, track, gaps.ravel())
    if track.place is not None:
        colours = tinted(colours, normals, track.place.tints.reshape(-1, 4))
    fine = np.concatenate([points, normals.reshape(points.shape), colours.reshape(points.shape)], axis=-1)

    coarse = fine[:, ::COARSE_CELLS, ::COARSE_CELLS].copy()
    coarse_gaps = gaps[:, ::COARSE_CELLS, ::COARSE_CELLS]
    coarse[..., 1] -= 3.0 * smoothstep(50.0, 25.0, coarse_gaps)
    drops_m = np.zeros(shared.max() + 1)
    corners = shared.reshape(heights.shape)[:, ::COARSE_CELLS, ::COARSE_CELLS]
    np.maximum.at(drops_m, corners, _over_the_road(coarse[..., 1], heights, gaps <= terrain.cell_m * 2**0.5))
    coarse[..., 1] -= drops_m[corners]
    if track.sea is not None and theme.land.surf is not None:  # it would whiten a whole coarse cliff
        coarse[coarse[..., 1] < track.sea.level_m + SURF_M[0], 6:] = linear(theme.land.rock[0])
    # A hem hangs from each coarse tile, to cover the cracks where it meets a fine one.
    sides = coarse[:, 0, :-1], coarse[:, :-1, -1], coarse[:, -1, :0:-1], coarse[:, ::-1, 0]
    hems = np.stack([np.concatenate(sides, axis=1)] * 2, axis=1)
    hems[:, 0, :, 1] -= HEM_M
    return _without_buried(_tiles(fine), gaps.ravel(), track.ribbon), _tiles(coarse), _tiles(hems)


def _over_the_road(coarse: Floats, fine: Floats, is_road: np.ndarray) -> Floats:
    """For each coarse vertex, the most by which a cell that it is a corner of would bury the road."""
    most, cells = np.zeros_like(coarse), coarse.shape[1] - 1
    parts = [np.s_[:, di : cells + di, dj : cells + dj] for dj in (0, 1) for di in (0, 1)]
    h00, h10, h01, h11 = (coarse[part] for part in parts)
    for i, j in np.ndindex(COARSE_CELLS + 1, COARSE_CELLS + 1):
        a, b, at = i / COARSE_CELLS, j / COARSE_CELLS, np.s_[:, i::COARSE_CELLS, j::COARSE_CELLS]
        own = (
            h00 + (h10 - h00) * a + (h01 - h00) * b
            if a + b <= 1
            else h11 + (h01 - h11) * (1 - a) + (h10 - h11) * (1 - b)
        )
        excess = (own - fine[at][parts[0]]) * is_road[at][parts[0]]
        for part in parts:
            np.maximum(most[part], excess, out=most[part])
    return most


def _without_buried(mesh: Mesh, gaps: Floats, ribbon: Ribbon) -> Mesh:
    """Land under the road is never seen. Its triangles collapse to points, so tiles keep equal counts."""
    near = np.flatnonzero((gaps[mesh.triangles] <= ribbon.step_m).all(axis=1))
    corners = mesh.positions[mesh.triangles[near]][..., ::2]
    probes = np.concatenate([corners, (corners + np.roll(corners, 1, axis=1)) / 2], axis=1)
    covers = blur(ribbon.bridge.astype(float), BRIDGE_APPROACH_M / ribbon.step_m, ribbon.closed) < 0.01
    covers[[0, 1, -2, -1]] = False
    covering = replace(ribbon, verge=ribbon.verge * covers[:, None])
    spots, of_probe = np.unique(probes @ (1, 1j), return_inverse=True)  # neighbours share them
    is_covered = gaps_to_road(covering, np.column_stack([spots.real, spots.imag]), 1.0) == 0.0
    buried = near[is_covered[of_probe].reshape(-1, 6).all(axis=1)]
    triangles = mesh.triangles.copy()
    triangles[buried] = triangles[buried, :1]
    return replace(mesh, triangles=triangles)


def _tiles(grids: Floats) -> Mesh:
    count, rows, columns, _ = grids.shape
    flat = grids.reshape(-1, 9)
    firsts = np.arange(count)[:, None, None] * rows * columns
    triangles = (grid_triangles(rows, columns) + firsts).reshape(-1, 3)
    return Mesh(flat[:, :3], flat[:, 3:6], flat[:, 6:], np.zeros((len(flat), 4)), triangles)
