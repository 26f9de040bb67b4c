"""Choosing the keys and buttons for riding."""

from functools import partial
from typing import NamedTuple

import pygame

from components.controls import Action, MenuAction, Presses
from components.sound import Sound
from game.desktop.stack import ScreenStack
from game.saves.settings import HALVES
from game.saves.store import Store
from game.screens.menu_screen import MenuScreen
from game.screens.settings.actions import ACTIONS, mod_titles, tables_of
from game.ui.menu import Menu
from game.ui.painter import BODY_TOP, Painter
from game.ui.pointer import Box, Spot
from game.ui.rows import Button, Hover, Row, ink_on
from systems.input.rebinding import holder_of, rebind
from systems.render.overlay.canvas import AMBER, BLACK, WHITE, Align

WIDTH, CELL = 846, 128
LISTEN_S = 6.0


class Column(NamedTuple):
    title: str
    setting: str
    slot: int = 0  # which of the action's controls

    @property
    def on_pad(self) -> bool:
        return self.setting == "buttons"


COLUMNS = [Column("KEY", "keys"), Column("SPARE KEY", "keys", 1), Column("GAMEPAD", "buttons")]
COLUMNS += [Column("SHARED, LEFT", HALVES[0]), Column("SHARED, RIGHT", HALVES[1])]


class BindingsScreen(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store) -> None:
        super().__init__(stack)
        self.store = store
        self.column = 2 if stack.devices.using_pad else 0
        self.listening_for: str | None = None
        self.titles = ACTIONS | mod_titles(stack.devices)
        self._left_s, self._remark = 0.0, ""
        restore = Button("RESTORE THE DEFAULTS", lambda: store.set(**{each.setting: {} for each in COLUMNS}))
        restore.height, restore.text_size = BindingRow.height, BindingRow.text_size
        self.menu = Menu([*(BindingRow(self, action) for action in self.titles), restore])

    @property
    def tables(self) -> dict[str, dict[str, tuple[str, ...]]]:
        return tables_of(self.stack.devices.bindings)

    def listen(self, action: str) -> None:
        if (setting := COLUMNS[self.column].setting) in HALVES and action not in self.tables[setting]:
            self._remark = "Two who share the keyboard have no key of their own for this."
        else:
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
        for_pad, is_pause = COLUMNS[self.column].on_pad, Action.PAUSE in presses.general
        presses.general.clear()
        for on_pad, name in presses.controls:
            if is_pause and not (action == Action.PAUSE and on_pad == for_pad):
                self._left_s = 0.0
            elif on_pad == for_pad and self._left_s > 0.0:
                self._left_s, self._remark = 0.0, self._bind(action, name)
                self.stack.cue(Sound.MENU_CHOOSE)
        if self._left_s <= 0.0:
            self.listening_for = None
            self.stack.devices.release_all()

    def handle(self, action: MenuAction) -> Sound | None:
        row, self._remark = self.menu.focused, ""
        if action is MenuAction.ERASE and self.column == 1 and isinstance(row, BindingRow):
            keys = self.tables["keys"]
            self._save("keys", keys | {row.action: keys[row.action][:1]})
            return Sound.MENU_MOVE
        return super().handle(action)

    def draw(self, ui: Painter) -> None:
        ui.shade_left(WIDTH)
        ui.heading("KEYS AND BUTTONS")
        x = ui.left + 8
        for index, (title, _, _) in enumerate(COLUMNS):
            middle = x + WIDTH - (len(COLUMNS) - index - 0.5) * CELL - 10
            ui.canvas.shout(title, middle, BODY_TOP - 14, 18, room=CELL - 6)
        self.menu.draw(ui, x, BODY_TOP, WIDTH, room=ui.canvas.height - BODY_TOP - 84)
        if self.listening_for is None:
            spare = [(MenuAction.ERASE, "CLEAR")] if self.column == 1 else []
            ui.footer([(MenuAction.ACCEPT, "CHANGE"), *spare, (MenuAction.BACK, "BACK")], self._remark)
        else:
            what = "a button, or move a stick or trigger," if COLUMNS[self.column].on_pad else "a key"
            cancel = [(Action.PAUSE, "CANCEL")] * (self.listening_for != Action.PAUSE)
            ui.footer(cancel, f"Press {what} for {self.titles[self.listening_for]}.")

    def _bind(self, action: str, name: str) -> str:
        """Returns a remark for the player, if the control was refused or taken from another action."""
        column, label_of = COLUMNS[self.column], self.stack.devices.label_of
        settings = HALVES if column.setting in HALVES else (column.setting,)  # which share one device
        table = {(each, does): bound for each in settings for does, bound in self.tables[each].items()}
        label, holder = label_of(name, column.on_pad), holder_of(table, name) or (column.setting, action)
        other = "the other player's " * (holder[0] != column.setting) + self.titles[holder[1]]
        if name == "GUIDE":
            return f"{label} is kept for the system."
        if (changed := rebind(table, (column.setting, action), column.slot, name)) is None:
            return f"{label} is the only one for {other}. Give that another first."
        for setting in settings:
            self._save(setting, {does: bound for (each, does), bound in changed.items() if each == setting})
        left = " or ".join(label_of(each, column.on_pad) for each in changed[holder])
        return "" if holder == (column.setting, action) else f"{label} was for {other}, which is now {left}."

    def _save(self, setting: str, table: dict[str, tuple[str, ...]]) -> None:
        """What was chosen for a mod that is now off is kept."""
        whole = getattr(self.store.settings, setting) | table
        self.store.set(**{setting: {action: bound for action, bound in whole.items() if bound}})


class BindingRow(Row):
    height, text_size, label_share = 32.0, 24.0, 0.2

    def __init__(self, screen: BindingsScreen, action: str) -> None:
        super().__init__(screen.titles[action])
        self._screen, self.action = screen, action

    def press(self) -> bool:
        self._screen.listen(self.action)
        return True

    def turn(self, step: int) -> bool:
        self._screen.column = (self._screen.column + step) % len(COLUMNS)
        return True

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        screen = self._screen
        for column, each in enumerate(COLUMNS):
            cell = Box(box.right - (len(COLUMNS) - column) * CELL - 10, box.y + 3, CELL, box.height - 6)
            bound = screen.tables[each.setting].get(self.action, ())[each.slot : each.slot + 1]
            label, ink = ui.devices.label_of(bound[0], each.on_pad) if bound else "–", ink_on(focused)
            if focused and column == screen.column:
                ui.canvas.panel(*cell, BLACK)
                label, ink = ("PRESS IT…", AMBER) if screen.listening_for else (label, WHITE)
            ui.canvas.text(label, cell.x + CELL / 2, cell.middle, 21, ink, Align.CENTRE, room=CELL - 14)
            ui.pointer.spots.append(Spot(cell, MenuAction.ACCEPT, partial(self._point_at, column, hover)))

    def _point_at(self, column: int, hover: Hover) -> Sound | None:
        self._screen.column = column
        return hover()
