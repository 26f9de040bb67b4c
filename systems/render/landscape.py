"""Everything that stands still and stands once: terrain, road, barriers, bridges and landmarks."""

from itertools import chain
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from components.rules import RaceRules
from components.theme import Theme
from components.track import Floats, Track
from systems.arrays import noise
from systems.render.gl import MESH_LAYOUT, Shaders
from systems.render.lamps import Lamps
from systems.render.lens import Frustum
from systems.render.mesh import Mesh, merge
from systems.render.models import land
from systems.render.models.barriers import barriers, wires
from systems.render.models.bridges import bridges
from systems.render.models.catalogue import landmark_meshes
from systems.render.models.signs import Lettering
from systems.render.models.trackside import gantries, road_paint
from systems.render.surroundings import Surroundings

CHUNK_M = 128.0
GRAIN_PIXELS = 256


class Chunks:
    """A large mesh, drawn in pieces: those in view, nearest first."""

    def __init__(
        self, shaders: Shaders, name: str, mesh: Mesh, lamps: Lamps, pieces: int = 0, **switches: int
    ) -> None:
        """It is cut along a grid, unless its triangles are already in a number of equal `pieces`."""
        triangles = mesh.triangles.astype("u4")
        if pieces:
            counts = np.full(pieces, len(triangles) // pieces)
        else:
            piece_of_triangle = np.floor(mesh.positions[triangles[:, 0], ::2] / CHUNK_M) @ (2**24, 1)
            triangles = triangles[np.argsort(piece_of_triangle, kind="stable")]
            _, counts = np.unique(piece_of_triangle, return_counts=True)
        firsts, indices = np.cumsum(counts) - counts, triangles.ravel()
        # An axis at a time, and single precision: a long stage has millions of corners.
        vertices = np.concatenate(
            [mesh.positions, mesh.normals, mesh.colours, mesh.extras, lamps.bake(mesh.positions)],
            axis=1,
            dtype="f4",
        )
        corners = (np.ascontiguousarray(axis)[indices] for axis in vertices[:, :3].T)
        bounds = [
            [extreme.reduceat(axis, firsts * 3) for extreme in (np.minimum, np.maximum)] for axis in corners
        ]
        low, high = np.array(bounds, dtype=float).transpose(1, 2, 0)
        self.centres: Floats = (low + high) / 2
        self.radii: Floats = np.linalg.norm(high - low, axis=1) / 2
        self._ranges = np.column_stack([counts, firsts]) * 3
        self.model = shaders.model(name, vertices, MESH_LAYOUT | {"baked": 4}, indices, None, **switches)
        self._surroundings: dict[float, Surroundings] = {}
        self._joins_pieces = shaders.quality.per_pixel
        self.chosen: WeakKeyDictionary[Frustum, list[list[int]]] = WeakKeyDictionary()  # counts and firsts

    def draw_within(self, view: Frustum, reach_m: float) -> None:
        if reach_m not in self._surroundings:
            self._surroundings[reach_m] = Surroundings(self.centres, self.radii, reach_m)
        if view.culling not in self.chosen:
            self.choose(view, *self._surroundings[reach_m].in_view(view.culling))
        self.draw(view)

    def choose(self, view: Frustum, pieces: np.ndarray, distances: Floats) -> None:
        if self._joins_pieces:
            # A graphics card minds draw calls more than overdraw, so neighbours in the buffer go together.
            runs = np.flatnonzero(np.diff(pieces, prepend=-2) != 1)
            counts = np.add.reduceat(self._ranges[pieces, 0], runs)
            self.chosen[view.culling] = np.column_stack([counts, self._ranges[pieces[runs], 1]]).tolist()
        else:
            self.chosen[view.culling] = self._ranges[pieces[distances.argsort()]].tolist()

    def draw(self, view: Frustum) -> None:
        array = self.model.array(view.casting)
        for count, first in self.chosen[view.culling]:
            array.render(vertices=count, first=first)


class Landscape:
    def __init__(
        self,
        shaders: Shaders,
        track: Track,
        theme: Theme,
        lamps: Lamps,
        line_m: Floats,
        rules: RaceRules,
        lettering: Lettering,
    ) -> None:
        self._quality = shaders.quality
        parts = land.tarmac_and_edges(land.road(track, theme, line_m))
        self._road = [Chunks(shaders, "road", mesh, lamps, EDGES=edges) for edges, mesh in enumerate(parts)]
        asphalt, gravel = (tuple(np.divide(each, 255)) for each in (theme.land.asphalt, theme.land.shoulder))
        for part in self._road:
            part.model.program.set(asphalt=asphalt, gravel=gravel, wetness=theme.land.wetness)
        self._verges = Chunks(shaders, "ground", land.verges(track, theme), lamps, GRAIN=True)
        self._fine, self._coarse = (
            Chunks(shaders, "ground", mesh, lamps, len(track.terrain.heights), GRAIN=grain)
            for mesh, grain in zip(
                land.terrain_tiles(track, theme), (True, self._quality.per_pixel), strict=True
            )
        )
        self._tiles = Surroundings(self._fine.centres, self._coarse.radii, self._quality.draw_m + CHUNK_M)
        trim = chain(barriers(track, theme), wires(track, theme), road_paint(track, rules))
        self._trim = Chunks(shaders, "prop", merge(trim), lamps)
        works = merge(
            [*gantries(track, lettering), *bridges(track, theme), *landmark_meshes(track, theme, lettering)]
        )
        self._works = Chunks(shaders, "prop", works, lamps)

        u, v = np.mgrid[:GRAIN_PIXELS, :GRAIN_PIXELS] / GRAIN_PIXELS
        specks = np.random.default_rng(1).random(u.shape)
        grain = 0.4 * specks + 0.6 * noise(u * 8, v * 8, 2, octaves=4, period=8)
        self._grain = shaders.gpu.texture(grain, self._quality.anisotropy)
        if not self._quality.per_pixel:  # specks need no smoothing, which is a fifth of the road's cost
            self._grain.filter = moderngl.NEAREST_MIPMAP_NEAREST, moderngl.NEAREST

    def draw_works(self, view: Frustum) -> None:
        self._works.draw_within(view, self._quality.draw_m)
        if self._quality.per_pixel or not view.casting:  # too thin for a shadow between vertices
            self._trim.draw_within(view, self._quality.scenery_m)

    def draw_road(self, view: Frustum) -> None:
        self._grain.use(0)
        for part in *self._road, self._verges:
            part.draw_within(view, self._quality.road_m)

    def draw_terrain(self, view: Frustum) -> None:
        self._grain.use(0)
        if view.culling not in self._fine.chosen:
            tiles, distances = self._tiles.in_view(view.culling)
            is_near = distances < self._quality.fine_terrain_m + CHUNK_M / 2
            is_far = ~is_near & (distances < self._quality.draw_m + CHUNK_M)
            self._fine.choose(view, tiles[is_near], distances[is_near])
            self._coarse.choose(view, tiles[is_far], distances[is_far])
        self._fine.draw(view)
        self._coarse.draw(view)
