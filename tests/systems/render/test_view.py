import math
import random

import numpy as np
import pygame
import pytest
from pyglm import glm
from pyglm.glm import dvec3

from components.bike import Bike, Brakes, Slipstream, Tyres
from components.body import Body
from components.race import Progress
from components.track import RoadPosition
from components.view import Camera, Pose, ViewRules
from game.base import tuning
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from systems.camera.follow import drawn_pose, follow_bikes
from systems.render.hud.dials import condition
from systems.render.hud.notices import warning
from systems.render.hud.style import around, clock
from systems.render.models.bike import SHAPES
from systems.render.models.bike.rider import SHIN_M
from systems.render.models.shapes import ball, box, lathe, loft, rod
from systems.render.pipeline.lens import Lens
from systems.render.riders import figures, rig
from systems.road.ground import ground_under
from systems.schedule import Phase
from tests.support import roads
from tests.support.desktop import needing_gl
from tests.support.ride import Ride


def filmed(ride):
    camera = Camera(ride.bike)
    ride.world.spawn(tuning.load("view", ViewRules), camera)
    ride.schedule.add_system(follow_bikes, Phase.CAMERA)
    return camera


@pytest.mark.parametrize(("kmh", "boost", "fov_deg"), [(0, False, 60), (215, True, 75)])
def test_the_bike_fills_about_a_third_of_the_frame_with_both_kick_zones_in_view(kmh, boost, fov_deg):
    ride = Ride(roads.straight()).put(100, kmh=kmh).command(throttle=float(boost), boost=boost)
    camera = filmed(ride)
    for _ in range(150):
        ride.schedule.frame(ride.world, ride.session.advance(1 / 60))
    lens, (centre, _) = Lens(camera, (1280, 720)), drawn_pose(ride.world, ride[Body])
    assert camera.fov_deg == pytest.approx(fov_deg, abs=0.3)
    helmet, tyre = lens.on_screen(centre + dvec3(0, 0.75, 0)), lens.on_screen(centre + dvec3(0, -0.65, 0.75))
    assert 0.27 < tyre[1] - helmet[1] < 0.4
    assert all(0.1 < lens.on_screen(centre + dvec3(side, 0, 0.95))[0] < 0.9 for side in (-1.45, 1.45))


def test_the_camera_does_not_wobble_on_uneven_frames():
    ride, dice, gaps = Ride(roads.straight()).put(100, kmh=210).command(throttle=1.0), random.Random(1), []
    camera = filmed(ride)
    elapsed = 0.0
    for _ in range(200):
        elapsed += (frame_s := dice.uniform(0.002, 0.05))
        ride.schedule.frame(ride.world, ride.session.advance(frame_s))
        gaps.append(camera.position.z + elapsed * 210 / 3.6)
    assert np.ptp(gaps[20:]) < 0.01


def test_the_camera_stays_above_the_ground():
    ride = Ride(roads.named("desert"), bikes=0, rivals=1).put(1600, kmh=180)
    camera = filmed(ride)
    for frame in range(300):
        camera.looking_back = frame % 2 == 0
        ride.schedule.frame(ride.world, ride.session.advance(1 / 40))
        assert (
            camera.position.y > ground_under(ride.track, camera.position, ride[RoadPosition].station)[0] + 0.4
        )


@pytest.mark.parametrize(
    "mesh",
    [
        ball(1, 8),
        box((0, 0, 0), (1, 2, 3)),
        rod((0, 0, -1), (0, 0, 1), 1, 6),
        lathe([(1, -1), (1, 1)], 6),
        loft([(-1, -1, 1, 1), (1, -1, 1, 1)], 8).scaled(-1, 1, 1),
    ],
    ids=["ball", "box", "rod", "lathe", "mirrored loft"],
)
def test_the_mesh_kit_faces_outward(mesh):
    a, b, c = (mesh.positions[corner] for corner in mesh.triangles.T)
    assert (np.cross(b - a, c - a) * a).sum(axis=1).min() >= -1e-12
    assert (mesh.normals * mesh.positions).sum(axis=1).min() >= -1e-12


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("model", SHAPES)
def test_a_kicking_foot_reaches_a_metre_out(side, model):
    shin = rig.rider_bones(figures.seated(SHAPES[model], Pose(kick=1.0, kick_side=side), 0.0))[
        -1 if side > 0 else -2
    ]
    assert (shin * glm.vec4(0, 0, -SHIN_M, 1)).x * side > 1.0


def test_the_hud_shows_the_bikes_condition_only_when_it_matters():
    ride = Ride(roads.straight())
    assert list(condition(ride.world, ride.bike)) == []
    ride[Bike].damage = ride[Tyres].wear = ride[Tyres].heat = ride[Brakes].heat = ride[
        Slipstream
    ].strength = 0.9
    labels = [label for label, _, _ in condition(ride.run(0.1).world, ride.bike)]
    assert labels == ["DAMAGE", "TYRE WEAR", "TYRE HEAT", "BRAKE FADE", "SLIPSTREAM"]


def test_the_hud_warns_of_the_wrong_way():
    ride = Ride(roads.straight()).put(100, kmh=50, heading_deg=180)
    assert warning(ride[Progress]) is None
    assert warning(ride.run(0.2)[Progress])[0] == "WRONG WAY"


def test_times_round_up_into_the_next_minute_and_long_standings_keep_the_leader_and_the_player():
    assert [clock(5.2), clock(59.999), clock(754.3216, 3)] == ["0:05.20", "1:00.00", "12:34.322"]
    assert around([*range(30)], [20], 4) == [0, 19, 20, 21]
    assert around([*range(8)], [7], 8) == [*range(8)]


@pytest.mark.parametrize(
    "name", [roads.BUNDLED[0], *(pytest.param(name, marks=pytest.mark.slow) for name in roads.BUNDLED[1:])]
)
def test_every_track_draws_from_every_camera_through_a_crash(name):
    with needing_gl(headless_gpu()) as gpu:
        studio, ride = Studio(gpu, (256, 144), "low"), Ride(roads.named(name), rivals=2).put(300, 0, 200, 80)
        camera = studio.show(ride.session).camera
        for number, camera.mount in enumerate(tuning.load("view", ViewRules).cameras, start=1):
            studio.run_until(50 * number)
            pixels = pygame.surfarray.array3d(studio.picture())
            assert len(np.unique(pixels.reshape(-1, 3), axis=0)) > 500
            assert (pixels.max(axis=2) == 0).sum() == 0, "a hole that nothing was drawn in"
            assert all(map(math.isfinite, camera.position))
        assert gpu.context.error == "GL_NO_ERROR"
