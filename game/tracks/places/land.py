"""The terrain: the lie of the land, brought to the road's level, and then cut and filled for it."""

from collections.abc import Sequence

import numpy as np

from components.track import Flags, Floats, Landmark, Ribbon, Terrain
from game.base.progress import OnProgress
from game.tracks.land.earthworks import Groundworks
from game.tracks.land.terrain import NEAR_M, meet_road, rows_near, tile_vertices, tiles_near, with_far_gaps
from game.tracks.maps.rules import place_rules
from game.tracks.places.ground import Ground
from game.tracks.places.shapes import height_in_cell
from game.tracks.places.waters import Waters
from game.tracks.plan import Building
from systems.arrays import blur, noise, smoothstep
from systems.rows import Boxes

PULL_M, PULL_EVERY_M = 170.0, 16.0  # how far from the road the land is drawn to its level
UNDER_BRIDGE_M = 5.0


class Land:
    def __init__(self, ribbon: Ribbon, on_ground: Flags, ground: Ground, building: Building) -> None:
        self._ribbon, self._ground, self._building = ribbon, ground, building
        self.tile_m = building.cell_m * building.tile_cells
        self.keys = tiles_near(ribbon.centre[::20, ::2], self.tile_m, building.terrain_reach_m)
        x, z = tile_vertices(self.keys, building)
        self.plan = np.stack(np.broadcast_arrays(x, z), axis=-1)  # of each vertex of each tile
        self._road = ribbon.centre[on_ground][:: round(PULL_EVERY_M / ribbon.step_m)]
        self._errors_m = self._road[:, 1] - ground.at(self._road[:, ::2])
        self._boxes = Boxes(self._road[:, ::2])
        self.natural = np.empty(self.plan.shape[:3])  # the heights before the road is cut in
        self.heights, self._gaps_m = np.empty_like(self.natural), np.empty_like(self.natural)
        self._index = {key: number for number, key in enumerate(map(tuple, self.keys.tolist()))}

    def shape(
        self,
        waters: Waters,
        landmarks: Sequence[Landmark],
        roughness_m: float,
        seed: int,
        progress: OnProgress,
    ) -> Terrain:
        ribbon, building, flat = self._ribbon, self._building, self.plan.reshape(len(self.keys), -1, 2)
        pulled = np.array([self._pulled(tile) for tile in flat])
        pulled += (noise(flat[..., 0] / 34, flat[..., 1] / 34, seed, octaves=2) - 0.5) * roughness_m
        self.natural[:] = waters.shape(flat.reshape(-1, 2), pulled.ravel(), building.cell_m).reshape(
            self.natural.shape
        )
        bed, works = ribbon.centre.copy(), Groundworks(ribbon, landmarks)
        bridged = smoothstep(0.3, 1.0, blur(ribbon.bridge.astype(float), 8.0 / ribbon.step_m, ribbon.closed))
        bed[:, 1] -= bridged * (bed[:, 1] - self.at(bed[:, ::2], self.natural)).clip(min=UNDER_BRIDGE_M)
        plots = np.array(
            [
                (*each.place.xz, each.kind.depth_m / 2 + 20.0)
                for each in landmarks
                if each.kind.layout == "plot"
            ]
        ).reshape(-1, 3)
        boxes, near_m = Boxes(bed[::2, ::2]), NEAR_M + float(ribbon.verge.max())
        sparse, terrain = ribbon.centre[::20, ::2], Terrain(building.cell_m, building.tile_cells, {}, {})
        for number, key in enumerate(self._index):
            progress(number / len(flat), "Shaping the land")
            vertices, natural = flat[number], self.natural[number].ravel()
            rows = 2 * rows_near(vertices, bed[::2], boxes, near_m)
            heights, gaps_m = meet_road(
                vertices, natural, ribbon, rows, bed, works, building, place_rules().blend_m
            )
            # On the outer side the land falls away at once, and a wall holds the road up.
            is_outside = (gaps_m > 0.5) & (
                np.linalg.norm(vertices[:, None] - plots[:, :2], axis=2) > plots[:, 2]
            ).all(axis=1)
            heights = np.where(is_outside, np.minimum(heights, natural), heights)
            around = sparse[
                np.abs(sparse - vertices[0]).max(axis=1) < building.terrain_reach_m + 3 * self.tile_m
            ]
            far_m = np.linalg.norm(vertices[:, None] - around, axis=2).min(axis=1)
            gaps_m = with_far_gaps(gaps_m, far_m)
            self.heights[number], self._gaps_m[number] = (
                each.reshape(self.natural.shape[1:]) for each in (heights, gaps_m)
            )
            terrain.heights[key], terrain.road_gaps[key] = self.heights[number], self._gaps_m[number]
        return terrain

    def at(self, points: Floats, table: Floats | None = None) -> Floats:
        """On the terrain's own triangles, or past its edge on the ground."""
        table, building = self.heights if table is None else table, self._building
        tile, cells = self.locate(points)
        (i, j), (u, v) = np.moveaxis(cells.astype(int), -1, 0), np.moveaxis(cells % 1.0, -1, 0)
        i, j = i.clip(max=building.tile_cells - 1), j.clip(max=building.tile_cells - 1)
        own = height_in_cell([table[tile, i + di, j + dj] for dj in (0, 1) for di in (0, 1)], u, v)
        return np.where(tile >= 0, own, self._ground.at(points))

    def locate(self, points: Floats) -> tuple[np.ndarray, Floats]:
        """The number of each point's tile, or -1; and where it is in that, in cells."""
        keys, cells = np.divmod(points, self.tile_m)
        unique, which = np.unique(keys @ (1, 1j), return_inverse=True)
        numbers = np.array([self._index.get((int(key.real), int(key.imag)), -1) for key in unique], dtype=int)
        return numbers[which].reshape(points.shape[:-1]), cells / self._building.cell_m

    def _pulled(self, vertices: Floats) -> Floats:
        """The ground, drawn to the road's level: height tiles are metres out, and the road is smoothed."""
        heights, rows = self._ground.at(vertices), rows_near(vertices, self._road, self._boxes, PULL_M)
        squared = np.square(vertices[:, None] - self._road[rows, ::2]).sum(axis=2)
        weights = ((PULL_M**2 - squared).clip(min=0.0) / (squared + 20.0**2)) ** 2
        return np.asarray(heights + weights @ self._errors_m[rows] / (weights.sum(axis=1) + 12.0))
