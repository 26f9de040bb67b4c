"""The speakers, and the volumes that every race shares."""

from functools import partial

from components.sound import Listener, SoundRules, SoundSettings
from game.base.cache import cached
from game.desktop.race_view import RaceView
from game.race.schedule import add_sound
from game.saves.settings import Settings
from systems.audio.bank import Bank, recordings
from systems.audio.hearing import give_ears
from systems.audio.playback import Playback
from systems.schedule import System


def make_bank(rules: SoundRules) -> Bank:
    return Bank(rules, cached("sounds", rules, partial(recordings, rules)))


class Audio:
    def __init__(self, playback: Playback | None, rules: SoundRules) -> None:
        self.playback, self._rules, self.volumes = playback, rules, SoundSettings(0.0, 0.0, 0.0, 0.0, False)

    def apply(self, settings: Settings) -> None:
        for name in SoundSettings.__match_args__:
            setattr(self.volumes, name, getattr(settings, name))

    def listen_to(self, view: RaceView, shake_pads: System | None = None) -> None:
        view.listener = give_ears(view.world, view.camera, self._rules, self.volumes)
        add_sound(view.schedule, self.playback.play if self.playback else None, shake_pads)

    def play_menus(self, menus: Listener, view: RaceView | None, is_frozen: bool) -> None:
        """The menus' sounds go through the race's listener if there is one, and otherwise play alone."""
        if view is not None and view.listener is not None:
            view.listener.paused = is_frozen
            view.listener.cues += menus.cues
        elif self.playback is not None:
            self.playback.feed(menus, self.volumes, self._rules)
        menus.cues.clear()
