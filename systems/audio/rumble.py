"""What the rider feels through a pad."""

from collections.abc import Iterator

from components.bike import Boost, Footing
from components.events import Crashed
from components.race import Progress
from components.sound import Listener, Rumble, Shudder, SoundRules, SoundSettings
from components.track import Surface
from components.view import Camera
from systems.audio.cues import hardest_knocks
from systems.audio.fight import exchanges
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
            rumble.shudders.clear()
            continue
        rumble.jolt = max(_collision(world, bike), rumble.jolt * (1.0 - damp(dt, rules.rumble.jolt_fade_s)))
        for shudder in rumble.shudders:
            shudder.age_s += dt
        rumble.shudders = [each for each in (*rumble.shudders, *_shudders(world, bike)) if _speeds(each)]
        riding = motors(rules, rumble.jolt, world.get(bike, Footing), world.get(bike, Boost).firing)
        causes = [riding, *filter(None, map(_speeds, rumble.shudders))]
        rumble.heavy, rumble.light = (max(motor) for motor in zip(*causes, strict=True))


def motors(rules: SoundRules, jolt: float, footing: Footing, boosting: bool) -> tuple[float, float]:
    """The heavy motor thuds and the light one buzzes. On each, the strongest cause wins."""
    strengths, speed = rules.rumble, rolling(rules.ride, footing)
    rough = strengths.rough * speed * (footing.surface is Surface.TERRAIN)
    curb = strengths.curb * speed * (footing.surface in CURBS)
    slide = strengths.slide * sliding(rules.ride, footing)
    return max(0.0, jolt, rough, strengths.boost * boosting), max(0.0, jolt, curb, slide)


def _collision(world: World, bike: int) -> float:
    """The hardest that this frame brought, from 0 to 1."""
    has_crashed = any(crashed.bike == bike for crashed in world.events(Crashed))
    return 1.0 if has_crashed else hardest_knocks(world).get(bike, 0.0)


def _shudders(world: World, bike: int) -> Iterator[Shudder]:
    rules = world.single(SoundRules).rumble
    for exchange in exchanges(world):
        if bike in (exchange.bike, exchange.other):
            strength = 1.0 if bike == exchange.bike else rules.dealt_share
            yield Shudder(rules.patterns.get(exchange.sound, ()), strength)


def _speeds(shudder: Shudder) -> tuple[float, float] | None:
    """Of the heavy motor and the light one, or None once the shudder is over."""
    until_s = 0.0
    for seconds, heavy, light in shudder.beats:
        if shudder.age_s < (until_s := until_s + seconds):
            return heavy * shudder.strength, light * shudder.strength
    return None
