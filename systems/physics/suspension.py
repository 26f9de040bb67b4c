"""Two wheel probes hold the bike up, and measure how it moves over what they find."""

import math
from collections.abc import Sequence

from pyglm.glm import cross, dot, dvec3, length, normalize

from components.bike import Bike, Footing, Wheel
from components.body import Body, Platform
from components.rules import Rules, SurfaceRule, SurfaceRules
from components.specs import SuspensionSpec
from components.track import RoadPosition, Surface, Track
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
        spec, middle, station = bike.spec.suspension, body.position, road.station
        to_axle = body.forward * spec.axle_offset_m
        on_front = _carry(
            footing.front, middle + to_axle, body, spec, track, station, platforms, gravity_mps2
        )
        on_rear = _carry(footing.rear, middle - to_axle, body, spec, track, station, platforms, gravity_mps2)
        _measure(footing, body, on_front, on_rear, rules.surfaces)


def _carry(
    wheel: Wheel,
    axle: dvec3,
    body: Body,
    spec: SuspensionSpec,
    track: Track,
    station: int,
    platforms: Sequence[tuple[int, Platform]],
    gravity_mps2: float,
) -> bool:
    """Cast a sphere down from the axle, and push off the nearest support. True if the wheel is supported."""
    if wheel.surface is _PLATFORM:
        wheel.support_velocity = dvec3()
    height, normal, wheel.surface = ground_under(track, axle, station)
    radius, facing, level = spec.probe_radius_m, dot(body.up, normal), normal.y
    # The sphere stops when its centre is one radius from the ground's tangent plane.
    drop = ((axle.y - height) * level - radius) / (facing if facing > MIN_FACING else MIN_FACING) + radius
    velocity = body.velocity
    for _, platform in platforms:
        if (onto_platform := _drop_onto(platform, axle, radius)) < drop:
            drop, normal, level = onto_platform, dvec3(0, 1, 0), 1.0
            wheel.surface, wheel.support_velocity = _PLATFORM, dvec3(platform.velocity)
            velocity = body.velocity - platform.velocity

    wheel.normal, opening_mps, compression_m = normal, dot(velocity, normal), spec.ride_height_m - drop
    if not compression_m >= -spec.travel_m:
        wheel.touching, wheel.compression_m = False, -spec.travel_m
        wheel.lost_ticks += 1
        return is_forgiven(spec, -spec.travel_m - compression_m, wheel.lost_ticks, opening_mps)
    wheel.touching, wheel.compression_m, wheel.lost_ticks = True, compression_m, 0
    # The spring is preloaded with the bike's weight, so that it rests at ride height. Each wheel has half.
    push = gravity_mps2 * level + spec.spring_per_s2 * compression_m - spec.damper_per_s * opening_mps
    if push > 0.0:
        body.force += normal * (
            (push if push < spec.max_push_mps2 else spec.max_push_mps2) * 0.5 * body.mass_kg
        )
    return True


def _drop_onto(platform: Platform, axle: dvec3, radius_m: float) -> float:
    offset = axle - platform.top_centre
    past_edge = math.hypot(
        max(abs(offset.x) - platform.half_size_m.x, 0.0), max(abs(offset.z) - platform.half_size_m.y, 0.0)
    )
    if past_edge >= radius_m or offset.y < 0.0:
        return math.inf
    # Over an edge the sphere hangs lower, which rounds off the step.
    return offset.y + radius_m - math.sqrt(radius_m**2 - past_edge**2)


def is_forgiven(spec: SuspensionSpec, gap_m: float, lost_ticks: int, opening_mps: float) -> bool:
    """Whether a wheel that has just left the ground still grips, so that seams do not flicker the grip."""
    return (
        gap_m < spec.forgive_gap_m
        and lost_ticks < spec.forgive_ticks
        and opening_mps <= spec.forgive_opening_mps
    )


def _measure(footing: Footing, body: Body, on_front: bool, on_rear: bool, rules: SurfaceRules) -> None:
    velocity = body.velocity
    if on_front or on_rear:
        footing.supported, footing.airborne_ticks = True, 0
        first = footing.front if on_front else footing.rear
        second = footing.rear if on_rear else footing.front
        normal = normalize(first.normal + second.normal)
        if first.surface is _PLATFORM or second.surface is _PLATFORM:  # nothing else moves
            velocity = velocity - (first.support_velocity + second.support_velocity) * 0.5
        if second.surface is not footing.surface:
            footing.surface, footing.blend_ticks = second.surface, rules.blend_ticks or 1
        if footing.blend_ticks:
            _blend_surface(footing, getattr(rules, footing.surface.name.lower()))
    else:
        footing.supported, normal = False, dvec3(0, 1, 0)
        footing.airborne_ticks += 1

    footing.normal, across = normal, cross(body.forward, normal)
    if (size := length(across)) > 1e-6:
        footing.across = across / size
        footing.ahead = cross(normal, footing.across)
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
