"""One sound being played, whose pitch and loudness glide to where they were last sent.

A glide closes its gap g by a constant factor k each frame, so after n frames g·kⁿ is left, and the gaps so
far add up to g·(1 − kⁿ)/(1 − k). Any moment ahead is therefore known without playing up to it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from components.track import Floats
from systems.audio.synth.signals import Samples, frames_in

MAX_FRAMES = frames_in(0.5)  # that can be mixed at once
INAUDIBLE = 1e-3

_K = math.exp(-1 / frames_in(0.035))
_FRAMES = np.arange(MAX_FRAMES, dtype=np.float64)
_GAP_LEFT = (_K**_FRAMES).astype(np.float32)
# How a voice's position, the rate that it aims for and its gap to that rate each move it on.
_PLACES = np.array([np.ones(MAX_FRAMES), _FRAMES, (1 - _K**_FRAMES) / (1 - _K)])


def silence() -> Samples:
    """A gain for each ear."""
    return np.zeros(2, dtype=np.float32)


@dataclass(slots=True)
class Voice:
    samples: Samples
    looping: bool
    rate: float = 1.0  # the samples' frames for each one that is played; only an engine's differs from 1
    aim_rate: float = 1.0
    gains: Samples = field(default_factory=silence)
    aim_gains: Samples = field(default_factory=silence)
    position: float = 0.0

    @property
    def over(self) -> bool:
        return self.position >= len(self.samples[0])

    @property
    def audible(self) -> bool:
        return bool(max(*self.gains, *self.aim_gains) > INAUDIBLE)

    def advance(self, frames: int) -> None:
        left = _K**frames
        self.position += self.aim_rate * frames + (self.rate - self.aim_rate) * (1 - left) / (1 - _K)
        if self.looping:
            self.position %= self.samples.shape[1]
        self.rate = self.aim_rate + (self.rate - self.aim_rate) * left
        self.gains = self.aim_gains + (self.gains - self.aim_gains) * np.float32(left)

    def play_into(self, rows: Samples) -> None:
        """What comes next, before its gains and without moving on: a row for each of the samples' own."""
        frames = rows.shape[1]
        if self.rate == self.aim_rate == 1.0:
            start = int(self.position)
            rest = self.samples[:, start : start + frames]
            rows[:, : rest.shape[1]] = rest
            rows[:, rest.shape[1] :] = self.samples[:, : frames - rest.shape[1]] if self.looping else 0.0
            return
        places = (self.position, self.aim_rate, self.rate - self.aim_rate) @ _PLACES[:, :frames]
        _between(self.samples[0], places, rows[0])


def mix(voices: Sequence[Voice], scratch: Samples) -> Samples:
    """A left and a right row, as long as `scratch`'s. That needs two rows for each voice, at most."""
    # Every glide has the same shape, so one product of matrices does all the panning and fading.
    weights, row = np.zeros((4, len(scratch)), dtype=np.float32), 0
    for voice in voices:
        aim, gap = voice.aim_gains, voice.gains - voice.aim_gains
        if len(voice.samples) == 1:
            weights[:, row] = *aim, *gap
        else:
            weights[::2, row], weights[1::2, row + 1] = (aim[0], gap[0]), (aim[1], gap[1])
        voice.play_into(scratch[row : row + len(voice.samples)])
        row += len(voice.samples)
    parts = weights[:, :row] @ scratch[:row]
    settled, gliding = parts[:2], parts[2:]
    gliding *= _GAP_LEFT[: scratch.shape[1]]
    settled += gliding
    return np.asarray(settled)


def _between(loop: Samples, places: Floats, out: Samples) -> None:
    """Linear interpolation, in a loop whose length is a power of two. In place, as new arrays cost more."""
    whole = places.astype(np.intp)
    places -= whole
    whole &= len(loop) - 1
    before = loop.take(whole, mode="clip")  # which skips the check that they are in range
    whole += 1
    whole &= len(loop) - 1
    loop.take(whole, out=out, mode="clip")
    out -= before
    out *= places.astype(np.float32)
    out += before
