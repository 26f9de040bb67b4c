"""The poses of a best lap. They are drawn, never simulated, so retuning cannot spoil them."""

import zlib
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from game.base.errors import UserError
from game.base.files import MAX_FILE_MB
from game.base.paths import user_folder
from game.base.writing import write_atomically
from game.saves.profile import Seconds
from game.saves.store import NewerFormatError, folder_lock

FORMAT = 1
LEAST_GAP_S = 1e-6  # between samples, as a speed is worked out from it
Metres = Annotated[float, Meta(ge=-1e9, le=1e9)]
Instant = Annotated[float, Meta(ge=-1e9, le=1e9)]
Small = Annotated[float, Meta(ge=-2.0, le=2.0)]


class GhostPose(NamedTuple):
    time_s: Instant  # into the lap
    contact: tuple[Metres, Metres, Metres]
    orientation: tuple[Small, Small, Small, Small]  # w, x, y, z
    lean_rad: Small


class Version(Struct):
    format: int


class Ghost(Struct, frozen=True):
    format: int
    time_s: Seconds
    gate_times_s: dict[int, Instant]
    samples: Annotated[list[GhostPose], Meta(min_length=2)]


def ghost_path(key: str) -> Path:
    return user_folder() / "ghosts" / f"{key}.ghost"


def load_ghost(key: str) -> Ghost | None:
    try:
        return _read(ghost_path(key))
    except NewerFormatError as error:
        raise UserError(f"{error}: this ghost is from a newer Rampage") from None


def save_ghost(key: str, ghost: Ghost) -> None:
    """Unless a faster one is there, perhaps from another copy of the game."""
    path, standing = ghost_path(key), None
    with folder_lock(path.parent), suppress(NewerFormatError):
        with suppress(UserError):
            standing = _read(path)
        if standing is None or ghost.time_s < standing.time_s:
            write_atomically(path, zlib.compress(msgspec.json.encode(ghost)))


def _read(path: Path) -> Ghost | None:
    limit = MAX_FILE_MB * 2**20
    try:
        with path.open("rb") as file:
            text = zlib.decompressobj().decompress(file.read(limit), limit)
        if msgspec.json.decode(text, type=Version).format > FORMAT:
            raise NewerFormatError(path)
        ghost = msgspec.json.decode(text, type=Ghost)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None
    except (zlib.error, ValueError, RecursionError) as error:
        raise UserError(f"{path}: this ghost is damaged ({error}). Your next lap will replace it") from None
    if not all(late.time_s - early.time_s >= LEAST_GAP_S for early, late in pairwise(ghost.samples)):
        raise UserError(f"{path}: this ghost is damaged (its times are out of order)")
    return ghost
