"""Each thing that can happen in a fight has a flash and particles of its own."""

from pyglm.glm import dvec3, mix

from components.body import Body
from components.effects import EffectRules, Flash, Flashes, Particles
from components.events import (
    Blocked,
    GuardBroken,
    Hurt,
    KickLanded,
    Parried,
    Slammed,
    SwingLanded,
    Takedown,
    WeaponTaken,
)
from systems.camera.follow import drawn_pose
from systems.render.effects.emitters import emit
from systems.world import World

HIP_M, SHOULDER_M, OVERHEAD_M = 0.25, 0.7, 1.0  # above a bike's reference
CONTACT_SHARE = 0.22  # of the way from the struck rider to the striker


def burst_on_blows(world: World, dt: float) -> None:
    for kick in world.events(KickLanded):
        _burst(world, "hit", kick.victim, HIP_M, kick.bike)
    for swing in world.events(SwingLanded):
        _burst(world, "hit", swing.victim, SHOULDER_M)  # on the rider, so that the weapon shows
    for hurt in world.events(Hurt):
        _burst(world, "hit", hurt.bike, SHOULDER_M)
    for block in world.events(Blocked):
        _burst(world, "block", block.bike, OVERHEAD_M, block.attacker)
    for parry in world.events(Parried):
        _burst(world, "parry", parry.bike, OVERHEAD_M, parry.attacker)
    for taken in world.events(WeaponTaken):
        _burst(world, "steal", taken.bike, SHOULDER_M)
    for broken in world.events(GuardBroken):
        _burst(world, "guard_broken", broken.bike, SHOULDER_M)
    for slam in world.events(Slammed):
        _burst(world, "slam", slam.bike, HIP_M, slam.attacker, -CONTACT_SHARE)
    for takedown in world.events(Takedown):
        _burst(world, "takedown", takedown.victim, SHOULDER_M)


def fade_flashes(world: World, dt: float) -> None:
    flashes = world.single(Flashes)
    for flash in flashes.alive:
        flash.age += dt / flash.kind.life_s
    flashes.alive = [flash for flash in flashes.alive if flash.age < 1.0]


def _burst(
    world: World,
    name: str,
    bike: int,
    height_m: float,
    other: int | None = None,
    share: float = CONTACT_SHARE,
) -> None:
    body = world.get(bike, Body)
    middle = drawn_pose(world, body)[0]
    place = middle if other is None else mix(middle, drawn_pose(world, world.get(other, Body))[0], share)
    place = place + dvec3(0, height_m, 0)
    emit(world, name, place, body.velocity, 1 / world.single(Particles).share)  # in full on every preset
    kinds = world.single(EffectRules).flashes[name]
    world.single(Flashes).alive += [
        Flash(kind, bike, place - middle, -kind.delay_s / kind.life_s) for kind in kinds
    ]
