"""Measuring sound, given as a (left, right) row for each frame."""

import numpy as np

from components.sound import SAMPLE_HZ

BLOCK = 48  # a millisecond
ORDER = 12


def clicks(sound):
    """The moments at which the wave breaks.

    The game's sounds have next to nothing near the top of the spectrum, and a break has as much there as
    anywhere. Repeated differencing leaves only that top; a click is a spike far above its surroundings.
    """
    top = np.abs(np.diff(sound, ORDER, axis=0)).max(axis=1) / 2**ORDER
    spikes = top[: len(top) // BLOCK * BLOCK].reshape(-1, BLOCK).max(axis=1)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(spikes, 4, mode="edge"), 9)
    return _starts(spikes > np.maximum(6 * np.median(around, axis=1), 0.001))


def dropouts(sound):
    """The moments at which it falls utterly silent, as it does when the queue runs dry."""
    return _starts(~sound[: len(sound) // BLOCK * BLOCK].reshape(-1, 2 * BLOCK).any(axis=1))


def strongest_hz(sound, low_hz, high_hz):
    hz = np.fft.rfftfreq(8 * len(sound), 1 / SAMPLE_HZ)
    spectrum = np.abs(np.fft.rfft(sound.mean(axis=1) * np.hanning(len(sound)), 8 * len(sound)))
    return hz[np.argmax(spectrum * ((low_hz < hz) & (hz < high_hz)))]


def _starts(blocks):
    return (np.flatnonzero(np.diff(blocks.astype(int), prepend=0) > 0) * BLOCK / SAMPLE_HZ).tolist()
