"""What tells a player at a glance what each rider is doing, what came of it, and where a weapon lies."""

import math
from collections.abc import Iterable

from pyglm.glm import distance, dot, dvec3

from components.body import Body
from components.combat import DroppedWeapon, Guard, Strike, StrikePhase
from components.effects import EffectRules, Flashes, Signs
from components.view import Pose
from systems.camera.follow import drawn_pose
from systems.maths import clamp, ramp
from systems.render.effects.flashes import FlashPass
from systems.render.effects.sprites import SHEEN, Sprites, dimmed
from systems.render.models.bike.parts import Bone
from systems.render.models.bike.rider import SHIN_M
from systems.render.models.bike.weapons import model_of
from systems.render.riders.animation import is_fighting, wound_up
from systems.render.riders.bikes import PosedBike
from systems.render.riders.weapons import tip_of
from systems.world import World

EAST, UP, SOUTH = dvec3(1, 0, 0), dvec3(0, 1, 0), dvec3(0, 0, 1)
GLINT_CLEAR_M = 0.16  # above a weapon, so as not to hide what it is
DIZZY_STARS, DIZZY_RPS, DIZZY_M = 4, 7.0, 0.3
BESIDE_M, IN_VIEW = 3.0, dvec3(1.8, 0.1, -2.6)
BEACON_FROM_M, BEACON_UNTIL_M, BEACON_GROWS_BEYOND_M = (4.0, 9.0), (170.0, 220.0), 20.0


def draw_signs(flashes: FlashPass, world: World, bikes: Iterable[PosedBike]) -> None:
    signs = world.single(EffectRules).signs
    for bike in bikes:
        pose = world.get(bike.entity, Pose)
        if bike.upright and is_fighting(pose):
            _draw_strike(flashes, world, signs, bike, pose)
            _draw_defence(flashes, world, signs, bike, pose)


def draw_flashes(flashes: FlashPass, world: World, is_riders_view: bool) -> None:
    lens = flashes.lens
    for flash in world.single(Flashes).alive:
        if flash.age >= 0.0 and (body := world.find(flash.bike, Body)):
            place = drawn_pose(world, body)[0] + flash.offset
            # From the helmet, a flash beside the rider is out of sight, so it is brought forward.
            if is_riders_view and distance(place, lens.eye) < BESIDE_M:
                aside_m = clamp(2.0 * dot(place - lens.eye, lens.right), -IN_VIEW.x, IN_VIEW.x)
                place = lens.eye + lens.orientation * dvec3(aside_m, IN_VIEW.y, IN_VIEW.z)
            # It springs open, and fades late.
            flashes.add(flash.kind, place, 1.0 - (1.0 - flash.age) ** 2, 1.0 - flash.age**3)


def draw_beacons(flashes: FlashPass, sprites: Sprites, world: World) -> None:
    """A pool of light under each dropped weapon, a ring round it, and an arrowhead over it."""
    signs = world.single(EffectRules).signs
    for _, dropped in world.query(DroppedWeapon):
        place, ink = dropped.position, model_of(dropped.name).ink
        away_m = distance(place, sprites.lens.eye)
        if strength := ramp(away_m, BEACON_FROM_M) - ramp(away_m, BEACON_UNTIL_M):
            size, beat = max(away_m / BEACON_GROWS_BEYOND_M, 1.0) ** 0.8, world.time * 2.5 % 1.0
            axes = sprites.lens.right * size, sprites.lens.up * size
            sprites.quad(place + UP * 0.05, SOUTH * 2.5, EAST * 2.5, dimmed(ink, 0.7 * strength), SHEEN)
            flashes.add(signs.dropped, place + UP * (0.7 * size), beat, strength, axes, ink)
            bob_m = 0.15 * math.sin(math.tau * beat)
            flashes.add(signs.pointer, place + UP * ((2.6 + bob_m) * size), beat, strength, axes, ink)


def _draw_strike(flashes: FlashPass, world: World, signs: Signs, bike: PosedBike, pose: Pose) -> None:
    strike, eye = world.get(bike.entity, Strike), flashes.lens.eye
    is_swing = pose.swing > 0.5
    if is_swing:
        tip = eye + dvec3(tip_of(bike.weapon, bike.bones))
    else:
        tip = eye + dvec3((bike.bones[Bone.SHIN + (strike.side > 0)] * (0, 0, -SHIN_M, 1)).xyz)
    if strike.phase is StrikePhase.WINDUP and (is_swing or pose.kick < -0.3):
        elapsed_s, left_s = wound_up(world, strike)
        wound = elapsed_s / (elapsed_s + left_s + 1e-6)
        flashes.add(signs.glint, tip + UP * (GLINT_CLEAR_M * is_swing), wound * (1.0 if is_swing else 0.3))
    else:
        wound = 0.0
    if is_swing and not bike.is_own_view:
        # The arc that the weapon's tip will take, or has taken, round the shoulder.
        shoulder = eye + dvec3(bike.bones[Bone.UPPER_ARM + (pose.swing_side > 0)][3].xyz)
        ahead, radius_m = -bike.frame[2].xyz, distance(tip, shoulder)
        axes = dvec3(-ahead.z, 0, ahead.x) * (radius_m * pose.swing_side), UP * radius_m
        if wound and pose.arc < 0.3:
            flashes.add(signs.aim, shoulder, wound, min(3.0 * wound, 1.0), axes)
        elif pose.follow_through > 1.0 and (strength := 1.0 - ramp(pose.arc, (1.2, 1.8))):
            flashes.add(signs.swish, shoulder, ramp(pose.arc, (0.3, 1.5)), strength, axes, bike.weapon.ink)


def _draw_defence(flashes: FlashPass, world: World, signs: Signs, bike: PosedBike, pose: Pose) -> None:
    lens = flashes.lens
    if bike.is_own_view:
        head = lens.eye + lens.orientation * dvec3(0, 0, -1.0)
    else:
        head = lens.eye + dvec3(bike.bones[Bone.HEAD][3].xyz)
    if pose.guard > 0.1:
        can_parry = world.tick <= world.get(bike.entity, Guard).parry_until_tick
        flashes.add(signs.parrying if can_parry else signs.guard, head - UP * 0.1, pose.guard, pose.guard)
    if pose.reel > 0.1:
        for star in range(DIZZY_STARS):
            turn = world.time * DIZZY_RPS + math.tau * star / DIZZY_STARS
            above_m = 0.3 + 0.05 * math.sin(turn + 1)
            orbit = (EAST * math.cos(turn) + SOUTH * math.sin(turn)) * DIZZY_M + UP * above_m
            flashes.add(signs.dizzy, head + orbit, turn / math.tau % 1.0, pose.reel)
