"""Two wheel probes hold the bike up, and measure how it moves over what they find."""

import math
from collections.abc import Sequence

from pyglm.glm import cross, dot, dvec3, length, normalize

from components.bike import Bike, Footing, Wheel
from components.body import Body, Platform
from components.rules import Rules, SurfaceRule, SurfaceRules
from components.specs import SuspensionSpec
from components.track import RoadPosition, Surface, Track
from systems.maths import clamp
from systems.road.ground import ground_under
from systems.world import World

MIN_FACING = 0.2  # a probe that meets a surface more obliquely than this is measured as if at this angle
SLOW_MPS = 5.0  # below this a slip ratio means little, so it is taken against this speed
_PLATFORM = Surface.PLATFORM  # enum look-ups are slow


def suspend(world: World, dt: float) -> None:
    track, rules = world.single(Track), world.single(Rules)
    platforms, gravity_mps2 = world.query(Platform), rules.gravity_mps2
    for _, bike, body, footing, road in world.query(Bike, Body, Footing, RoadPosition):
        if not bike.ridden:
            continue
        spec = bike.spec.suspension
        to_axle = body.forward * spec.axle_offset_m
        front, rear = footing.front, footing.rear
        _probe(front, body.position + to_axle, body.up, spec, track, road.station, platforms)
        _probe(rear, body.position - to_axle, body.up, spec, track, road.station, platforms)
        on_front = _carry(front, body, spec, gravity_mps2)
        on_rear = _carry(rear, body, spec, gravity_mps2)
        _measure(footing, body, on_front, on_rear, rules.surfaces)


def _probe(
    wheel: Wheel,
    axle: dvec3,
    up: dvec3,
    spec: SuspensionSpec,
    track: Track,
    station: int,
    platforms: Sequence[tuple[int, Platform]],
) -> None:
    """Cast a sphere down from the axle. The nearest support wins; `_carry` limits the compression."""
    height, normal, wheel.surface = ground_under(track, axle, station)
    radius = spec.probe_radius_m
    facing = dot(up, normal)
    # The sphere stops when its centre is one radius from the ground's tangent plane.
    drop = ((axle.y - height) * normal.y - radius) / (facing if facing > MIN_FACING else MIN_FACING) + radius
    wheel.normal = normal
    wheel.support_velocity = dvec3()
    for _, platform in platforms:
        onto_platform = _drop_onto(platform, axle, radius)
        if onto_platform < drop:
            drop = onto_platform
            wheel.normal, wheel.surface = dvec3(0, 1, 0), _PLATFORM
            wheel.support_velocity = dvec3(platform.velocity)
    wheel.compression_m = spec.ride_height_m - drop


def _drop_onto(platform: Platform, axle: dvec3, radius_m: float) -> float:
    offset = axle - platform.top_centre
    past_edge = math.hypot(
        max(abs(offset.x) - platform.half_size_m.x, 0.0), max(abs(offset.z) - platform.half_size_m.y, 0.0)
    )
    if past_edge >= radius_m or offset.y < 0.0:
        return math.inf
    # Over an edge the sphere hangs lower, which rounds off the step.
    return offset.y + radius_m - math.sqrt(radius_m**2 - past_edge**2)


def _carry(wheel: Wheel, body: Body, spec: SuspensionSpec, gravity_mps2: float) -> bool:
    """Push with this wheel's half of the spring and damper. True if the wheel counts as supported."""
    normal = wheel.normal
    opening_mps = dot(body.velocity - wheel.support_velocity, normal)
    gap_m = -spec.travel_m - wheel.compression_m
    wheel.touching = gap_m <= 0.0
    if not wheel.touching:
        wheel.compression_m = -spec.travel_m
        wheel.lost_ticks += 1
        return is_forgiven(spec, gap_m, wheel.lost_ticks, opening_mps)
    wheel.lost_ticks = 0
    # The spring is preloaded with the bike's weight, so that it rests at ride height.
    push = (
        gravity_mps2 * normal.y + spec.spring_per_s2 * wheel.compression_m - spec.damper_per_s * opening_mps
    )
    body.force += normal * (clamp(push, 0.0, spec.max_push_mps2) * 0.5 * body.mass_kg)
    return True


def is_forgiven(spec: SuspensionSpec, gap_m: float, lost_ticks: int, opening_mps: float) -> bool:
    """Whether a wheel that has just left the ground still grips, so that seams do not flicker the grip."""
    return (
        gap_m < spec.forgive_gap_m
        and lost_ticks < spec.forgive_ticks
        and opening_mps <= spec.forgive_opening_mps
    )


def _measure(footing: Footing, body: Body, on_front: bool, on_rear: bool, rules: SurfaceRules) -> None:
    footing.supported = on_front or on_rear
    velocity = body.velocity
    if footing.supported:
        footing.airborne_ticks = 0
        first = footing.front if on_front else footing.rear
        second = footing.rear if on_rear else footing.front
        footing.normal = normalize(first.normal + second.normal)
        if first.surface is _PLATFORM or second.surface is _PLATFORM:  # nothing else moves
            velocity = velocity - (first.support_velocity + second.support_velocity) * 0.5
        if second.surface is not footing.surface:
            footing.surface, footing.blend_ticks = second.surface, rules.blend_ticks or 1
        if footing.blend_ticks:
            _blend_surface(footing, getattr(rules, footing.surface.name.lower()))
    else:
        footing.airborne_ticks += 1
        footing.normal = dvec3(0, 1, 0)

    across = cross(body.forward, footing.normal)
    size = length(across)
    if size > 1e-6:
        footing.across = across / size
        footing.ahead = cross(footing.normal, footing.across)
    forward = footing.forward_mps = dot(velocity, footing.ahead)
    slip = footing.slip_mps = dot(velocity, footing.across)
    planar = math.hypot(forward, slip)
    footing.slip_ratio = slip / (planar if planar > SLOW_MPS else SLOW_MPS)


def _blend_surface(footing: Footing, target: SurfaceRule) -> None:
    share = 1 / footing.blend_ticks
    footing.grip += (target.grip - footing.grip) * share
    footing.drive += (target.drive - footing.drive) * share
    footing.bleed_per_s += (target.bleed_per_s - footing.bleed_per_s) * share
    footing.blend_ticks -= 1


def move_platforms(world: World, dt: float) -> None:
    for _, platform in world.query(Platform):
        platform.top_centre = platform.top_centre + platform.velocity * dt
