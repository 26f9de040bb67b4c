"""A column's cells as numbers: with either decimal mark, grouped thousands, or hemispheres."""

import re
from contextlib import suppress

import numpy as np

from components.track import Floats

SPACING = str.maketrans("−", "-", " '’\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}")
NUMBER = re.compile(r"[-+]?(?:\d[\d.,]*+|[.,]\d++)(?:[eE][-+]?\d++)?")
GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+") for mark in ".,"}
ANGLE = re.compile(
    r"""([NSEW]?) \s*+ ([-+]?[\d.,]++) \s*+ [°º]? \s*+  # degrees
    (?: ([\d.,]++) \s*+ ['’\N{PRIME}]? \s*+ )?          # minutes
    (?: ([\d.,]++) \s*+ (?:["”\N{DOUBLE PRIME}]|'')? \s*+ )? ([NSEW]?)""",
    re.IGNORECASE | re.VERBOSE,
)
OTHER_MARK = {".": ",", ",": "."}
SAMPLE_CELLS = 5000


def is_number(cell: str) -> bool:
    has_the_shape = NUMBER.fullmatch(cell.translate(SPACING)) or ANGLE.fullmatch(cell)
    return bool(has_the_shape and re.search(r"\d", cell))


def decimal_mark(cells: list[str]) -> str | None:
    """The mark, if any cell settles it. A cell like 1,004 does not: its comma may group thousands."""
    for cell in cells[:: len(cells) // SAMPLE_CELLS + 1]:
        cell = cell.translate(SPACING)
        if marks := re.findall(r"[.,]", cell):
            if len(marks) > 1:
                return OTHER_MARK[marks[0]]
            if not GROUPED[marks[0]].fullmatch(cell):
                return str(marks[0])
    return None


def as_lengths(cells: list[str], mark: str) -> Floats:
    """NaN for each that is empty or is not a number."""
    if mark == ".":
        with suppress(ValueError):
            return np.array(cells, dtype=float)
    return np.array([_length(cell.translate(SPACING), mark) for cell in cells])


def as_angles(cells: list[str], hemispheres: str) -> Floats:
    """`hemispheres` are the column's two letters, the positive first."""
    with suppress(ValueError):
        return np.array([cell.replace(",", ".") for cell in cells], dtype=float)
    return np.array([_angle(cell.replace(",", ".").replace("−", "-"), hemispheres) for cell in cells])


def _length(cell: str, mark: str) -> float:
    whole, _, fraction = cell.partition(mark)
    if GROUPED[OTHER_MARK[mark]].fullmatch(whole):
        cell = f"{whole.replace(OTHER_MARK[mark], '')}.{fraction or 0}"
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return np.nan


def _angle(cell: str, hemispheres: str) -> float:
    with suppress(ValueError):
        if (parts := ANGLE.fullmatch(cell)) is None:
            return float(cell)
        degrees, minutes, seconds = (abs(float(parts[group] or 0)) for group in (2, 3, 4))
        letter = (parts[1] + parts[5]).upper()
        if letter in ("", *hemispheres) and max(minutes, seconds) <= 60:
            is_negative = letter == hemispheres[1] or parts[2].startswith("-")
            return (degrees + minutes / 60 + seconds / 3600) * (-1 if is_negative else 1)
    return np.nan
