"""Landmarks that follow the road: cliffs, tunnels, streets, and what stands astride it."""

from dataclasses import dataclass, field, replace
from itertools import cycle

import numpy as np

from components.theme import Colour, Land
from components.track import Floats, Landmark, Ribbon
from systems.arrays import unit
from systems.render.models import palette as p
from systems.render.models.buildings import house
from systems.render.models.cliffs import Growth, rock_wall
from systems.render.models.mesh import UP, Mesh, Paint, linear, merge, repeat
from systems.render.models.plots import Words
from systems.render.models.rocks import sliced, weathered
from systems.render.models.shapes import block, box, rod, sheet, strips
from systems.render.models.signs import gantry
from systems.road.margins import gaps_to_road, verge_line, wall_line

CEILING_EVERY_M = 14.0
STRATA = (0.3, 0.45, 0.7, 0.6, 0.15, 0.5, 0.8, 0.65)  # between the theme's two colours of rock
STRATUM_M = 3.6
FRONTAGE_M, HOUSE_DEPTH_M = 9.0, 8.0
GARAGE_M = 12.0
TEAMS = (p.RED, p.BLUE, p.AMBER, (40, 160, 96), p.PINK, p.IRON)
PLASTER = (
    p.WHITE,
    (240, 196, 120),
    (226, 140, 116),
    p.WHITE,
    (140, 184, 200),
    (244, 222, 184),
    (200, 96, 84),
)

Edge = tuple[int, float, float]  # a side of the road, and how far out and up from its verge


@dataclass(frozen=True, slots=True)
class Stretch:
    ribbon: Ribbon
    landmark: Landmark
    land: Land
    words: Words
    growth: Growth = field(default_factory=Growth)

    def lines(self, *edges: Edge) -> list[Floats]:
        verges = {side: verge_line(self.ribbon, side) for side in (-1, 1)}
        return [
            (verges[side][0] + verges[side][1] * out + (0, up, 0))[self.landmark.rows]
            for side, out, up in edges
        ]

    def at(self, mesh: Mesh, rows: slice | list[int]) -> Mesh:
        """Copies on the centre line."""
        return repeat(mesh, self.ribbon.centre[rows], self.ribbon.ahead[rows])

    def strata(self, count: int) -> Floats:
        dark, light = linear(self.land.rock)
        return np.asarray(dark + (light - dark) * np.resize(STRATA, count)[:, None])


def ceiling_rows(ribbon: Ribbon, landmark: Landmark) -> slice:
    """Where a roof has its lamps."""
    every = round(CEILING_EVERY_M / ribbon.step_m)
    return slice(landmark.rows.start + every // 2, landmark.rows.stop - 1, every)


def cliffs(stretch: Stretch) -> Mesh:
    return merge(_wall(stretch, side, stretch.landmark.kind.wall_m) for side in stretch.landmark.sides)


def _wall(stretch: Stretch, side: int, height_m: float) -> Mesh:
    middle, radii = wall_line(stretch.ribbon, stretch.landmark, side)
    return rock_wall(middle, radii, height_m, side, stretch.land, stretch.growth, stretch.landmark.rows.start)


def arch(stretch: Stretch) -> Mesh:
    """A span that springs from two bedded piers."""
    kind = stretch.landmark.kind
    left, right = (wall_line(stretch.ribbon, stretch.landmark, side)[0].mean(axis=0) for side in (-1, 1))
    across = unit(right - left)
    over = np.linspace(-0.1, np.pi + 0.1, 21)[:, None, None]
    around = np.linspace(0, 2 * np.pi, 7, endpoint=False)[:, None]
    spine = (left + right) / 2 - np.cos(over) * (right - left) / 2 + np.sin(over) * UP * kind.wall_m
    thickness = kind.depth_m / 2 * (0.8 - 0.38 * np.abs(np.sin(over)))
    outward = np.sin(over) * UP - np.cos(over) * across
    ring = np.cos(around) * outward + np.sin(around) * np.cross(across, UP) * 1.15
    thickness = thickness * np.random.default_rng(0).uniform(0.8, 1.12, (len(over), len(around), 1))
    span = sliced(sheet(spine + ring * thickness, wrap=True).lumpy(0.7), STRATUM_M)
    layers = (span.positions[span.triangles, 1].mean(axis=1) // STRATUM_M).astype(int) % len(STRATA)
    span = replace(span, colours=np.repeat(stretch.strata(len(STRATA))[layers], 3, axis=0))
    bare = replace(stretch, growth=replace(stretch.growth, trees=()))
    return merge(span, (_wall(bare, side, 0.6 * kind.wall_m) for side in (-1, 1)))


def banner(stretch: Stretch) -> Mesh:
    row, gap_m = stretch.landmark.rows.start, stretch.landmark.kind.gap_m
    left, right = stretch.ribbon.verge[row] + gap_m
    return stretch.at(gantry(-left, right, stretch.words(1.5, left + right - 2), chequered=False), [row])


def _roofed(stretch: Stretch, inside: list[Edge], outside: list[Edge]) -> Mesh:
    """A shell between two sections, each listed from left to right, with lamps under it."""
    inner, outer = stretch.lines(*inside), stretch.lines(*outside)
    mouths = [
        sheet([[line[end] for line in lines] for lines in (inner, outer)[::way]])
        for end, way in ((0, 1), (-1, -1))
    ]
    shell = merge(strips(outer), mouths).painted(p.CONCRETE)
    shell = weathered(shell.faceted(), 0.25)
    lining = weathered(strips(inner, -1).painted((112, 112, 120)).faceted(), 0.12)
    lamp = box((0, stretch.landmark.kind.roof_m - 0.15, 0), (0.9, 0.5, 3.0)).painted(p.LAMPLIGHT, Paint.NEON)
    return merge(shell, lining, stretch.at(lamp, ceiling_rows(stretch.ribbon, stretch.landmark)))


def tunnel(stretch: Stretch, left: Colour = p.CYAN, right: Colour = p.PINK) -> Mesh:
    kind, first = stretch.landmark.kind, stretch.landmark.rows.start
    gap, back, roof = kind.gap_m, kind.gap_m + kind.depth_m, kind.roof_m

    def both_sides(*half: tuple[float, float]) -> list[Edge]:
        return [*((-1, *point) for point in half), *((1, *point) for point in half[::-1])]

    inside = both_sides((gap, -3), (gap, 1.5), (gap, roof - 1.8), (gap - 2, roof), (gap - 5, roof))
    outside = both_sides((back, -3), (back, 1.5), (back, roof + 4), (gap, roof + 4), (gap - 5, roof + 4))
    parts = [_roofed(stretch, inside, outside)]
    for side, colour in (-1, left), (1, right):
        stripe = strips(stretch.lines((side, gap - 0.06, 2.6), (side, gap - 0.06, 2.85)), side)
        parts.append(stripe.painted(colour, Paint.NEON))
    name = stretch.words(2.2, 16.0).moved((0, roof + 2, 0.2)).painted(left, Paint.NEON)
    return merge(parts, stretch.at(name, [first]))


def gallery(stretch: Stretch) -> Mesh:
    """An avalanche roof: walled on the hill's side, and on pillars on the other."""
    kind, hill = stretch.landmark.kind, stretch.landmark.side
    gap, back, roof = kind.gap_m, kind.gap_m + kind.depth_m, kind.roof_m
    ceiling = [(-hill, gap + 1.6, roof), (-hill, -5.0, roof), (hill, -5.0, roof), (hill, gap, roof)]
    top = [(-hill, gap + 1.6, roof + 1), (-hill, -5.0, roof + 1.8), (hill, -5.0, roof + 2.4)]
    inside = [*ceiling, (hill, gap, -3.0)]
    outside = [*top, (hill, back + 9, roof + 4), (hill, back + 9, -3.0)]
    fascia = strips(stretch.lines(inside[0], outside[0]), hill).painted(p.CONCRETE)
    (feet,) = stretch.lines((-hill, gap + 0.6, 0.0))
    pillar = block(0, 0, 1.1, 0.9, roof + 0.1).painted(p.CONCRETE)
    pillars = repeat(pillar, feet[::3], stretch.ribbon.ahead[stretch.landmark.rows][::3])
    return merge(_roofed(stretch, inside[::hill], outside[::hill]), fascia, pillars)


def garages(stretch: Stretch) -> Mesh:
    """A shed for each bay of a pit lane, with a lit door under an awning in its team's colour."""
    kind, rows, side = stretch.landmark.kind, stretch.landmark.rows, stretch.landmark.side
    (front,) = stretch.lines((side, kind.gap_m, 0.0))
    every = round(GARAGE_M / stretch.ribbon.step_m)
    places, aheads = front[every // 2 :: every], stretch.ribbon.ahead[rows][every // 2 :: every]
    tyres = merge(rod((0, y, 0), (0, y + 0.22, 0), 0.33, 8) for y in (0.0, 0.25, 0.5, 0.75)).painted(p.DARK)
    sheds = []
    for place, ahead, team in zip(places, aheads, cycle(TEAMS)):
        shed = merge(
            block(kind.depth_m / 2, 0, kind.depth_m, GARAGE_M, kind.wall_m).painted(p.WHITE),
            box((0, 1.5, 0), (0.1, 3.0, 7.4)).painted(p.DARK),
            box((-0.02, 2.7, 0), (0.1, 0.3, 6.6)).painted(p.LAMPLIGHT, Paint.NEON),
            box((-0.02, 0.6, -2.2), (0.14, 1.2, 1.6)).painted(team),
            box((-1.5, 3.7, 0), (3.0, 0.25, GARAGE_M - 1.0)).painted(team),
            box((0, 4.5, 0), (0.12, 0.7, GARAGE_M - 1.0)).painted(team, Paint.GLOWING),
            *(tyres.moved((0.1, 0, z)) for z in (4.4, 5.2, -4.6)),
        )
        sheds.append(repeat(shed.scaled(side, 1, 1), place[None], ahead[None]))
    name = stretch.words(2.4, kind.depth_m - 1.0).moved((side * kind.depth_m / 2, 3.2, GARAGE_M / 2 + 0.05))
    return merge(sheds, repeat(name.painted(p.BLUE, Paint.GLOWING), places[:1], aheads[:1]))


def village(stretch: Stretch) -> Mesh:
    """Two terraces on each side, the second peering over the first."""
    gap_m, houses = stretch.landmark.kind.gap_m, []
    styles = cycle(
        house(HOUSE_DEPTH_M, FRONTAGE_M + 0.3, eaves_m, walls, p.SLATE if number % 4 == 2 else p.TILE)
        for number, (eaves_m, walls) in enumerate(zip(cycle((6.0, 8.8, 6.6, 3.8, 7.2)), PLASTER))
    )
    for side, terrace in (-1, 0), (1, 0), (-1, 1), (1, 1):
        out_m = gap_m + HOUSE_DEPTH_M / 2 + 13.0 * terrace
        (line,) = stretch.lines((side, out_m, 0.0))
        along = np.concatenate([[0.0], np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum()])
        spots_m = np.arange(0.0, along[-1], FRONTAGE_M * (1 + terrace))
        places = np.column_stack([np.interp(spots_m, along, axis) for axis in line.T])
        ahead = stretch.ribbon.ahead[stretch.landmark.rows][along.searchsorted(spots_m)]
        fits = gaps_to_road(stretch.ribbon, places[:, ::2], out_m) > out_m - 1.0
        for place, facing in zip(places[fits], ahead[fits], strict=True):
            style = next(styles)
            taller = replace(style, positions=style.positions * (1, 1 + 0.3 * terrace, 1))
            houses.append(repeat(taller, place[None], facing[None]))
    return merge(houses)
