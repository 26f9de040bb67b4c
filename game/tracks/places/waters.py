"""The sea, its quays and its boats; and lakes and rivers."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from components.track import Floats, Ribbon
from game.tracks.maps.record import Surroundings, line_of
from game.tracks.maps.rules import place_rules
from game.tracks.maps.shore import Shore
from game.tracks.places.ground import Ground
from game.tracks.places.shapes import edges_of, polygons_in, raised, shapes_of, triangles_of
from systems.arrays import unit

DEPTH_M, BEACH_SLOPE, CLIFF_SLOPE = 6.0, 0.35, 1.3
APRON_M, HARBOUR_M = 17.0, 70.0  # a quay covers the terrain's own shore, which is only good to a cell
TRUSTED_M, SURELY_LAND_M = 400.0, 12.0  # further from the coast, heights say where the sea is
LEVEL_WITHIN_M, UNDER_ROAD_M, BANK_M = 7.0, 1.6, 7.0
STREAM_M = 0.3  # above the land
STREAM_HALF_M = 5.0, 15.0  # water narrower than this half width is a stream: on the level, and on a slope
BERTH_M, BOAT_M, MOST_BOATS = 9.5, (12.0, 34.0), 600
BEAM_M, MOORED_SHARE = 5.0, 0.7


class Lake(NamedTuple):
    shape: BaseGeometry
    level_m: float | None  # None for a stream, which runs down the land


class Waters:
    def __init__(self, found: Surroundings, areas: np.ndarray, ground: Ground, ribbon: Ribbon) -> None:
        self.sea_level_m, self._ground, self._has_heights = found.sea_level_m, ground, bool(found.grids)
        coast = [line_of(each, 2) for each in found.coast] if self.sea_level_m is not None else []
        self._shore = Shore(coast, land_side=-1)
        self._marinas = shapely.union_all(shapes_of(found.marinas))
        paved = areas[[each.cover == "paved" for each in found.areas]] if found.areas else areas
        self.quays = (
            self._quays(coast, shapes_of(found.piers), paved) if self._shore.exists else shapely.Polygon()
        )
        shapely.prepare(self.quays)
        wet = areas[[each.cover == "water" for each in found.areas]] if found.areas else areas
        self.lakes = [
            self._lake(each, ribbon) for each in polygons_in(wet, 60.0)[0] if not self._is_at_sea(each)
        ]

    def shape(self, points: Floats, land: Floats, spacing_m: float) -> Floats:
        """The land, with its beds and its shores."""
        if (sea_m := self.sea_level_m) is not None:
            above_m = self._ground.at(points) - sea_m
            inland_m = np.where(above_m > 0.4, 1e4, -1e4) if self._has_heights else np.full(len(points), 1e4)
            if self._shore.exists:
                mapped_m = self._shore.inland_m(points, spacing_m)
                is_trusted = (np.abs(mapped_m) < TRUSTED_M) & ((mapped_m > -60.0) | (above_m < SURELY_LAND_M))
                inland_m = np.where(is_trusted | (not self._has_heights), mapped_m, inland_m)
            quay_m = place_rules().quay_m
            beach = (inland_m * BEACH_SLOPE).clip(-DEPTH_M, quay_m - 0.3)
            land = sea_m + np.minimum(
                np.maximum(land - sea_m, beach), beach + CLIFF_SLOPE * (inland_m - 6.0).clip(min=0.0)
            )
            is_quay = shapely.contains_xy(self.quays, points)
            land = np.where(is_quay & (inland_m < 6.0), sea_m - DEPTH_M, land)
            land = np.where(is_quay, np.minimum(land, sea_m + quay_m - 0.3), land)
        for shape, level_m in self.lakes:
            if level_m is None:
                continue
            near = np.flatnonzero(shapely.contains_xy(shape.buffer(2 * BANK_M, quad_segs=2), points))
            is_wet = shapely.contains_xy(shape.buffer(2.5, quad_segs=1), points[near])
            land[near] = level_m + np.where(is_wet, -1.6, (land[near] - level_m).clip(min=0.5))
        return land

    def surfaces(self, land_at: Callable[[Floats], Floats], road: BaseGeometry) -> Floats:
        """A lake's triangles reach in under its banks. A stream's lie on the land."""
        found = [np.empty((0, 3, 3))]
        for shape, level_m in self.lakes:
            outline = (shape - road).segmentize(5.0) if level_m is None else shape.buffer(BANK_M, quad_segs=1)
            corners, _ = triangles_of(polygons_in(np.array([outline]), 1.0)[0])
            found.append(
                raised(corners, land_at(corners) + STREAM_M if level_m is None else np.array(level_m))
            )
        return np.concatenate(found)

    def boats(self, seed: int) -> Floats:
        """Stern to the quay, in each marina."""
        if self.sea_level_m is None or self.quays.is_empty or self._marinas.is_empty:
            return np.empty((0, 6))
        berths = self._berths(np.random.default_rng(seed))
        sterns, ways, lengths_m = berths[:, :2], berths[:, 2:4], berths[:, 4:]
        keels = shapely.linestrings(np.stack([sterns, sterns + ways * (lengths_m + 3.0)], axis=1))
        is_free = (self._shore.inland_m(sterns + ways * lengths_m) < 0.0) & ~shapely.intersects(
            self.quays, keels
        )
        keels = np.asarray(keels)[is_free]
        is_moored = np.ones(len(keels), dtype=bool)
        for first, second in shapely.STRtree(keels).query(keels, "dwithin", BEAM_M).T.tolist():
            is_moored[first] &= not (second < first and is_moored[second])
        boats = np.insert(berths[is_free][is_moored], 1, self.sea_level_m, axis=1)
        return boats[:: len(boats) // MOST_BOATS + 1]

    def _berths(self, random: Generator) -> Floats:
        """The stern, the way out and the length of a boat. Those along one quay are of a kind."""
        edges, _ = edges_of(polygons_in(np.array([self.quays.simplify(1.0)]), 10.0)[0])
        is_marina = shapely.contains_xy(self._marinas.buffer(12.0), (edges[:, :2] + edges[:, 2:]) / 2)
        found = [np.empty((0, 5))]
        for start, end in edges[is_marina].reshape(-1, 2, 2):
            steps = np.flatnonzero(random.random(int(np.hypot(*(end - start)) // BERTH_M)) < MOORED_SHARE)
            along, most_m = unit(end - start), random.uniform(*BOAT_M)
            out = np.array([-along[1], along[0]])
            sterns = start + np.outer(steps + 0.5, along * BERTH_M) + out * 1.5
            lengths_m = most_m * random.uniform(0.65, 1.0, len(steps))
            found.append(np.column_stack([sterns, np.tile(out, (len(steps), 1)), lengths_m]))
        return np.concatenate(found)

    def _quays(self, coast: list[Floats], piers: np.ndarray, paved: np.ndarray) -> BaseGeometry:
        """Where the coast is built: in and round a marina, and by piers and paving."""
        afloat = [each for each in paved if self._is_at_sea(each)]
        built = shapely.union_all([self._marinas, *piers, *afloat]).buffer(HARBOUR_M, quad_segs=2)
        lines = shapely.get_parts(
            shapely.intersection(np.array([shapely.LineString(each) for each in coast]), built)
        )
        lines = shapely.get_parts(shapely.line_merge(shapely.union_all(lines[shapely.length(lines) > 0.0])))
        strips = shapely.union_all(shapely.buffer(lines, APRON_M, quad_segs=1))
        pieces = (
            shapely.get_parts(
                shapely.polygonize(
                    shapely.get_parts(
                        shapely.union_all([shapely.boundary(strips), *map(shapely.LineString, coast)])
                    )
                )
            )
            if len(lines)
            else lines
        )
        dry = [
            each for each in pieces if not self._is_at_sea(each) and strips.contains(each.point_on_surface())
        ]
        return shapely.union_all([*dry, *afloat, *(each for each in piers if self._is_at_sea(each))])

    def _is_at_sea(self, shape: BaseGeometry) -> bool:
        if not self._shore.exists or shape.is_empty:
            return False
        inland_m = self._shore.inland_m(shapely.get_coordinates(shapely.point_on_surface(shape)))[0]
        return bool(-TRUSTED_M < inland_m < 0.0)

    def _lake(self, shape: BaseGeometry, ribbon: Ribbon) -> Lake:
        banks = self._ground.at(shapely.get_coordinates(shapely.segmentize(shape, 30.0)))
        low_m, usual_m = np.percentile(banks, (10, 60))
        half_width_m = shape.area / shape.length
        if half_width_m < STREAM_HALF_M[bool(usual_m - low_m > LEVEL_WITHIN_M)]:
            return Lake(shape, None)
        beside = shapely.contains_xy(shape.buffer(40.0, quad_segs=1), ribbon.centre[:, ::2])
        return Lake(
            shape, float(min(low_m - 0.5, ribbon.centre[beside, 1].min(initial=np.inf) - UNDER_ROAD_M))
        )
