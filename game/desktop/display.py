"""The operating system's window, with an OpenGL context in it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import moderngl
import pygame

from game.base.errors import MachineError
from game.desktop.graphics import no_opengl, with_shaders
from game.ui.art import window_icon
from systems.sdl import drawable_size, set_vsync

USUAL_SIZE, USUAL_HZ, DESKTOP_SHARE = (1280, 720), 60, 0.9


class Display:
    def __init__(self, size: tuple[int, int]) -> None:
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG)
        pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 24)
        self.window = pygame.Window("Rampage", size, opengl=True, resizable=True, allow_high_dpi=True)
        self.window.set_icon(window_icon())
        pygame.key.stop_text_input()  # or an input method may swallow the riding keys
        moderngl.init_context()
        self.gpu = with_shaders(moderngl.get_context())
        self.fullscreen = False
        self.rate_hz = next(iter(pygame.display.get_desktop_refresh_rates()), 0) or USUAL_HZ

    @property
    def pixels(self) -> tuple[int, int]:
        return drawable_size(self.window)

    @property
    def desktop_pixels(self) -> tuple[int, int]:
        """The size that the picture would have in full screen."""
        pixels, desktop = self.pixels, next(iter(pygame.display.get_desktop_sizes()), (0, 0))
        width, height = (
            max(round(room * side / points), side)
            for room, side, points in zip(desktop, pixels, self.window.size, strict=True)
        )
        return width, height

    def set_mode(self, fullscreen: bool, vsync: bool) -> None:
        set_vsync(vsync)
        if fullscreen != self.fullscreen:
            with suppress(pygame.error):  # if the driver cannot switch, the mode stays as it is
                if fullscreen:
                    self.window.set_fullscreen(desktop=True)
                else:
                    self.window.set_windowed()
                self.fullscreen = fullscreen

    def present(self) -> None:
        if self.gpu.needs_flushing:
            self.gpu.context.finish()  # not every flip waits, and a backlog comes due as one long stall
        self.window.flip()


def _size_that_fits() -> tuple[int, int]:
    """The usual size, shrunk if need be to leave room for the title bar and the task bar."""
    desktop = next(iter(pygame.display.get_desktop_sizes()), (0, 0))
    fits = (DESKTOP_SHARE * room / side for room, side in zip(desktop, USUAL_SIZE, strict=True))
    share = min(1.0, *fits) or 1.0
    return round(USUAL_SIZE[0] * share), round(USUAL_SIZE[1] * share)


@contextmanager
def open_display(size: tuple[int, int] | None) -> Iterator[Display]:
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # or Windows stretches a blurred picture
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or it hides an input method's candidates
    try:
        try:
            pygame.display.init()
            # SDL falls back to drawing nowhere, which nobody wants unless they asked for it.
            draws_nowhere = pygame.display.get_driver() in ("offscreen", "dummy")
            if draws_nowhere and not os.environ.get("SDL_VIDEODRIVER"):
                raise MachineError(
                    "there is no display to open a window on. `rampage sim` and `rampage shot` need none"
                )
            display = Display(size or _size_that_fits())
        except (pygame.error, OSError) as error:
            raise no_opengl(error) from None
        try:
            yield display
        finally:
            display.window.destroy()
    finally:
        pygame.quit()
