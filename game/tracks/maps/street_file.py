"""A map's streets, with the names and numbers that they go by."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from components.track import Floats
from game.base.errors import UserError
from game.base.progress import OnProgress, part_of
from game.base.words import tidy_name
from game.tracks.maps.osm_chunks import too_large
from game.tracks.maps.osm_objects import MapReader
from game.tracks.maps.osm_tags import is_street, meanings

MAX_STREETS, MAX_STREET_POINTS = 600_000, 8_000_000
MOST_NAMES = 16  # of one street
BYWAYS = ("service", "track")  # which are of no use here without a name


@dataclass(frozen=True, slots=True)
class Street:
    degrees: Floats  # the way of the traffic, if it is one-way
    names: tuple[str, ...]  # that it is listed by
    other_names: tuple[str, ...]
    is_one_way: bool
    is_roundabout: bool
    is_slip_road: bool


def read_streets(path: Path, progress: OnProgress) -> list[Street]:
    reader, streets, points = MapReader(path), list[Street](), 0

    def keep(way: Any) -> None:
        nonlocal points
        if not is_street(tags := way.tags):
            return
        keys, kind = meanings().name_keys, tags["highway"]
        names, other_names = _names(tags, keys[:2]), _names(tags, keys[2:])
        if kind in BYWAYS and not names:
            return
        is_roundabout, flow = tags.get("junction") in ("roundabout", "circular"), tags.get("oneway")
        is_one_way = flow in ("yes", "true", "1", "-1") or (
            not flow and (is_roundabout or kind == "motorway")
        )
        for run in reader.runs_of(way):
            degrees = run[::-1] if flow == "-1" else run
            streets.append(
                Street(degrees, names, other_names, is_one_way, is_roundabout, kind.endswith("_link"))
            )
            points += len(run)
        if len(streets) > MAX_STREETS or points > MAX_STREET_POINTS:
            raise too_large(path, f"{MAX_STREETS:,} streets, with {MAX_STREET_POINTS:,} points")

    reader.read_nodes((), keep, part_of(progress, 0.0, 0.4))
    for _ in reader.read_ways(("highway",), keep, part_of(progress, 0.4, 1.0)):
        pass
    if not streets:
        raise UserError(f"{path}: there are no roads on this map")
    return streets


def _names(tags: Any, keys: tuple[str, ...]) -> tuple[str, ...]:
    parts = [part for key in keys if (value := tags.get(key)) for part in value.split(";")]
    return tuple(filter(None, map(tidy_name, parts[:MOST_NAMES])))
