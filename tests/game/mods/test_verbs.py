"""What version 2 lets a mod do to riders: hurt them, arm them, give them buttons, bring and remove them."""

import pytest

from components.clock import TICK_HZ
from components.controls import Player
from game import api
from game.api import Bike, Body, Progress, Rider, RoadPosition, Stability, Tally, Weapon
from game.session.headless.rewind_check import first_difference
from tests.support import roads
from tests.support.modding import ModRide, system

LANCE = """
    def register(app):
        app.add_weapon("lance", {"stability_cost": 0.9})
        app.on_race_start(lambda world: give_weapon(world, world.query(Rider)[0][0], "lance"))
"""
HORN = """
    def register(app):
        app.add_action("horn")
        app.add_brain(lambda world, bike: Intent(actions=("horn",) * (world.tick // 60 % 2)))
"""
VISITORS = """
    def come_and_go(world, dt):
        if world.tick % 60 == 30:
            racing = world.tick % 120 == 30
            bike = spawn_rider(world, f"Guest {world.tick}", 30 + world.tick / 9, 2.0, 9.0, racing)
            world.spawn(Attached(bike, "head"), Look("hat"))
        if len(riders := world.query(Rider)) > 4:
            remove_rider(world, next(bike for bike, _ in riders if not world.find(bike, Player)))
    def register(app):
        app.add_model("hat", [Ball((0.3, 0.3, 0.3))])
        app.add_system(come_and_go, Phase.RECOVERY)
"""


def side_by_side(tmp_path, *codes):
    ride = ModRide(tmp_path, *codes, bikes=2).put(100, kmh=60)
    return ride.put(100, 1.3, kmh=60, bike=ride.bikes[1]), *ride.bikes


def test_a_hurt_gives_grace_and_the_last_one_earns_the_takedown(tmp_path):
    ride, me, you = side_by_side(tmp_path)
    assert api.hurt(ride.world, you, 0.6, by=me, push_mps=3.0)
    assert not api.hurt(ride.world, you, 0.6, by=me)
    assert (ride[Stability, you].value, ride[Body, you].velocity.x) == pytest.approx((0.4, 3.0), abs=0.05)
    ride.until(lambda: api.hurt(ride.world, you, 0.9, by=me, blow="curse"), 2)
    ride.run(0.1)
    assert [(each.bike, each.victim, each.blow) for each in ride.events(api.Takedown)] == [(me, you, "curse")]
    assert ride[Tally].takedowns == 1 and not api.hurt(ride.world, you, 0.1)
    assert ride.until(lambda: ride[Bike, you].ridden, 10) > 1.0


@pytest.mark.parametrize(("by", "takedowns"), [("None", 0), ("bike", 0), ("bike + 1", 1)])
def test_a_crash_is_credited_only_to_somebody_else(tmp_path, by, takedowns):
    ride, *_ = side_by_side(tmp_path, system(f"world.tick == 5 and crash(world, bike, {by})"))
    ride.run(0.2)
    assert (len(ride.events(api.Crashed)), len(ride.events(api.Takedown))) == (1, takedowns)


def test_a_new_weapon_is_swung_by_its_own_figures_and_stolen_by_a_parry(tmp_path):
    ride, me, you = side_by_side(tmp_path, LANCE)
    landed_s = ride.command(swing=True).until(lambda: ride.events(api.SwingLanded), 1)
    assert (ride.events(api.SwingLanded)[0].weapon, ride[Stability, you].value < 0.2) == ("lance", True)

    ride, me, you = side_by_side(tmp_path, LANCE)
    ride.command(swing=True).run(landed_s - 0.05).command(you, guard=True).run(0.3)
    assert (ride[Weapon, me].name, ride[Weapon, you].name) == ("fist", "lance")


def test_a_swing_under_way_outlives_its_weapons_mod(tmp_path):
    ride, *_ = side_by_side(tmp_path, LANCE)
    ride.command(swing=True).run(0.1).edit("def register(app): pass")
    assert ride.run(1)[Tally].swings_landed == 1


def test_an_action_is_one_event_for_each_press_whoever_presses_it(tmp_path):
    ride = ModRide(tmp_path, HORN, rivals=1).command(actions=("horn",)).run(2)
    assert [each.bike for each in ride.events(api.Pressed)] == [ride.bike, *ride.rivals * 2]


def test_a_rider_who_joins_a_race_finishes_it_and_a_bystander_has_no_result():
    race = api.HeadlessRace("desert", players=0, rivals=1, laps=1)
    race.run(20)
    at_m = race.world.query(RoadPosition)[0][1].distance_m
    late = api.spawn_rider(race.world, "Late", at_m + 200, speed_mps=30)
    api.spawn_rider(race.world, "Bystander", at_m + 100, racing=False)
    race.run(1)
    assert race.world.get(late, Progress).place == 1
    while not race.is_over:
        race.run(1)
    riders = race.results()["riders"]
    assert ("Late" in [each["name"] for each in riders], [each["finished"] for each in riders]) == (
        True,
        [True] * 2,
    )


def test_a_bystander_fights_and_is_fought(tmp_path):
    ride = ModRide(tmp_path).put(100, kmh=100)
    thug = api.spawn_rider(ride.world, "Thug", 100, 1.2, 100 / 3.6, racing=False, like="Brick")
    ride.cruise(100, kick_right=True).run(0.5)
    assert [each.victim for each in ride.events(api.KickLanded)] == [thug]
    for _ in ride.ticks(30):
        ahead_m = ride[RoadPosition, thug].distance_m - ride[RoadPosition].distance_m
        ride.cruise(3.6 * (ride.speed(thug) + ahead_m))
    assert ride[Tally, thug].attacks > 0


def test_riders_come_and_go_in_the_thick_of_a_fight_and_it_all_rewinds(tmp_path):
    ride = ModRide(tmp_path, VISITORS, track=roads.oval(), rivals=2).run(1200 / TICK_HZ)
    riders = [bike for bike, _ in ride.world.query(Rider)]
    assert not ride.mods.failures and len(riders) == 4 + (len(riders) == 5)
    assert {each.bike for _, each in ride.world.query(api.Attached)} <= set(riders)
    assert set(ride.world.single(api.Standings).order) <= set(riders)
    assert first_difference(ride.setup, [1.0, 3.3], for_s=1.5) is None


def test_a_player_is_never_removed(tmp_path):
    ride = ModRide(tmp_path, system("remove_rider(world, bike)"), rivals=1).run(0.1)
    assert "eliminate()" in ride.failure.message and ride.world.query(Player)


def test_nobody_presses_or_is_hurt_on_the_grid(tmp_path):
    ride = ModRide(tmp_path, HORN, rivals=1, countdown=True).command(actions=("horn",)).run(2)
    assert not (ride.events(api.Pressed) or api.hurt(ride.world, ride.bike, 0.5))
