"""Cameras follow the interpolated pose, damped by time rather than by frame."""

import math

from pyglm.glm import angleAxis, cross, dquat, dvec3, length, mix, normalize, quatLookAt, slerp

from components.bike import Bike, Boost, Steering
from components.body import Body
from components.events import Recovered
from components.track import RoadPosition, Track
from components.view import Camera, Mount, Pose, ViewRules
from systems.maths import clamp, damp, ramp
from systems.physics.integrator import FORWARD, UP
from systems.road.ground import ground_under
from systems.road.solids import first_blocked
from systems.world import World

BOB_S = 0.06
CLIMB_S = 0.22
RUSH_S = 0.45
MAX_BOB_M = 0.45
LENS_RADIUS_M = 0.3
SWING_M, HEAD_SWING_M = 0.25, 1.35  # the radius on which a camera follows the lean: behind, and on the rider
CLOSING_IN = 0.85  # at 1, the bike would stay exactly the same size as the view widens
SUBJECT_HEIGHT_M = 0.6  # the point above the bike that scenery may not hide
NEAREST_SHARE = 0.3  # of the camera's distance: scenery pushes it no nearer than this


def drawn_pose(world: World, body: Body) -> tuple[dvec3, dquat]:
    """Where a body is at the moment of this frame, between its last two ticks."""
    return (
        mix(body.previous_position, body.position, world.blend),
        slerp(body.previous_orientation, body.orientation, world.blend),
    )


def follow_bikes(world: World, dt: float) -> None:
    rules = world.single(ViewRules)
    for _, camera in world.query(Camera):
        if any(event.bike == camera.target for event in world.events(Recovered)):
            camera.settled = False
        ridden = world.get(camera.target, Bike).ridden
        mount = rules.cameras[camera.mount]
        if not ridden and mount.on_rider:
            mount = rules.cameras["chase"]
        position, orientation = drawn_pose(world, world.get(camera.target, Body))
        _ease(world, camera, mount, position, orientation * FORWARD if ridden else None, dt)
        _aim(world, camera, mount, position)
        camera.settled = True


def _ease(
    world: World, camera: Camera, mount: Mount, position: dvec3, forward: dvec3 | None, dt: float
) -> None:
    """`forward` is None while the bike tumbles, and the camera holds its bearing."""
    rules = world.single(ViewRules)

    def share(time_constant_s: float) -> float:
        return damp(dt, time_constant_s) if camera.settled else 1.0

    speed_mps = length(world.get(camera.target, Body).velocity)
    boosting = world.get(camera.target, Boost).firing
    from_speed = ramp(speed_mps, rules.fov_speed_mps) * (1 - rules.fov_boost_share)
    rush = from_speed + boosting * rules.fov_boost_share
    camera.rush += (rush - camera.rush) * share(RUSH_S)
    camera.fov_deg = (
        rules.fov_deg[0] + (rules.fov_deg[1] - rules.fov_deg[0]) * camera.rush * camera.motion.zoom
    )
    camera.blur = camera.rush**2 * camera.motion.blur * (not mount.bearing_deg)
    if forward is not None:
        turn = math.remainder(math.atan2(forward.x, -forward.z) - camera.bearing_rad, math.tau)
        camera.bearing_rad += turn * share(mount.swing_s)
        camera.climb += (forward.y - camera.climb) * share(CLIMB_S)
    # Riding along the slope first leaves only the bumps to be smoothed.
    camera.anchor_y += camera.climb * speed_mps * dt
    camera.anchor_y += (position.y - camera.anchor_y) * (1.0 if mount.on_rider else share(BOB_S))
    camera.anchor_y = clamp(camera.anchor_y, position.y - MAX_BOB_M, position.y + MAX_BOB_M)


def _aim(world: World, camera: Camera, mount: Mount, position: dvec3) -> None:
    rules, steering = world.single(ViewRules), world.get(camera.target, Steering)
    if camera.looking_back and mount.on_rider:
        mount = rules.cameras["chase"]
    round_bike_rad = math.radians(mount.bearing_deg) + math.pi * camera.looking_back
    facing = math.cos(round_bike_rad)

    def heading(bearing_rad: float) -> dvec3:
        return dvec3(math.sin(bearing_rad), camera.climb * facing, -math.cos(bearing_rad))

    ahead = heading(camera.bearing_rad + round_bike_rad)
    anchor = dvec3(position.x, camera.anchor_y, position.z)
    shrunk = math.tan(math.radians(rules.fov_deg[0] / 2)) / math.tan(math.radians(camera.fov_deg / 2))
    eye = anchor - ahead * (mount.behind_m * shrunk**CLOSING_IN) + UP * mount.height_m
    swing_m = HEAD_SWING_M if mount.on_rider else SWING_M
    eye = eye + cross(ahead, UP) * (math.sin(steering.lean_rad) * swing_m * facing)
    if mount.on_rider:
        eye = eye - UP * ((1 - math.cos(steering.lean_rad)) * swing_m)
    else:
        eye = _clear_of_scenery(world, camera.target, anchor + UP * SUBJECT_HEIGHT_M, eye)

    into_bend_rad = steering.yaw_rps * rules.look_into_bends_s * max(facing, 0.0)
    aim = anchor + heading(camera.bearing_rad + round_bike_rad + 2 * into_bend_rad) * mount.aim_ahead_m
    roll = angleAxis(steering.lean_rad * mount.roll_share * facing * camera.motion.roll, FORWARD)
    camera.position, camera.fov_deg = eye, camera.fov_deg / mount.zoom
    pose = world.find(camera.target, Pose)
    glance_deg = mount.glance_deg * pose.glance if pose and camera.motion.roll else 0.0
    aside = angleAxis(math.radians(mount.aside_deg - glance_deg), UP)
    camera.orientation = aside * quatLookAt(normalize(aim + UP * mount.aim_height_m - eye), UP) * roll


def _clear_of_scenery(world: World, target: int, subject: dvec3, eye: dvec3) -> dvec3:
    track = world.single(Track)
    blocked = first_blocked(track, subject, eye, LENS_RADIUS_M)
    if blocked is not None:
        eye = mix(subject, eye, max(blocked, NEAREST_SHARE))
    ground_m, _, _ = ground_under(track, eye, world.get(target, RoadPosition).station)
    return dvec3(eye.x, max(eye.y, ground_m + world.single(ViewRules).ground_clearance_m), eye.z)
