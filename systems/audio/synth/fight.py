"""The recipes for the fight. Each weapon has its own material, so that it is known by ear."""

import numpy as np
from numpy.random import Generator

from components.sound import SAMPLE_HZ, Sound
from components.track import Floats
from systems.audio.synth.effects import Recipe, chime, impact
from systems.audio.synth.signals import add_at, band, frames_in, grains, hiss, saw, sine, struck, thump, times

WHIRL_S = 2**15 / SAMPLE_HZ  # a loop whose pitch is bent has to be a power of two long


def whirl(rng: Generator) -> Floats:
    """Something swung round the head. Its tones and its flutter fit the loop a whole number of times."""
    turn = 2 * np.pi * times(WHIRL_S) / WHIRL_S
    whistle = np.sin(600 * turn) + 0.4 * np.sin(900 * turn) + 0.4 * np.sin(1200 * turn)
    return np.asarray((whistle + 0.25 * hiss(rng, WHIRL_S, 700, 1800)) * (1 + 0.55 * np.sin(9 * turn)))


def whoosh(rng: Generator) -> Floats:
    """Starts with a kick's wind-up, and peaks as the leg goes out."""
    return _rush(rng, 0.45, (0.19, 300, 900), (0.26, 900, 2800))


def miss(rng: Generator) -> Floats:
    """It falls, where a wind-up rises."""
    return _rush(rng, 0.4, (0.05, 1800, 4200), (0.13, 800, 1800), (0.22, 300, 800))


def hit(rng: Generator) -> Floats:
    """A boot."""
    slap = hiss(rng, 0.3, 350, 2800) * struck(0.3, 0.025)
    return np.tanh(2 * thump(0.3, 230, 62, 0.07) + 0.7 * slap)


def punch(rng: Generator) -> Floats:
    """A glove on leather: higher and drier than a boot."""
    smack = hiss(rng, 0.2, 1100, 4200) * struck(0.2, 0.03)
    return np.tanh(1.5 * thump(0.2, 480, 170, 0.04) + 0.9 * smack)


def clank(rng: Generator) -> Floats:
    steel = _ring(0.5, (620, 0.13), (1010, 0.1), (1730, 0.08), (2890, 0.05))
    tick = hiss(rng, 0.5, 1500, 4500) * struck(0.5, 0.008)
    return np.tanh(0.8 * steel + 0.4 * tick + 1.3 * thump(0.5, 260, 110, 0.05))


def bonk(rng: Generator) -> Floats:
    """Hollow wood on a helmet, with weight behind it."""
    crack = hiss(rng, 0.5, 900, 3800) * struck(0.5, 0.01)
    return np.tanh(1.4 * thump(0.5, 640, 370, 0.09) + 1.3 * thump(0.5, 150, 48, 0.14) + 0.8 * crack)


def lash(rng: Generator) -> Floats:
    """The crack of a chain, and its links as it drags."""
    links = sum(hiss(rng, 0.75, 0.95 * hz, 1.05 * hz) for hz in (2100, 3300, 4700))
    rattle = grains(rng, 0.75, per_s=70, decay_s=0.008) * links * struck(0.75, 0.35)
    crack = hiss(rng, 0.75, 700, 4200) * struck(0.75, 0.015)
    return np.asarray(np.tanh(0.6 * rattle + 0.8 * crack + 0.8 * thump(0.75, 200, 80, 0.04)))


def block(rng: Generator) -> Floats:
    """Two dull knocks on a padded arm."""
    knock = thump(0.1, 330, 240, 0.022) + 0.3 * hiss(rng, 0.1, 400, 1000) * struck(0.1, 0.015)
    whole = np.zeros(frames_in(0.2))
    for start_s, gain in (0.0, 1.0), (0.07, 0.6):
        add_at(whole, start_s, gain * knock)
    return np.tanh(2 * whole)


def parry(rng: Generator) -> Floats:
    """The brightest sound in the game: a blade's ring, which shimmers because two partials nearly agree."""
    blade = _ring(0.9, (1976, 0.25), (1985, 0.25), (2960, 0.2), (3951, 0.12))
    return blade + 0.7 * hiss(rng, 0.9, 2500, 5500) * struck(0.9, 0.03)


def steal(rng: Generator) -> Floats:
    """A slide whistle and a chime. It waits for the parry that it comes with."""
    whole = np.zeros(frames_in(1.0))
    add_at(whole, 0.15, sine(np.geomspace(400, 1320, frames_in(0.2))) * struck(0.2, 1.0, attack_s=0.03))
    add_at(whole, 0.34, chime([19, 26], 0.08, 0.11)(rng))
    return whole


def guard_broken(rng: Generator) -> Floats:
    """Something shatters, and a note sags."""
    shards = grains(rng, 0.55, per_s=110, decay_s=0.005) * hiss(rng, 0.55, 1500, 5000) * struck(0.55, 0.1)
    hz = np.geomspace(900, 220, frames_in(0.55))
    return shards / 2 + np.tanh((sine(hz) + 0.5 * sine(2 * hz) + 0.3 * sine(3 * hz)) * struck(0.55, 0.3))


def slam(rng: Generator) -> Floats:
    """A whole bike against a sheet of steel."""
    sheet = _ring(0.8, (147, 0.25), (233, 0.22), (389, 0.18), (541, 0.14))
    whole = 1.5 * thump(0.8, 110, 36, 0.2) + 0.4 * sheet + 0.5 * hiss(rng, 0.8, 150, 1800) * struck(0.8, 0.13)
    add_at(whole, 0.0, impact(rng))
    return np.tanh(whole)


def takedown(_: Generator) -> Floats:
    """Three power chords, up to the music's key note."""
    whole = np.zeros(frames_in(1.2))
    for start_s, hz, ring_s in (0.0, 246.9, 0.12), (0.12, 293.7, 0.12), (0.24, 329.6, 0.9):
        chord = sum(saw(hz * ratio, ring_s, 1500) for ratio in (0.5, 1.0, 1.5, 2.0))
        add_at(whole, start_s, chord * struck(ring_s, 0.4, attack_s=0.006))
    return band(whole, 60, 5000) * struck(1.2, 10.0)  # without the fizz of the saws' steps


def _rush(rng: Generator, seconds: float, *gusts: tuple[float, float, float]) -> Floats:
    """Air. Each gust has the moment of its peak, and a band."""
    t = times(seconds)
    air = sum(np.exp(-(((t - peak_s) / 0.06) ** 2)) * hiss(rng, seconds, *hz) for peak_s, *hz in gusts)
    return np.asarray(air * struck(seconds, 1.0))


def _ring(seconds: float, *partials: tuple[float, float]) -> Floats:
    """Each has a frequency and a time of decay."""
    turn = 2 * np.pi * times(seconds)
    return np.asarray(sum(np.sin(hz * turn) * struck(seconds, decay_s) for hz, decay_s in partials))


FIGHT_LOOPS: dict[Sound, Recipe] = {Sound.WHIRL: whirl}
FIGHT_CUES: dict[Sound, Recipe] = {
    Sound.WHOOSH: whoosh,
    Sound.MISS: miss,
    Sound.HIT: hit,
    Sound.PUNCH: punch,
    Sound.CLANK: clank,
    Sound.BONK: bonk,
    Sound.LASH: lash,
    Sound.BLOCK: block,
    Sound.PARRY: parry,
    Sound.STEAL: steal,
    Sound.PICK_UP: chime([7, 14, 19], 0.05, 0.06),
    Sound.GUARD_BROKEN: guard_broken,
    Sound.SLAM: slam,
    Sound.TAKEDOWN: takedown,
}
