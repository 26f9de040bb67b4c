"""What a hit leaves behind, and what landing one wins back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.bike import Boost, Footing, Slipstream
from components.combat import Stability, Stagger, Weapon
from components.events import KickLanded, Takedown
from components.fight_rules import FightRules
from game.base import tuning
from tests.support.duels import duel

RULES = tuning.load("fight", FightRules)


def hit(ride, move="kick"):
    ride.put(100).put(100, 1.1, bike=ride.victim)
    ride[Weapon].name = "fist" if move == "kick" else move
    ride.command(kick_right=move == "kick", swing=move != "kick").run(0.8)
    return ride.command()


@pytest.mark.parametrize("move", RULES.strikes)
def test_a_kick_is_shaken_off_but_a_swing_leaves_a_bruise(move):
    ride = hit(duel(), move).run(6)
    assert ride[Stability, ride.victim].value == pytest.approx(1 - RULES.strikes[move].bruise, abs=0.01)
    assert (ride[Stability, ride.victim].value == 1.0) == (move == "kick")


def test_a_second_swing_unseats_however_late_it_comes_and_the_fall_clears_the_bruise():
    ride = hit(hit(duel(), "wrench").run(10), "wrench")
    assert ride.events(Takedown) == [Takedown(ride.bike, ride.victim, "wrench")]
    assert ride.run(2)[Stability, ride.victim].bruise == 0.0


def test_landing_a_hit_heals_a_bruise_and_brings_a_second_wind():
    ride = duel()
    ride[Stability].value, ride[Stability].bruise, ride[Stagger].winded_until_tick = 0.3, 0.7, 10_000
    assert hit(ride).run(4)[Stability].value == pytest.approx(0.3 + RULES.bruises.healed_by_hit, abs=0.01)
    assert ride[Stagger].winded_until_tick < ride.world.tick


def test_a_hit_spills_the_victims_boost_and_the_tank_stays_empty_while_they_are_winded():
    ride = duel()
    boost = ride[Boost, ride.victim]
    boost.free_s = 5.0
    hit(ride).run(RULES.winded_ticks / 120 - 1)
    assert ride.events(KickLanded) and (boost.charge, boost.free_s) == (0.0, 0.0)
    assert ride.run(2) and boost.charge > 0.1


@pytest.mark.parametrize("is_winded", [False, True])
def test_a_winded_rider_gets_no_slipstream(is_winded):
    ride = duel(across_m=0.0, ahead_m=12.0, kmh=170)
    ride[Stagger].winded_until_tick = 10_000 * is_winded
    assert (ride.run(1.2)[Slipstream].strength == 0.0) == is_winded


def test_won_boost_pulls_harder_than_the_tanks_up_to_the_same_limiter():
    def speeds(free_s):
        ride = duel(ahead_m=-50.0, kmh=160)
        ride[Boost].free_s = free_s
        ride.command(throttle=1.0, boost=True)
        return [ride.run(seconds)[Footing].forward_mps for seconds in (0.5, 3.0)]

    (tank_mps, _), (won_mps, top_mps) = speeds(0.0), speeds(10.0)
    assert won_mps > tank_mps + 1.0 and top_mps <= 222 / 3.6 + 0.01


@settings(max_examples=8)
@given(st.lists(st.sampled_from(list(RULES.strikes)), min_size=1, max_size=3))
def test_whatever_the_blows_a_rider_who_is_still_up_steadies_to_what_the_bruise_allows(moves):
    ride = duel()
    for move in moves:
        hit(ride, move).run(1.0)
    stability = ride.run(10)[Stability, ride.victim]
    assert 0.0 <= stability.bruise <= RULES.bruises.most
    assert stability.value == pytest.approx(1 - stability.bruise, abs=0.01)
