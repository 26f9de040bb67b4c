"""Rigid bodies. SI units; Y is up, and an unrotated body faces -Z."""

from dataclasses import field

from pyglm.glm import dquat, dvec2, dvec3

from components.roles import Role, component


@component(Role.STATE)
class Body:
    mass_kg: float
    position: dvec3 = field(default_factory=dvec3)
    orientation: dquat = field(default_factory=dquat)
    velocity: dvec3 = field(default_factory=dvec3)
    spin: dvec3 = field(default_factory=dvec3)  # rad/s about the world's axes
    force: dvec3 = field(default_factory=dvec3)  # newtons, gathered during a tick
    nudge: dvec3 = field(default_factory=dvec3)  # metres of overlap to undo, without adding speed
    # The orientation's axes, kept current by the integrator.
    forward: dvec3 = field(default_factory=lambda: dvec3(0, 0, -1))
    up: dvec3 = field(default_factory=lambda: dvec3(0, 1, 0))
    # One tick ago, so that frames can interpolate.
    previous_position: dvec3 = field(default_factory=dvec3)
    previous_orientation: dquat = field(default_factory=dquat)


@component(Role.STATE)
class Collider:
    """A capsule that lies along the body's heading."""

    half_length_m: float
    radius_m: float
    half_height_m: float
    ghost: bool = False  # passes through bikes; scenery stays solid
    # A circle in which the body cannot touch scenery, so most ticks need no query.
    clear_centre: dvec2 = field(default_factory=dvec2)
    clear_radius_m: float = 0.0


@component(Role.STATE)
class Tumble:
    """On a body that bounces and slides freely: a fallen bike, or its rider."""

    radius_m: float


@component(Role.STATE)
class Platform:
    """A level slab that wheels can stand on: a curb, a deck, a moving truck bed."""

    top_centre: dvec3
    half_size_m: dvec2  # along the world's X and Z
    velocity: dvec3 = field(default_factory=dvec3)
