"""An imported road gets its theme, its own land, and whatever a map and height tiles say is round it."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from game.base.errors import UserError
from game.base.progress import OnProgress
from game.tracks.formats.survey import Survey, distances_along
from game.tracks.layout.centreline import trace
from game.tracks.maps import record
from game.tracks.maps.climate import choose_theme
from game.tracks.maps.rules import place_rules
from game.tracks.plan import Plan
from game.tracks.roads.figures import ImportOptions
from game.tracks.roads.repair import Repair

if TYPE_CHECKING:
    from game.tracks.maps.locality import Locality

TOWN_CELL_M, SEASIDE_M = 40.0, 600.0


def locality_of(path: Path, survey: Survey, options: ImportOptions, progress: OnProgress) -> "Locality":
    from game.tracks.maps.locality import Locality  # it needs shapely and osmium, which are slow to import

    if survey.origin is None:
        raise UserError(
            f"{path}: it has no latitudes and longitudes, so no map or heights can be laid round it"
        )
    line = survey.points[:, :2]
    if options.part_m is not None:
        along_m = distances_along(line)
        first, last = along_m.searchsorted(np.multiply(options.part_m, (0.9, 1.3)))  # noise lengthens a ride
        line = line[max(min(first, len(line) - 1) - 1, 0) : last + 2]
    map_file = path if options.road is not None else options.map
    return Locality(survey.origin, line, map_file, options.heights, progress)


def in_its_place(
    plan: Plan, survey: Survey, options: ImportOptions, repair: Repair, locality: "Locality | None"
) -> Plan:
    rules, line = place_rules(), trace(plan, repair.building)
    has_heights = survey.has_heights or repair.ground is not None
    found = record.Surroundings()
    if locality is not None:
        found = locality.surroundings(
            repair.frame, np.insert(line.plan, 1, line.height, axis=1), repair.notes
        )
        plan = replace(plan, surroundings=record.as_text(found), credit=rules.credit * found.has_map)
    if plan.surroundings or (has_heights and survey.half_widths is None):
        is_steep = np.ptp(line.height) >= rules.hillside.least_rise_m
        run_off_m = rules.run_off_m if found.has_map or is_steep else plan.run_off_m
        plan = replace(plan, has_own_land=True, run_off_m=run_off_m)
    zero_m = repair.frame.shift[2]
    houses = {_cell(record.line_of(each.rings[0][:8])[0]) for each in found.buildings}
    built_share = float(np.mean([_cell(each) in houses for each in line.plan[::10]]))
    is_seaside = found.sea_level_m is not None and line.height.min() < found.sea_level_m + SEASIDE_M
    latitude = survey.origin and survey.origin[1]
    choice = choose_theme(latitude, line.height + zero_m if has_heights else None, built_share, is_seaside)
    if options.theme is not None:
        return replace(plan, theme=options.theme)
    if choice.theme != plan.theme:
        repair.notes.append(f"Chose the theme {choice.theme}, from its height, its climb and its latitude")
    snow_line_m = choice.snow_line_m and round(choice.snow_line_m - zero_m)
    return replace(plan, theme=choice.theme, snow_line_m=snow_line_m)


def _cell(spot: np.ndarray) -> tuple[int, ...]:
    return tuple((spot // TOWN_CELL_M).astype(int).tolist())
