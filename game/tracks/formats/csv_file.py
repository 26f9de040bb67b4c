"""Centre lines in columns: lengths or degrees, with or without widths and height."""

from pathlib import Path

import numpy as np

from components.track import Flags, Floats
from game.base.errors import UserError
from game.base.files import read_text
from game.base.progress import OnProgress
from game.tracks.formats.csv_columns import ANGLE_ROLES, DEGREES, METRES
from game.tracks.formats.csv_numbers import as_angles, as_lengths, decimal_mark
from game.tracks.formats.csv_table import Table, read_table
from game.tracks.formats.pieces import NO_FIX, fixed_rows, without_fixes
from game.tracks.formats.survey import Survey, check_degrees, from_degrees, known_heights, middle_of

DEGREES_ACROSS = 2.0  # a line that spans less than this cannot be in metres
LEAST_ACROSS_M = 20.0
HEMISPHERES = {"longitude": "EW", "latitude": "NS"}


def read_csv(path: Path, max_points: int, progress: OnProgress) -> list[Survey]:
    table = read_table(path, read_text(path), max_points, progress)
    easts, norths = (table.cells[role] for role in table.position_roles)
    has_fix = np.array([bool(east or north) for east, north in zip(easts, norths, strict=True)])
    values = {role: _values(path, table, role, has_fix) for role in table.columns}
    east, north = (values[role] for role in table.position_roles)
    points = np.column_stack([east, north, values.get("height", east * np.nan)])
    kept = np.flatnonzero(has_fix).tolist()
    if is_in_degrees := _is_in_degrees(path, table, points[kept]):
        points[~has_fix] = NO_FIX
        kept = fixed_rows(points)

    def place(row: int) -> str:
        return f"{path}, line {table.lines[kept[row]]}"

    points, widths, origin = points[kept], None, None
    points[:, 2] = known_heights(points[:, 2], place)
    if is_in_degrees:
        check_degrees(points, place)
        origin = middle_of(points)
        points = from_degrees(points, origin)
    if "left" in values:
        widths = np.column_stack([values["left"], values["right"]])[kept]
    elif "width" in values:
        widths = np.outer(values["width"], (0.5, 0.5))[kept]
    notes = (*table.notes, *without_fixes(len(has_fix) - len(kept)))
    return [Survey("", points, place, widths, notes, origin)]


def _where(path: Path, table: Table, role: str, line: int) -> str:
    return f"{path}, line {line}, column {table.columns[role].index + 1} ({role})"


def _values(path: Path, table: Table, role: str, has_fix: Flags) -> Floats:
    """In metres or degrees."""
    cells, size = table.cells[role], _size_of_unit(path, table, role)
    if role in ANGLE_ROLES:
        values = as_angles(cells, HEMISPHERES[role])
    else:
        values = as_lengths(cells, _decimal_mark(path, table, role))
    for row in np.flatnonzero(has_fix & ~np.isfinite(values)).tolist():
        if role != "height" or cells[row].lower() not in ("", "nan", "null", "n/a", "-"):
            problem = f"{cells[row][:40]!r} is not a number" if cells[row] else "the value is missing"
            raise UserError(f"{_where(path, table, role, table.lines[row])}: {problem}")
    return np.asarray(values.clip(-1e30, 1e30) * size)


def _size_of_unit(path: Path, table: Table, role: str) -> float:
    unit = table.columns[role].unit
    if role in ANGLE_ROLES:
        return DEGREES.get(unit, 1.0)
    plan_unit = "x" in table.columns and (table.columns["x"].unit or table.columns["y"].unit)
    if role in ("x", "y"):
        unit = unit or plan_unit or ""
    elif not unit and plan_unit and METRES.get(plan_unit, 1.0) != 1.0:
        table.notes.append(f"Took {table.columns[role].title!r} to be in metres, as its title has no unit")
    if size := (METRES | DEGREES if role in ("x", "y") else METRES).get(unit or "m"):
        return size
    place = _where(path, table, role, table.header_line)
    raise UserError(f"{place}: {unit!r} is not a unit of length. Use m, km, cm, mm, ft, yd, mi or in")


def _decimal_mark(path: Path, table: Table, role: str) -> str:
    """From the column itself, or failing that from the others. 1,004 alone may be a thousand, or one."""
    cells = table.cells[role]
    if mark := next(filter(None, map(decimal_mark, [cells, *table.cells.values()])), None):
        return mark
    row = next((row for row, cell in enumerate(cells) if "," in cell), None)
    if row is None or any(len(cell.lstrip("-")) == 3 and cell.lstrip("-").isdigit() for cell in cells):
        return "."  # beside a value like 985, 1,004 is a thousand and four
    as_decimals = as_lengths(cells, ",") * METRES.get(table.columns[role].unit, 1.0)
    if table.separator != "," and np.ptp(as_decimals[np.isfinite(as_decimals)], axis=None) > LEAST_ACROSS_M:
        return ","
    raise UserError(
        f"{_where(path, table, role, table.lines[row])}: the comma in {cells[row][:40]!r} may mark "
        "thousands or decimals. Save the file without thousands separators, or with decimal points"
    )


def _is_in_degrees(path: Path, table: Table, points: Floats) -> bool:
    """Map programs call longitude and latitude X and Y, so small numbers with no unit may be degrees."""
    if "x" not in table.columns or (unit := table.columns["x"].unit or table.columns["y"].unit) in DEGREES:
        return True
    furthest = np.abs(points[:, :2]).max()
    if unit or furthest > 180 or not 0 < np.ptp(points[:, :2], axis=0).max() < DEGREES_ACROSS:
        return False
    if not table.header_line:
        advice = "these look like degrees. Add a header to say which is which: lat,lon"
        raise UserError(f"{path}, line {table.lines[0]}: {advice}")
    x, y = table.columns["x"].title, table.columns["y"].title
    if np.ptp(points[:, :2], axis=0).max() > 0.1 and furthest < 10:
        raise UserError(
            f"{_where(path, table, 'x', table.header_line)}: {x!r} and {y!r} may be degrees or kilometres. "
            "Call them lon,lat or x_km,y_km"
        )
    table.notes.append(
        f"Took {x!r} and {y!r} as longitude and latitude, as they span too little to be metres"
    )
    return True
