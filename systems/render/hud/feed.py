"""Under the standings: who has just unseated whom, and with what."""

from components.race import Rider
from components.view import Hud
from systems.render.hud.icons import draw_icon
from systems.render.hud.style import MARGIN, spoken
from systems.render.overlay.canvas import AMBER, BLACK, GLASS, GREY, RED, WHITE, Canvas
from systems.world import World

ROW_HEIGHT, SHOWN_S = 26, 6.0
TEXT_SIZE, NAME_ROOM, ICON_ROOM = 18, 90, 34


def draw_feed(canvas: Canvas, world: World, bike: int, hud: Hud, top: float) -> None:
    recent = (takedown for at_s, takedown in reversed(hud.feed) if world.time - at_s < SHOWN_S)
    for row, takedown in enumerate(recent):
        by, victim = (world.get(each, Rider).name.upper() for each in (takedown.bike, takedown.victim))
        own = takedown.bike == bike, takedown.victim == bike
        canvas.repeat(_draw_line, top + row * ROW_HEIGHT, by, takedown.blow, victim, *own)


def _draw_line(canvas: Canvas, top: float, by: str, blow: str, victim: str, won: bool, fell: bool) -> None:
    word, middle = spoken(blow).upper(), top + ROW_HEIGHT / 2 - 1
    widths = [min(canvas.measure(text, TEXT_SIZE), NAME_ROOM) for text in (by, victim, word)]
    behind, ink, quiet = (
        (AMBER, BLACK, BLACK) if won else (RED, WHITE, BLACK) if fell else (GLASS, WHITE, GREY)
    )
    canvas.panel(MARGIN, top, sum(widths) + ICON_ROOM + 34, ROW_HEIGHT - 2, behind)
    x = MARGIN + 10 + canvas.text(by, MARGIN + 10, middle, TEXT_SIZE, ink, room=NAME_ROOM)
    draw_icon(canvas, blow, x + ICON_ROOM / 2, middle, 20, ink)
    x += ICON_ROOM + canvas.text(victim, x + ICON_ROOM, middle, TEXT_SIZE, ink, room=NAME_ROOM)
    canvas.text(word, x + 14, middle, TEXT_SIZE, quiet, room=NAME_ROOM)
