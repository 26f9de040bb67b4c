"""The gamepads that are plugged in."""

import pygame
from pygame._sdl2 import controller

MOTOR_STEPS = 20  # SDL tells a pad only of changes, and a wireless one lags if there is one every frame
RUMBLE_MS = 300  # renewed each frame, so that a game that hangs leaves the pad still


class Pads:
    def __init__(self) -> None:
        controller.init()
        self._open: dict[int, controller.Controller] = {}  # a pad closes when its object goes

    def open(self, device_index: int) -> int | None:
        """Returns its instance id."""
        try:
            pad = controller.Controller(device_index)
        except pygame.error:
            return None  # unplugged again before we got to it
        device = pad.as_joystick().get_instance_id()
        self._open[device] = pad
        return device

    def forget(self, device: int) -> None:
        self._open.pop(device, None)

    def guid(self, device: int) -> str:
        return self._open[device].as_joystick().get_guid() if device in self._open else ""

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
