"""Finding and loading the track that the user names."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from components.track import Track
from game import tuning
from game.errors import UserError, did_you_mean
from game.files import read_text
from game.paths import bundled
from game.tracks.build import build_track
from game.tracks.csv_file import read_csv
from game.tracks.plan import Building, LayoutError, Plan
from game.tracks.toml_file import read_toml

T = TypeVar("T")

READERS = {".toml": read_toml, ".csv": read_csv}


def load_track(name: str) -> Track:
    """A bundled track's name, or the path of a track file or a centre-line CSV."""
    path = find_track(name)
    return with_plan(path, lambda plan: build_track(path.stem, plan))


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
