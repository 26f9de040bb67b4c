"""Bedded rock: courses of jointed blocks, with ledges, scree at the foot, and plants where they can hold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from components.theme import Land
from components.track import Floats
from systems.arrays import noise, rightward, slope, smoothstep, unit
from systems.render.models.mesh import LUMPS, UP, Mesh, linear, merge
from systems.render.models.shapes import lathe, sheet

BEDS = (1.2, 0.4, 1.0, 1.4, 0.4, 1.3, 1.6)  # their thicknesses, in proportion
TONES = (0.35, 0.0, 0.95, 0.5, 0.05, 1.1, 0.55)  # between the theme's two colours of rock
STEPS = (0.0, 0.2, 0.08, 0.3, 0.55, 0.42, 0.72)  # how far back each is: thin beds weather most
TALLEST, LEAN = 1.3, 0.55  # of the wall's height, and of its half thickness
JOINT_M, CRACK_M, BLOCK_M = (4.0, 11.0), 0.4, 0.7
LUMP_M = 0.3
WANDER = 0.18  # how far a joint strays, as a share of the half thickness
BACK_JOINTS = 4.0  # times as far apart, away from the road
SCREE_M, SCREE_HEIGHT_M, FOOTING_M = 1.3, 1.2, 9.0
STONES, SHRUBS, TREES = 1.5, 0.6, 0.6  # for each block along the road


@dataclass(frozen=True, slots=True)
class Growth:
    """What grows on rock hereabouts, already in its colours."""

    shrubs: Sequence[Mesh] = ()
    trees: Sequence[Mesh] = ()


def rock_wall(
    middle: Floats, radii: Floats, height_m: float, side: int, land: Land, growth: Growth, seed: int
) -> Mesh:
    """It fills the solid round a line on the road's left (-1) or right (1), out to these half thicknesses."""
    random = np.random.default_rng([seed, side + 1])
    spine, rim, is_front, taper = _outline(middle, radii.clip(min=0.3), side, random)
    count, room_m = len(spine), np.linalg.norm(rim, axis=1)
    crags = noise(spine[:, 0] / 22, spine[:, 2] / 22, seed, octaves=2)
    crest = height_m * (0.7 + (TALLEST - 0.7) * smoothstep(0.15, 0.85, crags)) * taper
    tops = crest * np.repeat(random.uniform(0.86, 0.98, count // 2), 2)

    levels = np.cumsum([0.0, *BEDS]) * TALLEST * height_m / sum(BEDS)
    levels = (
        levels[:, None] + random.uniform(-0.014, 0.014, (len(levels), count // 2)).repeat(2, 1) * height_m
    )
    dip = 0.3 * height_m * (noise(spine[:, 0] / 45, spine[:, 2] / 45, seed + 1) - 0.5)
    lows, highs = (
        np.minimum((part + dip).clip(min=0.0) + SCREE_HEIGHT_M, tops) for part in (levels[:-1], levels[1:])
    )
    lows[0] = np.minimum(SCREE_HEIGHT_M * random.uniform(0.4, 1.6, count), highs[0])
    buttresses = np.repeat(random.random(count // 2) ** 2, 2) * 0.3 * room_m
    blocks = (random.random((len(BEDS), count // 2)).repeat(2, 1) + random.random(count)) * BLOCK_M
    backs = SCREE_M + np.outer(STEPS, LEAN * room_m) + buttresses * np.minimum(lows / 3.0, 1.0) + blocks
    backs = np.take_along_axis(backs, _last_beds(lows, tops), axis=0)

    def ring(back_m: Floats | float, up_m: Floats | float) -> Floats:
        share = (1.0 - back_m / room_m).clip(min=0.0)
        return np.asarray(spine + rim * share[:, None] + np.outer(up_m + 0 * share, UP))

    along = np.cross(rim, UP) * WANDER
    rings = [ring(-0.5, -FOOTING_M), ring(0.0, -0.1)]
    for back_m, low, high in zip(backs, lows, highs, strict=True):
        # Joints wander from bed to bed, and each block leans in a little.
        shift = along * np.repeat(random.uniform(-1.0, 1.0, count // 2), 2)[np.r_[1:count, 0], None]
        shift[low >= tops] = 0.0
        rings += [ring(back_m, low) + shift, ring(back_m + 0.1 * (high - low), high) + shift]
    # Each side ends inside the other, as their blocks do not meet along the crest.
    grid = np.array([*rings, ring(room_m, crest), spine - 0.25 * rim + np.outer(0.6 * crest, UP)])
    grid[2:] += LUMP_M * np.sin(grid[2:].round(3) @ LUMPS / 9.0)
    rock = _coloured(sheet(grid[:, ::-side], wrap=True), len(grid) - 1, land, random)

    front = np.flatnonzero(is_front[::2]) * 2
    spots = (grid[:-1, front] + grid[:-1, front + 1]) / 2
    return merge(rock, _scree(grid, front, land, random), _plants(spots, growth, random))


def _last_beds(lows: Floats, tops: Floats) -> np.ndarray:
    """For each bed of each column: itself, or the highest that is there if the column ends below it."""
    beds = np.arange(len(lows))[:, None]
    return np.asarray(np.minimum(beds, ((lows < tops).sum(axis=0) - 1).clip(min=0)))


def _outline(
    middle: Floats, radii: Floats, side: int, random: Generator
) -> tuple[Floats, Floats, np.ndarray, Floats]:
    """Both ends of each block round the wall: the point on its middle, the way from there to its edge,
    whether it faces the road, and its share of the full height.
    """
    ahead = unit(slope(middle[:, ::2], 1.0, closed=False))
    inward, forward = (np.insert(way, 1, 0.0, axis=1) for way in (-side * rightward(ahead), ahead))
    turns = np.linspace(0.0, np.pi, 7)[1:-1, None]
    far_end = np.cos(turns) * inward[-1] + np.sin(turns) * forward[-1]
    near_end = -np.cos(turns) * inward[0] - np.sin(turns) * forward[0]
    rows = np.arange(len(middle))
    rows = np.concatenate([rows, [-1] * len(turns), rows[::-1], [0] * len(turns), [0]])
    rim = np.vstack([inward, far_end, -inward[::-1], near_end, inward[0]]) * radii[rows, None]
    from_start = np.append(0.0, np.linalg.norm(np.diff(middle, axis=0), axis=1).cumsum())
    from_end_m = np.minimum(from_start, from_start[-1] - from_start)[rows]
    along_back = np.arange(len(rows)) - len(middle) - len(turns)
    stretch = np.where((along_back > 0) & (along_back < len(middle)), BACK_JOINTS, 1.0)
    legs_m = np.linalg.norm(np.diff(middle[rows] + rim, axis=0), axis=1) / stretch[1:]
    round_m = np.append(0.0, legs_m.cumsum())
    widths = random.uniform(*JOINT_M, max(round(round_m[-1] / np.mean(JOINT_M)), 5))
    joints = np.append(0.0, widths.cumsum()) * round_m[-1] / widths.sum()
    crack_m = min(CRACK_M, np.diff(joints).min() / 4)
    ends = np.column_stack([joints[:-1], joints[1:] - crack_m]).ravel()
    table = np.column_stack([middle[rows], rim, from_end_m])
    found = np.column_stack([np.interp(ends, round_m, column) for column in table.T])
    taper = 0.5 + 0.5 * smoothstep(0.0, min(22.0, from_start[-1] / 2 + 0.1), found[:, 6])
    return found[:, :3], found[:, 3:6], ends < round_m[len(middle) + 1], taper


def _coloured(mesh: Mesh, strips: int, land: Land, random: Generator) -> Mesh:
    """Its strips are the footing, the scree, and each bed's face and the ledge on it."""
    dark, light = linear(land.rock)
    columns = len(mesh.triangles) // strips // 2
    strip_tones = np.array([0.1, 0.5, *np.repeat(TONES, 2), 0.5])
    tones = strip_tones[:, None] + random.uniform(-0.15, 0.15, (strips, columns))
    colours = dark + (light - dark) * tones[..., None]
    colours[2::2, 1::2] *= random.uniform(0.1, 1.3, (1, columns // 2, 1)).clip(max=0.9)  # cracks
    colours[2::2, ::2] *= random.uniform(0.75, 1.1, (1, columns // 2, 1))  # stains, from top to bottom
    colours *= np.interp(np.arange(strips), (1, 2, 8), (0.9, 0.7, 1.0))[:, None, None]
    corners = mesh.triangles.reshape(strips, columns, 6)
    faces = mesh.positions[mesh.triangles]
    normals = unit(np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0]))
    colours = np.repeat(colours[:, :, None], 6, axis=2)
    is_upper = corners // columns > np.arange(strips)[:, None, None]
    colours[2::2] *= np.where(is_upper[2::2], 1.12, 0.72)[..., None]
    is_ledge = np.repeat(normals[:, 1].reshape(strips, columns, 2), 3, axis=2) > 0.8
    is_ledge[:2] = False
    colours[is_ledge] = linear(land.ground[0])
    order = corners.ravel()
    triangles = np.arange(len(order)).reshape(-1, 3)
    return Mesh(
        mesh.positions[order], mesh.normals[order], colours.reshape(-1, 3), mesh.extras[order], triangles
    ).faceted()


def _scree(grid: Floats, front: np.ndarray, land: Land, random: Generator) -> list[Mesh]:
    """Fallen stones, on the slope between the solid's edge and the first bed."""
    dark, light = linear(land.rock)
    stone, stones = lathe([(0.8, -0.6), (0.7, 0.55), (0.0, 0.8)], 3).lumpy(0.16).faceted(), []
    for column in random.choice(front, int(STONES * len(front))):
        along, size, tone = random.random(3)
        foot, face = grid[1:3, column] + (grid[1:3, column + 1] - grid[1:3, column]) * along
        size = 0.3 + 0.8 * size**2
        place = foot + (face - foot) * 0.55 * size
        colours = stone.colours * (dark + (light - dark) * tone)
        stones.append(replace(stone, positions=stone.positions * size + place, colours=colours))
    return stones


def _plants(spots: Floats, growth: Growth, random: Generator) -> list[Mesh]:
    """`spots` has the middle of each block, on each ring."""
    plants = []
    for block in spots.transpose(1, 0, 2):
        tops, behind = block[3:-1:2], block[4::2]
        ledges = np.flatnonzero(np.linalg.norm((behind - tops)[:, ::2], axis=1) > 0.8)
        top_out_m, behind_out_m = (np.linalg.norm((at - block[-1])[:, ::2], axis=1) for at in (tops, behind))
        ledges = ledges[(top_out_m > behind_out_m)[ledges]]
        if growth.shrubs and len(ledges) and random.random() < SHRUBS:
            ledge, shrub = random.choice(ledges), growth.shrubs[int(random.integers(len(growth.shrubs)))]
            place = tops[ledge] + unit(behind[ledge] - tops[ledge]) * 0.7
            plants.append(replace(shrub, positions=shrub.positions * random.uniform(0.7, 1.3) + place))
        if growth.trees and random.random() < TREES:
            tree = growth.trees[int(random.integers(len(growth.trees)))]
            place = 0.7 * block[-2] + 0.3 * block[-1]
            plants.append(replace(tree, positions=tree.positions * random.uniform(0.4, 0.75) + place))
    return plants
