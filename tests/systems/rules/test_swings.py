import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.bike import Assists, Boost, Pedals
from components.combat import CrashReason, Fall, Falls, Guard, Side, Stability, Strike, Weapon
from components.events import (
    Blocked,
    GuardBroken,
    KickAnnounced,
    Missed,
    Parried,
    Slammed,
    SwingAnnounced,
    SwingLanded,
    Takedown,
    WeaponTaken,
)
from components.fight_rules import FightRules
from components.race import Tally
from game.base import tuning
from systems.physics.closing import close_in
from systems.rules.crashes import crash
from tests.support import roads
from tests.support.duels import dropped_in_crashes, duel
from tests.support.ride import Ride

RULES = tuning.load("fight", FightRules)
WEAPONS = [name for name in RULES.strikes if name != "kick"]
BAT = RULES.strikes["bat"]


def armed(weapon="bat", across_m=1.5, **options):
    ride = duel(across_m, **options).without_assists()
    ride[Weapon].name = weapon
    return ride


def swing(ride, guarding=lambda tick: False, seconds=1.0):
    """`guarding` is asked about each tick, counted from the blow."""
    blow_tick = ride.world.tick + RULES.strikes[ride[Weapon].name].windup_ticks
    ride.command(swing=True)
    for _ in range(round(seconds * 120)):
        ride.command(ride.victim, guard=guarding(ride.world.tick - blow_tick)).tick()
    return ride.command()


def shake(ride, bike, stability):
    ride[Stability, bike].value, ride[Stability, bike].hurt_tick = stability, ride.world.tick


@pytest.mark.parametrize("weapon", WEAPONS)
@pytest.mark.parametrize("side", Side)
def test_a_swing_finds_its_side_winds_up_in_plain_view_and_lands_once(weapon, side):
    rule = RULES.strikes[weapon]
    ride = swing(armed(weapon, side * (rule.across_m[1] - 0.02)), seconds=2.0)
    assert ride.log[SwingAnnounced] == [(0, SwingAnnounced(ride.bike, side, weapon))]
    assert ride.log[SwingLanded] == [(rule.windup_ticks, SwingLanded(ride.bike, ride.victim, side, weapon))]
    assert 0.40 * 120 <= rule.windup_ticks <= 0.55 * 120
    assert ride[Stability, ride.victim].value == pytest.approx(1 - rule.stability_cost)
    assert (ride[Tally].attacks, ride[Tally].swings_landed, ride[Tally].kicks_landed) == (1, 1, 0)


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_swing_misses_beyond_its_weapons_reach(weapon):
    ride = swing(armed(weapon, RULES.strikes[weapon].across_m[1] + 0.02))
    assert (ride.events(SwingLanded), ride.events(Missed)) == ([], [Missed(ride.bike, Side.RIGHT, weapon)])


def test_a_swing_goes_for_the_likelier_of_two_targets():
    ride = armed(bikes=3, across_m=3.5)
    swing(ride.put(100, -1.5, bike=ride.bikes[2]))
    assert [each.victim for each in ride.events(SwingLanded)] == [ride.bikes[2]]


@pytest.mark.parametrize(
    ("guarding", "outcome"),
    [
        pytest.param(lambda tick: True, Blocked, id="held"),
        pytest.param(lambda tick: tick >= -23, Blocked, id="just too early"),
        pytest.param(lambda tick: tick >= -22, Parried, id="in time"),
        pytest.param(lambda tick: tick >= 0, Parried, id="with the blow"),
        pytest.param(lambda tick: tick == -10, Parried, id="one good tap"),
        pytest.param(lambda tick: tick >= 1, SwingLanded, id="late"),
        pytest.param(lambda tick: tick < -10, SwingLanded, id="dropped"),
        pytest.param(lambda tick: tick % 12 < 6, Blocked, id="tapping"),
    ],
)
def test_the_guards_timing_decides_between_a_hit_a_block_and_a_parry(guarding, outcome):
    ride = swing(armed(), guarding)
    assert [kind for kind in (SwingLanded, Blocked, Parried) for _ in ride.events(kind)] == [outcome]
    assert (ride[Stability, ride.victim].value == 1.0) == (outcome is not SwingLanded)
    assert (ride[Tally, ride.victim].blocks, ride[Tally, ride.victim].parries) == (
        outcome is Blocked,
        outcome is Parried,
    )


@pytest.mark.parametrize(("holding", "after"), [("fist", ("fist", "bat")), ("chain", ("bat", "chain"))])
def test_a_parry_takes_the_weapon_only_with_an_empty_hand(holding, after):
    ride = armed()
    ride[Weapon, ride.victim].name = holding
    swing(ride, lambda tick: tick >= -5)
    assert (ride[Weapon].name, ride[Weapon, ride.victim].name) == after
    assert ride.events(WeaponTaken) == [WeaponTaken(ride.victim, "bat", ride.bike)] * (holding == "fist")
    assert ride[Boost, ride.victim].free_s == RULES.rewards.parry_s


def test_a_parried_rider_reels_and_can_neither_guard_nor_strike_until_it_passes():
    ride = swing(armed(), lambda tick: tick >= -5, seconds=0.6)
    assert not ride.command(guard=True, kick_right=True).run(0.5)[Guard].up
    [(parried_tick, _)], [(kick_tick, _)] = ride.run(1).log[Parried], ride.log[KickAnnounced]
    assert kick_tick - parried_tick == RULES.parry.reel_ticks


def test_a_kick_knocks_a_guard_open_at_half_the_harm():
    ride = duel()
    ride.command(ride.victim, guard=True).command(kick_right=True).run(0.5)
    assert ride.events(GuardBroken) == [GuardBroken(ride.victim, ride.bike)]
    assert (ride[Stability, ride.victim].value, ride[Guard, ride.victim].up) == (pytest.approx(0.82), False)
    assert ride.run(1)[Guard, ride.victim].up


@pytest.mark.parametrize(("across_m", "lands"), [(1.2, False), (1.9, True)])
def test_a_kick_stops_a_swing_unless_it_comes_from_outside_its_reach(across_m, lands):
    ride = armed(across_m=across_m)
    ride.command(swing=True).command(ride.victim, kick_left=True).run(1)
    assert len(ride.events(SwingLanded)) == lands


def test_two_kicks_on_one_tick_both_land():
    ride = duel()
    ride.command(kick_right=True).command(ride.victim, kick_left=True).run(0.5)
    assert [ride[Tally, bike].kicks_taken for bike in ride.bikes] == [1, 1]


def test_a_guard_forbids_boost_and_a_guard_or_a_miss_costs_a_little_speed():
    def after(**held):
        ride = Ride(roads.straight()).put(100, kmh=170).command(throttle=1.0, **held).run(0.8)
        return ride.speed(), ride[Boost].firing

    plain = after()[0]
    assert after(boost=True)[1] and not after(guard=True, boost=True)[1]
    assert plain - 2 < after(guard=True)[0] < plain
    assert plain - 2 < after(kick_left=True)[0] < plain


def test_a_miss_leaves_the_rider_open():
    ride = duel(across_m=5).command(kick_right=True, guard=True).run(0.6)
    assert (ride[Strike].has_missed, ride[Guard].up) == (True, False)


def test_a_hit_wins_boost_that_leaves_the_tank_alone_until_it_is_spent():
    ride = duel(kmh=100).command(throttle=1.0, kick_right=True).run(0.3)
    assert ride[Boost].free_s == RULES.rewards.hit_s
    boost = ride.command(throttle=1.0, boost=True).run(RULES.rewards.hit_s - 0.1)[Boost]
    assert (boost.firing, boost.charge) == (True, 1.0) and ride.speed() * 3.6 <= 222.01
    assert (ride.run(1)[Boost].free_s, boost.charge) == (0.0, pytest.approx(0.75, abs=0.01))


def test_a_takedown_wins_much_more_restores_stability_and_says_why_they_fell():
    ride = armed()
    shake(ride, ride.bike, 0.2)
    shake(ride, ride.victim, 0.5)
    assert swing(ride).events(Takedown) == [Takedown(ride.bike, ride.victim, "bat")]
    assert (ride[Boost].free_s, ride[Stability].value) == (
        RULES.rewards.hit_s + RULES.rewards.takedown_s,
        1.0,
    )
    assert ride[Falls, ride.victim].each == [Fall(CrashReason.UNSEATED, ride.bike, "bat")]


def test_a_kick_into_a_wall_hurts_again_once():
    ride = duel(from_m=8.2, kmh=60).command(kick_right=True).run(1.2)
    assert ride.events(Slammed) == [Slammed(ride.victim, ride.bike)]
    assert ride[Stability, ride.victim].value == pytest.approx(0.64 - RULES.shove.slam_cost)


def test_whoever_kicks_one_rider_into_another_gets_the_credit():
    ride = duel(bikes=3)
    shake(ride.put(100, 2.2, bike=ride.bikes[2]), ride.bikes[2], 0.1)
    assert ride.command(kick_right=True).run(1).events(Takedown) == [
        Takedown(ride.bike, ride.bikes[2], "kick")
    ]


@pytest.mark.parametrize(
    ("holding", "lateral_m", "after"), [("fist", 0, "bat"), ("fist", 3, "fist"), ("chain", 0, "chain")]
)
def test_a_weapon_dropped_in_a_crash_goes_to_an_empty_hand_that_rides_over_it(holding, lateral_m, after):
    ride = armed()
    crash(ride.world, ride.bike, CrashReason.UNSEATED)
    ride.put(50, lateral_m, 215, bike=ride.victim)[Weapon, ride.victim].name = holding
    ride.command(ride.victim, throttle=1.0).run(1.2)
    assert (ride[Weapon].name, ride[Weapon, ride.victim].name) == ("fist", after)
    assert len(dropped_in_crashes(ride.world)) == (after != "bat")


def test_without_combat_nobody_is_armed_and_nothing_swings_or_guards():
    ride = Ride(roads.straight(), rivals=7, combat=False).command(swing=True, guard=True).run(1)
    assert {weapon.name for _, weapon in ride.world.query(Weapon)} == {"fist"}
    assert (ride.events(SwingAnnounced), ride[Guard].up) == ([], False)


@pytest.mark.parametrize(
    ("assist", "steer", "lands"), [(True, 0.0, True), (False, 0.0, False), (True, -0.35, False)]
)
def test_the_closing_assist_brings_in_a_near_miss_unless_the_player_steers_away(assist, steer, lands):
    ride = duel(BAT.across_m[1] + 0.2, kmh=170)
    ride[Weapon].name, ride[Assists].closing_assist = "bat", assist
    ride.command(swing=True, steer=steer).run(0.8)
    assert len(ride.events(SwingLanded)) == lands


@settings(derandomize=True, max_examples=60)
@given(st.floats(), st.floats(), st.floats(0, 1), st.floats(0, 1), st.floats(-1, 1))
def test_the_closing_assist_stays_within_the_controls_and_never_weakens_a_brake(
    across_m, along_m, throttle, brake, steer
):
    pedals = Pedals(throttle, brake, steer)
    close_in(RULES.closing, BAT, pedals, across_m, along_m)
    assert 0 <= pedals.throttle <= 1 and brake <= pedals.brake <= 1 and -1 <= pedals.steer <= 1
    assert abs(pedals.steer - steer) <= RULES.closing.most_steer + 1e-9
