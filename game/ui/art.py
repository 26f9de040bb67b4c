"""The logo, the trophy, medals and the window's icon."""

from functools import partial

import numpy as np
import pygame

from components.view import Ink
from game.base.paths import FONT, bundled
from systems.render.overlay import stencils
from systems.render.overlay.canvas import AMBER, BLACK, RED, WHITE, Align, Canvas, faded

METALS: dict[str, Ink] = {
    "gold": (1.0, 0.8, 0.2, 1.0),
    "silver": (0.8, 0.84, 0.9, 1.0),
    "bronze": (0.84, 0.52, 0.28, 1.0),
}
# The right half of each part, in a square whose middle is x = 0 and whose side is 100.
TROPHY = (
    ((0, 4), (30, 4), (29, 26), (24, 43), (15, 55), (5, 61), (4, 73), (13, 80), (13, 84), (0, 84)),
    ((28, 11), (46, 11), (45, 28), (37, 42), (21, 50), (23, 44), (33, 37), (39, 27), (40, 17), (28, 17)),
    ((0, 87), (22, 87), (24, 98), (0, 98)),
)


def draw_logo(canvas: Canvas, x: float, y: float, size: float) -> None:
    """`y` is the middle of its letters."""
    k = size / 150
    for depth in range(7, 0, -1):
        canvas.text("RAMPAGE", x + depth * k, y + depth * k, size, BLACK if depth > 5 else RED)
    width = canvas.text("RAMPAGE", x, y, size)
    top = y + 70 * k
    canvas.panel(x - 4 * k, top, width * 0.7, 30 * k, AMBER)
    canvas.text(
        "MOTORCYCLE COMBAT RACING", x + width * 0.35 - 5 * k, top + 15 * k, 25 * k, BLACK, Align.CENTRE
    )
    left = x + width * 0.7
    for share, ink in (0.12, RED), (0.07, RED), (0.04, RED), (0.02, WHITE):
        canvas.panel(left + 2 * k, top, width * share, 30 * k, ink)
        left += width * share + 6 * k


def draw_trophy(canvas: Canvas, x: float, y: float, size: float, ink: Ink) -> None:
    """Centred on the point."""

    def half(side: int, scale: float) -> np.ndarray:
        parts = [(np.multiply(part, (side, 1)) + np.array((50, 0))) * size / 100 for part in TROPHY]
        return stencils.fill(parts, (size, size), scale)

    shaded = ink[0] * 0.8, ink[1] * 0.76, ink[2] * 0.7, ink[3]
    for side, tint in (-1, ink), (1, shaded):
        canvas.stencil(("trophy", side), x - size / 2, y - size / 2, size, tint, partial(half, side))


def draw_medal(canvas: Canvas, x: float, y: float, radius: float, metal: str, won: bool = True) -> None:
    ink = METALS[metal]
    if won:
        canvas.disc(x, y, radius, ink)
        canvas.arc(x, y, radius * 0.72, radius * 0.12, (-360, 360), faded(BLACK, 0.45))
    else:
        canvas.arc(x, y, radius, 2.0, (-360, 360), ink)


def window_icon() -> pygame.Surface:
    pygame.font.init()
    icon = pygame.Surface((128, 128), pygame.SRCALPHA)
    pygame.draw.rect(icon, (16, 18, 26), icon.get_rect(), border_radius=26)
    font = pygame.font.Font(bundled("data") / FONT, 140)
    for offset, colour in (7, (250, 60, 46)), (0, (255, 194, 36)):
        letter = font.render(" R ", True, colour)
        icon.blit(letter, letter.get_rect(center=(58 + offset, 54 + offset)))
    return icon
