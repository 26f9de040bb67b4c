"""The recipes for everything but the engine, the fight and the music."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from components.sound import Sound
from components.track import Floats
from systems.audio.synth.signals import add_at, frames_in, grains, hiss, sine, struck, thump, times

Recipe = Callable[[Generator], Floats]

LOOP_S = 2.0
A_HZ = 440.0


def crackle(rng: Generator) -> Floats:
    pops = grains(rng, LOOP_S, per_s=13, decay_s=0.012)
    return pops * (hiss(rng, LOOP_S, 90, 420) + 0.45 * hiss(rng, LOOP_S, 700, 3200))


def wind(rng: Generator) -> Floats:
    """Different in each ear, so that it surrounds the engine rather than masking it."""

    def ear() -> Floats:
        gusts = 1 + 0.22 * hiss(rng, LOOP_S, 1, 7)
        return gusts * (hiss(rng, LOOP_S, 50, 450) + 0.5 * hiss(rng, LOOP_S, 450, 2800))

    return np.stack([ear(), ear()])


def squeal(rng: Generator) -> Floats:
    """Rubber that sticks and slips: a wavering note. The waver averages to nothing, so the loop closes."""
    hz = 940 + 28 * hiss(rng, LOOP_S, 4, 45)
    return sine(hz) + 0.6 * sine(1.5 * hz) + 0.35 * sine(2 * hz) + 0.25 * hiss(rng, LOOP_S, 900, 3500)


def gravel(rng: Generator) -> Floats:
    stones = grains(rng, LOOP_S, per_s=170, decay_s=0.004) * hiss(rng, LOOP_S, 700, 4500)
    return stones + 0.4 * hiss(rng, LOOP_S, 45, 240)


def rain(rng: Generator) -> Floats:
    """Drops on a helmet, over those all around. Each ear has its own."""

    def ear() -> Floats:
        taps = grains(rng, LOOP_S, per_s=55, decay_s=0.005) * hiss(rng, LOOP_S, 1200, 5000)
        return 1.6 * taps + 0.5 * hiss(rng, LOOP_S, 2000, 9000) + 0.2 * hiss(rng, LOOP_S, 300, 2000)

    return np.stack([ear(), ear()])


def spray(rng: Generator) -> Floats:
    return hiss(rng, LOOP_S, 2400, 8000) * (1 + 0.3 * hiss(rng, LOOP_S, 2, 14))


def scrape(rng: Generator) -> Floats:
    ringing = sum(hiss(rng, LOOP_S, 0.97 * hz, 1.03 * hz) for hz in (780, 1900, 3300))
    return (0.4 + grains(rng, LOOP_S, per_s=60, decay_s=0.012)) * (ringing + hiss(rng, LOOP_S, 150, 900))


def boost(rng: Generator) -> Floats:
    flame = hiss(rng, LOOP_S, 60, 380) * (1 + 0.35 * hiss(rng, LOOP_S, 15, 40))
    return flame + 0.5 * hiss(rng, LOOP_S, 1400, 4800) + 0.15 * sine(2300 + 12 * hiss(rng, LOOP_S, 2, 9))


def shift(rng: Generator) -> Floats:
    return thump(0.12, 210, 85, 0.03) + 0.35 * hiss(rng, 0.12, 500, 3000) * struck(0.12, 0.012)


def ignite(rng: Generator) -> Floats:
    return thump(0.6, 130, 48, 0.14) + 0.4 * hiss(rng, 0.6, 250, 2600) * struck(0.6, 0.15, attack_s=0.05)


def impact(rng: Generator) -> Floats:
    crunch = hiss(rng, 0.45, 200, 2600) * struck(0.45, 0.045)
    return thump(0.45, 150, 52, 0.08) + 0.35 * crunch + 0.12 * _clang(rng, 0.45)


def crash(rng: Generator) -> Floats:
    """The blow, bounces that come sooner and softer, and bits of fairing."""
    debris = grains(rng, 1.6, per_s=45, decay_s=0.01) * hiss(rng, 1.6, 1200, 5500)
    wreckage = (0.5 * debris + 0.4 * hiss(rng, 1.6, 90, 1500)) * struck(1.6, 0.4)
    whole = 1.2 * thump(1.6, 120, 38, 0.22) + wreckage
    for start_s, gain in (0.0, 1.0), (0.3, 0.6), (0.54, 0.4), (0.72, 0.25):
        add_at(whole, start_s, gain * impact(rng))
    return np.tanh(whole)


def _clang(rng: Generator, seconds: float) -> Floats:
    """Metal rings at frequencies that are no multiples of each other."""
    partials = np.sin(2 * np.pi * rng.uniform(380, 2900, (6, 1)) * times(seconds))
    return np.asarray(partials.sum(axis=0) * struck(seconds, 0.07))


def chime(semitones: Sequence[int], step_s: float, decay_s: float) -> Recipe:
    """Notes above A, one after another."""

    def recipe(_: Generator) -> Floats:
        ring_s = 4 * decay_s
        whole = np.zeros(frames_in(len(semitones) * step_s + ring_s))
        for index, semitone in enumerate(semitones):
            turn = 2 * np.pi * A_HZ * 2 ** (semitone / 12) * times(ring_s)
            bell = np.sin(turn) + 0.3 * np.sin(2 * turn) + 0.18 * np.sin(3 * turn)
            add_at(whole, index * step_s, bell * struck(ring_s, decay_s, attack_s=0.004))
        return whole

    return recipe


LOOPS: dict[Sound, Recipe] = {
    Sound.CRACKLE: crackle,
    Sound.WIND: wind,
    Sound.SQUEAL: squeal,
    Sound.GRAVEL: gravel,
    Sound.RAIN: rain,
    Sound.SPRAY: spray,
    Sound.SCRAPE: scrape,
    Sound.BOOST: boost,
}
# The chimes keep to the music's key.
CUES: dict[Sound, Recipe] = {
    Sound.SHIFT: shift,
    Sound.IGNITE: ignite,
    Sound.IMPACT: impact,
    Sound.CRASH: crash,
    Sound.COUNT: chime([7], 0.0, 0.13),
    Sound.GO: chime([19, 14], 0.0, 0.3),
    Sound.LAP: chime([14, 19], 0.11, 0.16),
    Sound.FINISH: chime([-2, 2, 5, 10, 14, 17, 22], 0.09, 0.35),
    Sound.MENU_MOVE: chime([14], 0.0, 0.015),
    Sound.MENU_CHOOSE: chime([14, 19], 0.05, 0.035),
}
