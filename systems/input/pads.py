"""The gamepads that are plugged in."""

import os
from collections.abc import Iterator
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

MOTOR_STEPS = 20  # SDL tells a pad only of changes, and a wireless one lags if there is one every frame
RUMBLE_MS = 300  # renewed each frame, so that a game that hangs leaves the pad still


class Pads:
    def __init__(self) -> None:
        for make in "PS4", "PS5":  # or they do not rumble over Bluetooth
            os.environ.setdefault(f"SDL_JOYSTICK_HIDAPI_{make}_RUMBLE", "1")
        controller.init()
        self.have_changed = True
        self._open: dict[int, controller.Controller] = {}  # by instance id; a pad closes when its object goes
        self._guids: dict[int, str] = {}  # a pad's object finds its own by an index, which goes stale

    def open_new(self) -> Iterator[int]:
        """By looking at all: if a pad comes as another goes, SDL may drop its event or give a wrong index."""
        indexes, self.have_changed = range(controller.get_count() if self.have_changed else 0), False
        for index in filter(controller.is_controller, indexes):
            with suppress(pygame.error):  # unplugged again before we got to it
                joystick = pygame.joystick.Joystick(index)
                if (device := joystick.get_instance_id()) not in self._open:
                    self._guids[device] = joystick.get_guid()
                    self._open[device] = controller.Controller(index)
                    yield device

    def forget(self, device: int) -> None:
        self._open.pop(device, None)
        self.have_changed = True

    def guid(self, device: int | None) -> str:
        """Empty for anything but a pad that is plugged in."""
        return self._guids[device] if device in self._open else ""

    def name(self, device: int | None) -> str:
        """Or that of any pad, if this is none of them."""
        pad = self._open[device] if device in self._open else next(iter(self._open.values()), None)
        return (pad and pad.name) or ""

    def run_motors(self, speeds: dict[int | None, tuple[float, float]]) -> None:
        """Heavy and light, from 0 to 1. The other pads stop."""
        for device, pad in self._open.items():
            heavy, light = (round(speed * MOTOR_STEPS) / MOTOR_STEPS for speed in speeds.get(device, (0, 0)))
            pad.rumble(heavy, light, RUMBLE_MS)

    def close(self) -> None:
        """`pygame.quit` leaves the controller module half stopped, and a later window would see no pads."""
        while self._open:
            self._open.popitem()[1].quit()
        controller.quit()
