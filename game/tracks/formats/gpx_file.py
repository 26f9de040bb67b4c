"""GPX 1.0 and 1.1: recorded tracks and planned routes."""

from pathlib import Path

from game.base.errors import UserError
from game.base.files import read_bytes
from game.base.progress import OnProgress
from game.base.words import counted
from game.tracks.formats.pieces import Fix, Piece, pieces_of, surveys_of
from game.tracks.formats.survey import Survey, check_counts
from game.tracks.formats.xml_tree import Element, fix_of, read_xml

PROGRESS_POINTS = 5000


def read_gpx(path: Path, max_points: int, progress: OnProgress) -> list[Survey]:
    gpx, done = read_xml(path, read_bytes(path), "GPX", "gpx"), 0
    points, lines, waypoints = (
        sum(1 for _ in gpx.iter(*(f"{{*}}{tag}" for tag in tags)))
        for tags in (("trkpt", "rtept", "rpt"), ("trk", "trkseg", "rte"), ("wpt",))
    )
    check_counts(path, points + waypoints, max_points, lines)

    def fixes(segment: Element) -> list[Fix]:
        """Garmin puts the shape of the road after a route's point inside that point."""
        nonlocal done
        found = []
        for point in segment.iter("{*}trkpt", "{*}rtept", "{*}rpt"):
            if (done := done + 1) % PROGRESS_POINTS == 0:
                progress(0.2 + 0.7 * done / points, "Reading the points")
            height = next((each.text for each in point.iterchildren("{*}ele")), None)
            found.append(fix_of(path, point, point.get("lon"), point.get("lat"), height))
        return found

    title = gpx.findtext("{*}metadata/{*}name") or gpx.findtext("{*}name")
    families: dict[str, list[Piece]] = {"track": [], "route": []}
    for kind, tag in ("track", "trk"), ("route", "rte"):
        for number, road in enumerate(gpx.iterfind("{*}" + tag), 1):
            segments = [fixes(segment) for segment in road.findall("{*}trkseg") or [road]]
            families[kind] += pieces_of(
                f"{path}, {kind} {number}", road.findtext("{*}name") or title, segments
            )
    if not (surveys := surveys_of(*families.values())):
        held = f", only {counted(waypoints, 'waypoint')}" if waypoints else ""
        raise UserError(f"{path}: there is no track or route of two or more points in it{held}")
    return surveys
