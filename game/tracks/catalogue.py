"""Finding, previewing and loading the track that the user names. All of it may run on a worker thread."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from components.track import Floats, Track
from game.base import tuning
from game.base.errors import UserError, did_you_mean
from game.base.files import read_text
from game.base.paths import bundled
from game.base.progress import OnProgress, part_of, unwatched
from game.base.words import encodable
from game.tracks.build import build_track
from game.tracks.formats.toml_file import read_toml
from game.tracks.generator.roads import generated_file, wish_named
from game.tracks.layout.centreline import trace
from game.tracks.layout.crossings import bridge_crossings, find_crossings
from game.tracks.layout.reversing import turn_round
from game.tracks.plan import Building, LayoutError, Plan
from game.tracks.user_tracks import ROAD_SUFFIXES, SUFFIXES, user_track_files

T = TypeVar("T")

OUTLINE_ROWS = 400
IMPORTING_SHARE = 0.3  # of the time that it takes to load a road file


@dataclass(frozen=True, slots=True)
class Preview:
    """What a menu shows of a track, without the cost of building it."""

    id: str
    name: str
    closed: bool
    length_m: float
    theme: str
    revision: str
    outline: Floats  # x, z from the start to the finish. A circuit's last row repeats its first
    credit: str = ""


def load_track(name: str, progress: OnProgress = unwatched, reverse: bool = False) -> Track:
    """`name` is a bundled track's, one of the user's, or the path of a track file or a road file."""
    return load_with_report(name, progress, reverse)[0]


def load_with_report(name: str, progress: OnProgress, reverse: bool = False) -> tuple[Track, list[str]]:
    """The track, and what was changed to make it if it comes from a road file."""
    path = find_track(name, progress)
    notes: list[str] = []
    share = IMPORTING_SHARE * (path.suffix.lower() in ROAD_SUFFIXES)

    def build(plan: Plan) -> Track:
        return build_track(*_facing(path, plan, reverse), part_of(progress, share, 1.0))

    return with_plan(path, build, part_of(progress, 0.0, share), notes), notes


def preview(name: str, reverse: bool = False) -> Preview:
    path = find_track(name)
    return with_plan(path, lambda plan: preview_of(*_facing(path, plan, reverse)))


def preview_of(track_id: str, plan: Plan) -> Preview:
    building = tuning.load("building", Building)
    line = trace(plan, building)
    if plan.reverse:
        line, _ = turn_round(bridge_crossings(line, find_crossings(line), building), building)
    rows = (np.linspace(0.0, line.length_m, OUTLINE_ROWS) - line.start_m) / line.step_m
    outline = line.plan[rows.round().astype(int)]
    return Preview(
        track_id, plan.name, plan.closed, line.length_m, plan.theme, plan.revision, outline, plan.credit
    )


def _facing(path: Path, plan: Plan, reverse: bool) -> tuple[str, Plan]:
    """A track's id and plan."""
    track_id = encodable(path.stem)
    if not reverse:
        return track_id, plan
    return f"{track_id}-reverse", replace(plan, name=f"{plan.name} Reverse", reverse=not plan.reverse)


def find_track(name: str, progress: OnProgress = unwatched) -> Path:
    names, path = tuning.names("tracks"), Path(name)
    if name.lower() in names:
        return bundled("data") / "tracks" / f"{name.lower()}.toml"
    if wish := wish_named(name):
        return generated_file(wish)
    if path.suffix.lower() in SUFFIXES:
        return next((file for file in user_track_files() if file.name == name and not path.exists()), path)
    own = sorted(
        user_track_files(), key=lambda file: (file.stem != name, SUFFIXES.index(file.suffix.lower()))
    )
    if found := next((file for file in own if file.stem.casefold() == name.casefold()), None):
        return found
    if tuning.is_offered(carried := f"mod tracks/{name.casefold()}"):
        return tuning.load(carried, Path)
    from game.tracks.sources import is_a_map, unknown_kind  # most launches need no reader of maps

    if path.suffix or len(path.parts) > 1 or is_a_map(path):
        raise unknown_kind(path, progress)
    hint = did_you_mean(name, {*names, *(file.stem for file in own), *tuning.names("mod tracks")})
    raise UserError(f"there is no track called {name!r}. {hint}")


def with_plan(
    path: Path, use: Callable[[Plan], T], progress: OnProgress = unwatched, notes: list[str] | None = None
) -> T:
    """Read a plan and use it. A fault in its layout is reported at its line in the file."""
    where: Callable[[LayoutError], str] | None = None
    if path.suffix.lower() in ROAD_SUFFIXES:
        from game.tracks.roads.importing import import_road  # most launches need no importer

        imported = import_road(path, progress=progress)
        plan = imported.plan
        if notes is not None:
            notes += imported.notes
    else:
        plan, where = read_toml(path, read_text(path), tuning.load("building", Building))
    try:
        return use(plan)
    except LayoutError as error:
        raise UserError(f"{where(error) if where else path}: {error}") from None
