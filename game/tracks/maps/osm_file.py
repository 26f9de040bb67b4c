"""An OpenStreetMap extract becomes the features round a road."""

from pathlib import Path
from typing import Any

import numpy as np

from components.track import Floats
from game.base.errors import UserError
from game.base.progress import OnProgress, part_of, unwatched
from game.base.words import tidy_name
from game.tracks.formats.survey import Origin, to_metres
from game.tracks.maps import osm_tags
from game.tracks.maps.features import Area, Features, Label, Rings
from game.tracks.maps.osm_chunks import too_large
from game.tracks.maps.osm_nearby import MAX_POINTS, Element, Gatherer, Multipolygon, Nearby
from game.tracks.maps.osm_rings import Extent, polygons, ring_polygons
from game.tracks.maps.osm_tags import Tags, cover_of, is_area, is_building, is_set, is_street, meanings

ON_THE_MAP_M = 300.0  # a road is on the map if any of the map's ways comes this near
MOST_SAMPLES = 20_000


class MissedError(UserError):
    """The map is of somewhere else."""


def read_features(
    path: Path, origin: Origin, line: Floats, reach_m: float, progress: OnProgress = unwatched
) -> Features:
    """What lies within about `reach_m` of a line, which is in metres east and north of the origin.

    Features are not clipped. A ring's last row repeats its first, and a set of rings is a valid polygon.
    """
    import shapely

    gatherer = Gatherer(path, origin, line, reach_m)
    nearby = gatherer.gather(part_of(progress, 0.0, 0.7))
    _check_overlap(path, nearby, origin, line)
    places = [
        Label((float(x), float(y)), tidy_name(name)) for (x, y), name in nearby.places if tidy_name(name)
    ]
    features = Features([], [], [], [], [], [], [], places, np.array(nearby.trees).reshape(-1, 2))
    outlines = _add_multipolygons(path, features, nearby, _extent(nearby, origin), gatherer.zone, progress)
    for number, way in enumerate(nearby.ways.values()):
        if number % 1000 == 0:
            progress(0.8 + 0.2 * number / len(nearby.ways), "Reading the map")
        if way.is_near:
            _add_lines(features, way)
            if way.is_closed and is_area(way.tags) and (way.id, _kind(way.tags)) not in outlines:
                _add_areas(features, way.tags, ring_polygons(np.concatenate(way.runs)))
    if features.coast:
        whole = shapely.line_merge(shapely.MultiLineString(features.coast), directed=True)
        features.coast[:] = map(shapely.get_coordinates, shapely.get_parts(whole))
    return features


def _check_overlap(path: Path, nearby: Nearby, origin: Origin, line: Floats) -> None:
    import shapely

    road = shapely.LineString(np.vstack([line[:, :2], line[-1:, :2]])).simplify(20.0)
    shapely.prepare(road)
    runs = (run for way in nearby.ways.values() if way.is_near for run in way.runs)
    if not any(shapely.dwithin(road, shapely.linestrings(run), ON_THE_MAP_M) for run in runs):
        middle = np.median(nearby.samples, axis=0)
        away_km = np.hypot(*to_metres(middle[None], origin)[0]) / 1000
        away = f", {away_km:,.0f} km away" * bool(1 <= away_km < 2000)  # a chord is too short beyond that
        raise MissedError(
            f"{path}: the map misses the road. The road is at {_in_words(*origin)}, "
            f"and the map is round {_in_words(*middle)}{away}"
        )


def _in_words(longitude: float, latitude: float) -> str:
    longitude = (longitude + 180) % 360 - 180
    return (
        f"{abs(latitude):.3f}° {'NS'[bool(latitude < 0)]} {abs(longitude):.3f}° {'EW'[bool(longitude < 0)]}"
    )


def _extent(nearby: Nearby, origin: Origin) -> Extent:
    """Long ways trail out of an extract, so its edge is taken from where nearly all of them are."""
    (west, south), (east, north) = np.percentile(to_metres(np.array(nearby.samples), origin), (1, 99), axis=0)
    built = [
        way.runs[0][len(way.runs[0]) // 2]
        for way in nearby.ways.values()
        if "building" in way.tags or (is_street(way.tags) and way.tags["highway"] != "track")
    ]
    return Extent(
        (west, south, east, north), np.array(built[:: len(built) // MOST_SAMPLES + 1]).reshape(-1, 2)
    )


def _kind(tags: Tags) -> str | None:
    return "building" if is_building(tags) else cover_of(tags)


def _add_multipolygons(
    path: Path, features: Features, nearby: Nearby, extent: Extent, zone: Any, progress: OnProgress
) -> set[tuple[int, str | None]]:
    """Returns the id of each way used, with its multipolygon's kind, so that it is not added again alone."""
    import shapely

    outlines, points = set[tuple[int, str | None]](), 0
    for number, relation in enumerate(nearby.multipolygons):
        outer, inner = (
            [nearby.ways[way] for way in ways if way in nearby.ways]
            for ways in (relation.outer, relation.inner)
        )
        if not outer or not is_area(tags := _tags_of(relation, outer)):
            continue
        progress(0.7 + 0.1 * number / len(nearby.multipolygons), "Reading the map")
        outer_runs, inner_runs = ([run for way in ways for run in way.runs] for ways in (outer, inner))
        # Many may share one long way.
        if (points := points + sum(map(len, outer_runs + inner_runs))) > 2 * MAX_POINTS:
            raise too_large(path, f"{2 * MAX_POINTS:,} points in multipolygons")
        is_whole = len(outer) == len(relation.outer)
        if is_whole and not zone.intersects(shapely.LineString(np.concatenate(outer_runs)).envelope):
            continue
        try:
            shapes = polygons(
                outer_runs, inner_runs, extent, cover_of(tags) in ("town", "paved") or is_building(tags)
            )
        except shapely.errors.GEOSException:
            continue
        _add_areas(features, tags, [rings for rings in shapes if zone.intersects(shapely.polygons(rings[0]))])
        outlines.update((way.id, _kind(tags)) for way in (*outer, *inner))
    return outlines


def _tags_of(relation: Multipolygon, outer: list[Element]) -> Tags:
    """Old maps put a multipolygon's tags on its outer ways. They are used if those ways agree."""
    if is_area(relation.tags) or len({_kind(way.tags) for way in outer} - {None}) != 1:
        return relation.tags
    return next(way.tags for way in outer if _kind(way.tags))


def _add_areas(features: Features, tags: Tags, shapes: list[Rings]) -> None:
    if is_building(tags):
        features.buildings.extend(osm_tags.footprint(rings, tags) for rings in shapes)
    elif cover := cover_of(tags):
        features.areas.extend(Area(rings, cover) for rings in shapes)
    if tags.get("leisure") == "marina":
        features.marinas.extend(shapes)


def _add_lines(features: Features, way: Element) -> None:
    tags, known = way.tags, meanings()
    runs = [run for run in way.runs if "building" not in tags and (run != run[0]).any()]
    if tags.get("natural") == "coastline":
        features.coast.extend(runs)
    if is_street(tags):
        features.streets.extend(osm_tags.way(run, tags, known.street_m[tags["highway"]]) for run in runs)
    elif tags.get("waterway") in known.river_m:
        if not is_set(tags, "tunnel") and not osm_tags.is_underground(tags):
            features.rivers.extend(osm_tags.way(run, tags, known.river_m[tags["waterway"]]) for run in runs)
    elif tags.get("man_made") in ("pier", "breakwater", "groyne") and not (way.is_closed and cover_of(tags)):
        usual_m = known.pier_m if tags["man_made"] == "pier" else known.breakwater_m
        features.piers.extend(osm_tags.way(run, tags, usual_m) for run in runs)
