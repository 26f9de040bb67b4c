"""A race in the window."""

from dataclasses import replace
from typing import TYPE_CHECKING

import pygame

from components.bike import Assists
from components.controls import Action, Controls, Presses
from components.race import Progress, Race
from components.sound import Sound
from components.view import Motion, ViewRules
from game.errors import UserError
from game.live import Live, planned
from game.modes.event import Event
from game.race import RaceSetup
from game.saves.checkpoint import restore
from game.saves.records import Records
from game.schedule import add_sound
from game.screens.loading import Loading
from game.screens.pause import Pause
from game.screens.race_tools import RaceTools
from game.screens.screen import Screen
from game.screens.watching import FileWatch
from game.tracks.catalogue import Progress as Report
from systems.audio.hearing import give_ears

if TYPE_CHECKING:
    from game.shell import Shell


def load_race(shell: "Shell", event: Event) -> None:
    def prepare(progress: Report) -> RaceSetup:
        return planned(event.setup(shell.library.track(event.track_name, progress)))

    preview = shell.library.preview(event.track_name)
    shown = None if isinstance(preview, UserError) else preview
    shell.push(Loading(shell, event.title, shown, prepare, lambda setup: RaceScreen(shell, event, setup)))


class RaceScreen(Screen):
    owns_scene = True
    live: Live

    def __init__(self, shell: "Shell", event: Event, setup: RaceSetup) -> None:
        super().__init__(shell)
        self.event, self._watch = event, FileWatch(self, event.track_name)
        self._records = Records(shell.writer, event.keeps_checkpoints)
        self._start(setup)

    @property
    def is_the_whole_game(self) -> bool:
        """It was started from the command line, with no menus under it."""
        return self.shell.screens[0] is self

    @property
    def wants_pointer(self) -> bool:
        return self.tools.wants_pointer

    def restart(self, setup: RaceSetup | None = None) -> None:
        self.tools.close()
        self._start(setup or self.live.setup)
        self.shell.uncover(self)

    def _start(self, setup: RaceSetup) -> None:
        shell = self.shell
        live = self.live = Live(shell.view, setup)
        self.bike = live.camera.target
        self._records.equip(live.app, live.world)
        if self.event.checkpoint is not None:
            restore(live.world, self.event.checkpoint)
        live.listener = give_ears(live.world, live.camera, shell.sound_rules, shell.sound_settings)
        add_sound(live.app, shell.playback, shell.devices)
        self.event.begin(live)
        self.apply_settings()
        self.tools = RaceTools(shell, live)

    def apply_settings(self) -> None:
        settings, world, camera, hud = self.shell.settings, self.live.world, self.live.camera, self.live.hud
        camera.mount = settings.camera
        camera.motion = Motion(settings.shake, settings.roll, settings.blur, settings.zoom)
        hud.scale, hud.miles = settings.hud_scale, settings.units == "mph"
        for _, controls, assists in world.query(Controls, Assists):
            controls.feel = replace(controls.feel, stick_dead_zone=settings.dead_zone)
            controls.auto_throttle, assists.brake_assist = settings.auto_throttle, settings.brake_assist

    def enter(self) -> None:
        self.live.hud.visible = True
        for _, controls in self.live.world.query(Controls):
            controls.taps.clear()
            self.shell.devices.latch(controls, [])

    def takes(self, event: pygame.event.Event) -> bool:
        return self.tools.takes(event)

    def update(self, presses: Presses, frame_s: float) -> None:
        shell, taps = self.shell, presses.riding
        if self._has_ended():
            self._cover(self.event.results(self))
        elif Action.PAUSE in taps or (presses.interrupted and not self.live.setup.autopilot):
            self._cover(Pause(shell, self))
            shell.cue(Sound.MENU_CHOOSE)
        elif Action.RESTART in taps and self.event.restarts_at_once:
            self.restart()
        else:
            if Action.CAMERA in taps:
                mounts = self.live.world.single(ViewRules).player_cameras
                shell.set(camera=mounts[(mounts.index(shell.settings.camera) + 1) % len(mounts)])
            self.live.camera.looking_back = shell.devices.is_held(Action.LOOK_BACK)
            for _, controls in self.live.world.query(Controls):
                shell.devices.latch(controls, taps)

    def advance(self, frame_s: float) -> None:
        self.tools.advance(frame_s)

    def keep_up(self, frame_s: float) -> None:
        self._watch.look(frame_s)

    def draw_over(self) -> None:
        if self.live.hud.visible:
            with self.shell.ui.layer(self.live.hud.scale):
                self.event.draw(self.shell.ui, self.live)
        self.tools.draw()

    def close(self) -> None:
        self._records.flush()
        self._watch.close()
        self.tools.close()

    def _has_ended(self) -> bool:
        progress = self.live.world.get(self.bike, Progress)
        ended_s = progress.finish_time_s or progress.eliminated_s
        if ended_s is None:
            return self.event.is_over(self.live)
        return self.live.world.single(Race).clock_s > ended_s + self.event.rules.results_after_s

    def _cover(self, screen: Screen) -> None:
        self.live.hud.visible = self.live.camera.looking_back = False
        self.shell.push(screen)
