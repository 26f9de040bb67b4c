"""Fingerprints: of a race's state as it runs, and of the game that runs it."""

import hashlib
import platform
import zlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec

from components.race import Race
from components.roles import Role
from game.base.paths import bundled
from game.replay.records import Stamp
from systems.snapshot import with_role
from systems.values import is_frozen, plain
from systems.world import World

SIMULATION_CODE = (
    *("components/*.py", "game/modes/*.py", "game/race/*.py", "game/tracks/**/*.py", "systems/*.py"),
    "systems/input/commands.py",
    *(f"systems/{folder}/*.py" for folder in ("ai", "physics", "road", "rules")),
)
_ENCODER = msgspec.msgpack.Encoder(enc_hook=plain, order="deterministic")


def checksums(world: World) -> dict[str, int]:
    """A CRC of the state for each type of component, down to the last bit."""
    by_kind: dict[type, list[tuple[int, Any]]] = {}
    for entity, parts in with_role(world, Role.STATE).items():
        for part in parts:
            # Whether a race counts for a record has no bearing on how it goes.
            kept = replace(part, sets_records=True) if type(part) is Race else part
            by_kind.setdefault(type(part), []).append((entity, kept))
    return {kind.__qualname__: _crc(rows) for kind, rows in by_kind.items() if not is_frozen(kind)}


def _crc(rows: list[tuple[int, Any]]) -> int:
    try:
        return zlib.crc32(_ENCODER.encode(rows))
    except (TypeError, ValueError, OverflowError):  # the quick way cannot order every kind of key
        return zlib.crc32(repr(plain(rows)).encode())


@cache
def this_build() -> Stamp:
    root = Path(__file__).resolve().parents[2]
    code = _digest(path for pattern in SIMULATION_CODE for path in sorted(root.glob(pattern)))
    data = _digest(sorted(bundled("data").rglob("*.toml")))
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    return Stamp(version("rampage-moto"), code, data, system)


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.name.encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
