"""Every sound, made once and ready to play."""

from bisect import bisect
from collections.abc import Mapping
from functools import cache
from itertools import chain

import numpy as np

from components.sound import Exhaust, Sound, SoundRules, Tone
from components.track import Floats
from systems.audio.synth.effects import CUES, LOOPS
from systems.audio.synth.engine import BANDS_RPM, Engine, loop_rate
from systems.audio.synth.fight import FIGHT_CUES, FIGHT_LOOPS
from systems.audio.synth.music import compose
from systems.audio.synth.signals import Samples, unit_peak, unit_rms

SEED, STOCK = 1, "stock"
ENGINE_LAYERS = Sound.PULLING, Sound.COASTING


def recordings(rules: SoundRules) -> dict[str, Samples]:
    """What is made in advance, by name, as plain arrays that can be kept on disk.

    Of the engines that is only the stock bike's, since a whole grid starts at once.
    """
    rng = np.random.default_rng(SEED)
    signals = chain(
        ((sound, unit_rms(recipe(rng))) for sound, recipe in (LOOPS | FIGHT_LOOPS).items()),
        ((sound, unit_peak(recipe(rng))) for sound, recipe in (CUES | FIGHT_CUES).items()),
    )
    made = {sound.name: _levelled(rules, sound, signal) for sound, signal in signals}
    for sound in ENGINE_LAYERS:
        engine = _engine(rules.exhausts[STOCK], sound)
        made[sound.name] = np.stack([_levelled(rules, sound, engine.loop(rpm)) for rpm in BANDS_RPM])
    music = compose(rng, rules.score)
    music *= rules.levels[Sound.MUSIC]
    # It is half of all the samples, so it is kept as float16. The rounding is 70 dB down.
    return made | {Sound.MUSIC.name: music.astype(np.float16)}


def _engine(exhaust: Exhaust, layer: Sound) -> Engine:
    pulling = layer is Sound.PULLING
    return Engine(np.random.default_rng([SEED, pulling]), exhaust, pulling)


def _levelled(rules: SoundRules, sound: Sound, signal: Floats) -> Samples:
    return np.atleast_2d(signal.astype(np.float32)) * np.float32(rules.levels[sound])


class Bank:
    def __init__(self, rules: SoundRules, recorded: Mapping[str, Samples]) -> None:
        self._recorded = {Sound[name]: samples for name, samples in recorded.items()}
        engine = cache(lambda model, layer: _engine(rules.exhausts[model], layer))

        @cache
        def engine_loop(model: str, layer: Sound, band: int) -> Samples:
            """Each takes about a millisecond to make."""
            if model == STOCK or model not in rules.exhausts:
                return np.asarray(self._recorded[layer][band])
            return _levelled(rules, layer, engine(model, layer).loop(BANDS_RPM[band]))

        self._engine_loop = engine_loop

    def find(self, tone: Tone) -> tuple[Samples, float]:
        """The samples, and how many of their frames pass for each one that is played."""
        if tone.sound is Sound.FROM_A_MOD:
            return np.frombuffer(tone.samples, np.float16)[None], tone.pitch
        if tone.sound in ENGINE_LAYERS:
            band = min(bisect(BANDS_RPM, tone.rpm), len(BANDS_RPM) - 1)
            return self._engine_loop(tone.model, tone.sound, band), loop_rate(tone.rpm)
        return self._recorded[tone.sound], tone.pitch
