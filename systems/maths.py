"""Scalar helpers. Comparisons are spelled out because they are twice as fast as `min` and `max`."""

import math

from components.race import Dice

KMH_PER_MPS = 3.6


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def ramp(value: float, span: tuple[float, float]) -> float:
    """0 up to the start of the span, 1 from its end, and linear between."""
    low, high = span
    return 0.0 if value <= low else 1.0 if value >= high else (value - low) / (high - low)


def move_towards(value: float, target: float, step: float) -> float:
    return value + step if value + step < target else value - step if value - step > target else target


def damp(dt: float, time_constant_s: float) -> float:
    """The share of a gap that closes in `dt`, whatever the frame rate."""
    return 1.0 - math.exp(-dt / time_constant_s)


def roll(dice: Dice, low: float = 0.0, high: float = 1.0) -> float:
    """The next uniform random number (SplitMix64)."""
    mask = 2**64 - 1
    bits = dice.state = (dice.state + 0x9E3779B97F4A7C15) & mask
    bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & mask
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & mask
    return low + (high - low) * ((bits ^ (bits >> 31)) >> 11) / 2**53
