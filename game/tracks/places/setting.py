"""Everything round a road whose land is its own, put together in the order in which a track is built."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from components.place import Front, Place
from components.theme import LandmarkKinds, Scatter, Theme
from components.track import Flags, Floats, Landmark, Patch, Ribbon, Sea, Solid, Terrain
from game.base.progress import OnProgress
from game.tracks.land.landmarks import fit_landmarks, footprint
from game.tracks.layout.centreline import Centreline
from game.tracks.maps import record
from game.tracks.maps.features import Way
from game.tracks.maps.following import SHORTEST_TUNNEL_M, follow
from game.tracks.maps.rules import place_rules
from game.tracks.places import streets
from game.tracks.places.cover import Cover, is_tree
from game.tracks.places.distance import far_land
from game.tracks.places.ground import Ground, slope_of
from game.tracks.places.land import Land
from game.tracks.places.retaining import COVER_M, Retaining
from game.tracks.places.shapes import corridor, edges_of, polygons_in, raised, shapes_of, triangles_of
from game.tracks.places.town import Roof, build_town
from game.tracks.places.waters import DEPTH_M, Waters
from game.tracks.plan import Building, Plan, Site
from systems.road.margins import gaps_to_road
from systems.rows import cell_numbers, runs_of

QUAY = 186, 178, 164
FARMED_BELOW = 0.02  # the slope of land that has fields wherever nothing else is known
TREE_GAP_M, MAPPED_TREE_GAP_M, TILE_M = 5.0, 1.5, 128.0


class Setting:
    """Call `tunnels`, `shape_land` and `build` in that order: each uses what the one before has stored."""

    def __init__(self, plan: Plan, building: Building) -> None:
        self._found = record.from_text(plan.surroundings) if plan.surroundings else record.Surroundings()
        self._seed, self.building = plan.seed, replace(building, skirt_m=place_rules().skirt_m)
        self._streets = [
            Way(record.line_of(each.line, 2), each.width_m, each.name, each.is_tunnel, each.is_bridge)
            for each in self._found.streets
        ]
        self.has_map = self._found.has_map
        self.solids: list[Solid] = []

    @property
    def sea(self) -> Sea | None:
        return None if (level_m := self._found.sea_level_m) is None else Sea(level_m, 1, (0.0, 0.0))

    def with_bridges(self, line: Centreline) -> Centreline:
        return replace(
            line, bridge=line.bridge | follow(line.plan, line.step_m, line.closed, self._streets).bridge
        )

    def tunnels(self, ribbon: Ribbon, kinds: LandmarkKinds) -> tuple[Landmark, ...]:
        following = follow(ribbon.centre[:, ::2], ribbon.step_m, ribbon.closed, self._streets)
        following.tunnel[ribbon.bridge] = False
        names, sites = [*(each.name for each in self._streets), ""], []
        for first, end in runs_of(following.tunnel).tolist():
            at_m, length_m = ribbon.start_m + first * ribbon.step_m, (end - first - 1) * ribbon.step_m
            name = names[following.street[(first + end) // 2]][:40].upper()
            sites += [Site("road_tunnel", at_m, 1, length_m, name)] * (length_m > SHORTEST_TUNNEL_M / 2)
        self._following, self._tunnels = following, fit_landmarks(ribbon, sites, kinds)
        self._is_roofed = _rows_of(ribbon, *self._tunnels)
        return self._tunnels

    def shape_land(
        self, ribbon: Ribbon, landmarks: Sequence[Landmark], theme: Theme, progress: OnProgress
    ) -> Terrain:
        found, on_ground = self._found, ~(self._following.tunnel | ribbon.bridge)
        on_ground |= on_ground.mean() < 0.05  # with so few rows to shape the land from, use them all
        self._ground = (
            Ground.surveyed(found.grids) if found.grids else Ground.made_up(ribbon, on_ground, self._seed)
        )
        areas = shapes_of([each.rings for each in found.areas])
        self._waters = Waters(found, areas, self._ground, ribbon)
        self._land = Land(ribbon, on_ground, self._ground, self.building)
        slope = slope_of(ribbon)
        around_m = self._ground.at(self._land.plan[:, 0, 0])
        is_flat = slope < FARMED_BELOW and float(np.ptp(around_m)) < place_rules().climate.flat_rise_m
        self._cover = Cover(found, areas, is_flat and not theme.relief.terrace_m, self._seed)
        roughness_m = 0.0 if self.has_map else theme.relief.roughness_m * min(2.0 * slope, 1.0)
        return self._land.shape(self._waters, landmarks, roughness_m, self._seed, progress)

    def build(self, ribbon: Ribbon, landmarks: Sequence[Landmark]) -> Place:
        found, land, waters = self._found, self._land, self._waters
        road = (
            corridor(ribbon, place_rules().pavement_m, ~self._is_roofed)
            if self.has_map
            else shapely.Polygon()
        )
        plots = [
            shapely.MultiPoint(footprint(ribbon, each)[:, ::2]).buffer(
                each.kind.depth_m / 2 + 2.0, quad_segs=2
            )
            for each in landmarks
            if each not in self._tunnels
        ]
        shapely.prepare(taken := shapely.union_all([road, *plots]))
        roofs = [
            Roof(corridor(ribbon, 1.0, _rows_of(ribbon, each)), _top_of(ribbon, each))
            for each in self._tunnels
        ]
        town = build_town(found.buildings, taken, roofs, self._level_at, self.sea is not None, self._seed)
        lanes = streets.side_streets(self._streets, road) if self.has_map else []
        closures, blocks = streets.closures(lanes, ribbon, road, self._level_at)
        self.solids = blocks + town.solids

        retaining = Retaining(ribbon, land)
        retaining.hold_the_road_up()
        is_free = ~(self._is_roofed | ribbon.bridge)
        for each in landmarks:
            is_free[max(each.rows.start - 15, 0) : each.rows.stop + 15] &= each in self._tunnels
        retaining.hold_the_hill_back(is_free, closures[:, :3:2])
        retaining.cover_tunnels(self._tunnels)
        quay_walls, quay_tops = self._quays()
        paved = [shapely.LineString(line).buffer(width_m / 2, quad_segs=1) for line, width_m in lanes]
        self._cover.build_on(town.shapes, waters.quays, [*paved, *(each.shape for each in waters.lakes)])
        tables = (
            np.concatenate([town.walls, quay_walls, *retaining.walls]),
            np.concatenate([town.roofs, quay_tops]),
            streets.paving(lanes, self._level_at),
            np.concatenate(retaining.banks),
            waters.surfaces(land.at, road),
            waters.boats(self._seed),
            closures,
        )
        walls, tops, paving, banks, water, boats, closed = (each.astype(np.float32) for each in tables)
        signs = tuple(streets.signs(ribbon, self._following, self._streets, found.places))
        far = far_land(ribbon, self._ground, land, waters, self._cover)
        tints = self._cover.tints(land.plan), self._cover.verge_tints(ribbon)
        return Place(walls, tops, paving, banks, water, boats, closed, signs, *tints, far)

    def scatter_of(self, theme: Theme) -> list[Scatter]:
        """The map says where the woods are, so they need no clearings, and may reach the road."""
        return [
            replace(each, clearings=0.0, road_gap_m=(TREE_GAP_M, each.road_gap_m[1]))
            if self.has_map and is_tree(each)
            else each
            for each in theme.scatter
        ]

    def has_room(self, kind: Scatter, instances: Floats) -> Flags:
        return self._cover.has_room(kind, instances)

    def mapped_trees(self, ribbon: Ribbon, theme: Theme) -> Iterator[Patch]:
        number = next((number for number, each in enumerate(theme.scatter) if is_tree(each)), None)
        plan = record.line_of(self._found.trees)
        if number is None or not len(plan):
            return
        plan = np.delete(plan, self._cover.built_on(plan, 0.5), axis=0)
        plan = plan[gaps_to_road(ribbon, plan, 2 * MAPPED_TREE_GAP_M) > MAPPED_TREE_GAP_M]
        sizes = np.random.default_rng(self._seed).uniform((0.55, 0.0, 0.0), (0.9, 6.28, 1.0), (len(plan), 3))
        instances = np.column_stack([raised(plan, self._land.at(plan)), sizes])
        tiles = cell_numbers(plan, TILE_M)
        models = theme.scatter[number].models
        for count, tile in enumerate(np.unique(tiles)):
            yield Patch(number, models[count % len(models)], instances[tiles == tile])

    def _level_at(self, points: Floats) -> Floats:
        """The height that things stand at: the terrain's, or a quay's, and never under the sea."""
        heights = self._land.at(points)
        if (sea_m := self._found.sea_level_m) is None:
            return heights
        is_on_quay = shapely.contains_xy(self._waters.quays, points[..., 0], points[..., 1])
        return np.where(is_on_quay, sea_m + place_rules().quay_m, np.maximum(heights, sea_m))

    def _quays(self) -> tuple[Floats, Floats]:
        sea_m = self._found.sea_level_m or 0.0
        shapes, _ = polygons_in(np.array([shapely.simplify(self._waters.quays, 0.4)]), 4.0)
        (edges, _), (corners, _), top_m = edges_of(shapes), triangles_of(shapes), sea_m + place_rules().quay_m
        walls = np.column_stack(
            [edges, np.tile((sea_m - DEPTH_M, sea_m, top_m, *QUAY, Front.MASONRY), (len(edges), 1))]
        )
        tops = raised(corners, np.array(top_m)).reshape(-1, 9)
        return walls, np.column_stack([tops, np.tile(QUAY, (len(tops), 1))])


def _rows_of(ribbon: Ribbon, *landmarks: Landmark) -> Flags:
    flags = np.zeros(len(ribbon.centre), dtype=bool)
    for each in landmarks:
        flags[each.rows] = True
    return flags


def _top_of(ribbon: Ribbon, tunnel: Landmark) -> Floats:
    return np.asarray(ribbon.centre[tunnel.rows] + (0.0, tunnel.kind.roof_m + COVER_M - 1.0, 0.0))
