"""The user's tracks folder."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from game.base import tuning
from game.base.errors import UserError
from game.base.files import read_text
from game.base.paths import user_folder
from game.base.writing import DEVICE_NAMES, write_new
from game.tracks.formats.toml_writer import IMPORT_MARK

ROAD_SUFFIXES = (".csv", ".gpx", ".geojson", ".json", ".kml", ".kmz", ".tcx", ".fit")
SUFFIXES = (".toml", *ROAD_SUFFIXES)
MAX_STEM = 50


def user_tracks_folder() -> Path:
    return user_folder() / "tracks"


def user_track_files() -> list[Path]:
    """The track and road files in the user's tracks folder."""
    try:
        files = [path for path in user_tracks_folder().iterdir() if path.is_file()]
    except OSError:
        return []
    return sorted(path for path in files if path.suffix.lower() in SUFFIXES and not path.name.startswith("."))


def new_track_path(source: Path) -> Path:
    """Where the track made from this file belongs. There may be one there already."""
    return next(_paths_for(source))


def keep(source: Path, text: str) -> Path:
    """Write a track under the first name that is free, unless it is there already."""
    return next(path for path in _paths_for(source) if _holds(path, text) or write_new(path, text.encode()))


def _paths_for(source: Path) -> Iterator[Path]:
    """A track's id is its file's stem, so the stems of bundled tracks and of road files are passed over."""
    stem = re.sub(r"[^\w-]+", "-", source.stem)[:MAX_STEM].strip("-") or "track"
    taken = {
        *tuning.names("tracks"),
        *(file.stem.casefold() for file in user_track_files() if file.suffix != ".toml"),
    }
    for number in count(1):
        name = f"{stem}-{number}" if number > 1 else stem
        if name.casefold() not in taken and not re.fullmatch(DEVICE_NAMES, name, re.IGNORECASE):
            yield user_tracks_folder() / f"{name}.toml"


def _holds(path: Path, text: str) -> bool:
    """Whether this is the same track, or the same import however it has been edited since."""
    try:
        there = read_text(path)
    except UserError:
        return False
    return there == text or (
        text.startswith(IMPORT_MARK) and there.startswith(text.partition("\n")[0] + "\n")
    )
