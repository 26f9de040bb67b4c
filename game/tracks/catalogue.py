"""Finding and loading the track that the user names."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from components.track import Floats, Track
from game import tuning
from game.errors import UserError, did_you_mean
from game.files import read_text
from game.paths import bundled, user_folder
from game.tracks.build import build_track
from game.tracks.centreline import trace
from game.tracks.csv_file import read_csv
from game.tracks.plan import Building, LayoutError, Plan, unwatched
from game.tracks.plan import Progress as Progress
from game.tracks.toml_file import read_toml

T = TypeVar("T")

READERS = {".toml": read_toml, ".csv": read_csv}
OUTLINE_ROWS = 400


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


def load_track(name: str, progress: Progress = unwatched) -> Track:
    """A bundled track's name, or the path of a track file or a centre-line CSV."""
    path = find_track(name)
    return with_plan(path, lambda plan: build_track(path.stem, plan, progress))


def preview(name: str) -> Preview:
    path = find_track(name)
    return with_plan(path, lambda plan: _preview(path.stem, plan))


def _preview(track_id: str, plan: Plan) -> Preview:
    line = trace(plan, tuning.load("building", Building))
    rows = (np.linspace(0.0, line.length_m, OUTLINE_ROWS) - line.start_m) / line.step_m
    outline = line.plan[rows.round().astype(int)]
    return Preview(track_id, plan.name, plan.closed, line.length_m, plan.theme, plan.revision, outline)


def user_track_files() -> list[Path]:
    """The track and road files in the user's tracks folder."""
    try:
        files = [path for path in (user_folder() / "tracks").iterdir() if path.is_file()]
    except OSError:
        return []
    return sorted(path for path in files if path.suffix.lower() in READERS and not path.name.startswith("."))


def find_track(name: str) -> Path:
    names, path = tuning.names("tracks"), Path(name)
    if name.lower() in names:
        return bundled("data") / "tracks" / f"{name.lower()}.toml"
    if path.suffix.lower() in READERS:
        return path
    if path.suffix or len(path.parts) > 1:
        raise UserError(f"{path}: not a kind of file that Rampage reads. A track file ends in .toml or .csv")
    raise UserError(f"there is no track called {name!r}. {did_you_mean(name, names)}")


def with_plan(path: Path, use: Callable[[Plan], T]) -> T:
    """Read a plan and use it. A fault in its layout is reported at its line in the file."""
    plan, where = READERS[path.suffix.lower()](path, read_text(path), tuning.load("building", Building))
    try:
        return use(plan)
    except LayoutError as error:
        raise UserError(f"{where(error)}: {error}") from None
