"""A row that turns a menu's pages."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from components.controls import MenuAction
from components.sound import Sound
from game.ui.menu import Menu
from game.ui.painter import SLATE, Painter
from game.ui.pointer import Box, Spot
from game.ui.rows import Hover, Picker
from systems.render.overlay.canvas import AMBER, BLACK, WHITE, Align

T = TypeVar("T")


class Tabs(Picker[T]):
    height = 54.0

    def __init__(
        self,
        label: str,
        pages: Mapping[T, str],
        read: Callable[[], T],
        write: Callable[[T], object],
        menu: Menu,
    ) -> None:
        super().__init__(label, pages, read, write)
        self._menu = menu

    def page(self, action: MenuAction) -> Sound | None:
        """The shoulder buttons turn the page from any row."""
        step = (action is MenuAction.NEXT) - (action is MenuAction.PREVIOUS)
        return Sound.MENU_MOVE if step and self.turn(step) else None

    def press(self) -> bool:
        self._menu.focus = 1
        return True

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        pitch = (box.width + 5) / len(self._choices)
        for index, (page, words) in enumerate(self._choices.items()):
            tab, is_open = Box(box.x + index * pitch, box.y, pitch - 5, 44), page == self._read()
            ui.canvas.panel(*tab, (AMBER if focused else WHITE) if is_open else SLATE)
            ui.canvas.text(
                words, tab.x + tab.width / 2, tab.middle, 26, BLACK if is_open else WHITE, Align.CENTRE
            )
            ui.pointer.spots.append(Spot(tab, partial(self._open, page), hover))

    def _open(self, page: T, across: float) -> Sound:
        self._write(page)
        return Sound.MENU_MOVE
