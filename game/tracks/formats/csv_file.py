"""Centre lines in columns: metres or degrees, with or without widths and height."""

import csv
import math
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

from components.track import Floats
from game.base.errors import UserError
from game.base.progress import OnProgress
from game.tracks.formats.survey import Survey, check_counts, check_height, from_degrees

CsvRow = tuple[int, list[str]]  # a line's number, and its cells

SEPARATORS = ("\t", ";", "|", ",", " ")
COMMENT = re.compile(r"#(?!N/A$|[A-Z/0]+[!?]$)")  # but not a spreadsheet's error, such as #DIV/0!
SAMPLE_LINES = 200
MAX_COLUMNS = 1000
PROGRESS_LINES = 20_000
FOOT_M = 0.3048
DEGREES_ACROSS = 2.0  # no road fits in so few metres
UNNAMED_COLUMNS = {2: ("x", "y"), 4: ("x", "y", "right", "left")}
COLUMN_WORDS = {
    "latitude": {"lat", "latitude"},
    "longitude": {"lon", "lng", "long", "longitude"},
    "right": {"right"},
    "left": {"left"},
    "width": {"width"},
    "x": {"x", "east", "easting"},
    "y": {"y", "north", "northing"},
    "height": {"z", "height", "ele", "elev", "elevation", "alt", "altitude"},
}
OTHER_MEASURES = {
    "acc",
    "accel",
    "acceleration",
    "accuracy",
    "error",
    "force",
    "g",
    "gyro",
    "speed",
    "velocity",
}


def read_csv(path: Path, text: str, max_points: int, progress: OnProgress) -> list[Survey]:
    check_counts(path, len(re.findall(r"^[^#\n\d]*\d", text, re.MULTILINE)) - SAMPLE_LINES, max_points)
    lines = text.split("\n")
    separator = max(
        SEPARATORS, key=lambda each: sum(_is_data(_cells(line, each)) for line in lines[:SAMPLE_LINES])
    )
    rows: list[CsvRow] = []
    for number, line in enumerate(lines, 1):
        if number % PROGRESS_LINES == 0:
            progress(0.5 * number / len(lines), "Reading the rows")
        if line and any(cells := _cells(line, separator)):
            rows.append((number, cells))
    first = next((index for index, (_, cells) in enumerate(rows) if _is_data(cells)), None)
    if first is None:
        raise UserError(f"{path}: no rows of numbers. Expected columns such as x,y or lat,lon")
    columns = _find_columns(path, rows[:first], rows[first])
    # Below a header, a typo in the first row of data must not pass for a title.
    headers = [index for index in range(first) if _named_columns(rows[index][1]) == columns]
    early = [row for row in rows[headers[-1] + 1 : first] if _count_numbers(row[1])] if headers else []
    body = [row for row in early + rows[first:] if _is_data(row[1]) or not _is_remark(row[1], columns)]
    check_counts(path, len(body), max_points)
    values = []
    for index, row in enumerate(body):
        if index % PROGRESS_LINES == 0:
            progress(0.5 + 0.5 * index / len(body), "Reading the rows")
        values.append(_values(path, row, columns, len(rows[first][1])))
    table = dict(zip(columns, np.array(values).T, strict=True))
    header = rows[headers[-1]][1] if headers else None
    if header and "height" in columns and _words(_titles(header)[columns["height"]]) & {"ft", "feet"}:
        table["height"] *= FOOT_M
    numbers = [number for number, _ in body]
    return [_survey(table, header is not None, lambda row: f"{path}, line {numbers[row]}")]


def _survey(table: dict[str, Floats], has_header: bool, place: Callable[[int], str]) -> Survey:
    east, north = (table["x"], table["y"]) if "x" in table else (table["longitude"], table["latitude"])
    points = np.column_stack([east, north, table.get("height", east * np.nan)])
    for row in np.flatnonzero(np.abs(points[:, 2]) > 0.0).tolist():
        check_height(points[row, 2], place, row)
    # Map programs call longitude and latitude X and Y.
    is_small = np.abs(points[:, :2]).max() <= 180 and 0 < np.ptp(points[:, :2], axis=0).max() < DEGREES_ACROSS
    if is_small and not has_header:
        raise UserError(f"{place(0)}: these look like degrees. Add a header to say which is which: lat,lon")
    if is_small or "x" not in table:
        points = from_degrees(points, place)
    if "left" in table:
        return Survey("", points, place, np.column_stack([table["left"], table["right"]]))
    return Survey("", points, place, np.outer(table["width"], (0.5, 0.5)) if "width" in table else None)


def _cells(line: str, separator: str) -> list[str]:
    if '"' not in line and separator != " ":
        return [cell.strip() for cell in line.split(separator, MAX_COLUMNS)]
    try:
        cells = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line[:40]]
    return [cell.strip() for cell in cells[:MAX_COLUMNS]]


def _number(cell: str) -> float | None:
    if "." not in cell:
        cell = cell.replace(",", ".")  # a comma that survived the split is a decimal comma
    try:
        return float(cell.replace("−", "-"))
    except ValueError:
        return None


def _count_numbers(cells: list[str]) -> int:
    return sum(_number(cell) is not None for cell in cells)


def _is_data(cells: list[str]) -> bool:
    return _count_numbers(cells) > 1 and not COMMENT.match(cells[0])


def _is_remark(cells: list[str], columns: dict[str, int]) -> bool:
    """A comment, or the header again where two files were joined."""
    return bool(COMMENT.match(cells[0])) or _named_columns(cells) == columns


def _titles(cells: list[str]) -> list[str]:
    return cells[1:] if cells[0] == "#" else cells


def _words(title: str) -> set[str]:
    return set(re.findall(r"[a-z]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", title).lower()))


def _named_columns(cells: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, words in enumerate(map(_words, _titles(cells))):
        role = next((role for role, names in COLUMN_WORDS.items() if words & names), None)
        if role and not words & OTHER_MEASURES:
            columns.setdefault(role, index)
    unused = ("latitude", "longitude") if {"x", "y"} <= columns.keys() else ("x", "y")
    return {role: index for role, index in columns.items() if role not in unused}


def _find_columns(path: Path, above: list[CsvRow], first: CsvRow) -> dict[str, int]:
    for number, cells in reversed(above):
        columns = _named_columns(cells)
        if "x" in columns or {"latitude", "longitude"} <= columns.keys():
            if ("left" in columns) != ("right" in columns):
                raise UserError(
                    f"{path}, line {number}: there is a width for one side only. Name both, or 'width'"
                )
            return columns
    number, cells = first
    count = max(index for index, cell in enumerate(cells, 1) if cell)
    if count not in UNNAMED_COLUMNS:
        raise UserError(
            f"{path}, line {number}: cannot tell what {count} columns mean. "
            "Add a header such as x,y,right,left or lat,lon,height"
        )
    return {role: index for index, role in enumerate(UNNAMED_COLUMNS[count])}


def _values(path: Path, row: CsvRow, columns: dict[str, int], width: int) -> list[float]:
    number, cells = row
    if any(cells[width:]):
        raise UserError(f"{path}, line {number}: {len(cells)} values, where the first row has {width}")

    def value(role: str) -> float:
        cell = cells[columns[role]] if columns[role] < len(cells) else ""
        if role == "height" and not cell:
            return math.nan
        found = _number(cell)
        if found is None or not math.isfinite(found):
            problem = f"{cell[:40]!r} is not a number" if cell else "the value is missing"
            raise UserError(f"{path}, line {number}, column {columns[role] + 1} ({role}): {problem}")
        return found

    return [value(role) for role in columns]
