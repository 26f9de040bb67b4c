"""Importing dropped rides, maps and height tiles, with any dropped before. It runs on a worker thread."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.base.errors import UserError
from game.base.progress import OnProgress, part_of
from game.tracks.adopting import as_track_file
from game.tracks.catalogue import Preview, preview_of
from game.tracks.maps.hgt_file import is_height_file, read_heights
from game.tracks.maps.named_road import NamedRoad, roads_in
from game.tracks.maps.osm_chunks import is_map_file
from game.tracks.maps.osm_file import MissedError
from game.tracks.maps.wanted import Wanted
from game.tracks.roads.figures import ImportOptions
from game.tracks.roads.parts import Part, TooLongError
from game.tracks.sources import check_sources, surroundings_of, unknown_kind
from game.tracks.user_tracks import SUFFIXES

Tiles = dict[Path, list[str]]  # each file, with the names of the tiles in it


@dataclass(frozen=True, slots=True)
class Source:
    """A ride, a track file, or a map with the name of a road."""

    path: Path
    options: ImportOptions = field(default_factory=ImportOptions)
    wanted: Wanted | None = None  # if it is known where on the globe it is

    @property
    def is_bare(self) -> bool:
        """Whether it could have a map, and has none."""
        return self.wanted is not None and not (self.options.map or self.options.road)


@dataclass(frozen=True, slots=True)
class Made:
    source: Source
    text: str
    changes: list[str]
    preview: Preview


@dataclass(frozen=True, slots=True)
class TooLong:
    source: Source
    legs: list[Part]


@dataclass(frozen=True, slots=True)
class Roads:
    path: Path
    roads: list[NamedRoad]


Outcome = Made | TooLong | Roads | None  # None if there are only tiles so far


@dataclass(frozen=True, slots=True)
class Earlier:
    tiles: Tiles = field(default_factory=dict)
    source: Source | None = None
    showing: Made | Roads | None = None  # what the screen on top is waiting to add to


def open_files(paths: Sequence[Path], earlier: Earlier, progress: OnProgress) -> tuple[Outcome, Tiles]:
    ride, map_path, tile_paths = _by_kind(paths)
    progress(0.0, "Reading the files")
    dropped = {path: read_heights([path]).names for path in tile_paths}
    tiles, last, showing = earlier.tiles | dropped, earlier.source, earlier.showing
    if ride is not None:
        is_track = ride.suffix.lower() == ".toml"
        map_path = map_path or (showing.path if isinstance(showing, Roads) and not is_track else None)
        return import_road(
            Source(ride, ImportOptions(map=map_path, heights=tuple(dropped))), tiles, progress
        ), tiles
    if map_path is not None:
        return _open_map(map_path, earlier, tiles, progress), tiles
    if isinstance(showing, Roads):
        return showing, tiles
    if last is not None and last.wanted is not None:
        if tiles_of(last.wanted, dropped):
            return import_road(last, tiles, progress), tiles
        if showing is not None:
            raise UserError(
                f"{tile_paths[0]}: this road is not on that tile. It needs {last.wanted.tiles_in_words}"
            )
    return None, tiles


def import_road(source: Source, tiles: Tiles, progress: OnProgress) -> Made | TooLong:
    """It takes its heights from those of the dropped tiles that it lies on."""
    path, options = source.path, source.options
    check_sources(path, options)
    wanted = source.wanted or surroundings_of(path, options, part_of(progress, 0.0, 0.2))
    if wanted is not None and any(set(wanted.tiles) & set(names) for names in tiles.values()):
        options = replace(options, heights=tuple(tiles_of(wanted, tiles)))
    try:
        text, imported = as_track_file(path, options, part_of(progress, 0.2, 1.0))
    except TooLongError as error:
        if options.part_m is not None:
            raise
        return TooLong(Source(path, source.options), error.legs)
    return Made(Source(path, options, wanted), text, imported.notes, preview_of(path.stem, imported.plan))


def tiles_of(wanted: Wanted, tiles: Tiles) -> Tiles:
    near = {*wanted.tiles, *wanted.far_tiles}
    return {path: names for path, names in tiles.items() if near & set(names) and path.exists()}


def _by_kind(paths: Sequence[Path]) -> tuple[Path | None, Path | None, list[Path]]:
    rides, maps, tiles = list[Path](), list[Path](), list[Path]()
    for path in paths:
        kind = rides if path.suffix.lower() in SUFFIXES else tiles if is_height_file(path) else maps
        if kind is maps and not is_map_file(path):
            raise unknown_kind(path)
        kind.append(path)
    for files, what in (rides, "road"), (maps, "map"):
        if len(files) > 1:
            raise UserError(
                f"{files[0].name} and {files[1].name} are both {what}s. Drop one {what} at a time"
            )
    return next(iter(rides), None), next(iter(maps), None), tiles


def _open_map(path: Path, earlier: Earlier, tiles: Tiles, progress: OnProgress) -> Outcome:
    """The map goes with the last ride, if that had none and lies on it. Otherwise its roads are listed."""
    if (last := earlier.source) is not None and last.is_bare:
        try:
            return import_road(replace(last, options=replace(last.options, map=path)), tiles, progress)
        except MissedError:
            if isinstance(earlier.showing, Made):
                raise
    if not (roads := roads_in(path, progress)):
        raise UserError(f"{path}: it has no named road that is long enough to race. Drop a ride with it")
    return Roads(path, roads)
