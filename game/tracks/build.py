"""A plan becomes a track."""

from typing import TYPE_CHECKING

from components.rules import Rules
from components.theme import NEVER_M, LandmarkKinds
from components.track import Landmark, Track
from game.base import tuning
from game.base.progress import OnProgress, part_of, unwatched
from game.tracks.land.earthworks import lake_at, sea_beside
from game.tracks.land.landmarks import (
    beside_pit,
    choose_landmarks,
    fit_landmarks,
    landmark_solids,
    place_landmarks,
)
from game.tracks.land.placing import place_pieces
from game.tracks.land.scatter import Grounds, any_on_road, scatter
from game.tracks.land.terrain import build_terrain
from game.tracks.layout.barriers import barrier_runs, barrier_solids, build_gates, fenced_sides
from game.tracks.layout.centreline import Centreline, trace
from game.tracks.layout.crossings import bridge_crossings, find_crossings, room_beside
from game.tracks.layout.features import lay_features, row_of
from game.tracks.layout.reversing import turn_round, turned_sites
from game.tracks.layout.ribbon import build_ribbon
from game.tracks.plan import Building, Plan
from game.tracks.themes import load_theme
from systems.road.solids import index_solids

if TYPE_CHECKING:
    from game.tracks.places.setting import Setting


def build_track(track_id: str, plan: Plan, progress: OnProgress = unwatched) -> Track:
    return build_along(track_id, plan, trace(plan, tuning.load("building", Building)), progress)


def build_along(track_id: str, plan: Plan, line: Centreline, progress: OnProgress = unwatched) -> Track:
    building, theme = tuning.load("building", Building), load_theme(plan.theme)
    progress(0.0, "Laying the road")
    if setting := _setting_of(plan, building):
        building, line = setting.building, setting.with_bridges(line)
    crossings = find_crossings(line)
    line = bridge_crossings(line, crossings, building)
    room = room_beside(line, crossings)
    ribbon, pit = build_ribbon(line, room, building)
    kinds = tuning.load("landmarks", LandmarkKinds)
    if plan.sites is None and setting and setting.has_map:
        landmarks: tuple[Landmark, ...] = ()
    elif plan.sites is None:
        landmarks = choose_landmarks(ribbon, theme.works.landmarks, kinds)
    elif plan.fits_landmarks:
        landmarks = fit_landmarks(ribbon, plan.sites, kinds)
    else:
        landmarks = place_landmarks(ribbon, plan.sites, kinds)
    drawn_rows = None  # in reverse: which row of the road as drawn each row is
    if plan.reverse:
        line, drawn_rows = turn_round(line, building)
        room = room_beside(line, find_crossings(line))
        ribbon, pit = build_ribbon(line, room, building)
        landmarks = fit_landmarks(ribbon, turned_sites(landmarks, line, drawn_rows), kinds)
    without_ramps = ribbon  # the land follows this
    line, features = lay_features(line, plan.stretches, building, drawn_rows)
    if features:
        ribbon, pit = build_ribbon(line, room, building)
    if setting:
        landmarks = (
            *(each for each in landmarks if each.kind.layout != "lake"),
            *setting.tunnels(ribbon, kinds),
        )
    landmarks += beside_pit(ribbon, pit, landmarks, kinds)
    lakes = tuple(lake_at(ribbon, each) for each in landmarks if each.kind.layout == "lake")
    shaping, place = part_of(progress, 0.2, 0.75), None
    if setting:
        sea, terrain = setting.sea, setting.shape_land(without_ramps, landmarks, theme, shaping)
        progress(0.75, "Raising the buildings and walls")
        place = setting.build(ribbon, landmarks)
    else:
        sea = sea_beside(ribbon, theme.relief, plan.reverse)
        terrain = build_terrain(
            without_ramps, theme.relief, plan.seed, building, landmarks, sea, lakes, shaping
        )
    progress(0.75, "Planting the scenery")
    fenced = fenced_sides(ribbon, line.barriers, room, terrain, building)
    barriers = barrier_runs(ribbon, fenced)
    has_snow = theme.land.snow_m[0] < NEVER_M
    snow_floor_m = (
        plan.snow_line_m - theme.land.snow_m[0] if has_snow and plan.snow_line_m is not None else None
    )
    floor_m = float(ribbon.centre[:, 1].min()) if snow_floor_m is None else snow_floor_m
    allows = setting.has_room if setting else None
    grounds = Grounds(ribbon, terrain, landmarks, sea, lakes, floor_m, allows, theme.districts)
    patches, obstacles = scatter(
        grounds, fenced, setting.scatter_of(theme) if setting else theme.scatter, plan.seed
    )
    turned_m = (
        None
        if drawn_rows is None
        else [line.start_m + row_of(line, each.at_m, drawn_rows) * line.step_m for each in plan.scenery]
    )
    placed, blocks = place_pieces(ribbon, terrain, plan.scenery, turned_m)
    obstacles += blocks
    progress(0.9, "Putting up barriers")
    walls = [solid for landmark in landmarks for solid in landmark_solids(ribbon, landmark)]
    solids = (*barrier_solids(barriers, building), *walls, *obstacles, *(setting.solids if setting else ()))
    return Track(
        id=track_id,
        name=plan.name,
        revision=plan.revision,
        theme=plan.theme,
        seed=plan.seed,
        ribbon=ribbon,
        terrain=terrain,
        barriers=barriers,
        solids=solids,
        solid_index=index_solids(solids),
        has_obstacles=any_on_road(ribbon, obstacles),
        gates=build_gates(ribbon, fenced, tuning.load("rules", Rules).race.line_m, building),
        pit=pit,
        patches=(*patches, *(setting.mapped_trees(ribbon, theme) if setting else ())),
        landmarks=landmarks,
        lakes=lakes,
        sea=sea,
        features=features,
        placed=placed,
        place=place,
        snow_floor_m=snow_floor_m,
    )


def _setting_of(plan: Plan, building: Building) -> "Setting | None":
    if not (plan.has_own_land or plan.surroundings):
        return None
    from game.tracks.places.setting import Setting  # it needs shapely, which is slow to import

    return Setting(plan, building)
