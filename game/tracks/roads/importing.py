"""A road file becomes a plan, and a report of what was changed on the way."""

import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from components.track import Floats
from game.base import tuning
from game.base.errors import UserError
from game.base.progress import OnProgress, part_of, unwatched
from game.base.words import counted, name_for
from game.tracks.formats.csv_file import read_csv
from game.tracks.formats.fit_file import read_fit
from game.tracks.formats.geojson_file import read_geojson
from game.tracks.formats.gpx_file import read_gpx
from game.tracks.formats.kml_file import read_kml
from game.tracks.formats.survey import Survey, choose
from game.tracks.formats.tcx_file import read_tcx
from game.tracks.layout.centreline import SAME_SPOT_M, check_length, check_points, trace
from game.tracks.layout.crossings import bridge_crossings, find_crossings, room_beside
from game.tracks.layout.ribbon import road_widths
from game.tracks.plan import Building, ControlPoint, LayoutError, LengthError, Plan
from game.tracks.roads import laps, parts, relief
from game.tracks.roads.course import HEIGHT, WIDTHS, Course, circuit, spots_of
from game.tracks.roads.figures import Importing, ImportOptions
from game.tracks.roads.heights import find_false_heights
from game.tracks.roads.placing import in_its_place, locality_of
from game.tracks.roads.repair import NOISE_INFLATES, Repair, TangleError
from systems.arrays import cross

ROAD_READERS = {
    **{".csv": read_csv, ".gpx": read_gpx, ".geojson": read_geojson, ".json": read_geojson},
    **{".kml": read_kml, ".kmz": read_kml, ".tcx": read_tcx, ".fit": read_fit},
}
MORE_SMOOTHING_M = (0.0, 6.0, 14.0, 28.0)  # tried in turn, until the road can be built
MOST_BOW_M = 3.0
EARTH_M = 4e7
LEAST_WIDTH = 0.8  # of what was asked for, where the road is squeezed
DEFAULT_OPTIONS = ImportOptions()


@dataclass(frozen=True, slots=True)
class Imported:
    plan: Plan
    notes: list[str]


def import_road(
    path: Path, options: ImportOptions = DEFAULT_OPTIONS, progress: OnProgress = unwatched
) -> Imported:
    building, figures = tuning.load("building", Building), tuning.load("importing", Importing)
    progress(0.0, "Reading the file")
    has_surroundings = bool(options.map or options.road is not None or options.heights)
    reading = part_of(progress, 0.0, 0.15 if has_surroundings else 0.6)
    if options.road is not None:
        from game.tracks.maps.named_road import road_named

        surveys = [road_named(path, options.road, reading)]
    else:
        surveys = ROAD_READERS[path.suffix.lower()](path, building.max_points, reading)
    notes: list[str] = []
    survey = choose(path, surveys, options.line, notes).scaled(options.scale)
    notes += [*survey.notes, *[f"Scaled it by {options.scale:g}"] * (options.scale != 1.0)]
    locality = locality_of(path, survey, options, part_of(progress, 0.15, 0.6)) if has_surroundings else None
    progress(0.6, "Cleaning the line")
    takes_heights = locality is not None and locality.has_heights and not survey.has_heights
    repair = Repair(
        building, figures, notes, ground=locality.road_heights if locality and takes_heights else None
    )
    notes += ["Took its heights from the tiles"] * takes_heights
    try:
        rows = _rows(survey, options, repair)
        if options.part_m is not None:
            rows = _part(rows, options.part_m, repair)
            options = replace(options, kind=options.kind or "stage")
        has_widths = survey.half_widths is not None
        plan = _as_surveyed(rows, options, repair) if has_widths and not takes_heights else None
        plan = plan or _repaired(rows, options, not has_widths, repair, part_of(progress, 0.7, 1.0))
    except LayoutError as error:
        hint = f". {notes[0]}" if options.line is None and surveys[1:] else ""
        raise _refusal(path, error, survey, options, repair, hint) from None
    name = name_for(path, options.name, survey.name)
    if options.part_m is not None and options.name is None:
        first_km, last_km = (round(min(each, survey.length_m) / 1000, 1) for each in options.part_m)
        name = f"{name[:60]}, km {first_km:g} to {last_km:g}"
    plan = in_its_place(replace(plan, name=name), survey, options, repair, locality)
    return Imported(replace(plan, reverse=runs_backward(path, plan, options.direction)), notes)


def _refusal(
    path: Path, error: LayoutError, survey: Survey, options: ImportOptions, repair: Repair, hint: str
) -> UserError:
    if isinstance(error, TangleError):
        error.point = int(np.abs(spots_of(survey.points) - error.spot).argmin())
    shortest_m, longest_m = repair.building.length_m
    is_whole = options.part_m is None
    is_resized = is_whole and isinstance(error, LengthError) and shortest_m <= survey.length_m <= longest_m
    cause = f"once it is cleaned up, {error}" if is_resized else str(error)
    message = f"{path if error.point is None else survey.place(error.point)}: {cause}"
    if isinstance(error, LengthError) and error.length_m > longest_m:
        legs = parts.legs_of(
            min(parts.ridden(survey.points, repair.figures).length_m, EARTH_M), repair.figures
        )
        advice = f"Import a stretch, in km, with `rampage track import --part {parts.as_flag(legs[0])}`"
        return parts.TooLongError(f"{message}. {advice}{hint}", legs)
    width_m = None if survey.half_widths is None else float(np.median(survey.half_widths.sum(axis=1)))
    if scale := parts.likely_scale(survey.length_m, width_m, shortest_m, repair.building.width_m[0]):
        message += (
            f". If it is a model, enlarge it with `rampage track import --scale {scale * options.scale:g}`"
        )
    return UserError(message + hint)


def _rows(survey: Survey, options: ImportOptions, repair: Repair) -> Floats:
    """A course's rows, with any missing or false heights filled in from their neighbours."""
    rows = np.column_stack([survey.points, np.empty((len(survey.points), 2))])
    rows[:, WIDTHS] = (options.width_m or repair.figures.width_m) / 2
    if survey.half_widths is not None and options.width_m is None:
        rows[:, WIDTHS] = survey.half_widths
    check_points(rows[:, :2], rows[:, WIDTHS], repair.building)
    known = np.flatnonzero(~np.isnan(rows[:, HEIGHT]))
    along_m = Course(rows, closed=False).along_m
    if 0 < len(known) < len(rows):
        repair.notes.append(f"Filled in the height of {counted(len(rows) - len(known), 'point')}")
    if (false := find_false_heights(along_m[known], rows[known, HEIGHT])).any():
        repair.notes.append(f"Replaced {counted(int(false.sum()), 'false height')}")
    known = known[~false]
    rows[:, HEIGHT] = np.interp(along_m, along_m[known], rows[known, HEIGHT]) if len(known) else 0.0
    return rows


def _part(rows: Floats, part_m: parts.Part, repair: Repair) -> Floats:
    line = parts.ridden(rows, repair.figures)
    first_km, last_km, whole_km = (min(each, line.length_m) / 1000 for each in (*part_m, line.length_m))
    repair.notes.append(f"Took the part from {first_km:,.1f} to {last_km:,.1f} km, of {whole_km:,.1f} km")
    return parts.cut(line, part_m)


def _as_surveyed(rows: Floats, options: ImportOptions, repair: Repair) -> Plan | None:
    """A centre line with widths is kept as it is, unless it is too sparse or too rough to ride."""
    building, figures = repair.building, repair.figures
    line = Course(rows[np.append(True, np.abs(np.diff(spots_of(rows))) > SAME_SPOT_M)], closed=False)
    if line.length_m > NOISE_INFLATES * building.length_m[1]:
        check_length(line.length_m, building)
    if line.cells < 2:
        return None
    if options.kind == "circuit" or (options.kind is None and laps.ends_meet(line, figures)):
        line = circuit(line.rows[:-1] if abs(line.spots[-1] - line.spots[0]) <= SAME_SPOT_M else line.rows)
    heights: list[float | None] = [None] * len(line.rows)
    if is_hilly := bool(np.ptp(line.rows[:, HEIGHT])):
        even = line.evenly(figures.step_m)
        smooth, _ = relief.rideable_heights(even, figures)
        heights = (
            np.interp(line.along_m, np.linspace(0, line.length_m, len(smooth)), smooth).round(2).tolist()
        )
    points = tuple(
        ControlPoint(x, y, (left, right), height)
        for (x, y, _, left, right), height in zip(line.rows.tolist(), heights, strict=True)
    )
    plan = _plan(points[:-1] if line.closed else points, line.closed, building.surveyed_easing_m, building)
    try:
        if _most_bow_m(line) > MOST_BOW_M:
            raise LayoutError("its points are too far apart to follow as a curve")
        _check_buildable(plan, building, least_share=0.0)
    except LayoutError as error:
        repair.notes.append(f"Reshaped it, although it has widths: {_cause(error)}")
        return None
    repair.notes.append("Kept its shape and widths" + (", and smoothed its height" if is_hilly else ", flat"))
    return plan


def _most_bow_m(line: Course) -> float:
    """About how far a curve through the points would stray from the legs between them."""
    legs = np.diff(line.spots)
    legs = np.append(legs, legs[0]) if line.closed else legs
    before, after = np.abs(legs[:-1]), np.abs(legs[1:])
    turns = np.abs(np.angle(legs[1:] * legs[:-1].conjugate()))
    return float((turns * np.maximum(before, after) ** 2 / (before + after) / 4).max())


def _repaired(
    rows: Floats, options: ImportOptions, is_banked: bool, repair: Repair, progress: OnProgress
) -> Plan:
    cleaned = repair.clean(rows, options.kind)
    faults: list[LayoutError] = []
    for more_m in MORE_SMOOTHING_M:
        notes = [f"Smoothed it over a further {more_m:.0f} m, to untangle it"] if more_m else []
        attempt = replace(repair, notes=notes)
        try:
            points = attempt.shape(
                replace(cleaned, smoothing_m=cleaned.smoothing_m + more_m), is_banked, progress
            )
            plan = _plan(points, cleaned.course.closed, repair.figures.easing_m, repair.building)
            _check_buildable(plan, repair.building, LEAST_WIDTH)
        except TangleError as error:
            faults.append(error)
        except LayoutError as error:
            if isinstance(error, LengthError) and not faults:
                raise
            # The plan's points are not the file's, so the fault is reported for the road as a whole.
            faults.append(LayoutError(f"no road could be made of it: {_cause(error)}"))
        else:
            repair.notes.extend(attempt.notes)
            return replace(plan, has_own_easing=plan.easing_m != repair.building.drawn_easing_m)
    raise faults[0]


def _cause(error: LayoutError) -> str:
    """Without the place and the advice, which are for a track file's author."""
    return str(error).replace(" here", "").split(". ")[0]


def _plan(points: tuple[ControlPoint, ...], closed: bool, easing_m: float, building: Building) -> Plan:
    seed = zlib.crc32(repr([(round(point.x), round(point.y)) for point in points[:9]]).encode())
    return Plan("", closed, building.default_theme, seed, points, easing_m, building.run_off_m)


def _check_buildable(plan: Plan, building: Building, least_share: float) -> None:
    line = trace(plan, building)
    crossings = find_crossings(line)
    line = bridge_crossings(line, crossings, building)
    _, road = road_widths(line, room_beside(line, crossings))
    kept = (road / line.half_widths).min(axis=1)
    if kept.min() < least_share:
        raise LayoutError("the road runs into itself here", int(line.source[kept.argmin()]))


def runs_backward(path: Path, plan: Plan, direction: str) -> bool:
    if direction in ("forward", "reverse"):
        return direction == "reverse"
    if not plan.closed:
        raise UserError(f"{path}: this is a stage, so its direction is forward or reverse, not {direction}")
    corners = np.array([(point.x, point.y) for point in plan.points])
    is_clockwise = cross(corners, np.roll(corners, -1, axis=0)).sum() < 0.0
    return bool(is_clockwise != (direction == "clockwise"))
