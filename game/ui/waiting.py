"""The parts of a page that is shown while the player waits."""

from collections.abc import Callable

from game.ui.art import draw_logo
from game.ui.painter import SLATE, Painter
from systems.render.overlay.canvas import AMBER, WHITE, faded

CELLS = 40  # of the bar
STATUS_Y, BAR_Y = 550, 572


def draw_backdrop(ui: Painter) -> None:
    """Drawn at once, so that it does not slide in with the page."""
    ui.canvas.panel(0, 0, ui.canvas.width, ui.canvas.height, SLATE, slant=0.0)
    ui.canvas.end()


def draw_title_and_logo(ui: Painter, title: str) -> None:
    ui.heading(title)
    draw_logo(ui.canvas, ui.canvas.width / 2 - 250, 290, 150)


def draw_bar(ui: Painter, is_lit: Callable[[int], bool]) -> None:
    """`is_lit` is given each cell's number."""
    width = ui.right - ui.left
    for cell in range(CELLS):
        ink = AMBER if is_lit(cell) else faded(WHITE, 0.12)
        ui.canvas.panel(ui.left + cell * width / CELLS, BAR_Y, width / CELLS - 4, 16, ink, slant=0.4)
