"""Finding the table in a CSV file: its separator, its header, and its rows."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from itertools import chain, islice
from pathlib import Path

from game.base.errors import UserError
from game.base.progress import OnProgress
from game.tracks.formats.csv_columns import ANGLE_ROLES, Column, is_units_row, named_columns
from game.tracks.formats.csv_numbers import is_number
from game.tracks.formats.survey import check_counts

Row = tuple[int, list[str]]  # the number of its first line, and its cells

SEPARATORS = ("\t", ";", "|", ",", " ")
COMMENT = re.compile(r"#(?!N/A$|[A-Z/0]+[!?]$)")  # but not a spreadsheet's error, such as #DIV/0!
MAX_ROWS, MAX_COLUMNS, MAX_REMARKS = 3_000_000, 5000, 20_000
SAMPLE_CHARACTERS, SAMPLE_ROWS = 300_000, 3000  # the header is looked for in these
PROGRESS_ROWS = 20_000
UNNAMED_COLUMNS = {2: ("x", "y"), 4: ("x", "y", "right", "left")}
HEMISPHERES = frozenset("NSEWnsew")
END = "\x1a"  # added as a last line. If it ends up inside a cell, a quote was never closed


@dataclass(slots=True)
class Table:
    separator: str
    columns: dict[str, Column]
    header_line: int = 0  # 0 if there is none
    width: int = 0
    notes: list[str] = field(default_factory=list)
    sampled_rows: int = 0
    lines: list[int] = field(default_factory=list)  # of each row of data
    cells: dict[str, list[str]] = field(default_factory=dict)

    @property
    def position_roles(self) -> tuple[str, str]:
        return ("x", "y") if "x" in self.columns else ANGLE_ROLES

    def position(self, cells: list[str]) -> list[str]:
        return [_cell(cells, self.columns[role].index) for role in self.position_roles]


def read_table(path: Path, text: str, max_points: int, progress: OnProgress) -> Table:
    if (lines := text.count("\n")) > MAX_ROWS:
        raise UserError(f"{path}: more than the limit of {MAX_ROWS:,} rows")
    check_counts(path, sum(1 for _ in re.finditer(r"(?m)^[^#\n\d]*+\d", text)) - SAMPLE_ROWS, max_points)
    samples = {each: _sample(path, text, each) for each in SEPARATORS}
    headed = [table for each, rows in samples.items() for table in _headed_tables(each, rows)]
    table = max(headed, key=lambda each: each.sampled_rows, default=None) or _bare_table(path, samples)
    if ("left" in table.columns) != ("right" in table.columns):
        raise UserError(
            f"{path}, line {table.header_line}: there is a width for one side only. Name both, or 'width'"
        )
    table.cells = {role: [] for role in table.columns}
    for number, cells in _body(path, table, _rows(path, text, table.separator)):
        if len(table.lines) % PROGRESS_ROWS == 0:
            progress(0.8 * number / (lines + 1), "Reading the rows")
        table.width = max(table.width, 0 if table.lines else len(cells))
        if any(cells[table.width :]):
            raise UserError(
                f"{path}, line {number}: {len(cells)} values, where the first row has {table.width}"
            )
        table.lines.append(number)
        check_counts(path, len(table.lines), max_points)
        for role, column in table.columns.items():
            # N or S may have a column of its own.
            after = _cell(cells, column.index + 1) if role in ANGLE_ROLES else ""
            table.cells[role].append(_cell(cells, column.index) + after * (after in HEMISPHERES))
    if not table.lines:
        raise _no_numbers(path)
    return table


def _cell(cells: list[str], index: int) -> str:
    return cells[index].strip() if index < len(cells) else ""


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    """The rows that are not blank."""
    if wide := re.search(rf"(?m)^(?:[^\n{separator}]*+[{separator}]){{{MAX_COLUMNS}}}", text):
        line = text.count("\n", 0, wide.start()) + 1
        raise UserError(f"{path}, line {line}: more than the limit of {MAX_COLUMNS:,} columns")
    lines = (line.replace('"', "") if line.startswith("#") else line for line in StringIO(text))
    reader, number = csv.reader(chain(lines, [END]), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(END):
                if cells != [END]:
                    raise csv.Error
            elif "".join(cells).strip():
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise UserError(
            f"{path}, line {number}: a quotation mark is never closed, or a cell is too long"
        ) from None


def _sample(path: Path, text: str, separator: str) -> list[Row]:
    """The first rows. Errors are ignored, as they may only mean that this is the wrong separator."""
    rows = []
    with suppress(UserError):
        for number, cells in islice(_rows(path, text[:SAMPLE_CHARACTERS], separator), SAMPLE_ROWS):
            rows.append((number, [cell.strip() for cell in cells]))
    return rows


def _titles(cells: list[str], separator: str) -> list[str]:
    if separator != " ":
        return cells
    titles: list[str] = []
    for cell in cells[cells[0] == "#" :]:
        is_unit = titles and cell.startswith(("(", "["))  # which belongs to the word before it
        titles.append(f"{titles.pop()} {cell}" if is_unit else cell)
    return titles


def _headed_tables(separator: str, rows: list[Row]) -> Iterator[Table]:
    """A preamble may have titles of its own, so each header is weighed by the rows that follow it."""
    table = None
    for index, (number, cells) in enumerate(rows):
        if table is not None and all(map(is_number, table.position(cells))):
            table.sampled_rows += 1
        elif sum(map(is_number, cells[:50])) < 2:
            units = next((each for _, each in rows[index + 1 : index + 3] if _is_units(each)), [])
            columns, notes = named_columns(_titles(cells, separator), units)
            if columns and (table is None or _places(columns) != _places(table.columns)):
                yield (table := Table(separator, columns, number, len(cells), notes))


def _is_units(cells: list[str]) -> bool:
    return is_units_row(cells) and not any(map(is_number, cells)) and not named_columns(cells, [])[0]


def _places(columns: dict[str, Column]) -> dict[str, tuple[int, str]]:
    return {role: (column.index, column.title.lstrip("# ").lower()) for role, column in columns.items()}


def _bare_table(path: Path, samples: dict[str, list[Row]]) -> Table:
    data = {each: [row for row in rows if _is_data(row[1])] for each, rows in samples.items()}
    if not data[separator := max(SEPARATORS, key=lambda each: len(data[each]))]:
        raise _no_numbers(path)
    _, cells = data[separator][len(data[separator]) // 2]
    count = max(index for index, cell in enumerate(cells, 1) if cell)
    if count not in UNNAMED_COLUMNS:
        raise UserError(
            f"{path}, line {data[separator][0][0]}: cannot tell what {count} columns mean. "
            "Add a header such as x,y,right,left or lat,lon,height"
        )
    return Table(separator, {role: Column(index) for index, role in enumerate(UNNAMED_COLUMNS[count])})


def _is_data(cells: list[str]) -> bool:
    return sum(map(is_number, cells[:50])) > 1 and not COMMENT.match(cells[0])


def _no_numbers(path: Path) -> UserError:
    return UserError(f"{path}: no rows of numbers. Expected columns such as x,y or lat,lon")


def _body(path: Path, table: Table, rows: Iterator[Row]) -> Iterator[Row]:
    """The rows of data: no comments, lap markers, repeated headers or closing summary.

    A row with a typo looks like one of those. So a doubtful row is held back, and if more data follows it
    is yielded after all, to be reported as an error.
    """
    has_begun, remarks, doubtful = False, 0, list[Row]()
    for row in (each for each in rows if each[0] > table.header_line):
        cells, position = row[1], table.position(row[1])
        is_comment = COMMENT.match(cells[0].strip()) and not cells[0].strip()[1:].isdigit()
        digits = [bool(re.search(r"\d", each)) for each in position]
        if all(digits) and not is_comment and (has_begun or any(map(is_number, position))):
            if has_begun or table.header_line or all(map(is_number, position)):
                yield from doubtful
                yield row
                has_begun, doubtful = True, []
        elif not any(position) and has_begun:
            yield row  # the receiver had no fix
        elif (remarks := remarks + 1) > MAX_REMARKS:
            raise UserError(f"{path}, line {row[0]}: more than {MAX_REMARKS:,} rows have no position")
        elif not is_comment and _may_be_data(table, position, has_begun):
            doubtful.append(row)
    # At the end, those that are left are a summary, or a last row that was cut short.
    yield from (row for row in doubtful if not has_begun or table.position(row[1])[0].startswith("#"))


def _may_be_data(table: Table, position: list[str], has_begun: bool) -> bool:
    titles = [table.columns[role].title.lstrip("# ").lower() for role in table.position_roles]
    if [cell.lstrip("# ").lower() for cell in position] == titles or not (has_begun or table.header_line):
        return False
    return any(map(is_number, position)) or any(cell.startswith("#") for cell in position)
