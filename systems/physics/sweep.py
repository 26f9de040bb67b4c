"""When does one moving capsule first touch another? All in plan view."""

from collections.abc import Iterable
from typing import NamedTuple

from pyglm.glm import dot, dvec2, length

from components.body import Body, Collider
from systems.maths import clamp

Spine = tuple[dvec2, dvec2]

TOUCHING_M = 0.002
MAX_ADVANCES = 8


class Touch(NamedTuple):
    fraction: float  # of the step
    normal: dvec2  # from the other capsule towards the moving one
    depth_m: float  # positive if they overlapped to begin with


def spine_of(body: Body, collider: Collider, centre: dvec2) -> Spine:
    half = body.forward.xz * collider.half_length_m
    return centre - half, centre + half


def sweep(mover: Spine, step: dvec2, other: Spine, radii_m: float) -> Touch | None:
    """Conservative advancement. The gap between convex shapes shrinks no faster than it does now,
    so advancing by gap ÷ closing rate can never skip a contact, however long the step.
    """
    fraction = 0.0
    for _ in range(MAX_ADVANCES):
        moved = step * fraction
        distance, normal = separation((mover[0] + moved, mover[1] + moved), other)
        gap = distance - radii_m
        closing = -dot(step, normal)
        if gap < TOUCHING_M and (closing > 1e-9 or gap < -TOUCHING_M):
            break
        if closing <= 1e-9 or fraction + gap / closing > 1.0:
            return None
        fraction += gap / closing
    return Touch(fraction, normal, -gap)


def earliest(touches: Iterable[Touch | None]) -> Touch | None:
    """Or, of several at once, the deepest."""
    return min(filter(None, touches), key=lambda touch: (touch.fraction, -touch.depth_m), default=None)


def separation(a: Spine, b: Spine) -> tuple[float, dvec2]:
    """The distance between two segments, and the unit direction from `b` to `a`."""
    shortest = min(_offset(a[0], b), _offset(a[1], b), -_offset(b[0], a), -_offset(b[1], a), key=length)
    distance = length(shortest)
    if distance > 1e-9 and not (_straddles(a, b) and _straddles(b, a)):
        return distance, shortest / distance
    # The spines cross, which only a teleport or the end of protection can bring about.
    apart = (a[0] + a[1]) - (b[0] + b[1])
    size = length(apart)
    return 0.0, apart / size if size > 1e-9 else dvec2(1, 0)


def _offset(point: dvec2, segment: Spine) -> dvec2:
    start, end = segment
    run, offset = end - start, point - start
    return offset - run * clamp(dot(offset, run) / (dot(run, run) or 1.0), 0.0, 1.0)


def _straddles(a: Spine, b: Spine) -> bool:
    run = b[1] - b[0]
    sideways = dvec2(-run.y, run.x)
    return dot(a[0] - b[0], sideways) * dot(a[1] - b[0], sideways) < 0.0
