"""A race in the window."""

from dataclasses import replace
from functools import partial

import pygame

from components.controls import Action, Presses
from components.race import Tally
from components.sound import Sound
from game.desktop.audio import Audio
from game.desktop.memory import settle_memory
from game.desktop.race_view import RaceView
from game.desktop.stack import Screen, ScreenStack
from game.race.setup import RaceSetup
from game.saves.store import Store
from game.screens.loader import RaceEntry, RaceLoader
from game.screens.race.goal_panel import draw_goal
from game.screens.race.inspecting import Inspecting
from game.screens.race.pause import Pause
from game.screens.race.podium import PLACES, Podium, as_winner
from game.screens.race.reloading import Reloader
from game.screens.race.results import RaceResults
from game.screens.race.seated import SeatedScreen
from game.screens.race.split_view import draw_dividers
from game.screens.replays.saver import ReplaySaver
from game.screens.replays.viewer import ReplayViewer
from game.screens.settings.actions import offer_actions
from game.screens.settings.options import Options
from game.session.session import Session
from game.ui.painter import Painter
from game.ui.rows import Button, Row


class RaceScreen(SeatedScreen):
    """It presents a plain race. A mode with a HUD or results of its own has a subclass."""

    leaving = "LEAVE THE RACE"  # as the pause menu puts it
    can_restart = True
    _is_new: bool

    def __init__(
        self, stack: ScreenStack, store: Store, loader: RaceLoader, audio: Audio, entry: RaceEntry
    ) -> None:
        super().__init__(stack, store, audio)
        self.mode, self._setup, self.track_name = entry.mode, entry.setup, entry.track_name
        self.loader, self._renderer = loader, loader.renderer
        self._reloader = Reloader(loader, stack.notices, entry, self._ride_changed_track)
        self._start(entry.setup)

    @property
    def is_the_whole_game(self) -> bool:
        """It was started from the command line, with no menus under it."""
        return self.stack.screens[0] is self

    @property
    def wants_pointer(self) -> bool:
        return self.inspecting.is_open

    def begin(self) -> None:
        """A session is on the grid, for the first time or again."""

    def results(self) -> Screen:
        stack, session, results = self.stack, self.session, RaceResults(self.stack, self.session)

        def celebrate() -> None:
            winners = [as_winner(each) for each in session.result.placings[:PLACES]]
            stack.swap(self, Podium(stack, self._renderer, session.setup.track, self.mode.title, winners))

        def go_on() -> None:
            if session.setup.riders < PLACES:
                stack.leave(self)
            else:
                results.once_settled(celebrate, PLACES)

        def race_again() -> None:
            self._setup = replace(self._setup, resume=None)
            self.restart()

        again = Button("RACE AGAIN", race_again)
        if self.is_the_whole_game:
            return results.offer(again, Button("QUIT", stack.quit), *self.replay_rows())
        return results.offer(Button("CONTINUE", go_on), again, *self.replay_rows())

    def replay_rows(self, large: bool = False) -> list[Row]:
        def watch() -> None:
            needs = self.stack, self.store, self._renderer, self._audio
            self.stack.push(ReplayViewer(*needs, replay(), "This race", self._saver))

        replay = self.session.record().replay
        return [
            Button("WATCH REPLAY", watch, "See it again, from any rider and any camera.", large),
            Button("SAVE REPLAY", lambda: self._saver.save(replay()), "Keep it under REPLAYS.", large),
        ]

    def restart(self, setup: RaceSetup | None = None) -> None:
        self._end()
        self._start(setup or self.mode.set_up_again(self._setup, self.store))
        self.stack.uncover(self)

    def pause(self) -> None:
        stack, options = self.stack, partial(Options, self.stack, self.store)
        leaving = "QUIT" if self.is_the_whole_game else self.leaving
        rows = [
            *[Button("RESTART", self.restart, large=True)] * self.can_restart,
            Button("OPTIONS", lambda: stack.push(options()), large=True),
            *self.replay_rows(large=True),
            Button(leaving, partial(stack.leave, self), large=True),
        ]
        self._cover(Pause(stack, self.session, rows))
        stack.cue(Sound.MENU_CHOOSE)

    def takes(self, event: pygame.event.Event) -> bool:
        return self.inspecting.takes(event, self.stack.ui.pointer.window_size)

    def update(self, presses: Presses, frame_s: float) -> None:
        is_away = presses.interrupted or (self._is_new and self.stack.devices.someone_is_away)
        self._is_new = False
        if self.session.is_over:
            self._cover(self.results())
        elif Action.PAUSE in presses.general or (is_away and not self.session.setup.autopilot):
            self.pause()
        else:
            if Action.INSPECTOR in presses.general:
                (self.inspecting.close if self.inspecting.is_open else self.inspecting.open)()
            self.ride(presses.riding)

    def advance(self, frame_s: float) -> None:
        if self.stack.screens[-1] is not self:  # the results are up
            self.inspecting.close()
        super().advance(frame_s)

    def keep_up(self, frame_s: float) -> None:
        self._frame_s = frame_s
        self._reloader.look(self.session, frame_s)
        offer_actions(self.stack.devices, self.store, self.session.mods.actions)

    def draw_scene(self) -> None:
        self.inspecting.draw_race()

    def draw_on_scene(self, ui: Painter) -> None:
        super().draw_on_scene(ui)
        if len(self.view.views) > 1:
            draw_dividers(ui, self.view)

    def draw_hud(self, ui: Painter) -> None:
        """The mode's own part of the HUD, in each player's view."""
        if needed := self.mode.takedowns_needed:
            done = self.view.world.get(self.bike, Tally).takedowns
            draw_goal(ui, "TAKEDOWNS", f"{done} OF {needed}", done >= needed)

    def draw_over(self, ui: Painter) -> None:
        for camera, hud in self.view.views if self.view.hud.visible else ():
            with ui.on_hud(camera, hud):
                self.draw_hud(ui)
        self.inspecting.draw(self._frame_s)

    def close(self) -> None:
        self._reloader.close()
        self._end()

    def _start(self, setup: RaceSetup) -> None:
        session = self.session = Session(setup, self.mode, self.store)
        self.bike, self._is_new, self._frame_s = session.bikes[0], True, 0.0
        session.keep_history()
        self._sit_at(RaceView.of(self._renderer, session), self.stack.devices.shake_pads)
        session.seats.update(zip(session.bikes, self.seats, strict=True))
        self.inspecting = Inspecting(self._renderer, session, self.view)
        self._saver = ReplaySaver(self.store.writer, self.stack.notices, self.track_name)
        self.begin()
        self.apply_settings()
        settle_memory()

    def _end(self) -> None:
        self.session.close()
        self.inspecting.release()

    def _ride_changed_track(self, setup: RaceSetup) -> None:
        self._setup = replace(setup, resume=None)  # the player's own restart is from the grid
        self.restart(setup)


class StageScreen(RaceScreen):
    leaving = "SAVE AND LEAVE"
