"""The production sound systems, with a speaker whose clock the test runs."""

from contextlib import nullcontext
from dataclasses import replace
from functools import cache

import numpy as np

from components.sound import Rumble, SoundRules
from components.view import Camera
from game.base import tuning
from game.race.schedule import add_sound
from systems.audio.bank import Bank, recordings
from systems.audio.hearing import give_ears
from systems.audio.mixer import Mixer
from systems.audio.playback import Playback
from systems.audio.synth.signals import frames_in
from systems.schedule import Phase
from tests.support.ride import Ride

RULES = tuning.load("sound", SoundRules)


@cache
def bank():
    return Bank(RULES, recordings(RULES))


class Tape:
    """Stands in for the speaker, and keeps what it plays."""

    def __init__(self):
        self._queue, self._played = np.zeros((0, 2), np.float32), []

    @property
    def queued_frames(self):
        return len(self._queue)

    @property
    def sound(self):
        return np.concatenate(self._played)

    def held(self):
        return nullcontext()

    def replace_queue(self, frames):
        self._queue = frames.copy()

    def run(self, seconds):
        frames = frames_in(seconds)
        taken, self._queue = self._queue[:frames], self._queue[frames:]
        self._played.append(np.pad(taken, [(0, frames - len(taken)), (0, 0)]))


class HeardRide(Ride):
    """The camera looks north, up `roads.straight()`. Keyword `volumes` overrides the default settings."""

    def __init__(self, track, volumes=None, **setup):
        super().__init__(track, **setup)
        self.tape, self.settings = Tape(), replace(RULES.defaults, **volumes or {})
        self.cues, self.loops = [], {}
        camera = Camera(self.bike)
        self.world.spawn(camera)
        self.listener = give_ears(self.world, camera, RULES, self.settings)
        self.rumble = self.world.single(Rumble)
        self.playback = Playback(self.tape, Mixer(bank()))
        add_sound(self.schedule, self._overhear, lambda *_: None)

    def play(self, seconds, frame_s=0.05):
        """Returns what was heard meanwhile."""
        frames = round(seconds / frame_s)
        for _ in range(frames):
            if not self.listener.paused:
                self.run(frame_s)
            self.schedule.frame(self.world, frame_s * (not self.listener.paused))
            self.tape.run(frame_s)
        return self.tape.sound[-frames * frames_in(frame_s) :]

    def tick(self):
        self.session.tick()

    def happen(self, event):
        """Send an event from the next tick only."""
        due = self.world.tick
        self.schedule.add_system(lambda world, dt: world.tick == due and world.send(event), Phase.RECOVERY)

    def cued(self, sound):
        return [tone for tone in self.cues if tone.sound is sound]

    def gain(self, sound):
        return self.loops[sound, 0].gain

    def _overhear(self, world, dt):
        self.cues += self.listener.cues
        self.loops = {(tone.sound, tone.source): tone for tone in self.listener.loops}
        self.playback.play(world, dt)
