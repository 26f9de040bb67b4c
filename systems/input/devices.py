"""Keyboard and gamepads, read once a frame and latched for the ticks that follow."""

from typing import Any

import pygame

from components.controls import A, Action, Bindings, Layout, MenuAction, ModAction, Player, Presses
from components.sound import Rumble
from components.view import Camera
from systems.input import names
from systems.input.device_seat import DeviceSeat
from systems.input.pads import Pads
from systems.input.players import KEYBOARD, LocalPlayer, layout_for, reseat
from systems.input.rebinding import holder_of
from systems.world import World

Control = tuple[int, str]  # a device, and a key, button or half-axis

AXIS_RANGE = 32767
FLICK = (0.35, 0.6)  # an axis counts as a button: released below, pressed above
REPEAT_AFTER_S, REPEAT_EVERY_S = 0.4, 0.09
REPEATING = (MenuAction.UP, MenuAction.DOWN, MenuAction.LEFT, MenuAction.RIGHT)
GRADUAL = (Action.THROTTLE, Action.BRAKE, Action.LEFT, Action.RIGHT)
GENERAL = (Action.PAUSE, Action.INSPECTOR, Action.FULLSCREEN)


class Devices:
    """Every device works the menus. Until seats are given out, every device rides the first player's bike."""

    def __init__(self, bindings: Bindings) -> None:
        self.bindings, self.pads = bindings, Pads()
        self.mod_actions: dict[str, ModAction] = {}  # which the bindings have controls for
        self.players: list[LocalPlayer] = []
        self._in_hand, self._has_focus = KEYBOARD, True
        self._levels: dict[Control, float] = {}  # 0 to 1, for those that are not at rest
        self._down: set[Control] = set()
        self._stale: set[Control] = set()  # held since another screen, and ignored until let go
        self._repeating: tuple[Control, MenuAction] | None = None
        self._repeat_in_s = 0.0
        self._presses = Presses()

    @property
    def using_pad(self) -> bool:
        return self._in_hand != KEYBOARD

    @property
    def player_count(self) -> int:
        return len(self.players) or 1

    @property
    def someone_is_away(self) -> bool:
        """The window has lost the focus, or a player their pad."""
        in_use = [seat.device for seat in self.players] or [self._in_hand]
        return not self._has_focus or not all(each == KEYBOARD or self.pads.guid(each) for each in in_use)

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
            self._presses.text, self._presses.composing = self._presses.text + event.text, ""
        elif event.type == pygame.TEXTEDITING:
            self._presses.composing = event.text
        elif event.type == pygame.CONTROLLERDEVICEADDED:
            self.pads.have_changed = True
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._unplug(event.instance_id)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._let_go(list(self._levels))
            self._presses.interrupted, self._has_focus = True, False
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self._has_focus = True

    def take_presses(self, frame_s: float) -> Presses:
        """What has happened since the last call."""
        for device in self.pads.open_new():
            reseat(self.players, device, self.pads.guid(device))
        if self._repeating is not None and self._repeating[0] in self._down:
            # A slow frame is not a long press: the release may be waiting behind it.
            self._repeat_in_s -= min(frame_s, REPEAT_EVERY_S)
            if self._repeat_in_s <= 0.0:
                self._presses.menu.append(self._repeating[1])
                self._repeat_in_s = REPEAT_EVERY_S
        presses, self._presses = self._presses, Presses(composing=self._presses.composing)
        return presses

    def release_all(self) -> None:
        """Whatever is held has to be let go before it counts again."""
        self._stale = {control for control, level in self._levels.items() if level >= FLICK[0]}
        self._repeating, self._presses.composing = None, ""

    def latch(self, controls: DeviceSeat, taps: list[str], seat: int = 0) -> None:
        analogue: dict[str, float] = dict.fromkeys(GRADUAL, 0.0)
        controls.held = set()
        for control, level in self._levels.items():
            action = None if control in self._stale else self._riding_action(control, seat)
            if action is not None and action in GRADUAL and names.is_analogue(control[1]):
                analogue[action] = max(analogue[action], level)
            elif action is not None and control in self._down:
                controls.held.add(action)
        controls.taps += taps
        controls.stick = analogue[Action.RIGHT] - analogue[Action.LEFT]
        controls.throttle_trigger, controls.brake_trigger = analogue[Action.THROTTLE], analogue[Action.BRAKE]

    def is_held(self, action: Action | MenuAction, seat: int = 0) -> bool:
        held = self._down - self._stale
        if isinstance(action, MenuAction):
            return any(_action_of(self.bindings.menu, control) is action for control in held)
        return any(self._riding_action(control, seat) == action for control in held)

    def level(self, key: str, button: str) -> float:
        """How far a key, or a button or half-axis on any pad, is pushed."""
        pads = (control for control in self._levels if control[0] != KEYBOARD and control[1] == button)
        return max(self._levels.get(control, 0.0) for control in ((KEYBOARD, key), *pads))

    def label(self, action: str, seat: LocalPlayer | None = None) -> str:
        """What to press for an action, on a seat's device or else on the one in hand."""
        layout: Layout[Any] = self.bindings.menu if isinstance(action, MenuAction) else self.bindings.riding
        device = self._in_hand if seat is None else seat.device
        if seat is not None:
            layout = layout_for(seat, self.players, self.bindings)
        bound = (layout.keys if device == KEYBOARD else layout.buttons).get(action)
        return self.label_of(bound[0], device != KEYBOARD, device) if bound else "–"

    def label_of(self, name: str, on_pad: bool, device: int | None = None) -> str:
        if not on_pad:
            return names.key_label(self.bindings, name)
        pad_name = self.pads.name(self._in_hand if device is None else device)
        return names.pad_label(self.bindings, name, pad_name)

    def shake_pads(self, world: World, dt: float) -> None:
        """A system. A pad that has been put down stays still."""
        speeds = {}
        for _, camera, rumble in world.query(Camera, Rumble):
            player = world.find(camera.target, Player)
            if player is not None and player.seat < self.player_count:  # a replay may have more
                device = self.players[player.seat].device if self.players else self._in_hand
                speeds[device] = rumble.heavy, rumble.light
        self.pads.run_motors(speeds)

    def shake_pad_in_hand(self, world: World, bike: int | None) -> None:
        """For a race in which the other seats are at other machines."""
        felt = [rumble for _, camera, rumble in world.query(Camera, Rumble) if camera.target == bike]
        self.pads.run_motors({self._in_hand: (felt[0].heavy, felt[0].light)} if felt else {})

    def close(self) -> None:
        self.pads.close()

    def _riding_action(self, control: Control, seat: int) -> str | None:
        if not self.players:
            return _action_of(self.bindings.riding, control)
        own = self.players[seat]
        if own.device != control[0]:
            return None
        return _action_of(layout_for(own, self.players, self.bindings), control)

    def _unplug(self, device: int) -> None:
        self.pads.forget(device)
        self._let_go([control for control in self._levels if control[0] == device])
        self._presses.interrupted |= not self.players and self._in_hand == device
        for seat in self.players:
            if seat.device == device:
                seat.device, self._presses.interrupted = None, True

    def _let_go(self, controls: list[Control]) -> None:
        for control in controls:
            self._move(control, 0.0)

    def _switch(self, device: int, name: str | None, pressed: bool) -> None:
        if name is not None:
            self._move((device, name), 0.0)  # so that a release that went missing never swallows a press
            self._move((device, name), float(pressed))

    def _move(self, control: Control, level: float) -> None:
        self._levels[control] = level
        if level == 0.0:
            del self._levels[control]
        if level < FLICK[0]:
            self._down.discard(control)
            self._stale.discard(control)
        elif level > FLICK[1] and control not in self._down:
            self._down.add(control)
            if control not in self._stale:
                self._press(control)

    def _press(self, control: Control) -> None:
        device, name = control
        if device != KEYBOARD and reseat(self.players, device, self.pads.guid(device)):
            return  # a spare pad takes over from one that has gone
        self._in_hand, self._has_focus = device, True
        self._presses.controls.append((device != KEYBOARD, name))
        self._presses.devices.append(device)
        actions = [self._riding_action(control, seat) for seat in range(self.player_count)]
        for seat, action in enumerate(actions):
            if action is not None and not (action in GRADUAL and names.is_analogue(name)):
                self._presses.riding.setdefault(seat, []).append(action)
        # A key that rides half of a shared keyboard does nothing else. Escape pauses unless it is taken.
        bound = next(filter(None, actions), None) or _action_of(self.bindings.riding, control)
        if (general := bound or (Action.PAUSE if name == "ESCAPE" else "")) in GENERAL:
            self._presses.general.add(general)
        if (menu_action := _action_of(self.bindings.menu, control)) is not None:
            self._presses.menu.append(menu_action)
            self._repeating = (control, menu_action) if menu_action in REPEATING else None
            self._repeat_in_s = REPEAT_AFTER_S


def _action_of(layout: Layout[A], control: Control) -> A | None:
    device, name = control
    return holder_of(layout.keys if device == KEYBOARD else layout.buttons, name)
