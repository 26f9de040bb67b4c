"""The free camera's controls in the inspector."""

import pygame
from slimgui import imgui

from game.inspector.workspace import Workspace

RADIANS_PER_UNIT = 0.005
FLYING_MPS, HURRY = 12.0, 5.0
METRES_PER_NOTCH = 1.5
KEYS = (
    (pygame.KSCAN_D, pygame.KSCAN_A),
    (pygame.KSCAN_E, pygame.KSCAN_Q),
    (pygame.KSCAN_W, pygame.KSCAN_S),
)


class Flying:
    """The keys fly only while the right button is held, so the rest of the time they ride."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._held: set[int] = set()
        self._dragging: imgui.MouseButton | None = None

    def stop(self) -> None:
        self._held.clear()
        self._dragging = None

    def takes(self, event: pygame.event.Event) -> bool:
        if event.type == pygame.KEYUP:
            self._held.discard(event.scancode)
        elif event.type == pygame.KEYDOWN and self._dragging == imgui.MouseButton.RIGHT:
            self._held.add(event.scancode)
            return True
        return False

    def fly(self, frame_s: float) -> None:
        io, free = self._workspace.gui.io, self._workspace.free_camera
        if self._dragging is not None and not imgui.is_mouse_down(self._dragging):
            self.stop()
        right, down = (each * RADIANS_PER_UNIT for each in io.mouse_delta)
        if self._dragging == imgui.MouseButton.RIGHT:
            free.turn(right, -down)
            metres = FLYING_MPS * frame_s * (HURRY if io.key_shift else 1.0)
            free.move(*(((on in self._held) - (back in self._held)) * metres for on, back in KEYS))
        elif self._dragging == imgui.MouseButton.MIDDLE:
            free.orbit(-right, down)
        elif not io.want_capture_mouse:
            for button in imgui.MouseButton.RIGHT, imgui.MouseButton.MIDDLE:
                if imgui.is_mouse_clicked(button):
                    self._dragging = button
                    free.take_off()
            if io.mouse_wheel:
                free.take_off()
                free.move(0.0, 0.0, io.mouse_wheel * METRES_PER_NOTCH)
