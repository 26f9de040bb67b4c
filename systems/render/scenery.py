"""Scattered scenery, instanced: one draw for each model and level of detail."""

from collections.abc import Sequence

import numpy as np

from components.effects import Flattened
from components.theme import Scatter
from components.track import Patch
from systems.render.gl import MESH_LAYOUT, Shaders, refill
from systems.render.lens import Frustum
from systems.render.mesh import Paint
from systems.render.models.catalogue import SCENERY, tints_of
from systems.render.surroundings import Surroundings
from systems.world import World

INSTANCE_LAYOUT = {"place": 4, "variety": 4}
USUAL_SIZE_M = 20.0  # smaller models vanish sooner, and larger ones later
PROMINENCE = (0.22, 4.0)


class Scenery:
    """All the patches of one model."""

    def __init__(self, shaders: Shaders, kind: Scatter, patches: Sequence[Patch]) -> None:
        self._breaks, quality = kind.breaks, shaders.quality
        every, counts = (
            np.concatenate([each.instances for each in patches]),
            [len(each.instances) for each in patches],
        )
        firsts = np.cumsum(counts) - counts
        self._patches = np.split(
            np.column_stack([every[:, :4], tints_of(kind, every), every[:, 4]]), firsts[1:]
        )
        self._levels = []
        for mesh in (
            SCENERY[patches[0].model](near).without_slivers().holding_snow() for near in (True, False)
        ):
            stream, glazed = shaders.gpu.stream(), bool((mesh.extras[:, 0] == Paint.WINDOWS).any())
            instances = (stream, INSTANCE_LAYOUT)
            model = shaders.model(
                "prop", mesh.vertices(), MESH_LAYOUT, mesh.triangles, instances, GLAZED=glazed
            )
            self._levels.append((stream, model))
        # Culling goes by a sphere about the model's middle.
        self._middle_m = float(mesh.positions[:, 1].max()) / 2
        self._radius_m = float(np.linalg.norm(mesh.positions - (0, self._middle_m, 0), axis=1).max()) * 1.15
        self.size_m = 2 * self._radius_m * kind.scale[1]
        centres = np.add.reduceat(every[:, :3], firsts) / np.array(counts)[:, None]
        spreads = np.maximum.reduceat(
            np.linalg.norm(every[:, :3] - np.repeat(centres, counts, axis=0), axis=1), firsts
        )
        prominence = float(np.clip(self.size_m / USUAL_SIZE_M / 1.3, *PROMINENCE))
        self._reach_m = min(quality.scenery_m * prominence, quality.draw_m * 1.25)
        self._detail_m = quality.detail_m * max(prominence, 0.6)
        self._surroundings = Surroundings(centres, spreads + self.size_m, self._reach_m)

    def draw(self, world: World, view: Frustum) -> None:
        chosen, _ = self._surroundings.in_view(view)
        if not len(chosen):
            return
        instances = np.concatenate([self._patches[index] for index in chosen])
        middles = instances[:, :3].copy()
        middles[:, 1] += instances[:, 3] * self._middle_m
        seen, distances = view.look_at(middles, instances[:, 3] * self._radius_m)
        seen &= distances < self._reach_m
        if self._breaks and (flattened := world.single(Flattened).xs):
            seen &= ~np.isin(instances[:, 0], flattened)
        nearest_first = instances[seen][distances[seen].argsort()].astype("f4")
        detailed = int(np.count_nonzero(distances[seen] < self._detail_m))
        for (stream, model), batch in zip(self._levels, np.split(nearest_first, [detailed]), strict=True):
            if len(batch):
                refill(stream, batch.tobytes())
                model.set(view.casting, reach=self._reach_m)
                model.array(view.casting).render(instances=len(batch))
