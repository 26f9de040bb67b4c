"""Trees and rocks, strewn over the terrain."""

import numpy as np
from pyglm.glm import dvec2

from components.theme import Scatter, Theme
from components.track import Flags, Floats, Patch, Ribbon, Solid, Terrain
from systems.arrays import noise, smoothstep

SOLID_WITHIN_M = 60.0  # of a stretch without a barrier; a bike is recovered before it gets any further
CLUMP_M = 90.0


def scatter(
    ribbon: Ribbon, terrain: Terrain, fenced: Flags, theme: Theme, seed: int
) -> tuple[tuple[Patch, ...], list[Solid]]:
    keys = np.array(list(terrain.heights))
    heights, gaps = np.array(list(terrain.heights.values())), np.array(list(terrain.road_gaps.values()))
    open_road = ribbon.centre[~fenced.all(axis=1)][::8, ::2]
    patches, solids = [], []
    for number, kind in enumerate(theme.scatter):
        random = np.random.default_rng([seed, number])
        tile, cells = _jittered_grid(len(keys), terrain, kind.spacing_m, random)
        x, z = ((keys[tile] * terrain.tile_cells + cells) * terrain.cell_m).T
        gap = _sample(gaps, tile, cells)
        thinning = 1.0 - (1.0 - kind.far_share) * smoothstep(40.0, 160.0, gap)
        keep = (gap > kind.road_gap_m[0]) & (gap < kind.road_gap_m[1]) & (random.random(len(x)) < thinning)
        keep[keep] = noise(x[keep] / CLUMP_M, z[keep] / CLUMP_M, seed + number, octaves=2) > kind.clearings
        tile, cells, x, z, gap = tile[keep], cells[keep], x[keep], z[keep], gap[keep]
        scale, turn, shade = random.uniform(
            (kind.scale[0], 0, 0), (kind.scale[1], 2 * np.pi, 1), (len(x), 3)
        ).T
        instances = np.column_stack([x, _sample(heights, tile, cells), z, scale, turn, shade])
        parts = np.split(instances, np.flatnonzero(np.diff(tile)) + 1)
        patches += [Patch(number, part) for part in parts if len(part)]
        if kind.solid_radius_m and len(open_road):
            solids += _solids(kind, instances[gap < SOLID_WITHIN_M], open_road)
    return tuple(patches), solids


def _jittered_grid(
    tiles: int, terrain: Terrain, spacing_m: float, random: np.random.Generator
) -> tuple[np.ndarray, Floats]:
    """For each spot, its tile, and its place in that tile measured in cells."""
    across = max(1, round(terrain.tile_cells * terrain.cell_m / spacing_m))
    grid = np.tile(np.mgrid[:across, :across].reshape(2, -1).T, (tiles, 1))
    cells = (grid + random.uniform(0.05, 0.95, grid.shape)) * terrain.tile_cells / across
    return np.repeat(np.arange(tiles), across**2), cells


def _sample(grids: Floats, tile: np.ndarray, cells: Floats) -> Floats:
    """Interpolate over the terrain's own triangles."""
    i, j = cells.astype(int).T
    u, v = (cells % 1.0).T
    h00, h10, h01, h11 = (
        grids[tile, i, j],
        grids[tile, i + 1, j],
        grids[tile, i, j + 1],
        grids[tile, i + 1, j + 1],
    )
    first = h00 + (h10 - h00) * u + (h01 - h00) * v
    return np.asarray(np.where(u + v <= 1.0, first, h11 + (h01 - h11) * (1 - u) + (h10 - h11) * (1 - v)))


def _solids(kind: Scatter, instances: Floats, open_road: Floats) -> list[Solid]:
    return [
        Solid(dvec2(x, z), dvec2(x, z), kind.solid_radius_m * scale, y - 2.0, y + kind.solid_height_m * scale)
        for x, y, z, scale, _, _ in instances.tolist()
        if np.hypot(open_road[:, 0] - x, open_road[:, 1] - z).min() < SOLID_WITHIN_M + 25.0
    ]
