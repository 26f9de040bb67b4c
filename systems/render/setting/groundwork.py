"""The meshes of a track's landscape. They need no OpenGL, so the loading thread can make them."""

from itertools import chain

import numpy as np

from components.rules import RaceRules
from components.theme import Theme
from components.track import Floats, Track
from systems.render.models import land
from systems.render.models.barriers import barriers, wires
from systems.render.models.bridges import bridges
from systems.render.models.catalogue import landmark_meshes
from systems.render.models.mesh import Mesh, merge
from systems.render.models.signs import Lettering
from systems.render.models.trackside import gantries, road_paint
from systems.render.setting.chunks import Cut, cut
from systems.render.setting.lamps import Lamps


class Groundwork:
    def __init__(
        self, track: Track, theme: Theme, line_m: Floats, rules: RaceRules, lettering: Lettering
    ) -> None:
        self.track, self.theme, self.lamps = track, theme, Lamps(track, theme)
        road = land.road(track, theme, line_m)
        vertices = self._lit(road)
        self.middle, self.lanes, self.edges = (cut(vertices, part) for part in land.road_parts(road))
        self.verges = self._cut(land.verges(track, theme))
        tiles = len(track.terrain.heights)
        self.fine, self.coarse, self.hems = (
            self._cut(mesh, tiles) for mesh in land.terrain_tiles(track, theme)
        )
        self.trim = self._cut(
            merge(chain(barriers(track, theme), wires(track, theme), road_paint(track, rules)))
        )
        works = gantries(track, lettering), bridges(track, theme), landmark_meshes(track, theme, lettering)
        self.works = self._cut(merge(chain(*works)))

    def _cut(self, mesh: Mesh, pieces: int = 0) -> Cut:
        return cut(self._lit(mesh), mesh.triangles, pieces)

    def _lit(self, mesh: Mesh) -> np.ndarray:
        columns = [mesh.positions, mesh.normals, mesh.colours, mesh.extras, self.lamps.bake(mesh.positions)]
        return np.concatenate(columns, axis=1, dtype="f4")
