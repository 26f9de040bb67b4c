"""A matrix for each bone of the bike and its rider, in the bike model's own space."""

import math

from pyglm import glm
from pyglm.glm import dmat4, dvec3, mat4, vec3

from components.bike import Bike, Footing
from components.body import Body
from components.view import Pose
from systems.camera.follow import drawn_pose
from systems.maths import clamp
from systems.render.models.bike import Shape, parts, rider
from systems.render.riders.figures import Figure, X, Y, Z
from systems.world import World

FRONT_AXLE, REAR_AXLE, PIVOT = vec3(parts.FRONT_AXLE), vec3(parts.REAR_AXLE), vec3(parts.SWINGARM_PIVOT)
TO_PIVOT, FROM_PIVOT, SWINGARM_M = glm.translate(PIVOT), glm.translate(-PIVOT), REAR_AXLE.z - PIVOT.z
VISIBLE_TRAVEL_M = 0.09  # the model's forks are shorter than the simulation's travel
DIVE_RAD = 0.045
HIDDEN = glm.scale(vec3(0.0))


def sink(footing: Footing) -> float:
    """How far to raise the model to keep its wheels on the ground when the real travel exceeds its own."""
    compression = (footing.front.compression_m + footing.rear.compression_m) / 2
    return compression - VISIBLE_TRAVEL_M if compression > VISIBLE_TRAVEL_M else 0.0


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
    return glm.rotate(TO_PIVOT, -pose.dive * DIVE_RAD, X) * FROM_PIVOT


def bike_bones(shape: Shape, pose: Pose, footing: Footing, flame: float, is_free: bool = False) -> list[mat4]:
    """`flame` is its size. Free boost has a flame of its own."""
    raised = sink(footing)
    front_m = clamp(footing.front.compression_m - raised, -VISIBLE_TRAVEL_M, VISIBLE_TRAVEL_M)
    rear_m = clamp(footing.rear.compression_m - raised, -VISIBLE_TRAVEL_M, VISIBLE_TRAVEL_M)
    spin, chassis, fire = glm.rotate(-pose.wheel_rad, X), chassis_of(pose), HIDDEN
    if flame:
        fire = chassis * glm.translate(vec3(0, *shape.exhausts[0][1:])) * glm.scale(vec3(1, flame, flame))
    return [
        chassis,
        glm.translate(Y * front_m),
        glm.translate(FRONT_AXLE + Y * front_m) * spin,
        glm.rotate(TO_PIVOT, -rear_m / SWINGARM_M, X) * FROM_PIVOT,
        glm.translate(REAR_AXLE + Y * rear_m) * spin,
        HIDDEN if is_free else fire,
        fire if is_free else HIDDEN,
    ]


def rider_bones(figure: Figure) -> list[mat4]:
    """From `Bone.TORSO` to the shins."""
    hips, spine, back = figure.hips, figure.spine, figure.back
    upper_arms, forearms, thighs, shins = [], [], [], []
    for arm, leg in zip(figure.arms, figure.legs, strict=True):
        elbow, hand, outward = _bend(arm.shoulder, arm.hand, arm.elbow, rider.UPPER_ARM_M, rider.FOREARM_M)
        upper_arms.append(bone_along(arm.shoulder, glm.normalize(elbow - arm.shoulder), outward))
        forearms.append(bone_along(elbow, glm.normalize(hand - elbow), arm.knuckles))
        knee, foot, outward = _bend(leg.hip, leg.foot, leg.knee, rider.THIGH_M, rider.SHIN_M)
        thighs.append(bone_along(leg.hip, glm.normalize(knee - leg.hip), outward))
        shins.append(bone_along(knee, glm.normalize(foot - knee), outward))
    # The further forward the trunk lies, the more the neck cranes.
    neck = hips + spine * (rider.TORSO_M + 0.125) + figure.seat_back * (0.12 * glm.dot(spine, figure.gaze))
    head = bone_along(neck, figure.gaze, spine + figure.seat_back * glm.dot(spine, figure.gaze))
    trunk = [bone_along(hips, spine, back), head, bone_along(hips, spine, figure.seat_back)]
    return trunk + upper_arms + forearms + thighs + shins


def bone_along(origin: vec3, along: vec3, up: vec3) -> mat4:
    return glm.translate(origin) * glm.mat4_cast(glm.quatLookAt(along, up))


def _bend(root: vec3, tip: vec3, bend: vec3, upper_m: float, lower_m: float) -> tuple[vec3, vec3, vec3]:
    """A limb's joint (by the law of cosines), its end, and the way that the joint points."""
    reach = tip - root
    along, span = glm.normalize(reach), clamp(glm.length(reach), 0.1, upper_m + lower_m - 1e-3)
    to_joint = (span * span + upper_m * upper_m - lower_m * lower_m) / (2 * span)
    outward = glm.normalize(bend - along * glm.dot(bend, along))
    joint = root + along * to_joint + outward * math.sqrt(max(upper_m * upper_m - to_joint * to_joint, 0.0))
    return joint, root + along * span, outward
