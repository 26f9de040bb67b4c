"""Keyboard and gamepads, read once a frame and latched for the ticks that follow."""

from dataclasses import replace
from typing import Any, TypeVar

import pygame
from pygame._sdl2 import controller

from components.controls import Action, Bindings, Controls, Layout, MenuAction, Presses
from components.sound import Rumble
from systems.input import names
from systems.world import World

A = TypeVar("A", Action, MenuAction)
Control = tuple[int, str]  # a device (the keyboard, or a pad's instance id), and a key, button or half-axis

KEYBOARD = -1
AXIS_RANGE = 32767
FLICK = (0.35, 0.6)  # an axis counts as a button: released below, pressed above
REPEAT_AFTER_S, REPEAT_EVERY_S = 0.4, 0.09
REPEATING = (MenuAction.UP, MenuAction.DOWN, MenuAction.LEFT, MenuAction.RIGHT)
GRADUAL = (Action.THROTTLE, Action.BRAKE, Action.LEFT, Action.RIGHT)
MOTOR_STEPS = 20  # SDL tells a pad only of changes, and a wireless one lags if there is one every frame
RUMBLE_MS = 300  # renewed each frame, so that a game that hangs leaves the pad still


class Devices:
    """Every device rides the first player's bike, and works the menus."""

    def __init__(self, bindings: Bindings) -> None:
        controller.init()
        self.bindings = bindings
        self._riding, self._menu = _by_control(bindings.riding), _by_control(bindings.menu)
        self._in_hand = KEYBOARD
        self._pads: dict[int, controller.Controller] = {}  # a pad closes when its object goes
        self._levels: dict[Control, float] = {}  # 0 to 1
        self._down: set[Control] = set()
        self._stale: set[Control] = set()  # held since another screen, and ignored until let go
        self._repeating: tuple[Control, MenuAction] | None = None
        self._repeat_in_s = 0.0
        self._presses = Presses()

    @property
    def using_pad(self) -> bool:
        return self._in_hand != KEYBOARD

    def bind(self, riding: Layout[Action]) -> None:
        self.bindings, self._riding = replace(self.bindings, riding=riding), _by_control(riding)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._switch(KEYBOARD, names.KEYS.get(event.scancode), event.type == pygame.KEYDOWN)
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            pressed = event.type == pygame.CONTROLLERBUTTONDOWN
            self._switch(event.instance_id, names.BUTTONS.get(event.button), pressed)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in names.AXES:
            for sign, level in ("-", -event.value / AXIS_RANGE), ("+", event.value / AXIS_RANGE):
                self._move((event.instance_id, names.AXES[event.axis] + sign), min(max(level, 0.0), 1.0))
        elif event.type == pygame.TEXTINPUT:
            self._presses.text += event.text
        elif event.type == pygame.CONTROLLERDEVICEADDED:
            self._open(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._pads.pop(event.instance_id, None)
            self._let_go([control for control in self._levels if control[0] == event.instance_id])
            self._presses.interrupted |= self._in_hand == event.instance_id
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._let_go(list(self._levels))
            self._presses.interrupted = True

    def take_presses(self, frame_s: float) -> Presses:
        """What has happened since the last call."""
        if self._repeating is not None and self._repeating[0] in self._down:
            # A slow frame is not a long press: the release may be waiting behind it.
            self._repeat_in_s -= min(frame_s, REPEAT_EVERY_S)
            if self._repeat_in_s <= 0.0:
                self._presses.menu.append(self._repeating[1])
                self._repeat_in_s = REPEAT_EVERY_S
        presses, self._presses = self._presses, Presses()
        return presses

    def release_all(self) -> None:
        """Whatever is held has to be let go before it counts again."""
        self._stale = {control for control, level in self._levels.items() if level >= FLICK[0]}
        self._repeating = None

    def latch(self, controls: Controls, taps: list[Action]) -> None:
        analogue = dict.fromkeys(GRADUAL, 0.0)
        controls.held = set()
        for control, level in self._levels.items():
            action = None if control in self._stale else self._riding.get(_kind(control))
            if action in GRADUAL and names.is_analogue(control[1]):
                analogue[action] = max(analogue[action], level)
            elif action is not None and control in self._down:
                controls.held.add(action)
        controls.taps += taps
        controls.stick = analogue[Action.RIGHT] - analogue[Action.LEFT]
        controls.throttle_trigger, controls.brake_trigger = analogue[Action.THROTTLE], analogue[Action.BRAKE]

    def is_held(self, action: Action | MenuAction) -> bool:
        table = self._riding if isinstance(action, Action) else self._menu
        return any(table.get(_kind(control)) is action for control in self._down - self._stale)

    def label(self, action: Action | MenuAction) -> str:
        """What to press for an action, on the device in hand."""
        layout: Layout[Any] = self.bindings.riding if isinstance(action, Action) else self.bindings.menu
        bound = (layout.buttons if self.using_pad else layout.keys).get(action)
        return self.label_of(bound[0], self.using_pad) if bound else "–"

    def label_of(self, name: str, on_pad: bool) -> str:
        if not on_pad:
            return names.key_label(self.bindings, name)
        pad = self._pads.get(self._in_hand) or next(iter(self._pads.values()), None)
        return names.pad_label(self.bindings, name, pad.name or "" if pad else "")

    def shake_pads(self, world: World, dt: float) -> None:
        """A system. A pad that has been put down stays still."""
        rumble = world.single(Rumble)
        for device, pad in self._pads.items():
            heavy, light = (
                round(speed * MOTOR_STEPS) / MOTOR_STEPS * (device == self._in_hand)
                for speed in (rumble.heavy, rumble.light)
            )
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

    def _let_go(self, controls: list[Control]) -> None:
        for control in controls:
            self._move(control, 0.0)

    def _switch(self, device: int, name: str | None, pressed: bool) -> None:
        if name is not None:
            self._move((device, name), 0.0)  # so that a release that went missing never swallows a press
            self._move((device, name), float(pressed))

    def _move(self, control: Control, level: float) -> None:
        self._levels[control] = level
        if level < FLICK[0]:
            self._down.discard(control)
            self._stale.discard(control)
        elif level > FLICK[1] and control not in self._down:
            self._down.add(control)
            if control not in self._stale:
                self._press(control)

    def _press(self, control: Control) -> None:
        self._in_hand, kind = control[0], _kind(control)
        self._presses.controls.append(kind)
        action = self._riding.get(kind)
        if action is not None and not (action in GRADUAL and names.is_analogue(control[1])):
            self._presses.riding.append(action)
        if (menu_action := self._menu.get(kind)) is not None:
            self._presses.menu.append(menu_action)
            self._repeating = (control, menu_action) if menu_action in REPEATING else None
            self._repeat_in_s = REPEAT_AFTER_S


def _kind(control: Control) -> tuple[bool, str]:
    return control[0] != KEYBOARD, control[1]


def _by_control(layout: Layout[A]) -> dict[tuple[bool, str], A]:
    """Actions by (is it a pad's, name)."""
    return {
        (on_pad, name): action
        for on_pad, table in ((False, layout.keys), (True, layout.buttons))
        for action, bound in table.items()
        for name in bound
    }
