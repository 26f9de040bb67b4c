"""What the window asks of a screen. Only the top one hears the player and draws its page."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

from components.controls import MenuAction, Presses
from components.sound import Sound
from game.desktop.race_view import RaceView
from game.ui.menu import Menu
from game.ui.painter import Painter, Prompt

if TYPE_CHECKING:
    from game.desktop.shell import Shell


class Screen:
    owns_scene = False  # if not, the scene of a screen under it shows through
    freezes = False  # that scene stands still, and falls silent

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.live: RaceView | None = None  # the scene that it owns

    @property
    def wants_pointer(self) -> bool:
        return True

    def enter(self) -> None:
        """It has come to the top, for the first time or again."""

    def takes(self, event: pygame.event.Event) -> bool:
        """A first look at each raw event. True keeps it from the devices and the pointer."""
        return False

    def update(self, presses: Presses, frame_s: float) -> None:
        pass

    def advance(self, frame_s: float) -> None:
        """Move its scene on."""
        if self.live is not None:
            self.live.advance(frame_s)

    def keep_up(self, frame_s: float) -> None:
        """For the scene's owner, each frame, whether or not time has stopped."""

    def draw_scene(self) -> None:
        if self.live is not None:
            self.live.draw()
        elif self.shell.view.target.drawing:
            self.shell.view.target.blank()

    def draw(self, ui: Painter) -> None:
        pass

    def draw_over(self) -> None:
        """Anything that is not part of its page, and does not slide in with it."""

    def apply_settings(self) -> None:
        pass

    def close(self) -> None:
        """It has left the stack."""


class MenuScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.menu = Menu([])

    def opener(self, screen: Callable[["Shell"], Screen]) -> Callable[[], None]:
        """A button's action, which puts a new screen on top."""
        return lambda: self.shell.push(screen(self.shell))

    def back(self) -> None:
        self.shell.leave(self)

    def update(self, presses: Presses, frame_s: float) -> None:
        """Stops at the first choice, so that two presses in a frame count once."""
        for action in presses.menu:
            sound = self.handle(action)
            self.shell.cue(sound)
            if sound is Sound.MENU_CHOOSE:
                return

    def handle(self, action: MenuAction) -> Sound | None:
        if action is MenuAction.BACK:
            self.back()
            return Sound.MENU_CHOOSE
        return self.menu.handle(action)

    def draw_footer(self, ui: Painter, *more: Prompt, back: str | None = "BACK") -> None:
        leaving = [(MenuAction.BACK, back)] if back else []
        ui.footer([(MenuAction.ACCEPT, "SELECT"), *more, *leaving], self.menu.focused.hint)
