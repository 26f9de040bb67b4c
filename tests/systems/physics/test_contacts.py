import math
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyglm import glm
from pyglm.glm import dvec2, dvec3

from components.bike import Bike
from components.body import Body
from components.combat import CrashReason, Stability
from components.command import Command
from components.events import BikeContact, Bumped, Crashed, SceneryContact, SurfaceImpact
from components.track import RoadPosition
from systems.physics.sweep import separation, sweep
from tests.support import roads
from tests.support.ride import KMH, Ride

spots = st.builds(dvec2, st.floats(-5, 5), st.floats(-5, 5))


@settings(max_examples=400)
@given(spots, spots, spots, spots)
def test_a_sweep_never_skips_a_contact(centre, half, step, wall_end):
    mover, wall, step = (centre - half / 8, centre + half / 8), (dvec2(), wall_end), step * 3
    touch = sweep(mover, step, wall, 0.4)
    reached = 1.0 if touch is None else touch.fraction
    for share in range(1, 41) if separation(mover, wall)[0] > 0.4 else []:
        moved = step * (reached * share / 40)
        assert separation((mover[0] + moved, mover[1] + moved), wall)[0] > 0.39


@settings(max_examples=40)
@given(st.floats(3, 177), st.floats(20, 600), st.floats(0, 1))
def test_no_speed_or_angle_gets_a_bike_through_a_wall(heading_deg, kmh, offset_m):
    ride = Ride(roads.straight()).put(300, 8 + offset_m, kmh, heading_deg)
    assert max(ride[RoadPosition].lateral_m for _ in ride.ticks(0.4)) < 10.4 - 0.3


def pair(first, second):
    ride = Ride(roads.straight(), bikes=2)
    return ride.put(*first).put(*second, bike=ride.bikes[1])


@pytest.mark.parametrize("gap_m", [5.0, 5.3, 5.6])
def test_bikes_meeting_head_on_at_top_speed_never_pass_through_each_other(gap_m):
    ride = pair((100, 0, 222), (100 + gap_m, 0, 222, 180)).run(0.2)
    assert ride[RoadPosition].distance_m + 1.9 < ride[RoadPosition, ride.bikes[1]].distance_m


def test_a_bump_keeps_momentum_spins_nobody_and_hurts_less_than_a_kick():
    ride = pair((100, 0, 150), (104, 0.1, 100))
    ride.until(lambda: ride.events(BikeContact), 1)
    bodies = [ride[Body, bike] for bike in ride.bikes]
    assert glm.length(bodies[0].velocity + bodies[1].velocity) == pytest.approx(250 * KMH, abs=0.5)
    assert ride.events(BikeContact)[0].striker == ride.bike
    ride.run(0.5)
    assert all(0.64 < ride[Stability, bike].value < 1 for bike in ride.bikes)
    assert all(tuple(body.forward) == pytest.approx((0, 0, -1)) for body in bodies)
    assert (len(ride.events(Bumped)), ride.events(SurfaceImpact)) == (2, [])


def test_a_glancing_touch_at_210_is_a_glancing_touch():
    ride = pair((100, 0, 210, 2), (100, 1.2, 210)).run(0.5)
    assert ride.events(BikeContact)
    assert min(ride[Stability, bike].value for bike in ride.bikes) > 0.95
    assert min(map(ride.speed, ride.bikes)) > 200 * KMH


def test_overlapping_bikes_are_eased_apart_without_gaining_speed():
    ride = pair((100, 0), (100, 0)).run(1)
    assert glm.distance(*(ride[Body, bike].position for bike in ride.bikes)) > 0.7
    assert max(map(ride.speed, ride.bikes)) < 1e-6


@pytest.mark.parametrize(
    ("falling_mps", "hurt", "crashed"), [(12, False, False), (17, True, False), (22, True, True)]
)
def test_a_landing_is_judged_after_the_suspension_has_worked(falling_mps, hurt, crashed):
    ride = Ride(roads.straight()).put(100, kmh=100)
    ride[Body].position += dvec3(0, 0.6, 0)
    ride[Body].velocity += dvec3(0, -falling_mps, 0)
    assert min(ride[Body].position.y for _ in ride.ticks(1)) > 0.2
    assert (ride[Stability].value < 1, ride[Bike].damage > 0) == (hurt, hurt)
    assert [each.reason for each in ride.events(Crashed)] == [CrashReason.LANDING] * crashed


@pytest.mark.parametrize(
    ("mps", "reports", "hurt", "crashed"),
    [(2.5, 0, False, False), (9, 1, True, False), (16.5, 1, True, True)],
)
def test_a_wall_hurts_by_the_speed_along_its_normal(mps, reports, hurt, crashed):
    ride = Ride(roads.straight()).put(100, 9.2, mps / KMH, 90).run(0.09)
    assert (len(ride.events(SurfaceImpact)), ride[Stability].value < 1, len(ride.events(Crashed))) == (
        reports,
        hurt,
        crashed,
    )


def test_a_scrape_is_reported_at_most_ten_times_a_second_even_in_grace():
    ride = Ride(roads.straight()).put(100, 9.8, 200, 1.5).command(throttle=1.0)
    ride[Stability].grace_until_tick = 10_000
    ticks, impacts = zip(*ride.run(1.5).log[SurfaceImpact], strict=True)
    assert len(ticks) >= 4
    assert min(b - a for a, b in pairwise(ticks)) == 12
    for impact in impacts:
        assert 0.15 <= impact.severity <= 1
        assert (*impact.normal, impact.point.x) == pytest.approx((-1, 0, 0, 10.32), abs=0.02)


def test_a_tree_beside_an_open_road_is_solid():
    track = roads.straight(fenced=False)
    tree = next(
        each
        for each in track.solids
        if not each.is_barrier and 13 < each.start.x < 18 and -900 < each.start.y < -100
    )
    ride = Ride(track).put(-tree.start.y, 6.0, 120, 90).run(0.8)
    assert [each.reason for each in ride.events(Crashed)] == [CrashReason.OBSTACLE]


@pytest.mark.parametrize("run_off_m", [0.0, 13.0])
@pytest.mark.parametrize("lock", [0.0, 0.6, 1.0])
def test_leaning_on_the_wall_through_a_bend_is_slower_than_braking_for_it(run_off_m, lock):
    def time_through(ride, steer_for):
        for elapsed in ride.ticks(20):
            steer_for(ride)
            if ride[RoadPosition].distance_m > 420:
                return elapsed
        return math.inf

    def wall_ride(ride):
        in_bend = abs(ride.track.ribbon.curvature[ride[RoadPosition].station]) > 0.01
        steer = ride.cruise(222, -7.0)[Command].steer
        ride.world.add(
            ride.bike, replace(ride[Command], throttle=1.0, steer=max(steer, lock) if in_bend else steer)
        )

    track = roads.oval(run_off_m=run_off_m)
    leaning = Ride(track).put(120, -6, 200)
    braking = Ride(track, bikes=0, rivals=1, difficulty="hard", boost=False).put(120, -6, 200)
    assert time_through(braking, lambda ride: None) < time_through(leaning, wall_ride)
    assert not braking.events(SceneryContact)
