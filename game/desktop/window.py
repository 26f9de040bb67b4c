"""The loop that runs in the window."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any

import pygame

from components.controls import Bindings, MenuAction
from components.sound import SoundRules
from game.base import tuning
from game.base.errors import MachineError, UserError
from game.desktop.display import open_display
from game.desktop.shell import Shell
from game.saves.error_log import report_error
from game.saves.writer import Writer
from game.screens.dialog import Dialog
from game.screens.dropping import race_dropped_file
from game.screens.screen import Screen
from game.ui.notices import Notices
from systems.audio.playback import open_playback
from systems.input.devices import Devices

LOADING_FPS = 20  # which leaves the interpreter to the loading thread
THREAD_TURN_S = 0.001  # a frame often lets go of the interpreter, and a save then keeps it this long
ENTER_KEYS = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)
POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


class Window:
    def __init__(self, shell: Shell) -> None:
        self.shell, self._has_picture = shell, False
        shell.view.target.before_drawing = self._present

    def run(self, attended: bool = True) -> None:
        """Until the last screen closes. An unexpected error is shown first, if somebody is watching."""
        try:
            self._loop()
        except UserError:
            raise
        except Exception as error:
            message = report_error(error)
            if attended:
                self._apologise(message)
            raise MachineError(message) from None

    def frame(self, frame_s: float) -> None:
        shell = self.shell
        self._read_input(frame_s)
        if not shell.screens:
            return
        shell.view.target.size = shell.display.pixels
        _scene_owner(shell.screens)[0].keep_up(frame_s)
        owner, frozen = _scene_owner(shell.screens)
        if not frozen:
            owner.advance(frame_s)
        self._draw(frame_s)
        self._has_picture = shell.view.target.drawing
        if shell.display.gpu.needs_flushing:
            shell.display.gpu.flush()  # software finishes this picture while the next is worked out
        else:
            self._present()

    def _loop(self) -> None:
        limiter, last = pygame.time.Clock(), perf_counter()
        while self.shell.screens:
            now = perf_counter()
            self.frame(now - last)
            last = now
            is_loading = bool(self.shell.screens) and _scene_owner(self.shell.screens)[0].live is None
            limiter.tick(LOADING_FPS if is_loading else self.shell.settings.frame_cap)

    def _read_input(self, frame_s: float) -> None:
        """Only the screen that was on top as the frame began hears it, so nothing is pressed twice."""
        shell, top = self.shell, self.shell.screens[-1]
        gestures: list[MenuAction] = []
        for event in pygame.event.get():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                shell.quit()
                return
            if _asks_for_fullscreen(event):
                shell.set(fullscreen=not shell.settings.fullscreen)
            elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
                shell.view.target.drawing = event.type != pygame.WINDOWMINIMIZED
            elif event.type == pygame.DROPFILE:
                race_dropped_file(shell, Path(event.file))
            elif top.takes(event):
                continue
            elif event.type in POINTER_EVENTS:
                shell.cue(shell.ui.pointer.handle(event, shell.display.share_of, gestures))
            else:
                shell.devices.handle(event)
        presses = shell.devices.take_presses(frame_s)
        presses.menu += gestures
        if shell.screens[-1:] == [top]:
            top.update(presses, frame_s)

    def _draw(self, frame_s: float) -> None:
        shell, (owner, frozen) = self.shell, _scene_owner(self.shell.screens)
        top, live, menus = shell.screens[-1], owner.live, shell.menu_listener
        if live is not None and live.listener is not None:
            live.listener.paused = frozen
            live.listener.cues += menus.cues
        elif shell.playback is not None:
            shell.playback.feed(menus, shell.sound_settings, shell.sound_rules)
        menus.cues.clear()
        owner.draw_scene()
        if shell.view.target.drawing:
            with shell.ui.page(frame_s):
                top.draw(shell.ui)
            top.draw_over()
            shell.notices.draw(shell.ui, frame_s)
        pygame.mouse.set_visible(top.wants_pointer)

    def _present(self) -> None:
        if self._has_picture:
            self.shell.display.present()
        self._has_picture = False

    def _apologise(self, message: str) -> None:
        try:
            self.shell.quit()
            self.shell.push(Dialog(self.shell, "SOMETHING WENT WRONG", message, [("QUIT", self.shell.quit)]))
            self._loop()
        except Exception as error:  # too broken to say so here, but the terminal still gets the message
            report_error(error)


def _scene_owner(screens: list[Screen]) -> tuple[Screen, bool]:
    """The screen whose 3D scene is seen, and whether one over it has stopped time."""
    depth = max((index for index, screen in enumerate(screens) if screen.owns_scene), default=0)
    return screens[depth], any(screen.freezes for screen in screens[depth + 1 :])


def _asks_for_fullscreen(event: pygame.event.Event) -> bool:
    if event.type != pygame.KEYDOWN:
        return False
    with_alt = bool(event.mod & pygame.KMOD_ALT)
    return event.scancode == pygame.KSCAN_F11 or (with_alt and event.scancode in ENTER_KEYS)


@contextmanager
def open_window(size: tuple[int, int] | None, overrides: Mapping[str, Any]) -> Iterator[Window]:
    """With no screen in it yet. `overrides` are settings for this run only."""
    sys.setswitchinterval(THREAD_TURN_S)
    with ExitStack() as stack:
        notices = Notices()
        writer = stack.enter_context(Writer(notices.post))
        display = stack.enter_context(open_display(size))
        playback = stack.enter_context(open_playback(tuning.load("sound", SoundRules)))
        devices = stack.enter_context(closing(Devices(tuning.load("bindings", Bindings))))
        shell = Shell(display, devices, playback, notices, writer, overrides)
        stack.callback(shell.store.save)  # one more try, if the disk was full
        stack.callback(shell.medals.close)
        stack.callback(shell.quit)
        yield Window(shell)
