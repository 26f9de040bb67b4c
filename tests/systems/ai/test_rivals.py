from dataclasses import replace

import pytest
from pyglm.glm import dvec2

from components.bike import Bike, Boost, Tyres
from components.body import Body
from components.clock import LONG_AGO
from components.combat import Strike
from components.command import Command
from components.events import (
    BikeContact,
    Bumped,
    Crashed,
    Recovered,
    SceneryContact,
    Serviced,
)
from components.race import Progress, Rider, Tally
from components.recovery import Recovery, RecoveryReason
from components.rival import Goal, Intent, Orders, Rival, Temper
from components.track import RoadPosition, Solid
from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from systems.input.commands import quantised
from systems.rules.elimination import eliminate
from systems.schedule import Phase
from systems.values import plain
from tests.support import roads
from tests.support.duels import ROSTER, steady_victim, with_rival
from tests.support.ride import Ride
from tools.ideal_lap import ideal_lap, read_line


def test_the_ai_writes_only_commands_and_its_own_plans():
    ride, before = Ride(roads.oval(), bikes=0, rivals=4), []
    ride.race.green_tick = -10_000

    def bikes_state():
        return [
            plain([ride[kind, bike] for kind in (Body, Boost, Tyres, Strike, Progress)])
            for bike in ride.rivals
        ]

    def compare(world, dt):
        assert bikes_state() == before.pop()

    ride.schedule.add_system(lambda world, dt: before.append(bikes_state()), Phase.INPUT, every=12)
    ride.schedule.add_system(compare, Phase.AI, every=12)
    assert min(ride.run(3)[RoadPosition, bike].distance_m for bike in ride.rivals) > 60
    assert len({(ride[Bike, bike].spec, ride[Bike, bike].handling) for bike in ride.rivals}) == 1


@roads.needs_real_roads
@pytest.mark.parametrize("circuit", ["Norisring", "Shanghai"])
def test_an_expert_laps_close_to_the_ideal_and_cleanly(circuit):
    ideal_s = ideal_lap(read_line(roads.REAL / f"racelines/{circuit}.csv"))
    track = roads.named(str(roads.REAL / f"circuits/{circuit}.csv"))
    [rider] = simulate(RaceSetup(track, riders=1, difficulty="expert", boost=False))["riders"]
    assert rider["lap_times_s"][1] / ideal_s <= 1.04
    assert (rider["off_road_s"] < 1, rider["crashes"], rider["recoveries"]) == (True, 0, 0)


def test_the_line_stays_inside_the_road_and_is_straighter_than_its_middle():
    ride = Ride(roads.named("city"))
    route, ribbon = ride.setup.route, ride.track.ribbon
    assert all(
        -left + 0.4 < offset < right - 0.4
        for offset, (left, right) in zip(route.offset_m, ribbon.road, strict=True)
    )
    assert max(map(abs, route.curvature)) < 0.7 * abs(ribbon.curvature).max()


def test_the_route_knows_about_bank_and_handling():
    def speed(bank_deg, handling="arcade"):
        return Ride(roads.ring(80.0, bank_deg=bank_deg), handling=handling).setup.route.line_mps[100]

    assert speed(0.0, "simulation") < speed(-10.0) < speed(0.0) < speed(10.0)


def test_the_route_slows_for_a_crest_that_would_throw_a_bike_past_its_braking_point():
    def speed_at_crest(crest_m):
        track = roads.shaped(lambda distance_m: -0.2 * max(0.0, distance_m - crest_m))
        return Ride(track).setup.route.line_mps[round((crest_m - track.ribbon.start_m) / 2)]

    assert speed_at_crest(1020) < 0.8 * speed_at_crest(300)


@pytest.mark.parametrize("kmh", [0, 100])
def test_a_rival_passes_a_slow_or_parked_bike_without_touching_it(kmh):
    ride = with_rival("Vesper").put(330, kmh=kmh)
    ride.put(200, kmh=180, bike=ride.rival)
    for _ in ride.ticks(9):
        ride.cruise(kmh)
    assert ride[RoadPosition, ride.rival].distance_m > ride[RoadPosition].distance_m + 30
    assert not ride.events(BikeContact)


def test_with_no_way_past_a_rival_follows_without_ramming():
    ride = Ride(roads.straight(width=4.0), rivals=1, combat=False).put(280, kmh=70)
    ride.put(200, kmh=180, bike=ride.rivals[0])
    for _ in ride.ticks(8):
        ride.cruise(70)
    assert not ride.events(Bumped)
    assert ride[RoadPosition, ride.rivals[0]].distance_m > ride[RoadPosition].distance_m - 8


@pytest.mark.parametrize("lateral_m", [-1.0, 0.0, 2.0])
def test_a_rival_goes_round_an_obstacle(lateral_m):
    spot = dvec2(lateral_m, -500)
    ride = (
        Ride(roads.with_obstacle(Solid(spot, spot, 2.0, -1, 2)), bikes=0, rivals=1).put(200, kmh=180).run(9)
    )
    assert (ride.events(SceneryContact), ride[RoadPosition].distance_m > 540) == ([], True)


@pytest.mark.parametrize(("lateral_m", "heading_deg"), [(9.0, 60), (0.0, 180), (-9.2, -90)])
def test_a_rival_rejoins_after_a_mistake(lateral_m, heading_deg):
    ride = Ride(roads.straight(), bikes=0, rivals=1).put(200, lateral_m, 0, heading_deg).run(7)
    assert (abs(ride[RoadPosition].lateral_m) < 7, ride.speed() > 20, ride.events(Recovered)) == (
        True,
        True,
        [],
    )


@pytest.mark.parametrize("seed", range(2))
def test_the_first_corner_is_clean(seed):
    ride = Ride(roads.named("city"), bikes=0, rivals=8, seed=seed).run(12)
    assert min(ride[RoadPosition, bike].distance_m for bike in ride.rivals) > 400
    assert not ride.events(Crashed) + ride.events(SceneryContact)


@pytest.mark.parametrize(("laps", "stops"), [(40, 1), (3, 0)])
def test_a_rival_pits_only_when_that_is_quicker_over_the_race(laps, stops):
    ride = Ride(roads.ring(150.0), bikes=0, rivals=1, laps=laps)
    ride[Tyres].wear = ride[Bike].damage = 0.9
    assert len(ride.run(40).events(Serviced)) == stops
    assert (ride.speed() > 30, ride.events(Recovered)) == (True, [])


def test_a_recovery_clears_a_rivals_holds():
    ride = Ride(roads.straight(), bikes=0, rivals=1).put(200, kmh=100).run(0.01)
    rival = ride[Rival]
    rival.governor_until_tick = rival.traffic_until_tick = 10
    ride[Recovery].pending = RecoveryReason.REQUESTED
    ride.tick()
    assert rival.governor_until_tick == rival.traffic_until_tick == LONG_AGO


def test_the_late_braker_sometimes_overcooks_a_bend():
    def time_off_road(personality):
        ride = Ride(roads.oval(), bikes=0, rivals=1)
        ride[Rival].personality = personality
        return ride.run(25)[Tally].off_road_s

    assert time_off_road(ROSTER["Vesper"]) == 0 < time_off_road(replace(ROSTER["Fuse"], overcook=1.0))


@pytest.mark.parametrize("rivals", [7, 15])
def test_the_rivals_have_their_own_names_and_liveries_and_the_first_seven_are_the_usual_field(rivals):
    riders = [rider for _, rider in Ride(roads.oval(), rivals=rivals).world.query(Rider)]
    assert [*ROSTER][:7] == ["Vesper", "Brick", "Fuse", "Magpie", "Diesel", "Halo", "Rook"]
    assert {rider.name for rider in riders} == {*[*ROSTER][:rivals], "You"}
    assert {rider.livery for rider in riders} == set(range(rivals + 1))


def test_a_rival_takes_up_each_goal_as_it_arises_and_the_more_pressing_one_wins():
    ride = with_rival("Magpie").put(106, kmh=170)
    ride.put(100, -3, 170, bike=ride.rival)
    rival, temper, goals = ride[Rival, ride.rival], ride[Temper, ride.rival], set()
    while rival.goal is not Goal.FIGHT:
        goals.add(rival.goal)
        assert steady_victim(ride, 0.1).world.time < 16
    assert goals <= {Goal.RACE, Goal.PASS} and rival.goal_mps == pytest.approx(ride.speed(), abs=10)

    ride.world.add(ride.rival, Orders(Intent(lane_m=-4.0), ride.world.tick + 240))
    steady_victim(ride, 1.9)
    assert (rival.goal, temper.victim, rival.lane_m) == (Goal.OBEY, None, -4.0)

    eliminate(ride.world, ride.rival)
    steady_victim(ride, 0.2)
    assert rival.goal is Goal.PULL_OVER and rival.goal_mps < ride.speed(ride.rival)


def test_only_one_system_chooses_goals():
    ride = Ride(roads.oval(), bikes=0, rivals=8)
    next(entry for entry in ride.schedule.tick_systems if entry.short_name == "choose_goals").enabled = False
    ride.race.green_tick = -10_000
    eliminate(ride.run(3).world, ride.bike)
    assert {(rival.goal, rival.goal_mps) for _, rival in ride.run(1).world.query(Rival)} == {
        (Goal.RACE, None)
    }


def test_a_rivals_controls_are_no_finer_than_a_players():
    ride = Ride(roads.oval(), bikes=0, rivals=3)
    for _ in ride.ticks(6):
        assert all(quantised(command) == command for _, command in ride.world.query(Command))
