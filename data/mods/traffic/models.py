"""The shapes. Each is centred on its origin, faces -Z, and fills the hitbox that traffic.toml gives it."""

from dataclasses import replace

from game.api import Ball, Box, Hull, Rod, Slab

Parts = list[Box | Ball | Rod | Hull | Slab]

TYRE, TRIM, GLASS, STEEL = (22, 22, 26), (40, 42, 48), (26, 40, 58), (196, 200, 206)
WHITE, PLATE = (232, 230, 222), (240, 226, 160)
HEADLAMP, TAIL_LAMP, AMBER = (255, 240, 205), (230, 22, 14), (255, 150, 20)
BRAKING, BRAKE_LAMP = " braking", (255, 70, 50)  # after the name of a model whose brake lights are on
PAINT_GLOSS, GLASS_GLOSS = 0.45, 0.8
PROUD = 0.02  # glass and trim stand this far out of the bodywork


def axle(z: float, side: float, radius: float) -> Parts:
    """A pair of wheels in dark arches, on a body whose sides are this far out."""
    arch = radius * 1.24
    corners = (-1, -0.3), (-0.92, 0.4), (-0.45, 0.92), (0.45, 0.92), (0.92, 0.4), (1, -0.3)
    outer = side + 2 * PROUD
    return [
        Slab(
            [(z + along * arch, radius + up * arch, side + PROUD / 2) for along, up in corners], colour=TRIM
        ),
        Rod((side - radius * 0.7, radius, z), (outer, radius, z), radius, colour=TYRE, mirrored=True),
        Rod(
            (side, radius, z),
            (outer + PROUD, radius, z),
            radius * 0.6,
            colour=STEEL,
            gloss=0.5,
            mirrored=True,
        ),
    ]


def cabin(
    foot: tuple[float, float],
    roof: tuple[float, float],
    low: float,
    high: float,
    side: float,
    *pillars: float,
) -> Parts:
    """Glazed all round. `foot` and `roof` are where it begins and ends at the waist and at the top."""

    def at(end: int, share: float, back: float = 0.0, out: float = 0.0) -> tuple[float, float, float]:
        z = foot[end] + (roof[end] - foot[end]) * share
        return z + back, low + (high - low) * share, side - 0.28 * (high - low) * share + out

    def outline(bottom: float, top: float, longer: float, wider: float) -> list[tuple[float, float, float]]:
        corners = (0, bottom, -longer), (0, top, -longer), (1, top, longer), (1, bottom, longer)
        return [at(end, share, back, wider) for end, share, back in corners]

    crown = [
        (roof[0] + 0.25, high + 0.04, at(0, 1)[2] - 0.03),
        (roof[1] - 0.25, high + 0.04, at(0, 1)[2] - 0.03),
    ]
    return [
        Slab([at(0, -0.1), at(0, 1), *crown, at(1, 1), at(1, -0.1)], gloss=PAINT_GLOSS),
        Slab(outline(0.14, 0.9, 2 * PROUD, -0.08), colour=GLASS, gloss=GLASS_GLOSS),
        Slab(outline(0.12, 0.88, -0.14, PROUD / 2), colour=GLASS, gloss=GLASS_GLOSS),
        *(
            Slab(
                [
                    (z + dz, *at(0, share, out=PROUD)[1:])
                    for dz, share in ((0, 0), (0, 0.9), (0.1, 0.9), (0.1, 0))
                ]
            )
            for z in pillars
        ),
        Box((0.16, 0.11, 0.08), (side + 0.08, low + 0.1, foot[0] + 0.4), colour=TRIM, mirrored=True),
    ]


def front(z: float, side: float, lamp_y: float, bumper_y: float) -> Parts:
    return [
        Box(
            (0.36, 0.15, 0.1),
            (side - 0.26, lamp_y, z),
            colour=HEADLAMP,
            glows=True,
            halo_m=0.5,
            mirrored=True,
        ),
        Box((2 * side - 1.0, 0.17, 0.08), (0, lamp_y - 0.02, z), colour=TYRE),
        Box((2 * side + PROUD, 0.18, 0.3), (0, bumper_y, z + 0.08), colour=TRIM),
        Box((0.46, 0.11, 0.04), (0, bumper_y, z - 0.07), colour=WHITE),
    ]


def rear(
    z: float, side: float, lamp_y: float, bumper_y: float, lamp: tuple[float, float] = (0.42, 0.14)
) -> Parts:
    x = side - lamp[0] / 2 - 0.05
    return [
        Box((*lamp, 0.1), (x, lamp_y, z), colour=TAIL_LAMP, glows=True, halo_m=0.36, mirrored=True),
        Box((2 * side + PROUD, 0.18, 0.3), (0, bumper_y, z - 0.08), colour=TRIM),
        Box((0.46, 0.12, 0.08), (0, bumper_y + 0.21, z), colour=PLATE),
    ]


def body(
    nose: float, tail: float, side: float, sill: float, bonnet: float, waist: float, scuttle: float
) -> Parts:
    """All that is below the windows: it rises from `bonnet` high at the nose to `waist` at `scuttle`."""
    sections = [
        (nose, sill + 0.08, bonnet - 0.03, side - 0.08),
        (nose + 0.25, sill, bonnet + 0.04, side - 0.01),
        (scuttle, sill, waist + 0.02, side),
        (tail - 0.25, sill, waist + 0.03, side),
        (tail, sill + 0.1, waist - 0.03, side - 0.06),
    ]
    return [Hull(sections, 9, gloss=PAINT_GLOSS)]


def side_windows(first: float, length: float, count: int, low: float, high: float, side: float) -> Parts:
    size = 2 * side + PROUD, high - low, length - 0.12
    middles = (first + length * (index + 0.5) for index in range(count))
    return [Box(size, (0, (low + high) / 2, z), colour=GLASS, gloss=GLASS_GLOSS) for z in middles]


def marker_lamps(x: float, y: float, z: float) -> Parts:
    return [Box((0.14, 0.07, 0.08), (x, y, z), colour=AMBER, glows=True, halo_m=0.16, mirrored=True)]


SALOON = [
    *body(-2.2, 2.2, 0.88, 0.22, 0.76, 0.92, -0.95),
    *cabin((-1.0, 1.6), (-0.3, 0.95), 0.92, 1.4, 0.8, 0.28),
    *front(-2.18, 0.82, 0.62, 0.36),
    *rear(2.18, 0.83, 0.75, 0.38),
    *axle(-1.38, 0.88, 0.33),
    *axle(1.32, 0.88, 0.33),
]
HATCHBACK = [
    *body(-1.85, 1.85, 0.83, 0.2, 0.76, 0.94, -0.9),
    *cabin((-1.0, 1.8), (-0.3, 1.42), 0.94, 1.46, 0.76, 0.45),
    Box((1.2, 0.04, 0.3), (0, 1.47, 1.48), colour=TRIM),
    *front(-1.83, 0.77, 0.63, 0.34),
    *rear(1.83, 0.78, 0.76, 0.36, lamp=(0.24, 0.22)),
    *axle(-1.15, 0.83, 0.31),
    *axle(1.2, 0.83, 0.31),
]
PICKUP = [
    *body(-2.55, 2.55, 0.95, 0.36, 1.06, 1.18, -1.2),
    *cabin((-1.25, 0.65), (-0.7, 0.55), 1.18, 1.78, 0.87),
    Box((1.56, 0.04, 1.6), (0, 1.2, 1.55), colour=TRIM),
    Box((0.8, 0.42, 0.8), (-0.3, 1.4, 1.3), colour=(176, 130, 78)),
    Rod((0.45, 1.2, 1.85), (0.45, 1.66, 1.85), 0.26, colour=(60, 100, 130)),
    *front(-2.53, 0.89, 0.88, 0.52),
    *rear(2.53, 0.9, 0.92, 0.52, lamp=(0.18, 0.3)),
    *axle(-1.65, 0.95, 0.41),
    *axle(1.5, 0.95, 0.41),
]
VAN = [
    *body(-2.55, 2.55, 0.98, 0.26, 0.98, 1.25, -1.7),
    *cabin((-1.8, -0.1), (-1.15, -0.1), 1.25, 2.0, 0.93),
    Slab(
        [
            (-0.3, 1.0, 0.96),
            (-0.3, 1.95, 0.9),
            (-1.1, 2.0, 0.74),
            (-0.6, 2.28, 0.8),
            (2.45, 2.28, 0.84),
            (2.54, 1.0, 0.96),
        ],
        gloss=PAINT_GLOSS,
    ),
    Box((0.62, 0.5, 0.1), (0.39, 1.72, 2.47), colour=GLASS, gloss=GLASS_GLOSS, mirrored=True),
    Box((0.03, 1.3, 0.08), (0, 1.4, 2.52), colour=TRIM),
    Box((1.98, 0.12, 2.9), (0, 0.95, 0.6), colour=WHITE),
    *front(-2.53, 0.92, 0.82, 0.42),
    *rear(2.53, 0.93, 0.96, 0.42, lamp=(0.17, 0.4)),
    *axle(-1.7, 0.98, 0.36),
    *axle(1.5, 0.98, 0.36),
]
TRUCK = [
    *body(-3.95, -1.95, 1.15, 0.45, 1.66, 1.7, -3.6),
    *cabin((-3.88, -2.05), (-3.6, -2.05), 1.68, 2.65, 1.1, -2.75),
    Slab([(-3.35, 2.66, 0.75), (-2.1, 3.3, 1.0), (-2.1, 2.66, 0.85)], gloss=PAINT_GLOSS),
    Box((1.3, 0.42, 0.06), (0, 1.32, -3.95), colour=TRIM),
    Box((2.4, 2.3, 5.8), (0, 2.25, 1.05), colour=WHITE),
    Box((2.4 + PROUD, 0.55, 5.8 + PROUD), (0, 1.75, 1.05)),
    Box((2.4 + PROUD, 0.1, 5.8 + PROUD), (0, 2.2, 1.05)),
    *(Box((0.05, 2.2, 0.06), (x, 2.25, 3.96), colour=(130, 134, 140)) for x in (-0.45, 0, 0.45)),
    Box((1.9, 0.55, 6.4), (0, 0.83, 0.72), colour=TRIM),
    Rod((0.85, 0.7, -1.6), (0.85, 0.7, -0.2), 0.3, colour=STEEL, gloss=0.6, mirrored=True),
    *front(-3.93, 1.1, 0.92, 0.55),
    *rear(3.93, 1.15, 0.92, 0.58),
    *marker_lamps(1.05, 3.3, -1.86),
    *marker_lamps(1.05, 3.3, 3.95),
    *axle(-2.85, 1.15, 0.5),
    *axle(1.5, 1.15, 0.5),
    *axle(2.65, 1.15, 0.5),
]
COACH = [
    Box((2.36, 1.3, 9.5), (0, 1.03, 0), gloss=PAINT_GLOSS),
    Slab(
        [
            (-4.75, 1.68, 1.18),
            (-4.55, 2.85, 1.18),
            (-4.2, 3.02, 1.1),
            (4.5, 3.02, 1.1),
            (4.72, 2.85, 1.18),
            (4.75, 1.68, 1.18),
        ],
        colour=WHITE,
        gloss=PAINT_GLOSS,
    ),
    Slab(
        [(-4.79, 1.55, 1.08), (-4.6, 2.75, 1.08), (4.76, 2.7, 1.0), (4.78, 2.0, 1.0)],
        colour=GLASS,
        gloss=GLASS_GLOSS,
    ),
    *side_windows(-4.45, 1.48, 6, 1.85, 2.68, 1.19),
    Box((2.36 + PROUD, 0.1, 9.5 + PROUD), (0, 1.42, 0), colour=WHITE),
    Box((1.4, 0.14, 2.2), (0, 3.05, 1.0), colour=STEEL),
    Box((1.3, 0.4, 0.06), (0, 1.1, 4.75), colour=TRIM),
    *front(-4.73, 1.17, 0.9, 0.5),
    *rear(4.73, 1.17, 1.02, 0.5, lamp=(0.22, 0.46)),
    *marker_lamps(0.95, 2.86, -4.53),
    *marker_lamps(0.95, 2.84, 4.72),
    *axle(-2.9, 1.18, 0.48),
    *axle(2.6, 1.18, 0.48),
]


def with_brake_lights(parts: Parts) -> Parts:
    return [
        replace(part, size=(part.size[0] + 0.04, part.size[1] + 0.08, 0.12), colour=BRAKE_LAMP, halo_m=1.1)
        if isinstance(part, Box) and part.colour == TAIL_LAMP and part.halo_m
        else part
        for part in parts
    ]


MODELS = {
    "saloon": SALOON,
    "hatchback": HATCHBACK,
    "pickup": PICKUP,
    "van": VAN,
    "truck": TRUCK,
    "coach": COACH,
}
