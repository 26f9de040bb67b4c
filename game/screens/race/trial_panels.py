"""A track's record and medal times: in the menus, on the HUD and under the results."""

from game.saves.profile import Record
from game.session.headless.medals import Times
from game.ui.art import METALS, draw_medal
from game.ui.painter import SLATE
from game.ui.pointer import Box
from systems.render.hud.style import clock
from systems.render.overlay.canvas import AMBER, GREY, WHITE, Align, Canvas


def draw_medal_times(canvas: Canvas, first_line: Box, times: Times | None, record: Record | None) -> float:
    """A line for each. Returns the bottom."""
    x, y, width, height = first_line
    for metal, ink in METALS.items():
        limit_s, middle = (times or {}).get(metal), y + height / 2
        won = record is not None and limit_s is not None and record.time_s <= limit_s
        canvas.panel(x, y, width, height, SLATE)
        draw_medal(canvas, x + height * 0.8, middle, height * 0.32, metal, won)
        canvas.text(metal.upper(), x + height * 1.4, middle, height * 0.66, ink)
        time = "TIMING…" if times is None else "–" if limit_s is None else clock(limit_s, 1)
        canvas.text(time, x + width - 16, middle, height * 0.68, WHITE if times else GREY, Align.RIGHT)
        y += height * 1.14
    return y


def draw_record(canvas: Canvas, x: float, y: float, width: float, record: Record | None) -> float:
    """Returns the bottom."""
    canvas.panel(x, y, width, 86, SLATE, slant=0.06)
    canvas.text("YOUR RECORD", x + 22, y + 22, 20, GREY)
    canvas.text(record.date[:10] if record else "", x + width - 16, y + 22, 20, GREY, Align.RIGHT)
    time, ink = (clock(record.time_s, 3), AMBER) if record else ("NONE YET", WHITE)
    canvas.text(time, x + 20, y + 57, 46, ink)
    return y + 92
