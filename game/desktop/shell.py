"""What every screen shares: the devices, the view, the settings and saves, and the stack of screens."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from components.sound import Listener, Sound, SoundRules, SoundSettings, Tone
from game.base import tuning
from game.career.rules import career_rules
from game.desktop.display import Display
from game.desktop.renderer import Renderer
from game.saves.profile import with_settings
from game.saves.settings import settings_from
from game.saves.store import Store
from game.saves.writer import Writer
from game.screens.screen import Screen
from game.session.headless.medals import Medals
from game.tracks.library import Library
from game.ui.notices import Notices
from game.ui.painter import Painter
from systems.audio.playback import Playback
from systems.input.devices import Devices


class Shell:
    def __init__(
        self,
        display: Display,
        devices: Devices,
        playback: Playback | None,
        notices: Notices,
        writer: Writer,
        overrides: Mapping[str, Any],
    ) -> None:
        """`overrides` are settings for this run only, from the command line."""
        self.display, self.devices, self.playback = display, devices, playback
        self.notices, self.writer = notices, writer
        self.store, self.library, self.medals = Store(writer, notices.post), Library(), Medals()
        saved, refused = settings_from(self.store.profile.settings)
        if refused:
            notices.post(
                f"{self.store.path}: these settings made no sense, and are at their defaults: {refused}"
            )
        self.settings = replace(saved, **overrides)
        self.sound_rules = tuning.load("sound", SoundRules)
        self.sound_settings = SoundSettings(0.0, 0.0, 0.0, 0.0, False)  # every race shares this one
        self.menu_listener = Listener()
        self.view = Renderer(display.gpu, display.gpu.context.screen, display.pixels, self._quality)
        self.ui = Painter(self.view.canvas, self.view.target, devices)
        self.screens: list[Screen] = []
        self._apply()

    @property
    def rider_name(self) -> str:
        return self.settings.name or "You"

    @property
    def players(self) -> int:
        return len(self.devices.seats) or 1

    @property
    def bikes(self) -> list[str]:
        """Those that the player owns."""
        return [name for name in career_rules().bike_prices if name in self.store.profile.career.bikes]

    @property
    def bike(self) -> str:
        """The one for races outside the career."""
        return self.settings.bike if self.settings.bike in self.bikes else "stock"

    def player_name(self, seat: int) -> str:
        alone = self.rider_name if not self.devices.seats else ""
        return alone or (self.settings.name if seat == 0 else "") or f"Player {seat + 1}"

    def player_livery(self, seat: int) -> int:
        return list(dict.fromkeys((self.store.profile.career.livery, *career_rules().liveries)))[seat]

    def set(self, **changed: Any) -> None:
        """Change settings: at once, and for good."""
        self.settings = replace(self.settings, **changed)
        self.store.change(with_settings(changed))
        self._apply()

    def cue(self, sound: Sound | None) -> None:
        if sound is not None:
            self.menu_listener.cues.append(Tone(sound))

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._turn_to_top()

    def swap(self, old: Screen, new: Screen) -> None:
        self.drop(old)
        self.push(new)

    def leave(self, screen: Screen) -> None:
        """Close a screen and all those over it. Closing the last ends the game."""
        self.drop(screen)
        self._turn_to_top()

    def uncover(self, screen: Screen) -> None:
        """Close whatever is over a screen."""
        if over := self.screens[self.screens.index(screen) + 1 :]:
            self.leave(over[0])

    def quit(self) -> None:
        if self.screens:
            self.leave(self.screens[0])

    def drop(self, screen: Screen) -> None:
        """Like `leave`, when another screen is about to be pushed."""
        while screen in self.screens:
            self.screens.pop().close()

    def _turn_to_top(self) -> None:
        self.devices.release_all()
        self.ui.turn_page()
        if self.screens:
            self.screens[-1].enter()

    @property
    def _quality(self) -> str | None:
        return None if self.settings.quality == "auto" else self.settings.quality

    def _apply(self) -> None:
        settings, sound = self.settings, self.sound_settings
        self.display.set_mode(settings.fullscreen, settings.vsync)
        self.view.use_quality(self._quality)
        self.devices.bind(settings.layout)
        sound.master, sound.engine, sound.effects = settings.master, settings.engine, settings.effects
        sound.music, sound.rumble = settings.music, settings.rumble
        for screen in self.screens:
            screen.apply_settings()
