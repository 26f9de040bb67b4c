import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.clock import TICK_S
from components.rules import Rules
from components.specs import BikeSpec
from game.base import tuning
from systems.physics.assists import corner_assist, traction_control
from systems.physics.brakes import braking
from systems.physics.suspension import is_forgiven
from tests.support.thorough import thoroughly_given

ASSISTS = tuning.load("rules", Rules).assists
SUSPENSION = tuning.load("bikes/stock", BikeSpec).suspension


def usually(low, high):
    """Mostly in range, but any float at all can turn up, NaN and the infinities included."""
    return st.floats(low, high) | st.floats(low, high) | st.floats()


@thoroughly_given(usually(-0.5, 0.5) | usually(-70, 70), usually(0, 27), usually(-6, 6))
def test_braking_never_exceeds_its_bound_or_reverses_the_bike(speed, bound, others):
    force = braking(speed, bound, others, 0.85, TICK_S)
    assert math.isfinite(force)
    if force:
        assert abs(force) <= bound
        unbraked = speed + others * TICK_S
        braked, rounding = unbraked + force * TICK_S, 1e-12 * (abs(speed) + abs(others) + 1)
        if abs(unbraked) > rounding:
            assert force * math.copysign(1, unbraked) <= 0, "it opposes the travel"
        assert braked * math.copysign(1, unbraked) >= -0.15 * abs(speed) - rounding
    on_the_flat = speed + braking(speed, bound, 0.0, 0.85, TICK_S) * TICK_S
    if math.isfinite(speed) and abs(speed) > 1e-300:
        assert 0.15 - 1e-9 <= on_the_flat / speed <= 1


@thoroughly_given(usually(-5, 70), usually(-40, 40), usually(-4, 4))
def test_traction_control_never_raises_the_throttle_and_is_symmetric(forward, slip, yaw):
    share = traction_control(ASSISTS, forward, slip, yaw)
    assert (
        share
        == traction_control(ASSISTS, forward, -slip, -yaw)
        == traction_control(ASSISTS, forward, slip, -yaw)
    )
    if math.isfinite(math.hypot(forward, slip)) and math.isfinite(yaw):
        assert 0.3 - 1e-12 <= share <= 1
    else:
        assert share == 0


@pytest.mark.parametrize(
    ("forward", "sideways_share", "yaw", "expected"),
    [
        (14, 0.6, 3, 1),
        (30, 0.25, 3, 1),
        (30, 0.6, 1.1, 1),
        (24, 0.5, 2.6, 0.3),
        (19, 0.375, 1.85, 1 - 0.7 / 8),
        (-30, 0.6, 3, 1),
    ],
)
def test_traction_control_has_its_stated_thresholds(forward, sideways_share, yaw, expected):
    slip = forward * math.tan(math.asin(sideways_share))
    assert traction_control(ASSISTS, forward, slip, yaw) == pytest.approx(expected)


@given(usually(-1, 1))
def test_corner_assist_only_reduces_the_throttle(slip_ratio):
    assert 0 <= corner_assist(ASSISTS, slip_ratio) == corner_assist(ASSISTS, -slip_ratio) <= 1


@pytest.mark.parametrize(
    ("gap_m", "ticks", "opening_mps", "expected"),
    [(0.09, 11, 2.0, True), (0.10, 1, 0.0, False), (0.01, 12, 0.0, False), (0.01, 1, 2.01, False)],
)
def test_a_lost_wheel_is_forgiven_only_a_small_brief_and_slow_gap(gap_m, ticks, opening_mps, expected):
    assert is_forgiven(SUSPENSION, gap_m, ticks, opening_mps) is expected
