"""Scattered scenery, instanced: one draw for each model and level of detail."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from components.effects import Flattened
from components.theme import Scatter
from components.track import Floats, Patch
from systems.render.models.catalogue import SCENERY, tints_of
from systems.render.models.mesh import Mesh, Paint
from systems.render.pipeline.culling import PaddedView, Surroundings
from systems.render.pipeline.gl import Drawable, Model, Shaders, refill
from systems.render.pipeline.lens import Frustum
from systems.world import World

INSTANCE_LAYOUT = {"place": 4, "variety": 4, "reach": 1}
REACH = 8  # its column in an instance's row
USUAL_SIZE_M = 20.0  # smaller models vanish sooner, and larger ones later
PROMINENCE = (0.22, 4.0)
RINGS, RING_M = 512, 8.0  # instances are sorted by distance into this many rings, each this wide


class Species:
    """One model, and how far off it is drawn, which goes by its size."""

    def __init__(self, shaders: Shaders, kind: Scatter, model: str) -> None:
        near, far = (SCENERY[model](is_near).without_slivers().holding_snow() for is_near in (True, False))
        self.models = [_instanced(shaders, near), _instanced(shaders, far)]
        self.breaks, quality = kind.breaks, shaders.quality
        # Culling goes by a sphere about the model's middle.
        self.middle_m = float(far.positions[:, 1].max()) / 2
        self.radius_m = float(np.linalg.norm(far.positions - (0, self.middle_m, 0), axis=1).max()) * 1.15
        self.size_m = 2 * self.radius_m * kind.scale[1]
        prominence = float(np.clip(self.size_m / USUAL_SIZE_M / 1.3, *PROMINENCE))
        self.reach_m = min(quality.scenery_m * prominence, quality.draw_m * 1.25)
        is_woodland = kind.placing == "strewn" and prominence < 2.0
        self.dense_m = min(quality.dense_m, self.reach_m) if is_woodland else self.reach_m
        has_detail = len(near.triangles) != len(far.triangles)  # otherwise one draw does for both
        self.detail_m = quality.detail_m * max(prominence, 0.6) * has_detail


@dataclass(slots=True)
class DrawList:
    """The instances that one padded view sees, kept on the card for as long as its view lasts."""

    batches: list[tuple[Any, Drawable]]  # a buffer and its array, for each species' near and far model
    made_for: tuple[Frustum, int] | None = None  # with how many were flattened
    draws: list[tuple[Drawable, int]] = field(default_factory=list)  # with their counts


class Scenery:
    """Every species is culled in the same arrays, since NumPy's cost is mostly in the number of calls."""

    def __init__(self, shaders: Shaders, kinds: Sequence[Scatter], patches: Sequence[Patch]) -> None:
        self._gpu = shaders.gpu
        names = list(dict.fromkeys((patch.kind, patch.model) for patch in patches))
        self._species = [Species(shaders, kinds[kind], model) for kind, model in names]
        self._draw_lists: WeakKeyDictionary[PaddedView, DrawList] = WeakKeyDictionary()
        figures = [(s.middle_m, s.radius_m, s.size_m, s.reach_m, s.detail_m, s.breaks) for s in self._species]
        columns = np.array(figures, dtype="f4").reshape(-1, 6).T
        self._middles_m, self._radii_m, sizes_m, reaches_m, self._details_m, self._breaks = columns

        of_patch = np.array([names.index((patch.kind, patch.model)) for patch in patches], dtype=int)
        self._counts = np.array([len(patch.instances) for patch in patches], dtype=int)
        self._firsts, self._sizes_m = np.cumsum(self._counts) - self._counts, sizes_m[of_patch]
        self._species_of = np.repeat(of_patch, self._counts).astype("u2")
        self._rows = np.empty((self._counts.sum(), sum(INSTANCE_LAYOUT.values())), dtype="f4")
        every = np.concatenate([np.empty((0, 6)), *(patch.instances for patch in patches)])
        self._rows[:, :4], self._rows[:, 7] = every[:, :4], every[:, 4]
        luck = np.random.default_rng(0).uniform(0.0, 2.0, len(every)).clip(max=1.0)  # half go all the way
        for number, ((kind, _), species) in enumerate(zip(names, self._species, strict=True)):
            own = self._species_of == number
            self._rows[own, 4:7] = tints_of(kinds[kind], every[own])
            self._rows[own, REACH] = species.dense_m + (species.reach_m - species.dense_m) * luck[own]
        centres, spreads_m = _bounds(every[:, :3], self._firsts, self._counts)
        self._surroundings = Surroundings(centres, spreads_m + self._sizes_m, reaches_m[of_patch])

    def draw(self, world: World, padded: PaddedView, least_size_m: float = 0.0) -> None:
        view, flattened = padded.frustum, world.single(Flattened).xs
        if (draw_list := self._draw_lists.get(padded)) is None:
            draw_list = self._draw_lists[padded] = self._new_draw_list(view.casting)
        if draw_list.made_for != (view, len(flattened)):
            draw_list.made_for, draw_list.draws = (view, len(flattened)), []
            batches = self._cull(view, least_size_m, flattened)
            for (buffer, array), rows in zip(draw_list.batches, batches, strict=True):
                if len(rows):
                    refill(buffer, rows.tobytes())
                    draw_list.draws.append((array, len(rows)))
        for array, count in draw_list.draws:
            array.render(instances=count)

    def _new_draw_list(self, casting: bool) -> DrawList:
        buffers = [(self._gpu.stream(), model) for species in self._species for model in species.models]
        return DrawList([(each, model.copies((each, INSTANCE_LAYOUT), casting)) for each, model in buffers])

    def _cull(self, view: Frustum, least_size_m: float, flattened: list[float]) -> list[np.ndarray]:
        """The rows to draw with each model, nearest first."""
        patches, _ = self._surroundings.in_view(view)
        patches = patches[self._sizes_m[patches] > least_size_m]
        counts = self._counts[patches]
        chosen = np.arange(counts.sum()) + np.repeat(self._firsts[patches] - counts.cumsum() + counts, counts)
        rows, species = self._rows.take(chosen, axis=0), self._species_of.take(chosen).astype(np.intp)
        rows[:, REACH] *= view.detail

        middles, scales = rows[:, :3].copy(order="F"), rows[:, 3]
        middles[:, 1] += scales * self._middles_m.take(species)
        seen, distances = view.look_at(middles, scales * self._radii_m.take(species))
        seen &= distances < rows[:, REACH] + view.slack_m
        if flattened:
            frail = np.flatnonzero(seen & (self._breaks.take(species) > 0))
            seen[frail] = ~np.isin(rows[frail, 0], np.array(flattened, dtype="f4"))

        shown = np.flatnonzero(seen)
        species, distances = species.take(shown), distances.take(shown)
        models = 2 * species + (distances >= self._details_m.take(species) * view.detail)
        keys = models * RINGS + np.minimum(distances / RING_M, RINGS - 1)
        # Small whole numbers get a radix sort.
        order = keys.astype(np.min_scalar_type(2 * len(self._species) * RINGS)).argsort(kind="stable")
        rows = rows.take(shown.take(order), axis=0)
        ends = np.bincount(models, minlength=2 * len(self._species)).cumsum().tolist()
        return [rows[first:end] for first, end in zip([0, *ends], ends, strict=False)]


def _instanced(shaders: Shaders, mesh: Mesh) -> Model:
    glazed = bool((mesh.extras[:, 0] == Paint.WINDOWS).any())
    return shaders.model("prop", mesh.vertices(), mesh.triangles, INSTANCED=True, GLAZED=glazed)


def _bounds(places: Floats, firsts: np.ndarray, counts: np.ndarray) -> tuple[Floats, Floats]:
    """The centre and radius of each run of places."""
    centres = np.add.reduceat(places, firsts) / counts[:, None]
    gaps_m = np.linalg.norm(places - np.repeat(centres, counts, axis=0), axis=1)
    return centres, np.maximum.reduceat(gaps_m, firsts)
