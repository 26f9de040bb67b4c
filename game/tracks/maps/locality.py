"""The map and the height tiles round a ride, while it is imported."""

from pathlib import Path

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from shapely.geometry.base import BaseGeometry

from components.track import Flags, Floats
from game.base.errors import UserError
from game.base.progress import OnProgress
from game.base.words import counted, tidy_name
from game.tracks.formats.survey import Frame, to_degrees
from game.tracks.maps import record
from game.tracks.maps.features import Features, Rings, Way
from game.tracks.maps.following import follow
from game.tracks.maps.hgt_file import read_heights, tiles_for
from game.tracks.maps.osm_file import read_features
from game.tracks.maps.rules import place_rules
from game.tracks.maps.shore import Shore

NEAR_CELL_M, FAR_CELL_M, MOST_CELLS = 20.0, 100.0, 700
SIMPLER_M, SMALLEST_M2 = 0.4, 12.0
SEA_BED_M = -12.0
LEAST_COVERED, LEAST_SEA = 0.98, 0.02
# Tiles blur a quay with the town behind it. So within QUAYSIDE_M of the shore, a road rises from it by no
# more than SHORE_GRADE, unless the tiles put it above CLIFF_M.
SHORE_GRADE, QUAYSIDE_M, CLIFF_M = 0.16, 45.0, 25.0


class Locality:
    def __init__(
        self,
        origin: tuple[float, float],
        line: Floats,
        map_file: Path | None,
        tiles: tuple[Path, ...],
        progress: OnProgress,
    ) -> None:
        self._origin, self._tiles = origin, read_heights(tiles) if tiles else None
        if self._tiles is not None and np.isfinite(self.ground_m(line)).mean() < LEAST_COVERED:
            names = ", ".join(tiles_for(to_degrees(line, origin)))
            raise UserError(f"{tiles[0]}: the heights do not cover the road, which needs the tiles {names}")
        reach_m = place_rules().reach_m
        self.features = read_features(map_file, origin, line, reach_m, progress) if map_file else None
        self._shore = Shore(self.features.coast if self.features else [], land_side=1)

    @property
    def has_heights(self) -> bool:
        return self._tiles is not None

    def ground_m(self, points: Floats) -> Floats:
        assert self._tiles is not None
        return self._tiles.at(to_degrees(points, self._origin))

    def road_heights(self, road: Floats, step_m: float, closed: bool) -> Floats:
        """Tunnels and bridges go straight from end to end."""
        heights = self.ground_m(road)
        found = follow(road, step_m, closed, self.features.streets if self.features else [])
        if self._shore.exists:
            quay_m, inland_m = place_rules().quay_m + 0.6, self._shore.inland_m(road)
            most_m = quay_m + SHORE_GRADE * inland_m.clip(min=0.0)
            heights = np.where(
                (inland_m < QUAYSIDE_M) & (heights < CLIFF_M), np.minimum(heights, most_m), heights
            )
            heights = np.maximum(heights, quay_m)
        rows = np.arange(len(road))
        known = rows[np.isfinite(heights) & ~found.tunnel & ~found.bridge]
        known = known if len(known) else rows[np.isfinite(heights)]
        return np.interp(rows, known, heights[known], period=len(road) - 1 if closed else None)

    def surroundings(self, frame: Frame, road: Floats, notes: list[str]) -> record.Surroundings:
        """`road` is the finished track's x, y and z."""
        grids, sea_level_m = [], None
        if self._tiles is not None:
            # A receiver's heights may be tens of metres from the tiles'.
            zero_m = float(np.nanmedian(road[:, 1] - self.ground_m(frame.to_survey(road[:, ::2]))))
            zero_m = -frame.shift[2] if self._shore.exists and abs(zero_m + frame.shift[2]) < 12.0 else zero_m
            rules = place_rules()
            for margin_m, least_cell_m in (rules.reach_m, NEAR_CELL_M), (rules.horizon_m, FAR_CELL_M):
                corner, cell_m, spots = record.grid_round(road[:, ::2], margin_m, least_cell_m, MOST_CELLS)
                heights = self.ground_m(frame.to_survey(spots.reshape(-1, 2))).reshape(spots.shape[:2])
                heights, is_sea = _with_sea_bed(heights)
                grids.append(record.packed_grid(corner, cell_m, _continued(heights) + zero_m))
            if is_sea.mean() > LEAST_SEA or self._shore.exists:
                sea_level_m = zero_m
            if (missing := np.isnan(heights).mean()) > 0.02:
                notes.append(f"Made up {missing:.0%} of the far land, which the tiles leave out")
        elif self._shore.exists:
            sea_level_m = float(road[:, 1].min())
        if sea_level_m is not None:
            sea_level_m = min(sea_level_m, float(road[:, 1].min()) - place_rules().quay_m - 0.5)
        if self.features is None:
            return record.Surroundings(grids=grids, sea_level_m=sea_level_m)
        kept = _Keeper(frame, road).keep(self.features, grids, sea_level_m)
        buildings, streets = counted(len(kept.buildings), "building"), counted(len(kept.streets), "street")
        notes.append(f"Laid {buildings} and {streets} round it")
        return kept


def _with_sea_bed(heights: Floats) -> tuple[Floats, Flags]:
    """Tiles have zero for the sea. Flat land has scattered zeros too, so only a wide patch counts."""
    is_sea = sliding_window_view(np.pad(heights == 0.0, 3, "edge"), (7, 7)).all(axis=(2, 3))
    is_sea = sliding_window_view(np.pad(is_sea, 3), (7, 7)).any(axis=(2, 3))
    return np.where(is_sea, SEA_BED_M, heights), np.asarray(is_sea)


def _continued(heights: Floats) -> Floats:
    """Past the edge of the tiles, the land is the mirror image of what they have."""
    heights = heights.copy()
    for row in (*heights, *heights.T):
        if 0 < len(known := np.flatnonzero(np.isfinite(row))) < len(row):
            first, span = known[0], max(known[-1] - known[0], 1)
            folded = first + span - np.abs((np.arange(len(row)) - first) % (2 * span) - span)
            row[:] = np.interp(folded, known, row[known])
    return heights


class _Keeper:
    """Cuts a map down to the land beside the road."""

    def __init__(self, frame: Frame, road: Floats) -> None:
        rules, self._frame = place_rules(), frame
        self._road = shapely.LineString(road[:, ::2]).simplify(3.0)
        self._wide, self._narrow = (
            self._road.buffer(each, quad_segs=4) for each in (rules.reach_m, 1.3 * rules.streets_within_m)
        )
        shapely.prepare([self._wide, self._narrow])

    def keep(
        self, found: Features, grids: list[record.Grid], sea_level_m: float | None
    ) -> record.Surroundings:
        to_track, rules = self._frame.to_track, place_rules()
        gaps_m = shapely.distance(
            self._road, [shapely.Point(to_track(each.rings[0][0])) for each in found.buildings]
        )
        nearest = [
            found.buildings[each]
            for each in np.argsort(gaps_m)[: rules.most_buildings]
            if gaps_m[each] < rules.reach_m
        ]
        rivers = [self._widened(each) for each in found.rivers]
        horizon = self._road.envelope.buffer(rules.horizon_m)
        return record.Surroundings(
            has_map=True,
            buildings=[
                record.Building(rings, each.use, each.height_m, each.roof, each.wall_colour, each.roof_colour)
                for each in nearest
                for rings in self._packed(self._shape(each.rings))
            ],
            areas=[
                *(
                    record.Area(rings, each.cover)
                    for each in found.areas
                    for rings in self._packed(self._shape(each.rings) & self._wide, 1.5)
                ),
                *(
                    record.Area(rings, "water")
                    for each in rivers
                    for rings in self._packed(each & self._wide, 1.0)
                ),
            ][: record.MAX_ITEMS],
            streets=[
                record.Street(line, each.width_m, tidy_name(each.name), each.is_tunnel, each.is_bridge)
                for each in found.streets
                for line in self._lines(each.line, self._narrow)
            ][: record.MAX_ITEMS],
            coast=[line for each in found.coast for line in self._lines(each, horizon)][: record.MAX_ITEMS],
            piers=[rings for each in found.piers for rings in self._packed(self._widened(each) & self._wide)],
            marinas=[
                rings for each in found.marinas for rings in self._packed(self._shape(each) & self._wide)
            ],
            places=[
                (x, z, tidy_name(each.name))
                for each in found.places
                for x, z in [to_track(np.array(each.spot)).tolist()]
            ],
            trees=record.packed_line(
                (trees := to_track(found.trees.reshape(-1, 2)))[shapely.contains_xy(self._narrow, trees)]
            ),
            grids=grids,
            sea_level_m=sea_level_m,
        )

    def _shape(self, rings: Rings) -> BaseGeometry:
        outline, *holes = map(self._frame.to_track, rings)
        if len(outline) < 3:
            return shapely.Polygon()
        return shapely.make_valid(
            shapely.Polygon(outline, [each for each in holes if len(each) > 3]), method="structure"
        )

    def _widened(self, way: Way) -> BaseGeometry:
        return shapely.LineString(self._frame.to_track(way.line)).buffer(
            way.width_m / 2, quad_segs=1, cap_style="flat"
        )

    def _lines(self, line: Floats, within: BaseGeometry) -> list[bytes]:
        whole = shapely.LineString(self._frame.to_track(line))
        parts = shapely.get_parts(whole if within.contains(whole) else whole & within)
        return [
            record.packed_line(shapely.get_coordinates(each.simplify(SIMPLER_M)))
            for each in parts
            if each.length > 1.0
        ]

    @staticmethod
    def _packed(shape: BaseGeometry, simpler_m: float = SIMPLER_M) -> list[list[bytes]]:
        return [
            [
                record.packed_line(shapely.get_coordinates(ring)[:-1])
                for ring in shapely.get_rings(part)[: record.MAX_RINGS]
            ]
            for part in shapely.get_parts(shapely.simplify(shape, simpler_m))
            if isinstance(part, shapely.Polygon) and part.area >= SMALLEST_M2
        ]
