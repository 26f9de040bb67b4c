"""A message, and what can be done about it."""

from collections.abc import Callable, Sequence
from functools import partial

from game.desktop.stack import ScreenStack
from game.screens.menu_screen import MenuScreen
from game.ui.painter import Painter
from game.ui.rows import Button
from systems.render.overlay.canvas import AMBER, BLACK, faded

WIDTH, PADDING, TEXT_SIZE, MOST_LINES = 760, 40, 25, 13

Answer = tuple[str, Callable[[], object] | None]


class Dialog(MenuScreen):
    """It closes before it acts on the answer. Going back is the last answer."""

    freezes = True

    def __init__(
        self, stack: ScreenStack, title: str, text: str, answers: Sequence[Answer] = (("OK", None),)
    ) -> None:
        rows = [Button(label, partial(self._answer, act)) for label, act in answers]
        super().__init__(stack, rows, across=True)
        self.title, self.text = title, text

    def back(self) -> None:
        self.menu.rows[-1].press()

    def draw(self, ui: Painter) -> None:
        ui.shade()
        canvas, inner = ui.canvas, WIDTH - 2 * PADDING
        lines = [line for part in self.text.split("\n") for line in ui.lines(part, TEXT_SIZE, inner)]
        lines = lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], "…"]
        height = 190 + len(lines) * 30
        x, y = (canvas.width - WIDTH) / 2, (canvas.height - 60 - height) / 2
        canvas.panel(x, y, WIDTH, height, faded(BLACK, 0.94), slant=0.0)
        canvas.panel(x, y, WIDTH, 5, AMBER, slant=0.0)
        canvas.text(self.title, x + PADDING, y + 54, 48, AMBER, room=inner)
        for row, line in enumerate(lines):
            canvas.text(line, x + PADDING, y + 108 + row * 30, TEXT_SIZE, room=inner)
        self.menu.draw(ui, x + PADDING + 8, y + height - 72, min(inner - 8, 260 * len(self.menu.rows)))
        self.draw_footer(ui, back=None)

    def _answer(self, act: Callable[[], object] | None) -> None:
        self.stack.leave(self)
        if act is not None:
            act()


def confirm(stack: ScreenStack, title: str, text: str, yes: Answer, no: str) -> None:
    """Ask before doing something that cannot be undone. The focus starts on `no`."""
    dialog = Dialog(stack, title, text, (yes, (no, None)))
    dialog.menu.focus = 1
    stack.push(dialog)
