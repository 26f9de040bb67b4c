"""One sound being played, whose pitch and loudness glide to where they were last sent.

A glide closes its gap g by a constant factor k each frame, so after n frames g·kⁿ is left, and the gaps so
far add up to g·(1 − kⁿ)/(1 − k). Any moment ahead is therefore known without playing up to it.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from components.track import Floats
from systems.audio.synth.signals import Samples, frames_in

MAX_FRAMES = frames_in(0.5)  # that can be mixed at once
INAUDIBLE = 1e-3

_K = math.exp(-1 / frames_in(0.035))
_FRAMES = np.arange(MAX_FRAMES, dtype=np.float64)
_GAP_LEFT = (_K**_FRAMES).astype(np.float32)
_GAP_SUMMED = (1 - _K**_FRAMES) / (1 - _K)


def silence() -> Samples:
    """A gain for each ear."""
    return np.zeros((2, 1), dtype=np.float32)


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
        return bool(max(*self.gains.flat, *self.aim_gains.flat) > INAUDIBLE)

    def advance(self, frames: int) -> None:
        left = _K**frames
        self.position += self.aim_rate * frames + (self.rate - self.aim_rate) * (1 - left) / (1 - _K)
        if self.looping:
            self.position %= self.samples.shape[1]
        self.rate = self.aim_rate + (self.rate - self.aim_rate) * left
        self.gains = self.aim_gains + (self.gains - self.aim_gains) * np.float32(left)

    def add_to(self, mix: Samples) -> None:
        """Mix in what comes next, without moving on."""
        signal = self._ahead(mix.shape[1])
        frames = signal.shape[1]
        # In place: making arrays of this size costs more than the arithmetic on them.
        sound = (self.gains - self.aim_gains) * _GAP_LEFT[:frames]
        sound += self.aim_gains
        sound *= signal
        mix[:, :frames] += sound

    def _ahead(self, frames: int) -> Samples:
        if self.rate == self.aim_rate == 1.0:
            start = int(self.position)
            rest = self.samples[:, start : start + frames]
            if self.looping and rest.shape[1] < frames:
                return np.hstack([rest, self.samples[:, : frames - rest.shape[1]]])
            return rest
        places = (self.rate - self.aim_rate) * _GAP_SUMMED[:frames]
        places += self.aim_rate * _FRAMES[:frames]
        places += self.position
        return _between(self.samples, places)


def _between(loop: Samples, places: Floats) -> Samples:
    """Linear interpolation, in a mono loop whose length is a power of two."""
    whole = places.astype(np.intp)
    places -= whole
    row, last = loop[0], loop.shape[1] - 1
    whole &= last
    before = row.take(whole)
    whole += 1
    rise = row.take(whole, mode="wrap")
    rise -= before
    rise *= places.astype(np.float32)
    rise += before
    return np.atleast_2d(rise)
