"""The map's other streets: their paving, the barriers that close them, and signs with their names."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import shapely
from pyglm.glm import dvec2
from shapely.geometry.base import BaseGeometry

from components.place import Sign
from components.track import Floats, Ribbon, Solid
from game.tracks.maps.features import Way
from game.tracks.maps.following import Following
from game.tracks.maps.rules import place_rules
from game.tracks.places.shapes import raised, sheet_triangles
from systems.arrays import rightward, slope, unit
from systems.road.margins import gaps_to_road, verge_line

STEP_M, ABOVE_M, LEVEL_ENOUGH = 5.0, 0.22, 0.9
SHORTEST_M, CLOSED_AT_M, LEAST_TURN, MOST_STEP_M = 14.0, 3.0, 0.45, 2.5
CLOSURE_M, NAMED_FOR_M, PLACE_WITHIN_M, SIGN_GAP_M = 1.1, 50.0, 350.0, 0.9


def side_streets(streets: Sequence[Way], taken: BaseGeometry) -> list[tuple[Floats, float]]:
    """Each one's line and width, where the race's road has not taken its place."""
    found, near = [], shapely.buffer(taken, place_rules().streets_within_m, quad_segs=2)
    shapely.prepare(near)
    for street in (each for each in streets if not (each.is_tunnel or each.is_bridge)):
        line: BaseGeometry = shapely.LineString(street.line)
        line = line if near.contains(line) else shapely.intersection(line, near)
        is_cut = taken.intersects(line)
        for part in shapely.get_parts(shapely.difference(line, taken) if is_cut else line):
            points = shapely.get_coordinates(shapely.segmentize(part, STEP_M))
            runs_beside = is_cut and shapely.dwithin(taken, shapely.points(points), street.width_m).all()
            if part.length > SHORTEST_M * is_cut and len(points) > 1 and not runs_beside:
                found.append((points, street.width_m))
    return found


def paving(streets: Sequence[tuple[Floats, float]], ground_at: Callable[[Floats], Floats]) -> Floats:
    plans = [np.empty((0, 3, 3))]
    for line, width_m in streets:
        right = rightward(unit(slope(line, 1.0, False))) * (width_m / 2)
        plans.append(sheet_triangles(raised(np.stack([line - right, line + right], axis=1), np.array(0.0))))
    corners = np.concatenate(plans)
    corners[..., 1] = ground_at(corners[..., ::2]) + ABOVE_M
    normals = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    return np.asarray(corners[normals[:, 1] > LEVEL_ENOUGH])  # elsewhere the race's road has cut it away


def closures(
    streets: Sequence[tuple[Floats, float]],
    ribbon: Ribbon,
    taken: BaseGeometry,
    ground_at: Callable[[Floats], Floats],
) -> tuple[Floats, list[Solid]]:
    """Across each street that joins the road, rather than passing over or under it."""
    found, solids = [], []
    for line, width_m in streets:
        for end, inner in (line[0], line[1]), (line[-1], line[-2]):
            if not taken.dwithin(shapely.Point(end), 0.5):
                continue
            away, row = unit(inner - end), np.square(ribbon.centre[:, ::2] - end).sum(axis=1).argmin()
            spot = end + away * CLOSED_AT_M
            height_m, across = float(ground_at(spot[None])[0]), rightward(away[None])[0] * (width_m / 2)
            is_clear = gaps_to_road(ribbon, np.array([spot - across, spot + across]), 2.0).min() > 0.5
            is_level = abs(height_m - ribbon.centre[row, 1]) < MOST_STEP_M
            if is_clear and is_level and abs(away @ rightward(ribbon.ahead[[row]])[0]) > LEAST_TURN:
                found.append((spot[0], height_m + ABOVE_M, spot[1], *away, width_m))
                solids.append(
                    Solid(
                        dvec2(*spot - across),
                        dvec2(*spot + across),
                        0.3,
                        height_m - 2.0,
                        height_m + CLOSURE_M,
                        True,
                    )
                )
    return np.array(found).reshape(-1, 6), solids


def signs(
    ribbon: Ribbon, following: Following, streets: Sequence[Way], places: Sequence[tuple[float, float, str]]
) -> Iterator[Sign]:
    """Where the road comes nearest to a place, and where it has turned into another street."""
    names = np.array([*(each.name for each in streets), ""])[following.street]
    wanted, last, ahead = [], "", round(NAMED_FOR_M / ribbon.step_m)
    for x, z, name in places:
        gaps_m = np.hypot(*(ribbon.centre[:, ::2] - (x, z)).T)
        wanted += [(int(gaps_m.argmin()), name, True)] * bool(name and gaps_m.min() < PLACE_WITHIN_M)
    for row in range(0, len(names) - ahead, 5):
        if names[row] not in ("", last) and (names[row : row + ahead] == names[row]).mean() > 0.7:
            wanted.append((row + ahead // 2, last := str(names[row]), False))
    (edge, outward), taken = verge_line(ribbon, 1), following.tunnel | ribbon.bridge
    apart = round(place_rules().sign_every_m / ribbon.step_m / 2)
    for first, text, is_place in wanted:
        for row in (first + np.flatnonzero(~taken[first : first + 2 * apart])[:1]).tolist():
            taken[max(row - apart, 0) : row + apart] = True
            x, y, z = (edge[row] + outward[row] * SIGN_GAP_M).tolist()
            yield Sign(text, (x, y, z), (float(ribbon.ahead[row, 0]), float(ribbon.ahead[row, 1])), is_place)
