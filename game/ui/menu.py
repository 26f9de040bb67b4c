"""A list of rows, one of which has the focus."""

import math
from collections.abc import Sequence
from functools import partial

from components.controls import MenuAction
from components.sound import Sound
from game.ui.painter import Painter
from game.ui.pointer import Box
from game.ui.rows import Row
from systems.render.overlay.canvas import AMBER, FAINT

GAP = 6


class Menu:
    def __init__(self, rows: Sequence[Row], across: bool = False) -> None:
        """`across` lays the rows side by side."""
        self.rows, self.focus = rows, 0
        self.across, self._first = across, 0
        self.pinned = 0  # this many rows at the top never scroll
        self.under_pinned = 0.0  # room for a heading over the others

    @property
    def focused(self) -> Row:
        return self.rows[self.focus]

    def refill(self, rows: Sequence[Row]) -> None:
        """The focus stays on its row's key, if that is still there."""
        keys, key = [row.key for row in rows], self.focused.key if self.rows else None
        self.rows, self.focus = rows, keys.index(key) if key in keys else 0

    def focus_on(self, index: int) -> Sound | None:
        moved, self.focus = index != self.focus, index
        return Sound.MENU_MOVE if moved else None

    def handle(self, action: MenuAction) -> Sound | None:
        down = (action is MenuAction.DOWN) - (action is MenuAction.UP)
        right = (action is MenuAction.RIGHT) - (action is MenuAction.LEFT)
        if step := down or right * self.across:
            return self.focus_on((self.focus + step) % len(self.rows))
        if right:
            return Sound.MENU_MOVE if self.focused.turn(right) else None
        return Sound.MENU_CHOOSE if action is MenuAction.ACCEPT and self.focused.press() else None

    def draw(self, ui: Painter, x: float, y: float, width: float, room: float = math.inf) -> float:
        """It scrolls to fit in `room`. Returns its bottom."""
        if self.across:
            pitch = (width + 3 * GAP) / len(self.rows)
            for index, row in enumerate(self.rows):
                self._draw_row(ui, index, Box(x + index * pitch, y, pitch - 3 * GAP, row.height))
            return y + self.focused.height
        for index in range(self.pinned):
            self._draw_row(ui, index, Box(x, y, width, self.rows[index].height))
            y, room = y + self.rows[index].height + GAP, room - self.rows[index].height - GAP
        y, room = y + self.under_pinned, room - self.under_pinned
        top, shown, count = y, self._in_view(room), len(self.rows) - self.pinned
        for index in shown:
            self._draw_row(ui, index, Box(x, y, width, self.rows[index].height))
            y += self.rows[index].height + GAP
        if len(shown) < count:
            each = (y - GAP - top) / count
            ui.canvas.panel(x + width + 12, top, 4, each * count, FAINT, slant=0.0)
            ui.canvas.panel(
                x + width + 12, top + each * (shown[0] - self.pinned), 4, each * len(shown), AMBER, slant=0.0
            )
        return y

    def _draw_row(self, ui: Painter, index: int, box: Box) -> None:
        self.rows[index].draw(ui, box, index == self.focus, partial(self.focus_on, index))

    def _in_view(self, room: float) -> range:
        heights = [row.height + GAP for row in self.rows[self.pinned :]]
        if sum(heights) <= room:
            return range(self.pinned, len(self.rows))
        count = max(int(room // max(heights)), 1)
        self._first = max(
            min(self._first, self.focus, len(self.rows) - count), self.focus - count + 1, self.pinned
        )
        return range(self._first, min(self._first + count, len(self.rows)))
