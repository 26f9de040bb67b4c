"""The sounds of a fight. A rider who is struck hears it from the attacker's side."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from components.clock import TICK_S
from components.combat import KICK, Strike
from components.events import (
    Blocked,
    GuardBroken,
    Hurt,
    KickAnnounced,
    KickLanded,
    Missed,
    Parried,
    Slammed,
    SwingLanded,
    Takedown,
    WeaponTaken,
)
from components.fight_rules import FightRules
from components.race import Race
from components.sound import Listener, Sound, SoundRules, Tone
from components.view import Camera
from systems.audio.hearing import QUIETEST, heard_from
from systems.maths import clamp
from systems.rules.sightings import is_aimed_at
from systems.rules.strikes import seconds_to_blow
from systems.world import World

PRIVATE = (Sound.PICK_UP, Sound.STEAL, Sound.TAKEDOWN)  # rewards, which only their winner hears and feels


class Exchange(NamedTuple):
    """Something to be heard and felt."""

    sound: Sound
    bike: int  # that it happens to
    other: int | None = None


def exchanges(world: World) -> Iterator[Exchange]:
    """Those of this frame."""
    rules = world.single(SoundRules).fight
    for kick in world.events(KickLanded):
        yield Exchange(Sound.HIT, kick.victim, kick.bike)
    for swing in world.events(SwingLanded):
        yield Exchange(rules.hits.get(swing.weapon, rules.other_hit), swing.victim, swing.bike)
    for hurt in world.events(Hurt):
        yield Exchange(rules.other_hit, hurt.bike, hurt.by)
    for block in world.events(Blocked):
        yield Exchange(Sound.BLOCK, block.bike, block.attacker)
    for parry in world.events(Parried):
        yield Exchange(Sound.PARRY, parry.bike, parry.attacker)
    for broken in world.events(GuardBroken):
        yield Exchange(Sound.GUARD_BROKEN, broken.bike, broken.attacker)
    for slam in world.events(Slammed):
        yield Exchange(Sound.SLAM, slam.bike, slam.attacker)
    for taken in world.events(WeaponTaken):
        yield Exchange(Sound.PICK_UP if taken.stolen_from is None else Sound.STEAL, taken.bike)
    for takedown in world.events(Takedown) if world.single(Race).combat else ():
        yield Exchange(Sound.TAKEDOWN, takedown.bike)


def cue_fights(world: World, dt: float) -> None:
    for _, camera, listener in world.query(Camera, Listener):
        tones = [
            _heard(world, camera, exchange)
            for exchange in exchanges(world)
            if exchange.bike == camera.target or exchange.sound not in PRIVATE
        ]
        tones += [
            _of_strike(world, camera, each.bike, each.side, Sound.WHOOSH)
            for each in world.events(KickAnnounced)
        ]
        misses = (each for each in world.events(Missed) if each.move != KICK)  # a kick has had its whoosh
        tones += [_of_strike(world, camera, each.bike, each.side, Sound.MISS) for each in misses]
        listener.cues += [tone for tone in tones if tone.gain > QUIETEST]


def voice_wind_ups(world: World, dt: float) -> None:
    """A loop and not a cue, so that it tops out with any weapon's blow, and stops if the swing is stopped."""
    for bike, strike in world.query(Strike):
        if strike.is_coming and strike.move != KICK:
            for _, camera, listener in world.query(Camera, Listener):
                if (tone := _wind_up(world, camera, bike, strike)).gain > QUIETEST:
                    listener.loops.append(tone)


def _wind_up(world: World, camera: Camera, bike: int, strike: Strike) -> Tone:
    rules = world.single(SoundRules).fight
    windup_ticks = world.single(FightRules).strikes[strike.move].windup_ticks
    share_left = min(seconds_to_blow(world, strike) / (max(windup_ticks, 1) * TICK_S), 1.0)
    tone = _of_strike(world, camera, bike, strike.side, Sound.WHIRL)
    if bike != camera.target and is_aimed_at(world, bike, camera.target):
        tone = replace(tone, pan=clamp(2 * tone.pan, -rules.threat_pan, rules.threat_pan))
    else:
        tone = replace(tone, gain=tone.gain * rules.harmless_gain)
    return replace(tone, pitch=rules.wind_up_rise ** (1.0 - share_left))


def _of_strike(world: World, camera: Camera, bike: int, side: int, sound: Sound) -> Tone:
    if bike == camera.target:
        return Tone(sound, pan=side * world.single(SoundRules).fight.own_pan, source=bike)
    return heard_from(world, camera, bike, sound)


def _heard(world: World, camera: Camera, exchange: Exchange) -> Tone:
    if exchange.bike != camera.target or exchange.other is None:
        return heard_from(world, camera, exchange.bike, exchange.sound)
    pan = heard_from(world, camera, exchange.other, exchange.sound).pan
    return Tone(exchange.sound, 1.0, pan, exchange.bike)
