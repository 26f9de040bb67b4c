"""Surveyed centre lines: x and y in metres, with or without widths."""

import csv
import math
import re
import zlib
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from game.errors import UserError
from game.tracks.plan import Building, ControlPoint, LayoutError, Plan

Row = tuple[int, list[str]]  # a line's number, and its cells

SEPARATORS = ("\t", ";", "|", ",", " ")
COMMENT = re.compile(r"#(?!N/A$|[A-Z/0]+[!?]$)")  # but not a spreadsheet's error, such as #DIV/0!
SAMPLE_LINES = 200
CLOSING_GAP_M = 50.0
UNNAMED_COLUMNS = {2: ("x", "y"), 4: ("x", "y", "right", "left")}
COLUMN_WORDS = {
    "degrees": {"lat", "latitude", "lon", "lng", "longitude"},
    "right": {"right"},
    "left": {"left"},
    "width": {"width"},
    "x": {"x", "east", "easting"},
    "y": {"y", "north", "northing"},
}


def read_csv(path: Path, text: str, building: Building) -> tuple[Plan, Callable[[LayoutError], str]]:
    """The plan, and a function that says where in the file a fault in its layout is."""
    if text.count("\n") > 2 * building.max_points:
        raise UserError(f"{path}: more than the limit of {building.max_points:,} points")
    lines = text.split("\n")
    separator = max(
        SEPARATORS, key=lambda each: sum(_is_data(_cells(line, each)) for line in lines[:SAMPLE_LINES])
    )
    rows = [(number, cells) for number, line in enumerate(lines, 1) if any(cells := _cells(line, separator))]
    first = next((index for index, (_, cells) in enumerate(rows) if _is_data(cells)), None)
    if first is None:
        raise UserError(f"{path}: no rows of numbers. Expected x, y, width to the right, width to the left")
    columns = _find_columns(path, rows[:first], rows[first])
    # Below a header, a typo in the first row of data must not pass for a title.
    headers = [index for index in range(first) if _named_columns(rows[index][1]) == columns]
    early = [row for row in rows[headers[-1] + 1 : first] if _count_numbers(row[1])] if headers else []
    body = [row for row in early + rows[first:] if _is_data(row[1]) or not _is_remark(row[1], columns)]
    width = len(rows[first][1])
    points = tuple(_point(path, row, columns, width, building) for row in body)
    seed = zlib.crc32(repr([(round(point.x), round(point.y)) for point in points[:9]]).encode())
    plan = Plan(
        path.stem,
        _is_loop(points),
        building.default_theme,
        seed,
        points,
        building.surveyed_easing_m,
        building.run_off_m,
    )
    return plan, lambda fault: str(path) if fault.point is None else f"{path}, line {body[fault.point][0]}"


def _cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line[:40]]
    return [cell.strip() for cell in cells]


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


def _named_columns(cells: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(cells[1:] if cells[0] == "#" else cells):
        words = set(re.findall(r"[a-z]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", cell).lower()))
        if role := next((role for role, names in COLUMN_WORDS.items() if words & names), None):
            columns.setdefault(role, index)
    return columns


def _find_columns(path: Path, above: list[Row], first: Row) -> dict[str, int]:
    for number, cells in reversed(above):
        columns = _named_columns(cells)
        if "x" in columns and "y" in columns:
            if ("left" in columns) != ("right" in columns):
                raise UserError(
                    f"{path}, line {number}: there is a width for one side only. Name both, or 'width'"
                )
            return columns
        if "degrees" in columns and len(cells) > 1:
            raise UserError(
                f"{path}, line {number}: these are degrees, but the columns must be x and y in metres"
            )
    number, cells = first
    count = max(index for index, cell in enumerate(cells, 1) if cell)
    if count not in UNNAMED_COLUMNS:
        raise UserError(
            f"{path}, line {number}: cannot tell what {count} columns mean. "
            "Add a header such as: x,y,right,left"
        )
    return {role: index for index, role in enumerate(UNNAMED_COLUMNS[count])}


def _point(path: Path, row: Row, columns: dict[str, int], width: int, building: Building) -> ControlPoint:
    number, cells = row
    if any(cells[width:]):
        raise UserError(f"{path}, line {number}: {len(cells)} values, where the first row has {width}")

    def value(role: str) -> float:
        cell = cells[columns[role]] if columns[role] < len(cells) else ""
        found = _number(cell)
        if found is None or not math.isfinite(found):
            problem = f"{cell[:40]!r} is not a number" if cell else "the value is missing"
            raise UserError(f"{path}, line {number}, column {columns[role] + 1} ({role}): {problem}")
        return found

    x, y = value("x"), value("y")
    if "left" in columns:
        return ControlPoint(x, y, (value("left"), value("right")))
    half = (value("width") if "width" in columns else building.default_width_m) / 2
    return ControlPoint(x, y, (half, half))


def _is_loop(points: tuple[ControlPoint, ...]) -> bool:
    """A line whose ends are about as close as its other points are is a circuit."""
    plan = [(point.x, point.y) for point in points]
    longest = max((math.dist(a, b) for a, b in pairwise(plan)), default=0.0)
    return len(plan) > 2 and math.dist(plan[0], plan[-1]) <= max(CLOSING_GAP_M, 1.5 * longest)
