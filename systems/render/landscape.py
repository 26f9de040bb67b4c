"""Everything that stands still and stands once: terrain, road, barriers, bridges and landmarks."""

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
from systems.render.models.catalogue import landmark_mesh
from systems.render.models.signs import Lettering
from systems.render.models.trackside import gantries, road_paint

CHUNK_M = 128.0
GRAIN_PIXELS = 256


class Chunks:
    """A large mesh, drawn in pieces: those in view, nearest first."""

    def __init__(self, shaders: Shaders, name: str, mesh: Mesh, lamps: Lamps, pieces: int = 0) -> None:
        """It is cut along a grid, unless its triangles are already in a number of equal `pieces`."""
        piece_of_triangle: np.ndarray
        if pieces:
            piece_of_triangle = np.arange(len(mesh.triangles)) * pieces // len(mesh.triangles)
        else:
            piece_of_triangle = np.floor(mesh.positions[mesh.triangles[:, 0], ::2] / CHUNK_M) @ (2**24, 1)
        order = np.argsort(piece_of_triangle, kind="stable")
        _, firsts, counts = np.unique(piece_of_triangle[order], return_index=True, return_counts=True)
        indices = mesh.triangles[order].ravel()
        low, high = (
            extreme.reduceat(mesh.positions[indices], firsts * 3) for extreme in (np.minimum, np.maximum)
        )
        self.centres: Floats = (low + high) / 2
        self.radii: Floats = np.linalg.norm(high - low, axis=1) / 2
        self._ranges = np.column_stack([counts, firsts]) * 3
        vertices = np.hstack([mesh.vertices(), lamps.bake(mesh.positions)])
        self.model = shaders.model(name, vertices, MESH_LAYOUT | {"baked": 4}, indices)

    def draw_within(self, view: Frustum, reach_m: float) -> None:
        seen, distances = view.look_at(self.centres, self.radii)
        self.draw(view, seen & (distances - self.radii < reach_m), distances)

    def draw(self, view: Frustum, chosen: np.ndarray, distances: Floats) -> None:
        array = self.model.array(view.casting)
        for count, first in self._ranges[chosen][distances[chosen].argsort()].tolist():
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
        self._road = Chunks(shaders, "road", land.road(track, theme, line_m), lamps)
        asphalt, gravel = (tuple(np.divide(each, 255)) for each in (theme.land.asphalt, theme.land.shoulder))
        self._road.model.program.set(asphalt=asphalt, gravel=gravel, wetness=theme.land.wetness)
        self._verges = Chunks(shaders, "ground", land.verges(track, theme), lamps)
        self._fine, self._coarse = (
            Chunks(shaders, "ground", mesh, lamps, len(track.terrain.heights))
            for mesh in land.terrain_tiles(track, theme)
        )
        trim = [*barriers(track, theme), *wires(track, theme), *road_paint(track, rules)]
        self._trim = Chunks(shaders, "prop", merge(trim), lamps)
        works = [*gantries(track, lettering), *bridges(track, theme)]
        works += [
            landmark_mesh(track, theme, each, lettering)
            for each in track.landmarks
            if each.kind.layout != "lake"
        ]
        self._works = Chunks(shaders, "prop", merge(works), lamps)

        u, v = np.mgrid[:GRAIN_PIXELS, :GRAIN_PIXELS] / GRAIN_PIXELS
        specks = np.random.default_rng(1).random(u.shape)
        grain = 0.4 * specks + 0.6 * noise(u * 8, v * 8, 2, octaves=4, period=8)
        self._grain = shaders.gpu.texture(grain, self._quality.anisotropy)

    def draw_works(self, view: Frustum) -> None:
        self._works.draw_within(view, self._quality.draw_m)
        if self._quality.per_pixel or not view.casting:  # too thin for a shadow between vertices
            self._trim.draw_within(view, self._quality.scenery_m)

    def draw_road(self, view: Frustum) -> None:
        self._grain.use(0)
        self._road.draw_within(view, self._quality.draw_m)
        self._verges.draw_within(view, self._quality.draw_m)

    def draw_terrain(self, view: Frustum) -> None:
        self._grain.use(0)
        seen, distances = view.look_at(self._fine.centres, self._coarse.radii)
        is_near = distances < self._quality.fine_terrain_m + CHUNK_M / 2
        self._fine.draw(view, seen & is_near, distances)
        self._coarse.draw(view, seen & ~is_near & (distances < self._quality.draw_m + CHUNK_M), distances)
