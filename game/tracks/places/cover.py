"""What covers the ground: its colour, and what may grow on it."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from components.theme import Scatter
from components.track import Flags, Floats, Ribbon
from game.tracks.maps.record import Surroundings
from game.tracks.maps.rules import place_rules
from systems.arrays import blur, noise, smoothstep

ROUND_HOUSES_M, TREE_M, FIELD_M = 26.0, 4.0, (210.0, 130.0)
PAVEMENT_WITHIN_M = 45.0
TINT = 225  # of 255, so that the theme's own patches still show


class Cover:
    def __init__(self, found: Surroundings, areas: np.ndarray, is_farmed: bool, seed: int) -> None:
        """`is_farmed` fills what the map leaves open with fields."""
        self._rules, self._has_map = place_rules().covers, found.has_map
        self._is_farmed, self._seed = is_farmed, seed
        names = list(self._rules)
        largest_first = np.argsort(-shapely.area(areas))
        self._areas = [(areas[each], names.index(found.areas[each].cover)) for each in largest_first]
        self._town = self._bare = shapely.STRtree([])

    def build_on(self, buildings: np.ndarray, quays: BaseGeometry, bare: list[BaseGeometry]) -> None:
        quayside = shapely.points(shapely.get_coordinates(quays.simplify(3.0).segmentize(ROUND_HOUSES_M)))
        self._town = shapely.STRtree(np.append(buildings, np.asarray(quayside)))
        self._bare = shapely.STRtree([*buildings, *shapely.get_parts(quays), *bare])

    def tints(self, points: Floats) -> np.ndarray:
        kinds, plots = self._kinds(points.reshape(-1, 2))
        tints = np.zeros((len(kinds), 4), dtype=np.uint8)
        for number, cover in enumerate(self._rules.values()):
            if cover.colours:
                shades = np.array([(*each, TINT) for each in cover.colours])
                tints[kinds == number] = shades[plots[kinds == number] % len(shades)]
        return tints.reshape(*points.shape[:-1], 4)

    def verge_tints(self, ribbon: Ribbon) -> np.ndarray:
        """In a town, a verge is a pavement."""
        is_built = np.zeros(len(ribbon.centre))
        is_built[self._near_town(ribbon.centre[:, ::2], PAVEMENT_WITHIN_M)] = 1.0
        share = smoothstep(0.3, 0.6, blur(is_built, PAVEMENT_WITHIN_M / ribbon.step_m, ribbon.closed))
        return np.column_stack(
            [np.tile(self._rules["paved"].colours[0], (len(share), 1)), 255 * share]
        ).astype(np.uint8)

    def has_room(self, kind: Scatter, instances: Floats) -> Flags:
        """For a theme's scenery. The map's buildings take the place of its own."""
        plan, is_strewn = instances[:, :3:2], kind.placing in ("strewn", "blocks")
        if not (self._has_map or self._is_farmed):
            return np.ones(len(plan), dtype=bool)
        if self._has_map and (kind.square or (is_strewn and kind.solid_radius_m > 2.0)):
            return np.zeros(len(plan), dtype=bool)
        keep = np.ones(len(plan), dtype=bool)
        if kind.placing == "verge" and len(self._town):
            keep[self._near_town(plan, PAVEMENT_WITHIN_M)] = False
        elif is_strewn:
            shares = np.array([each.trees if is_tree(kind) else each.shrubs for each in self._rules.values()])
            keep = np.random.default_rng(self._seed).random(len(plan)) < shares[self._kinds(plan)[0]]
        keep[np.flatnonzero(keep)[self.built_on(plan[keep], 1.5 * is_strewn)]] = False
        return keep

    def built_on(self, points: Floats, margin_m: float) -> np.ndarray:
        """The numbers of those that are on a building, a street or a quay."""
        return np.unique(self._bare.query(shapely.points(points), "dwithin", margin_m)[0])

    def _near_town(self, points: Floats, within_m: float) -> np.ndarray:
        """The numbers of the points that are this near a building or a quay, with repeats."""
        return np.asarray(self._town.query(shapely.points(points), "dwithin", within_m)[0])

    def _kinds(self, points: Floats) -> tuple[np.ndarray, np.ndarray]:
        """Each point's cover, and a number for the plot that it is in. A smaller area lies over a larger."""
        names, (x, z) = list(self._rules), points.T
        kinds, plots = np.zeros(len(points), dtype=int), np.zeros(len(points), dtype=int)
        if self._is_farmed:
            column = np.floor((x + 0.3 * z) / FIELD_M[0])
            row = np.floor((z - 0.3 * x) / FIELD_M[1] + 0.37 * column)
            plots = (column * 7 + row * 13).astype(int) ** 2 // 5  # scrambled, to vary the fields' colours
            is_copse = noise(x / 240, z / 240, self._seed, 2) > 0.66
            kinds = np.where(is_copse, names.index("wood"), names.index("field"))
        if len(self._town):
            kinds[self._near_town(points, ROUND_HOUSES_M)] = names.index("town")
        order = x.argsort()
        sorted_x = x[order]
        for plot, (shape, kind) in enumerate(self._areas):
            west, north, east, south = shapely.bounds(shape)
            rows = order[slice(*sorted_x.searchsorted((west, east)))]
            rows = rows[(z[rows] >= north) & (z[rows] <= south)]
            rows = rows[shapely.contains_xy(shape, points[rows])]
            kinds[rows], plots[rows] = kind, plot
        return kinds, plots


def is_tree(kind: Scatter) -> bool:
    return kind.placing == "strewn" and kind.solid_height_m > TREE_M and kind.solid_radius_m < 1.0
