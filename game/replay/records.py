"""What a replay holds. `docs/files.md` describes the format."""

import sys
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, field, msgpack

from components.clock import TICK_HZ
from components.theme import Theme
from components.track import Track
from systems.snapshot_codec import unpack

FRAME_TICKS = 4  # poses are kept 30 times a second
CHUNK_FRAMES = 300
LONGEST_TICKS = 4 * 3600 * TICK_HZ
RENAMED = {"Kick": "Strike", "KickPhase": "StrikePhase"}  # classes that older replays name

Tick = Annotated[int, Meta(ge=0, le=LONGEST_TICKS)]
Packed = Any  # a value as `systems.snapshot_codec.pack` gives it
Sealed = Raw  # something packed and then encoded, which takes a tenth of the memory
Input = tuple[int, str, str, Packed]  # entity, component, field, and its new value


class Entrant(Struct, frozen=True):
    name: str
    is_player: bool
    time_s: float | None


class Header(Struct, frozen=True):
    """Enough for a list of replays."""

    recorded: str  # UTC, in ISO 8601
    track_name: str
    closed: bool
    laps: int
    ticks: Tick
    entrants: list[Entrant]  # in their final order

    @property
    def seconds(self) -> float:
        return self.ticks / TICK_HZ

    @property
    def local_time(self) -> datetime:
        return datetime.fromisoformat(self.recorded).astimezone()


class Channel(Struct, frozen=True, array_like=True):
    """A number that is kept in every frame, as a whole multiple of `step`."""

    component: str
    path: str
    step: float
    order: Annotated[int, Meta(ge=1, le=2)] = 1  # how often it is differenced before it is compressed


class Clip(Struct, rename={"chunks": "reels"}):
    """One entity, for as long as it had the same components."""

    entity: Annotated[int, Meta(ge=1)]
    first: Tick  # frame
    frames: Tick
    components: list[Packed]  # as they were in the first frame
    channels: list[Channel]
    chunks: list[bytes]
    steps: dict[str, list[tuple[int, Sealed]]]  # by "Component.field": each frame in which it changed


class Recording(Struct, frozen=True, rename={"clips": "takes"}):
    clips: list[Clip]
    events: dict[int, list[Packed]]  # by the first frame that shows their outcome
    art: Packed = None  # the mods' models and light


class Stamp(Struct, frozen=True):
    """What a race depends on, apart from its setup and its players."""

    version: str
    code: str
    data: str
    platform: str


class ModStamp(Struct, frozen=True):
    name: str
    digest: str
    bundled: bool


class Verification(Struct, frozen=True):
    """What it takes to simulate the race again, and to tell whether it came out the same."""

    setup: dict[str, Packed]
    mods: list[ModStamp]
    start: bytes | None  # a snapshot, unless a mod's state could not be written
    inputs: dict[int, Sealed]  # by tick: a list of `Input`
    checks: dict[int, dict[str, int]]  # by tick: a CRC for each type of component
    altered: tuple[int, str] | None  # when and how it was first changed from outside
    stamp: Stamp | None = None  # these two are filled in on saving
    plan: Packed = None
    mode: tuple[str, dict[str, Any]] = field(default_factory=lambda: ("race", {}))  # its name and options


@dataclass(frozen=True, slots=True)
class Replay:
    header: Header
    track: Track
    theme: Theme
    recording: Recording
    verification: Verification


def seal(packed: Packed) -> Sealed:
    return Sealed(msgpack.encode(packed))


def unseal(sealed: Sealed) -> Packed:
    return msgpack.decode(sealed)


def unpack_built_in(packed: Packed) -> Any:
    """A value from a replay, which can be of the game's own component types and no others."""
    return unpack(packed, built_in_kind)


def built_in_kind(name: str) -> type | None:
    module, _, kind = name.partition(":")
    found = getattr(sys.modules.get(module), RENAMED.get(kind, kind), None)
    return found if isinstance(found, type) and found.__module__.startswith("components.") else None
