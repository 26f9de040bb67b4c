"""What the window asks of a screen, and the stack of them. Only the top one hears the player."""

from pathlib import Path

import pygame

from components.controls import Presses
from components.sound import Listener, Sound, Tone
from game.desktop.race_view import RaceView
from game.ui.notices import Notices
from game.ui.painter import Painter


class Screen:
    owns_scene = False  # if not, the scene of a screen under it shows through
    freezes = False  # that scene stands still, and falls silent
    needs_every_pixel = False  # the scene ignores the render scale

    def __init__(self, stack: "ScreenStack") -> None:
        self.stack = stack
        self.view: RaceView | None = None  # the scene that it owns

    @property
    def wants_pointer(self) -> bool:
        return True

    def enter(self) -> None:
        """It has come to the top, for the first time or again."""

    def takes(self, event: pygame.event.Event) -> bool:
        """A first look at each raw event. True keeps it from the devices and the pointer."""
        return False

    def takes_file(self, path: Path) -> bool:
        """Asked of each screen in the stack. True keeps a dropped file from being opened as usual."""
        return False

    def update(self, presses: Presses, frame_s: float) -> None:
        pass

    def attend(self, frame_s: float) -> None:
        """Called each frame on every screen in the stack, whatever is over it."""

    def advance(self, frame_s: float) -> None:
        """Move its scene on."""
        if self.view is not None:
            self.view.advance(frame_s)

    def keep_up(self, frame_s: float) -> None:
        """Called each frame on the scene's owner, even while the scene is frozen."""

    def draw_scene(self) -> None:
        if self.view is not None:
            self.view.draw()

    def draw_on_scene(self, ui: Painter) -> None:
        """Called on the scene's owner, to draw under the top screen's page."""

    def draw(self, ui: Painter) -> None:
        """Draw its page, when it is on top."""

    def draw_over(self, ui: Painter) -> None:
        """Anything that does not slide in with its page."""

    def apply_settings(self) -> None:
        pass

    def close(self) -> None:
        """It has left the stack."""


class ScreenStack:
    def __init__(self, ui: Painter, notices: Notices) -> None:
        self.screens: list[Screen] = []
        self.ui, self.devices, self.notices, self.listener = ui, ui.devices, notices, Listener()

    def scene_owner(self) -> tuple[Screen, bool]:
        """The screen whose 3D scene is seen, and whether one over it has stopped time."""
        depth = max((index for index, screen in enumerate(self.screens) if screen.owns_scene), default=0)
        return self.screens[depth], any(screen.freezes for screen in self.screens[depth + 1 :])

    def attend(self, frame_s: float) -> None:
        for screen in list(self.screens):
            if screen in self.screens:  # one under it may have closed it
                screen.attend(frame_s)

    def cue(self, sound: Sound | None) -> None:
        if sound is not None:
            self.listener.cues.append(Tone(sound))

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
