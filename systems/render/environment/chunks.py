"""A large mesh, cut into pieces so that only those in view are drawn."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from components.track import Floats
from systems.render.pipeline.culling import Surroundings
from systems.render.pipeline.gl import Shaders
from systems.render.pipeline.lens import Frustum

CHUNK_M = 128.0
# Half floats where they are precise enough, in fours so that each attribute is aligned.
VERTEX = np.dtype(
    [("position", "f4", 3), ("extra", "f4", 4), ("normal", "f2", 4), ("colour", "f2", 4), ("baked", "f2", 4)]
)


class ChunkedMesh(NamedTuple):
    vertices: np.ndarray
    indices: np.ndarray
    ranges: np.ndarray  # each piece's count of indices, and its first
    centres: Floats
    radii: Floats


def chunked(
    vertices: np.ndarray, triangles: np.ndarray, pieces: int = 0, chunk_m: float = CHUNK_M
) -> ChunkedMesh:
    """Cut along a grid, unless the triangles are already in order as that many equal `pieces`."""
    triangles, positions = triangles.astype("u4"), vertices["position"]
    if pieces:
        counts = np.full(pieces, len(triangles) // pieces)
    else:
        piece_of_triangle = np.floor(positions[triangles[:, 0], ::2] / chunk_m).astype(int) @ (2**24, 1)
        triangles = triangles[np.argsort(piece_of_triangle, kind="stable")]
        _, counts = np.unique(piece_of_triangle, return_counts=True)
    firsts, indices = np.cumsum(counts) - counts, triangles.ravel()
    # An axis at a time: a long stage has millions of corners.
    corners = (np.ascontiguousarray(axis)[indices] for axis in positions.T)
    bounds = [
        [extreme.reduceat(axis, firsts * 3) for extreme in (np.minimum, np.maximum)] for axis in corners
    ]
    low, high = np.array(bounds, dtype=float).transpose(1, 2, 0)
    radii = np.linalg.norm(high - low, axis=1) / 2
    return ChunkedMesh(vertices, indices, np.column_stack([counts, firsts]) * 3, (low + high) / 2, radii)


class Chunks:
    def __init__(self, shaders: Shaders, name: str, mesh: ChunkedMesh, **switches: int) -> None:
        self.centres, self.radii, self._ranges = mesh.centres, mesh.radii, mesh.ranges
        self.model = shaders.model(name, mesh.vertices, mesh.indices, **switches)
        self._surroundings: dict[float, Surroundings] = {}
        self.chosen: WeakKeyDictionary[Frustum, list[list[int]]] = WeakKeyDictionary()  # counts and firsts

    def draw_within(self, view: Frustum, reach_m: float) -> None:
        """`view` is a padded view's, and what is chosen for it is kept for as long as it lasts."""
        if view not in self.chosen:
            self.choose(view, self._in_view(view, reach_m)[0])
        self.draw(view)

    def draw_between(self, view: Frustum, least_m: float, most_m: float) -> None:
        if view not in self.chosen:
            pieces, distances = self._in_view(view, most_m)
            self.choose(view, pieces[distances + self.radii[pieces] > least_m])
        self.draw(view)

    def choose(self, view: Frustum, pieces: np.ndarray) -> None:
        """Neighbours in the buffer share a draw call, which saves more than drawing nearest first."""
        self.chosen[view] = _joined(self._ranges[pieces].tolist())

    def draw(self, view: Frustum) -> None:
        array = self.model.array(view.casting)
        for count, first in self.chosen[view]:
            array.render(count, first)

    def _in_view(self, view: Frustum, reach_m: float) -> tuple[np.ndarray, Floats]:
        if reach_m not in self._surroundings:
            self._surroundings[reach_m] = Surroundings(self.centres, self.radii, reach_m)
        return self._surroundings[reach_m].in_view(view)


def _joined(ranges: list[list[int]]) -> list[list[int]]:
    joined = ranges[:1]
    for count, first in ranges[1:]:
        if sum(joined[-1]) == first:
            joined[-1][0] += count
        else:
            joined.append([count, first])
    return joined
