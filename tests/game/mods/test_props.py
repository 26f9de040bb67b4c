"""What mods put on the road: solid, moving, and seen by rivals."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyglm.glm import distance

from components.events import Crashed, Recovered, Touched
from components.props import Prop
from components.recovery import Recovery, RecoveryReason
from components.track import RoadPosition
from game.api import Road
from systems.rules.spots import respawn_spot
from tests.support import roads
from tests.support.modding import ModRide


def placed(*things, also="pass"):
    spawns = "; ".join(f"world.spawn({thing})" for thing in things)
    return f"def start(world): {spawns}\ndef register(app): app.on_race_start(start); {also}"


@settings(max_examples=25)
@given(
    st.floats(-40, 20), st.floats(0.05, 9), st.floats(-0.9, 0.9), st.sampled_from([0, 180]), st.floats(0, 1)
)
def test_nothing_gets_through_a_solid_prop(tmp_path, speed_mps, length_m, lateral_m, turn_deg, start_m):
    prop = f"Prop(115, 0, 0, {turn_deg}, {speed_mps}), Hitbox(2, 1.5, {length_m})"
    ride = ModRide(tmp_path, placed(prop)).put(100 + start_m, lateral_m, kmh=220)
    for _ in ride.ticks(0.6):
        assert ride[RoadPosition].distance_m < ride.world.single(Prop).distance_m - length_m / 2
    assert ride.events(Touched)[0].closing_mps == pytest.approx(60 - speed_mps, abs=2)
    assert [crash.reason for crash in ride.events(Crashed)] == ["obstacle"]


def test_harm_goes_by_the_speed_between_the_two(tmp_path):
    ride = ModRide(tmp_path, placed("Prop(105, speed_mps=47), Hitbox(2, 1.5, 4)")).put(100, kmh=180)
    ride.until(lambda: ride.cruise(180).events(Touched), 2)
    assert ride.run(0.2).speed() == pytest.approx(46, abs=1.5)
    assert not ride.events(Crashed)


@pytest.mark.parametrize(
    ("thing", "touches"),
    [
        ("Prop(120), Hitbox(3, 0.02, 5, solid=False)", True),
        ("Prop(120, 1.5), Hitbox(2, 2, 4)", False),
        ("Prop(120, height_m=2), Hitbox(9, 2, 4)", False),
        ("Prop(120, 2, turn_deg=90), Hitbox(0.5, 2, 5, solid=False)", True),
    ],
)
def test_a_bike_rides_on_past_what_is_clear_of_it_or_not_solid(tmp_path, thing, touches):
    ride = ModRide(tmp_path, placed(thing)).put(100, kmh=150).run(1)
    assert (bool(ride.events(Touched)), ride.speed() > 38) == (touches, True)


def test_a_failed_mods_props_are_gone_until_it_is_mended(tmp_path):
    wall = placed("Prop(120), Hitbox(9, 2, 1)")
    ride = ModRide(tmp_path, wall)
    ride.edit("def (")
    assert not ride.put(100, kmh=150).run(1).events(Touched)
    ride.edit(wall)
    assert ride.put(100, kmh=150).run(1).events(Touched)


def test_a_prop_keeps_its_true_speed_round_a_bend_and_is_solid_across_the_seam(tmp_path):
    ride = ModRide(
        tmp_path, placed("Prop(-5, 5, speed_mps=20)", "Prop(0.5), Hitbox(3, 2, 3)"), track=roads.oval()
    )
    road, prop = Road(ride.world), ride.world.query(Prop)[0][1]
    prop.distance_m = 225
    before = road.at(225, 5).position
    assert abs(road.at(230).curvature) > 0.02
    ride.put(road.length_m - 4, kmh=20).run(0.5)
    assert distance(before, road.at(prop.distance_m, 5).position) == pytest.approx(10, rel=0.03)
    assert ride.events(Touched)


def test_nobody_is_put_back_inside_a_prop(tmp_path):
    ride = ModRide(tmp_path, placed("Prop(0), Hitbox(12, 2, 6)")).put(300)
    spot_m = ride.world.single(Prop).distance_m = Road(ride.world).respawn_m(ride.bike)
    ride.command(reset=True).run(0.1)
    assert spot_m - 20 < ride[RoadPosition].distance_m < spot_m - 4


@pytest.mark.parametrize("ahead_m", [8, 10, 13])
def test_a_rival_that_has_stalled_behind_a_prop_is_put_back_with_room_to_get_round(tmp_path, ahead_m):
    ride = ModRide(tmp_path, placed("Prop(0), Hitbox(2.5, 3, 9)"), bikes=0, rivals=1).put(300)
    prop, spot = ride.world.single(Prop), respawn_spot(ride.world, ride.bike)
    prop.distance_m, prop.lateral_m = spot.distance_m + ahead_m, spot.lateral_m
    ride[Recovery].pending = RecoveryReason.STALLED
    assert ride.run(0.1)[RoadPosition].distance_m < prop.distance_m - 30
    assert ride.run(5)[RoadPosition].distance_m > prop.distance_m + 20 and len(ride.events(Recovered)) == 1


@pytest.mark.parametrize("speed_mps", [0, 15, -20])
@pytest.mark.parametrize("avoided", [True, False])
def test_a_rival_goes_round_a_truck_only_if_it_is_told_of_it(tmp_path, speed_mps, avoided):
    truck = f"Prop({300 - 4 * speed_mps}, speed_mps={speed_mps}), Hitbox(2.5, 3, 9, avoided={avoided})"
    ride = ModRide(tmp_path, placed(truck), bikes=0, rivals=1).put(100, kmh=180)
    ride.world.single(Prop).lateral_m = ride.setup.route.offset_m[200]
    ride.run(5)
    assert bool(ride.events(Touched)) != avoided
    assert (ride.speed() > 40) == avoided


def test_the_road_answers_in_both_directions(tmp_path):
    ride = ModRide(tmp_path, track=roads.oval())
    road = Road(ride.world)
    for distance_m in range(5, int(road.length_m), 37):
        point = road.at(distance_m, -3)
        assert road.locate(point.position, distance_m + 20) == pytest.approx((distance_m, -3), abs=0.05)
        assert distance(point.position + point.right * 3, road.at(distance_m).position) < 0.01
        assert abs(road.racing_line(ride.bike, distance_m)[0]) < point.left_m == point.right_m == 7
    assert road.gap(road.length_m - 5, 5) == pytest.approx(10)
