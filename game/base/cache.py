"""Arrays that are slow to make, kept in the user's folder for the next launch. Any may be lost at no cost."""

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tokenize import TokenError
from zipfile import BadZipFile

import numpy as np
from msgspec import msgpack

from game.base.paths import bundled, user_folder

Arrays = dict[str, np.ndarray]

UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, BadZipFile, TokenError)  # from a spoilt file
LARGEST_MB, MOST_MB = 64, 256  # of one file, and of all together


def cached(name: str, inputs: object, make: Callable[[], Arrays]) -> Arrays:
    """What `make` returned for these `inputs`, which must hold all that it reads but the game's own files."""
    try:
        digest = hashlib.sha256(_own_files() + msgpack.encode(inputs, enc_hook=_as_bytes)).hexdigest()[:24]
    except (OverflowError, UnicodeError, OSError):  # a vast seed, a name that is no text, a dangling link
        return make()
    path = user_folder() / "cache" / f"{name}-{digest}.npz"
    with suppress(*UNREADABLE), path.open("rb") as file:
        arrays = dict(np.load(file))
        path.touch()  # so that it is the last to be dropped
        return arrays
    arrays = make()
    if sum(each.nbytes for each in arrays.values()) <= LARGEST_MB * 2**20:
        with suppress(OSError):
            _keep(path, arrays)
    return arrays


def _as_bytes(value: object) -> object:
    """Arrays, vectors and slices. Of a large array, a digest."""
    if isinstance(value, slice):
        return value.start, value.stop
    return np.shape(array := np.asarray(value)), hashlib.sha256(array.tobytes()).digest()


def _keep(path: Path, arrays: Arrays) -> None:
    """In place, as one that is cut short fails its checksums."""
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(path, **arrays)  # type: ignore[arg-type]  # none is called allow_pickle
    room = MOST_MB * 2**20
    for each in sorted(path.parent.glob("*.npz"), key=os.path.getmtime, reverse=True):
        if (room := room - each.stat().st_size) < 0:
            each.unlink()


@cache
def _own_files() -> bytes:
    """It changes with any of the game's code or data, and with the program that runs them."""
    root, files = Path(__file__).resolve().parents[2], [Path(sys.executable)]
    for package in "game", "systems", "components":
        files += (root / package).rglob("*.py")
    files += bundled("data").rglob("*.toml")
    stamps = sorted((each.st_mtime_ns, each.st_size) for each in map(os.stat, files))
    return repr((np.__version__, stamps)).encode()
