"""The sounds of things that happen. A frame is given the events of all its ticks."""

import math
from collections.abc import Iterator

from components.bike import Bike
from components.clock import TICK_HZ
from components.events import BikeContact, Crashed, Finished, LapCompleted, SceneryContact
from components.race import Race
from components.sound import Listener, Sound, SoundRules, Tone
from components.view import Camera
from systems.audio.hearing import QUIETEST, heard_from
from systems.maths import ramp
from systems.world import World


def count_down(world: World, dt: float) -> None:
    count = max(math.ceil((world.single(Race).green_tick - world.tick) / TICK_HZ), 0)
    for _, listener in world.query(Listener):
        if count != listener.count:
            listener.cues.append(Tone(Sound.COUNT if count else Sound.GO))
        listener.count = count


def cue_events(world: World, dt: float) -> None:
    for _, camera, listener in world.query(Camera, Listener):
        tones = (*_collisions(world, camera), *_laps(world, camera.target))
        listener.cues += [tone for tone in tones if tone.gain > QUIETEST]


def hardest_knocks(world: World) -> dict[int, float]:
    """From 0 to 1 for each body that ran into something, which may take several ticks to stop it."""
    impact_mps = world.single(SoundRules).ride.impact_mps
    closings = [(each.closing_mps, each.body) for each in world.events(SceneryContact)]
    for each in world.events(BikeContact):
        closings += [(each.closing_mps, each.striker), (each.closing_mps, each.struck)]
    return {body: ramp(mps, impact_mps) for mps, body in sorted(closings) if mps > impact_mps[0]}


def _collisions(world: World, camera: Camera) -> Iterator[Tone]:
    for crashed in world.events(Crashed):
        yield heard_from(world, camera, crashed.bike, Sound.CRASH)
    # Only the loudest, so that a pile-up leaves voices for everything else. A thrown rider may be gone.
    knocks = [
        heard_from(world, camera, body, Sound.IMPACT, math.sqrt(strength))
        for body, strength in hardest_knocks(world).items()
        if world.find(body, Bike) is not None
    ]
    if knocks:
        yield max(knocks, key=lambda tone: tone.gain)


def _laps(world: World, bike: int) -> Iterator[Tone]:
    if any(finished.bike == bike for finished in world.events(Finished)):
        yield Tone(Sound.FINISH)
    elif any(lap.bike == bike for lap in world.events(LapCompleted)):
        yield Tone(Sound.LAP)
