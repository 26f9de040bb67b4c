"""Outlines become valid polygons, even those that the edge of the map has cut open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from components.track import Floats
from game.tracks.formats.survey import length_of
from game.tracks.maps.features import Rings

LEAST_AREA_M2 = 1.0
MOST_OPEN_LINES = 200
EDGE_M = 300.0  # a line that ends this near the map's edge was cut by it
CLEARER = 2.0  # how many times emptier one side of a shore must be, to be taken as the inside


@dataclass(frozen=True, slots=True)
class Extent:
    """What the map covers, and where in that there are streets and buildings."""

    box: tuple[float, float, float, float]  # west, south, east, north
    built: Floats


def ring_polygons(ring: Floats) -> list[Rings]:
    """What one outline encloses. It may cross itself."""
    return _as_rings(_enclosed(ring))


def polygons(outer: Sequence[Floats], inner: Sequence[Floats], extent: Extent, is_town: bool) -> list[Rings]:
    """What a multipolygon's ways enclose, as far as those that the map has can tell."""
    import shapely

    (rings, shores), (holes, cut_holes) = _merged(outer), _merged(inner)
    shapes = [*map(_enclosed, rings)]
    if 0 < len(shores) <= MOST_OPEN_LINES:
        side = _side_of(shores, extent, is_town)
        shapes += map(_enclosed, _closed_up(shores)) if side is None else [side]
    if len(cut_holes) <= MOST_OPEN_LINES:
        holes += _closed_up(cut_holes)
    # Largest first, so that a pond on an island in a lake is water again.
    layers = [(shape, True) for shape in shapes] + [(_enclosed(hole), False) for hole in holes]
    layers.sort(key=lambda layer: -layer[0].area)
    if len(layers) > 50:  # each step costs as much as the whole
        filled, cut = ([shape for shape, fills in layers if fills == wanted] for wanted in (True, False))
        return _as_rings(shapely.union_all(filled).difference(shapely.union_all(cut)))
    return _as_rings(
        reduce(
            lambda whole, layer: whole | layer[0] if layer[1] else whole - layer[0], layers, shapely.Polygon()
        )
    )


def _enclosed(ring: Floats) -> Any:
    import shapely

    if len(ring) < 3:
        return shapely.Polygon()
    if (shape := shapely.Polygon(ring)).is_valid:
        return shape
    if _is_scribble(ring):
        return shapely.Polygon()
    return shapely.make_valid(shape, method="structure", keep_collapsed=False)


def _is_scribble(line: Floats) -> bool:
    """Untangling costs as much as the line has crossings, and a long one in a small box has millions."""
    return bool(len(line) > 30 and length_of(line) > 30 * np.ptp(line, axis=0).max())


def _as_rings(shape: Any) -> list[Rings]:
    import shapely

    parts = [shape] if shape.geom_type == "Polygon" else shapely.get_parts(shape)
    return [
        [shapely.get_coordinates(ring) for ring in (part.exterior, *part.interiors)]
        for part in parts
        if part.area >= LEAST_AREA_M2
    ]


def _merged(lines: Sequence[Floats]) -> tuple[list[Floats], list[Floats]]:
    """The rings that these make end to end, and what is left open."""
    import shapely

    rings = [line for line in lines if (line[0] == line[-1]).all()]
    rest = shapely.MultiLineString([line for line in lines if (line[0] != line[-1]).any()])
    merged = shapely.get_parts(shapely.line_merge(rest))
    rings += [shapely.get_coordinates(line) for line in merged if line.is_closed]
    return rings, [shapely.get_coordinates(line) for line in merged if not line.is_closed]


def _side_of(shores: list[Floats], extent: Extent, is_town: bool) -> Any:
    """Lines that cross the whole map cut it into an inside and an outside.

    Nothing says which is which, but lakes and woods have fewer streets, and towns more.
    The inside is returned, or None if that does not settle it.
    """
    import shapely

    box = shapely.box(*extent.box)
    ends = shapely.points([shore[row] for shore in shores for row in (0, -1)])
    if box.buffer(-EDGE_M).intersects(ends).any() or any(map(_is_scribble, shores)):
        return None
    lines = [
        shapely.LineString([_outside(each[0], extent), *each, _outside(each[-1], extent)]) for each in shores
    ]
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all([box.exterior, *lines])]))
    spots = shapely.point_on_surface(faces)
    faces, spots = faces[box.contains(spots)], spots[box.contains(spots)]
    if not 1 < len(faces) <= MOST_OPEN_LINES:
        return None
    # A face is on the first one's side if the way between them crosses an even number of shores.
    whole = shapely.union_all(lines)
    crossings = shapely.intersection(shapely.shortest_line(spots[0], spots[1:]), whole)
    is_odd = np.append(False, shapely.get_num_coordinates(crossings) % 2 == 1)
    sides = [shapely.union_all(faces[is_odd == wanted]) for wanted in (False, True)]
    if not all(side.area for side in sides):
        return None
    one, other = ((shapely.contains_xy(side, *extent.built.T).sum() + 1) / side.area for side in sides)
    if max(one, other) < CLEARER * min(one, other):
        return None
    return sides[int((other < one) != is_town)]


def _outside(end: Floats, extent: Extent) -> Floats:
    """Straight out past the nearest edge, unless it is outside already."""
    margins = np.concatenate([end - extent.box[:2], extent.box[2:] - end])
    edge = int(margins.argmin())
    return np.asarray(end + np.eye(2)[edge % 2] * (1 if edge > 1 else -1) * max(margins[edge] + 1.0, 0.0))


def _closed_up(lines: list[Floats]) -> list[Floats]:
    """Each end is joined to the nearest that is free, as a river's two banks are across the river."""
    ends = np.array([complex(*line[row]) for line in lines for row in (0, -1)])
    ones, others = np.triu_indices(len(ends), 1)
    partners: dict[int, int] = {}
    for pair in np.abs(ends[ones] - ends[others]).argsort().tolist():
        one, other = int(ones[pair]), int(others[pair])
        if one not in partners and other not in partners:
            partners |= {one: other, other: one}
    rings, left = [], set(range(len(lines)))
    while left:
        end, parts = 2 * min(left), []
        while end // 2 in left:
            left.remove(end // 2)
            parts.append(lines[end // 2][:: -1 if end % 2 else 1])
            end = partners[end ^ 1]
        rings.append(np.concatenate(parts))
    return rings
