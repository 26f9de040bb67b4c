"""What lies behind everything else: water, the horizon and the sky."""

from collections.abc import Iterator

import numpy as np

from components.theme import Theme
from components.track import Track
from systems.arrays import noise
from systems.render.models.horizon import horizon
from systems.render.models.keeping import Keep, kept_meshes
from systems.render.models.mesh import Mesh, from_corners, merge
from systems.render.models.shapes import lathe
from systems.render.models.valley import valley
from systems.render.pipeline.gl import Shaders
from systems.road.lie import downhill

CLOUD_PIXELS = 512
VALLEY_UNDER_M = 5.0  # how far the valley's floor is below the lowest land
SEA_RINGS_M = (8000.0, 2000.0, 500.0, 120.0, 0.0)  # small triangles nearby keep the shore's depth exact


def clouds(seed: int) -> np.ndarray:
    """Their thickness, in 16 bits."""
    across = np.arange(CLOUD_PIXELS) * 7 / CLOUD_PIXELS
    strips = (
        noise(rows[:, None], across[None, :], seed, octaves=6, period=7) for rows in np.split(across, 8)
    )
    return np.vstack([(strip * 65535).astype("u2") for strip in strips])


def _waters(track: Track) -> Iterator[tuple[Mesh, float]]:
    """Each surface, with 1 if it travels with the camera."""
    for lake in track.lakes:
        disc = lathe([(lake.radius_m, lake.level_m), (0.0, lake.level_m)], 24)
        yield disc.moved(np.insert(lake.centre, 1, 0)), 0.0
    if track.place is not None and len(water := track.place.water):
        yield from_corners(water), 0.0
    if track.sea is not None:
        yield lathe([(radius_m, track.sea.level_m) for radius_m in SEA_RINGS_M], 24), 1.0


def _horizon(track: Track, theme: Theme, keep: Keep) -> tuple[Mesh, float, bool]:
    """With the height of its foot, and whether that is a valley to be seen, rather than lost in haze."""
    has_valley = track.sea is None and bool(theme.horizon.valley)
    down = downhill(track.ribbon) if has_valley else None

    def make() -> list[Mesh]:
        ridges = horizon(theme.horizon, track.sea, track.seed, down)
        return [
            (
                ridges if down is None else merge(ridges, valley(theme.land, down, track.seed))
            ).without_slivers()
        ]

    [mesh] = kept_meshes(keep, "horizon", (theme.horizon, theme.land, track.sea, track.seed, down), make)
    if has_valley:
        lowest_m = min((float(each.min()) for each in track.terrain.heights.values()), default=0.0)
        return mesh, lowest_m - VALLEY_UNDER_M, True
    return mesh, float(track.ribbon.centre[:, 1].mean()) if track.sea is None else track.sea.level_m, False


class Backdrop:
    def __init__(
        self, shaders: Shaders, track: Track, theme: Theme, cloud_map: np.ndarray, keep: Keep
    ) -> None:
        self._deep = tuple(np.divide(theme.land.water, 255))
        self._waters = [
            (shaders.model("water", mesh.vertices(), mesh.triangles), travels)
            for mesh, travels in _waters(track)
        ]
        self._ridges = None
        if track.place is None:  # a real place has its own land, out to the horizon
            ridges, level_m, is_clear = _horizon(track, theme, keep)
            self._ridges = shaders.model("ridge", ridges.vertices(), ridges.triangles)
            self._ridges.program.set(level=level_m, height=theme.horizon.height_m, clear=float(is_clear))

        sky = shaders.program("sky", "sky", NIGHT=theme.light.night)
        sky.set(cloud=tuple(np.divide(theme.sky.cloud, 255)), cover=theme.sky.cloud_cover, clouds=1)
        self._sky = shaders.gpu.full_screen(sky)
        self._clouds = shaders.gpu.fine_texture(cloud_map)

    def draw(self) -> None:
        """Last of the opaque things, so that only the pixels that are left get shaded."""
        for water, travels in self._waters:
            water.program.set(deep=self._deep, travels=travels)
            water.array().render()
        self._clouds.use(1)
        if self._ridges is not None:
            self._ridges.array().render()
        self._sky.render()
