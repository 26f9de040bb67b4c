"""A map file as a run of small ones.

osmium reads a file in one call. Between chunks, limits are checked, progress is shown, and a frame is drawn.
"""

import bz2
import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from game.base.errors import UserError
from game.base.files import explaining_read_errors

MAP_SUFFIXES = (".osm", ".osm.gz", ".osm.bz2", ".osm.pbf")
MAX_PACKED_MB, MAX_UNPACKED_MB = 300, 1000
MAX_BLOCKS = 50_000  # of a PBF file, each with thousands of objects
MOST_PACKING = 60  # real maps pack to a twentieth at best
CHUNK_BYTES, MAX_CHUNK_BYTES = 2**20, 2**24
PBF_START = b"\n\tOSMHeader"  # after its length
ROOT = re.compile(rb"<osm(?:\s[^<>]*)?>")
DECLARATION = re.compile(rb"<\?xml[^<>]*>")
REMARK = re.compile(rb"<remark>\s*(runtime error[^<]{0,200})")
DELETED, VISIBLE = (
    re.compile(rb"""\s%s=["']%s["']""" % pair) for pair in ((b"action", b"delete"), (b"visible", rb"\w+"))
)


@dataclass(frozen=True, slots=True)
class Chunk:
    content: bytes
    format: str  # as osmium names it
    share: float  # of the file, that has been read
    first_line: int = 0  # of XML

    def may_hold(self, *elements: bytes) -> bool:
        return self.format == "pbf" or any(b"<" + element in self.content for element in elements)


def is_map_file(path: Path) -> bool:
    """By its name, or by its first bytes if that says nothing: Overpass calls its export `map`."""
    if re.search(r"\.(osm|pbf)$|\.osm\b.*\.(gz|bz2|xml)$", path.name, re.IGNORECASE):
        return True
    if path.suffix.lower() not in ("", ".xml", ".txt") or not path.is_file():
        return False
    with explaining_read_errors(path), path.open("rb") as file:
        start = file.read(1000)
    return start.startswith(PBF_START, 4) or bool(ROOT.search(start))


def chunks_of(path: Path) -> Iterator[Chunk]:
    """What kind of file it is goes by its first bytes, whatever it is called."""
    with explaining_read_errors(path), path.open("rb") as file:
        start, size = file.peek(16)[:16], path.stat().st_size
        if not start:
            raise UserError(f"{path}: the file is empty")
        if not size:
            raise UserError(f"{path}: a map is read twice, so it must be a file and not a pipe")
        unpack = gzip.open if start[:2] == b"\x1f\x8b" else bz2.open if start[:3] == b"BZh" else None
        is_pbf = start.startswith(PBF_START, 4)
        if size > (most_mb := MAX_PACKED_MB if unpack or is_pbf else MAX_UNPACKED_MB) * 2**20:
            raise too_large(path, f"{most_mb:,} MB")
        try:
            if is_pbf:
                yield from _pbf_chunks(path, file, size)
            else:
                yield from _xml_chunks(path, cast(IO[bytes], unpack(file) if unpack else file), file, size)
        except (EOFError, zlib.error, UnicodeError, OSError) as error:
            if getattr(error, "errno", None):
                raise
            raise damaged(path, str(error)) from None


def too_large(path: Path, limit: str) -> UserError:
    return UserError(f"{path}: the map is over the limit of {limit}. Export a smaller area")


def damaged(path: Path, cause: str) -> UserError:
    return UserError(f"{path}: the map is damaged or cut short: {cause[:200]}")


def _check_unpacked(path: Path, unpacked: int, packed: int) -> None:
    if unpacked > MAX_UNPACKED_MB * 2**20:
        raise too_large(path, f"{MAX_UNPACKED_MB:,} MB unpacked")
    if unpacked > MAX_CHUNK_BYTES + MOST_PACKING * packed:
        raise UserError(f"{path}: it unpacks to over {MOST_PACKING} times its size, which no map does")


def _pbf_chunks(path: Path, file: IO[bytes], size: int) -> Iterator[Chunk]:
    """The first block is a header, and each of the others stands alone after it."""
    header, blocks, waiting, unpacked = b"", [], 0, 0
    for count, length in enumerate(iter(lambda: file.read(4), b"")):
        if count > MAX_BLOCKS:
            raise too_large(path, f"{MAX_BLOCKS:,} blocks")
        label = file.read(min(int.from_bytes(length), 2**16))
        blob_size = _field(label, 3)
        if not 0 < blob_size <= 2 * MAX_CHUNK_BYTES or len(blob := file.read(blob_size)) < blob_size:
            raise damaged(path, "a block of it is incomplete")
        raw_size = max(_field(blob, 2), blob_size)
        _check_unpacked(path, unpacked := unpacked + raw_size + len(header), file.tell())
        if not header:
            header = length + label + blob
            continue
        blocks.append(length + label + blob)
        if (waiting := waiting + raw_size) > CHUNK_BYTES / 4:
            yield Chunk(b"".join([header, *blocks]), "pbf", file.tell() / size)
            blocks, waiting = [], 0
    yield Chunk(b"".join([header, *blocks]), "pbf", 1.0)


def _field(message: bytes, wanted: int) -> int:
    """A whole number from among a protocol buffer's first fields, or 0."""
    stream = io.BytesIO(message)

    def number() -> int:
        value = 0
        for shift in range(0, 35, 7):
            byte = int.from_bytes(stream.read(1))
            value |= (byte & 127) << shift
            if byte < 128:
                break
        return value

    for _ in range(4):
        key, value = number(), number()
        if key == wanted << 3:
            return value
        stream.seek(value if key & 7 == 2 else 0, io.SEEK_CUR)
    return 0


def _xml_chunks(path: Path, stream: IO[bytes], file: IO[bytes], size: int) -> Iterator[Chunk]:
    """Cut before a node, a way or a relation. That is safe, as XML allows no bare `<` in a value."""
    blocks = iter(lambda: stream.read(CHUNK_BYTES), b"")
    text = next(blocks, b"")
    declared = DECLARATION.search(text[:200])
    opening = (declared[0] if declared else b"") + b'<osm version="0.6">'
    if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        decode = codecs.getincrementaldecoder("utf-16")().decode
        text, opening = decode(text).encode(), b'<osm version="0.6">'
        blocks = (decode(block).encode() for block in blocks)
    if not (root := ROOT.search(text)):
        raise UserError(f"{path}: {_what_else(text)}")
    line, unpacked, text = text.count(b"\n", 0, root.end()) + 1, len(text), text[root.end() :]
    for block in blocks:
        _check_unpacked(path, unpacked := unpacked + len(block), file.tell())
        cut = max(text.rfind(element) for element in (b"<node ", b"<way ", b"<relation "))
        if cut > 0:
            yield Chunk(opening + _without_deleted(text[:cut]) + b"</osm>", "osm", file.tell() / size, line)
            line, text = line + text.count(b"\n", 0, cut), text[cut:]
        if len(text := text + block) > MAX_CHUNK_BYTES:
            raise UserError(f"{path}, line {line}: an item is over the limit of {MAX_CHUNK_BYTES >> 20} MB")
    if remark := REMARK.search(text):
        cause = remark[1].decode(errors="replace").strip()
        raise UserError(f"{path}: the server gave up on this export. Try a smaller area. It said: {cause}")
    if b"</osm>" not in text and not root[0].endswith(b"/>"):
        raise damaged(path, "it does not end with </osm>")
    yield Chunk(opening + _without_deleted(text.partition(b"</osm>")[0]) + b"</osm>", "osm", 1.0, line)


def _without_deleted(text: bytes) -> bytes:
    """JOSM keeps what its user has deleted, with a mark that osmium does not know."""
    if b"delete" not in text or not DELETED.search(text):
        return text
    return DELETED.sub(b' visible="false"', VISIBLE.sub(b"", text))


def _what_else(start: bytes) -> str:
    if not start.strip():
        return "the file is empty"
    if re.search(rb"(?i)<html|<!doctype html", start[:2000]):
        return "this is a web page, not a map. The server may have been busy, or the area too large"
    if start.startswith(b"You requested too many nodes") or start.startswith(b"The maximum bbox size"):
        return "this is the server's refusal, not a map. Export a smaller area, or use Overpass"
    if start.startswith(b"PK\3\4"):
        return "this is a zip file. Unpack it, and use the .osm or .osm.pbf file in it"
    return f"not an OpenStreetMap file: it has no <osm> element. A map is one of {', '.join(MAP_SUFFIXES)}"
