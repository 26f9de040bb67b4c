"""Summing voices into stereo samples, without advancing them."""

from collections.abc import Sequence

import numpy as np

from systems.audio.synth.signals import Samples, frames_in
from systems.audio.voice import GLIDE, Voice

FORECAST_FRAMES = frames_in(0.5)
VOICES_AT_ONCE = 12

_FRAMES = np.arange(FORECAST_FRAMES, dtype=np.float64)
_GAP_LEFT = (GLIDE**_FRAMES).astype(np.float32)
# (position, aimed rate, rate - aimed rate) @ _PLACES is where a voice is in its samples at each frame.
_PLACES = np.array([np.ones(FORECAST_FRAMES), _FRAMES, (1 - GLIDE**_FRAMES) / (1 - GLIDE)])


class MixBus:
    """It works in the same arrays every time, since fresh memory is slow to touch."""

    def __init__(self) -> None:
        self._rows = np.ones((2 * VOICES_AT_ONCE, FORECAST_FRAMES), dtype=np.float32)
        self._sums = np.ones((4, FORECAST_FRAMES), dtype=np.float32)
        self._places, self._floors = np.ones((2, FORECAST_FRAMES))
        self._indices = np.ones(FORECAST_FRAMES, dtype=np.intp)
        self._before, self._shares = np.ones((2, FORECAST_FRAMES), dtype=np.float32)

    def mix(self, voices: Sequence[Voice]) -> Samples:
        """What comes next, as a left and a right row."""
        sound = np.zeros((2, FORECAST_FRAMES), dtype=np.float32)
        for first in range(0, len(voices), VOICES_AT_ONCE):
            self._add(voices[first : first + VOICES_AT_ONCE], sound)
        return sound

    def _add(self, voices: Sequence[Voice], sound: Samples) -> None:
        """Every glide has the same shape, so one product of matrices does all the panning and fading."""
        weights: list[tuple[float, ...]] = []  # for each row: the gains aimed at, and the gaps
        for voice in voices:
            self._play(voice, self._rows[len(weights) : len(weights) + len(voice.samples)])
            (left, right), (left_gap, right_gap) = voice.aim_gains, voice.gain_gaps
            if len(voice.samples) == 1:
                weights.append((left, right, left_gap, right_gap))
            else:
                weights += [(left, 0.0, left_gap, 0.0), (0.0, right, 0.0, right_gap)]
        np.matmul(np.array(weights, dtype=np.float32).T, self._rows[: len(weights)], out=self._sums)
        settled, gliding = self._sums[:2], self._sums[2:]
        gliding *= _GAP_LEFT
        sound += settled
        sound += gliding

    def _play(self, voice: Voice, rows: Samples) -> None:
        """Fill `rows`, one for each channel, with what the voice plays next, before its gains."""
        if voice.rate == voice.aim_rate == 1.0:
            rest = voice.samples[:, int(voice.position) :][:, :FORECAST_FRAMES]
            played = rest.shape[1]
            rows[:, :played] = rest
            rows[:, played:] = (
                _from_the_top(voice.samples, FORECAST_FRAMES - played) if voice.looping else 0.0
            )
        else:
            motion = voice.position, voice.aim_rate, voice.rate - voice.aim_rate
            np.matmul(motion, _PLACES, out=self._places)
            self._interpolate(voice.samples[0].astype(np.float32, copy=False), rows[0])

    def _interpolate(self, loop: Samples, out: Samples) -> None:
        """Read `loop` at `_places`, wrapping round. The game's own loops are a power of two long."""
        self._indices[:] = np.floor(self._places, out=self._floors)
        self._places -= self._floors
        self._shares[:] = self._places
        if len(loop).bit_count() == 1:
            self._indices &= len(loop) - 1  # far quicker than leaving it all to `take`
        else:
            self._indices -= self._indices // len(loop) * len(loop)  # NumPy's `%` is slower
        loop.take(self._indices, out=self._before, mode="wrap")
        self._indices += 1
        loop.take(self._indices, out=out, mode="wrap")
        out -= self._before
        out *= self._shares
        out += self._before


def _from_the_top(loop: Samples, frames: int) -> Samples:
    """A mod's loop may be shorter than a forecast."""
    return (loop if frames <= loop.shape[1] else np.tile(loop, frames // loop.shape[1] + 1))[:, :frames]
