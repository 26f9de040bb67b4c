"""The static meshes that are not instanced: terrain, road, barriers, bridges and landmarks."""

import moderngl
import numpy as np

from systems.arrays import noise
from systems.render.environment.chunks import CHUNK_M, Chunks
from systems.render.environment.distance import Distance
from systems.render.environment.landscape_meshes import LandscapeMeshes
from systems.render.pipeline.culling import Surroundings
from systems.render.pipeline.gl import Shaders
from systems.render.pipeline.lens import Frustum

GRAIN_PIXELS = 256


class Landscape:
    def __init__(self, shaders: Shaders, meshes: LandscapeMeshes) -> None:
        self._quality, land = shaders.quality, meshes.theme.land
        rainy = meshes.theme.sky.rain > 0.0
        self._road = (
            Chunks(shaders, "road", meshes.take("middle"), LINED=True, EDGES=False, RAINY=rainy),
            Chunks(shaders, "road", meshes.take("lanes"), LINED=False, EDGES=False, RAINY=rainy),
            Chunks(shaders, "road", meshes.take("edges"), LINED=True, EDGES=True, RAINY=rainy),
        )
        asphalt, gravel = (tuple(np.divide(each, 255)) for each in (land.asphalt, land.shoulder))
        for part in self._road:
            part.model.program.set(asphalt=asphalt, gravel=gravel, wetness=land.wetness)
        self._verges = Chunks(shaders, "ground", meshes.take("verges"), GRAIN=True)
        self._fine = Chunks(shaders, "ground", meshes.take("fine"), GRAIN=True)
        self._coarse = Chunks(shaders, "ground", meshes.take("coarse"), GRAIN=self._quality.per_pixel)
        self._hems = Chunks(shaders, "ground", meshes.take("hems"), GRAIN=self._quality.per_pixel)
        self._tiles = Surroundings(self._fine.centres, self._coarse.radii, self._quality.draw_m + CHUNK_M)
        self._trim = Chunks(shaders, "prop", meshes.take("trim"))
        self._works = Chunks(shaders, "prop", meshes.take("works"))
        built = {"fronts": "front", "roofs": "prop"}
        self._town = [Chunks(shaders, built[name], meshes.take(name)) for name in built if meshes.has(name)]
        self._banks = (
            [Chunks(shaders, "ground", meshes.take("banks"), GRAIN=True)] if meshes.has("banks") else []
        )
        self._distance = Distance(shaders, meshes)

        across = np.arange(GRAIN_PIXELS) * 8 / GRAIN_PIXELS
        specks = np.random.default_rng(1).random((GRAIN_PIXELS, GRAIN_PIXELS))
        grain = 0.4 * specks + 0.6 * noise(across[:, None], across[None, :], 2, octaves=4, period=8)
        self._grain = shaders.gpu.texture(grain, self._quality.anisotropy)
        if not self._quality.per_pixel:  # specks need no smoothing, which is a fifth of the road's cost
            self._grain.filter = moderngl.NEAREST_MIPMAP_NEAREST, moderngl.NEAREST

    def draw_works(self, view: Frustum) -> None:
        self._works.draw_within(view, self._quality.draw_m)
        for part in self._town:
            part.draw_within(view, self._quality.draw_m)
        if self._quality.per_pixel or not view.casting:  # too thin for a shadow between vertices
            self._trim.draw_within(view, self._quality.trim_m * view.detail)

    def draw_road(self, view: Frustum) -> None:
        self._grain.use(0)
        for part in *self._road, self._verges:
            part.draw_within(view, self._quality.road_m)

    def draw_terrain(self, view: Frustum) -> None:
        self._grain.use(0)
        if view not in self._fine.chosen:
            tiles, distances = self._tiles.in_view(view)
            fine_m = self._quality.fine_terrain_m * view.detail + CHUNK_M / 2
            is_far = (distances >= fine_m) & (distances < self._quality.draw_m + CHUNK_M)
            meets_fine = is_far & (distances < fine_m + 1.5 * CHUNK_M)
            self._fine.choose(view, tiles[distances < fine_m])
            self._coarse.choose(view, tiles[is_far])
            self._hems.choose(view, tiles[meets_fine])
        for part in self._banks:
            part.draw_within(view, self._quality.road_m)
        for part in self._fine, self._coarse, self._hems:
            part.draw(view)
        if not view.casting:
            self._distance.draw(view)
