"""What the columns of a table mean, from their titles and units."""

import math
import re
from dataclasses import dataclass

from game.tracks.formats.survey import SEMICIRCLE_DEG

ANGLE_ROLES = ("longitude", "latitude")
ROLE_WORDS = {
    "latitude": {"lat", "latitude"},
    "longitude": {"lon", "lng", "long", "longitude"},
    "right": {"right"},
    "left": {"left"},
    "width": {"width"},
    "x": {"x", "east", "easting"},
    "y": {"y", "north", "northing"},
    "height": {"height", "ele", "elev", "elevation", "alt", "altitude"},
    "z": {"z"},
}
_METRES = {
    "m meter meters metre metres": 1.0,
    "km kilometer kilometers kilometre kilometres": 1000.0,
    "cm": 0.01,
    "mm": 0.001,
    "ft foot feet": 0.3048,
    "in inch inches": 0.0254,
    "yd yard yards": 0.9144,
    "mi mile miles": 1609.344,
}
_DEGREES = {"deg degree degrees dd": 1.0, "rad radian radians": 180 / math.pi, "semicircles": SEMICIRCLE_DEG}
METRES, DEGREES = (
    {word: size for words, size in each.items() for word in words.split()} for each in (_METRES, _DEGREES)
)
PLAIN_WORDS = {
    *("gps", "gnss", "pos", "position", "coord", "coordinate", "decimal", "wgs", "msl", "asl"),
    *("w", "tr", "track", "road", "half", "edge", "to", "of", "width"),
}
OTHER_MEASURES = {
    *("acc", "accel", "acceleration", "accelerometer", "force", "g", "gravity", "speed", "vel", "velocity"),
    *("gyr", "gyro", "gyroscope", "mag", "magnetometer", "rot", "rotation", "per", "rate", "pulse", "ride"),
    *("accuracy", "err", "error", "std", "change", "delta", "diff", "gain", "geoid"),
}


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    title: str = ""
    unit: str = ""  # a key of METRES or DEGREES, or else what a row of units says
    foreign_words: int = 0  # words of its title that are not understood: the fewer, the surer its role


def words_of(title: str) -> list[str]:
    title = re.sub(r"([a-z])([A-Z])|([A-Z])([A-Z][a-z])", r"\1\3 \2\4", title[:200].replace("°", " deg"))
    return re.findall(r"[a-z]+", re.sub(r"/\s*(s|h|sec|min)\b", " per ", title.lower()))


def is_units_row(cells: list[str]) -> bool:
    return any(len(words := words_of(cell)) == 1 and words[0] in METRES | DEGREES for cell in cells)


def named_columns(titles: list[str], units: list[str]) -> tuple[dict[str, Column], list[str]]:
    """The columns by role, or none unless there is a position among them; and notes on doubtful choices."""
    found: dict[str, list[Column]] = {}
    for index, title in enumerate(titles):
        words, unit_words = words_of(title), words_of(units[index]) if index < len(units) else []
        role = next((role for role, names in ROLE_WORDS.items() if names.intersection(words)), None)
        if role and not OTHER_MEASURES.intersection(words + unit_words):
            known = [word for word in words + unit_words if word in METRES or word in DEGREES]
            foreign = set(words) - ROLE_WORDS[role] - PLAIN_WORDS - set(known)
            unit = known[-1] if known else " ".join(unit_words)
            found.setdefault(role, []).append(Column(index, title, unit, len(foreign)))
    columns = _in_use({role: min(each, key=lambda one: one.foreign_words) for role, each in found.items()})
    notes = [
        f"Took the {role} from {column.title!r}, and not from {other.title!r}"
        for role, column in columns.items()
        for other in found.get(role, ())[:3]
        if other is not column and other.foreign_words == column.foreign_words
    ]
    return columns, notes


def _in_use(columns: dict[str, Column]) -> dict[str, Column]:
    """Beside latitude and longitude, x, y and z are most likely a sensor's, unless they come with widths."""
    plain = {role for role, column in columns.items() if not column.foreign_words}
    is_centre_line = {"x", "y"} <= plain and plain & {"width", "left", "right"}
    if set(ANGLE_ROLES) <= columns.keys() and not is_centre_line:
        roles = [*ANGLE_ROLES, "height", *(plain & {"width", "left", "right"})]
        has_z = "z" in plain and "x" not in columns
    elif {"x", "y"} <= columns.keys():
        roles, has_z = ["x", "y", "height", "width", "right", "left"], "z" in columns
    else:
        return {}
    used = {role: columns[role] for role in roles if role in columns}
    return {"height": columns["z"]} | used if has_z else used
