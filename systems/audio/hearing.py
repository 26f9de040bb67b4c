"""Where a sound seems to come from. Distance is from the rider, and left and right are the screen's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pyglm.glm import dot, dvec3, length

from components.body import Body
from components.race import Rider
from components.sound import EngineNote, Hearing, Listener, Rumble, Sound, SoundRules, SoundSettings, Tone
from components.view import Camera
from systems.maths import clamp, ramp
from systems.world import World

RIGHT = dvec3(1, 0, 0)
HEAD_M = 1.0  # a sound this far to one side is panned half way
QUIETEST = 0.02  # the least gain that is worth a voice
DOPPLER_LIMITS = (0.5, 2.0)


def give_ears(world: World, camera: Camera, rules: SoundRules, settings: SoundSettings) -> Listener:
    """Add what the audio systems need to a race. Every camera gets a listener, and this one's is returned."""
    world.spawn(rules, settings)
    for entity, _ in world.query(Rider):
        world.add(entity, EngineNote())
    for entity, _ in world.query(Camera):
        world.add(entity, Listener(), Rumble())
    return next(listener for _, each, listener in world.query(Camera, Listener) if each is camera)


def together(listeners: Sequence[Listener]) -> Listener:
    """Players who share a screen share its speakers. Each sound is played once, as its nearest hears it."""
    if len(listeners) == 1:
        return listeners[0]

    def loudest(tones: Iterable[Tone], share: float) -> list[Tone]:
        by_source = {(tone.sound, tone.source): tone for tone in sorted(tones, key=lambda tone: tone.gain)}
        return [replace(tone, gain=tone.gain * share) for tone in by_source.values()]

    return Listener(
        loudest((tone for each in listeners for tone in each.loops), len(listeners) ** -0.5),
        loudest((tone for each in listeners for tone in each.cues), 1.0),
        listeners[0].paused,
    )


def heard_from(world: World, camera: Camera, source: int, sound: Sound, gain: float = 1.0) -> Tone:
    """A sound that a body makes."""
    offset = world.get(source, Body).position - world.get(camera.target, Body).position
    share, pan = locate(world.single(SoundRules).hearing, offset, camera.orientation * RIGHT)
    return Tone(sound, gain * share, pan, source)


def locate(hearing: Hearing, offset: dvec3, right: dvec3) -> tuple[float, float]:
    """The gain and the pan of a sound this far from the ear."""
    distance_m = length(offset)
    spread = hearing.full_within_m / max(distance_m, hearing.full_within_m)
    pan = hearing.widest_pan * dot(offset, right) / (distance_m + HEAD_M)
    return spread * (1.0 - ramp(distance_m, hearing.fade_out_m)), pan


def doppler(hearing: Hearing, ear: Body, source: Body) -> float:
    """The factor on a pitch: (c + the ear's speed towards the source) ÷ (c + the source's speed away)."""
    offset = source.position - ear.position
    away = offset / max(length(offset), HEAD_M)
    arriving_mps = hearing.sound_mps + dot(ear.velocity, away)
    leaving_mps = hearing.sound_mps + dot(source.velocity, away)
    return clamp(arriving_mps / max(leaving_mps, 1.0), *DOPPLER_LIMITS)


def forget_tones(world: World, dt: float) -> None:
    """Last in the phase, whether or not there was a speaker to play them."""
    for _, listener in world.query(Listener):
        listener.loops.clear()
        listener.cues.clear()
