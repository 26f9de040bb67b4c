"""Cliffs, mountainsides and districts."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

from components.theme import Districts
from game.tracks.build import build_track
from game.tracks.land.districts import in_districts
from game.tracks.themes import load_theme
from systems.arrays import rightward
from systems.render.models.cliffs import Growth, rock_wall
from systems.road.ground import terrain_heights
from systems.road.lie import downhill
from systems.road.margins import middle_line
from systems.road.ribbon import points_across
from tests.support import roads


def rises_beside(track, side, gap_m):
    """How far the land is above the road, every so often along it."""
    points = points_across(track.ribbon, side * (track.ribbon.verge[:, int(side > 0)] + gap_m))[::10]
    return terrain_heights(track.terrain, points) - track.ribbon.centre[::10, 1]


def test_the_coast_falls_on_one_side_and_rises_on_the_other():
    track = roads.named("coast")
    assert np.mean(rises_beside(track, track.sea.side, 40.0) < -15.0) > 0.4
    assert np.mean(rises_beside(track, -track.sea.side, 40.0) > 15.0) > 0.3


def test_stacks_stand_in_the_sea():
    track = roads.named("coast")
    stacks = np.vstack([patch.instances[:, :3] for patch in track.patches if patch.model == "stack"])
    assert (stacks[:, 1] == track.sea.level_m).all()
    assert (terrain_heights(track.terrain, stacks) < track.sea.level_m).all()


def test_a_village_on_the_shore_has_land_under_it():
    track = roads.named("coast")
    for village in (each for each in track.landmarks if each.model == "village"):
        backs = middle_line(track.ribbon, replace(village.kind, gap_m=12.0), village.rows, track.sea.side)
        assert (backs[:, 1] - terrain_heights(track.terrain, backs)).max() < 6.0, "a house's foundations"


def test_the_summit_falls_away_downhill():
    track = roads.named("summit")
    across = (rightward(track.ribbon.ahead) @ downhill(track.ribbon))[::10]
    rises = np.where(across > 0.0, rises_beside(track, 1, 40.0), rises_beside(track, -1, 40.0))
    assert np.mean(rises[np.abs(across) > 0.7] < -10.0) > 0.75


def test_a_level_road_has_a_downhill():
    assert np.linalg.norm(downhill(roads.ring(100.0).ribbon)) == pytest.approx(1.0)


@pytest.mark.parametrize("name", ["coast", "alpine"])
def test_sheer_land_adds_no_barriers(name):
    theme = load_theme(name)
    theme = replace(theme, relief=replace(theme.relief, sea_below_m=theme.relief.sea_below_m and 60.0))
    plan = roads.plan_of([(0, 0), (0, 400), (300, 500), (400, 0)], True, radius=80.0, barriers=(False, False))
    with mock.patch("game.tracks.build.load_theme", return_value=replace(theme, scatter=())):
        assert not build_track("sheer", plan).barriers


def test_a_map_of_districts_has_north_up_and_repeats():
    spots = np.array([(-5.0, -5.0), (5.0, -5.0), (-5.0, 5.0), (5.0, 5.0), (15.0, 15.0)])
    assert in_districts(Districts(10.0, ("ab", "c")), "ac", spots).tolist() == [
        True,
        False,
        True,
        False,
        True,
    ]
    assert in_districts(Districts(), "a", spots).all()


def test_a_lap_of_the_city_goes_through_every_district():
    track, districts = roads.named("city"), load_theme("city").districts
    for letter in set("".join(districts.rows)):
        assert in_districts(districts, letter, track.ribbon.centre[:, ::2]).sum() * track.ribbon.step_m > 200


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(("length_m", "radius_m"), [(2.0, 8.0), (120.0, 7.0), (120.0, -1.0)])
def test_a_rock_wall_keeps_to_its_solid(side, length_m, radius_m):
    middle = np.outer(np.linspace(0.0, length_m, int(length_m // 6) + 2), (0.0, 0.0, -1.0))
    wall = rock_wall(
        middle, np.full(len(middle), radius_m), 15.0, side, load_theme("forest").land, Growth(), 1
    )
    assert np.isfinite(wall.vertices()).all()
    x, _, z = wall.positions[(wall.positions[:, 1] > 0.0) & (wall.positions[:, 1] < 2.0)].T
    assert np.hypot(x, z - z.clip(-length_m, 0.0)).max() == pytest.approx(max(radius_m, 0.3), abs=1.2)
