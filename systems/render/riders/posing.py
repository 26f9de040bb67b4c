"""From a rider's components to the matrices of their bones, relative to the eye."""

import math
from functools import lru_cache

from pyglm import glm

from components.bike import Boost, Footing
from components.body import Body
from components.combat import Strike
from components.view import Phantom, Pose
from systems.render.models.bike import Shape
from systems.render.riders import rig
from systems.world import World

EXACT_WITHIN_M = 12.0
STEPS = 32  # further off, a pose is rounded to this many for each unit, which moves a limb by about a pixel
UPPER_BODY = slice(0, 4)  # torso, head and upper arms


def bones_of(
    world: World,
    bike: int,
    shape: Shape,
    from_eye: glm.dmat4,
    thrown: Body | None,
    eye: glm.dvec3,
    headless: bool,
) -> list[glm.mat4]:
    """`from_eye` is the bike's frame. A `headless` rider is one whose eyes the camera is."""
    pose, root = world.get(bike, Pose), glm.mat4(from_eye)
    flame = world.get(bike, Boost).firing * (1.0 + 0.25 * math.sin(world.time * 71 + bike))
    bones = [root * bone for bone in rig.bike_bones(shape, pose, world.get(bike, Footing), flame)]
    if thrown is not None:
        seat = glm.mat4(glm.translate(-eye) * rig.placed(world, thrown))
        return bones + [seat * limb for limb in rig.rider_bones(rig.sprawling(world.time))]

    if pose.cheer * STEPS > 0.5 or glm.length(root[3].xyz) < EXACT_WITHIN_M:
        limbs = rig.rider_bones(rig.seated(shape, pose, world.get(bike, Strike).side, world.time))
    else:
        steps = (round(each * STEPS) for each in (pose.lean_rad, pose.tuck, pose.kick, pose.flinch))
        limbs = _rounded_limbs(shape, world.get(bike, Strike).side, *steps)
    seat = bones[0]
    limbs = [seat * limb for limb in limbs]
    if headless:
        limbs[UPPER_BODY] = [rig.HIDDEN] * UPPER_BODY.stop
    return bones + limbs


def phantom_bones(phantom: Phantom, shape: Shape, eye: glm.dvec3) -> list[glm.mat4]:
    pose, frame = phantom.pose, glm.translate(phantom.contact - eye) * glm.mat4_cast(phantom.orientation)
    root = glm.mat4(frame) * glm.rotate(-pose.lean_rad, rig.Z)
    bones = *rig.bike_bones(shape, pose, Footing(), 0.0), *rig.rider_bones(rig.seated(shape, pose, 1, 0.0))
    return [root * bone for bone in bones]


@lru_cache(maxsize=2048)
def _rounded_limbs(
    shape: Shape, kick_side: int, lean: int, tuck: int, kick: int, flinch: int
) -> list[glm.mat4]:
    """Riders keep returning to the same few poses, and working out limbs is most of posing them."""
    pose = Pose(lean_rad=lean / STEPS, tuck=tuck / STEPS, kick=kick / STEPS, flinch=flinch / STEPS)
    return rig.rider_bones(rig.seated(shape, pose, kick_side, 0.0))
