"""Towers, shops and houses."""

import numpy as np

from components.theme import Colour
from systems.render.models.mesh import Mesh, Paint, merge
from systems.render.models.palette import DARK, GLASS, IRON, LAMPLIGHT, RED, STONE, TILE, TIMBER, WHITE
from systems.render.models.shapes import block, box, extrude, lathe, panel, rectangle

FLOOR_M = 3.2  # as in prop.frag
CLADDING, PODIUM = (88, 94, 132), (64, 64, 88)
SHOP_LIGHTS = ((214, 150, 90), (70, 150, 176), (190, 128, 84), (176, 78, 140))


def walls(half_m: float, y: float, height_m: float) -> Mesh:
    return rectangle(-half_m, y, 2 * half_m, height_m).moved((0, 0, half_m)).fourfold()


def storeys(half_m: float, first: int, last: int, colour: Colour = CLADDING) -> Mesh:
    sides = walls(half_m, first * FLOOR_M, (last - first) * FLOOR_M)
    roof = block(0, 0, 2 * half_m + 0.5, 2 * half_m + 0.5, last * FLOOR_M + 0.7, last * FLOOR_M)
    return merge(sides.painted(colour, Paint.WINDOWS), roof.painted(PODIUM))


def tower(near: bool) -> Mesh:
    parts = [storeys(10, -3, 14), walls(10.4, 14 * FLOOR_M - 0.2, 0.7).painted(paint=Paint.NEON)]
    return merge(parts, block(2, -2, 9, 8, 49.5, 45).painted(PODIUM))


def stepped_tower(near: bool) -> Mesh:
    colour = (112, 96, 128)
    tiers = [storeys(10, -3, 9, colour), storeys(8, 9, 18, colour), storeys(4, 18, 22, colour)]
    spire = lathe([(0.6, 22 * FLOOR_M), (0.0, 86.0)], 4).painted(paint=Paint.NEON)
    return merge(tiers, spire, walls(8.4, 18 * FLOOR_M - 0.2, 0.6).painted(paint=Paint.NEON))


def slim_tower(near: bool) -> Mesh:
    fins = block(8.1, 8.1, 0.5, 0.5, 20 * FLOOR_M, 10.0).fourfold().painted(paint=Paint.NEON)
    return merge(storeys(10, -3, 3, PODIUM), storeys(8, 3, 20, (62, 84, 120)), fins)


def _glyphs(seed: int) -> Mesh:
    """A column of five made-up characters, each a metre square, that faces +Z."""
    strokes = [(0, 0, 1, 0.16), (0, 0.42, 1, 0.16), (0, 0.84, 1, 0.16), (0, 0, 0.16, 1), (0.42, 0, 0.16, 1)]
    strokes += [(0.84, 0, 0.16, 1)]
    random = np.random.default_rng(seed)
    return merge(
        rectangle(*strokes[stroke]).moved((-0.5, 1.45 * place, 0))
        for place in range(5)
        for stroke in random.choice(len(strokes), 3, replace=False)
    )


def _shopfront(floors: int, colour: Colour, near: bool) -> list[Mesh]:
    """It faces +X."""
    parts = [storeys(8, 1, floors, colour), block(0, 0, 16, 16, FLOOR_M).painted(PODIUM)]
    parts += [walls(8.3, FLOOR_M, 0.3).painted(paint=Paint.NEON)]
    if near:
        lefts = np.roll((-7.1, -3.7, 0.8, 4.2), floors)
        parts += [_display(x, light).fourfold() for x, light in zip(lefts, SHOP_LIGHTS, strict=True)]
    return parts


def _display(left_m: float, light: Colour) -> Mesh:
    """A shop window, with mullions and goods against its light."""
    pane = rectangle(0, 0.5, 2.9, 2.2).painted(light, Paint.GLOWING)
    shapes = [(0.93, 0.5, 0.08, 2.2), (1.9, 0.5, 0.08, 2.2), (0, 2.15, 2.9, 0.08), (0.2, 0.5, 0.5, 0.9)]
    shapes += [(1.25, 0.5, 0.35, 1.3), (2.15, 0.5, 0.6, 0.55)]
    against = merge(rectangle(*shape) for shape in shapes).painted(DARK).moved((0, 0, 0.06))
    return merge(pane, against).moved((left_m, 0, 8.06))


def shop(near: bool) -> Mesh:
    """With a tall sign that juts out over the pavement."""
    column = _glyphs(seed=3).scaled(1.3, 1.3, 1).moved((0, 0.7, 0))
    sign = merge(_neon_sign(column, 2.4, 10.2, 0.14, 0.22), block(0, 0, 2.5, 0.3, 10.3, -0.1).painted(DARK))
    return merge(_shopfront(5, (116, 92, 112), near), sign.moved((9.3, 4.4, 5.0)))


def arcade(near: bool) -> Mesh:
    """With a sign on its roof."""
    row = _glyphs(seed=8).transformed([(0, -1.7, 0), (1.7, 0, 0), (0, 0, 1)]).moved((-5.8, 1.9, 0))
    sign = merge(_neon_sign(row, 14.0, 3.8, 0.2, 0.27), block(0, 0, 14.2, 0.4, 3.9, -1.0).painted(DARK))
    return merge(_shopfront(3, (78, 100, 124), near), sign.turned(90).moved((6.5, 11.0, 0)))


def offices(near: bool) -> Mesh:
    tank = block(-3, 2, 5, 6, 25.5, 22).painted(IRON)
    beacon = box((-3, 26, 2), (0.5, 0.5, 0.5)).painted(RED, Paint.GLOWING)
    return merge(_shopfront(7, CLADDING, near), tank, beacon)


def _neon_sign(glyphs: Mesh, width_m: float, height_m: float, line_m: float, out_m: float) -> Mesh:
    """Framed, on both sides of a board."""
    left = -width_m / 2
    rails = [rectangle(left, y, width_m, line_m) for y in (0, height_m - line_m)]
    stiles = [rectangle(x, line_m, line_m, height_m - 2 * line_m) for x in (left, -left - line_m)]
    face = merge(glyphs, rails, stiles).moved((0, 0, out_m))
    return merge(face, face.turned(180)).painted(paint=Paint.NEON)


def house(
    width_m: float, length_m: float, eaves_m: float, walls: Colour, roof: Colour, pitch: float = 0.6
) -> Mesh:
    """Its ridge runs along Z."""
    half, ridge_m = width_m / 2, eaves_m + pitch * width_m / 2
    shell = extrude([(-half, -6), (half, -6), (half, eaves_m), (0, ridge_m), (-half, eaves_m)], length_m)
    low = eaves_m - 0.6 * pitch
    slope = extrude(
        [(half + 0.6, low), (half + 0.6, low + 0.3), (0, ridge_m + 0.3), (0, ridge_m)], length_m + 0.9
    )
    chimney = block(half * 0.4, length_m * 0.25, 0.8, 0.8, ridge_m + 0.9, eaves_m).painted(STONE)
    gable = _windows(width_m, eaves_m).moved((0, 0, length_m / 2))
    door = rectangle(-0.55, 0, 1.1, 2.2).moved((0, 0, 0.1)).painted(TIMBER)
    side = merge(_windows(length_m, eaves_m), door)
    faces = [gable, gable.turned(180), side.turned(90).moved((half, 0, 0)).mirrored()]
    return merge(shell.painted(walls), slope.mirrored().painted(roof), chimney, faces)


def _windows(wall_m: float, eaves_m: float) -> Mesh:
    parts = []
    columns = np.linspace(-wall_m / 2, wall_m / 2, max(round(wall_m / 3.0), 1) * 2 + 1)[1::2]
    for number, (x, y) in enumerate((x, y) for x in columns for y in np.arange(1.0, eaves_m - 1.5, 2.8)):
        pane = rectangle(x - 0.45, y, 0.9, 1.3).moved((0, 0, 0.08))
        parts.append(pane.painted(LAMPLIGHT, Paint.GLOWING) if number % 3 == 1 else pane.painted(GLASS))
        left, right, top = x - 0.9, x + 0.9, y + 1.3
        shutters = [(left, y, 0.04), (right, y, 0.04), (right, top, 0.04), (left, top, 0.04)]
        parts.append(panel(shutters).painted((58, 110, 128)))
    return merge(parts)


def cottage(near: bool) -> Mesh:
    return house(7.0, 7.0, 3.6, WHITE, TILE)
