"""GPX 1.0 and 1.1: recorded tracks and planned routes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import gpxpy
import numpy as np
from gpxpy.geo import Location
from gpxpy.gpx import GPX, GPXException, GPXTrack, GPXXMLSyntaxException

from game.base.errors import UserError
from game.base.progress import OnProgress, part_of
from game.base.words import counted, tidy_name
from game.tracks.formats.survey import Survey, check_counts, check_height, from_degrees

PAUSE_M = 500.0  # a track's segments are one road across a gap of up to this: a pause, or a tunnel
PIECE_CHARACTERS = 500_000
# Slow to parse, often malformed, and of no use to a race.
UNUSED = re.compile(r"<(time|sat|fix|hdop|vdop|pdop|speed|course|magvar|geoidheight)>[^<\n]{0,80}</\1>")


def read_gpx(path: Path, text: str, max_points: int, progress: OnProgress) -> list[Survey]:
    points = sum(text.count(f"<{tag}") for tag in ("trkpt", "rtept", "wpt"))
    check_counts(path, points, max_points, text.count("<trkseg") + text.count("<rte>"))
    gpx = _parse(path, text, part_of(progress, 0.0, 0.9))
    progress(0.9, "Measuring the road")
    lines: list[tuple[str, str | None, Sequence[Location]]] = []
    for number, track in enumerate(gpx.tracks, 1):
        lines += [(f"track {number}{part}", track.name, run) for part, run in _unbroken(track)]
    lines += [(f"route {number}", route.name, route.points) for number, route in enumerate(gpx.routes, 1)]
    surveys = [_survey(f"{path}, {label}", name or gpx.name, run) for label, name, run in lines if run[1:]]
    if not surveys:
        held = f", only {counted(len(gpx.waypoints), 'waypoint')}" if gpx.waypoints else ""
        raise UserError(f"{path}: there is no track or route of two or more points in it{held}")
    return surveys


def _parse(path: Path, text: str, progress: OnProgress) -> GPX:
    if declared := re.search(r"<!(ENTITY|DOCTYPE[^>\[]{0,400}\[)", text):
        line = text.count("\n", 0, declared.start()) + 1
        raise UserError(f"{path}, line {line}: it declares XML entities, which GPX never needs")
    if not re.search(r"<gpx\b", text):
        raise UserError(f"{path}: not a GPX file: it has no <gpx> element")
    text = UNUSED.sub("", text.lstrip())
    try:
        # If a piece fails, the whole file says where its mistake is, if it has one.
        with suppress(GPXXMLSyntaxException, IndexError):
            return _parse_in_pieces(text, progress)
        return gpxpy.parse(text)
    except GPXXMLSyntaxException as error:
        raise UserError(f"{path}: not valid XML, or cut short: {error.__cause__}") from None
    except (GPXException, ValueError) as error:
        raise UserError(f"{path}: not valid GPX: {tidy_name(str(error))}") from None
    except RecursionError:
        raise UserError(f"{path}: not valid GPX: nested too deeply") from None


def _parse_in_pieces(text: str, progress: OnProgress) -> GPX:
    """gpxpy reports no progress, so a long recording is cut between points, and joined up again."""
    root = re.search(r"<gpx\b[^>]*>", text)
    whole, start = GPX(), 0
    while start < len(text):
        progress(start / len(text), "Reading the points")
        end = cut if root and (cut := text.find("<trkpt", start + PIECE_CHARACTERS)) > 0 else len(text)
        opening = f"{root[0]}<trk><trkseg>" if root and start else ""
        piece = gpxpy.parse(opening + text[start:end] + "</trkseg></trk></gpx>" * (end < len(text)))
        if start:
            first, *later = piece.tracks[0].segments
            whole.tracks[-1].segments[-1].points += first.points
            whole.tracks[-1].segments += later
            whole.tracks += piece.tracks[1:]
            whole.routes += piece.routes
        else:
            whole = piece
        start = end
    return whole


def _unbroken(track: GPXTrack) -> Iterator[tuple[str, list[Location]]]:
    run: list[Location] = []
    label = ""
    for number, segment in enumerate(track.segments, 1):
        if run and segment.points and _is_break(run[-1], segment.points[0]):
            yield label, run
            run, label = [], f" from segment {number}"
        run += segment.points
    yield label, run


def _is_break(last: Location, first: Location) -> bool:
    is_finite = np.isfinite([last.latitude, last.longitude, first.latitude, first.longitude]).all()
    return bool(is_finite) and (last.distance_2d(first) or 0.0) > PAUSE_M


def _survey(label: str, name: str | None, points: Sequence[Location]) -> Survey:
    def place(row: int) -> str:
        return f"{label}, point {row + 1}"

    degrees = [
        (point.longitude, point.latitude, check_height(point.elevation, place, row))
        for row, point in enumerate(points)
    ]
    return Survey(tidy_name(name), from_degrees(np.array(degrees), place), place)
