"""Keyboard and gamepads, read once a frame and latched for the ticks that follow."""

from typing import TypeVar

import pygame
from pygame._sdl2 import controller

from components.controls import Action, Bindings, Controls, Layout, MenuAction
from components.sound import Rumble
from systems.world import World

A = TypeVar("A", Action, MenuAction)
Control = tuple[int, int]  # a device (the keyboard, or a pad's instance id), and its key or button

KEYBOARD = -1
AXIS_RANGE = 32767
FLICK = (0.35, 0.6)  # a stick counts as a button: released below, pressed above
MOTOR_STEPS = 20  # SDL tells a pad only of changes, and a wireless one lags if there is one every frame
RUMBLE_MS = 300  # renewed each frame, so that a game that hangs leaves the pad still


class Devices:
    """Every device rides the first player's bike, and works the menus."""

    def __init__(self, bindings: Bindings) -> None:
        controller.init()
        self.using_pad = False
        self._riding, self._menu = _by_code(bindings.riding), _by_code(bindings.menu)
        self._pads: dict[int, controller.Controller] = {}  # a pad closes when its object goes
        self._held: dict[Control, Action] = {}
        self._axes: dict[Control, float] = {}
        self._flicked: set[Control] = set()
        self._taps: list[Action] = []
        self._menu_taps: list[MenuAction] = []
        self._interrupted = False

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._press(KEYBOARD, event.scancode)
        elif event.type == pygame.KEYUP:
            self._held.pop((KEYBOARD, event.scancode), None)
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            self._press(event.instance_id, event.button)
        elif event.type == pygame.CONTROLLERBUTTONUP:
            self._held.pop((event.instance_id, event.button), None)
        elif event.type == pygame.CONTROLLERAXISMOTION:
            self._move(event.instance_id, event.axis, event.value / AXIS_RANGE)
        elif event.type == pygame.CONTROLLERDEVICEADDED:
            self._open(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._pads.pop(event.instance_id, None)
            self._axes = {control: value for control, value in self._axes.items() if control[0] in self._pads}
            self._interrupted = self._interrupted or self.using_pad
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._axes.clear()
            self._interrupted = True

    def take_presses(self) -> tuple[list[Action], list[MenuAction], bool]:
        """What was pressed since the last call, and whether the player lost the window or their pad."""
        presses = self._taps, self._menu_taps, self._interrupted
        self._taps, self._menu_taps, self._interrupted = [], [], False
        return presses

    def release_all(self) -> None:
        """Forget what is held, so that it has to be pressed again to count."""
        self._held.clear()

    def latch(self, controls: Controls, taps: list[Action]) -> None:
        controls.held = set(self._held.values())
        controls.taps += taps
        controls.stick = self._axis(pygame.CONTROLLER_AXIS_LEFTX)
        controls.throttle_trigger = self._axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT)
        controls.brake_trigger = self._axis(pygame.CONTROLLER_AXIS_TRIGGERLEFT)

    @property
    def looking_back(self) -> bool:
        return Action.LOOK_BACK in self._held.values() or self._axis(pygame.CONTROLLER_AXIS_RIGHTY) > FLICK[1]

    def shake_pads(self, world: World, dt: float) -> None:
        """A system. A pad that has been put down for the keyboard stays still."""
        rumble = world.single(Rumble)
        heavy, light = (
            round(speed * MOTOR_STEPS) / MOTOR_STEPS * self.using_pad
            for speed in (rumble.heavy, rumble.light)
        )
        for pad in self._pads.values():
            pad.rumble(heavy, light, RUMBLE_MS)

    def close(self) -> None:
        """`pygame.quit` leaves the controller module half stopped, and a later window would see no pads."""
        while self._pads:
            self._pads.popitem()[1].quit()
        controller.quit()

    def _open(self, device_index: int) -> None:
        try:
            pad = controller.Controller(device_index)
        except pygame.error:
            return  # unplugged again before we got to it
        self._pads[pad.as_joystick().get_instance_id()] = pad

    def _press(self, device: int, code: int) -> None:
        self.using_pad = device != KEYBOARD
        if (action := self._riding.get((self.using_pad, code))) is not None:
            self._held[device, code] = action
            self._taps.append(action)
        if (menu_action := self._menu.get((self.using_pad, code))) is not None:
            self._menu_taps.append(menu_action)

    def _move(self, pad: int, axis: int, value: float) -> None:
        self._axes[pad, axis] = value
        if abs(value) < FLICK[0]:
            self._flicked.discard((pad, axis))
        elif abs(value) > FLICK[1] and (pad, axis) not in self._flicked:
            self._flicked.add((pad, axis))
            self.using_pad = True
            if axis == pygame.CONTROLLER_AXIS_LEFTY:
                self._menu_taps.append(MenuAction.DOWN if value > 0 else MenuAction.UP)

    def _axis(self, axis: int) -> float:
        return max((self._axes.get((pad, axis), 0.0) for pad in self._pads), key=abs, default=0.0)


def _by_code(layout: Layout[A]) -> dict[tuple[bool, int], A]:
    """Actions by (is it a pad's, SDL code)."""
    tables = ((False, "KSCAN_", layout.keys), (True, "CONTROLLER_BUTTON_", layout.buttons))
    return {
        (is_pad, getattr(pygame, prefix + name)): action
        for is_pad, prefix, table in tables
        for action, names in table.items()
        for name in names
    }
