"""The files that a track is imported from: whether they go together, and what else it could use."""

import re
from pathlib import Path

from game.base import tuning
from game.base.errors import UserError
from game.base.progress import OnProgress, unwatched
from game.tracks.formats.survey import choose
from game.tracks.maps.hgt_file import is_height_file
from game.tracks.maps.named_road import listing, roads_in
from game.tracks.maps.osm_chunks import MAP_SUFFIXES, is_map_file
from game.tracks.maps.wanted import Wanted, wanted_for
from game.tracks.plan import Building
from game.tracks.roads import parts
from game.tracks.roads.figures import Importing, ImportOptions
from game.tracks.roads.importing import ROAD_READERS
from game.tracks.user_tracks import SUFFIXES

FURTHEST_M = 2e6  # a line that spans more is no ride, and will be refused


def is_a_map(path: Path) -> bool:
    return path.suffix.lower() not in SUFFIXES and is_map_file(path)


def unknown_kind(path: Path, progress: OnProgress = unwatched) -> UserError:
    """Why a file is no track. A map is read, to name its roads."""
    if is_a_map(path):
        return UserError(
            f"{path}: this is a map. Make a track of one of its roads with "
            f"`rampage track import {path.name} --road NAME`. {listing(roads_in(path, progress))}"
        )
    if is_height_file(path):
        return UserError(f"{path}: this is a height tile. Give it to `rampage track import` with --heights")
    return UserError(
        f"{path}: not a kind of file that Rampage reads. A track ends in {', '.join(SUFFIXES)}, "
        f"and a map in {', '.join(MAP_SUFFIXES)}"
    )


def check_sources(path: Path, options: ImportOptions, progress: OnProgress = unwatched) -> None:
    """Refuse files and flags that make no sense together, before any slow work."""
    if options.road is not None:
        _check_road(path, options)
    elif options.map is not None and options.map != path and is_a_map(path):
        raise UserError(f"{path}: this is a map. The ride comes first: `rampage track import RIDE --map MAP`")
    elif path.suffix.lower() not in SUFFIXES:
        raise unknown_kind(path, progress)
    elif path.suffix.lower() not in ROAD_READERS and (options.map or options.heights):
        raise UserError(
            f"{path}: a track file does not say where on Earth it is, so it takes no map or heights. "
            "Import the ride that it was made from"
        )
    if options.scale != 1.0 and (options.map or options.road or options.heights):
        raise UserError("a scaled road would not fit its map or heights. Leave out --scale")
    if options.map is not None and (options.map.suffix.lower() in SUFFIXES or is_height_file(options.map)):
        raise UserError(f"{options.map}: --map takes an OpenStreetMap file: {', '.join(MAP_SUFFIXES)}")
    for each in options.heights:
        if each.suffix.lower() in SUFFIXES or is_map_file(each):
            raise UserError(f"{each}: --heights takes SRTM tiles, such as N43E007.hgt")


def _check_road(path: Path, options: ImportOptions) -> None:
    if path.suffix.lower() in SUFFIXES or is_height_file(path):
        raise UserError(
            f"{path}: --road takes a road from a map, and this is not one. "
            "Use either `RIDE --map MAP` or `MAP --road NAME`"
        )
    if options.map not in (None, path):
        raise UserError(f"{path}: with --road this file is the map, so leave out --map")
    if options.line is not None:
        raise UserError(
            "--line chooses among a ride's lines, and --road among a map's roads. Use one of them"
        )


def namesake(path: Path, options: ImportOptions) -> Path:
    """The file that a track is called after. A map has many roads, so each is called by its own name."""
    return path if options.road is None else Path(re.sub(r"[^\w-]+", "-", options.road).lower() + ".osm")


def surroundings_of(path: Path, options: ImportOptions, progress: OnProgress = unwatched) -> Wanted | None:
    """The map and tiles for a road file, unless it does not say where it is."""
    if path.suffix.lower() not in ROAD_READERS or options.scale != 1.0:
        return None
    surveys = ROAD_READERS[path.suffix.lower()](path, tuning.load("building", Building).max_points, progress)
    survey = choose(path, surveys, options.line, [])
    if survey.origin is None or not survey.length_m:
        return None
    line = parts.ridden(survey.points, tuning.load("importing", Importing))
    rows = line.rows if options.part_m is None else parts.cut(line, options.part_m)
    return wanted_for(rows, survey.origin) if 0 < line.length_m < FURTHEST_M else None
