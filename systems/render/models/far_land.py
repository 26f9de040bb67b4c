"""The land of a real place, from the edge of the terrain to the horizon."""

from dataclasses import replace

import numpy as np

from components.theme import Theme
from components.track import Track
from systems.arrays import noise, smoothstep
from systems.render.models.land import COARSE_CELLS, ground_colours, tinted
from systems.render.models.mesh import Mesh, merge
from systems.render.models.shapes import sheet

CURTAIN_M = 80.0
WOODS_M, WOODS_SHADE = 700.0, (0.7, 0.55, 0.45)
WOODED_M = 60.0  # coloured as if this far from the road, where trees darken the ground


def far_land(track: Track, theme: Theme) -> tuple[Mesh, Mesh]:
    """The land beyond the terrain, and the land under it, which shows past the terrain's draw distance."""
    assert track.place is not None
    far, terrain = track.place.far, track.terrain
    x, z = np.meshgrid(far.x.astype(float), far.z.astype(float), indexing="ij")
    mesh = sheet(np.stack([x, far.heights, z], axis=-1))
    colours = ground_colours(mesh.positions, mesh.normals, theme.land, track, WOODED_M)
    woods = smoothstep(0.42, 0.58, noise(x.ravel() / WOODS_M, z.ravel() / WOODS_M, track.seed, octaves=3))
    is_green = (colours[:, 1] > colours[:, 0]) & (colours[:, 1] > 1.5 * colours[:, 2])
    colours *= 1.0 - np.outer(woods * is_green, WOODS_SHADE)
    mesh = replace(mesh, colours=tinted(colours, mesh.normals, far.tints.reshape(-1, 4)))
    tile_m, triangles = terrain.cell_m * terrain.tile_cells, mesh.triangles
    if track.sea is not None:
        triangles = triangles[mesh.positions[triangles, 1].max(axis=1) > track.sea.level_m]
    is_covered = np.isin(
        np.floor(mesh.positions[:, ::2] / tile_m) @ (1, 1j), [complex(*key) for key in terrain.heights]
    )
    is_under = is_covered[triangles].all(axis=1)
    beyond = merge(replace(mesh, triangles=triangles[~is_under]), _curtains(track, theme))
    return beyond, replace(mesh, triangles=triangles[is_under])


def _curtains(track: Track, theme: Theme) -> list[Mesh]:
    """From the terrain's outer edge, down to the far land."""
    terrain, found = track.terrain, []
    steps = np.arange(0, terrain.tile_cells + 1, COARSE_CELLS)
    first, last = 0 * steps, 0 * steps + terrain.tile_cells
    sides = {
        (-1, 0): (first, steps),
        (0, 1): (steps, last),
        (1, 0): (last, steps[::-1]),
        (0, -1): (steps[::-1], first),
    }
    for (tile_x, tile_z), heights in terrain.heights.items():
        for (out_x, out_z), (i, j) in sides.items():
            if (tile_x + out_x, tile_z + out_z) not in terrain.heights:
                x, z = (
                    (tile * terrain.tile_cells + cells) * terrain.cell_m
                    for tile, cells in ((tile_x, i), (tile_z, j))
                )
                edge = np.column_stack([x, heights[i, j], z])
                mesh = sheet([edge + np.array((out_x, -0.8, out_z)) * CURTAIN_M, edge])
                colours = ground_colours(mesh.positions, mesh.normals, theme.land, track, WOODED_M)
                found.append(replace(mesh, colours=colours))
    return found
