from collections import Counter
from dataclasses import replace

import pytest

from components.bike import Footing
from components.body import Body
from components.clock import LONG_AGO
from components.combat import Guard, Side, Stability, Weapon
from components.events import (
    Blocked,
    GuardBroken,
    KickAnnounced,
    KickLanded,
    Parried,
    SwingAnnounced,
    SwingLanded,
)
from components.fight_rules import FightRules
from components.race import Tally
from components.recovery import Recovery
from components.rival import Defence, Goal, Intent, Orders, Rival, Temper
from components.rival_rules import RivalRules
from components.track import RoadPosition
from game.base import tuning
from systems.ai.appeal import temptations
from systems.ai.grudges import hold_grudge
from systems.ai.openings import can_draw_level
from systems.rules.sightings import targets_of, threats_to
from tests.support import roads
from tests.support.duels import ROSTER, steady_victim, with_rival
from tests.support.ride import Ride

RIVALS = tuning.load("rivals", RivalRules)


def hunted_by(name, **options):
    ride = with_rival(name, **options).put(106, kmh=170)
    return ride.put(100, -3, 170, bike=ride.rival)


def swung_at(name, weapon="bat", **options):
    """The rival is told to ride straight on, and the player swings at it."""
    ride = with_rival(name, **options).put(100, 0, 100).without_assists()
    ride.put(100, 1.6, 100, bike=ride.rival)[Weapon].name = weapon
    ride.world.add(ride.rival, Orders(Intent(1.6, 100 / 3.6), -LONG_AGO))
    for _ in ride.ticks(0.9):
        ride.cruise(100, swing=True)
    return ride


def test_every_rival_has_a_style_a_weapon_and_a_character():
    assert len(ROSTER) == 15 and all(each.character for each in ROSTER.values())
    assert {each.style for each in ROSTER.values()} == RIVALS.styles.keys()
    assert {each.weapon for each in ROSTER.values()} | {"kick"} == tuning.load(
        "fight", FightRules
    ).strikes.keys()


def test_an_approach_is_announced_draws_level_and_kicks():
    ride, warned = hunted_by("Fuse"), []
    steady_victim(ride, 4, each=lambda: threats_to(ride.world, ride.bike) and warned.append(ride.world.tick))
    announced = ride.log[KickAnnounced][0][0]
    assert ride.log[KickLanded][0][0] - announced in range(26, 43)
    assert announced - warned[0] > 60, "time to brake, swerve or kick first"


def test_the_brawler_unseats_someone_who_does_nothing_and_the_clean_racer_starts_nothing():
    def tally_of(name):
        ride = steady_victim(hunted_by(name), 28)
        return ride[Tally, ride.rival]

    assert tally_of("Vesper").attacks == 0
    assert (brick := tally_of("Brick")).takedowns == 1 and brick.swings_landed


def test_a_rival_that_sees_a_guard_kicks_it_open():
    ride = hunted_by("Rook")
    ride[Temper, ride.rival].move = "wrench"
    broken_tick = steady_victim(ride, 6, guard=True).log[GuardBroken][0][0]
    assert all(tick > broken_tick for tick, _ in ride.log[SwingAnnounced])


def test_kick_even_the_clean_racer_and_it_comes_after_you():
    ride = with_rival("Vesper").put(100, -1.1, 170)
    ride.put(100, 0, 170, bike=ride.rival)
    ride.cruise(170, -1.1, kick_right=True).tick()
    steady_victim(ride, 12, -1.1)
    assert ride.events(KickLanded)[0] == KickLanded(ride.bike, ride.rival, Side.RIGHT)
    assert ride[Tally, ride.rival].attacks >= 1


def test_under_an_intent_the_thief_starts_nothing_but_still_parries_and_steals():
    rides = [swung_at("Magpie", seed=seed) for seed in range(6)]
    assert sum(ride[Weapon, ride.rival].name == "bat" for ride in rides) >= 3
    assert not any(ride[Tally, ride.rival].attacks for ride in rides)


def test_the_brawler_never_guards_and_the_turtle_nearly_always_does():
    assert all(swung_at("Brick", seed=seed).events(SwingLanded) for seed in range(4))
    rides = [swung_at("Rook", seed=seed) for seed in range(4)]
    assert all(len(ride.events(Blocked) + ride.events(Parried)) == 1 for ride in rides)


@pytest.mark.parametrize("difficulty", RIVALS.difficulties)
def test_no_guard_comes_sooner_than_a_person_could_raise_it(difficulty):
    rides = [swung_at("Magpie", "wrench", difficulty=difficulty, seed=seed) for seed in range(3)]
    raised = [ride[Guard, ride.rival].raised_tick - ride.log[SwingAnnounced][0][0] for ride in rides]
    reaction_s = RIVALS.difficulties[difficulty].reaction_s
    assert 0.25 <= reaction_s <= 0.5
    assert all(ticks >= reaction_s * 120 for ticks in raised if ticks >= 0)
    assert max(raised) >= 0
    if difficulty in ("easy", "expert"):
        assert all(ride.events(SwingLanded) for ride in rides) == (difficulty == "easy")


def test_the_runner_makes_off_from_a_wind_up():
    goals = set()
    for seed in range(3):
        ride = with_rival("Vesper", seed=seed).put(100, 0, 170).without_assists()
        ride.put(100, 1.8, 170, bike=ride.rival)[Weapon].name = "bat"
        for _ in ride.ticks(0.6):
            goals.add(ride.cruise(170, swing=True)[Rival, ride.rival].goal)
        assert ride[Guard, ride.rival].raised_tick == LONG_AGO
    assert Goal.FLEE in goals


@pytest.mark.parametrize("ahead_m", [-600, -200, -50, -15, 12, 50, 600])
def test_a_rival_with_a_grudge_may_wait_but_never_rides_above_its_pace(ahead_m):
    def covered_m(ahead_m, has_grudge):
        ride = with_rival("Brick").put(700 + ahead_m, 5, 200)
        ride.put(700, -5, 185, bike=ride.rival)
        if has_grudge:
            hold_grudge(ride[Rival, ride.rival], ride[Temper, ride.rival], ride.bike)
        else:
            ride[Rival, ride.rival].personality = replace(ROSTER["Brick"], aggression=0.0)
        for _ in ride.ticks(3):
            ride.cruise(200, 5)
        return ride[RoadPosition, ride.rival].distance_m

    gained_m = covered_m(ahead_m, True) - covered_m(-650, False)
    assert gained_m < -1 if -300 < ahead_m < 0 else gained_m == pytest.approx(0, abs=0.05)


def test_a_hunter_gives_up_only_so_much_of_its_race_to_wait():
    ride = with_rival("Fuse").put(100, kmh=150)
    ride.put(200, 3, 150, bike=ride.rival)
    assert steady_victim(ride, 3)[Rival, ride.rival].easing > 0.1
    ride[Temper, ride.rival].given_up_s = RIVALS.attack.patience_s
    assert steady_victim(ride, 0.5)[Rival, ride.rival].easing == 0.0


def test_a_hunter_stays_alongside_and_gives_a_player_a_turn_between_blows():
    ride, in_reach = hunted_by("Brick"), []
    steady_victim(ride, 9, guard=True, each=lambda: in_reach.append(bool(targets_of(ride.world, ride.bike))))
    first, second, *_ = sorted(tick for tick, _ in ride.log[SwingAnnounced] + ride.log[KickAnnounced])
    assert second - first > RIVALS.attack.players_turn_s[0] * 120
    assert sum(in_reach[first:second]) > 120


def test_a_rival_strikes_another_in_passing_without_lifting():
    def passing(aggression):
        ride = Ride(roads.straight(), bikes=0, rivals=2)
        ride.race.green_tick, (fast, slow) = -10_000, ride.rivals
        ride[Rival, fast].personality = replace(ROSTER["Halo"], aggression=aggression)
        ride[Weapon, fast].name, ride[Temper, fast].move = "wrench", "wrench"
        ride.world.add(slow, Orders(Intent(0.0, 47.0), -LONG_AGO))
        ride.world.remove(slow, Defence)
        ride.put(100, -1.5, 188, bike=fast).put(112, 0, 169, bike=slow)
        while not ride.log[SwingLanded] and ride.world.time < 3:
            ride.tick()
        return len(ride.log[SwingLanded]), ride[Footing, fast].forward_mps

    (hits, fighting_mps), (none, racing_mps) = passing(5.0), passing(0.0)
    assert (hits, none) == (1, 0)
    assert fighting_mps > 47.0 + 3.0 and fighting_mps > racing_mps - 4.0


def test_someone_just_recovered_is_left_alone():
    ride = hunted_by("Brick")
    ride[Recovery].protected_until_tick = 0
    assert steady_victim(ride, 2.9)[Tally, ride.rival].attacks == 0


def test_a_fight_appeals_more_with_the_shaken_and_less_with_the_feared_while_there_is_easier_prey():
    ride = Ride(roads.straight(), bikes=2, rivals=1).put(105)
    ride.put(110, bike=ride.bikes[1]).put(100, 2, bike=ride.rivals[0]).tick()

    def appeal():
        return temptations(ride.world, ride.rivals[0], [ride.bike], 1.0)[0][0]

    usual = appeal()
    ride[Tally].attacks = 1
    assert appeal() < usual
    ride[Tally, ride.bikes[1]].attacks = 1
    assert appeal() == usual
    ride[Stability].value = 0.3
    assert appeal() > usual


def test_no_approach_begins_near_the_edge():
    ride, approaches = with_rival("Brick", roads.straight(width=4.0)).put(112, kmh=170), []
    ride.put(100, -1.5, 170, bike=ride.rival)

    def watch():
        if abs(ride[Body].position.z - ride[Body, ride.rival].position.z) > 5:
            approaches.append(ride[Temper, ride.rival].victim)

    steady_victim(ride, 1.5, each=watch)
    assert approaches and not any(approaches)


def test_at_most_two_set_on_one_rider_though_a_large_field_has_several_fights():
    ride, most_on_one, most_fights = Ride(roads.straight(), bikes=0, rivals=14, difficulty="hard"), 0, 0
    for bike in ride.rivals:
        ride[Rival, bike].personality = replace(ROSTER["Brick"], aggression=50.0)
    for _ in ride.ticks(13):
        victims = Counter(temper.victim for _, temper in ride.world.query(Temper) if temper.victim)
        most_on_one, most_fights = max([most_on_one, *victims.values()]), max(most_fights, len(victims))
    assert most_on_one == 2 and most_fights > 2


@pytest.mark.parametrize(("third_kmh", "is_free"), [(170, True), (215, False)])
def test_an_approach_foresees_a_third_rider_coming_into_its_place(third_kmh, is_free):
    ride = with_rival("Vesper", bikes=2)  # who starts nothing, so the question stays open
    third = ride.bikes[1]
    ride.put(108, kmh=170).put(100, -3.5, 180, bike=ride.rival).put(89, -1.2, third_kmh, bike=third)
    ride.run(0.1)
    assert can_draw_level(ride.world, RIVALS.attack, ride.rival, ride.bike, Side.RIGHT) is is_free
