"""KML, and KMZ, which is KML in a ZIP archive: what map sites export."""

import re
import zipfile
import zlib
from io import BytesIO
from pathlib import Path

from game.base.errors import UserError
from game.base.files import MAX_FILE_MB, read_bytes
from game.base.progress import OnProgress
from game.tracks.formats.pieces import Fix, Piece, pieces_of, surveys_of
from game.tracks.formats.survey import Survey, check_counts
from game.tracks.formats.xml_tree import Element, fix_of, read_xml

POSITION = re.compile(r"([^\s,]++)(?:\s*+,\s*+([^\s,]++)(?:\s*+,[ \t]*+([^\s,]++)(?!,))?)?")
MAX_MEMBERS = 20_000


def read_kml(path: Path, max_points: int, progress: OnProgress) -> list[Survey]:
    raw = read_bytes(path)
    kml = read_xml(path, _unzipped(path, raw) if raw.startswith(b"PK") else raw, "KML", "kml")
    lines = list(kml.iter("{*}LineString", "{*}LinearRing", "{*}Track"))
    check_counts(path, 0, max_points, len(lines))
    names = {each.getparent(): each.text for each in kml.iter("{*}name")}
    pieces, points = list[Piece](), 0
    for number, line in enumerate(lines, 1):
        progress(0.3 + 0.6 * number / len(lines), "Reading the points")
        check_counts(path, points := points + len(fixes := _fixes(path, line, max_points)), max_points)
        name = next(filter(None, map(names.get, line.iterancestors())), None)
        pieces += pieces_of(f"{path}, shape {number}", name, [fixes])
    if not pieces:
        is_link = next(kml.iter("{*}NetworkLink"), None) is not None
        hint = ", only a link to a map. Export the map's own data" if is_link else ""
        raise UserError(f"{path}: there is no line or track of two or more points in it{hint}")
    return surveys_of(pieces)


def _fixes(path: Path, line: Element, max_points: int) -> list[Fix]:
    """A line lists each `lon,lat,height` in one element. A track has one `lon lat height` to an element."""
    fixes = []
    for each in line.iterchildren("{*}coord"):
        fixes.append(fix_of(path, each, *[*(each.text or "").split(maxsplit=3), "", "", ""][:3]))
        check_counts(path, len(fixes), max_points)
    for each in line.iterchildren("{*}coordinates"):
        for position in POSITION.finditer(each.text or ""):
            fixes.append(fix_of(path, each, *position.groups()))
            check_counts(path, len(fixes), max_points)
    return fixes


def _unzipped(path: Path, raw: bytes) -> bytes:
    """Its main document: doc.kml, or else the first."""
    if raw.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise UserError(f"{path}: it holds more than the limit of {MAX_MEMBERS:,} files")
    try:
        with zipfile.ZipFile(BytesIO(raw)) as archive:
            members = [
                each for each in archive.infolist() if re.search(r"(?i)(^|/)[^./][^/]*\.kml$", each.filename)
            ]
            if not members:
                raise UserError(f"{path}: there is no .kml file in this archive")
            main = min(members, key=lambda each: each.filename.lower() != "doc.kml")
            # Other methods are unpacked whole, however little is asked for.
            if main.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UserError(f"{path}: not a KMZ file: it is not packed with Deflate")
            with archive.open(main) as file:
                document = file.read(MAX_FILE_MB * 2**20 + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
        raise UserError(f"{path}: not a valid KMZ file, or cut short: {error}") from None
    if len(document) > MAX_FILE_MB * 2**20:
        raise UserError(f"{path}: unpacked, it is larger than the limit of {MAX_FILE_MB} MB")
    return document
