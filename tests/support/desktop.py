"""A real window, real key presses and a real (virtual) gamepad."""

import ctypes
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from typing import ClassVar

import pygame
import pytest

from components.view import Motion
from game.errors import MachineError
from game.race import RaceSetup
from game.window import open_window
from systems.audio.speaker import pygames_sdl


def unavailable(reason):
    """A desktop may lack what a test needs, but CI must not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextmanager
def needing_gl(manager):
    with ExitStack() as stack:
        try:
            entered = stack.enter_context(manager)
        except MachineError as error:
            unavailable(str(error))
        yield entered


@contextmanager
def x_server():
    """Yields its DISPLAY."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        unavailable("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Game:
    """A window whose frames the test runs, at 30 to the second of game time."""

    def __init__(self, window):
        self.window, self.screen = window, window.screen

    def __getitem__(self, kind):
        return self.screen.world.get(self.screen.camera.target, kind)

    def play(self, seconds=0.1, drawing=False):
        self.window.view.target.drawing = drawing
        for _ in range(round(seconds * 30)):
            self.window.frame(1 / 30)
        return self

    def key(self, name, down):
        kind = pygame.KEYDOWN if down else pygame.KEYUP
        pygame.event.post(pygame.event.Event(kind, scancode=getattr(pygame, f"KSCAN_{name}"), mod=0))
        return self

    def tap(self, *names):
        for name in names:
            self.key(name, True).key(name, False).play()
        return self


@contextmanager
def playing(track, equip=lambda app, world: None, **setup):
    with needing_gl(
        open_window(RaceSetup(track, players=1, **setup), (640, 360), "low", Motion(), equip)
    ) as window:
        yield Game(window).play()


RumbleCallback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16)


class PadDescription(ctypes.Structure):
    """SDL_VirtualJoystickDesc, with names for the fields that are used."""

    _fields_ = (
        *((name, ctypes.c_uint16) for name in ("version", "type", "axes", "buttons")),
        ("_hats_and_ids", ctypes.c_uint16 * 4),
        ("_masks", ctypes.c_uint32 * 2),
        ("_name_and_earlier_callbacks", ctypes.c_void_p * 4),
        ("rumble", RumbleCallback),
        ("_later_callbacks", ctypes.c_void_p * 3),
    )


class VirtualPad:
    """Attached inside SDL itself, so the game meets it exactly as it would a real one."""

    _callbacks: ClassVar = []  # SDL stops a pad's motors as it shuts down, perhaps after the pad has gone

    def __init__(self):
        self.motors = (0.0, 0.0)  # heavy and light, as SDL last set them
        self._callbacks.append(RumbleCallback(self._rumble))
        self._sdl = pygames_sdl()
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        description = PadDescription(version=1, type=1, axes=6, buttons=15, rumble=self._callbacks[-1])
        self._index = self._sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(description))
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(self._index))
        self.trigger("LEFT", 0.0).trigger("RIGHT", 0.0)

    def stick(self, name, value):
        axis = getattr(pygame, f"CONTROLLER_AXIS_{name}")
        self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, ctypes.c_int16(round(value * 32767)))
        return self

    def trigger(self, side, pull):
        return self.stick(f"TRIGGER{side}", 2 * pull - 1)

    def button(self, name, down):
        self._sdl.SDL_JoystickSetVirtualButton(
            self._handle, getattr(pygame, f"CONTROLLER_BUTTON_{name}"), down
        )

    def press(self, game, *names):
        for name in names:
            for down in True, False:
                self.button(name, down)
                game.play()

    def unplug(self):
        self._sdl.SDL_JoystickDetachVirtual(self._index)

    def _rumble(self, _, heavy, light):
        self.motors = heavy / 0xFFFF, light / 0xFFFF
        return 0
