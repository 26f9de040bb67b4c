"""The sounds that mods have added: played once, or over and over from a thing of theirs."""

import math
from collections.abc import Iterator

from pyglm.glm import dvec3

from components.art import Art
from components.body import Body
from components.events import Sounded, SwingLanded
from components.props import Attached, Noise, Origin, Prop
from components.sound import Listener, Sound, SoundRules, Tone
from components.track import Track
from components.view import Camera
from systems.audio.hearing import QUIETEST, RIGHT, locate
from systems.road.props import pose_of, station_at
from systems.world import World

MOST_NOISES = 4  # the loudest


def voice_mods(world: World, dt: float) -> None:
    for _, art in world.query(Art):
        for _, camera, listener in world.query(Camera, Listener) if art.sounds else ():
            hits = [
                Sounded(weapon.sound, swing.victim, None, 1.0)
                for swing in world.events(SwingLanded)
                if (weapon := art.weapons.get(swing.weapon)) and weapon.sound
            ]
            cues = [(each, 1.0) for each in (*world.events(Sounded), *hits)]
            listener.cues += _heard(world, art, camera, cues)
            noises = [
                (Sounded(noise.sound, entity, None, noise.volume), noise.pitch)
                for entity, noise, origin in world.query(Noise, Origin)
                if origin.active and noise.volume and not _is_far_down_the_road(world, camera.target, entity)
            ]
            loudest_first = sorted(_heard(world, art, camera, noises), key=lambda tone: -tone.gain)
            listener.loops += loudest_first[:MOST_NOISES]


def _is_far_down_the_road(world: World, bike: int, entity: int) -> bool:
    """A quick look from the centre line, so that only the props that may be heard are placed exactly."""
    if (prop := world.find(entity, Prop)) is None:
        return False
    ribbon, ear = world.single(Track).ribbon, world.get(bike, Body).position
    there, silent_m = (
        ribbon.stations[station_at(ribbon, prop.distance_m)],
        world.single(SoundRules).hearing.fade_out_m[1],
    )
    return math.hypot(there.x - ear.x, there.z - ear.z) > silent_m + abs(prop.lateral_m) + ribbon.step_m


def _heard(world: World, art: Art, camera: Camera, sounds: list[tuple[Sounded, float]]) -> Iterator[Tone]:
    ear, hearing = world.get(camera.target, Body).position, world.single(SoundRules).hearing
    for each, pitch in sounds:
        place = each.position if each.entity is None else _place_of(world, each.entity)
        if each.sound not in art.sounds or (place is None and each.entity is not None):
            continue
        share, pan = (1.0, 0.0) if place is None else locate(hearing, place - ear, camera.orientation * RIGHT)
        if (gain := share * each.volume) > QUIETEST:
            yield Tone(
                Sound.FROM_A_MOD,
                gain,
                pan,
                each.entity or 0,
                model=each.sound,
                pitch=pitch,
                samples=art.sounds[each.sound],
            )


def _place_of(world: World, entity: int) -> dvec3 | None:
    if prop := world.find(entity, Prop):
        return pose_of(world.single(Track), prop)[0]
    attached = world.find(entity, Attached)
    body = world.find(attached.bike if attached else entity, Body)
    return body.position if body else None
