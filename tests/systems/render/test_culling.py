"""Whatever is left undrawn to save time must be something that could not have been seen."""

from dataclasses import replace

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyglm import glm

from components.effects import Flattened
from components.theme import Theme
from components.view import Camera, FrameBudget
from game.base import tuning
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from systems.render.models.land import terrain_tiles
from systems.render.pipeline.culling import PaddedView
from systems.render.pipeline.lens import Lens
from systems.road.margins import gaps_to_road
from tests.support import roads
from tests.support.desktop import needing_gl
from tests.support.ride import Ride

SPOTS = np.random.default_rng(0).normal(0, (60, 20, 60), (3000, 3))
MOVES = st.tuples(*[st.floats(-9, 9)] * 3, st.floats(-0.12, 0.12), st.floats(-4, 4))


@settings(max_examples=50)
@given(st.lists(MOVES, min_size=1, max_size=6), st.booleans())
def test_a_padded_view_sees_all_that_the_real_view_does(moves, has_room):
    camera = Camera(0)
    padded_view = PaddedView(Lens(camera, (1280, 720)), 14.0)
    for *step, turn_rad, wider_deg in moves:
        camera.position, camera.fov_deg = camera.position + glm.dvec3(step), camera.fov_deg + wider_deg
        camera.orientation = glm.angleAxis(turn_rad, glm.dvec3(0, 1, 0)) * camera.orientation
        padded_view.follow(lens := Lens(camera, (1280, 720)), FrameBudget(has_room))
        seen = lens.look_at(SPOTS, 1.0)[0]
        assert seen.any() and padded_view.frustum.look_at(SPOTS, 1.0)[0][seen].all()
        assert [lens.sees(glm.dvec3(spot), 1.0) for spot in SPOTS[:40].tolist()] == seen[:40].tolist()


def test_a_padded_view_lasts_through_small_moves():
    padded_view = PaddedView(Lens(Camera(0), (1280, 720)), 14.0)
    first = padded_view.frustum
    padded_view.follow(Lens(Camera(0, position=glm.dvec3(0, 0, -10)), (1280, 720)), FrameBudget())
    assert padded_view.frustum is first


def test_padded_views_that_wear_out_together_are_renewed_in_different_frames():
    padded_views, renewed = [PaddedView(Lens(Camera(0), (1280, 720)), 18.0) for _ in range(3)], []
    for metres in range(100):
        lens, budget = Lens(Camera(0, position=glm.dvec3(0, 0, -metres)), (1280, 720)), FrameBudget()
        before = [each.frustum for each in padded_views]
        for each in padded_views:
            each.follow(lens, budget)
        renewed.append(sum(each.frustum is not old for each, old in zip(padded_views, before, strict=True)))
    assert max(renewed) == 1 and sum(renewed) >= 15


@pytest.mark.parametrize("name", ["blackpine", "city"])
def test_land_is_left_out_only_where_a_road_lies_on_it(name):
    track = roads.named(name)
    fine, *_ = terrain_tiles(track, tuning.load(f"themes/{track.theme}", Theme))
    left_out = fine.positions[fine.triangles[fine.triangles[:, 0] == fine.triangles[:, 1], 0]]
    on_land = replace(track.ribbon, verge=track.ribbon.verge * ~track.ribbon.bridge[:, None])
    assert len(left_out) > 300 and not gaps_to_road(on_land, left_out[:, ::2], 1.0).any()


def test_a_narrow_road_with_no_scenery_can_be_drawn():
    with needing_gl(headless_gpu()) as gpu:
        studio, ride = Studio(gpu, (64, 36), "low"), Ride(replace(roads.straight(4.0), patches=())).put(100)
        studio.show(ride.session)
        assert pygame.surfarray.array3d(studio.picture()).max(axis=2).min() > 0


@pytest.mark.parametrize("quality", ["low", "high"])
def test_flattened_scenery_vanishes_at_once_and_stands_again_in_the_next_race(quality):
    with needing_gl(headless_gpu()) as gpu:
        studio, pictures = Studio(gpu, (160, 90), quality), []
        for flattens in True, False:
            ride = Ride(roads.oval()).put(20)
            studio.show(ride.session)
            pictures.append(pygame.surfarray.array3d(studio.picture()))
            if flattens:
                flattened = ride.world.single(Flattened)
                flattened.xs += flattened.sorted_xs.tolist()
                pictures.append(pygame.surfarray.array3d(studio.picture()))
    standing, flat, again = pictures
    assert not np.array_equal(standing, flat) and np.array_equal(standing, again)


def test_a_coarse_tile_faces_up_and_its_hem_faces_out():
    track = roads.oval()
    _, coarse, hems = terrain_tiles(track, tuning.load(f"themes/{track.theme}", Theme))
    a, b, c = (coarse.positions[corner] for corner in coarse.triangles.T)
    assert (np.cross(b - a, c - a)[:, 1] > 0).all()
    a, b, c = (hems.positions[corner] for corner in hems.triangles[:32].T)
    assert ((np.cross(b - a, c - a) * (a - a.mean(axis=0))).sum(axis=1) > 0).all()
