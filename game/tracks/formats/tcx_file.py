"""TCX: the activities and courses of watches and bike computers."""

from pathlib import Path

from game.base.errors import UserError
from game.base.files import read_bytes
from game.base.progress import OnProgress
from game.tracks.formats.pieces import Fix, Piece, pieces_of, surveys_of
from game.tracks.formats.survey import Survey, check_counts
from game.tracks.formats.xml_tree import Element, fix_of, read_xml

PARTS = "LongitudeDegrees", "LatitudeDegrees", "AltitudeMeters"


def read_tcx(path: Path, max_points: int, progress: OnProgress) -> list[Survey]:
    tcx = read_xml(path, read_bytes(path), "TCX", "TrainingCenterDatabase")
    rides = list(tcx.iter("{*}Activity", "{*}Course"))
    points, tracks = (sum(1 for _ in tcx.iter(f"{{*}}{tag}")) for tag in ("Trackpoint", "Track"))
    check_counts(path, points, max_points, max(len(rides), tracks))
    pieces: list[Piece] = []
    for number, ride in enumerate(rides, 1):
        progress(0.3 + 0.6 * number / len(rides), "Reading the points")
        tracks_of_ride = [*ride.iterfind("{*}Track"), *ride.iterfind("{*}Lap/{*}Track")]
        segments = [
            [_fix(path, point) for point in each.iterfind("{*}Trackpoint")] for each in tracks_of_ride
        ]
        pieces += pieces_of(f"{path}, ride {number}", ride.findtext("{*}Name"), segments)
    if not pieces:
        raise UserError(
            f"{path}: there is no ride with two or more positions in it. Was it recorded indoors?"
        )
    return surveys_of(pieces)


def _fix(path: Path, point: Element) -> Fix:
    found = {part: each.text for part in PARTS for each in point.iter(f"{{*}}{part}")}
    return fix_of(path, point, *map(found.get, PARTS))
