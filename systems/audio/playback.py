"""Keeping the speaker fed, however unevenly the frames come.

A short queue runs dry in a hitch, and a long one makes every sound late. So the queue is long, but it is
only a forecast: each update takes back what has not been played, and splices in a newer one.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread

import numpy as np

from components.sound import SAMPLE_HZ, Listener, Sound, SoundRules, SoundSettings, Tone
from components.view import FrameBudget
from systems.audio.bank import Bank
from systems.audio.bus import FORECAST_FRAMES
from systems.audio.hearing import together
from systems.audio.mixer import Mixer, volumes
from systems.audio.speaker import DEVICE_FRAMES, Speaker, open_speaker
from systems.audio.synth.signals import Samples, frames_in
from systems.world import World

LEAD_FRAMES = DEVICE_FRAMES  # left as they are, for the device to take while the forecast is being mixed
UPDATE_FRAMES = frames_in(0.04)  # between updates, unless there is a sound to start
SPLICE_FRAMES = frames_in(0.004)
TAIL_FRAMES = frames_in(0.03)  # a forecast ends by fading out, so that running dry is not a click

_SPLICE = np.linspace(0.0, 1.0, SPLICE_FRAMES, dtype=np.float32)[:, None]
_TAIL = np.linspace(1.0, 0.0, TAIL_FRAMES, dtype=np.float32)[:, None]


class Playback:
    """It outlasts a race, so the music plays on through a restart."""

    def __init__(self, speaker: Speaker, mixer: Mixer | None) -> None:
        """It is silent until it has a mixer."""
        self._speaker, self.mixer = speaker, mixer
        self._queue: Samples = np.zeros((0, 2), dtype=np.float32)  # as it was last written

    def play(self, world: World, dt: float) -> None:
        listener = together([listener for _, listener in world.query(Listener)])
        if self.feed(listener, world.single(SoundSettings), world.single(SoundRules)):
            for _, budget in world.query(FrameBudget):
                budget.has_room = False

    def feed(self, listener: Listener, settings: SoundSettings, rules: SoundRules) -> bool:
        """Once a frame, with or without a race. Says whether there was any mixing to do."""
        queued = self._speaker.queued_frames
        played = FORECAST_FRAMES + LEAD_FRAMES - queued  # frames of the last forecast, when this one begins
        if self.mixer is None or (played < UPDATE_FRAMES and not listener.cues):
            return False
        levels = volumes(settings, rules, listener.paused)
        self.mixer.advance(played)
        self.mixer.aim([*listener.loops, Tone(Sound.MUSIC)], listener.cues, levels)
        self._send(self.mixer.forecast().T, queued)
        return True

    def fade_out(self) -> None:
        """Returns once it is quiet, so that closing the device is not a click."""
        self._send(np.zeros((FORECAST_FRAMES, 2), dtype=np.float32), self._speaker.queued_frames)
        time.sleep(4 * DEVICE_FRAMES / SAMPLE_HZ)

    def _send(self, forecast: Samples, queued_before: int) -> None:
        forecast[-TAIL_FRAMES:] *= _TAIL
        with self._speaker.held():
            queued = self._speaker.queued_frames
            unplayed = self._queue[len(self._queue) - queued :]
            self._queue = splice(unplayed, forecast, LEAD_FRAMES - (queued_before - queued))
            self._speaker.replace_queue(self._queue)


@contextmanager
def open_playback(make_bank: Callable[[], Bank]) -> Iterator[Playback | None]:
    """None without an audio device, and then no sound is even made."""
    with open_speaker() as speaker:
        if speaker is None:
            yield None
            return
        playback = Playback(speaker, None)

        def make_sounds() -> None:
            playback.mixer = Mixer(make_bank())

        maker = Thread(target=make_sounds, name="sounds")  # so that the first picture does not wait for them
        maker.start()
        yield playback
        maker.join()
        playback.fade_out()


def splice(old: Samples, new: Samples, start: int) -> Samples:
    """Cross-fade from `old` to `new`, which begins at `start` in it. Below 0, `new` is joined late."""
    if start < 0:
        new, start = new[min(-start, len(new) - SPLICE_FRAMES) :], 0
    end = start + SPLICE_FRAMES
    joined = np.zeros((start + len(new), 2), dtype=np.float32)
    joined[: min(len(old), end)] = old[:end]
    joined[start:end] += (new[:SPLICE_FRAMES] - joined[start:end]) * _SPLICE
    joined[end:, 0], joined[end:, 1] = new[SPLICE_FRAMES:].T  # an ear at a time is far quicker
    return joined
