"""Every sound, made once and ready to play."""

from bisect import bisect
from functools import cache
from itertools import product

import numpy as np

from components.sound import Sound, SoundRules, Tone
from components.track import Floats
from systems.audio.synth.effects import CUES, LOOPS
from systems.audio.synth.engine import BANDS_RPM, Engine, loop_rate
from systems.audio.synth.fight import FIGHT_CUES, FIGHT_LOOPS
from systems.audio.synth.music import compose
from systems.audio.synth.signals import Samples, unit_peak, unit_rms

SEED = 1
ENGINE_LAYERS = Sound.PULLING, Sound.COASTING


class Bank:
    def __init__(self, rules: SoundRules) -> None:
        def levelled(sound: Sound, signal: Floats) -> Samples:
            return np.atleast_2d(signal.astype(np.float32)) * np.float32(rules.levels[sound])

        rng = np.random.default_rng(SEED)
        engines = {
            model: [
                Engine(rng if model == "stock" else np.random.default_rng([SEED, pulling]), exhaust, pulling)
                for pulling in (False, True)
            ]
            for model, exhaust in rules.exhausts.items()
        }

        @cache
        def engine_loop(model: str, sound: Sound, rpm: float) -> Samples:
            """Each takes about a millisecond to make, so only the stock bike's are made in advance."""
            return levelled(sound, engines.get(model, engines["stock"])[sound is Sound.PULLING].loop(rpm))

        for sound, rpm in product(ENGINE_LAYERS, BANDS_RPM):  # a whole grid starts at once
            engine_loop("stock", sound, rpm)
        self._engine_loop = engine_loop
        self._others = {
            **{
                sound: levelled(sound, unit_rms(recipe(rng)))
                for sound, recipe in (LOOPS | FIGHT_LOOPS).items()
            },
            **{
                sound: levelled(sound, unit_peak(recipe(rng)))
                for sound, recipe in (CUES | FIGHT_CUES).items()
            },
        }
        music = compose(rng, rules.score)
        music *= rules.levels[Sound.MUSIC]
        # It is half of all the samples, so it is kept as float16. The rounding is 70 dB down.
        self._others[Sound.MUSIC] = music.astype(np.float16)

    def find(self, tone: Tone) -> tuple[Samples, float]:
        """The samples, and how many of their frames pass for each one that is played."""
        if tone.sound is Sound.FROM_A_MOD:
            return np.frombuffer(tone.samples, np.float16)[None], tone.pitch
        if tone.sound in ENGINE_LAYERS:
            band_rpm = BANDS_RPM[min(bisect(BANDS_RPM, tone.rpm), len(BANDS_RPM) - 1)]
            return self._engine_loop(tone.model, tone.sound, band_rpm), loop_rate(tone.rpm)
        return self._others[tone.sound], tone.pitch
