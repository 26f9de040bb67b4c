"""An engine: firing pulses, rung through an exhaust pipe.

Playing one recording faster would raise the pipe's resonances with the revs, which sounds like a toy. So
there is a loop for each of many narrow bands of rpm. All hold the same firings at the same places, so
playback can move from one to the next without losing its place in the cycle.
"""

import numpy as np

from components.sound import SAMPLE_HZ, Exhaust
from components.track import Floats
from systems.audio.synth.signals import unit_rms

CYCLES = 16
LOOP_FRAMES = CYCLES * 4096
BANDS_RPM: list[float] = np.geomspace(1500.0, 15000.0, 20).tolist()
TOP_HZ = 7000.0
RASP = 0.3  # gas noise, against the pulse that it rides on
RASP_CYCLES = 0.05


def loop_seconds(rpm: float) -> float:
    return CYCLES * 2 * 60 / rpm  # a four-stroke's cycle is two turns


def loop_rate(rpm: float) -> float:
    """How many of the loop's frames pass for each one that is played."""
    return rpm * LOOP_FRAMES / (loop_seconds(1.0) * SAMPLE_HZ)


class Engine:
    """One engine, pulling or coasting."""

    def __init__(self, rng: np.random.Generator, exhaust: Exhaust, pulling: bool) -> None:
        self._resonances, self._cutoff_hz = exhaust.resonances, exhaust.pulse_cutoff_hz[pulling]
        harmonics = int(TOP_HZ * loop_seconds(BANDS_RPM[0])) + 1  # that the slowest loop has
        self._spectrum = np.fft.rfft(_firings(rng, exhaust, exhaust.roughness[pulling]))[:harmonics].copy()

    def loop(self, rpm: float) -> Floats:
        hz = np.arange(1, min(len(self._spectrum), TOP_HZ * loop_seconds(rpm))) / loop_seconds(rpm)
        pipe = sum(gain / (1 + 1j * q * (hz / peak - peak / hz)) for peak, q, gain in self._resonances)
        pulse = (1 - (hz / TOP_HZ) ** 2) / (1 + 1j * hz / self._cutoff_hz)
        shaped = np.append(0.0, self._spectrum[1 : len(hz) + 1] * pipe * pulse)
        return unit_rms(np.fft.irfft(shaped, LOOP_FRAMES))


def _firings(rng: np.random.Generator, exhaust: Exhaust, roughness: float) -> Floats:
    """An impulse as each exhaust valve opens, and a puff of noise behind it."""
    places, strengths = np.array(exhaust.firings).T
    cycle_frames = LOOP_FRAMES // CYCLES
    starts = ((np.arange(CYCLES)[:, None] + places) * cycle_frames).astype(int)
    impulses = np.zeros(LOOP_FRAMES)
    impulses[starts] = strengths * rng.normal(1.0, roughness, starts.shape)
    puff = np.exp(-np.arange(LOOP_FRAMES) / (RASP_CYCLES * cycle_frames))
    puffs = np.fft.irfft(np.fft.rfft(impulses) * np.fft.rfft(puff / np.sqrt(np.sum(puff**2))))
    return impulses + RASP * puffs * rng.standard_normal(LOOP_FRAMES)
