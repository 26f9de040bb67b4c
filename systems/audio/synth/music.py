"""The score in `data/sound.toml`, played on a drum machine and three synthesisers."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np

from components.sound import Score, Section
from components.track import Floats
from systems.audio.synth.signals import Samples, add_at, frames_in, hiss, saw, struck, thump

Instrument = Callable[[float, float], Floats]  # a note, from its frequency and its length in seconds

STEPS_PER_BAR = 16
STROKES = {"x": 1.0, "o": 0.45}
ECHO_S = 0.3
LEFT, RIGHT = np.array([[1.0], [0.35]]), np.array([[0.35], [1.0]])


def compose(rng: np.random.Generator, score: Score) -> Samples:
    """A stereo loop at an RMS of 1. Notes that ring on past its end are there at its start."""
    band, bar = _Band(rng, score), 0
    for section in score.sections:
        band.play(section, bar)
        bar += len(section.roots)
    band.track /= np.linalg.norm(band.track) / np.sqrt(band.track.size)  # in place: it is 20 MB
    return band.track


class _Band:
    def __init__(self, rng: np.random.Generator, score: Score) -> None:
        self._score, self._step_s = score, 60 / score.beats_per_minute / 4
        bars = sum(len(section.roots) for section in score.sections)
        self.track = np.zeros((2, frames_in(bars * STEPS_PER_BAR * self._step_s)), np.float32)
        kick = np.tanh(1.8 * thump(0.28, 190, 47, 0.085))
        snare = 0.45 * thump(0.25, 270, 175, 0.045) + 0.24 * hiss(rng, 0.25, 900, 7000) * struck(0.25, 0.06)
        hat = 0.09 * hiss(rng, 0.1, 6000, 11000) * struck(0.1, 0.022) * RIGHT
        self._kit = 0.85 * kick, snare, hat
        self._cymbal = 0.09 * hiss(rng, 1.6, 3500, 10000) * struck(1.6, 0.45) * LEFT
        self._note = cache(lambda instrument, hz, seconds: instrument(hz, seconds))  # most notes recur

    def play(self, section: Section, first_bar: int) -> None:
        lines, start = self._score.lines, first_bar * STEPS_PER_BAR
        add_at(self.track, start * self._step_s, self._cymbal)
        if section.lead is not None:
            self._line(_lead, lines[section.lead], start, root=0)
        for bar, root in enumerate(section.roots):
            step = start + bar * STEPS_PER_BAR
            self._drums("fill" if bar == len(section.roots) - 1 else section.drums, step)
            self._line(_bass, lines[section.bass], step, root)
            if section.arpeggio:
                self._line(_pluck, lines["arpeggio"], step, root)

    def _drums(self, pattern: str, first_step: int) -> None:
        for drum, strokes in zip(self._kit, self._score.drums[pattern], strict=True):
            for step, stroke in enumerate(strokes, start=first_step):
                if stroke in STROKES:
                    add_at(self.track, step * self._step_s, STROKES[stroke] * drum)

    def _line(self, instrument: Instrument, line: str, first_step: int, root: int) -> None:
        scale = self._score.scale
        for note in re.finditer(r"(\d)-*", line.replace(" ", "")):
            octave, degree = divmod(root + int(note[1]), len(scale))
            hz = self._score.key_hz * 2 ** (octave + scale[degree] / 12)
            sound = self._note(instrument, hz, len(note[0]) * self._step_s)
            add_at(self.track, (first_step + note.start()) * self._step_s, sound)


def _bass(hz: float, seconds: float) -> Floats:
    """A bright attack over a dark body sounds like a filter closing."""
    bite = saw(2 * hz, seconds, 1500) * struck(seconds, 0.05, attack_s=0.004)
    return 0.45 * bite + 0.7 * saw(hz, seconds, 300) * struck(seconds, 0.7, attack_s=0.006)


def _pluck(hz: float, seconds: float) -> Floats:
    note = saw(4 * hz, 2 * seconds, 2400) * struck(2 * seconds, 0.07, attack_s=0.004)
    return _with_echo(0.36 * note * LEFT)


def _lead(hz: float, seconds: float) -> Floats:
    """Two voices slightly out of tune with each other, one to each side."""
    pair = saw(8 * hz * 0.996, seconds, 3000) * LEFT + saw(8 * hz * 1.004, seconds, 3000) * RIGHT
    return _with_echo(0.32 * pair * struck(seconds, 1.2, attack_s=0.012))


def _with_echo(stereo: Floats) -> Floats:
    """Once, from the other side."""
    whole = np.pad(stereo, [(0, 0), (0, frames_in(ECHO_S))])
    add_at(whole, ECHO_S, 0.35 * stereo[::-1])
    return whole
