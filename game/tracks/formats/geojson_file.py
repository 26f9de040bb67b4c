"""GeoJSON: lines and polygons, bare or in features."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from game.base.errors import UserError
from game.base.progress import OnProgress
from game.base.words import tidy_name
from game.tracks.formats.survey import Survey, check_counts, check_height, from_degrees

LineString = list[list[float]]

MAX_DEPTH = 16  # of collections within collections
POSITION = re.compile(r"\[\s*[-\d]")
NESTING = {"linestring": 0, "multilinestring": 1, "polygon": 1, "multipolygon": 2}  # lists round each line


def read_geojson(path: Path, text: str, max_points: int, progress: OnProgress) -> list[Survey]:
    check_counts(path, sum(1 for _ in POSITION.finditer(text)), max_points)
    try:
        document = json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        raise UserError(f"{path}, line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise UserError(f"{path}: not valid JSON: nested too deeply") from None
    progress(0.4, "Measuring the road")
    lines = [(name, line) for name, line in _lines(path, document, "", 0) if len(line) > 1]
    check_counts(path, 0, max_points, len(lines))
    if not lines:
        raise UserError(
            f"{path}: there is no LineString, MultiLineString or Polygon of two or more points in it"
        )
    return [
        _survey(f"{path}, shape {number}" if lines[1:] else str(path), name, line)
        for number, (name, line) in enumerate(lines, 1)
    ]


def _lines(path: Path, node: Any, name: str, depth: int) -> Iterator[tuple[str, LineString]]:
    if depth > MAX_DEPTH:
        raise UserError(f"{path}: collections are nested more than {MAX_DEPTH} deep")
    if isinstance(node, list):
        for each in node:
            yield from _lines(path, each, name, depth + 1)
    if not isinstance(node, dict):
        return
    if isinstance(properties := node.get("properties"), dict):
        name = next((tidy_name(value) for key, value in properties.items() if key.lower() == "name"), name)
    for key in ("features", "geometry", "geometries"):
        yield from _lines(path, node.get(key), name, depth + 1)
    kind = str(node.get("type")).lower()
    if kind in NESTING:
        lines = _checked(path, node["type"], node.get("coordinates"), NESTING[kind])
        if kind == "multilinestring":
            lines = _joined(lines)
        yield from ((name, line + line[:1] * ("polygon" in kind and line[0] != line[-1])) for line in lines)


def _checked(path: Path, kind: str, coordinates: Any, nesting: int) -> list[LineString]:
    if not isinstance(coordinates, list):
        raise UserError(f"{path}: the coordinates of a {kind} must be lists of [longitude, latitude]")
    if nesting:
        return [line for each in coordinates for line in _checked(path, kind, each, nesting - 1)]
    for number, point in enumerate(coordinates, 1):
        is_pair = isinstance(point, list) and len(point) > 1 and type(point[0]) is type(point[1]) is float
        if not is_pair or not isinstance(point[2] if point[2:] else None, float | None):
            raise UserError(f"{path}, point {number} of a {kind}: expected [longitude, latitude] as numbers")
    return [coordinates] if coordinates else []


def _joined(parts: list[LineString]) -> list[LineString]:
    """Parts that share an end are one road, in whatever order and direction they are listed."""
    ending_at = defaultdict(list)
    for number, part in enumerate(parts):
        for end in (part[0], part[-1]) if part[0][:2] != part[-1][:2] else ():
            ending_at[end[0], end[1]].append(number)
    lines, used = [], set()
    for number, part in enumerate(parts):
        if number in used:
            continue
        used.add(number)
        line = list(part)
        for _ in ("onward", "backward"):
            while line[0][:2] != line[-1][:2] and (others := ending_at[line[-1][0], line[-1][1]]):
                if (other := others.pop(0)) not in used:
                    used.add(other)
                    line += parts[other][1:] if parts[other][0][:2] == line[-1][:2] else parts[other][-2::-1]
            line.reverse()
        lines.append(line)
    return lines


def _survey(label: str, name: str, line: LineString) -> Survey:
    def place(row: int) -> str:
        return f"{label}, point {row + 1}"

    degrees = [
        (point[0], point[1], check_height(point[2] if point[2:] else None, place, row))
        for row, point in enumerate(line)
    ]
    return Survey(name, from_degrees(np.array(degrees), place), place)
