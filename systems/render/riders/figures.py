"""Where a rider's body is, in the bike model's own space: in the saddle, in a fight, or thrown off."""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from pyglm import glm
from pyglm.glm import mix, normalize, vec3

from components.view import Pose
from systems.maths import clamp
from systems.render.models.bike import Shape
from systems.render.models.bike.rider import HIP_M, SHOULDER_M, TORSO_M
from systems.render.riders.animation import is_fighting

X, Y, Z = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)
SIDES = -1, 1
MIRROR = {-1: vec3(-1, 1, 1), 1: vec3(1)}
ELBOW = {side: vec3(side, -0.7, 0.4) for side in SIDES}  # the way that it points, with the hand on the bars
KICK_REACH_M = 1.05
CHEERING_RAD = 1.28
EYE_FROM_GRIPS = vec3(0.0, 0.34, 0.64)  # in the helmet view, whatever the bike
SHOULDER_FROM_EYE = vec3(0.25, -0.36, -0.13)  # out of that view
SLIGHT = 0.004  # a move with less weight than this is not worked out
LIMP_BELOW_MPS = 14.0


@dataclass(slots=True)
class Arm:
    shoulder: vec3
    hand: vec3
    elbow: vec3  # the way that it points
    weapon: vec3  # the way that one in this hand would point
    knuckles: vec3


@dataclass(slots=True)
class Leg:
    hip: vec3
    foot: vec3
    knee: vec3  # the way that it points


class Figure(NamedTuple):
    """Each pair is left, right."""

    hips: vec3
    spine: vec3  # unit, from hips to neck
    seat_back: vec3  # the way that the back faces at the hips, and at the shoulders
    back: vec3
    gaze: vec3
    arms: list[Arm]
    legs: list[Leg]


class Stance(NamedTuple):
    """Of the right arm and the trunk; the left is its mirror."""

    hand: vec3  # from the shoulder
    elbow: vec3
    weapon: vec3
    trunk: vec3 = vec3()  # sway to the right, rise, and twist of this shoulder backward


class Stances(NamedTuple):
    carried: vec3  # the way that a weapon points from a hand on the bars
    swing: tuple[Stance, Stance, Stance]  # wound up, at full reach, and followed through
    guard: Stance
    reel: Stance
    kick: vec3  # the whole leg moves by this


FROM_OUTSIDE = Stances(
    carried=vec3(0.62, 0.6, 0.5),
    swing=(
        Stance(vec3(0.37, 0.41, 0.1), vec3(1, -0.6, 0.2), vec3(0.16, 1, 0.3), vec3(-0.16, 0.36, 0.65)),
        Stance(vec3(0.56, 0.06, -0.1), vec3(0, -1, 0.6), vec3(1, 0.02, -0.1), vec3(0.62, 0.25, -0.1)),
        Stance(
            vec3(0.36, -0.26, -0.34), vec3(0.6, -0.5, 0.8), vec3(0.7, -0.42, -0.55), vec3(0.45, 0.0, -0.6)
        ),
    ),
    guard=Stance(vec3(0.07, 0.4, -0.14), vec3(1, -0.2, -0.15), vec3(-1, 0.12, 0.05), vec3(0, 0.3, 0)),
    reel=Stance(vec3(0.48, 0.16, 0.08), vec3(0.2, -1, 0.4), vec3(0.8, 0.3, 0.5), vec3(0, 0.85, 0)),
    kick=vec3(),
)
# What really happens beside the rider's head is brought forward, into their view.
FROM_THE_HELMET = Stances(
    carried=vec3(0.42, 0.62, -0.66),
    swing=(
        Stance(vec3(0.26, 0.27, -0.41), vec3(0.6, -1, 0), vec3(0.1, 1, -0.5)),
        Stance(vec3(0.3, 0.22, -0.44), vec3(0.3, -1, 0.3), vec3(1, 0.12, -0.05)),
        Stance(vec3(0.1, 0.06, -0.55), vec3(0.8, -1, 0), vec3(0.9, -0.1, -0.6)),
    ),
    guard=Stance(vec3(0.12, 0.36, -0.4), vec3(0.5, -1, -0.5), vec3(-1, 0.6, -0.3)),
    reel=Stance(vec3(0.2, 0.27, -0.42), vec3(0.6, -1, 0), vec3(0.7, 0.6, -0.4)),
    kick=vec3(0.14, -0.1, -0.52),
)


def eye_of(shape: Shape) -> vec3:
    return vec3(0.0, *shape.grip[1:]) + EYE_FROM_GRIPS


def seated(shape: Shape, pose: Pose, time_s: float, stances: Stances = FROM_OUTSIDE) -> Figure:
    reach, coil = max(pose.kick, 0.0), max(-pose.kick, 0.0)
    hang = clamp(pose.lean_rad / 0.9, -1.0, 1.0) * (1.0 - max(reach, pose.swing))
    moves = _moves(pose, time_s, stances) if is_fighting(pose) else []
    trunk, weights = vec3(), 0.0
    for side, stance, weight in moves:
        trunk, weights = trunk + stance.trunk * vec3(side, 1, side) * weight, weights + weight
    sway, rise, twist = trunk.x, trunk.y / max(weights, 1.0), trunk.z  # both arms ask for the same rise

    upright, tucked = shape.spine_rad
    hips = vec3(
        0.15 * hang + 0.08 * reach * pose.kick_side + 0.05 * pose.flinch + 0.14 * sway,
        shape.hips[1] - 0.04 * abs(hang) + 0.07 * pose.swing,
        shape.hips[2] + 0.1 * pose.tuck - 0.08 * pose.swing,
    )
    rise += upright + (tucked - upright) * pose.tuck + (CHEERING_RAD - upright) * pose.cheer
    sway += 0.22 * hang - (0.4 * reach + 0.25 * coil) * pose.kick_side + 0.75 * pose.flinch
    sway += 0.3 * pose.reel * math.sin(time_s * 8)
    spine = normalize(vec3(sway, math.sin(rise), -math.cos(rise)))
    seat_back = normalize(glm.cross(vec3(1.0, -0.6 * sway, 0.0), spine))
    back = glm.rotate(seat_back, -twist - 0.5 * pose.flinch, spine)
    gaze = vec3(
        0.35 * hang + 1.7 * pose.glance + 0.9 * pose.flinch, 0.9 * pose.reel - 0.3 * pose.guard - 0.05, -1
    )

    if stances is FROM_THE_HELMET:
        shoulders = [eye_of(shape) + SHOULDER_FROM_EYE * MIRROR[side] for side in SIDES]
    else:
        shoulders = _shoulders(hips, spine, back)
    arms = _arms(shape, pose, time_s, stances, shoulders, moves)
    legs = _legs(shape, pose, stances, hang, hips, glm.cross(spine, seat_back))
    return Figure(hips, spine, seat_back, back, normalize(gaze), arms, legs)


def sprawling(time_s: float, speed_mps: float, up: vec3, height_m: float) -> Figure:
    """About the centre of a thrown rider, who is this high. They flail while they are fast, and then flop."""
    flail = min(speed_mps / LIMP_BELOW_MPS, 1.0)

    def waving(rate: float, phase: float) -> vec3:
        turn = time_s * rate + phase
        return vec3(0.5 * math.sin(turn * 0.7), math.sin(turn), math.cos(turn * 1.2)) * flail

    def above_ground(point: vec3, thickness_m: float) -> vec3:
        return point + up * max(thickness_m - height_m - glm.dot(point, up), 0.0)

    def loose(point: vec3) -> vec3:
        return above_ground(point - up * (0.5 * (1.0 - flail)), 0.07)

    sag = up * (0.2 * (1.0 - flail))
    hips = above_ground(vec3(0, -0.2, 0.05) - sag, 0.14)
    neck = above_ground(vec3(0, 0.3, -0.08) + waving(7, 0) * 0.14 - sag * 3.0, 0.17)
    spine = normalize(neck - hips + vec3(0, 0, -0.02))
    seat_back = normalize(glm.cross(vec3(1, 0.01, 0.01), spine))
    back = glm.rotate(seat_back, 0.5 * waving(6, 1).y, spine)
    arms, legs = [], []
    for side, shoulder in zip(SIDES, _shoulders(hips, spine, back), strict=True):
        hand = loose(shoulder + vec3(0.4 * side, 0.16, -0.05) + waving(12 + side, side) * 0.36)
        arms.append(Arm(shoulder, hand, back + up * 0.6, Y, back))
        hip = hips + X * (HIP_M * side)
        foot = loose(hip - spine * 0.62 + X * (0.26 * side) + waving(10 - side, 2 * side) * 0.36)
        legs.append(Leg(hip, foot, up * 0.6 - seat_back))
    return Figure(hips, spine, seat_back, back, normalize(waving(9, 3) * 0.5 - back), arms, legs)


def posing() -> Figure:
    """For a portrait: about the hips, with the right hand raised."""
    spine = normalize(vec3(0.03, 1, -0.12))
    back = normalize(glm.cross(X, spine))
    left, right = _shoulders(vec3(), spine, back)
    arms = [
        Arm(left, left + vec3(-0.08, -0.48, -0.15), vec3(-1, 0, 0.4), Y, -X),
        Arm(
            right,
            right + vec3(0.05, -0.03, -0.25),
            vec3(0.5, -1, 0),
            normalize(vec3(0.12, 1, 0.3)),
            vec3(0.3, 0, -1),
        ),
    ]
    legs = [Leg(X * (HIP_M * side), vec3(0.2 * side, -0.8, 0), -Z) for side in SIDES]
    return Figure(vec3(), spine, back, back, normalize(vec3(-0.12, -0.1, -1)), arms, legs)


@cache
def _pair(right: tuple[float, float, float]) -> tuple[vec3, vec3]:
    return vec3(right) * MIRROR[-1], vec3(right)


def _shoulders(hips: vec3, spine: vec3, back: vec3) -> list[vec3]:
    middle, across = hips + spine * (TORSO_M - 0.065), glm.cross(spine, back) * SHOULDER_M
    return [middle - across, middle + across]


def _moves(pose: Pose, time_s: float, stances: Stances) -> list[tuple[int, Stance, float]]:
    """Each takes the arm on its side off the bars, by its weight. The later ones win."""
    moves = []
    if pose.swing > SLIGHT:
        first = min(int(max(pose.arc, 0.0)), 1)
        start, end = stances.swing[first : first + 2]
        between = Stance(
            *(mix(early, late, pose.arc - first) for early, late in zip(start, end, strict=True))
        )
        hand = normalize(between.hand) * glm.length(start.hand)  # round the shoulder, not past it
        moves.append((pose.swing_side, between._replace(hand=hand), pose.swing))
    for side in SIDES:
        if pose.guard > SLIGHT:
            moves.append((side, stances.guard, pose.guard))
        if (flung := max(pose.reel, 0.8 * pose.flinch * side * (1.0 - pose.guard))) > SLIGHT:
            turn = time_s * 13 + side * 1.5
            hand = stances.reel.hand + vec3(0, 0.2 * math.sin(turn), 0.12 * math.cos(turn))
            moves.append((side, stances.reel._replace(hand=hand), flung))
    return moves


def _arms(
    shape: Shape,
    pose: Pose,
    time_s: float,
    stances: Stances,
    shoulders: list[vec3],
    moves: list[tuple[int, Stance, float]],
) -> list[Arm]:
    arms = [
        Arm(shoulder, grip, ELBOW[side], stances.carried * MIRROR[side], Y)
        for side, shoulder, grip in zip(SIDES, shoulders, _pair(shape.grip), strict=True)
    ]
    for side, stance, weight in moves:
        arm, mirror = arms[side > 0], MIRROR[side]
        level = glm.angleAxis(pose.lean_rad * pose.swing, Z)  # or a leaning rider swings at the sky
        arm.hand = mix(arm.hand, arm.shoulder + level * (stance.hand * mirror), weight)
        arm.elbow = mix(arm.elbow, stance.elbow * mirror, weight)
        arm.weapon = mix(arm.weapon, level * (stance.weapon * mirror), weight)
        arm.knuckles = mix(arm.knuckles, vec3(0.3 * side, 0.3, 1.0), weight)
    if pose.cheer > SLIGHT:
        aloft = vec3(-0.3, shape.hips[1] + 0.93 + 0.1 * math.sin(time_s * 9), 0.0)
        arms[0].hand, arms[0].knuckles = mix(arms[0].hand, aloft, pose.cheer), mix(Y, Z, pose.cheer)
    return arms


def _legs(shape: Shape, pose: Pose, stances: Stances, hang: float, hips: vec3, across: vec3) -> list[Leg]:
    (left, right), apart = _pair(shape.ankle), across * HIP_M
    splay, up, back = shape.knee
    splay += 0.7 * pose.reel
    legs = [
        Leg(hips - apart, left, vec3(-splay + 1.1 * hang * (hang < 0.0), up, back)),
        Leg(hips + apart, right, vec3(splay + 1.1 * hang * (hang > 0.0), up, back)),
    ]
    if abs(pose.kick) > SLIGHT:
        leg, side = legs[pose.kick_side > 0], pose.kick_side
        level = vec3(math.cos(pose.lean_rad), math.sin(pose.lean_rad), 0.0)
        reached = vec3(shape.hips) - vec3(0.0, 0.12, 0.18) + level * (KICK_REACH_M * side)
        wanted = reached if pose.kick > 0.0 else vec3(0.5 * side, 0.88, 0.22)
        shift = stances.kick * MIRROR[side] * abs(pose.kick)
        leg.hip, leg.foot = leg.hip + shift, mix(leg.foot, wanted, abs(pose.kick)) + shift
        leg.knee = mix(leg.knee, vec3(0.3 * side, 1.0, -0.7), abs(pose.kick))
    return legs
