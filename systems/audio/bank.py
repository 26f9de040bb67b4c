"""Every sound, made once and ready to play."""

from bisect import bisect

import numpy as np

from components.sound import Sound, SoundRules, Tone
from components.track import Floats
from systems.audio.synth.effects import CUES, LOOPS
from systems.audio.synth.engine import BANDS_RPM, engine_loops, loop_rate
from systems.audio.synth.music import compose
from systems.audio.synth.signals import Samples, unit_peak, unit_rms

SEED = 1


class Bank:
    def __init__(self, rules: SoundRules) -> None:
        def levelled(sound: Sound, signal: Floats) -> Samples:
            return np.atleast_2d(signal.astype(np.float32)) * np.float32(rules.levels[sound])

        rng = np.random.default_rng(SEED)
        self._engines = {
            sound: [levelled(sound, loop) for loop in engine_loops(rng, rules.exhaust, pulling)]
            for sound, pulling in ((Sound.COASTING, False), (Sound.PULLING, True))
        }
        self._others = {
            **{sound: levelled(sound, unit_rms(recipe(rng))) for sound, recipe in LOOPS.items()},
            **{sound: levelled(sound, unit_peak(recipe(rng))) for sound, recipe in CUES.items()},
            Sound.MUSIC: levelled(Sound.MUSIC, unit_rms(compose(rng, rules.score))),
        }

    def find(self, tone: Tone) -> tuple[Samples, float]:
        """The samples, and how many of their frames pass for each one that is played."""
        if bands := self._engines.get(tone.sound):
            return bands[min(bisect(BANDS_RPM, tone.rpm), len(bands) - 1)], loop_rate(tone.rpm)
        return self._others[tone.sound], 1.0
