"""Rivals on worn tyres, faded brakes and wet roads, and their stops to put that right."""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.bike import Bike, Brakes, Tyres
from components.events import Crashed, Recovered, Serviced
from components.race import Tally
from components.rival import Rival
from components.track import RoadPosition
from components.weather import RAIN, Conditions
from systems.rules.strategy import seconds_saved
from tests.support import roads
from tests.support.ride import Ride


def wear_out(ride):
    ride[Tyres].wear = ride[Tyres].heat = 1.0


def fade(ride):
    ride[Brakes].heat = 1.0


def start_raining(ride):
    ride.world.single(Conditions).weather = RAIN


def oil_the_tyres(ride):
    """As a mod might."""
    ride[Bike].spec = replace(ride[Bike].spec, grip_upgrade=0.6)


def slowest_in_the_bends(handling, change=lambda ride: None):
    ride = Ride(roads.oval(), bikes=0, rivals=1, laps=1, difficulty="expert", handling=handling)
    ride[Rival].personality = replace(ride[Rival].personality, overcook=0.0)
    speeds, distances = [], []
    for _ in ride.run(1.0).ticks(16):
        change(ride)
        speeds.append(ride.speed())
        distances.append(ride[RoadPosition].distance_m)
    assert (ride[Tally].off_road_s, ride.events(Crashed)) == (0, [])
    return min(speed for speed, at_m in zip(speeds, distances, strict=True) if 200 < at_m < 400)


@pytest.mark.parametrize("handling", ["arcade", "simulation"])
@pytest.mark.parametrize("change", [wear_out, start_raining, oil_the_tyres])
def test_a_rival_that_loses_grip_in_mid_race_slows_for_bends_and_stays_on_the_road(handling, change):
    assert slowest_in_the_bends(handling, change) < 0.92 * slowest_in_the_bends(handling)


def test_a_rival_with_faded_brakes_still_makes_the_bend_at_its_usual_speed():
    usual_mps = slowest_in_the_bends("simulation")
    assert slowest_in_the_bends("simulation", fade) == pytest.approx(usual_mps, rel=0.05)


def test_a_whole_field_is_called_in_and_as_many_stop_together_as_there_are_bays():
    track = roads.ring(150.0)
    ride = Ride(track, bikes=0, rivals=8, laps=60, combat=False)
    for rival in ride.rivals:
        ride[Tyres, rival].wear = 0.9
    places_m = {}
    for _ in ride.ticks(45):
        for serviced in ride.events(Serviced):
            places_m.setdefault(serviced.bike, ride[RoadPosition, serviced.bike].distance_m)
    assert len(places_m) == track.pit.bays
    assert min(abs(a - b) for a, b in combinations(places_m.values(), 2)) > 5
    assert not any(map(ride.events, (Crashed, Recovered)))


@given(st.integers(1, 30), st.floats(0, 3), st.integers(0, 20), st.floats(5, 30))
def test_a_call_never_promises_more_than_the_old_tyres_would_lose(laps, loss_per_lap_s, age, stop_s):
    renewed_s = [loss_per_lap_s * lap for lap in range(laps)]
    as_it_is_s = [loss_per_lap_s * (age + lap) for lap in range(laps)]
    assert 0 <= seconds_saved(as_it_is_s, renewed_s, stop_s) <= max(sum(as_it_is_s) - stop_s, 0) + 1e-9


def test_the_call_comes_half_way_through_a_race_that_needs_one_stop():
    def saved_s(laps_done):
        return seconds_saved(
            [0.7 * lap for lap in range(laps_done, 12)], [0.7 * lap for lap in range(12 - laps_done)], 15
        )

    assert next(filter(saved_s, range(1, 12))) == 6
