"""The meshes of a track's landscape. They need no OpenGL, so the loading thread can make them."""

from collections.abc import Iterable
from functools import partial
from itertools import chain

import numpy as np

from components.rules import RaceRules
from components.theme import Theme
from components.track import Floats, Track
from systems.render.environment.backdrop import clouds
from systems.render.environment.chunks import CHUNK_M, VERTEX, ChunkedMesh, chunked
from systems.render.environment.lamps import Lamps
from systems.render.models import far_land, land, town
from systems.render.models.barriers import barriers, wires
from systems.render.models.bridges import bridges
from systems.render.models.catalogue import landmark_meshes
from systems.render.models.features import feature_paint
from systems.render.models.mesh import Mesh
from systems.render.models.pit import pit_paint, pit_sign
from systems.render.models.signs import Lettering
from systems.render.models.trackside import gantries, road_paint

TOWN_CHUNK_M, FAR_CHUNK_M = 192.0, 2048.0


def _of_place(track: Track, theme: Theme) -> dict[str, tuple[Mesh, float]]:
    """Each with the size of its pieces."""
    if (place := track.place) is None:
        return {}
    beyond, under = far_land.far_land(track, theme)
    return {
        "fronts": (town.fronts(place), TOWN_CHUNK_M),
        "roofs": (town.roofs_and_boats(place), TOWN_CHUNK_M),
        "banks": (town.banks_and_paving(track, theme), CHUNK_M),
        "beyond": (beyond, FAR_CHUNK_M),
        "under": (under, 4 * CHUNK_M),
    }


def landscape_arrays(
    track: Track, theme: Theme, line_m: Floats, rules: RaceRules, lettering: Lettering
) -> dict[str, np.ndarray]:
    """All that `LandscapeMeshes` hands out, as plain arrays that can be kept on disk."""
    lit = partial(_lit, Lamps(track, theme))
    # The land is made first, while memory is emptiest, since making it takes the most.
    tiles = len(track.terrain.heights)
    grounds = zip(("fine", "coarse", "hems"), land.terrain_tiles(track, theme), strict=True)
    meshes = {name: chunked(*lit([mesh]), tiles) for name, mesh in grounds}
    del grounds
    road = land.road(track, theme, line_m)
    vertices, _ = lit([road])
    for name, triangles in zip(("middle", "lanes", "edges"), land.road_parts(road), strict=True):
        used, corners = np.unique(triangles, return_inverse=True)
        meshes[name] = chunked(vertices[used], corners.reshape(-1, 3))
    meshes["verges"] = chunked(*lit([land.verges(track, theme)]))
    for name, (mesh, chunk_m) in _of_place(track, theme).items():
        if len(mesh.triangles):
            meshes[name] = chunked(*lit([mesh]), chunk_m=chunk_m)
    trim = (
        barriers(track, theme),
        wires(track, theme),
        road_paint(track, rules),
        town.furniture(track, lettering),
    )
    meshes["trim"] = chunked(*lit(chain(*trim, pit_paint(track, theme.land, lettering))))
    works = gantries(track, lettering), bridges(track, theme), landmark_meshes(track, theme, lettering)
    meshes["works"] = chunked(
        *lit(chain(*works, pit_sign(track, lettering), feature_paint(track, theme.land)))
    )
    fields = {
        f"{name}.{field}": each for name, mesh in meshes.items() for field, each in mesh._asdict().items()
    }
    return fields | {"clouds": clouds(track.seed)}


class LandscapeMeshes:
    def __init__(self, track: Track, theme: Theme, arrays: dict[str, np.ndarray]) -> None:
        self.track, self.theme, self.lamps = track, theme, Lamps(track, theme)
        self._arrays, self.clouds = arrays, arrays["clouds"]

    def take(self, name: str) -> ChunkedMesh:
        """Each can be taken once, so that it is freed as soon as the card has its copy."""
        return ChunkedMesh(*(self._arrays.pop(f"{name}.{field}") for field in ChunkedMesh._fields))

    def has(self, name: str) -> bool:
        return f"{name}.vertices" in self._arrays


def _lit(lamps: Lamps, meshes: Iterable[Mesh]) -> tuple[np.ndarray, np.ndarray]:
    """Their vertices, with the lamplight, and their triangles. Each is made compact as it comes."""
    rows, triangles, count = [], [], 0
    for mesh in meshes:
        rows.append(part := np.zeros(len(mesh.positions), VERTEX))
        part["position"], part["extra"] = mesh.positions, mesh.extras
        part["normal"][:, :3], part["colour"][:, :3] = mesh.normals, mesh.colours
        triangles.append((mesh.triangles + count).astype("u4"))
        count += len(mesh.positions)
    vertices = np.concatenate(rows) if len(rows) > 1 else rows[0]
    del rows
    vertices["baked"] = lamps.bake(vertices["position"].astype(float))
    return vertices, np.concatenate(triangles)
