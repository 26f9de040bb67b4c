"""GeoJSON: lines and polygons, bare or in features."""

import json
import math
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from game.base.errors import UserError
from game.base.files import check_json_size, read_text
from game.base.progress import OnProgress
from game.tracks.formats.pieces import NO_FIX, Fix, Piece, chains, joined, pieces_of, surveys_of
from game.tracks.formats.survey import MAX_LINES, Survey, check_counts

MAX_DEPTH = 16  # of collections within collections
SHARED_END_M = 0.01
POSITION = re.compile(r"\[\s*+[-\d]")
NESTING = {"linestring": 0, "multilinestring": 1, "polygon": 1, "multipolygon": 2}  # lists round each line


def read_geojson(path: Path, max_points: int, progress: OnProgress) -> list[Survey]:
    text = read_text(path)
    check_counts(path, sum(1 for _ in islice(POSITION.finditer(text), max_points + 1)), max_points)
    check_json_size(path, text)
    try:
        document = json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        raise UserError(f"{path}, line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise UserError(f"{path}: not valid JSON: nested too deeply") from None
    progress(0.4, "Measuring the road")
    shapes = [
        (name, kind.lower(), lines)
        for name, kind, coordinates in _shapes(path, [document], None, 0)
        if (lines := list(islice(_lines(path, kind, coordinates, NESTING[kind.lower()]), MAX_LINES + 1)))
    ]
    check_counts(path, 0, max_points, count := sum(len(lines) for _, _, lines in shapes))
    pieces, numbers = list[Piece](), iter(range(1, count + 1))
    for name, kind, lines in shapes:
        parts = []
        for line in lines:
            label = f"{path}, shape {next(numbers)}" if count > 1 else str(path)
            parts += pieces_of(
                label, name, [line + line[:1] * ("polygon" in kind and line[0][:2] != line[-1][:2])]
            )
        pieces += map(joined, chains(parts, SHARED_END_M)) if kind == "multilinestring" else parts
    if not pieces:
        raise UserError(
            f"{path}: there is no LineString, MultiLineString or Polygon of two or more points in it"
        )
    return surveys_of(pieces)


def _shapes(path: Path, nodes: list[Any], name: object, depth: int) -> Iterator[tuple[object, str, Any]]:
    """The name, type and coordinates of each."""
    if depth > MAX_DEPTH:
        raise UserError(f"{path}: collections are nested more than {MAX_DEPTH} deep")
    for node in filter(None, nodes):
        own = name
        if isinstance(node, list):
            yield from _shapes(path, node, name, depth + bool(depth or node is not nodes[0]))
        if not isinstance(node, dict):
            continue
        if isinstance(properties := node.get("properties"), dict):
            own = next((value for key, value in properties.items() if key.lower() == "name"), name)
        node = node["geometry"] if isinstance(node.get("geometry"), dict) else node
        if isinstance(members := node.get("features") or node.get("geometries"), list):
            yield from _shapes(path, members, own, depth + 1)
        if isinstance(kind := node.get("type"), str) and kind.lower() in NESTING:
            yield own, kind, node.get("coordinates")


def _lines(path: Path, kind: str, coordinates: Any, nesting: int) -> Iterator[list[Fix]]:
    if not isinstance(coordinates, list):
        raise UserError(f"{path}: the coordinates of a {kind} must be lists of [longitude, latitude]")
    if nesting:
        yield from (line for each in coordinates for line in _lines(path, kind, each, nesting - 1))
    elif line := [_fix(path, kind, number, point) for number, point in enumerate(coordinates, 1)]:
        yield line


def _fix(path: Path, kind: str, number: int, point: Any) -> Fix:
    if isinstance(point, list) and len(point) > 1:
        height = point[2] if point[2:] and point[2] is not None else math.nan
        if type(point[0]) is type(point[1]) is type(height) is float:
            return point[0], point[1], height
        if point[0] is point[1] is None:
            return NO_FIX
    raise UserError(f"{path}, point {number} of a {kind}: expected [longitude, latitude] as numbers")
