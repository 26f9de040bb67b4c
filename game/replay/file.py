"""Replay files: a signature, a header that a list can read quickly, and a compressed body."""

import dataclasses
import lzma
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from components.theme import Theme
from components.track import Track
from game.base import tuning
from game.base.errors import UserError
from game.base.files import explaining_read_errors
from game.base.paths import user_folder
from game.base.progress import give_way
from game.base.writing import write_atomically
from game.replay.fingerprints import this_build
from game.replay.limits import MAX_FILE_MB, MAX_HEADER_BYTES, MAX_PLAN_POINTS, MAX_UNPACKED_MB
from game.replay.packed_track import pack_track, unpack_track
from game.replay.payload import Payload, decode_payload
from game.replay.records import Header, Packed, Replay
from game.tracks.catalogue import find_track, with_plan
from game.tracks.plan import Plan
from game.tracks.themes import load_theme

FORMAT = 1
SUFFIX = ".replay"
SIGNATURE = b"Rampage replay\r\n\x1a"
PREFIX = struct.Struct(f"<{len(SIGNATURE)}sHIII")  # then the format, the two lengths, and the header's CRC
UNPACKER_MB = 64  # the game's own files need 3 at most


def replay_folder() -> Path:
    return user_folder() / "replays"


def new_path(title: str, when: datetime) -> Path:
    """In the user's folder, and not yet taken."""
    name = re.sub(r"\W+", "-", title.lower()).strip("-")[:40] or "race"
    stem = f"{when:%Y-%m-%d-%H%M%S}-{name}"
    paths = (replay_folder() / f"{stem}{f'-{count}' * (count > 1)}{SUFFIX}" for count in range(1, 10_000))
    return next(path for path in paths if not path.exists())


def write_replay(path: Path, replay: Replay, track_source: str | None = None) -> None:
    """`track_source` is the name or the file that the track was loaded from, if it was not a usual one."""
    give_way()  # to the frame in which the replay was cut
    plan = None if replay.verification.stamp else _plan(replay.track, track_source)
    write_atomically(path, replay_bytes(replay, plan))


def replay_bytes(replay: Replay, plan: Plan | None) -> bytes:
    """`plan` is the track's, for verifying a replay that has never been saved."""
    verification = replay.verification
    if verification.stamp is None:
        kept = plan if plan and len(plan.points) <= MAX_PLAN_POINTS else None
        packed_plan = msgspec.to_builtins(kept, enc_hook=lambda number: number.item())
        verification = replace(verification, stamp=this_build(), plan=packed_plan)
    give_way()
    theme = msgspec.to_builtins(replay.theme)
    body = Payload(pack_track(replay.track), theme, replay.recording, verification)
    give_way()
    header, content = msgspec.json.encode(replay.header), msgspec.msgpack.encode(body)
    give_way()
    packed = lzma.compress(content, preset=0)  # higher ones gain 1 %, and hold the interpreter to set up
    prefix = PREFIX.pack(SIGNATURE, FORMAT, len(header), len(packed), zlib.crc32(header))
    return prefix + header + packed


def _plan(track: Track, source: str | None) -> Plan | None:
    """Read again from the track's file, so long as that still gives this track."""
    for name in source or track.id, track.id.removesuffix("-reverse"):
        with suppress(UserError):
            read = with_plan(find_track(name), lambda plan: plan)
            for plan in read, dataclasses.replace(read, reverse=not read.reverse):
                if (plan.revision, plan.theme, plan.seed) == (track.revision, track.theme, track.seed):
                    return plan
    return None


def read_header(path: Path) -> Header:
    return _read(path, with_body=False)[0]


def read_replay(path: Path) -> Replay:
    header, packed = _read(path, with_body=True)
    with blaming(path):
        unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=UNPACKER_MB * 2**20)
        content = unpacker.decompress(packed, MAX_UNPACKED_MB * 2**20)
        if not unpacker.eof:
            raise ValueError(f"it does not end within the limit of {MAX_UNPACKED_MB} MB")
        body = decode_payload(content)
        track = unpack_track(body.track)
        theme = _theme(body.theme, track)
        return Replay(header, _dressed(track, theme), theme, body.recording, body.verification)


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Anything that goes wrong with what a replay holds is the replay's fault, and is reported as such."""
    try:
        yield
    except UserError as error:
        if str(error).startswith(f"{source}: "):
            raise
        raise UserError(f"{source}: it cannot be used: {error}") from None  # such as a bike that is not here
    except Exception as error:
        why = str(error)[:200] or type(error).__name__
        raise UserError(f"{source}: the replay is damaged ({why})") from None


def _theme(saved: Packed, track: Track) -> Theme:
    try:
        return msgspec.convert(saved, Theme)
    except msgspec.ValidationError:  # themes have gained a field since
        return _todays_theme(track) or load_theme("forest")


def _todays_theme(track: Track) -> Theme | None:
    with suppress(UserError):
        return load_theme(track.theme)
    return None


def _dressed(track: Track, theme: Theme) -> Track:
    """A theme that was a mod's, or has been retuned, is offered under a name of its own."""
    if _todays_theme(track) == theme:
        return track
    name = f"replay-{zlib.crc32(repr(theme).encode()):08x}"
    tuning.offer(f"themes/{name}", theme)
    return dataclasses.replace(track, theme=name)


def _read(path: Path, with_body: bool) -> tuple[Header, bytes]:
    with explaining_read_errors(path), path.open("rb") as file:
        size = path.stat().st_size
        header_size, body_size, crc = _sizes(path, file.read(PREFIX.size), size)
        header, body = file.read(header_size), file.read(body_size if with_body else 0)
    with blaming(path):
        if zlib.crc32(header) != crc:
            raise ValueError("its header fails its checksum")
        decoded = msgspec.json.decode(header, type=Header)
        datetime.fromisoformat(decoded.recorded).astimezone()  # a bad date fails here, and not in a menu
        return decoded, body


def _sizes(path: Path, prefix: bytes, size: int) -> tuple[int, int, int]:
    if not prefix:
        raise UserError(f"{path}: the file is empty")
    if not SIGNATURE.startswith(prefix[: len(SIGNATURE)]):
        raise UserError(f"{path}: not a Rampage replay. The game saves those as *{SUFFIX}")
    if len(prefix) < PREFIX.size:
        raise UserError(f"{path}: the replay is cut short, after only {size} bytes")
    _, version, header_size, body_size, crc = PREFIX.unpack(prefix)
    if version != FORMAT:
        raise UserError(
            f"{path}: replay format {version} is not one that this version of Rampage reads ({FORMAT})"
        )
    whole = PREFIX.size + header_size + body_size
    if size < whole:
        raise UserError(f"{path}: the replay is cut short: it has {size:,} of its {whole:,} bytes")
    if whole > MAX_FILE_MB * 2**20 or header_size > MAX_HEADER_BYTES:
        raise UserError(f"{path}: larger than the limit of {MAX_FILE_MB} MB")
    return header_size, body_size, crc
