"""The lines in a road file, in metres, and the choice between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from components.track import Floats
from game.base.errors import UserError

Place = Callable[[int], str]  # where a point is in the file, for messages
Origin = tuple[float, float]  # longitude, latitude

EQUATOR_M, ECCENTRICITY_SQUARED = 6_378_137.0, 6.694_379_99e-3  # WGS 84
SEMICIRCLE_DEG = 180 / 2**31
MAX_HEIGHT_M = 10_000.0
MAX_LINES = 10_000
LISTED_LINES = 8


@dataclass(frozen=True, slots=True)
class Survey:
    """One line, as its file gives it."""

    name: str  # empty if the file has none for it
    points: Floats  # east, north, and height or NaN
    place: Place
    half_widths: Floats | None = None  # left, right
    notes: tuple[str, ...] = ()  # on how it was read
    origin: Origin | None = None  # of its (0, 0), unless its file is in metres

    @property
    def length_m(self) -> float:
        return length_of(self.points)

    @property
    def has_heights(self) -> bool:
        """Heights that are all the same do not count: some programs write zero for every point."""
        return len(np.unique(self.points[np.isfinite(self.points[:, 2]), 2])) > 1

    def scaled(self, by: float) -> "Survey":
        widths = None if self.half_widths is None else self.half_widths * by
        return replace(self, points=self.points * by, half_widths=widths)


@dataclass(slots=True)
class Frame:
    """From a survey's metres to its track's. Repairing a road may enlarge it, and moves its start to zero."""

    scale: float = 1.0
    shift: tuple[float, float, float] = (0.0, 0.0, 0.0)  # east, north, up

    def to_track(self, points: Floats) -> Floats:
        return np.asarray((points * self.scale - self.shift[:2]) * (1, -1))

    def to_survey(self, points: Floats) -> Floats:
        return np.asarray((points * (1, -1) + self.shift[:2]) / self.scale)


def length_of(line: Floats) -> float:
    """In plan: any height column is ignored."""
    return float(_legs_m(line).sum())


def distances_along(line: Floats) -> Floats:
    """From the first row to each, in plan."""
    return np.append(0.0, _legs_m(line).cumsum())


def _legs_m(line: Floats) -> Floats:
    return np.asarray(np.hypot(*np.diff(line[:, :2], axis=0).T))


def check_degrees(degrees: Floats, place: Place) -> None:
    for column, what, limit in ((0, "longitude", 360), (1, "latitude", 90)):
        for row in np.flatnonzero(~(np.abs(degrees[:, column]) <= limit))[:1].tolist():
            value = degrees[row, column]
            cause = "NaN, not a number" if np.isnan(value) else f"{value:g}, which is not in degrees (WGS 84)"
            raise UserError(f"{place(row)}: the {what} is {cause}")


def on_the_globe(degrees: Floats) -> tuple[Floats, Floats]:
    """For each row of longitude and latitude, metres from the Earth's centre, and the way up."""
    longitude, latitude = np.radians(degrees[:, :2]).T
    up = np.column_stack(
        [np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)]
    )
    radius_m = EQUATOR_M / np.sqrt(1 - ECCENTRICITY_SQUARED * up[:, 2:] ** 2)
    return up * radius_m * (1, 1, 1 - ECCENTRICITY_SQUARED), up


def middle_of(degrees: Floats) -> Origin:
    """A real point near the median, which a stray fix on another continent cannot move."""
    (globe, _), (longitude, latitude) = on_the_globe(degrees), np.radians(degrees[:, :2]).T
    _, distinct = np.unique(longitude + 1j * latitude, return_index=True)
    middle = distinct[np.linalg.norm(globe[distinct] - np.median(globe[distinct], axis=0), axis=1).argmin()]
    return float(degrees[middle, 0]), float(degrees[middle, 1])


def from_degrees(degrees: Floats, origin: Origin | None = None) -> Floats:
    """Rows of longitude, latitude and height become metres from the origin, or the middle of the line."""
    return np.column_stack([to_metres(degrees, origin or middle_of(degrees)), degrees[:, 2]])


def to_metres(degrees: Floats, origin: Origin) -> Floats:
    """Rows of longitude and latitude become east and north, keeping their bearing and distance."""
    centre, east, north, _ = _frame_at(origin)
    offsets = on_the_globe(degrees)[0] - centre
    bearings, distances = np.arctan2(offsets @ north, offsets @ east), np.linalg.norm(offsets, axis=1)
    return np.column_stack([distances * np.cos(bearings), distances * np.sin(bearings)])


def to_degrees(metres: Floats, origin: Origin) -> Floats:
    """The inverse of `to_metres`, to within a centimetre at 100 km."""
    centre, east, north, up = _frame_at(origin)
    # The ground falls away from the origin's level by the Earth's curvature, which differs each way.
    flattening = 1 - ECCENTRICITY_SQUARED * up[2] ** 2
    east_radius_m = EQUATOR_M / np.sqrt(flattening)
    north_radius_m = east_radius_m * (1 - ECCENTRICITY_SQUARED) / flattening
    easts, norths = metres[:, :1], metres[:, 1:2]
    drops = easts**2 / (2 * east_radius_m) + norths**2 / (2 * north_radius_m)
    level = np.sqrt((1 - drops**2 / np.maximum(easts**2 + norths**2, 1.0)).clip(0.0))
    x, y, z = (centre + level * (easts * east + norths * north) - drops * up).T
    latitude = np.arctan2(z, (1 - ECCENTRICITY_SQUARED) * np.hypot(x, y))
    return np.asarray(np.degrees(np.column_stack([np.arctan2(y, x), latitude])))


def degrees_from(metres: Floats, origin: Origin) -> Floats:
    """Like `to_degrees`, but as offsets from the origin, which do not jump at the date line."""
    return np.asarray((to_degrees(metres, origin) - origin + 180) % 360 - 180)


def _frame_at(origin: Origin) -> tuple[Floats, Floats, Floats, Floats]:
    """Its place on the globe, and the ways east, north and up."""
    (centre,), (up,) = on_the_globe(np.array([origin]))
    longitude = np.radians(origin[0])
    east = np.array([-np.sin(longitude), np.cos(longitude), 0.0])
    return centre, east, np.cross(up, east), up


def check_counts(path: Path, points: int, max_points: int, lines: int = 1) -> None:
    if points > max_points:
        raise UserError(f"{path}: more than the limit of {max_points:,} points")
    if lines > MAX_LINES:
        raise UserError(f"{path}: more than the limit of {MAX_LINES:,} separate lines")


def known_heights(heights: Floats, place: Place) -> Floats:
    """Heights beyond the limit become NaN, since receivers write values like -32768 for "unknown".

    If most are beyond it, and they vary, they are no such marker and the file is refused.
    """
    beyond = np.abs(heights) > MAX_HEIGHT_M
    if beyond.sum() > (np.abs(heights) <= MAX_HEIGHT_M).sum() and np.ptp(heights[beyond].clip(-1e9, 1e9)):
        raise UserError(
            f"{place(int(beyond.argmax()))}: the height is beyond the limit of {MAX_HEIGHT_M:,.0f} m"
        )
    return np.where(beyond, np.nan, heights)


def choose(path: Path, surveys: Sequence[Survey], wanted: int | None, notes: list[str]) -> Survey:
    """The line with this number, or else the longest."""
    lengths = [survey.length_m for survey in surveys]
    longest = sorted(range(len(surveys)), key=lambda index: -lengths[index])
    listing = ", ".join(
        f"{index + 1} ({f'{surveys[index].name!r}, ' * bool(surveys[index].name)}{lengths[index]:,.0f} m)"
        for index in sorted(longest[:LISTED_LINES])
    ) + ", ..." * (len(surveys) > LISTED_LINES)
    if wanted is not None and not 1 <= wanted <= len(surveys):
        raise UserError(f"{path}: there is no line {wanted}. Choose from: {listing}")
    if wanted is None and len(surveys) > 1:
        notes.append(
            f"Took the longest of {len(surveys):,} lines, number {longest[0] + 1}. "
            f"`rampage track import --line N` chooses from: {listing}"
        )
    return surveys[longest[0] if wanted is None else wanted - 1]
