"""What the rider feels through a pad."""

from components.bike import Boost, Footing
from components.events import Crashed, KickLanded
from components.race import Progress
from components.sound import Listener, Rumble, SoundRules, SoundSettings
from components.track import Surface
from components.view import Camera
from systems.audio.cues import hardest_knocks
from systems.audio.ride import rolling, sliding
from systems.maths import damp
from systems.world import World

CURBS = (Surface.SHOULDER, Surface.PLATFORM)


def feel_ride(world: World, dt: float) -> None:
    rules = world.single(SoundRules)
    paused = any(listener.paused for _, listener in world.query(Listener))
    for _, camera, rumble in world.query(Camera, Rumble):
        bike = camera.target
        finished = world.get(bike, Progress).finish_time_s is not None
        if paused or finished or not world.single(SoundSettings).rumble:
            rumble.jolt = rumble.heavy = rumble.light = 0.0
            continue
        rumble.jolt = max(_blow(world, bike), rumble.jolt * (1.0 - damp(dt, rules.rumble.jolt_fade_s)))
        rumble.heavy, rumble.light = motors(
            rules, rumble.jolt, world.get(bike, Footing), world.get(bike, Boost).firing
        )


def motors(rules: SoundRules, jolt: float, footing: Footing, boosting: bool) -> tuple[float, float]:
    """The heavy motor thuds and the light one buzzes. On each, the strongest cause wins."""
    strengths, speed = rules.rumble, rolling(rules.ride, footing)
    rough = strengths.rough * speed * (footing.surface is Surface.TERRAIN)
    curb = strengths.curb * speed * (footing.surface in CURBS)
    slide = strengths.slide * sliding(rules.ride, footing)
    return max(0.0, jolt, rough, strengths.boost * boosting), max(0.0, jolt, curb, slide)


def _blow(world: World, bike: int) -> float:
    """The hardest that this frame brought, from 0 to 1."""
    strengths, kicks = world.single(SoundRules).rumble, world.events(KickLanded)
    return max(
        hardest_knocks(world).get(bike, 0.0),
        strengths.kicked * any(kick.victim == bike for kick in kicks),
        strengths.kicking * any(kick.bike == bike for kick in kicks),
        float(any(crashed.bike == bike for crashed in world.events(Crashed))),
    )
