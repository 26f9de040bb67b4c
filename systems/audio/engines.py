"""The engines: the rider's own, and the nearest rivals'."""

import heapq
import math

from pyglm.glm import distance2

from components.bike import Bike, Gearbox
from components.body import Body
from components.sound import EngineNote, EngineSoundRules, Listener, Sound, SoundRules, Tone
from components.view import Camera
from systems.audio.hearing import doppler, heard_from
from systems.maths import damp, move_towards, ramp
from systems.world import World

GOLDEN_RAD = 2.4  # the golden angle: its multiples have well-spread sines, which detune the rivals


def rev_engines(world: World, dt: float) -> None:
    rules = world.single(SoundRules).engine
    for _, camera, listener in world.query(Camera, Listener):
        if world.get(camera.target, Gearbox).gear != world.get(camera.target, EngineNote).gear:
            listener.cues.append(Tone(Sound.SHIFT))
    for _, note, gearbox, bike in world.query(EngineNote, Gearbox, Bike):
        follow_gearbox(rules, note, gearbox, dt, bike.spec.engine.redline_rpm / rules.for_redline_rpm)


def follow_gearbox(
    rules: EngineSoundRules, note: EngineNote, gearbox: Gearbox, dt: float, rev_range: float = 1.0
) -> None:
    """Add what the dial leaves out: a flywheel, a clutch, and the pause in a shift."""
    note.cut_s = rules.shift_cut_s if gearbox.gear > note.gear else max(note.cut_s - dt, 0.0)
    blip = gearbox.gear < note.gear  # the throttle is blipped to change down
    note.gear = gearbox.gear
    load = 0.0 if note.cut_s else 1.0 if blip else gearbox.load
    note.load += (load - note.load) * damp(dt, rules.load_response_s)
    rpm = max(gearbox.rpm, rules.clutch_rpm * rev_range * gearbox.load)
    note.rpm = move_towards(note.rpm or rpm, rpm, rules.flywheel_rpm_per_s * dt)
    note.unburnt = max(note.load, note.unburnt * (1.0 - damp(dt, rules.crackle_fade_s)))


def voice_engines(world: World, dt: float) -> None:
    rules = world.single(SoundRules).engine
    for _, camera, listener in world.query(Camera, Listener):
        if world.get(camera.target, Bike).ridden:
            listener.loops += _own_engine(world, camera.target)
        ear = world.get(camera.target, Body).position
        running = [
            (distance2(body.position, ear), entity)
            for entity, bike, body in world.query(Bike, Body)
            if bike.ridden and entity != camera.target
        ]
        for _, rival in heapq.nsmallest(rules.rivals_heard, running):
            listener.loops.append(_rivals_engine(world, camera, rival))


def _own_engine(world: World, bike: int) -> list[Tone]:
    rules, note, gain = world.single(SoundRules).engine, world.get(bike, EngineNote), _loudness(world, bike)
    spec = world.get(bike, Bike).spec
    rev_range = spec.engine.redline_rpm / rules.for_redline_rpm
    overrun = note.unburnt * (1.0 - note.load) ** 2 * ramp(note.rpm / rev_range, rules.crackle_rpm)
    return [
        Tone(Sound.PULLING, gain * math.sqrt(note.load), source=bike, rpm=note.rpm, model=spec.model),
        Tone(Sound.COASTING, gain * (1.0 - note.load), source=bike, rpm=note.rpm, model=spec.model),
        Tone(Sound.CRACKLE, overrun),
    ]


def _rivals_engine(world: World, camera: Camera, bike: int) -> Tone:
    """One layer is enough under the rider's own: load only makes it louder."""
    rules, note = world.single(SoundRules), world.get(bike, EngineNote)
    gain = rules.engine.rival_gain * _loudness(world, bike) * (1.0 + note.load) / 2
    pitch = doppler(rules.hearing, world.get(camera.target, Body), world.get(bike, Body))
    pitch *= 1.0 + rules.engine.detune * math.sin(bike * GOLDEN_RAD)
    tone = heard_from(world, camera, bike, Sound.PULLING, gain)
    return Tone(tone.sound, tone.gain, tone.pan, bike, note.rpm * pitch, world.get(bike, Bike).spec.model)


def _loudness(world: World, bike: int) -> float:
    idle_gain, engine = world.single(SoundRules).engine.idle_gain, world.get(bike, Bike).spec.engine
    revs = ramp(world.get(bike, EngineNote).rpm, (engine.idle_rpm, engine.redline_rpm))
    return idle_gain + (1.0 - idle_gain) * revs
