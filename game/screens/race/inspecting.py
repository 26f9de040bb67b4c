"""A race's inspector, which is not made until it is first opened: most races never need Dear ImGui."""

from typing import TYPE_CHECKING

import pygame

from game.desktop.race_view import RaceView
from game.desktop.renderer import Renderer
from game.session.session import Session

if TYPE_CHECKING:
    from game.inspector.inspector import Inspector

NEVER_TYPED = (pygame.KSCAN_F3, pygame.KSCAN_F11)  # so they work while a text box has the keyboard


class Inspecting:
    def __init__(self, renderer: Renderer, session: Session, view: RaceView) -> None:
        self._renderer, self._session, self._view = renderer, session, view
        self.inspector: Inspector | None = None

    @property
    def is_open(self) -> bool:
        return self.inspector is not None and self.inspector.is_open

    def open(self) -> "Inspector":
        from game.inspector.inspector import Inspector

        self.inspector = self.inspector or Inspector(self._renderer.gpu, self._session, self._view.camera)
        self.inspector.open()
        return self.inspector

    def close(self) -> None:
        if self.inspector is not None and self.is_open:
            self.inspector.close()

    def takes(self, event: pygame.event.Event, window_size: tuple[int, int]) -> bool:
        if self.inspector is None or not self.is_open:
            return False
        if event.type == pygame.WINDOWFOCUSLOST:  # perhaps to edit a mod, so pause without the menu
            self._session.clock.paused |= not self._session.setup.autopilot
            return True
        if event.type == pygame.KEYDOWN and event.scancode in NEVER_TYPED:
            return False
        return self.inspector.takes(event, self._renderer.target.size[0] / max(window_size[0], 1))

    def draw_race(self) -> None:
        if self._view.listener is not None:
            self._view.listener.paused |= self._session.clock.paused
        if self.inspector is None:
            self._view.draw()
        else:
            self.inspector.show_race(self._view.draw)

    def draw(self, frame_s: float) -> None:
        if self.inspector is not None:
            self.inspector.draw(self._renderer.target.size, frame_s)

    def release(self) -> None:
        if self.inspector is not None:
            self.inspector.release()
            self.inspector = None
