"""Choosing the keys and buttons for riding."""

from functools import partial

import pygame

from components.controls import Action, Layout, MenuAction, Presses
from components.sound import Sound
from game.desktop.stack import ScreenStack
from game.saves.store import Store
from game.screens.menu_screen import MenuScreen
from game.ui.menu import Menu
from game.ui.painter import BODY_TOP, Painter
from game.ui.pointer import Box, Spot
from game.ui.rows import Button, Hover, Row, ink_on
from systems.input.rebinding import holder_of, rebind, without_spare_key
from systems.render.overlay.canvas import AMBER, BLACK, WHITE, Align

WIDTH, CELL = 800, 170
LISTEN_S = 6.0
# A title, whether it is for a pad, and which of the action's controls.
COLUMNS = (("KEY", False, 0), ("SPARE KEY", False, 1), ("GAMEPAD", True, 0))
ACTIONS = {
    Action.THROTTLE: "THROTTLE",
    Action.BRAKE: "BRAKE",
    Action.LEFT: "STEER LEFT",
    Action.RIGHT: "STEER RIGHT",
    Action.KICK_LEFT: "KICK LEFT",
    Action.KICK_RIGHT: "KICK RIGHT",
    Action.BOOST: "BOOST",
    Action.REAR_BRAKE: "REAR BRAKE",
    Action.CAMERA: "CAMERA",
    Action.LOOK_BACK: "LOOK BACK",
    Action.RESET: "RESET",
    Action.RESTART: "RESTART TRIAL",
}


class BindingsScreen(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store) -> None:
        super().__init__(stack)
        self.store = store
        self.column = 2 if stack.devices.using_pad else 0
        self.listening_for: Action | None = None
        self._left_s, self._remark = 0.0, ""
        restore = Button("RESTORE THE DEFAULTS", lambda: store.set(keys={}, buttons={}))
        restore.height, restore.text_size = BindingRow.height, BindingRow.text_size
        self.menu = Menu([*(BindingRow(self, action) for action in ACTIONS), restore])

    def listen(self, action: Action) -> None:
        self.listening_for, self._left_s, self._remark = action, LISTEN_S, ""

    def takes(self, event: pygame.event.Event) -> bool:
        """While it listens, the mouse can only cancel."""
        if self.listening_for is None or event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            return False
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.listening_for = None
        return True

    def update(self, presses: Presses, frame_s: float) -> None:
        if (action := self.listening_for) is None:
            super().update(presses, frame_s)
            return
        self._left_s -= frame_s
        for on_pad, name in presses.controls:
            if name in ("ESCAPE", "START"):
                self._left_s = 0.0
            elif on_pad == COLUMNS[self.column][1] and self._left_s > 0.0:
                self._left_s, self._remark = 0.0, self._bind(action, name)
                self.stack.cue(Sound.MENU_CHOOSE)
        if self._left_s <= 0.0:
            self.listening_for = None
            self.stack.devices.release_all()

    def handle(self, action: MenuAction) -> Sound | None:
        row, self._remark = self.menu.focused, ""
        if action is MenuAction.ERASE and self.column == 1 and isinstance(row, BindingRow):
            self._save(without_spare_key(self.store.settings.layout, row.action))
            return Sound.MENU_MOVE
        return super().handle(action)

    def draw(self, ui: Painter) -> None:
        ui.shade_left(WIDTH)
        ui.heading("KEYS AND BUTTONS")
        x = ui.left + 8
        for index, (title, _, _) in enumerate(COLUMNS):
            middle = x + WIDTH - (len(COLUMNS) - index - 0.5) * CELL - 10
            ui.canvas.shout(title, middle, BODY_TOP - 14, 18)
        self.menu.draw(ui, x, BODY_TOP, WIDTH, room=ui.canvas.height - BODY_TOP - 84)
        if self.listening_for is None:
            spare = [(MenuAction.ERASE, "CLEAR")] if self.column == 1 else []
            ui.footer([(MenuAction.ACCEPT, "CHANGE"), *spare, (MenuAction.BACK, "BACK")], self._remark)
        else:
            what = "a button, or move a stick or trigger," if COLUMNS[self.column][1] else "a key"
            ui.footer([(Action.PAUSE, "CANCEL")], f"Press {what} for {ACTIONS[self.listening_for]}.")

    def _bind(self, action: Action, name: str) -> str:
        """Returns what the player should know about it."""
        devices, layout = self.stack.devices, self.store.settings.layout
        _, on_pad, slot = COLUMNS[self.column]
        label, holder = devices.label_of(name, on_pad), holder_of(layout, on_pad, name)
        if name in (devices.bindings.reserved_buttons if on_pad else devices.bindings.reserved_keys):
            return f"{label} is kept for the game itself."
        other = ACTIONS.get(holder or action, "")
        if (changed := rebind(layout, action, on_pad, slot, name)) is None:
            return f"{label} is the only one for {other}. Give that another first."
        self._save(changed)
        if holder is None or holder is action:
            return ""
        left = [
            devices.label_of(each, on_pad) for each in (changed.buttons if on_pad else changed.keys)[holder]
        ]
        return f"{label} was for {other}, which is now {' or '.join(left)}."

    def _save(self, layout: Layout[Action]) -> None:
        self.store.set(keys=layout.keys, buttons=layout.buttons)


class BindingRow(Row):
    height, text_size, label_share = 32.0, 24.0, 0.34

    def __init__(self, screen: BindingsScreen, action: Action) -> None:
        super().__init__(ACTIONS[action])
        self._screen, self.action = screen, action

    def press(self) -> bool:
        self._screen.listen(self.action)
        return True

    def turn(self, step: int) -> bool:
        self._screen.column = (self._screen.column + step) % len(COLUMNS)
        return True

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        screen, layout = self._screen, ui.devices.bindings.riding
        for column, (_, on_pad, slot) in enumerate(COLUMNS):
            cell = Box(box.right - (len(COLUMNS) - column) * CELL - 10, box.y + 3, CELL, box.height - 6)
            bound = (layout.buttons if on_pad else layout.keys)[self.action][slot : slot + 1]
            label, ink = ui.devices.label_of(bound[0], on_pad) if bound else "–", ink_on(focused)
            if focused and column == screen.column:
                ui.canvas.panel(*cell, BLACK)
                label, ink = ("PRESS IT…", AMBER) if screen.listening_for else (label, WHITE)
            ui.canvas.text(label, cell.x + CELL / 2, cell.middle, 21, ink, Align.CENTRE, room=CELL - 14)
            ui.pointer.spots.append(Spot(cell, MenuAction.ACCEPT, partial(self._point_at, column, hover)))

    def _point_at(self, column: int, hover: Hover) -> Sound | None:
        self._screen.column = column
        return hover()
