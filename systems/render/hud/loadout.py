"""Beside the dial: the rider's own weapon and guard."""

from components.combat import Guard, Stagger, Weapon
from components.view import Ink
from systems.render.hud.dials import RADIUS
from systems.render.hud.icons import SHIELD, draw_icon
from systems.render.hud.style import MARGIN, spoken
from systems.render.overlay.canvas import BLACK, CYAN, GLASS, GREY, RED, WHITE, Align, Canvas
from systems.world import World

WIDTH, HEIGHT = 58, 62


def draw_loadout(canvas: Canvas, world: World, bike: int) -> None:
    weapon = world.get(bike, Weapon).name
    canvas.repeat(_draw_slot, 1, weapon, spoken(weapon).upper(), WHITE, GLASS)
    canvas.repeat(_draw_slot, 2, SHIELD, *_guard(world, bike))


def _guard(world: World, bike: int) -> tuple[str, Ink, Ink]:
    """A word, its colour, and the colour behind it."""
    guard = world.get(bike, Guard)
    if world.tick < world.get(bike, Stagger).reeling_until_tick:
        return "OPEN", WHITE, RED
    if not guard.up:
        return "GUARD", GREY, GLASS
    return ("PARRY", BLACK, WHITE) if world.tick <= guard.parry_until_tick else ("GUARD", BLACK, CYAN)


def _draw_slot(canvas: Canvas, column: int, icon: str, word: str, ink: Ink, behind: Ink) -> None:
    left = canvas.width - MARGIN - 2 * RADIUS - 10 - column * (WIDTH + 4)
    top = canvas.height - MARGIN + 2 - HEIGHT
    canvas.panel(left, top, WIDTH, HEIGHT, behind)
    draw_icon(canvas, icon, left + WIDTH / 2 + 1, top + 23, 34, ink)
    canvas.text(word, left + WIDTH / 2 - 3, top + HEIGHT - 11, 16, ink, Align.CENTRE, room=WIDTH - 6)
