"""From a rider's components to the matrices of their bones, relative to the eye."""

import math
from bisect import bisect
from functools import lru_cache

from pyglm import glm

from components.bike import Boost, Footing
from components.body import Body
from components.track import RoadPosition, Track
from components.view import Phantom, Pose
from systems.render.models.bike import Shape
from systems.render.models.bike.parts import Bone
from systems.render.riders import figures, rig
from systems.render.riders.animation import is_fighting
from systems.render.riders.weapons import Armament, held_bones
from systems.road.ground import ground_under
from systems.world import World

EXACT_WITHIN_M = 9.0
# Further off, lean and tuck are rounded to a step that moves a limb by about a pixel.
STEPS, STEPS_FROM_M = (1 / 40, 1 / 20, 1 / 10), (18.0, 36.0)
TRUNK = slice(0, Bone.UPPER_ARM - Bone.TORSO)


def bones_of(
    world: World, bike: int, shape: Shape, weapon: Armament, root: glm.mat4, is_own_view: bool
) -> list[glm.mat4]:
    """`root` is the bike's frame. In a rider's own view, the camera is their eyes."""
    pose, away_m = world.get(bike, Pose), glm.length(root[3].xyz)
    step = STEPS[bisect(STEPS_FROM_M, away_m)]
    if is_own_view:  # the bars keep their place in the picture, whatever the bike and the suspension do
        root = glm.translate(-(root * figures.eye_of(shape))) * root
        limbs = limbs_of(shape, pose, weapon, world.time, figures.FROM_THE_HELMET)
        limbs[TRUNK] = [rig.HIDDEN] * TRUNK.stop
    elif away_m < EXACT_WITHIN_M or pose.cheer > step / 2 or is_fighting(pose, step):
        limbs = limbs_of(shape, pose, weapon, world.time)
    else:
        lean_rad, tuck = round(pose.lean_rad / step) * step, round(pose.tuck / step) * step
        limbs = _rounded_limbs(shape, weapon, pose.swing_side, lean_rad, tuck)
    bones = bike_bones_of(world, bike, shape, root)
    seat = bones[0]
    return bones + [seat * limb for limb in limbs]


def bike_bones_of(world: World, bike: int, shape: Shape, root: glm.mat4) -> list[glm.mat4]:
    boost = world.get(bike, Boost)
    flame = boost.firing * (1.0 + 0.25 * math.sin(world.time * 71 + bike))
    bones = rig.bike_bones(shape, world.get(bike, Pose), world.get(bike, Footing), flame, boost.free_s > 0.0)
    return [root * bone for bone in bones]


def thrown_bones(world: World, rider: int, eye: glm.dvec3) -> list[glm.mat4]:
    body, station = world.get(rider, Body), world.get(rider, RoadPosition).station
    frame = rig.placed(world, body)
    ground, normal, _ = ground_under(world.single(Track), frame[3].xyz, station)
    up, height_m = glm.vec3(normal * glm.dmat3(frame)), max(frame[3].y - ground, 0.0)
    figure = figures.sprawling(world.time + rider, glm.length(body.velocity), up, height_m)
    seat = glm.mat4(glm.translate(-eye) * frame)
    return [seat * limb for limb in rig.rider_bones(figure)]


def phantom_bones(phantom: Phantom, shape: Shape, eye: glm.dvec3) -> list[glm.mat4]:
    pose, frame = phantom.pose, glm.translate(phantom.contact - eye) * glm.mat4_cast(phantom.orientation)
    root = glm.mat4(frame) * glm.rotate(-pose.lean_rad, figures.Z)
    bones = *rig.bike_bones(shape, pose, Footing(), 0.0), *rig.rider_bones(figures.seated(shape, pose, 0.0))
    return [root * bone for bone in bones]


def limbs_of(
    shape: Shape, pose: Pose, weapon: Armament, time_s: float, stances: figures.Stances = figures.FROM_OUTSIDE
) -> list[glm.mat4]:
    """The rider's bones and then the weapon's, in the bike model's own space."""
    figure = figures.seated(shape, pose, time_s, stances)
    limbs = rig.rider_bones(figure)
    return limbs + held_bones(weapon, pose, figure, limbs, time_s)


@lru_cache(maxsize=2048)
def _rounded_limbs(shape: Shape, weapon: Armament, hand: int, lean_rad: float, tuck: float) -> list[glm.mat4]:
    """Riders keep returning to the same few poses, and working out limbs is most of posing them."""
    pose = Pose(lean_rad=lean_rad, tuck=tuck, wind=1.0, swing_side=hand, hand=hand)
    return limbs_of(shape, pose, weapon, 0.0)
