"""An objective, at the top of the HUD."""

from game.ui.painter import Painter
from systems.render.hud.style import MARGIN
from systems.render.overlay.canvas import AMBER, GLASS, GREEN, GREY, Align

WIDTH, HEIGHT = 300, 34


def draw_goal(ui: Painter, title: str, words: str, is_met: bool) -> float:
    """Returns its bottom."""
    canvas, x, y = ui.canvas, (ui.canvas.width - WIDTH) / 2, MARGIN - 14
    canvas.panel(x, y, WIDTH, HEIGHT, GLASS)
    taken = canvas.text(words, x + WIDTH - 14, y + HEIGHT / 2, 25, GREEN if is_met else AMBER, Align.RIGHT)
    canvas.text(title, x + 16, y + HEIGHT / 2, 19, GREY, room=WIDTH - 40 - taken)
    return y + HEIGHT
