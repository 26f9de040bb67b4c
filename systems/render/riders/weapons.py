"""The bones of a weapon: in a rider's hand, or lying on the road."""

import math
from typing import NamedTuple

from pyglm import glm
from pyglm.glm import mat4, mix, normalize, vec3

from components.fight_rules import FightRules
from components.view import Pose
from systems.maths import clamp
from systems.render.models.bike.parts import Bone
from systems.render.models.bike.rider import FOREARM_M
from systems.render.models.bike.weapons import BARE_FIST, WeaponModel, model_of
from systems.render.riders.figures import Figure, X, Y, Z
from systems.render.riders.rig import bone_along

HAND_REACH_M = 1.05  # from the bike's middle, at full stretch
LENGTH_M = 0.4, 3.0  # the least and the most that a weapon is drawn at
CARRIED_SIZE, FIST_SIZE = 0.85, 2.1  # as in a cartoon, what is swung swells
SHOWN_M = 0.55
DROPPED_M, DROPPED_RPS = 1.7, 2.2


class Armament(NamedTuple):
    model: WeaponModel
    size: float  # times the model's own


def armament(rules: FightRules, weapon: str) -> Armament:
    """Long enough to reach as far as its rule says. A replay may name one that has no rule here."""
    model, rule = model_of(weapon), rules.strikes.get(weapon)
    if model is BARE_FIST or rule is None:
        return Armament(model, 1.0)
    return Armament(model, clamp(rule.across_m[1] - HAND_REACH_M, *LENGTH_M) / model.length_m)


def held_bones(weapon: Armament, pose: Pose, figure: Figure, limbs: list[mat4], time_s: float) -> list[mat4]:
    """`limbs` are the figure's bones."""
    left, right = (limbs[Bone.FOREARM - Bone.TORSO + arm] for arm in (0, 1))
    if weapon.model is BARE_FIST:
        if (size := FIST_SIZE * pose.swing) < 1.0:
            return []
        return [
            (right if pose.swing_side > 0 else left) * glm.translate(-Z * FOREARM_M) * glm.scale(vec3(size))
        ]
    share, wrist = (pose.hand + 1) / 2, -Z * FOREARM_M
    place = mix(left * wrist, right * wrist, share)
    along = normalize(mix(figure.arms[0].weapon, figure.arms[1].weapon, share) + Y * 1e-3)
    if pose.snatched:  # on its way over from the hand that it was taken from
        place += X * pose.snatched + Y * (0.5 * math.sin(math.pi * min(abs(pose.snatched), 1.0)))
        along = glm.rotate(along, -math.tau * pose.snatched, Z)
    size = weapon.size * (CARRIED_SIZE + (1.0 - CARRIED_SIZE) * pose.swing)
    if weapon.model.joints == 1:
        return _strung(weapon.model, size, place, [along])
    shares = [(joint + 0.5) / weapon.model.joints for joint in range(weapon.model.joints)]
    return _strung(weapon.model, size, place, [_whipped(pose, along, each, time_s) for each in shares])


def dropped_bones(model: WeaponModel, time_s: float) -> list[mat4]:
    """About a spot on the road. It is still spinning on one end, so that it shows from far off."""
    turn, size = time_s * DROPPED_RPS, math.sqrt(DROPPED_M / model.length_m)
    bends = [0.7 * math.sin(1.3 * joint) for joint in range(model.joints)]
    links = [normalize(vec3(math.cos(turn + bend), 0.55, math.sin(turn + bend))) for bend in bends]
    return _strung(model, size, vec3(-0.6 * math.cos(turn), 0.16, -0.6 * math.sin(turn)), links)


def shown_bones(model: WeaponModel, figure: Figure, limbs: list[mat4]) -> list[mat4]:
    """Held up for a portrait, and small enough to fit in it. A chain hangs across the chest."""
    wrist = limbs[Bone.FOREARM + 1 - Bone.TORSO] * glm.translate(-Z * FOREARM_M)
    if model is BARE_FIST:
        return [wrist * glm.scale(vec3(1.35))]
    turns = [2.1 * joint / model.joints - 1.0 for joint in range(model.joints)]
    draped = [normalize(vec3(-math.cos(turn), math.sin(turn), 0.12)) for turn in turns]
    return _strung(
        model, SHOWN_M / model.length_m, wrist[3].xyz, draped if model.joints > 1 else [figure.arms[1].weapon]
    )


def tip_of(model: WeaponModel, bones: list[mat4]) -> vec3:
    """`bones` are all of a bike's and its rider's, in the midst of a swing."""
    return vec3(bones[Bone.WEAPON + model.joints - 1] * vec3(0, 0, -model.length_m / model.joints))


def _strung(model: WeaponModel, size: float, place: vec3, directions: list[vec3]) -> list[mat4]:
    bones, scale = [], glm.scale(vec3(size))
    for along in directions:
        bones.append(bone_along(place, along, Z) * scale)
        place = place + along * (size * model.length_m / model.joints)
    return bones


def _whipped(pose: Pose, along: vec3, share: float, time_s: float) -> vec3:
    """The way that a chain points at this share of its length, where a stick would point `along`."""
    side, ripple = pose.hand, math.sin(time_s * 15 - share * 7) * (0.08 + 0.4 * pose.wind) * share
    trailing = (0.5 + 1.6 * pose.wind) * share + 2.0 * share**3
    hanging = normalize(vec3(side * (1.0 - 0.8 * share) + ripple, ripple - 0.9, trailing))
    way = mix(along, hanging, min(share * 3.5, 1.0))  # it leaves the fist as a stick would
    if pose.swing > 0.01:
        turn = time_s * 17 - share * 2.2
        whirled = vec3(
            side * (0.35 + 0.8 * share * math.cos(turn)), 1.0 - 0.5 * share, 0.8 * share * math.sin(turn)
        )
        # The tip lags behind the hand, catches up at full reach, and lags again.
        lashed = along + Y * (share * (0.8 * abs(1.0 - pose.arc) + 0.25 * math.sin(share * 8)))
        way = mix(way, mix(whirled, lashed, clamp(2.0 * pose.arc, 0.0, 1.0)), pose.swing)
    return normalize(mix(way, along - Y * (9.0 * share**4), pose.guard) + X * 1e-3)
