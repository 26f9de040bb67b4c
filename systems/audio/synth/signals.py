"""What sounds are built from. Filters work on the spectrum, so a filtered loop is still a loop."""

import numpy as np
from numpy.typing import NDArray

from components.sound import SAMPLE_HZ
from components.track import Floats

Samples = NDArray[np.floating]  # ready to play: one row, or a left and a right

RELEASE_S = 0.02


def frames_in(seconds: float) -> int:
    return round(seconds * SAMPLE_HZ)


def times(seconds: float) -> Floats:
    return np.arange(frames_in(seconds), dtype=np.float64) / SAMPLE_HZ


def sine(hz: Floats) -> Floats:
    """A tone that follows a frequency for each frame."""
    return np.sin(np.cumsum(hz) * (2 * np.pi / SAMPLE_HZ))


def saw(hz: float, seconds: float, cutoff_hz: float) -> Floats:
    """A mellowed sawtooth. It is built from its harmonics, so that it does not alias."""
    harmonics = np.arange(1, int(min(5 * cutoff_hz, SAMPLE_HZ / 3) / hz) + 1)
    spectrum = np.append(0.0, -1j / harmonics / (1 + (harmonics * hz / cutoff_hz) ** 2))
    cycle = np.fft.irfft(spectrum, 4096, norm="forward") / np.pi
    places = (times(seconds) * (hz * len(cycle))).astype(int)
    return np.asarray(cycle[places % len(cycle)])


def band(signal: Floats, low_hz: float, high_hz: float) -> Floats:
    """Keep what lies between two frequencies, falling off by 24 dB an octave, at an RMS of 1."""
    hz = np.fft.rfftfreq(signal.shape[-1], 1 / SAMPLE_HZ)
    response = hz**4 / (hz**4 + low_hz**4) / (1 + (hz / high_hz) ** 4)
    return unit_rms(np.fft.irfft(np.fft.rfft(signal) * response, signal.shape[-1]))


def hiss(rng: np.random.Generator, seconds: float, low_hz: float, high_hz: float) -> Floats:
    return band(rng.standard_normal(frames_in(seconds)), low_hz, high_hz)


def grains(rng: np.random.Generator, seconds: float, per_s: float, decay_s: float) -> Floats:
    """A looping envelope of random bursts, each of which dies away."""
    t = times(seconds)
    strikes = (rng.random(len(t)) < per_s / SAMPLE_HZ) * rng.uniform(0.3, 1.0, len(t))
    return np.fft.irfft(np.fft.rfft(strikes) * np.fft.rfft(struck(seconds, decay_s)), len(t))


def struck(seconds: float, decay_s: float, attack_s: float = 0.002) -> Floats:
    """An envelope that rises, dies away, and is silent at both ends."""
    t = times(seconds)
    return np.asarray(
        np.minimum(t / attack_s, 1.0) * np.exp(-t / decay_s) * np.minimum(t[::-1] / RELEASE_S, 1)
    )


def thump(seconds: float, from_hz: float, to_hz: float, decay_s: float) -> Floats:
    """A drum skin, or a body: a tone that drops as it fades."""
    return sine(to_hz + (from_hz - to_hz) * np.exp(-times(seconds) / 0.03)) * struck(seconds, decay_s)


def add_at(track: Samples, start_s: float, sound: Floats) -> None:
    """Mix a sound into a track. What runs past the end comes round to the start."""
    start = frames_in(start_s) % track.shape[-1]
    fits = min(sound.shape[-1], track.shape[-1] - start)
    track[..., start : start + fits] += sound[..., :fits]
    track[..., : sound.shape[-1] - fits] += sound[..., fits:]


def unit_rms(signal: Floats) -> Floats:
    return np.asarray(signal / np.sqrt(np.mean(np.square(signal))))


def unit_peak(signal: Floats) -> Floats:
    return np.asarray(signal / np.abs(signal).max())
