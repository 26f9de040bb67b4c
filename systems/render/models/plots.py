"""Landmarks that stand on a plot. Each is built for the road's right: X away from it, and -Z along it."""

from collections.abc import Callable
from itertools import cycle, pairwise

import numpy as np

from systems.render.models import palette as p
from systems.render.models.buildings import house, walls
from systems.render.models.districts import LANTERN, eaves, floodlit
from systems.render.models.mesh import Mesh, Paint, linear, merge, repeat
from systems.render.models.rocks import banded
from systems.render.models.shapes import ball, beam, block, box, extrude, lathe, rectangle
from systems.render.models.signs import lattice

Words = Callable[[float, float], Mesh]  # the landmark's text, from its height and greatest width

CROWD = (p.RED, p.WHITE, p.BLUE, p.AMBER, p.DARK, (60, 150, 110), (240, 130, 60))


def _pyramid(half_m: float, low: float, high: float) -> Mesh:
    return lathe([(0.0, low), (half_m * 2**0.5, low), (0.0, high)], 4).turned(45).faceted()


def _sign(words: Words, width_m: float, height_m: float) -> Mesh:
    face = words(0.6 * height_m, 0.86 * width_m).moved((0, 0, 0.36)).painted(p.WHITE, Paint.GLOWING)
    board = box((0, 0, 0), (width_m, height_m, 0.56)).painted((196, 36, 32), Paint.GLOWING)
    border = box((0, 0, 0), (width_m + 0.5, height_m + 0.5, 0.4)).painted(p.WHITE)
    return merge(face, face.turned(180), board, border)


def balloon(words: Words) -> Mesh:
    profile = [(1.2, 0.0), (4.4, 4.5), (7.4, 9.0), (8.3, 12.5), (7.2, 16.0), (4.2, 18.6), (0.0, 19.4)]
    envelope = banded(lathe(profile, 14), linear([p.RED, p.AMBER, p.WHITE, p.RED, p.AMBER, p.RED]))
    ropes = beam((0.7, -2.4, 0.7), (0.9, 0.2, 0.9), 0.1).fourfold().painted(p.DARK)
    aloft = merge(envelope, ropes, block(0, 0, 1.8, 1.8, -2.3, -3.6).painted(p.PLANK)).moved((-6, 30, 0))
    return merge(aloft, beam((0, -1, 0), (-6, 26.5, 0), 0.07).painted(p.DARK))


def billboard(words: Words) -> Mesh:
    return merge(block(5, 0, 0.5, 0.5, 6).mirrored().painted(p.IRON), _sign(words, 15, 5).moved((0, 8.5, 0)))


def chapel(words: Words) -> Mesh:
    belfry = merge(rectangle(-0.7, 12.5, 1.4, 2.8).painted(p.DARK), rectangle(-0.5, 7, 1, 2).painted(p.GLASS))
    steeple = [block(0, 0, 5, 5, 17).painted(p.WHITE), belfry.moved((0, 0, 2.56)).fourfold()]
    steeple += [_pyramid(3.0, 17, 28).painted(p.TILE), ball(0.45, 6).moved((0, 28, 0)).painted(p.AMBER)]
    return merge(house(9, 16, 6, p.WHITE, p.TILE, 1.0).moved((0, 0, -2)), merge(steeple).moved((0, 0, 8)))


def crane(words: Words) -> Mesh:
    jib = lattice(0.9, 0.5, 52, 16, 0.3).transformed([(0, 1, 0), (-1, 0, 0), (0, 0, 1)]).moved((10, 45, 0))
    stays = [beam((0, 53, 0), (x, 45.6, 0), 0.2) for x in (-30, 11)]
    steel = merge(lattice(1.4, 1.0, 53, 15, 0.36), jib, stays).painted(p.AMBER, Paint.GLOWING)
    lights = merge(ball(0.6, 5).moved(at) for at in ((0, 54, 0), (-42, 45, 0))).painted(p.RED, Paint.NEON)
    cable = beam((-24, 45, 0), (-24, 24, 0), 0.14).painted(p.IRON)
    load = block(-24, 0, 9, 2.6, 24, 21.4).painted(p.RED)
    stacks = [(x, z, level) for x in (-7.5, -2.5, 2.5, 7.5) for z in (-6.5, 6.5) for level in range(2)]
    containers = [
        block(x, z, 4.9, 12.8, 4 * level + 3.9, 4 * level - 4 * (not level)).painted(colour)
        for (x, z, level), colour in zip(stacks, cycle(CROWD))
    ]
    return merge(steel, lights, cable, load, containers, block(10, 0, 4, 2.6, 46, 42).painted(p.CONCRETE))


def fuel_stop(words: Words) -> Mesh:
    shop = [block(9, 0, 10, 20, 4.6).painted(p.WHITE), block(9, 0, 11, 21, 5.5, 4.6).painted((40, 150, 160))]
    shop += [block(3.95, z, 0.1, 6, 3.2, 0.9).painted(p.GLASS) for z in (-5, 5)]
    canopy = [
        block(-6, 0, 13, 18, 6.9, 5.8).painted(p.RED),
        block(-6, 0, 13.3, 18.3, 6.45, 6.2).painted(p.WHITE),
    ]
    canopy += [block(-6, z, 0.6, 0.6, 5.8).painted(p.WHITE) for z in (-5, 5)]
    pump = merge(
        block(-6, 0, 0.9, 1.2, 1.4).painted(p.RED), block(-6, 0, 1.0, 1.3, 2.1, 1.4).painted(p.WHITE)
    )
    sign = merge(block(0, 0, 0.6, 0.6, 11).painted(p.STEEL), _sign(words, 8.5, 4).moved((0, 13, 0)))
    forecourt = block(0, 0, 28, 26, -0.15).painted(p.CONCRETE)
    return merge(
        shop, canopy, pump.moved((0, 0, -2.2)), pump.moved((0, 0, 2.2)), sign.moved((-11, 0, 13)), forecourt
    )


def grandstand(words: Words) -> Mesh:
    tiers = [(-4.75 + 1.5 * row, 1.6 + 0.95 * row) for row in range(7)]
    stand = [block(x, 0, 1.5, 44, top).painted(p.CONCRETE) for x, top in tiers]
    stand += [
        block(5.25, 0, 0.5, 44, 11.6).painted(p.IRON),
        block(-5.55, 0, 0.1, 44, 2.3, 0.6).painted(p.RED),
    ]
    awning = extrude([(-7, 13.2), (5.6, 11.4), (5.6, 11.9), (-7, 13.5)], 4.5)
    stand += [awning.moved((0, 0, 4.5 * n - 20.25)).painted(p.RED if n % 2 else p.WHITE) for n in range(10)]
    stand += [beam((1, 5, z), (-3, 12.7, z), 0.25).painted(p.STEEL) for z in (-21.5, -7, 7, 21.5)]
    random = np.random.default_rng(0)
    seats = np.array([(x, top, z) for x, top in tiers for z in np.arange(-21, 21.1, 1.0)])
    seats += random.uniform(-0.2, 0.2, seats.shape) * (1, 0.5, 1)
    taken = random.permutation(seats)[: len(seats) * 3 // 4]
    head = lathe([(0.0, 1.0), (0.2, 1.25), (0.0, 1.5)], 4).painted((214, 160, 124))
    for group, shirt in zip(np.array_split(taken, len(CROWD)), CROWD, strict=True):
        fan = merge(lathe([(0.24, -0.2), (0.36, 0.95), (0.0, 1.1)], 4).painted(shirt), head).without_slivers()
        stand.append(repeat(fan, group, np.tile((0.0, -1.0), (len(group), 1))))
    return merge(stand)


def lighthouse(words: Words) -> Mesh:
    shaft = lathe([(4.9, -5), *((4.6 - 0.3 * band, 6.0 * band) for band in range(6))], 14)
    shaft = banded(shaft, linear([p.STONE, p.WHITE, p.RED, p.WHITE, p.RED, p.WHITE]))
    balcony = lathe([(3.0, 29.2), (4.4, 30.2), (4.4, 31.2), (0.0, 31.2)], 14).faceted().painted(p.IRON)
    lantern = lathe([(2.2, 31.2), (2.2, 34.6)], 8).painted(p.LAMPLIGHT, Paint.NEON)
    cap = lathe([(0.0, 34.6), (2.9, 34.6), (1.2, 36.6), (0.0, 38.5)], 8).faceted().painted(p.RED)
    return merge(shaft, balcony, lantern, cap, house(7, 10, 3.6, p.WHITE, p.TILE).moved((3, 0, 9)))


def lodge(words: Words) -> Mesh:
    log = lathe([(0.0, -4), (0.42, -4), (0.42, 4), (0.0, 4)], 6).pitched(90).faceted().painted(p.PLANK)
    spots = [(0.85 * (n - count / 2 + 0.5), 0.74 * (4 - count)) for count in (4, 3, 2) for n in range(count)]
    pile = merge(log.moved((x - 7, y, 8)) for x, y in spots)
    balcony = block(2, -2, 12.4, 19.4, 3.4, 2.7).painted(p.PLANK)
    return merge(house(11, 18, 6, p.TIMBER, (150, 52, 44), 0.75).moved((2, 0, -2)), balcony, pile)


def lookout(words: Words) -> Mesh:
    legs = lattice(3.8, 2.4, 24, 5, 0.55).painted(p.PLANK)
    deck = block(0, 0, 7.5, 7.5, 25, 24).painted(p.PLANK)
    cabin = block(0, 0, 5.4, 5.4, 28.4, 25).painted(p.TIMBER)
    windows = block(0, 0, 5.5, 5.5, 27.8, 26.4).painted(p.LAMPLIGHT, Paint.GLOWING)
    return merge(legs, deck, cabin, windows, _pyramid(4.2, 28.4, 31).painted(p.RED))


def mast(words: Words) -> Mesh:
    halves = np.linspace(2.8, 0.5, 6)
    stages = [
        lattice(low, high, 11, 3, 0.34).moved((0, 11 * stage, 0)).painted(p.WHITE if stage % 2 else p.RED)
        for stage, (low, high) in enumerate(pairwise(halves))
    ]
    dish = lathe([(0.0, -0.5), (1.7, 0.3), (0.0, 0.1)], 10).pitched(90).painted(p.WHITE)
    dishes = [dish.moved((0, 30, 2.2)), dish.moved((0, 39, 1.8)).turned(-80)]
    return merge(stages, dishes, ball(0.8, 6).moved((0, 55.5, 0)).painted(p.RED, Paint.NEON))


def needle(words: Words) -> Mesh:
    """A television tower, tall enough to steer by from anywhere."""
    shaft = lathe([(7.0, -4), (4.0, 30), (2.6, 130), (1.8, 168)], 8).faceted()
    pod = lathe([(2.6, 122), (15.0, 132), (16.0, 135), (16.0, 138), (13.0, 142), (2.0, 147)], 12)
    pod = banded(pod.painted(paint=Paint.GLOWING), linear([p.SLATE, p.PINK, p.LAMPLIGHT, p.PINK, p.SLATE]))
    rings = merge(lathe([(4.8 - y / 70, y), (4.8 - y / 70, y + 1.5)], 8) for y in (40, 60, 80, 100, 156))
    aerial = lathe([(1.0, 168), (0.3, 205)], 4).painted(p.RED, Paint.NEON)
    lit = floodlit(shaft, (150, 170, 255), -20, 90)
    return merge(lit, pod, rings.painted(p.CYAN, Paint.NEON), aerial).scaled(1, 0.7, 1)


def pagoda(words: Words) -> Mesh:
    parts = [block(0, 0, 16, 16, 1.0).painted(p.STONE)]
    for tier in range(6):
        half_m, y = 7.0 - 0.8 * tier, 1.0 + 7.0 * tier
        parts.append(floodlit(walls(half_m, y, 5.0), LANTERN, y + 2, y + 7))
        parts.append(eaves(half_m + 3.5, y + 5.0, 2.0 + 2.0 * (tier == 5), (half_m - 0.8) * (tier < 5)))
        parts.append(
            rectangle(-1, y + 1, 2, 2.6)
            .moved((0, 0, half_m + 0.1))
            .fourfold()
            .painted(p.LAMPLIGHT, Paint.GLOWING)
        )
    return merge(parts, lathe([(0.4, 44), (0.0, 54)], 4).painted(p.AMBER, Paint.NEON))


def town_hall(words: Words) -> Mesh:
    stone = merge(block(0, 0, 30, 14, 13), block(0, 6, 8, 8, 40))
    panes = merge(rectangle(x, y, 1.4, 3.2) for x in (-13, -10, -7, 5.6, 8.6, 11.6) for y in (2, 7.5))
    panes = merge(panes.moved((0, 0, 7.08)), panes.moved((0, 0, 7.08)).turned(180))
    dial = lathe([(2.9, 0.0), (0.0, 0.0)], 12).pitched(90).painted(p.WHITE, Paint.GLOWING)
    hands = merge(rectangle(-0.2, 0, 0.4, 2.5), rectangle(-1.7, -0.2, 1.9, 0.4)).moved((0, 0, 0.1))
    clock = merge(dial, hands.painted(p.DARK)).moved((0, 35, 4.1)).fourfold()
    spire = floodlit(_pyramid(4.8, 40, 56), (90, 230, 190), 40, 70)
    roof = extrude([(-7.5, 13), (7.5, 13), (0, 19)], 31).turned(90).painted(p.SLATE)
    name = words(1.3, 7.0).moved((0, 9, 10.1)).painted(p.AMBER, Paint.NEON)
    tower = merge(clock, spire).moved((0, 0, 6))
    return merge(floodlit(stone, (255, 206, 140), 0, 60), panes.painted(p.GLASS), tower, roof, name)


def ruin(words: Words) -> Mesh:
    keep = lathe([(5.9, -4), (5.2, 5), (5.0, 10), (5.0, 14.5), (5.7, 15.5), (5.7, 17), (0.0, 17)], 10)
    teeth = [block(5.0, 0, 1.0, 1.9, 18.6, 16.5).turned(36 * n + 18) for n in (0, 1, 2, 3, 5, 6, 9)]
    slits = merge(block(0, 0, 10.3, 0.7, y + 2, y).turned(turn) for y, turn in ((6, 18), (11, 90)))
    wall = [block(0, -2.5 - 3 * n, 2, 3, top).lumpy(0.2) for n, top in enumerate((8, 6.5, 6.9, 3.5))]
    stone = merge(merge(keep.lumpy(0.12).faceted(), teeth).moved((0, 0, 4)), wall)
    return merge(stone.painted(p.STONE).shaded(-8, 14), slits.painted(p.DARK).moved((0, 0, 4)))


def turbine(words: Words) -> Mesh:
    blade = extrude([(-0.4, 0), (0.4, 0), (1.5, 5), (0.1, 23), (-0.4, 23)], 0.4).turned(90)
    rotor = merge(blade.pitched(120 * n + 20) for n in range(3)).turned(-90).moved((0, 48, 2.6))
    hub = ball(1.4, 8).scaled(1, 1, 2.6).moved((0, 48, 0.3))
    return merge(lathe([(1.6, -4), (0.85, 48)], 10), rotor, hub).painted(p.WHITE)


def water_tower(words: Words) -> Mesh:
    tank = lathe([(0.0, 12.6), (4.4, 14), (4.4, 16), (4.4, 17.6), (4.4, 20), (4.9, 20), (0.0, 22.6)], 12)
    tank = banded(tank, linear([p.IRON, p.WHITE, p.RED, p.WHITE, p.IRON, p.TILE]))
    legs, pipe = lattice(3.3, 2.6, 14, 3, 0.42), beam((0, -2, 0), (0, 13, 0), 0.7)
    return merge(legs.painted(p.IRON), tank, pipe.painted(p.IRON))


def wheel(words: Words) -> Mesh:
    angles, hub = np.linspace(0, 2 * np.pi, 17), np.array([0.0, 30.0, 0.0])
    rim = hub + 24 * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    lights = [beam(a, b, 0.5).painted(p.PINK, Paint.NEON) for a, b in pairwise(rim)]
    lights += [beam((a + hub) / 2, (b + hub) / 2, 0.3).painted(p.AMBER, Paint.NEON) for a, b in pairwise(rim)]
    lights += [beam(hub, point, 0.22).painted(p.CYAN, Paint.NEON) for point in rim[1:]]
    cars = merge(box(at - (0, 1.6, 0), (2.2, 2.0, 2.0)) for at in rim[1:]).painted(p.LAMPLIGHT, Paint.GLOWING)
    leg = merge(beam((10, -2, 3 * way), (0, 30, 1.2 * way), 1.0) for way in (-1, 1)).painted(p.STEEL)
    base = block(0, 0, 22, 7, 2.6).painted(p.IRON)
    return merge(lights, cars, leg.mirrored(), base, ball(1.8, 8).moved(hub))
