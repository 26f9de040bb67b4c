"""What tells one part of a city from another. Those that line a street fill 16 m square, and face +X."""

from dataclasses import replace

import numpy as np

from components.theme import Colour
from systems.render.models import palette as p
from systems.render.models.buildings import FLOOR_M, PODIUM, storeys, walls
from systems.render.models.mesh import Mesh, Paint, linear, merge
from systems.render.models.plants import broadleaf
from systems.render.models.shapes import beam, block, extrude, lathe, rectangle

BRICK, JADE, LANTERN, PAPER = (214, 120, 84), (60, 168, 140), (255, 64, 30), (206, 138, 72)
SODIUM, SHEETING = (214, 132, 52), (120, 140, 140)
CARGO = ((190, 56, 36), (36, 104, 170), (214, 150, 40), (40, 136, 104), (170, 170, 176))


def floodlit(mesh: Mesh, colour: Colour, low_m: float, high_m: float) -> Mesh:
    """Lit from its foot, and more on some sides than on others, so that it keeps its shape."""
    light = np.interp(mesh.positions[:, 1], (low_m, high_m), (0.6, 0.12))
    light *= 0.7 + 0.3 * np.abs(mesh.normals[:, 0])
    return replace(mesh.painted(paint=Paint.GLOWING), colours=linear(colour) * light[:, None])


def eaves(half_m: float, y: float, rise_m: float, top_half_m: float) -> Mesh:
    """A square, sweeping roof with a line of light round its edge."""
    profile = [(top_half_m, y - 0.4), (half_m, y), (0.4 * half_m + 0.6 * top_half_m, y + 0.35 * rise_m)]
    roof = lathe([(2**0.5 * r, up) for r, up in (*profile, (top_half_m, y + rise_m))], 4).turned(45)
    return merge(roof.faceted().painted(JADE), walls(half_m, y - 0.1, 0.2).painted(p.AMBER, Paint.NEON))


def _lanterns(x: float, y: float, count: int) -> Mesh:
    lantern = lathe([(0.0, -0.55), (0.5, 0.0), (0.0, 0.55)], 4).painted(LANTERN, Paint.GLOWING)
    return merge(lantern.moved((x, y, z)) for z in np.linspace(-7.0, 7.0, count))


def _screens(half_m: float, y: float, height_m: float, count: int) -> Mesh:
    """Paper windows, all round."""
    width_m = 2 * half_m / count
    panes = (rectangle(-half_m + (n + 0.15) * width_m, y, 0.7 * width_m, height_m) for n in range(count))
    return merge(panes).moved((0, 0, half_m + 0.08)).fourfold().painted(PAPER, Paint.GLOWING)


def teahouse(near: bool) -> Mesh:
    timber = merge(walls(8.0, -4.0, 8.4), walls(5.5, 5.0, 4.6)).painted((190, 60, 44))
    parts = [timber, eaves(9.6, 4.4, 2.0, 5.5), eaves(7.4, 9.6, 4.2, 0.0)]
    parts += [_screens(8.0, 0.9, 2.3, 5), _screens(5.5, 6.9, 1.7, 3)]
    return merge(parts, [_lanterns(9.3, 3.7, 7)] * near)


def tenements(near: bool) -> Mesh:
    """Two narrow houses, with their gables to the street."""
    parts = []
    for z, floors, colour in (-4.0, 3, BRICK), (4.0, 4, (226, 190, 130)):
        top = floors * FLOOR_M
        sides = walls(8.0, -4.0, top + 4.0).scaled(1, 1, 0.5).painted(colour, Paint.WINDOWS)
        gable = extrude([(-4.0, top), (4.0, top), (0.0, top + 5.0)], 16.0).turned(90).painted(colour)
        bulbs = [beam((8.1, top, way), (8.1, top + 5.0, 0.0), 0.2) for way in (-4.0, 4.0)]
        awning = extrude([(8.0, 2.7), (9.8, 2.7), (8.0, 3.7)], 7.0).painted((150, 150, 150), Paint.NEON)
        panes = merge(rectangle(x, 0.5, 1.3, 1.9) for x in (-3.2, -1.7, 0.4, 1.9))
        door = panes.turned(90).moved((8.08, 0, 0)).painted(PAPER, Paint.GLOWING)
        house = merge(sides, gable, merge(bulbs).painted(p.LAMPLIGHT, Paint.GLOWING), door, [awning] * near)
        parts.append(house.moved((0, 0, z)))
    return merge(parts)


def warehouse(near: bool) -> Mesh:
    shed = merge(walls(8.0, -4.0, 4.0), walls(8.0, 0.0, 8.0))
    tooth = extrude([(0.0, 8.0), (16 / 3, 8.0), (0.0, 11.0)], 16.0).turned(90).painted(SHEETING)
    teeth = [tooth.moved((0, 0, 8.0 - 16 / 3 * n)) for n in range(3)]
    door = rectangle(-3.0, 0.0, 6.0, 4.6).painted(p.DARK)
    lintel = rectangle(-3.4, 4.8, 6.8, 0.3).painted(paint=Paint.NEON)
    panes = merge(rectangle(x, 6.0, 2.2, 1.0) for x in (-7.0, -4.0, -1.1, 1.8, 4.8))
    face = merge(door, lintel, panes.painted((130, 170, 160), Paint.GLOWING)).moved((0, 0, 8.08))
    return merge(floodlit(shed, SODIUM, 0.0, 7.0), teeth, face.fourfold())


def containers(near: bool) -> Mesh:
    boxes, random = [], np.random.default_rng(4)
    for x, z, levels in (6, -4, 1), (6, 4, 3), (1, -4, 2), (1, 4, 4), (-5, -4, 4), (-5, 4, 2):
        for level in range(levels):
            low, colour = 2.8 * level, CARGO[random.integers(len(CARGO))]
            body = block(x, z, 4.0 if x > 0 else 6.0, 7.6, low + 2.8, low if level else -4.0)
            boxes.append(floodlit(body, colour, -6.0, 10.0))
            if near and x > 0:
                ribs = merge(rectangle(n - 3.15, low + 0.25, 0.3, 2.3) for n in range(7))
                boxes.append(ribs.turned(90).moved((x + 2.06, 0, z)).painted(colour))
    return merge(boxes)


def dock_crane(near: bool) -> Mesh:
    legs = merge(beam((8, -4, z), (6, 34, z), 1.3) for z in (-7, 7)).mirrored()
    frame = [beam((-7, 17, z), (7, 17, z), 0.9) for z in (-7, 7)]
    frame += [beam((0, 52, 0), (x, 35, z), 0.6) for x, z in ((6, 7), (6, -7), (-6, 0), (36, 0), (-18, 0))]
    steel = floodlit(merge(legs, frame, block(12, 0, 62, 3, 36, 33.5)), (255, 150, 50), 10.0, 80.0)
    beacon = lathe([(0.0, 52), (1.0, 53), (0.0, 54)], 4).painted(p.RED, Paint.GLOWING)
    return merge(steel, beacon, block(0, 0, 14, 15, 38, 33).painted(SHEETING))


def headquarters(near: bool) -> Mesh:
    """Straight up from the pavement, over a lobby."""
    lobby = floodlit(walls(7.0, 0.0, 2 * FLOOR_M), (150, 220, 255), 0.0, 5.0)
    piers = merge(block(x, 7.4, 1.2, 1.2, 2 * FLOOR_M) for x in (-7.4, -2.5, 2.5)).fourfold().painted(PODIUM)
    lines = merge(rectangle(x, 2 * FLOOR_M, 0.25, 15 * FLOOR_M) for x in (-8.0, 7.75)).moved((0, 0, 8.08))
    parts = [lobby, walls(7.0, -4.0, 4.0).painted(PODIUM), lines.fourfold().painted(paint=Paint.NEON)]
    piers = merge(piers, walls(7.1, 3.0, 0.3).painted(PODIUM))
    soffit = block(0, 0, 16, 16, 2 * FLOOR_M, 2 * FLOOR_M - 0.6).painted(PODIUM)
    return merge(parts, soffit, storeys(8, 2, 17, (70, 120, 150)), [piers] * near)


def blossom(near: bool) -> Mesh:
    """A park's tree, lit from under its crown."""
    tree = broadleaf(near)
    is_leaf = tree.extras[:, 0] == Paint.MAIN
    light = np.interp(tree.positions[:, 1], (3.0, 8.0), (0.3, 0.04)) * (1.0 + 0.4 * tree.normals[:, 0])
    extras = tree.extras.copy()
    extras[is_leaf, 0] = Paint.NEON
    return replace(tree, colours=np.where(is_leaf[:, None], light[:, None], tree.colours), extras=extras)


def wedge_tower(near: bool) -> Mesh:
    """With a sloping roof, outlined in light."""
    top = 24 * FLOOR_M
    roof = extrude([(-10, top), (10, top), (10, top + 22)], 20).painted((70, 120, 150))
    edges = [beam((-10, top, z), (10, top + 22, z), 0.7) for z in (-10, 10)]
    edges += [beam((10, top + 22, z), (10, top - 30, z), 0.7) for z in (-10, 10)]
    shaft = walls(10, -10.0, top + 10.0).painted((70, 120, 150), Paint.WINDOWS)
    return merge(shaft, roof, merge(edges).painted(paint=Paint.NEON))
