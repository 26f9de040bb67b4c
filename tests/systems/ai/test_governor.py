import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.clock import LONG_AGO
from components.rival_rules import RivalRules
from game.base import tuning
from systems.ai.governor import Feeling, ease_in_spin, govern, hold_brake

RULES = tuning.load("rivals", RivalRules).governor
share = st.floats(0, 1)
feelings = st.builds(
    Feeling,
    st.floats(0, 70) | st.floats(),
    st.floats(-1, 1) | st.floats(),
    st.floats(-1, 1),
    st.none() | share | st.floats(),
    st.floats(0, 70) | st.floats(),
)


@settings(max_examples=500)
@given(feelings, share, share, st.integers(-50, 200))
def test_the_governor_never_adds_drive_weakens_a_brake_or_holds_it_long(felt, throttle, brake, hold_until):
    new_throttle, new_brake, new_hold = govern(RULES, felt, throttle, brake, hold_until, tick=100)
    assert 0 <= new_throttle <= throttle
    assert brake <= new_brake <= 1
    assert new_hold <= 100 + 0.12 * 120
    mirrored = felt._replace(steer=-felt.steer, slip_ratio=-felt.slip_ratio)
    assert govern(RULES, mirrored, throttle, brake, hold_until, 100) == (new_throttle, new_brake, new_hold)


@pytest.mark.parametrize(
    ("felt", "expected"),
    [
        (Feeling(10.9, 1.0, 0.5, 0.7, 5), (1, 0)),
        (Feeling(40, 0.21, 0.5, 0.7, 30), (1, 0)),
        (Feeling(40, 1.0, 0.119, 0.971, 30), (1, 0)),
        (Feeling(40, 0.5, 0.0, 0.97, 40), (0, 0)),
        (Feeling(38, 0.5, 0.0, 0.97, 40), (1, 0)),
        (Feeling(40, 0.5, 0.03, None, 30), (1, 0)),
        (Feeling(40, 0.5, 0.03, 0.7, 40), (0, RULES.brake)),
        (Feeling(40, 0.22, 0.12, None, 60), (0, RULES.brake)),
        (Feeling(math.nan, 0.0, 0.0, None, 40), (0, RULES.brake)),
    ],
)
def test_it_is_idle_below_its_thresholds_lifts_above_them_and_brakes_well_above(felt, expected):
    assert govern(RULES, felt, 1.0, 0.0, LONG_AGO, 0)[:2] == expected


def test_its_brake_is_held_briefly():
    _, _, hold = govern(RULES, Feeling(40, 1.0, 0.3, 0.8, 40), 1.0, 0.0, LONG_AGO, 0)
    calm = Feeling(40, 0.0, 0.0, 1.0, 40)
    assert [govern(RULES, calm, 1.0, 0.0, hold, tick)[1] for tick in (13, 14)] == [RULES.brake, 0]


@given(share, st.floats(-1, 1) | st.floats())
def test_the_spin_policy_only_eases_the_throttle(throttle, slip_ratio):
    assert 0 <= ease_in_spin(RULES, throttle, slip_ratio) <= throttle
    assert ease_in_spin(RULES, 1.0, 0.5) < 0.25


def test_traffics_brake_hold_outlasts_its_cause_but_not_for_long():
    held, until = hold_brake(0.6, 0.0, LONG_AGO, 0, 10)
    assert [hold_brake(0.0, held, until, tick, 10)[0] for tick in (9, 10)] == [0.6, 0]
    assert hold_brake(0.9, held, until, 5, 10) == (0.9, 15)
