"""Steering commands the heading, and the arcade balance aid keeps the bike square to the ground."""

from pyglm.glm import cross

from components.bike import Bike, Footing, Grip, Pedals, Steering
from components.body import Body
from components.combat import Stability
from components.rules import Rules
from components.specs import SlideSpec, SteeringSpec
from systems.maths import move_towards, ramp
from systems.world import World


def steer(world: World, dt: float) -> None:
    for _, bike, body, pedals, footing, steering, grip, stability in world.query(
        Bike, Body, Pedals, Footing, Steering, Grip, Stability
    ):
        if not bike.ridden:
            continue
        spec, slide = bike.spec.steering, bike.spec.slide
        if pedals.rear_brake or steering.looseness:
            _loosen_rear(steering, slide, pedals.rear_brake and footing.forward_mps > slide.min_speed_mps, dt)

        wanted_rps = 0.0
        if footing.supported and pedals.steer:
            speed = footing.forward_mps
            if pedals.throttle and -spec.paddle_mps < speed < spec.paddle_mps:
                speed = spec.paddle_mps  # so that a bike with its nose against a wall can turn away
            wanted_rps = pedals.steer * full_lock(spec, grip.available_mps2, speed)
            wanted_rps *= 1.0 + slide.extra_yaw * steering.looseness
            if world.tick >= stability.grace_until_tick:
                outward_slip = -footing.slip_ratio if wanted_rps > 0.0 else footing.slip_ratio
                allowed = slide.extra_slip_ratio * steering.looseness
                wanted_rps *= 1.0 - ramp(outward_slip - allowed, spec.fade_slip_ratio)
        if steering.spin_side:
            wanted_rps += steering.spin_side * world.single(Rules).wheelspin.yaw_rps
        steering.yaw_rps += (wanted_rps - steering.yaw_rps) * dt / spec.response_s

        levelling = spec.align_per_s if footing.supported else spec.air_level_per_s
        body.spin = cross(body.up, footing.normal) * levelling - body.up * steering.yaw_rps


def full_lock(spec: SteeringSpec, grip_mps2: float, forward_mps: float) -> float:
    """The yaw rate at full lock: the tightest circle, or the one that takes all the grip (a = v·ω)."""
    if forward_mps * forward_mps > grip_mps2 * spec.tightest_radius_m:
        return grip_mps2 / forward_mps
    return forward_mps / spec.tightest_radius_m


def _loosen_rear(steering: Steering, slide: SlideSpec, locked: bool, dt: float) -> None:
    seconds = slide.loosen_s if locked else slide.regrip_s
    steering.looseness = move_towards(steering.looseness, float(locked), dt / seconds)
