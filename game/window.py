"""The window, and the loop that runs in it."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from time import perf_counter

import pygame

from components.controls import Bindings
from components.sound import SoundRules
from components.view import Motion
from game import tuning
from game.graphics import window_gpu
from game.race import RaceSetup
from game.screens.riding import Mode, RaceScreen
from game.view import View
from systems.audio.playback import open_playback
from systems.input.devices import Devices
from systems.render.gl import Gpu
from systems.schedule import App
from systems.world import World

MAX_FPS = 250  # for drivers that ignore vsync
ENTER_KEYS = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)


class Window:
    def __init__(self, gpu: Gpu, view: View, devices: Devices, screen: RaceScreen) -> None:
        self.view, self.screen = view, screen
        self._gpu, self._devices, self._has_picture = gpu, devices, False

    def run(self) -> None:
        limiter, last = pygame.time.Clock(), perf_counter()
        while self.screen.mode is not Mode.CLOSED:
            now = perf_counter()
            self.frame(now - last)
            last = now
            limiter.tick(MAX_FPS)

    def frame(self, frame_s: float) -> None:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self.screen.close()
                return
            if _asks_for_fullscreen(event):
                _toggle_fullscreen()
            else:
                self._devices.handle(event)
        self.view.target.size = pygame.display.get_window_size()
        passed_s = self.screen.advance(frame_s)
        self._present()
        self.screen.draw(passed_s)
        self._has_picture = self.view.target.drawing
        pygame.mouse.set_visible(self.screen.mode is not Mode.RIDING)
        if self._gpu.needs_flushing:
            self._gpu.flush()  # software finishes this picture while the next ticks run
        else:
            self._present()

    def _present(self) -> None:
        if self._has_picture:
            if self._gpu.needs_flushing:
                self._gpu.context.finish()  # not every flip waits, and a backlog comes due as one long stall
            pygame.display.flip()
        self._has_picture = False


def _asks_for_fullscreen(event: pygame.event.Event) -> bool:
    if event.type != pygame.KEYDOWN:
        return False
    with_alt = bool(event.mod & pygame.KMOD_ALT)
    return event.scancode == pygame.KSCAN_F11 or (with_alt and event.scancode in ENTER_KEYS)


def _toggle_fullscreen() -> None:
    with suppress(pygame.error):  # where there is no such thing, the race goes on in its window
        pygame.display.toggle_fullscreen()


@contextmanager
def open_window(
    setup: RaceSetup,
    size: tuple[int, int],
    quality: str | None,
    motion: Motion,
    equip: Callable[[App, World], None],
) -> Iterator[Window]:
    with window_gpu(size) as gpu, open_playback(tuning.load("sound", SoundRules)) as playback:
        view = View(gpu, gpu.context.screen, size, quality)
        view.motion = motion
        with closing(Devices(tuning.load("bindings", Bindings))) as devices:
            yield Window(gpu, view, devices, RaceScreen(setup, view, devices, playback, equip))
