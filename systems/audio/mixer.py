"""From tones to stereo samples."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from components.sound import Sound, SoundRules, SoundSettings, Tone
from systems.audio.bank import Bank
from systems.audio.bus import MixBus
from systems.audio.synth.signals import Samples
from systems.audio.voice import SILENCE, Gains, Voice
from systems.maths import clamp

ENGINE_SOUNDS = (Sound.PULLING, Sound.COASTING, Sound.CRACKLE, Sound.SHIFT)
MENU_SOUNDS = (Sound.MENU_MOVE, Sound.MENU_CHOOSE)
MAX_CUES = 12
MAX_RPM, MAX_PITCH = 30_000.0, 16.0
KNEE, CEILING = 0.6, 0.97  # of full scale


class Mixer:
    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self._loops: dict[tuple[Sound, int, str], Voice] = {}
        self._cues: list[tuple[Tone, Voice]] = []
        self._bus = MixBus()

    def aim(self, loops: Iterable[Tone], cues: Iterable[Tone], volumes: Mapping[Sound, float]) -> None:
        """From now on, glide to just these loops, and start these cues."""
        for voice in self._loops.values():
            voice.aim_gains = SILENCE
        for tone in filter(_is_playable, loops):
            samples, rate = self._bank.find(tone)
            voice = self._loops.setdefault((tone.sound, tone.source, tone.model), Voice(samples, True, rate))
            voice.samples, voice.aim_rate, voice.aim_gains = samples, rate, _gains(tone, volumes)
        self._loops = {key: voice for key, voice in self._loops.items() if voice.audible}

        for tone in filter(_is_playable, cues):
            if len(self._cues) < MAX_CUES:
                self._cues.append((tone, Voice(self._bank.find(tone)[0], False, gains=_gains(tone, volumes))))
        for tone, voice in self._cues:
            voice.aim_gains = _gains(tone, volumes)

    def forecast(self) -> Samples:
        """What comes next if nothing changes, as a left and a right row."""
        return limit(self._bus.mix(self._voices()))

    def advance(self, frames: int) -> None:
        for voice in self._voices():
            voice.advance(frames)
        self._cues = [(tone, voice) for tone, voice in self._cues if not voice.over]

    def _voices(self) -> list[Voice]:
        return [*self._loops.values(), *(voice for _, voice in self._cues)]


def volumes(settings: SoundSettings, rules: SoundRules, paused: bool) -> dict[Sound, float]:
    """Pausing silences the race, lowers the music, and leaves the menus alone."""
    race = 0.0 if paused else settings.master
    return (
        dict.fromkeys(Sound, race * settings.effects)
        | dict.fromkeys(ENGINE_SOUNDS, race * settings.engine)
        | dict.fromkeys(MENU_SOUNDS, settings.master * settings.effects)
        | {Sound.MUSIC: settings.master * settings.music * (rules.paused_music if paused else 1.0)}
    )


def limit(sound: Samples) -> Samples:
    """In place. Unchanged below the knee; above it, bent smoothly towards the ceiling."""
    places = np.flatnonzero((sound > KNEE) | (sound < -KNEE))
    loud, room = sound.take(places), CEILING - KNEE
    knees = np.copysign(KNEE, loud)
    sound.put(places, knees + room * np.tanh((loud - knees) / room))
    return sound


def _is_playable(tone: Tone) -> bool:
    return (
        math.isfinite(tone.gain + tone.pan) and 0.0 <= tone.rpm <= MAX_RPM and 0.0 < tone.pitch <= MAX_PITCH
    )


def _gains(tone: Tone, volumes: Mapping[Sound, float]) -> Gains:
    """The same power wherever it is panned."""
    gain, pan = tone.gain * volumes[tone.sound], clamp(tone.pan, -1.0, 1.0)
    gain = min(gain, 1.0) if gain > 0.0 else 0.0  # this way round, NaN is silence
    return gain * math.sqrt(1 - pan), gain * math.sqrt(1 + pan)
