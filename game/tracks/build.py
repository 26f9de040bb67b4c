"""A plan becomes a track."""

from components.rules import Rules
from components.theme import LandmarkKinds
from components.track import Track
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


def build_track(track_id: str, plan: Plan, progress: OnProgress = unwatched) -> Track:
    return build_along(track_id, plan, trace(plan, tuning.load("building", Building)), progress)


def build_along(track_id: str, plan: Plan, line: Centreline, progress: OnProgress = unwatched) -> Track:
    building, theme = tuning.load("building", Building), load_theme(plan.theme)
    progress(0.0, "Laying the road")
    crossings = find_crossings(line)
    line = bridge_crossings(line, crossings, building)
    room = room_beside(line, crossings)
    ribbon, pit = build_ribbon(line, room, building)
    kinds = tuning.load("landmarks", LandmarkKinds)
    if plan.sites is None:
        landmarks = choose_landmarks(ribbon, theme.works.landmarks, kinds)
    elif plan.fits_landmarks:
        landmarks = fit_landmarks(ribbon, plan.sites, kinds)
    else:
        landmarks = place_landmarks(ribbon, plan.sites, kinds)
    rows = None
    if plan.reverse:
        line, rows = turn_round(line, building)
        room = room_beside(line, find_crossings(line))
        ribbon, pit = build_ribbon(line, room, building)
        landmarks = fit_landmarks(ribbon, turned_sites(landmarks, line, rows), kinds)
    ground = ribbon  # which the land follows, under any ramps
    line, features = lay_features(line, plan.stretches, building, rows)
    if features:
        ribbon, pit = build_ribbon(line, room, building)
    landmarks += beside_pit(ribbon, pit, landmarks, kinds)
    sea = sea_beside(ribbon, theme.relief, plan.reverse)
    lakes = tuple(lake_at(ribbon, each) for each in landmarks if each.kind.layout == "lake")
    terrain = build_terrain(
        ground, theme.relief, plan.seed, building, landmarks, sea, lakes, part_of(progress, 0.2, 0.75)
    )
    progress(0.75, "Planting the scenery")
    fenced = fenced_sides(ribbon, line.barriers, room, terrain, building)
    barriers = barrier_runs(ribbon, fenced)
    patches, obstacles = scatter(
        Grounds(ribbon, terrain, landmarks, sea, lakes), fenced, theme.scatter, plan.seed
    )
    turned_m = (
        None
        if rows is None
        else [line.start_m + row_of(line, each.at_m, rows) * line.step_m for each in plan.scenery]
    )
    placed, blocks = place_pieces(ribbon, terrain, plan.scenery, turned_m)
    obstacles += blocks
    progress(0.9, "Putting up barriers")
    walls = [solid for landmark in landmarks for solid in landmark_solids(ribbon, landmark)]
    solids = (*barrier_solids(barriers, building), *walls, *obstacles)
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
        patches=patches,
        landmarks=landmarks,
        lakes=lakes,
        sea=sea,
        features=features,
        placed=placed,
    )
