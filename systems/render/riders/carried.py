"""Where the mods' models go that move with a rider: what is attached, and weapons of their own."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pyglm import glm
from pyglm.glm import dvec3

from components.props import Attached, Look, Origin
from components.track import RoadPosition
from systems.render.models.bike.parts import Bone
from systems.render.models.bike.rider import FOREARM_M
from systems.world import World

WRIST = dvec3(0, 0, -FOREARM_M)
MOUNTS = {
    "bike": (Bone.CHASSIS, dvec3()),
    "head": (Bone.HEAD, dvec3()),
    "left_hand": (Bone.FOREARM, WRIST),
    "right_hand": (Bone.FOREARM + 1, WRIST),
}


class Carried(NamedTuple):
    look: Look
    frame: glm.dmat4  # relative to the eye
    station: int


def attachments(world: World, skeletons: Mapping[int, list[glm.mat4]]) -> Iterator[Carried]:
    """`skeletons` are the bones of each rider who is in view."""
    for _, attached, look, origin in world.query(Attached, Look, Origin):
        if origin.active and attached.bike in skeletons:
            bone, offset = MOUNTS[attached.to]
            turn = glm.rotate(-math.radians(attached.turn_deg), dvec3(0, 1, 0))
            frame = (
                glm.dmat4(skeletons[attached.bike][bone]) * glm.translate(offset + dvec3(*attached.at)) * turn
            )
            yield Carried(look, frame, world.get(attached.bike, RoadPosition).station)


def tilt(look: Look) -> glm.dmat4:
    pitch = glm.rotate(math.radians(look.pitch_deg), dvec3(1, 0, 0))
    return pitch * glm.rotate(math.radians(look.roll_deg), dvec3(0, 0, -1))
