"""A matrix for each bone of the bike and its rider, in the bike model's own space."""

import math
from typing import NamedTuple

from pyglm import glm
from pyglm.glm import dmat4, dvec3, mat4, vec3

from components.bike import Bike, Footing
from components.body import Body
from components.view import Pose
from systems.camera.follow import drawn_pose
from systems.maths import clamp
from systems.render.models.bike import Shape, parts, rider
from systems.world import World

X, Y, Z = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)
FRONT_AXLE, REAR_AXLE, PIVOT = vec3(parts.FRONT_AXLE), vec3(parts.REAR_AXLE), vec3(parts.SWINGARM_PIVOT)
VISIBLE_TRAVEL_M = 0.09  # the model's forks are shorter than the simulation's travel
DIVE_RAD = 0.045
HIDDEN = glm.scale(vec3(0.0))
KICK_REACH_M = 1.05
CHEERING_RAD = 1.28


class Figure(NamedTuple):
    """Where a rider's body is. Each pair is left, right."""

    hips: vec3
    spine: vec3  # unit, from hips to neck
    right: vec3
    gaze: vec3
    hands: tuple[vec3, vec3]
    feet: tuple[vec3, vec3]
    knees: tuple[vec3, vec3]  # the directions that they point in


def sink(footing: Footing) -> float:
    """How far to raise the model to keep its wheels on the ground when the real travel exceeds its own."""
    compression = (footing.front.compression_m + footing.rear.compression_m) / 2
    return max(compression - VISIBLE_TRAVEL_M, 0.0)


def placed(world: World, body: Body) -> dmat4:
    position, orientation = drawn_pose(world, body)
    return glm.translate(position) * glm.mat4_cast(orientation)


def leaning(world: World, bike: int) -> dmat4:
    """From the model's space to the world's. It leans about the line on which its tyres touch."""
    pose = world.get(bike, Pose)
    drop_m = world.get(bike, Bike).spec.suspension.ride_height_m - sink(world.get(bike, Footing))
    lean = glm.rotate(-pose.lean_rad - 0.18 * pose.flinch, dvec3(Z))
    return placed(world, world.get(bike, Body)) * glm.translate(dvec3(0, -drop_m, 0)) * lean


def chassis_of(pose: Pose) -> mat4:
    return glm.translate(PIVOT) * glm.rotate(-pose.dive * DIVE_RAD, X) * glm.translate(-PIVOT)


def bike_bones(shape: Shape, pose: Pose, footing: Footing, flame: float) -> list[mat4]:
    raised = sink(footing)
    front, rear = (
        Y * clamp(wheel.compression_m - raised, -VISIBLE_TRAVEL_M, VISIBLE_TRAVEL_M)
        for wheel in (footing.front, footing.rear)
    )
    spin, chassis = glm.rotate(-pose.wheel_rad, X), chassis_of(pose)
    swing = glm.rotate(-rear.y / (REAR_AXLE.z - PIVOT.z), X)
    return [
        chassis,
        glm.translate(front),
        glm.translate(FRONT_AXLE + front) * spin,
        glm.translate(PIVOT) * swing * glm.translate(-PIVOT),
        glm.translate(REAR_AXLE + rear) * spin,
        chassis * glm.translate(vec3(0, *shape.exhausts[0][1:])) * glm.scale(vec3(flame > 0.0, flame, flame)),
    ]


def seated(shape: Shape, pose: Pose, kick_side: int, time_s: float) -> Figure:
    reach, coil = max(pose.kick, 0.0), max(-pose.kick, 0.0)
    hang = clamp(pose.lean_rad / 0.9, -1.0, 1.0) * (1.0 - reach)
    hips = vec3(
        0.15 * hang + 0.08 * reach * kick_side + 0.05 * pose.flinch,
        shape.hips[1] - 0.04 * abs(hang),
        shape.hips[2] + 0.1 * pose.tuck,
    )
    upright, tucked = shape.spine_rad
    rise = upright + (tucked - upright) * pose.tuck + (CHEERING_RAD - upright) * pose.cheer
    sway = 0.22 * hang - (0.4 * reach + 0.25 * coil) * kick_side + 0.75 * pose.flinch
    spine = glm.normalize(vec3(sway, math.sin(rise), -math.cos(rise)))

    hands = [vec3(shape.grip) * vec3(side, 1, 1) for side in (-1, 1)]
    hands[0] = glm.mix(
        hands[0], vec3(-0.3, shape.hips[1] + 0.93 + 0.1 * math.sin(time_s * 9), 0.0), pose.cheer
    )
    feet = [vec3(shape.ankle) * vec3(side, 1, 1) for side in (-1, 1)]
    knees = [vec3(side * (shape.knee[0] + 1.1 * max(hang * side, 0.0)), *shape.knee[1:]) for side in (-1, 1)]
    leg = kick_side > 0
    level = vec3(math.cos(pose.lean_rad), math.sin(pose.lean_rad), 0.0)  # or a leaning rider kicks the sky
    feet[leg] = glm.mix(feet[leg], vec3(0.46 * kick_side, 0.82, 0.22), coil)
    kicking_at = vec3(shape.hips) - vec3(0.0, 0.12, 0.18) + level * (KICK_REACH_M * kick_side)
    feet[leg] = glm.mix(feet[leg], kicking_at, reach)
    knees[leg] = glm.mix(knees[leg], vec3(0.3 * kick_side, 1.0, -0.7), max(reach, coil))
    gaze = glm.normalize(vec3(0.35 * hang + 1.2 * max(reach, coil) * kick_side, -0.05, -1.0))
    right = glm.normalize(vec3(1.0, -0.6 * sway, 0.0))
    return Figure(hips, spine, right, gaze, (hands[0], hands[1]), (feet[0], feet[1]), (knees[0], knees[1]))


def sprawling(time_s: float) -> Figure:
    """About the centre of a thrown rider's body."""
    left, right = math.sin(time_s * 11), math.cos(time_s * 13)
    return Figure(
        hips=vec3(0, -0.15, 0.05),
        spine=glm.normalize(vec3(0, 1, -0.4)),
        right=X,
        gaze=glm.normalize(vec3(0, -0.4, -1)),
        hands=(vec3(-0.55, 0.4 + 0.2 * left, -0.25), vec3(0.55, 0.4 + 0.2 * right, -0.25)),
        feet=(vec3(-0.3, -0.65, 0.25 * right), vec3(0.3, -0.65, 0.25 * left)),
        knees=(-Z, -Z),
    )


def rider_bones(figure: Figure) -> list[mat4]:
    hips, spine = figure.hips, figure.spine
    back = glm.normalize(glm.cross(figure.right, spine))
    across = glm.cross(spine, back)
    neck = hips + spine * rider.TORSO_M
    arms, legs = [], []
    for side, hand, foot, knee in zip((-1, 1), figure.hands, figure.feet, figure.knees, strict=True):
        shoulder = neck + across * (0.18 * side) - spine * 0.06
        arms.append(_limb(shoulder, hand, vec3(side, -0.7, 0.4), rider.UPPER_ARM_M, rider.FOREARM_M))
        legs.append(_limb(hips + across * (0.1 * side), foot, knee, rider.THIGH_M, rider.SHIN_M))
    head = _bone(neck + spine * 0.1 + back * 0.11, figure.gaze, Y)
    limbs = [pair[part] for pairs in (arms, legs) for part in (0, 1) for pair in pairs]
    return [_bone(hips, spine, back), head, *limbs]


def _limb(root: vec3, tip: vec3, bend: vec3, upper_m: float, lower_m: float) -> tuple[mat4, mat4]:
    """Two bones from `root` towards `tip`, with their joint towards `bend` (the law of cosines)."""
    along = glm.normalize(tip - root)
    span = clamp(glm.length(tip - root), 0.1, upper_m + lower_m - 1e-3)
    to_joint = (span * span + upper_m * upper_m - lower_m * lower_m) / (2 * span)
    outward = glm.normalize(bend - along * glm.dot(bend, along))
    joint = root + along * to_joint + outward * math.sqrt(max(upper_m * upper_m - to_joint * to_joint, 0.0))
    upper, lower = glm.normalize(joint - root), glm.normalize(root + along * span - joint)
    return _bone(root, upper, outward), _bone(joint, lower, outward)


def _bone(origin: vec3, along: vec3, up: vec3) -> mat4:
    return glm.translate(origin) * glm.mat4_cast(glm.quatLookAt(along, up))
