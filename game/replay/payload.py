"""A replay's body, measured before it is decoded: one byte of MessagePack can become seventy of Python."""

from collections import Counter
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from game.replay.channels import STEP_NAMES
from game.replay.limits import MAX_ART_MB, MAX_ART_VALUES, MAX_CHANNELS, MAX_ENTITIES, MAX_VALUES, check_limit
from game.replay.older import RENAMED_STEPS, as_of_today
from game.replay.packed_track import PackedTrack
from game.replay.records import Clip, Packed, Recording, Sealed, Verification

S = TypeVar("S", bound=Struct)

TEXT_BYTES_PER_VALUE = 16
SEALED_COST = 2  # in values, with its frame or its tick
ROOMY_TAGS, ROOMY_COST = {b"deque", b"set", b"frozenset"}, 10  # these are large even when they are empty

# MessagePack's tags: the bytes of the number that follows, or of a length and what that is the length of.
_NUMBERS = {0xCA: 4, 0xCB: 8} | {0xCC + each: 2 ** (each % 4) for each in range(8)}
_LENGTHS = {0xC4: (1, bytes), 0xC5: (2, bytes), 0xC6: (4, bytes), 0xD9: (1, str), 0xDA: (2, str)}
_LENGTHS |= {0xDB: (4, str), 0xDC: (2, list), 0xDD: (4, list), 0xDE: (2, dict), 0xDF: (4, dict)}


class Payload(Struct, frozen=True, rename={"track": "place", "recording": "film", "verification": "proof"}):
    track: PackedTrack
    theme: Packed
    recording: Recording
    verification: Verification


def decode_payload(content: bytes) -> Payload:
    reader, parts = _Reader(), _fields(content, Payload)
    recording = reader.recording(parts.pop("recording"))
    verification = reader.verification(parts.pop("verification"))
    _check_crowding(recording.clips)
    return reader.record(Payload, parts, recording=recording, verification=verification)


class _Reader:
    """It counts what it is about to make. Steps and inputs are most of a long race, and stay sealed."""

    def __init__(self) -> None:
        self._values = 0

    def recording(self, packed: Raw) -> Recording:
        parts = _fields(packed, Recording)
        if "art" in parts:
            check_limit(_Reader().count(parts["art"]), MAX_ART_VALUES, "values in its models")
            check_limit(len(parts["art"]) / 2**20, MAX_ART_MB, "MB of models and sounds")
        clips = self._shallow(parts.pop("clips"), list[Raw], len(Clip.__struct_fields__))
        return self.record(Recording, parts, clips=[self._clip(each) for each in clips])

    def verification(self, packed: Raw) -> Verification:
        parts = _fields(packed, Verification)
        inputs = self._shallow(parts.pop("inputs"), dict[int, Sealed], 1)
        self._spend(max(map(len, inputs.values()), default=0))  # one is unsealed at a time
        verification = self.record(Verification, parts, inputs=inputs)
        if verification.start:
            self.count(verification.start)
        return verification

    def record(self, kind: type[S], parts: dict[str, Raw], **ready: object) -> S:
        for part in parts.values():
            self.count(part)
        hints = _hints(kind)
        return kind(**{name: _decode(part, hints[name]) for name, part in parts.items()}, **ready)

    def _clip(self, packed: Raw) -> Clip:
        parts, steps = _fields(packed, Clip), {}
        for name, part in _parts(parts.pop("steps"), (*STEP_NAMES, *RENAMED_STEPS)).items():
            steps[name] = self._shallow(part, list[tuple[int, Sealed]], SEALED_COST)
            self._spend(max((len(value) for _, value in steps[name]), default=0))
        return self.record(Clip, parts, steps=as_of_today(steps))

    def _shallow(self, packed: Raw, hint: Any, cost: int) -> Any:
        """A list or a table whose items stay as bytes."""
        self._spend(cost * _head(memoryview(packed), 0)[1])
        return _decode(packed, hint)

    def count(self, encoded: bytes | Raw) -> int:
        """Returns the total so far. A list counts at its head, so a vast one is refused without a walk."""
        packed, at, unread = memoryview(encoded), 0, 1
        while unread:
            kind, length, at = _head(packed, at)
            unread -= 1
            if kind is list or kind is dict:
                items = length if kind is list else 2 * length
                unread += items
                self._spend(items)
            elif length:
                at += length
                if kind is str and length > TEXT_BYTES_PER_VALUE:
                    self._spend(length // TEXT_BYTES_PER_VALUE)
                elif kind is str and bytes(packed[at - length : at]) in ROOMY_TAGS:
                    self._spend(ROOMY_COST)
        return self._values

    def _spend(self, values: int) -> None:
        self._values += values
        check_limit(self._values, MAX_VALUES, "values")


def _head(packed: memoryview, at: int) -> tuple[type | None, int, int]:
    """The kind of the value here, its length, and where its content begins."""
    tag, at = packed[at], at + 1
    if tag < 0x80 or tag >= 0xE0 or tag in (0xC0, 0xC2, 0xC3):  # a small number, None, False or True
        return None, 0, at
    if tag < 0xC0:
        return (str, tag - 0xA0, at) if tag >= 0xA0 else (list if tag >= 0x90 else dict, tag % 16, at)
    if tag in _NUMBERS:
        return None, 0, at + _NUMBERS[tag]
    if tag not in _LENGTHS:
        raise ValueError(f"it has a kind of value that replays never hold: {tag:#x}")
    size, kind = _LENGTHS[tag]
    return kind, int.from_bytes(packed[at : at + size]), at + size


def _fields(packed: bytes | Raw, kind: type[Struct]) -> dict[str, Raw]:
    names = dict(zip(kind.__struct_encode_fields__, kind.__struct_fields__, strict=True))
    return {names[key]: part for key, part in _parts(packed, tuple(names)).items()}


def _parts(packed: bytes | Raw, names: tuple[str, ...]) -> dict[str, Raw]:
    """A table's entries under these names, still as bytes. Any others are passed over."""
    found = msgspec.structs.astuple(_decode(packed, _outline(names)))
    return {name: part for name, part in zip(names, found, strict=True) if part}


@cache
def _outline(names: tuple[str, ...]) -> type[Struct]:
    keys = {f"part_{number}": name for number, name in enumerate(names)}
    return msgspec.defstruct("Outline", [(field, Raw, Raw()) for field in keys], rename=keys)


@cache
def _hints(kind: Any) -> dict[str, Any]:
    return {each.name: each.type for each in msgspec.structs.fields(kind)}


def _decode(packed: bytes | Raw, hint: Any) -> Any:
    return msgspec.msgpack.decode(packed, type=hint)


def _check_crowding(clips: list[Clip]) -> None:
    entities, channels = Counter[int](), Counter[int]()  # how many more there are, from each frame on
    for clip in clips:
        for frame, sign in (clip.first, 1), (clip.first + clip.frames, -1):
            entities[frame] += sign
            channels[frame] += sign * len(clip.channels)
    for changes, most, what in (entities, MAX_ENTITIES, "entities"), (channels, MAX_CHANNELS, "channels"):
        totals = accumulate(change for _, change in sorted(changes.items()))
        check_limit(max(totals, default=0), most, f"{what} at once")
