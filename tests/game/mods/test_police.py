"""The bundled police."""

import numpy as np
import pytest
from pyglm.glm import distance

from components.art import Art
from game import api
from game.api import Body, Busted, Escaped, Joined, Look, Noise, Reported, Rider, RoadPosition
from game.session.headless.rewind_check import first_difference
from tests.support.listening import clicks
from tests.support.modding import ModRide, system


@pytest.fixture
def ride(tmp_path):
    return ModRide(tmp_path, mods=("police",)).put(60, kmh=100)


def cruise_until(ride, kmh, condition, seconds=30):
    for _ in ride.ticks(seconds):
        if condition():
            return ride
        ride.cruise(kmh)
    raise AssertionError("it did not happen")


def in_a_chase(ride):
    """With the officer alongside."""
    ride.world.send(Reported(ride.bike))
    ride.own("Heat")[0].value = 2.0
    officer = cruise_until(ride, 120, lambda: ride.events(Joined)).events(Joined)[0].bike
    assert distance(ride[Body].position, ride[Body, officer].position) > 400
    cruise_until(
        ride, 120, lambda: ride[RoadPosition, officer].distance_m < ride[RoadPosition].distance_m + 8
    )
    return officer


@pytest.mark.parametrize(("kmh", "is_hot"), [(140, False), (200, True)])
def test_speed_draws_them(ride, kmh, is_hot):
    cruise_until(ride, kmh, lambda: ride.world.time > 8)
    assert (ride.own("Heat")[0].value > 0.1) == is_hot


def test_violence_draws_them_even_to_a_rival(tmp_path):
    ride = ModRide(tmp_path, mods=("police",), rivals=3)
    for victim in ride.rivals[1:]:
        api.crash(ride.world, victim, by=ride.rivals[0])
    api.crash(ride.world, ride.bike, by=ride.rivals[0])
    ride.until(lambda: ride.events(Joined), 2)
    assert ride.own("Officer")[0].quarry == ride.rivals[0]


def test_an_officer_comes_alongside_with_lamps_and_siren_and_strikes(ride):
    officer = in_a_chase(ride)
    ((_, look, noise),) = ride.world.query(Look, Noise)
    assert (look.model[-3:] in ("red", "lue"), noise.volume) == (True, 1.0)
    cruise_until(ride, 120, lambda: ride[api.Tally, officer].attacks, 15)


def test_a_fall_beside_one_is_a_bust_and_a_delay(ride):
    officer = in_a_chase(ride)
    api.crash(ride.world, ride.bike)
    ride.command(throttle=1.0).until(lambda: ride.events(api.Recovered), 6)
    assert ride.events(Busted) == [Busted(ride.bike, officer)]
    assert ride.run(3.5).speed() < 1 and ride.run(2).speed() > 10


def test_so_is_stopping(ride):
    in_a_chase(ride)
    ride.command(brake=0.3).until(lambda: ride.speed() < 2, 9)
    assert ride.command(rear_brake=True).until(lambda: ride.events(Busted), 6)


@pytest.mark.parametrize("how", ["unseated", "outrun"])
def test_one_who_is_lost_gives_up_and_vanishes_only_out_of_sight(ride, how):
    officer = in_a_chase(ride)
    if how == "unseated":
        api.crash(ride.world, officer, by=ride.bike)
    else:
        ride.put(ride[RoadPosition].distance_m + 130, kmh=120)
    last_seen = []
    cruise_until(
        ride,
        200,
        lambda: (
            not ride.world.find(officer, Rider)
            or last_seen.append(distance(ride[Body].position, ride[Body, officer].position))
        ),
    )
    assert (ride.events(Escaped)[0], ride.events(Busted), last_seen[-1] > 400) == (
        Escaped(ride.bike),
        [],
        True,
    )


@pytest.mark.parametrize("name", ["siren", "car engine", "heavy engine"])
def test_the_loops_have_no_seam(tmp_path, name):
    sounds = ModRide(tmp_path, mods=("police", "traffic")).world.single(Art).sounds
    sound = np.frombuffer(sounds[name], "<f2").astype(float)[:, None]
    assert sound.std() > 0.1 and clicks(np.concatenate([sound[-2000:], sound[:2000]])) == []


@pytest.mark.slow
def test_a_chase_can_be_rewound(tmp_path):
    hot = system("world.send(Reported(bike))")
    ride = ModRide(tmp_path, hot, mods=("police",), bikes=0, rivals=2).run(15)
    assert ride.events(Joined) and first_difference(ride.setup, [0.1, 15.0], for_s=5.0) is None


def test_traffic_has_engines_brake_lights_and_horns(tmp_path):
    ride = ModRide(tmp_path, mods=("traffic",)).put(60).run(1)
    _, car, look, noise = next(
        each for each in ride.world.query(api.Prop, Look, Noise) if each[1].speed_mps > 0
    )
    assert noise.sound.endswith("engine") and not look.model.endswith("braking")
    ride.put(car.distance_m + 70, car.lateral_m).until(lambda: look.model.endswith("braking"), 5)
    ride.run(1).put(car.distance_m - 8, car.lateral_m, kmh=110).run(1)
    assert [each.sound[-4:] for each in ride.sent("Sounded")] == ["horn"]


def test_an_engine_in_traffic_is_deeper_in_a_longer_vehicle_and_as_it_slows(tmp_path):
    ride = ModRide(tmp_path, mods=("traffic",)).put(60).run(1)
    vehicles = ride.world.query(api.Prop, Noise)
    assert len({noise.pitch for *_, noise in vehicles}) > 2
    _, car, noise = next(each for each in vehicles if each[1].speed_mps > 0)
    cruising = noise.pitch
    ride.put(car.distance_m + 70, car.lateral_m).until(lambda: car.speed_mps < 3, 10)
    assert noise.pitch < 0.75 * cruising
