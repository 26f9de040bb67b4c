"""The strip of cards from which a track is picked."""

from collections.abc import Callable
from functools import partial

from components.sound import Sound
from game.ui.menu import Menu
from game.ui.painter import Painter
from game.ui.pointer import Box, Spot
from game.ui.rows import Hover, Row
from systems.render.overlay.canvas import AMBER, BLACK, WHITE, faded

LEAST_CARD = 260


class TrackCards(Row):
    height = 216.0

    def __init__(
        self, menu: Menu, draw_card: Callable[[Painter, Box, str], None], choose: Callable[[str], None]
    ) -> None:
        super().__init__(
            "TRACK",
            "Drop a GPX, FIT or other road file, or an OpenStreetMap export, on the window to add a road.",
        )
        self.names: list[str] = []
        self.chosen, self._first, self._menu, self._draw_card, self._choose = "", 0, menu, draw_card, choose

    def press(self) -> bool:
        self._menu.focus = 1
        return True

    def turn(self, step: int) -> bool:
        self._choose(self.names[(self.names.index(self.chosen) + step) % len(self.names)])
        return True

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        canvas = ui.canvas
        count, at = int((ui.right - ui.left) // LEAST_CARD), self.names.index(self.chosen)
        self._first = max(min(self._first, at, len(self.names) - count), at - count + 1, 0)
        pitch = (ui.right - ui.left + 18) / count
        for column, name in enumerate(self.names[self._first : self._first + count]):
            card = Box(ui.left + column * pitch, box.y, pitch - 18, box.height - 16)
            if name == self.chosen:
                border = Box(card.x - 5, card.y - 5, card.width + 10, card.height + 10)
                canvas.panel(*border, AMBER if focused else WHITE, slant=0.0)
            self._draw_card(ui, card, name)
            if name != self.chosen:
                canvas.panel(*card, faded(BLACK, 0.35), slant=0.0)
            ui.pointer.spots.append(Spot(card, partial(self._click_card, name), hover))
        if len(self.names) > count:
            for step, arrow, x in (-1, "‹", ui.left - 26), (1, "›", ui.right + 24):  # noqa: RUF001
                canvas.shout(arrow, x, box.y + 92, 72, AMBER if focused else WHITE)
                turn = partial(self._click_arrow, step)
                ui.pointer.spots.append(Spot(Box(x - 20, box.y, 40, box.height - 16), turn, hover))

    def _click_card(self, name: str, across: float) -> Sound:
        self._choose(name)
        return Sound.MENU_MOVE

    def _click_arrow(self, step: int, across: float) -> Sound:
        self.turn(step)
        return Sound.MENU_MOVE
