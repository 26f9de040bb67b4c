"""One sound being played, whose pitch and loudness glide to where they were last sent.

A glide closes its gap g by a constant factor k each frame, so after n frames g·kⁿ is left, and the gaps so
far add up to g·(1 − kⁿ)/(1 − k). Any moment ahead is therefore known without playing up to it.
"""

import math
from dataclasses import dataclass

from systems.audio.synth.signals import Samples, frames_in

GLIDE = math.exp(-1 / frames_in(0.035))  # k
INAUDIBLE = 1e-3
SILENCE = (0.0, 0.0)

Gains = tuple[float, float]  # for the left ear and the right


@dataclass(slots=True)
class Voice:
    samples: Samples
    looping: bool
    rate: float = 1.0  # the samples' frames for each one that is played; 1, but for engines and wind-ups
    aim_rate: float = 1.0
    gains: Gains = SILENCE
    aim_gains: Gains = SILENCE
    position: float = 0.0

    @property
    def over(self) -> bool:
        return self.position >= len(self.samples[0])

    @property
    def audible(self) -> bool:
        return max(*self.gains, *self.aim_gains) > INAUDIBLE

    @property
    def gain_gaps(self) -> Gains:
        return self.gains[0] - self.aim_gains[0], self.gains[1] - self.aim_gains[1]

    def advance(self, frames: int) -> None:
        kept, (left_gap, right_gap) = GLIDE**frames, self.gain_gaps
        self.position += self.aim_rate * frames + (self.rate - self.aim_rate) * (1 - kept) / (1 - GLIDE)
        if self.looping:
            self.position %= self.samples.shape[1]
        self.rate = self.aim_rate + (self.rate - self.aim_rate) * kept
        self.gains = self.aim_gains[0] + left_gap * kept, self.aim_gains[1] + right_gap * kept
