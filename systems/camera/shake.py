"""Hits, rough ground and boost shake the camera."""

import math

from pyglm.glm import dquat, dvec3

from components.bike import Boost, Footing
from components.events import (
    Blocked,
    Crashed,
    KickLanded,
    Parried,
    Slammed,
    SurfaceImpact,
    SwingLanded,
    Takedown,
)
from components.track import Surface
from components.view import Camera, Shake, ViewRules
from systems.maths import damp
from systems.world import World

HERTZ = dvec3(13.0, 9.7, 7.3)  # in pitch, yaw and roll; no two keep step


def shake_cameras(world: World, dt: float) -> None:
    rules = world.single(ViewRules).shake
    for _, camera in world.query(Camera):
        camera.jolt = max(camera.jolt * (1.0 - damp(dt, rules.fade_s)), *_jolts(world, rules, camera))
        if camera.motion.shake and camera.post is None:
            waves = dvec3(*(math.sin(math.tau * hertz * world.time) for hertz in HERTZ))
            camera.orientation = camera.orientation * dquat(
                waves * math.radians(rules.most_deg * camera.jolt)
            )


def _jolts(world: World, rules: Shake, camera: Camera) -> list[float]:
    bike, footing = camera.target, world.get(camera.target, Footing)
    rough = footing.supported and footing.surface is Surface.TERRAIN
    hits: list[KickLanded | SwingLanded] = [*world.events(KickLanded), *world.events(SwingLanded)]
    return [
        rules.boost * world.get(bike, Boost).firing * camera.rush,
        rules.off_road * rough * camera.rush,
        *(rules.hit for hit in hits if hit.victim == bike),
        *(rules.hitting for hit in hits if hit.bike == bike),
        *(rules.block for block in world.events(Blocked) if bike in (block.bike, block.attacker)),
        *(rules.parry for parry in world.events(Parried) if bike in (parry.bike, parry.attacker)),
        *(rules.slam for slam in world.events(Slammed) if slam.bike == bike),
        *(rules.takedown for takedown in world.events(Takedown) if takedown.bike == bike),
        *(rules.hit * impact.severity for impact in world.events(SurfaceImpact) if impact.bike == bike),
        *(rules.crash for crash in world.events(Crashed) if crash.bike == bike),
    ]
