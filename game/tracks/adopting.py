"""Turning a file that the user brings into a track file of their own."""

from dataclasses import replace
from pathlib import Path

from game.base import tuning
from game.base.errors import UserError
from game.base.files import read_text
from game.base.progress import OnProgress, unwatched
from game.tracks.build import build_track
from game.tracks.formats.toml_file import read_toml, track_document
from game.tracks.formats.toml_writer import edited_text, imported_text
from game.tracks.plan import Building, LayoutError
from game.tracks.roads.figures import ImportOptions
from game.tracks.roads.importing import ROAD_READERS, Imported, import_road, runs_backward
from game.tracks.roads.parts import Part
from game.tracks.sources import namesake, unknown_kind
from game.tracks.user_tracks import SUFFIXES, keep, user_tracks_folder


def adopt(path: Path, progress: OnProgress = unwatched, part_m: Part | None = None) -> tuple[Path, list[str]]:
    """Keep a dropped file as a track file in the user's folder: its path there, and what was changed.

    Nothing is overwritten. A file that gives a track that is already there gets that track's path.
    """
    if path.suffix.lower() not in SUFFIXES:
        raise unknown_kind(path)
    text, imported = as_track_file(path, ImportOptions(part_m=part_m), progress)
    return keep_import(path, ImportOptions(), text), imported.notes


def keep_import(path: Path, options: ImportOptions, text: str) -> Path:
    """Save the text from `as_track_file` in the user's folder, and return its path there."""
    if path.suffix.lower() == ".toml" and path.resolve().parent == user_tracks_folder().resolve():
        return path
    return keep(namesake(path, options), text)


def as_track_file(path: Path, options: ImportOptions, progress: OnProgress) -> tuple[str, Imported]:
    """The text of a track file that is known to build, from a road file or from another track file."""
    if options.road is not None or path.suffix.lower() in ROAD_READERS:
        imported = import_road(path, options, progress)
        return imported_text(imported.plan, imported.notes, path), imported
    building, text = tuning.load("building", Building), read_text(path)
    road_options = replace(options, name=None, theme=None, width_m=None, kind=None, direction="forward")
    if road_options != ImportOptions():
        raise UserError(
            f"{path}: --line, --part and --scale are for road files. Edit this track's points instead"
        )
    plan, where = read_toml(path, text, building)
    keys: dict[str, object] = {
        "name": options.name,
        "theme": options.theme,
        "width": options.width_m,
        "kind": options.kind,
    }
    if options.direction != "forward":
        is_backward = runs_backward(path, plan, options.direction)
        keys["reverse"] = not plan.reverse if options.direction == "reverse" else is_backward
    if changes := {key: value for key, value in keys.items() if value is not None}:
        text = edited_text(track_document(path, text, building.max_points) | changes)
        plan, _ = read_toml(path, text, building)
    try:
        build_track(path.stem, plan, progress)
    except LayoutError as error:
        raise UserError(f"{where(error)}: {error}") from None
    return text, Imported(plan, [])
