"""Policies that only ever slow a rival: the grip governor, the spin policy and the brake hold."""

import math
from typing import NamedTuple

from components.clock import LONG_AGO
from components.rival_rules import GovernorRules
from systems.maths import clamp, ramp


class Feeling(NamedTuple):
    """What the last tick measured."""

    speed_mps: float
    steer: float
    slip_ratio: float
    tyre_grip: float | None  # what heat and wear have left; None without tyre data
    planned_mps: float


def govern(
    rules: GovernorRules, felt: Feeling, throttle: float, brake: float, hold_until_tick: int, tick: int
) -> tuple[float, float, int]:
    """The throttle, the brake, and the tick until which the brake is now held."""
    speed, steer, slip, tyre_grip, planned = felt
    steer, slip, lost = abs(steer), abs(slip), 0.0 if tyre_grip is None else 1.0 - tyre_grip
    is_sane = abs(speed) < math.inf and steer <= 1.0 and slip <= 1.0 and 0.0 <= lost <= 1.0 and planned >= 0.0
    if not (is_sane and 0.0 <= throttle <= 1.0 and 0.0 <= brake <= 1.0):
        return 0.0, brake if rules.brake < brake <= 1.0 else rules.brake, LONG_AGO
    if (
        speed >= rules.min_speed_mps
        and steer >= rules.min_steer
        and (lost >= rules.min_grip_lost or slip >= rules.min_slip_ratio)
    ):
        cut = rules.cut_per_slip * slip + rules.cut_per_steer * steer + rules.cut_per_grip_lost * lost
        # In a slide, whatever speed it has is too much.
        pace = min(planned, speed) if slip >= rules.min_slip_ratio else planned
        excess_mps = speed - pace * (1.0 - clamp(cut, 0.0, rules.max_cut))
        if excess_mps > 0.0:
            throttle = 0.0
        if excess_mps > rules.brake_over_mps:
            hold_until_tick = tick + rules.hold_ticks
    if tick < hold_until_tick <= tick + rules.hold_ticks:
        return 0.0, brake if brake > rules.brake else rules.brake, hold_until_tick
    return throttle, brake, LONG_AGO


def ease_in_spin(rules: GovernorRules, throttle: float, slip_ratio: float) -> float:
    """Rivals have no traction control, so they close the throttle themselves."""
    if not (0.0 <= throttle <= 1.0 and -1.0 <= slip_ratio <= 1.0):
        return 0.0
    return throttle * (1.0 - rules.spin_cut * ramp(abs(slip_ratio), rules.spin_slip_ratio))


def hold_brake(brake: float, held: float, until_tick: int, tick: int, hold_ticks: int) -> tuple[float, int]:
    """A brake that stays on briefly after its cause has gone, so that it does not chatter."""
    if tick < until_tick and held > brake:
        return held, until_tick
    return brake, tick + hold_ticks if brake > 0.0 else LONG_AGO
