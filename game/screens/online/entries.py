"""Entering an address or a password, which may also be pasted."""

from collections.abc import Callable

import pygame

from game.base.limits import MAX_PASSWORD
from game.desktop.stack import ScreenStack
from game.screens.settings.name_entry import NameEntry
from game.ui.clipboard import pasted
from game.ui.rows import Button, Picker, Row

PASTING_KEYS = pygame.KMOD_CTRL | pygame.KMOD_GUI


def masked(password: str) -> str:
    return "•" * len(password)


class PastingEntry(NameEntry):
    def more_rows(self) -> list[Row]:
        return [Button("PASTE", self._paste)]

    def takes(self, event: pygame.event.Event) -> bool:
        is_paste = event.type == pygame.KEYDOWN and event.mod & PASTING_KEYS and event.key == pygame.K_v
        if is_paste:
            self._paste()
        return bool(is_paste)

    def _paste(self) -> None:
        if text := pasted():
            self.name, self.menu.focus = "", 0
            self.write(text)
        else:
            self.stack.notices.mention("There is no text on the clipboard.")


class PlaceEntry(PastingEntry):
    longest, marks = 100, "-.:_"
    hint = "A join code, or an address such as 192.168.1.20. Type it, paste it, or pick the letters."


class PasswordEntry(PastingEntry):
    longest, marks = MAX_PASSWORD, "-.! "
    hint = "Type it, paste it, or pick the letters. Capitals count."

    def __init__(self, stack: ScreenStack, password: str, keep: Callable[[str], object]) -> None:
        self._in_capitals = False
        super().__init__(stack, "PASSWORD", password, keep)

    def more_rows(self) -> list[Row]:
        case = Picker("CAPITALS", {False: "OFF", True: "ON"}, lambda: self._in_capitals, self._shift)
        return [*super().more_rows(), case]

    def shown(self) -> str:
        return masked(self.name)

    def on_key(self, letter: str) -> str:
        return letter if self._in_capitals else letter.lower()

    def _shift(self, in_capitals: bool) -> None:
        self._in_capitals = in_capitals
