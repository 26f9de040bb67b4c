"""A name or a code: typed in any script, or picked letter by letter with a pad or the mouse."""

import unicodedata
from collections.abc import Callable
from functools import partial

import pygame

from components.controls import MenuAction, Presses
from components.sound import Sound
from game.desktop.stack import ScreenStack
from game.modes.players import player_name
from game.saves.settings import MAX_NAME
from game.saves.store import Store
from game.screens.menu_screen import MenuScreen
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box, Spot
from game.ui.rows import Button, Field, Hover, Row, ink_on
from systems.render.overlay.canvas import AMBER, BLACK, Align, faded

WIDTH = 640


class NameEntry(MenuScreen):
    longest, marks, hint = MAX_NAME, "-.' ", "Type it, or pick the letters."

    def __init__(self, stack: ScreenStack, title: str, name: str, keep: Callable[[str], object]) -> None:
        letters = "ABCDEFGHIJ", "KLMNOPQRST", f"UVWXYZ{self.marks}", "0123456789"
        rows = [Button("DONE", self._keep), *self.more_rows(), *(Letters(self, each) for each in letters)]
        super().__init__(stack, rows)
        self._title, self._on_done = title, keep
        self.name, self.composing, self.column = name, "", 0
        pygame.key.start_text_input()

    def more_rows(self) -> list[Row]:
        return []

    def shown(self) -> str:
        return self.name.upper()

    def on_key(self, letter: str) -> str:
        """What a key of the screen's keyboard writes."""
        return letter

    def update(self, presses: Presses, frame_s: float) -> None:
        was_composing, self.composing = self.composing, presses.composing
        # The letters that are also menu keys only write, and an input method has the keys while it composes.
        if presses.text or self.composing or was_composing:
            self.write(presses.text)
            self.menu.focus = 0
        else:
            super().update(presses, frame_s)

    def handle(self, action: MenuAction) -> Sound | None:
        if action is MenuAction.ERASE:
            self.name = self.name[:-1]
            return Sound.MENU_MOVE
        return super().handle(action)

    def write(self, text: str) -> None:
        printable = "".join(filter(str.isprintable, text))
        self.name = unicodedata.normalize("NFC", self.name + printable)[: self.longest]

    def draw(self, ui: Painter) -> None:
        ui.shade_left(WIDTH)
        ui.heading(self._title)
        canvas, x = ui.canvas, ui.left + 8
        canvas.panel(x, BODY_TOP, WIDTH, 76, faded(BLACK, 0.95))
        width = canvas.text(self.shown(), x + 24, BODY_TOP + 38, 46, room=WIDTH - 60)
        cursor = x + 28 + width
        if self.composing:
            draft = canvas.text(self.composing, cursor, BODY_TOP + 38, 46, AMBER, room=WIDTH - 54 - width)
            canvas.panel(cursor, BODY_TOP + 64, draft, 3, AMBER, slant=0.0)
        elif ui.age_s % 1.0 < 0.6:
            canvas.panel(cursor, BODY_TOP + 18, 4, 40, AMBER)
        points = ui.pointer.window_size[1] / canvas.height  # so that its candidates appear under the name
        pygame.key.set_text_input_rect([round(each * points) for each in (cursor, BODY_TOP, 40, 76)])
        self.menu.draw(ui, x, BODY_TOP + 96, WIDTH)
        prompts = (MenuAction.ACCEPT, "SELECT"), (MenuAction.ERASE, "ERASE"), (MenuAction.BACK, "CANCEL")
        ui.footer(prompts, self.hint)

    def close(self) -> None:
        pygame.key.stop_text_input()

    def _keep(self) -> None:
        self.back()
        self._on_done(self.name.strip())


def name_row(stack: ScreenStack, store: Store, hint: str, unnamed: str = "") -> Row:
    def edit() -> None:
        stack.push(NameEntry(stack, "YOUR NAME", store.settings.name, lambda name: store.set(name=name)))

    row = Field("NAME", lambda: (store.settings.name or unnamed or player_name(store)).upper(), edit, hint)
    row.label_share = 0.3
    return row


class Letters(Row):
    height = 52.0

    def __init__(self, entry: NameEntry, letters: str) -> None:
        super().__init__(letters)
        self._entry = entry

    def press(self) -> bool:
        self._entry.write(self._entry.on_key(self.label[self._entry.column]))
        return True

    def turn(self, step: int) -> bool:
        self._entry.column = (self._entry.column + step) % len(self.label)
        return True

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        pitch = (box.width + 6) / len(self.label)
        for column, letter in enumerate(self.label):
            key = Box(box.x + column * pitch, box.y, pitch - 6, box.height)
            lit = focused and column == self._entry.column
            ui.canvas.panel(*key, AMBER if lit else SLATE)
            shown, size = ("SPACE", 17) if letter == " " else (self._entry.on_key(letter), 32)
            ui.canvas.text(shown, key.x + key.width / 2, key.middle, size, ink_on(lit), Align.CENTRE)
            ui.pointer.spots.append(Spot(key, MenuAction.ACCEPT, partial(self._point_at, column, hover)))

    def _point_at(self, column: int, hover: Hover) -> Sound | None:
        self._entry.column = column
        return hover()
