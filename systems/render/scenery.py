"""Scattered scenery, instanced: one draw for each model and level of detail."""

from collections.abc import Sequence

import numpy as np

from components.theme import Scatter
from components.track import Patch
from components.view import Quality
from systems.render.gl import MESH_LAYOUT, Gpu, refill
from systems.render.lens import Lens
from systems.render.mesh import linear
from systems.render.models.plants import MODELS

INSTANCE_LAYOUT = {"place": 4, "variety": 2}
FULL_REACH_HEIGHT_M = 12.0  # smaller models vanish sooner, and larger ones later


class Scenery:
    """All the patches of one model."""

    def __init__(self, gpu: Gpu, kind: Scatter, patches: Sequence[Patch], quality: Quality) -> None:
        self._program = gpu.program("scenery", "plain")
        self._patches = [patch.instances for patch in patches]
        self._tints = [tuple(colour) for colour in linear(kind.colours)]
        self._levels = []
        for mesh in MODELS[kind.model](True), MODELS[kind.model](False):
            stream, vertices = gpu.stream(), (gpu.buffer(mesh.vertices()), MESH_LAYOUT)
            array = gpu.vertex_array(
                self._program, vertices, gpu.buffer(mesh.triangles, "u4"), (stream, INSTANCE_LAYOUT)
            )
            self._levels.append((stream, array))
        self._size_m = float(np.linalg.norm(mesh.positions, axis=1).max())
        self._centres = np.array([patch[:, :3].mean(axis=0) for patch in self._patches])
        spreads = [
            np.linalg.norm(patch[:, :3] - centre, axis=1).max()
            for patch, centre in zip(self._patches, self._centres, strict=True)
        ]
        self._radii = np.array(spreads) + self._size_m * kind.scale[1]
        prominence = min(max(self._size_m * kind.scale[1] / FULL_REACH_HEIGHT_M / 1.7, 0.4), 2.5)
        self._reach_m, self._detail_m = (
            min(quality.scenery_m * prominence, quality.draw_m),
            quality.detail_m * prominence,
        )

    def draw(self, lens: Lens) -> None:
        seen, distances = lens.look_at(self._centres, self._radii)
        chosen = np.flatnonzero(seen & (distances - self._radii < self._reach_m))
        if not len(chosen):
            return
        instances = np.concatenate([self._patches[index] for index in chosen])
        seen, distances = lens.look_at(instances[:, :3], instances[:, 3] * self._size_m)
        seen &= distances < self._reach_m
        order = distances[seen].argsort()
        nearest_first = instances[seen][order].astype("f4")
        detailed = int(np.count_nonzero(distances[seen] < self._detail_m))
        self._program.set(dark=self._tints[0], light=self._tints[1], reach=self._reach_m)
        for (stream, array), batch in zip(
            self._levels, (nearest_first[:detailed], nearest_first[detailed:]), strict=True
        ):
            if len(batch):
                refill(stream, batch.tobytes())
                array.render(instances=len(batch))
