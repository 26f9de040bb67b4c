"""Riders in order, with columns of figures."""

from collections.abc import Sequence
from typing import NamedTuple

from components.view import Ink, ViewRules
from game.base import tuning
from game.ui.painter import SLATE
from systems.render.hud.style import inks_of
from systems.render.overlay.canvas import AMBER, BLACK, GREY, RED, WHITE, Align, Canvas

ROW_HEIGHT = 42


class TableRow(NamedTuple):
    place: int
    name: str
    livery: int
    cells: Sequence[str]
    is_player: bool
    dimmed: bool = False
    flag: str = ""  # after the name
    flag_ink: Ink = RED


def draw_table(
    canvas: Canvas,
    x: float,
    y: float,
    width: float,
    columns: Sequence[tuple[str, float]],
    lines: Sequence[TableRow],
) -> float:
    """Each column has a title and a width. Returns the bottom."""
    rights = [x + width - 22 - sum(wide for _, wide in columns[index + 1 :]) for index in range(len(columns))]
    for (title, wide), right in zip(columns, rights, strict=True):
        canvas.shout(title, right, y + 8, 18, WHITE, Align.RIGHT, room=wide - 10)
    y, name_room = y + 24, rights[0] - columns[0][1] - x - 90
    for line in lines:
        ink, middle = BLACK if line.is_player else GREY if line.dimmed else WHITE, y + ROW_HEIGHT / 2 - 2
        canvas.panel(x, y, width, ROW_HEIGHT - 4, AMBER if line.is_player else SLATE)
        canvas.text(str(line.place), x + 30, middle, 27, ink, Align.CENTRE)
        for offset, stripe in zip(
            (58, 66), inks_of(tuning.load("view", ViewRules), line.livery), strict=True
        ):
            canvas.panel(x + offset, y + 7, 8, ROW_HEIGHT - 18, stripe)
        room = name_room - (canvas.measure(line.flag, 19) + 36 if line.flag else 0)
        after = x + 106 + canvas.text(line.name.upper(), x + 90, middle, 27, ink, room=room)
        if line.flag:
            canvas.panel(after, middle - 12, canvas.measure(line.flag, 19) + 20, 24, line.flag_ink)
            canvas.text(line.flag, after + 9, middle, 19, WHITE if line.flag_ink == RED else BLACK)
        for cell, (_, wide), right in zip(line.cells, columns, rights, strict=True):
            canvas.text(cell, right, middle, 25, ink, Align.RIGHT, room=wide - 10)
        y += ROW_HEIGHT
    return y
