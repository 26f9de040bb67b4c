from collections import deque

import numpy as np
import pygame
import pytest
from pyglm.glm import dvec3

from components.body import Body
from components.effects import EffectRules, Particles, SkidMarks
from components.view import Motion
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from systems.render.effects.emitters import PARTICLE
from systems.render.pipeline.lens import Lens
from tests.support import roads
from tests.support.desktop import needing_gl
from tests.support.ride import Ride

FLAT_OUT = {"throttle": 1.0, "boost": True, "steer": 0.5}


def tilt(camera):
    return (camera.orientation * dvec3(1, 0, 0)).y


@pytest.fixture(scope="module")
def studio():
    with needing_gl(headless_gpu()) as gpu:
        yield Studio(gpu, (64, 64), "medium")


def watch(studio, ride, seconds, mount="chase", motion=None):
    camera = studio.show(ride.session, mount).camera
    camera.motion = motion or Motion()
    studio.run_until(round(seconds * 120))
    return camera


@pytest.mark.parametrize(
    ("lateral_m", "command", "expected"),
    [
        (0, {"throttle": 1.0}, set()),
        (0, {"throttle": 1.0, "boost": True}, {"flame"}),
        (0, {"rear_brake": 1.0, "steer": 1.0}, {"smoke"}),
        (25, {"throttle": 1.0}, {"dust"}),
    ],
    ids=["cruising", "boosting", "sliding", "off the road"],
)
def test_particles_and_marks_follow_what_the_bike_does(studio, lateral_m, command, expected):
    ride = Ride(roads.straight(40.0, False)).put(100, lateral_m, 130).command(**command)
    watch(studio, ride, 0.7)
    assert set(ride.world.single(Particles).alive) - {"debris"} == expected
    assert bool(len(ride.world.single(SkidMarks).marks)) == ("smoke" in expected)


def test_watching_a_race_does_not_change_it(studio):
    watched, unwatched = (Ride(roads.straight(40.0, False), rivals=2).put(100, 25, 130) for _ in range(2))
    watch(studio, watched, 1.0)
    assert watched[Body].position == unwatched.run(1.0)[Body].position


def test_shake_roll_blur_and_zoom_switch_off(studio):
    lively, calm = (
        watch(
            studio, Ride(roads.straight(40.0, False)).put(100, -15, 200).command(**FLAT_OUT), 0.5, motion=each
        )
        for each in (Motion(), Motion(shake=False, roll=False, blur=False, zoom=False))
    )
    assert lively.fov_deg > 68 and lively.blur > 0.3 and abs(tilt(lively)) > 0.01
    assert (calm.fov_deg, calm.blur, tilt(calm)) == pytest.approx((60, 0, 0), abs=1e-9)


def test_a_trackside_camera_stands_by_the_road_and_watches_its_rider(studio):
    ride = Ride(roads.straight(40.0, False)).put(100, 0, 130)
    camera = watch(studio, ride, 0.5, "trackside")
    assert abs(camera.position.x) > 20
    assert 0.45 < Lens(camera, (64, 64)).on_screen(ride[Body].position)[0] < 0.55


@pytest.mark.parametrize("name", ["spark", "dust", "guard_broken"], ids=["light drag", "heavy drag", "none"])
def test_a_particle_is_drawn_where_drag_and_gravity_take_it(name):
    ride = Ride(roads.straight())
    with needing_gl(headless_gpu()) as gpu:
        studio = Studio(gpu, (320, 180), "low")
        view = studio.show(ride.session)
        view.hud.visible = False
        bare = pygame.surfarray.array3d(studio.picture()).astype(int)
        kinds, particles = ride.world.single(EffectRules).particles, ride.world.single(Particles)
        place, velocity = view.camera.position + dvec3(-3, 1, -8), dvec3(12, 5, 0)
        particles.alive[name] = deque([PARTICLE.pack(*place, *velocity, 0.0, 2.0)])
        particles.clock_s, kind, step_s = 0.5, kinds[name], 0.001
        changes = np.abs(pygame.surfarray.array3d(studio.picture()) - bare).sum(axis=2)
    for _ in range(500):
        place += velocity * step_s
        velocity -= (velocity / kind.drag_s + dvec3(0, kind.gravity_mps2, 0)) * step_s
    expected = np.multiply(Lens(view.camera, (320, 180)).on_screen(place), (320, 180))
    assert np.argwhere(changes > 6).mean(axis=0) == pytest.approx(expected, abs=3)


def test_particles_die_and_leave_nothing_behind(studio):
    ride = Ride(roads.straight()).put(100, kmh=130).command(throttle=1.0, boost=True)
    watch(studio, ride, 0.5)
    ride.command()
    studio.run_until(240)
    assert (ride.world.single(Particles).alive, ride.world.single(Particles).clock_s) == ({}, 0.0)
