"""What lies behind everything else: water, the horizon and the sky."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from components.theme import Theme
from components.track import Floats, Track
from systems.arrays import noise
from systems.render.models.horizon import horizon
from systems.render.models.mesh import Mesh
from systems.render.models.shapes import lathe
from systems.render.pipeline.gl import Shaders

CLOUD_PIXELS = 512
SEA_RINGS_M = (8000.0, 2000.0, 500.0, 120.0, 0.0)  # small triangles nearby keep the shore's depth exact


@lru_cache(maxsize=1)
def clouds(seed: int) -> Floats:
    across = np.arange(CLOUD_PIXELS) * 7 / CLOUD_PIXELS
    return noise(across[:, None], across[None, :], seed, octaves=6, period=7)


def _waters(track: Track) -> Iterator[tuple[Mesh, float]]:
    """Each surface, with 1 if it travels with the camera."""
    for lake in track.lakes:
        disc = lathe([(lake.radius_m, lake.level_m), (0.0, lake.level_m)], 24)
        yield disc.moved(np.insert(lake.centre, 1, 0)), 0.0
    if track.sea is not None:
        yield lathe([(radius_m, track.sea.level_m) for radius_m in SEA_RINGS_M], 24), 1.0


class Backdrop:
    def __init__(self, shaders: Shaders, track: Track, theme: Theme) -> None:
        self._deep = tuple(np.divide(theme.land.water, 255))
        self._waters = [
            (shaders.model("water", mesh.vertices(), mesh.triangles), travels)
            for mesh, travels in _waters(track)
        ]
        ridges = horizon(theme.horizon, track.sea, track.seed).without_slivers()
        self._ridges = shaders.model("ridge", ridges.vertices(), ridges.triangles)
        level_m = float(track.ribbon.centre[:, 1].mean()) if track.sea is None else track.sea.level_m
        self._ridges.program.set(level=level_m, height=theme.horizon.height_m)

        sky = shaders.program("sky", "sky", NIGHT=theme.light.night)
        sky.set(cloud=tuple(np.divide(theme.sky.cloud, 255)), cover=theme.sky.cloud_cover, clouds=1)
        self._sky = shaders.gpu.full_screen(sky)
        self._clouds = shaders.gpu.fine_texture(clouds(track.seed))

    def draw(self) -> None:
        """Last of the opaque things, so that only the pixels that are left get shaded."""
        for water, travels in self._waters:
            water.program.set(deep=self._deep, travels=travels)
            water.array().render()
        self._clouds.use(1)
        self._ridges.array().render()
        self._sky.render()
