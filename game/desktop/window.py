"""The loop that runs in the window."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

import pygame

from components.controls import Action, Bindings, MenuAction
from components.sound import SoundRules
from game.base import tuning
from game.desktop.audio import Audio, make_bank
from game.desktop.display import Display, open_display
from game.desktop.picture_settings import PictureSettings
from game.desktop.renderer import Renderer
from game.desktop.stack import ScreenStack
from game.saves.store import Store
from game.saves.writer import Writer
from game.ui.notices import Notices
from game.ui.painter import Painter
from systems.audio.playback import open_playback
from systems.input.devices import Devices

LOADING_FPS = 20  # low, to leave the GIL to the loading thread
THREAD_TURN_S = 0.001  # the longest that a saving thread holds the GIL, each time a frame releases it
ENTER_KEYS = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)
POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


class Window:
    def __init__(
        self, display: Display, devices: Devices, audio: Audio, notices: Notices, store: Store
    ) -> None:
        self.display, self.devices, self.audio, self.store = display, devices, audio, store
        self.renderer = Renderer(display.gpu, display.gpu.context.screen, display.pixels, None)
        self._picture = PictureSettings(display, self.renderer, store)
        self.stack = ScreenStack(Painter(self.renderer.canvas, self.renderer.target, devices), notices)
        self.on_drop: Callable[[list[Path]], object] = lambda paths: None  # files dropped together
        self._has_picture, self.renderer.target.before_drawing = False, self._present
        store.on_settings.append(self._apply_settings)
        self._apply_settings()

    def run(self) -> None:
        """Until the last screen closes."""
        last = due = perf_counter()
        while self.stack.screens:
            now = perf_counter()
            self.frame(now - last)
            is_loading = bool(self.stack.screens) and self.stack.scene_owner()[0].view is None
            if not is_loading:
                self._picture.note_frame(now - last)
            last = now
            # Not pygame's clock, which waits in whole milliseconds. A late wake is made up in the next frame.
            period_s, now = 1 / (LOADING_FPS if is_loading else self.store.settings.frame_cap), perf_counter()
            due = max(due + period_s, now)
            sleep(due - now)

    def frame(self, frame_s: float) -> None:
        stack, target, gpu = self.stack, self.renderer.target, self.display.gpu
        self._read_input(frame_s)
        stack.attend(frame_s)
        if not stack.screens:
            return
        target.size = self.display.pixels
        target.scale = 1.0 if stack.screens[-1].needs_every_pixel else self._picture.scale
        stack.scene_owner()[0].keep_up(frame_s)
        owner, frozen = stack.scene_owner()
        if not frozen:
            owner.advance(frame_s)
        self._draw(frame_s)
        self._has_picture = target.drawing
        if gpu.needs_flushing:
            gpu.flush()  # software finishes this picture while the next is worked out
        else:
            self._present()

    def _read_input(self, frame_s: float) -> None:
        """Only the screen that was on top as the frame began hears it, so nothing is pressed twice."""
        stack, top = self.stack, self.stack.screens[-1]
        stack.ui.pointer.window_size = self.display.window.size
        gestures: list[MenuAction] = []
        dropped: list[Path] = []
        for event in pygame.event.get():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                stack.quit()
                return
            if _is_alt_enter(event):
                self.store.set(fullscreen=not self.store.settings.fullscreen)
            elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
                self.renderer.target.drawing = event.type != pygame.WINDOWMINIMIZED
            elif event.type == pygame.DROPFILE:
                if not any(screen.takes_file(Path(event.file)) for screen in stack.screens):
                    dropped.append(Path(event.file))
            elif top.takes(event):
                continue
            elif event.type in POINTER_EVENTS:
                stack.cue(stack.ui.pointer.handle(event, gestures))
            else:
                self.devices.handle(event)
        if dropped and stack.screens:
            self.on_drop(dropped)
        presses = self.devices.take_presses(frame_s)
        presses.menu += gestures
        if stack.screens[-1:] == [top]:
            top.update(presses, frame_s)
        if Action.FULLSCREEN in presses.general and not (presses.text or presses.menu):
            self.store.set(fullscreen=not self.store.settings.fullscreen)

    def _draw(self, frame_s: float) -> None:
        stack, (owner, frozen) = self.stack, self.stack.scene_owner()
        top, ui = stack.screens[-1], stack.ui
        self.audio.play_menus(stack.listener, owner.view, frozen)
        owner.draw_scene()
        if self.renderer.target.drawing:
            if owner.view is None:
                self.renderer.target.blank()
            owner.draw_on_scene(ui)
            with ui.page(frame_s):
                top.draw(ui)
            top.draw_over(ui)
            stack.notices.draw(ui, frame_s)
        pygame.mouse.set_visible(top.wants_pointer)

    def _present(self) -> None:
        if self._has_picture:
            self.display.present()
        self._has_picture = False

    def _apply_settings(self) -> None:
        settings = self.store.settings
        self.display.set_mode(settings.fullscreen, settings.vsync)
        self._picture.apply()
        self.devices.bindings = settings.bindings_with(self.devices.mod_actions)
        self.audio.apply(settings)
        for screen in self.stack.screens:
            screen.apply_settings()


def _is_alt_enter(event: pygame.event.Event) -> bool:
    return event.type == pygame.KEYDOWN and event.scancode in ENTER_KEYS and bool(event.mod & pygame.KMOD_ALT)


@contextmanager
def open_window(size: tuple[int, int] | None, overrides: Mapping[str, Any]) -> Iterator[Window]:
    """A window with no screen in it yet. `overrides` are settings for this run only."""
    sys.setswitchinterval(THREAD_TURN_S)
    with ExitStack() as exits:
        notices, sound = Notices(), tuning.load("sound", SoundRules)
        writer = exits.enter_context(Writer(notices.post))
        display = exits.enter_context(open_display(size))
        audio = Audio(exits.enter_context(open_playback(partial(make_bank, sound))), sound)
        devices = exits.enter_context(closing(Devices(tuning.load("bindings", Bindings))))
        window = Window(display, devices, audio, notices, Store(writer, notices.post, **overrides))
        exits.callback(window.store.save)  # one more try, if the disk was full
        exits.callback(window.stack.quit)
        yield window
