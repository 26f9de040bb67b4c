"""One race in a window: riding, paused, or on the results."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from components.controls import Action, Controls
from components.race import Progress, Race
from components.sound import Sound, SoundRules, Tone
from components.view import ViewRules
from game import tuning
from game.pacing import Pacer
from game.race import RaceSetup, start_race
from game.schedule import add_sound
from game.screens.menu import Menu
from game.screens.pause import draw_pause
from game.screens.results import draw_results
from game.view import View
from systems.audio.hearing import give_ears
from systems.audio.playback import Playback
from systems.input.devices import Devices
from systems.schedule import App
from systems.world import World

RESULTS_AFTER_S = 2.0


class Mode(Enum):
    RIDING = auto()
    PAUSED = auto()
    RESULTS = auto()
    CLOSED = auto()


class RaceScreen:
    def __init__(
        self,
        setup: RaceSetup,
        view: View,
        devices: Devices,
        playback: Playback | None,
        equip: Callable[[App, World], None],
    ) -> None:
        """`equip` is given each new race, the restarted ones too, to add what else it needs."""
        self._setup, self._view, self._devices, self._equip = setup, view, devices, equip
        self._playback, self._sound_rules = playback, tuning.load("sound", SoundRules)
        self.sound_settings = replace(self._sound_rules.defaults)  # a copy, which every race here shares
        self._start("chase")

    def _start(self, mount: str) -> None:
        self.app, self.world = start_race(self._setup)
        self._equip(self.app, self.world)
        self.camera, self._hud = self._view.show(self.app, self.world, mount)
        self._listener = give_ears(self.world, self.camera, self._sound_rules, self.sound_settings)
        add_sound(self.app, self._playback, self._devices)
        self._pacer = Pacer(self.app, self.world)
        self._enter(Mode.RIDING)

    def advance(self, frame_s: float) -> float:
        """Returns how much of the race's time has passed."""
        self._read_devices()
        passed_s = 0.0 if self.mode is Mode.PAUSED else self._pacer.advance(frame_s)
        finish_s = self.world.get(self.camera.target, Progress).finish_time_s
        if (
            self.mode is Mode.RIDING
            and finish_s
            and self.world.single(Race).clock_s > finish_s + RESULTS_AFTER_S
        ):
            self._enter(Mode.RESULTS)
        return passed_s

    def draw(self, passed_s: float) -> None:
        self.app.frame(self.world, passed_s)
        if self._menu is not None and self._view.target.drawing:
            self._draw_menu(self._menu)

    def close(self) -> None:
        self._enter(Mode.CLOSED)

    def _read_devices(self) -> None:
        taps, menu_taps, interrupted = self._devices.take_presses()
        if self._menu is not None:
            if sound := self._menu.handle(menu_taps):
                self._listener.cues.append(Tone(sound))
        elif Action.PAUSE in taps or (interrupted and not self._setup.autopilot):
            self._enter(Mode.PAUSED)
            self._listener.cues.append(Tone(Sound.MENU_CHOOSE))
        else:
            mounts = self.world.single(ViewRules).player_cameras
            self.camera.mount = mounts[
                (mounts.index(self.camera.mount) + taps.count(Action.CAMERA)) % len(mounts)
            ]
            self.camera.looking_back = self._devices.looking_back
            for _, controls in self.world.query(Controls):
                self._devices.latch(controls, taps)

    def _enter(self, mode: Mode) -> None:
        def resume() -> None:
            self._enter(Mode.RIDING)

        def restart() -> None:
            self._start(self.camera.mount)

        self.mode = mode
        self._menu = {
            Mode.PAUSED: Menu([("RESUME", resume), ("RESTART", restart), ("QUIT", self.close)], back=resume),
            Mode.RESULTS: Menu([("RACE AGAIN", restart), ("QUIT", self.close)]),
        }.get(mode)
        self._hud.visible, self.camera.looking_back = mode is Mode.RIDING, False
        self._listener.paused = mode in (Mode.PAUSED, Mode.CLOSED)
        self._devices.release_all()
        for _, controls in self.world.query(Controls):
            controls.taps.clear()
            self._devices.latch(controls, [])

    def _draw_menu(self, menu: Menu) -> None:
        canvas, using_pad = self._view.canvas, self._devices.using_pad
        canvas.begin((0, 0, *self._view.target.size))
        if self.mode is Mode.PAUSED:
            draw_pause(canvas, menu, using_pad)
        else:
            draw_results(canvas, self.world, self.camera.target, menu, using_pad)
        canvas.end()
