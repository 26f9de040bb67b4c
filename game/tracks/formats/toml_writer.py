"""A plan as a track file that people can edit."""

import json
import textwrap
from collections import Counter
from pathlib import Path

from game.base.files import FORMAT
from game.base.words import printable
from game.tracks.plan import ControlPoint, Plan

COMMENT_WIDTH = 108
MARK_EVERY_M = 500.0
IMPORT_MARK = "# Imported road "


def imported_text(plan: Plan, notes: list[str], source: Path) -> str:
    """The first line tells one import from another, so that a file that is dropped twice is kept once."""
    remarks = [f"From {source.name}:", *(f"- {note}." for note in notes)]
    usual = Counter(point.half_widths for point in plan.points).most_common(1)[0][0]
    width_m = sum(usual)
    lines = [
        IMPORT_MARK + plan.revision,
        *(
            f"# {row}"
            for remark in remarks
            for row in textwrap.wrap(printable(remark), COMMENT_WIDTH, subsequent_indent="  ")
        ),
        f"format = {FORMAT}",
        f"name = {json.dumps(plan.name, ensure_ascii=False)}",
        f'kind = "{"circuit" if plan.closed else "stage"}"',
        f'theme = "{plan.theme}"',
        f"seed = {plan.seed}",
        f"width = {_number(round(width_m, 3))}",
        f"easing = {_number(plan.easing_m)}",
        *["reverse = true"] * plan.reverse,
        "",
        "points = [",
    ]
    along_m, marked_m, last = 0.0, 0.0, plan.points[0]
    for point in plan.points:
        along_m, last = along_m + abs(complex(point.x - last.x, point.y - last.y)), point
        if along_m >= marked_m + MARK_EVERY_M:
            marked_m = along_m - along_m % MARK_EVERY_M
            lines.append(f"  # {marked_m / 1000:g} km")
        lines.append(f"  {{ {_keys(point, round(width_m, 3))} }},")
    return "\n".join([*lines, "]", ""])


def _keys(point: ControlPoint, usual_m: float) -> str:
    left, right = point.half_widths
    keys = {"x": point.x, "y": point.y, "height": point.height, "bank": point.bank_deg or None}
    if left != right:
        keys |= {"left": left, "right": right}
    elif left + right != usual_m:
        keys["width"] = left + right
    return ", ".join(f"{key} = {_number(value)}" for key, value in keys.items() if value is not None)


def _number(value: float) -> str:
    """Every digit, so that the file builds the very same road."""
    return repr(value).removesuffix(".0")
