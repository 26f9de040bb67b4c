"""Scattered scenery, instanced: one draw for each model and level of detail."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from components.effects import Flattened
from components.theme import Scatter
from components.track import Patch
from systems.render.models.catalogue import SCENERY, tints_of
from systems.render.models.mesh import Paint
from systems.render.pipeline.gl import MESH_LAYOUT, Shaders, refill
from systems.render.pipeline.lens import Frustum
from systems.render.pipeline.surroundings import Surroundings
from systems.world import World

INSTANCE_LAYOUT = {"place": 4, "variety": 4}
INSTANCE_BYTES = 4 * sum(INSTANCE_LAYOUT.values())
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

        self._batches: WeakKeyDictionary[Frustum, tuple[int, list[bytes]]] = WeakKeyDictionary()

    def draw(self, world: World, view: Frustum) -> None:
        flattened = world.single(Flattened).xs if self._breaks else []
        known = self._batches.get(view.culling)
        if known is None or known[0] != len(flattened):
            known = self._batches[view.culling] = len(flattened), self._cull(view.culling, flattened)
        for (stream, model), batch in zip(self._levels, known[1], strict=False):
            if batch:
                refill(stream, batch)
                model.set(view.casting, reach=self._reach_m * view.detail)
                model.array(view.casting).render(instances=len(batch) // INSTANCE_BYTES)

    def _cull(self, view: Frustum, flattened: list[float]) -> list[bytes]:
        """The instances to draw in detail, and the rest."""
        chosen, _ = self._surroundings.in_view(view)
        if not len(chosen):
            return []
        instances = np.concatenate([self._patches[index] for index in chosen])
        middles = instances[:, :3].copy()
        middles[:, 1] += instances[:, 3] * self._middle_m
        seen, distances = view.look_at(middles, instances[:, 3] * self._radius_m)
        seen &= distances < self._reach_m * view.detail + view.slack_m
        if flattened:
            seen &= ~np.isin(instances[:, 0], flattened)
        nearest_first = instances[seen][distances[seen].argsort()].astype("f4")
        detailed = int(np.count_nonzero(distances[seen] < self._detail_m * view.detail))
        return [nearest_first[:detailed].tobytes(), nearest_first[detailed:].tobytes()]
