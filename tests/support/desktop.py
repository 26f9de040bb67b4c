"""A real window, real key presses and a real (virtual) gamepad."""

import ctypes
import math
import os
import shutil
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager
from typing import ClassVar, NamedTuple
from unittest import mock

import pygame
import pytest

from game.base.errors import MachineError
from game.desktop.renderer import Renderer
from game.modes.quick import QuickRace
from game.race.setup import RaceSetup
from game.screens.loader import RaceEntry
from game.screens.race.riding import RaceScreen
from game.screens.routes import open_game
from systems.render.overlay.canvas import Align, Canvas
from systems.sdl import sdl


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


class Written(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float


class Game:
    """A window whose frames the test runs, at 30 to the second of game time."""

    def __init__(self, routes):
        self.routes, self.window, self.stack, self.store = routes, routes.window, routes.stack, routes.store
        self.played_s = 0.0

    def __getitem__(self, kind):
        return self.world.get(self.race.bike, kind)

    @property
    def screen(self):
        return self.stack.screens[-1] if self.stack.screens else None

    @property
    def race(self):
        return next(screen for screen in self.stack.screens if isinstance(screen, RaceScreen))

    @property
    def world(self):
        return self.race.view.world

    @property
    def focus(self):
        return self.screen.menu.focused.label

    def start(self, setup, track_name=None, mode=None):
        entry = RaceEntry(mode or QuickRace(), setup, track_name or f"{setup.track.id}.toml")
        self.stack.push(self.routes.race_screen(entry))
        return self

    def is_on(self, kind):
        return isinstance(self.screen, kind)

    def play(self, seconds=0.1, drawing=False):
        self.window.renderer.target.drawing = drawing
        for _ in range(round(seconds * 30)):
            if self.stack.screens:
                self.window.frame(1 / 30)
                self.played_s += 1 / 30
        return self

    def until(self, condition, seconds=90):
        """For what other threads do, so by the wall's clock."""
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"stuck on {self.screen}"
            for job in (each for each in threading.enumerate() if each.name == "job"):
                job.join(seconds)
            self.play(1 / 30)
        return self

    def reach(self, kind):
        return self.until(lambda: self.is_on(kind))

    def look(self):
        """Draw a frame, and return what is written on it, in shares of the window."""
        written, write = [], Canvas.text

        def note(canvas, text, x, y, size, ink=(1, 1, 1, 1), align=Align.LEFT, room=math.inf):
            width = write(canvas, text, x, y, size, ink, align, room)
            (from_left, from_bottom, _, high), size_px = canvas._viewport, self.window.renderer.target.size
            left = x - width * align.value + from_left / canvas.scale
            y += (size_px[1] - from_bottom - high) / canvas.scale
            across, down = (side / canvas.scale for side in size_px)
            box = left / across, (y - size * 0.35) / down, (left + width) / across, (y + size * 0.35) / down
            written.append(Written(text, *box))
            return width

        with mock.patch.object(Canvas, "text", note):
            self.play(1 / 30, drawing=True)
        return [each for each in written if each.text]

    def reads(self):
        return " ".join(each.text for each in self.look())

    def key(self, name, down):
        kind = pygame.KEYDOWN if down else pygame.KEYUP
        pygame.event.post(pygame.event.Event(kind, scancode=getattr(pygame, f"KSCAN_{name}"), mod=0))
        return self

    def tap(self, *names):
        for name in names:
            self.key(name, True).key(name, False).play()
        return self


@contextmanager
def opened(size=(640, 360), scenes=True):
    """Without `scenes`, drawing leaves out the 3D view."""
    with ExitStack() as stack:
        if not scenes:
            stack.enter_context(mock.patch.object(Renderer, "draw_scene", _no_scene))
            stack.enter_context(mock.patch.object(Renderer, "prepare", lambda view, setup: setup))
        yield Game(stack.enter_context(needing_gl(open_game(size))))


def _no_scene(view, world, dt):
    if view.target.drawing:
        view.target.blank()


@contextmanager
def launched(size=(640, 360), scenes=False):
    """As by a bare `rampage`."""
    with opened(size, scenes) as game:
        game.routes.title()
        yield game.play()


@contextmanager
def playing(track, scenes=True, **setup):
    """As by `rampage race`."""
    with opened(scenes=scenes) as game:
        yield game.start(RaceSetup(track, players=1, **setup)).play()


RumbleCallback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16)


class PadDescription(ctypes.Structure):
    """SDL_VirtualJoystickDesc, with names for the fields that are used."""

    _fields_ = (
        *((name, ctypes.c_uint16) for name in ("version", "type", "axes", "buttons")),
        ("_hats_and_ids", ctypes.c_uint16 * 4),
        ("_masks", ctypes.c_uint32 * 2),
        ("name", ctypes.c_char_p),
        ("_earlier_callbacks", ctypes.c_void_p * 3),
        ("rumble", RumbleCallback),
        ("_later_callbacks", ctypes.c_void_p * 3),
    )


class VirtualPad:
    """Attached inside SDL itself, so the game meets it exactly as it would a real one."""

    _callbacks: ClassVar = []  # SDL stops a pad's motors as it shuts down, perhaps after the pad has gone

    def __init__(self, name="Virtual pad"):
        self.motors = (0.0, 0.0)  # heavy and light, as SDL last set them
        self._callbacks.append(RumbleCallback(self._rumble))
        self._sdl = sdl()
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        description = PadDescription(
            version=1, type=1, axes=6, buttons=15, name=name.encode(), rumble=self._callbacks[-1]
        )
        index = self._sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(description))
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(index))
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
        """Its index has shifted if an earlier pad has left."""
        ids = [
            self._sdl.SDL_JoystickGetDeviceInstanceID(each) for each in range(self._sdl.SDL_NumJoysticks())
        ]
        assert not self._sdl.SDL_JoystickDetachVirtual(
            ids.index(self._sdl.SDL_JoystickInstanceID(self._handle))
        )
        self._sdl.SDL_JoystickClose(self._handle)
        self._handle = None

    def _rumble(self, _, heavy, light):
        self.motors = heavy / 0xFFFF, light / 0xFFFF
        return 0
