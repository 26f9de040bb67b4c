"""Everything that stands still: terrain, road, trackside, mountains and sky."""

import numpy as np

from components.rules import RaceRules
from components.theme import Theme
from components.track import Floats, Track
from components.view import Quality
from systems.arrays import noise
from systems.render.gl import MESH_LAYOUT, Gpu, Program
from systems.render.lens import Lens
from systems.render.mesh import Mesh, linear
from systems.render.models import land
from systems.render.models.trackside import Lettering, trackside

CHUNK_M = 128.0
TEXTURE_SIZE = 256


class Chunks:
    """A large mesh, drawn in pieces: those in view, nearest first."""

    def __init__(
        self, gpu: Gpu, program: Program, mesh: Mesh, piece_of_triangle: np.ndarray | None = None
    ) -> None:
        if piece_of_triangle is None:
            cells = np.floor(mesh.positions[mesh.triangles[:, 0]] / CHUNK_M)
            piece_of_triangle = cells[:, 0] * 2**24 + cells[:, 2]
        order = np.argsort(piece_of_triangle, kind="stable")
        _, firsts, counts = np.unique(piece_of_triangle[order], return_index=True, return_counts=True)
        indices = mesh.triangles[order].ravel()
        low, high = (
            extreme.reduceat(mesh.positions[indices], firsts * 3) for extreme in (np.minimum, np.maximum)
        )
        self.centres: Floats = (low + high) / 2
        self.radii: Floats = np.linalg.norm(high - low, axis=1) / 2
        self._ranges = np.column_stack([counts, firsts]) * 3
        self._array = gpu.vertex_array(
            program, (gpu.buffer(mesh.vertices()), MESH_LAYOUT), gpu.buffer(indices, "u4")
        )

    def draw_within(self, lens: Lens, reach_m: float) -> None:
        seen, distances = lens.look_at(self.centres, self.radii)
        self.draw(seen & (distances - self.radii < reach_m), distances)

    def draw(self, chosen: np.ndarray, distances: Floats) -> None:
        for count, first in self._ranges[chosen][distances[chosen].argsort()].tolist():
            self._array.render(vertices=count, first=first)


class Landscape:
    def __init__(
        self,
        gpu: Gpu,
        track: Track,
        theme: Theme,
        quality: Quality,
        line_m: Floats,
        rules: RaceRules,
        lettering: Lettering,
    ) -> None:
        self._quality = quality
        ground, road = gpu.program("ground", "ground"), gpu.program("road", "road")
        road.set(
            asphalt=tuple(linear(theme.land.asphalt) ** 0.5), gravel=tuple(linear(theme.land.shoulder) ** 0.5)
        )
        self._road = Chunks(gpu, road, land.road(track, theme, line_m))
        self._verges = Chunks(gpu, ground, land.verges(track, theme))
        self._trackside = Chunks(gpu, gpu.program("prop", "plain"), trackside(track, rules, lettering))
        tiles = len(track.terrain.heights)
        self._fine, self._coarse = (
            Chunks(gpu, ground, mesh, np.arange(len(mesh.triangles)) * tiles // len(mesh.triangles))
            for mesh in land.terrain_tiles(track, theme)
        )
        ridges, ridge = land.ridges(theme.land, track.seed), gpu.program("ridge", "plain")
        ridge.set(level=float(track.ribbon.centre[:, 1].mean()), height=theme.land.ridge_height_m)
        self._ridges = gpu.vertex_array(ridge, (gpu.buffer(ridges.vertices()), MESH_LAYOUT))

        sky = gpu.program("sky", "sky")
        sky.set(cloud=tuple(linear(theme.sky.cloud) ** 0.5), cover=theme.sky.cloud_cover, clouds=1)
        self._sky = gpu.full_screen(sky)
        u, v = np.mgrid[:TEXTURE_SIZE, :TEXTURE_SIZE] / TEXTURE_SIZE
        specks = np.random.default_rng(1).random(u.shape)
        self._grain = gpu.texture(
            0.45 * specks + 0.55 * noise(u * 8, v * 8, 2, octaves=4, period=8), quality.anisotropy
        )
        self._clouds = gpu.texture(noise(u * 6, v * 6, track.seed, octaves=5, period=6))

    def draw_ground(self, lens: Lens) -> None:
        self._grain.use(0)
        self._trackside.draw_within(lens, self._quality.scenery_m)
        self._road.draw_within(lens, self._quality.draw_m)
        self._verges.draw_within(lens, self._quality.scenery_m)
        seen, distances = lens.look_at(self._fine.centres, self._coarse.radii)
        is_near = distances < self._quality.fine_terrain_m + CHUNK_M / 2
        self._fine.draw(seen & is_near, distances)
        self._coarse.draw(seen & ~is_near & (distances < self._quality.draw_m + CHUNK_M), distances)

    def draw_horizon(self) -> None:
        """Last of the opaque things, so that only the pixels that are left get shaded."""
        self._clouds.use(1)
        self._ridges.render()
        self._sky.render()
