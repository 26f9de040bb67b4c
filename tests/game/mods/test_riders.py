"""Brains, bikes and elimination."""

import pytest

from components.bike import Bike
from components.body import Body, Collider
from components.combat import Guard, Weapon
from components.command import Command
from components.events import Blocked, Crashed, Eliminated, Finished, GateEarned, KickLanded, Overtook
from components.race import Outcome, Progress, Standings
from components.rival import Route
from components.track import RoadPosition
from game.base.errors import UserError
from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from systems.rules.elimination import eliminate
from tests.support import roads
from tests.support.modding import ModRide, system

BRAIN = "def register(app): app.add_brain(lambda world, bike: {})"


def test_a_brain_has_the_controls_and_the_rival_takes_them_back_when_it_fails(tmp_path):
    ride = ModRide(
        tmp_path, BRAIN.format("Command(brake=1.0) if world.time < 2 else 1 / 0"), bikes=0, rivals=1
    )
    assert ride.put(100, kmh=100).run(1.9).speed() < 0.1
    assert ride.run(1.2).speed() > 10


def test_an_intent_can_kick_and_a_players_autopilot_is_left_alone(tmp_path):
    brain = BRAIN.format("Intent(0.0, 30, kick_right=True)")
    ride = ModRide(tmp_path, brain, rivals=1).put(100, 1.1, kmh=108)
    ride.put(100, 0.0, kmh=108, bike=ride.rivals[0]).run(0.5)
    assert [(kick.bike, kick.victim) for kick in ride.events(KickLanded)] == [(ride.rivals[0], ride.bike)]
    assert ModRide(tmp_path, BRAIN.format("Command()"), autopilot=True).run(0.5).speed() > 3


def test_a_brains_command_can_swing_and_guard_and_both_end_with_its_orders(tmp_path):
    code = """
        def think(world, bike):
            is_first = bike == world.query(Rider)[0][0]
            return Command(swing=is_first, guard=not is_first) if world.time < 1 else None
        def register(app):
            app.add_brain(think)
    """
    ride = ModRide(tmp_path, code, bikes=0, rivals=2)
    swinger, guarder = ride.rivals
    ride[Weapon, swinger].name = "wrench"
    ride.put(100, 0.0, bike=swinger).put(100, 1.2, bike=guarder).run(1.2)
    assert [(each.bike, each.attacker) for each in ride.events(Blocked)] == [(guarder, swinger)]
    assert (ride[Command, swinger].swing, ride[Command, guarder].guard) == (False, False)


def test_a_system_can_hold_a_players_guard_up_and_any_truth_will_do(tmp_path):
    ride = ModRide(tmp_path, system("world.get(bike, Command).guard = 'yes'", "AI")).run(0.1)
    assert (ride[Command].guard, ride[Guard].up, ride.mods.failures) == (True, True, [])


def test_the_blocker_moves_over_on_whoever_is_behind(tmp_path):
    lanes = []
    for lateral_m in -3, 3:
        ride = ModRide(tmp_path, mods=("blocker",), rivals=1, combat=False).put(100, lateral_m, kmh=180)
        ride.put(115, kmh=180, bike=ride.rivals[0]).race.head_start_s = 60
        for _ in ride.ticks(2):
            ride.cruise(180, lateral_m)
        lanes.append(ride[RoadPosition, ride.rivals[0]].lateral_m)
    assert lanes == pytest.approx([-3, 3], abs=1)


def test_a_rider_on_a_mods_bike_is_held_to_its_figures_and_plans_by_them(tmp_path):
    code = """
        def register(app):
            app.add_bike("moped", dict(mass_kg=90, engine={"limiter_mps": 12}, boost={"limiter_mps": 13}))
            app.on_race_start(lambda world: give_bike(world, world.query(Rider)[0][0], "moped"))
    """
    ride = ModRide(tmp_path, code, rivals=1).command(throttle=1.0).run(3)
    slow = ride.rivals[0]
    assert (ride[Body, slow].mass_kg, ride[Bike].spec.name) == (90, "Jackal")
    assert 9 < ride.speed(slow) < 13.1 < ride.speed()
    assert ride[Route, slow] is not ride[Route]


def test_an_unknown_bike_is_refused_unless_its_mod_has_failed(tmp_path):
    with pytest.raises(UserError, match="no bike called 'stok'"):
        ModRide(tmp_path, bike_name="stok")
    assert ModRide(tmp_path, "def (", bike_name="its-bike")[Bike].spec.name == "Jackal"


def test_the_eliminated_rank_by_how_long_they_lasted_and_earn_and_touch_nothing(tmp_path):
    ride = ModRide(tmp_path, bikes=3)
    first, second, third = ride.bikes
    ride.put(400, 2, kmh=100, bike=first).put(300, kmh=100, bike=second).put(100, bike=third).run(0.1)
    for bike in first, second:
        eliminate(ride.world, bike)
        ride.tick()
    ride.log.clear()
    ride.run(5)
    assert ride.world.single(Standings).order == [third, second, first]
    assert not ride.events(GateEarned) + ride.events(Overtook)
    assert ride[Collider, first].ghost
    assert ride.speed(first) < 0.5
    assert ride[RoadPosition, first].lateral_m > 5
    assert ride.race.outcome is None
    eliminate(ride.world, third)
    assert ride.run(0.1).race.outcome is Outcome.FINISHED


def test_a_mod_can_crash_eliminate_and_finish_riders_once_each(tmp_path):
    acts = "[act(world, row[0]) for act, row in zip((crash, eliminate, finish), world.query(Progress))]"
    ride = ModRide(tmp_path, system(acts), bikes=3).run(0.3)
    assert not ride.mods.failures
    assert [
        event.bike for kind in (Crashed, Eliminated, Finished) for event in ride.events(kind)
    ] == ride.bikes
    assert [ride[Progress, bike].place for bike in ride.bikes] == [2, 3, 1]


def test_the_elimination_mod_leaves_one_winner():
    report = simulate(RaceSetup(roads.oval(), laps=1, riders=4, mods=("elimination",)))
    winner, *out = report["riders"]
    times_s = [rider["eliminated_s"] for rider in out]
    assert (report["outcome"], report["mod_failures"]) == (Outcome.FINISHED, [])
    assert winner["time_s"] == times_s[0] > times_s[1] + 3 > times_s[2] + 6
    assert not any(rider["finished"] for rider in out)
