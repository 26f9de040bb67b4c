"""The objects of a map that lie near a road, in metres. The rest are let go as they are read."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from components.track import Floats
from game.base.errors import UserError
from game.base.progress import OnProgress, part_of
from game.tracks.formats.survey import Origin, degrees_from, to_metres
from game.tracks.maps.osm_chunks import too_large
from game.tracks.maps.osm_objects import MapReader
from game.tracks.maps.osm_tags import Tags, is_area, meanings

COAST_M = 5000.0
BUILDING_M = 500.0  # no building reaches further from its first corner
MAX_FEATURES, MAX_POINTS, MAX_MEMBERS = 400_000, 8_000_000, 2_000_000
NODE_KEYS = ("natural", "place", "mountain_pass", "type")


@dataclass(frozen=True, slots=True)
class Element:
    """A way. It is split into runs wherever the map lacks one of its nodes."""

    id: int
    tags: Tags
    runs: list[Floats]
    is_closed: bool
    is_near: bool = True  # if not, it is here as a part of something that may be


@dataclass(frozen=True, slots=True)
class Multipolygon:
    tags: Tags
    outer: list[int]
    inner: list[int]


@dataclass(slots=True)
class Nearby:
    ways: dict[int, Element] = field(default_factory=dict)
    multipolygons: list[Multipolygon] = field(default_factory=list)
    trees: list[Floats] = field(default_factory=list)
    places: list[tuple[Floats, str]] = field(default_factory=list)
    samples: list[tuple[float, float]] = field(default_factory=list)  # of the whole map's ways, in degrees


class Gatherer:
    def __init__(self, path: Path, origin: Origin, line: Floats, reach_m: float) -> None:
        import shapely

        self.found = Nearby()
        self._reader, self._origin = MapReader(path), origin
        road = shapely.LineString(np.vstack([line[:, :2], line[-1:, :2]])).simplify(max(reach_m / 20, 5.0))
        self.zone, self._coast_zone = (road.buffer(each, 4) for each in (reach_m, max(reach_m, COAST_M)))
        shapely.prepare([self.zone, self._coast_zone])
        edge = shapely.get_coordinates(self.zone.envelope.buffer(BUILDING_M).segmentize(2000.0))
        offsets = degrees_from(edge, origin)
        self._west, self._south = offsets.min(0).tolist()
        self._east, self._north = offsets.max(0).tolist()
        self._members: set[int] = set()
        self._waiting: list[Element] = []
        self._spots: list[tuple[float, float, str | None]] = []  # a tree has no name
        self._member_count = self._points = self._waiting_points = self._seen = 0

    def gather(self, progress: OnProgress) -> Nearby:
        self._reader.read_nodes(NODE_KEYS, self._node_or_relation, part_of(progress, 0.0, 0.3))
        self._keep_spots()
        for _ in self._reader.read_ways((), self._way, part_of(progress, 0.3, 1.0)):
            self._keep_ways()
        if not self.found.samples:
            raise UserError(f"{self._reader.path}: the map is empty, or its ways come without their nodes")
        return self.found

    def _is_in_box(self, longitude: float, latitude: float) -> bool:
        east = (longitude - self._origin[0] + 180) % 360 - 180
        return bool(
            self._south <= latitude - self._origin[1] <= self._north and self._west <= east <= self._east
        )

    def _node_or_relation(self, each: Any) -> None:
        tags = each.tags
        if each.is_relation():
            if tags.get("type") == "multipolygon":
                self._multipolygon(each)
        elif (spot := each.location).valid() and self._is_in_box(spot.lon, spot.lat):
            if tags.get("natural") == "tree":
                self._spots.append((spot.lon, spot.lat, None))
            elif tags.get("place") in meanings().places or tags.get("mountain_pass") == "yes":
                self._spots.append((spot.lon, spot.lat, tags.get("name", "")))
            if len(self._spots) > 10_000:
                self._keep_spots()

    def _multipolygon(self, relation: Any) -> None:
        tags = _tags_of(relation)
        # Old maps leave the relation bare, and tag its ways.
        is_bare = len(relation.tags) == 1 or tags.keys() == {"type", "name"}
        if is_bare or is_area(tags):
            ways = {each.ref: each.role == "inner" for each in relation.members if each.type == "w"}
            outer, inner = ([way for way in ways if ways[way] == wanted] for wanted in (False, True))
            self.found.multipolygons.append(Multipolygon(tags, outer, inner))
            self._members.update(ways)
            self._member_count += len(ways) + 2
            if self._member_count > MAX_MEMBERS:
                raise too_large(self._reader.path, f"{MAX_MEMBERS:,} parts of multipolygons")

    def _way(self, way: Any) -> None:
        nodes, is_member = way.nodes, way.id in self._members
        if len(nodes) < 2:
            return
        self._seen += 1
        is_sampled = self._seen < 20_000 or self._seen % 64 == 0
        # Most of a large map is buildings far away, and one corner is enough to tell.
        if not is_member and not is_sampled and "building" in way.tags:
            corner = nodes[0].location
            if corner.valid() and not self._is_in_box(corner.lon, corner.lat):
                return
        if not (runs := self._reader.runs_of(way)):
            return
        if is_sampled or not self.found.samples:
            self.found.samples.append(tuple(runs[0][len(runs[0]) // 2].tolist()))
        if is_member or self._may_be_near(runs) or way.tags.get("natural") == "coastline":
            self._waiting.append(Element(way.id, _tags_of(way), runs, way.is_closed()))
            self._waiting_points += len(nodes)
            if self._waiting_points > 200_000:
                self._keep_ways()

    def _may_be_near(self, runs: list[Floats]) -> bool:
        if self._is_in_box(*runs[0][0].tolist()):
            return True
        longitudes, latitudes = (runs[0] if len(runs) == 1 else np.concatenate(runs)).T.tolist()
        if min(latitudes) - self._origin[1] > self._north or max(latitudes) - self._origin[1] < self._south:
            return False
        easts = [(each - self._origin[0] + 180) % 360 - 180 for each in (min(longitudes), max(longitudes))]
        return bool(min(easts) <= self._east and max(easts) >= self._west)

    def _keep_spots(self) -> None:
        import shapely

        spots = to_metres(np.array([spot[:2] for spot in self._spots]).reshape(-1, 2), self._origin)
        for row in np.flatnonzero(shapely.contains_xy(self.zone, *spots.T)).tolist():
            if (name := self._spots[row][2]) is None:
                self.found.trees.append(spots[row].copy())
            else:
                self.found.places.append((spots[row].copy(), name))
        self._spots = []
        self._check_counts()

    def _keep_ways(self) -> None:
        import shapely

        waiting, self._waiting, self._waiting_points = self._waiting, [], 0
        if not waiting:
            return
        sizes = [sum(map(len, way.runs)) for way in waiting]
        metres = to_metres(np.concatenate([run for way in waiting for run in way.runs]), self._origin)
        lines: Any = shapely.linestrings(metres, indices=np.repeat(np.arange(len(sizes)), sizes))
        # By its box if it is closed, as the road may lie wholly inside a wood.
        shapes = np.where([way.is_closed for way in waiting], shapely.envelope(lines), lines)
        zones = [self._coast_zone if way.tags.get("natural") == "coastline" else self.zone for way in waiting]
        first = 0
        for way, is_near in zip(waiting, shapely.intersects(zones, shapes).tolist(), strict=True):
            runs = [metres[first : (first := first + len(run))] for run in way.runs]
            if (is_near and way.tags) or way.id in self._members:
                runs = [run.copy() for run in runs]
                self.found.ways[way.id] = Element(way.id, way.tags, runs, way.is_closed, is_near)
                self._points += sum(map(len, runs))
        self._check_counts()

    def _check_counts(self) -> None:
        found = self.found
        if len(found.ways) + len(found.trees) + len(found.places) > MAX_FEATURES:
            raise too_large(self._reader.path, f"{MAX_FEATURES:,} features near the road")
        if self._points > MAX_POINTS:
            raise too_large(self._reader.path, f"{MAX_POINTS:,} points near the road")


def _tags_of(each: Any) -> dict[str, str]:
    keys = meanings().keys
    return {tag.k: tag.v for tag in each.tags if tag.k in keys}
