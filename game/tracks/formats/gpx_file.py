"""GPX 1.0 and 1.1: recorded tracks and planned routes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import accumulate, pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

import numpy as np

from game.base.errors import UserError
from game.base.progress import OnProgress
from game.base.words import counted, tidy_name
from game.tracks.formats.survey import Survey, check_counts, check_height, from_degrees

PAUSE_M = 500.0  # a track's segments are one road across a gap of up to this: a pause, or a tunnel
MAX_DEPTH = 1000
PROGRESS_TAGS = 20_000
COUNTED = re.compile(r"<(?:\w+:)?(gpx|trkpt|rtept|wpt|trkseg|rte)\b")


def read_gpx(path: Path, text: str, max_points: int, progress: OnProgress) -> list[Survey]:
    tags = Counter(tag[1] for tag in COUNTED.finditer(text))
    check_counts(path, tags["trkpt"] + tags["rtept"] + tags["wpt"], max_points, tags["trkseg"] + tags["rte"])
    if declared := re.search(r"<!(ENTITY|DOCTYPE[^>\[]{0,400}\[)", text):
        line = text.count("\n", 0, declared.start()) + 1
        raise UserError(f"{path}, line {line}: it declares XML entities, which GPX never needs")
    if not tags["gpx"]:
        raise UserError(f"{path}: not a GPX file: it has no <gpx> element")
    gpx, surveys = _parse(path, text, progress), list[Survey]()
    progress(0.7, "Measuring the road")
    title = gpx.findtext("{*}metadata/{*}name") or gpx.findtext("{*}name")
    for kind, tag in ("track", "trk"), ("route", "rte"):
        for number, road in enumerate(gpx.iterfind("{*}" + tag), 1):
            segments = road.findall("{*}trkseg") if kind == "track" else [road]
            parts = [segment.findall(f"{{*}}{tag}pt") for segment in segments]
            surveys += _unbroken(f"{path}, {kind} {number}", road.findtext("{*}name") or title, parts)
    if not surveys:
        held = f", only {counted(tags['wpt'], 'waypoint')}" if tags["wpt"] else ""
        raise UserError(f"{path}: there is no track or route of two or more points in it{held}")
    return surveys


def _parse(path: Path, text: str, progress: OnProgress) -> Element:
    """Editors convert a file and leave its declaration, so one is believed only where UTF-8 does not fit."""
    if "\N{REPLACEMENT CHARACTER}" in (raw := path.read_bytes()).decode(errors="replace"):
        with suppress(ParseError, LookupError, ValueError):
            return _tree(path, BytesIO(raw), len(raw), progress)
    try:
        return _tree(path, StringIO(text.lstrip()), len(text), progress)
    except ParseError as error:
        raise UserError(f"{path}: not valid XML, or cut short: {error}") from None


def _tree(path: Path, file: BytesIO | StringIO, size: int, progress: OnProgress) -> Element:
    depth = 0
    for number, (event, element) in enumerate(iterparse(file, ("start", "end"))):
        if number % PROGRESS_TAGS == 0:
            progress(0.7 * file.tell() / size, "Reading the points")
        depth += 1 if event == "start" else -1
        root: Element = element  # it is the last to end
        if depth > MAX_DEPTH:
            raise UserError(f"{path}: not valid GPX: nested too deeply")
    return root


def _unbroken(label: str, name: str | None, segments: list[list[Element]]) -> Iterator[Survey]:
    def counting_from(first: int) -> Callable[[int], str]:
        return lambda row: f"{label}, point {first + row + 1}"

    points, place = [point for segment in segments for point in segment], counting_from(0)
    if len(points) < 2:
        return
    degrees = np.array([_position(point, place, row) for row, point in enumerate(points)])
    legs_m = np.hypot(*np.diff(from_degrees(degrees, place)[:, :2], axis=0).T)
    joins = accumulate(map(len, segments))
    breaks = [row for row in joins if 0 < row < len(points) and legs_m[row - 1] > PAUSE_M]
    for first, end in pairwise([0, *breaks, len(points)]):
        if end - first > 1:
            yield Survey(tidy_name(name), from_degrees(degrees[first:end], place), counting_from(first))


def _position(point: Element, place: Callable[[int], str], row: int) -> tuple[float, float, float]:
    def number(what: str, text: str | None) -> float:
        try:
            return float(text or "")
        except ValueError:
            problem = f"{text[:40]!r} is not a number" if text else "is missing"
            raise UserError(f"{place(row)}: the {what} {problem}") from None

    level = point.findtext(point.tag[: -len("trkpt")] + "ele", "").strip()
    height = check_height(number("height", level) if level else None, place, row)
    return number("longitude", point.get("lon")), number("latitude", point.get("lat")), height
