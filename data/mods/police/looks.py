"""The lamps and panniers, the siren, and the HUD's gauge."""

from itertools import product
from math import cos, sin, tanh, tau

from game.api import App, Ball, Box, Look, Noise, Pen, Rod, World

from .state import Heat, Held, Officer, lead_m

LAMP_AT, LAMP_OFF, FLASHES = (0.0, 0.76, 0.85), "police lamp", ("police lamp red", "police lamp blue")
RED, BLUE, STEEL, GREY, WHITE = (
    (255, 30, 24),
    (40, 110, 255),
    (190, 194, 202),
    (160, 168, 184),
    (255, 255, 255),
)
YELLOW, NAVY = (226, 255, 16), (14, 40, 170)
PANNIER, PANNIER_AT = (0.25, 0.32, 0.48), (0.3, -0.1, -0.08)
FLASH_HZ, SIREN_S, SIREN_HZ, SWEEP_HZ = 5.0, 1.0, 900, 260
GAUGE_WIDTH, GAUGE_TOP = 170, 150


def add_art(app: App) -> None:
    mast = [
        Rod((0.0, 0.0, 0.0), (0.0, 0.5, 0.05), 0.02, colour=STEEL),
        Box((0.56, 0.05, 0.1), (0.0, 0.5, 0.05), colour=STEEL),
    ]
    for name, lit in zip((LAMP_OFF, *FLASHES), (None, RED, BLUE), strict=True):
        lamps = [
            Ball(
                (0.2, 0.17, 0.2),
                (x, 0.59, z),
                colour=colour,
                glows=colour == lit,
                halo_m=0.9 * (colour == lit),
            )
            for x, colour in ((-0.18, RED), (0.18, BLUE))
            for z in (0.05, -0.01)  # one for each end, from which alone a glare is seen
        ]
        app.add_model(name, [*mast, *lamps, *_panniers()])
    app.make_sound("siren", _siren, SIREN_S)


def _panniers() -> list[Box]:
    """Chequered, and as wide as no racer is."""
    (wide, high, long), (x, y, z) = PANNIER, PANNIER_AT
    return [
        Box(
            (wide / 2, high / 2, long / 3),
            (x + (column - 0.5) * wide / 2, y + (row - 0.5) * high / 2, z + (rank - 1) * long / 3),
            colour=(YELLOW, NAVY)[(column + row + rank) % 2],
            glows=(column + row + rank) % 2 == 0,  # reflective, so that it shows at night
            mirrored=True,
        )
        for column, row, rank in product(range(2), range(2), range(3))
    ]


def _siren(time_s: float) -> float:
    """Two sweeps up and down, and a whole number of cycles."""
    cycles = SIREN_HZ * time_s + SWEEP_HZ * cos(2 * tau * time_s) / (2 * tau)
    return 0.45 * tanh(2.0 * sin(tau * cycles))


def flash(world: World, dt: float) -> None:
    for _, officer in world.query(Officer):
        lit = FLASHES[int(world.time * FLASH_HZ) % 2]
        world.get(officer.lamp, Look).model = lit if officer.is_chasing else LAMP_OFF
        world.get(officer.lamp, Noise).volume = float(officer.is_chasing)


def draw(world: World, pen: Pen) -> None:
    heat, x = world.get(pen.bike, Heat), pen.width - GAUGE_WIDTH - 24
    leads_m = [
        lead_m(world, bike, pen.bike)
        for bike, officer in world.query(Officer)
        if officer.is_chasing and officer.quarry == pen.bike
    ]
    words, colour = ("WANTED", RED) if heat.value >= 1.0 else ("HEAT", GREY)
    if held := world.find(pen.bike, Held):
        words, colour = f"HELD  {held.left_s:.1f}", RED
    elif leads_m:
        nearest_m = min(leads_m, key=abs)
        words = f"POLICE {abs(nearest_m):.0f} M {'AHEAD' if nearest_m > 0.0 else 'BEHIND'}"
        colour = (RED, BLUE)[int(world.time * 2) % 2]
    pen.box(x, GAUGE_TOP, GAUGE_WIDTH, 42)
    pen.text(words, x + 14, GAUGE_TOP + 14, 17, WHITE)
    pen.bar(x + 10, GAUGE_TOP + 27, GAUGE_WIDTH - 24, 8, 1.0 if leads_m else min(heat.value, 1.0), colour)
