"""A plan as a track file that people can edit."""

import re
import textwrap
from collections import Counter
from itertools import accumulate, pairwise
from math import hypot
from pathlib import Path

from game.base.files import FORMAT
from game.base.words import printable
from game.tracks.plan import ControlPoint, Plan

COMMENT_WIDTH = 108
MARKS_PER_KM = 2
IMPORT_MARK = "# Imported road "


def imported_text(plan: Plan, notes: list[str], source: Path) -> str:
    """The first line tells one import from another, so that a file that is dropped twice is kept once."""
    import tomli_w

    width_m = round(sum(Counter(point.half_widths for point in plan.points).most_common(1)[0][0]), 3)
    document = {"format": FORMAT, "name": plan.name, "kind": "circuit" if plan.closed else "stage"}
    document |= {"theme": plan.theme, "seed": plan.seed, "width": width_m, "easing": plan.easing_m}
    optional = {
        "credit": plan.credit or None,
        "own_land": plan.has_own_land or None,
        "snow_line": plan.snow_line_m,
    }
    document |= {key: value for key, value in optional.items() if value is not None}
    document |= {
        "run_off": plan.run_off_m,
        "reverse": plan.reverse,
        "points": [_keys(point, width_m) for point in plan.points],
    }
    legs_km = (hypot(b.x - a.x, b.y - a.y) / 1000 for a, b in pairwise(plan.points))
    passed = [0, 0, *(int(km * MARKS_PER_KM) / MARKS_PER_KM for km in accumulate(legs_km))]
    marks = (f"    # {km:g} km\n" * (km > last) for last, km in pairwise(passed))
    remarks = [f"From {source.name}:", *(f"- {note}." for note in notes)]
    rows = (
        row
        for each in remarks
        for row in textwrap.wrap(printable(each), COMMENT_WIDTH, subsequent_indent="  ")
    )
    body = re.sub(r"(?m)^(?= +\{|\[\[)", lambda _: next(marks), tomli_w.dumps(document))  # before each point
    if plan.surroundings:  # it goes last, but before any [[points]] table, which would take it as a key
        lines = (
            plan.surroundings[at : at + COMMENT_WIDTH]
            for at in range(0, len(plan.surroundings), COMMENT_WIDTH)
        )
        head, mark, tables = body.partition("\n[[")
        body = "\n".join([head, "surroundings = '''", *lines, "'''\n"]) + mark + tables
    return "\n# ".join([IMPORT_MARK + plan.revision, *rows]) + "\n" + body


def edited_text(document: dict[str, object]) -> str:
    import tomli_w

    return tomli_w.dumps(document)


def _keys(point: ControlPoint, usual_m: float) -> dict[str, float]:
    left, right = point.half_widths
    keys = {"x": point.x, "y": point.y, "height": point.height, "bank": point.bank_deg or None}
    if left != right:
        keys |= {"left": left, "right": right}
    elif left + right != usual_m:
        keys["width"] = left + right
    return {key: value for key, value in keys.items() if value is not None}
