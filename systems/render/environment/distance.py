"""A real place's far land. Its air is clearer than a theme's, whose haze hides the world's edge."""

from systems.render.environment.chunks import CHUNK_M, Chunks
from systems.render.environment.landscape_meshes import LandscapeMeshes
from systems.render.pipeline.gl import Shaders
from systems.render.pipeline.lens import Frustum

CLEAR_AIR, HORIZON_M = 0.22, 8400.0


class Distance:
    def __init__(self, shaders: Shaders, meshes: LandscapeMeshes) -> None:
        nearest_m = {"beyond": 0.0, "under": shaders.quality.draw_m - CHUNK_M}
        self._parts = [
            (Chunks(shaders, "ground", meshes.take(name), GRAIN=False), least_m)
            for name, least_m in nearest_m.items()
            if meshes.has(name)
        ]

    def draw(self, view: Frustum) -> None:
        for part, least_m in self._parts:
            part.draw_between(view, least_m, HORIZON_M)
