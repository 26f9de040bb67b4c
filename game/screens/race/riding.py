"""A race in the window."""

from dataclasses import replace
from typing import TYPE_CHECKING

import pygame

from components.bike import Assists
from components.controls import Action, Controls, Player, Presses
from components.race import Progress, Race
from components.sound import Sound
from components.view import Motion, ViewRules
from game.base.errors import UserError
from game.base.progress import OnProgress
from game.desktop.memory import settle_memory
from game.desktop.race_view import RaceView
from game.modes.event import Event, Terms
from game.race.assembly import RaceSetup
from game.race.schedule import add_sound
from game.saves.checkpoint import restore
from game.saves.race_saves import RaceSaves
from game.screens.race.loading import Loading
from game.screens.race.pause import Pause
from game.screens.race.race_tools import RaceTools
from game.screens.race.split_view import draw_dividers
from game.screens.race.watching import FileWatch
from game.screens.screen import Screen
from systems.audio.hearing import give_ears
from systems.input.players import LocalPlayer

if TYPE_CHECKING:
    from game.desktop.shell import Shell


def load_race(shell: "Shell", event: Event, terms: Terms | None = None) -> None:
    terms = event.terms = terms or event.terms

    def prepare(progress: OnProgress) -> RaceSetup:
        track = shell.library.track(event.track_name, progress, terms.reverse)
        return shell.view.prepare(terms.shape(event.setup(track)))

    preview = shell.library.preview(event.track_name, terms.reverse)
    shown = None if isinstance(preview, UserError) else preview
    shell.push(Loading(shell, event.heading, shown, prepare, lambda setup: RaceScreen(shell, event, setup)))


class RaceScreen(Screen):
    owns_scene = True
    live: RaceView
    tools: RaceTools
    _is_new: bool

    def __init__(self, shell: "Shell", event: Event, setup: RaceSetup) -> None:
        super().__init__(shell)
        self.event, self._watch = event, FileWatch(self, event.track_name)
        self._records = RaceSaves(shell.writer, event.keeps_checkpoints)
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
        self._start(setup or self.event.terms.shape(self.live.setup))
        self.shell.uncover(self)

    def pause(self) -> None:
        self._cover(Pause(self.shell, self))
        self.shell.cue(Sound.MENU_CHOOSE)

    def apply_settings(self) -> None:
        settings, live = self.shell.settings, self.live
        for (camera, hud), seat in zip(live.views, self._seats(), strict=True):
            camera.mount = seat.camera
            camera.motion = Motion(settings.shake, settings.roll, settings.blur, settings.zoom)
            hud.scale, hud.miles = settings.hud_scale, settings.units == "mph"
        for _, player, controls, assists in live.world.query(Player, Controls, Assists):
            seat = self._seats()[player.seat]
            controls.feel = replace(controls.feel, stick_dead_zone=settings.dead_zone)
            controls.auto_throttle, assists.brake_assist = seat.auto_throttle, seat.brake_assist

    def enter(self) -> None:
        for _, hud in self.live.views:
            hud.visible = True
        for _, player, controls in self.live.world.query(Player, Controls):
            controls.taps.clear()
            self.shell.devices.latch(controls, [], player.seat)

    def takes(self, event: pygame.event.Event) -> bool:
        return self.tools.takes(event)

    def update(self, presses: Presses, frame_s: float) -> None:
        is_away = presses.interrupted or (self._is_new and self.shell.devices.someone_is_away)
        self._is_new = False
        if self._has_ended():
            self._cover(self.event.results(self))
        elif presses.pause or (is_away and not self.live.setup.autopilot):
            self.pause()
        elif Action.RESTART in presses.riding.get(0, ()) and self.event.restarts_at_once:
            self.restart()
        else:
            self._ride(presses.riding)

    def advance(self, frame_s: float) -> None:
        self.tools.advance(frame_s)

    def keep_up(self, frame_s: float) -> None:
        self._watch.look(frame_s)
        if self.shell.view.target.drawing:
            next(self._making_letters, None)  # done well within the countdown

    def draw_over(self) -> None:
        if self.live.hud.visible:
            with self.shell.ui.layer(self.live.hud.scale):
                self.event.draw(self.shell.ui, self.live)
        self.tools.draw()

    def draw_scene(self) -> None:
        self.tools.draw_race()
        if len(self.live.views) > 1 and self.shell.view.target.drawing:
            draw_dividers(self.shell.ui, self.live)

    def close(self) -> None:
        self._records.flush()
        self._watch.close()
        self.tools.close()

    def _start(self, setup: RaceSetup) -> None:
        shell = self.shell
        live = self.live = RaceView(shell.view, setup)
        self.bike, self._is_new = live.camera.target, True
        self._records.equip(live.app, live.world)
        if self.event.checkpoint is not None:
            restore(live.world, self.event.checkpoint)
        live.listener = give_ears(live.world, live.camera, shell.sound_rules, shell.sound_settings)
        add_sound(live.app, shell.playback, shell.devices)
        self.event.begin(live)
        self.event.terms.begin(self)
        self.apply_settings()
        self.tools = RaceTools(shell, live, self.event.track_name)
        self._making_letters = shell.ui.make_letters()
        settle_memory()

    def _seats(self) -> list[LocalPlayer]:
        """Alone, a player's choices are those in the options."""
        own = self.shell.settings
        alone = LocalPlayer(
            None, auto_throttle=own.auto_throttle, brake_assist=own.brake_assist, camera=own.camera
        )
        return self.shell.devices.seats or [alone]

    def _ride(self, taps: dict[int, list[Action]]) -> None:
        shell, world = self.shell, self.live.world
        for number, ((camera, _), seat) in enumerate(zip(self.live.views, self._seats(), strict=True)):
            camera.looking_back = shell.devices.is_held(Action.LOOK_BACK, number)
            if Action.CAMERA in taps.get(number, ()):
                camera.mount = seat.camera = world.single(ViewRules).camera_after(seat.camera)
                if not shell.devices.seats:
                    shell.set(camera=seat.camera)
        for _, player, controls in world.query(Player, Controls):
            shell.devices.latch(controls, taps.get(player.seat, []), player.seat)

    def _has_ended(self) -> bool:
        players = [self.live.world.get(bike, Progress) for bike in self.live.bikes]
        if any(each.racing for each in players):
            return self.event.is_over(self.live)
        ended_s = max(each.finish_time_s or each.eliminated_s or 0.0 for each in players)
        return self.live.world.single(Race).clock_s > ended_s + self.event.rules.results_after_s

    def _cover(self, screen: Screen) -> None:
        for camera, hud in self.live.views:
            hud.visible = camera.looking_back = False
        self.shell.push(screen)
