"""The gate test."""

from pyglm.glm import distance, dot, dvec3

from components.clock import TICK_S
from components.rules import RaceRules
from components.track import Gate


def crossing(gate: Gate, start: dvec3, end: dvec3, rules: RaceRules) -> float | None:
    """The fraction of a tick's step at which it went forward through the gate, or None if it did not.

    Every test is written so that NaN fails it.
    """
    after = dot(end - gate.centre, gate.ahead)
    if not after >= 0.0:
        return None
    before = dot(start - gate.centre, gate.ahead)
    if not (before < 0.0 and distance(start, end) <= rules.max_step_mps * TICK_S):
        return None
    fraction = before / (before - after)
    at = start + (end - start) * fraction - gate.centre
    lateral_m = at.z * gate.ahead.x - at.x * gate.ahead.z
    inside = (
        -gate.left_m <= lateral_m <= gate.right_m
        and -rules.corridor_below_m <= at.y <= rules.corridor_above_m
    )
    return fraction if inside else None
