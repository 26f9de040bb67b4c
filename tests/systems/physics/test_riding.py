import math

import pytest
from pyglm.glm import dvec3

from components.bike import (
    Assists,
    Bike,
    Boost,
    Brakes,
    Footing,
    Gearbox,
    Grip,
    Pedals,
    Slipstream,
    Steering,
    Tyres,
)
from components.body import Body
from components.events import ClosePass, Crashed, Serviced
from components.race import Progress
from components.track import RoadPosition, Surface
from systems.schedule import Phase
from tests.support import roads
from tests.support.ride import KMH, Ride


def hill(distance_m):
    return 0.2 * distance_m


def on_straight(kmh=0.0, lateral_m=0.0, **options):
    return Ride(roads.straight(), **options).put(100, lateral_m, kmh)


def acceleration(ride, **command):
    before = ride.command(**command).run(0.2).speed()
    return (ride.run(0.1).speed() - before) / 0.1


def test_a_bike_rests_at_ride_height_and_settles_back_there():
    ride = on_straight().run(1)
    assert ride[Body].position.y == pytest.approx(0.65)
    ride[Body].velocity += dvec3(0, -2, 0)
    assert ride.run(0.08)[Footing].front.compression_m > 0.05
    assert ride.run(1.5)[Body].position.y == pytest.approx(0.65, abs=1e-3)


def test_forgiveness_keeps_the_grip_but_does_not_show_in_the_contact_flags():
    ride = on_straight(100)
    ride[Body].position += dvec3(0, 0.45, 0)
    footing = ride.run(0.05)[Footing]
    assert (footing.supported, footing.front.touching, footing.front.compression_m) == (True, False, -0.38)


def test_in_the_air_there_is_only_gravity_momentum_and_levelling():
    ride = Ride(roads.shaped(hill)).put(100, kmh=100).command(throttle=1.0, steer=1.0, boost=True)
    ride[Body].position += dvec3(0, 30, 0)
    velocity, pitch = dvec3(ride[Body].velocity), ride[Body].forward.y
    assert tuple(ride.run(1)[Body].velocity) == pytest.approx(tuple(velocity + dvec3(0, -9.81, 0)))
    assert 0 < ride[Body].forward.y < pitch / 2
    assert (ride[Steering].yaw_rps, ride[Boost].firing) == (0, False)


def test_a_force_from_another_system_moves_the_bike():
    ride = on_straight()
    ride[Body].position += dvec3(0, 30, 0)

    def blow(world, dt):
        ride[Body].force.x += 470

    ride.schedule.add_system(blow, Phase.DRIVE)
    assert ride.run(1)[Body].velocity.x == pytest.approx(2)


def test_steering_responds_in_its_stated_time_and_lean_builds_with_it():
    ride = Ride(roads.straight(width=60.0)).put(100, kmh=150).command(steer=0.5, throttle=0.2)
    full_rps = 0.5 * 27 / (150 * KMH)
    assert ride.until(lambda: ride[Steering].yaw_rps > 0.632 * full_rps, 1) == pytest.approx(0.13, abs=0.015)
    assert (
        0.3
        < ride[Steering].lean_rad
        < ride.command(steer=1.0).run(0.8)[Steering].lean_rad
        <= math.radians(55)
    )
    assert ride[Body].up.y == pytest.approx(1), "the lean is only for the eye"


@pytest.mark.parametrize(("handling", "circle"), [("arcade", 27), ("simulation", 11.5)])
@pytest.mark.parametrize("kmh", [70, 200])
def test_full_lock_takes_about_all_the_grip_and_braking_shares_the_same_circle(handling, circle, kmh):
    ride = Ride(roads.straight(width=60.0), handling=handling).put(100, -20, kmh).command(steer=1.0).run(0.6)
    assert 0.95 * circle < ride[Grip].side_mps2 <= circle
    grip = ride.command(steer=1.0, brake=1.0).run(0.1)[Grip]
    assert math.hypot(grip.side_mps2, grip.along_mps2) == pytest.approx(circle, rel=1e-3)
    assert max(grip.side_mps2, -grip.along_mps2) < 0.8 * circle


def test_at_walking_pace_it_turns_within_four_metres():
    ride = on_straight(5, lateral_m=-4).command(steer=1.0, throttle=0.02)
    assert max(ride[RoadPosition].lateral_m for _ in ride.ticks(12)) + 4 < 2 * 4


@pytest.mark.parametrize(("handling", "from_rest"), [("arcade", 16), ("simulation", 9)])
@pytest.mark.parametrize("kmh", [10, 100, 180])
def test_net_acceleration_follows_the_stated_curve(handling, from_rest, kmh):
    ride = on_straight(kmh, handling=handling)
    measured = acceleration(ride, throttle=1.0)
    assert measured == pytest.approx(
        from_rest * (1 - ((ride.speed() - measured / 20) / (210 * KMH)) ** 2), rel=0.01
    )


def test_coasting_is_road_load_alone_and_grows_with_speed():
    assert 0.5 < -acceleration(on_straight(100)) < 1.5 < -acceleration(on_straight(200))


def test_the_brake_wins_over_the_throttle_and_the_two_brakes_do_not_add():
    half = acceleration(on_straight(150), brake=0.5)
    assert acceleration(on_straight(150), brake=0.5, throttle=1.0, boost=True) == half
    assert acceleration(on_straight(150), brake=0.5, rear_brake=True) == half
    assert acceleration(on_straight(100), rear_brake=True) - acceleration(on_straight(100)) == pytest.approx(
        -4.7, abs=0.1
    )


def test_a_held_brake_holds_on_a_hill_and_reverse_needs_a_fresh_press():
    ride = Ride(roads.shaped(hill)).put(100, kmh=40).command(brake=1.0).run(2)
    stopped_m = ride[RoadPosition].distance_m
    assert ride.run(2)[RoadPosition].distance_m == pytest.approx(stopped_m, abs=1e-3)
    ride = on_straight(40).command(brake=1.0).run(2).command().run(0.05).command(brake=1.0).run(3)
    assert (ride[Footing].forward_mps, ride[Gearbox].gear) == (pytest.approx(-3, abs=0.02), -1)
    assert ride.command(throttle=1.0).run(0.5)[Footing].forward_mps > 0


def test_a_noisy_trigger_is_not_a_fresh_press():
    ride = on_straight(20).command(brake=1.0).run(1)
    for brake in [0.25, 0.35] * 10:
        assert not ride.command(brake=brake).run(0.02)[Pedals].reverse


def test_nobody_drives_during_the_countdown():
    ride = (
        Ride(roads.straight(), rivals=3, countdown=True).command(throttle=1.0, boost=True, reset=True).run(3)
    )
    assert max(ride.speed(bike) for bike in ride.bikes + ride.rivals) < 1e-6
    assert min(ride.run(0.2).speed(bike) for bike in ride.bikes + ride.rivals) > 1


@pytest.mark.parametrize("bad", [math.nan, math.inf, 2.0, -1.5])
@pytest.mark.parametrize("control", ["throttle", "brake", "steer"])
def test_a_senseless_command_gives_no_drive_and_safe_braking(control, bad):
    ride = on_straight(100).command(**{"throttle": 1.0, "boost": True, control: bad}).run(3)
    assert (ride.speed(), ride[Boost].charge) == (pytest.approx(0, abs=1e-6), 1)


def test_boost_adds_half_drains_refills_and_must_be_released_once_empty():
    assert acceleration(on_straight(20), throttle=1.0, boost=True) / acceleration(
        on_straight(20), throttle=1.0
    ) == pytest.approx(1.5, abs=0.03)
    ride = on_straight(100).command(throttle=1.0, boost=True)
    assert ride.run(1)[Boost].charge == pytest.approx(0.72)
    ride.until(lambda: not ride[Boost].firing, 2.6)
    assert (ride.run(2)[Boost].charge, ride[Boost].firing) == (pytest.approx(0.19), False)
    assert ride.command(throttle=1.0).run(0.02).command(throttle=1.0, boost=True).run(0.02)[Boost].firing


@pytest.mark.parametrize(
    ("kmh", "command"), [(100, {}), (100, {"throttle": 1.0, "brake": 0.2}), (-10, {"throttle": 0.2})]
)
def test_boost_needs_throttle_forward_motion_and_no_brake(kmh, command):
    assert on_straight(kmh).command(boost=True, **command).run(0.3)[Boost].charge == 1


def test_off_the_road_grip_blends_down_speed_bleeds_and_boost_is_dead():
    ride = on_straight(200, lateral_m=9.6).command(throttle=1.0, boost=True)
    ride[Boost].charge = 0.5
    assert 0.8 < ride.run(0.07)[Footing].grip < 0.86
    assert ride.run(0.08)[Footing].grip == pytest.approx(0.66)
    assert (ride[Footing].surface, ride.run(4)[Boost].charge) == (Surface.TERRAIN, 0.5)
    assert 100 < ride.speed() / KMH < 170
    assert ride.speed() < on_straight(200, lateral_m=8).command(throttle=1.0).run(4).speed() < 200 * KMH


@pytest.mark.parametrize(
    ("behind_m", "beside_m", "towed"), [(15, 0, True), (30, 0, False), (3, 0, False), (15, 3, False)]
)
def test_the_slipstream_lies_4_to_25_m_behind(behind_m, beside_m, towed):
    ride = on_straight(150, bikes=2)
    ride.put(100 + behind_m, beside_m, 150, bike=ride.bikes[1])
    assert (0.3 < ride.run(0.5)[Slipstream].strength < 0.7) is towed
    assert ride[Slipstream, ride.bikes[1]].strength == 0


def test_a_tow_goes_past_the_limiter_but_never_past_the_boost_limiter():
    ride = on_straight(209, bikes=2).command(throttle=1.0)
    leader = ride.bikes[1]
    ride.put(110, kmh=209, bike=leader)
    for _ in ride.ticks(12):
        ride[Body, leader].velocity = dvec3(ride[Body].velocity)
    assert 220 < ride.speed() / KMH <= 222


@pytest.mark.parametrize(("beside_m", "passes"), [(1.5, 1), (4.0, 0)])
def test_a_close_pass_refills_boost_with_a_cooldown(beside_m, passes):
    ride = on_straight(150, bikes=3)
    ride[Boost].charge = 0.0
    for bike, distance_m in zip(ride.bikes[1:], (108, 118), strict=True):
        ride.put(distance_m, beside_m, 110, bike=bike)
    assert ride.run(2.5).events(ClosePass) == [ClosePass(ride.bike)] * passes
    assert ride[Boost].charge == pytest.approx(2.5 * 0.095 + 0.12 * passes)


def test_sliding_heats_and_wears_tyres_and_only_the_heat_goes_away():
    ride = Ride(roads.straight(width=60.0)).command(throttle=1.0, steer=1.0, rear_brake=True)
    for _ in range(4):
        ride.put(100, -25, 120).run(1.8)
    tyres = ride[Tyres]
    assert (tyres.heat > 0.55, tyres.grip < 0.98, ride[Brakes].heat) == (True, True, 0)
    wear = ride.command(reset=True).run(15)[Tyres].wear
    assert wear > 0.05 and tyres.heat < 0.2
    tyres.wear = 0.55
    assert ride.run(0.1)[Tyres].grip == pytest.approx(0.9, abs=0.001)
    tyres.heat = tyres.wear = 1.0
    assert 0.68 <= ride.run(0.1)[Tyres].grip < 0.69


@pytest.mark.slow
def test_two_clean_laps_cost_under_two_per_cent_of_grip_and_no_fade():
    ride = Ride(roads.named("blackpine"), bikes=0, rivals=1, difficulty="expert")
    worst = [min(ride[Tyres].grip, ride[Brakes].power) for _ in ride.ticks(135)]
    assert len(ride[Progress].lap_times_s) == 2
    assert min(worst) > 0.98 and ride[Tyres].wear > 0.03


def test_repeated_hard_stops_fade_the_brakes_to_no_less_than_74_per_cent():
    ride, powers = on_straight(), []
    for _ in range(10):
        ride.put(100, kmh=210).command(brake=1.0).run(2)
        powers.append(ride[Brakes].power)
        assert (ride[Brakes].power < 1) == (ride[Brakes].heat > 0.62)
    assert powers[0] == 1
    assert 0.74 <= min(powers) < 0.78


def test_damage_takes_up_to_15_per_cent_off_the_drive():
    ride = on_straight(20)
    ride[Bike].damage = 1.0
    assert acceleration(ride, throttle=1.0) / acceleration(on_straight(20), throttle=1.0) == pytest.approx(
        0.85, abs=0.01
    )


@pytest.mark.parametrize(
    ("options", "command", "cuts"),
    [({}, {}, True), ({}, {"rear_brake": True}, False), ({"handling": "simulation"}, {}, False)],
)
def test_traction_control_multiplies_what_corner_assist_leaves(options, command, cuts):
    ride = on_straight(110, **options).command(throttle=1.0, **command)
    ride[Body].velocity += dvec3(-20, 0, 0)
    ride[Steering].yaw_rps = 3.0
    ride.tick()
    assert ride[Pedals].throttle == pytest.approx(0.65 * (0.3 if cuts else 1))


def test_brake_assist_lifts_and_then_brakes_for_a_bend_that_is_too_tight():
    ride, pedals = Ride(roads.oval(), brake_assist=True).put(60, kmh=205).command(throttle=1.0), []
    while ride[RoadPosition].distance_m < 208:
        ride.tick()
        pedals.append((ride[Pedals].throttle, ride[Pedals].brake, ride[Pedals].steer))
    assert pedals[0] == (1, 0, 0)
    assert max(brake for _, brake, _ in pedals) == pytest.approx(0.48)
    assert ride.speed() < 36 < Ride(roads.oval()).put(60, kmh=205).command(throttle=1.0).run(2.5).speed()


@pytest.mark.parametrize(("kmh", "lateral_m", "heading_deg"), [(90, 0, 0), (205, -8.2, 0), (205, 0, 180)])
def test_brake_assist_keeps_out_when_slow_off_the_road_or_facing_backward(kmh, lateral_m, heading_deg):
    ride = (
        Ride(roads.oval(), brake_assist=True)
        .put(150, lateral_m, kmh, heading_deg)
        .command(throttle=1.0)
        .run(0.1)
    )
    assert (ride[Assists].lifting, ride[Pedals].throttle) == (False, 1)


def test_the_gearbox_climbs_through_its_gears_with_the_revs_in_range():
    ride = on_straight().command(throttle=1.0)
    seen = [(ride[Gearbox].gear, ride[Gearbox].rpm) for _ in ride.ticks(9)]
    assert list(dict.fromkeys(gear for gear, _ in seen)) == [1, 2, 3, 4, 5, 6]
    assert all(1500 <= rpm <= 13500 for _, rpm in seen)


@pytest.mark.parametrize(
    ("in_box", "kmh", "renewed"), [(True, 0, True), (False, 0, False), (True, 12, False)]
)
def test_three_seconds_at_rest_in_the_pit_box_renew_the_bike(in_box, kmh, renewed):
    track = roads.oval()
    ride = Ride(track).put(track.pit.along_m[0] + 2, sum(track.pit.lateral_m) / 2 * in_box, kmh)
    ride[Bike].damage = ride[Tyres].wear = 0.5
    ride[Brakes].heat = 1.0
    assert not ride.run(2.9).events(Serviced)
    ride.run(0.3)
    assert (ride[Bike].damage == ride[Tyres].wear == ride[Brakes].heat == 0) is renewed
    assert not ride.events(Crashed)


@pytest.mark.parametrize(("bike", "wins"), [("stock", False), ("stock+e0g0b3", True)])
def test_upgraded_brakes_win_boost(bike, wins):
    ride = on_straight(210, bike_name=bike).command(brake=1.0).run(2)
    assert (ride[Boost].free_s > 1) is wins


def test_full_throttle_and_full_lock_never_spin_a_bike_on_a_clean_dry_road():
    ride = Ride(roads.ring(65.0, width=50.0)).put(45, -20, 80).command(throttle=1.0, steer=1.0, boost=True)
    assert not any(ride[Steering].wheelspin for _ in ride.ticks(1.5))
