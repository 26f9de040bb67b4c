"""The meshes of a real place: its buildings, quays, walls, side streets, boats and signs."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from components.place import Front, Place, Sign
from components.theme import Theme
from components.track import Track
from systems.render.models import palette as p
from systems.render.models.land import ground_colours
from systems.render.models.mesh import Mesh, Paint, from_corners, from_quads, linear, merge, repeat
from systems.render.models.shapes import block, box, rectangle, sheet
from systems.render.models.signs import Lettering, written

STOREY_M, PARAPET, COURSE_M = 3.1, 0.12, 0.8
BLOCK_M, NAVY = 1.6, (20, 34, 72)
PAVING_SHADE = 1.12  # of the road's own asphalt


def fronts(place: Place) -> Mesh:
    """Its extras are what `front.frag` paints from: the kind, metres along, storeys up, and the length."""
    x0, z0, x1, z1, bottom, ground, top, *_, kind = place.walls.astype(float).T
    is_sloping, length = kind == Front.SLOPING, np.hypot(x1 - x0, z1 - z0)
    corners = (x0, bottom, z0), (x1, bottom, z1), (x1, np.where(is_sloping, ground, top), z1), (x0, top, z0)
    points = np.array(corners).transpose(2, 0, 1)
    is_stone, height = is_sloping | (kind == Front.MASONRY), (top - ground).clip(min=0.1)
    # A whole number of storeys fit, so that the roof cuts none.
    storeys_per_m = (np.round(height / STOREY_M) + PARAPET) / height
    storeys_up = (points[..., 1] - ground[:, None]) * storeys_per_m[:, None]
    up = np.where(is_stone[:, None], points[..., 1] / COURSE_M, storeys_up)
    extras = np.broadcast_arrays(kind[:, None], np.outer(length, (0, 1, 1, 0)), up, length[:, None])
    colours = np.repeat(linear(place.walls[:, 7:10]), 4, axis=0)
    return replace(from_quads(points), colours=colours, extras=np.stack(extras, axis=-1).reshape(-1, 4))


def roofs_and_boats(place: Place) -> Mesh:
    colours = np.repeat(linear(place.roofs[:, 9:]), 3, axis=0)
    roofs = replace(from_corners(place.roofs[:, :9]), colours=colours)
    hulls, boats = [_yacht(p.WHITE), _yacht(p.WHITE), _yacht(NAVY)], place.boats.astype(float)
    return merge(
        roofs.holding_snow(),
        (
            repeat(hulls[number % 3].scaled(min(row[5], 24.0), row[5], row[5]), row[None, :3], row[None, 3:5])
            for number, row in enumerate(boats)
        ),
    )


def _yacht(colour: tuple[int, int, int]) -> Mesh:
    """One unit long, with its stern at the origin."""
    sections = (0.0, 0.12, 0.07), (-0.6, 0.13, 0.09), (-1.0, 0.0, 0.13)
    rings = [
        [(-0.8 * half, -0.02, 0.93 * z), (-half, up, z), (half, up, z), (0.8 * half, -0.02, 0.93 * z)]
        for z, half, up in sections
    ]
    hull = sheet(np.concatenate([np.zeros((1, 4, 3)), np.array(rings)])).faceted().painted(colour)
    decks = [
        (0.2, 0.56, 0.125, p.WHITE),
        (0.18, 0.46, 0.16, p.GLASS),
        (0.19, 0.44, 0.18, p.WHITE),
        (0.11, 0.16, 0.24, p.WHITE),
    ]
    return merge(
        hull,
        (block(0, -0.42, wide, long, top, top - 0.06).painted(paint) for wide, long, top, paint in decks),
    )


def banks_and_paving(track: Track, theme: Theme) -> Mesh:
    assert track.place is not None
    banks, paving = from_corners(track.place.banks), from_corners(track.place.paving)
    colours = ground_colours(banks.positions, banks.normals, theme.land, track)
    return merge(
        replace(banks, colours=colours), paving.painted(np.multiply(theme.land.asphalt, PAVING_SHADE))
    )


def furniture(track: Track, lettering: Lettering) -> Iterator[Mesh]:
    if track.place is None:
        return
    for x, y, z, away_x, away_z, width_m in track.place.closures.tolist():
        count = max(round(width_m / BLOCK_M), 1)
        blocks = (
            block((each + 0.5 - count / 2) * BLOCK_M, 0, BLOCK_M - 0.1, 0.6, 1.1, -1.5).painted(
                (p.RED, p.WHITE)[each % 2]
            )
            for each in range(count)
        )
        yield repeat(merge(blocks), np.array([(x, y, z)]), np.array([(away_x, away_z)]))
    for sign in track.place.signs:
        yield repeat(_sign(sign, lettering), np.array([sign.foot]), np.array([sign.ahead]))


def _sign(sign: Sign, lettering: Lettering) -> Mesh:
    """On a post, and reaching over the verge, as there may be a building behind."""
    letter_m = 1.0 if sign.is_place else 0.72
    rim, plate, ink = (p.RED, p.WHITE, p.DARK) if sign.is_place else (p.WHITE, p.BLUE, p.WHITE)
    words = written(lettering, sign.text.upper() if sign.is_place else sign.text, letter_m, 6.5)
    wide_m = float(np.ptp(words.positions[:, 0]) if len(words.positions) else 1.0) + 0.7
    high_m, middle_m = letter_m + 0.3, 4.6
    board = merge(
        box((0, 0, -0.06), (wide_m + 0.2, high_m + 0.2, 0.08)).painted(rim),
        rectangle(-wide_m / 2, -high_m / 2, wide_m, high_m).moved((0, 0, 0.02)).painted(plate, Paint.GLOWING),
        words.moved((0, 0, 0.07)).painted(ink, Paint.GLOWING),
    )
    post = block(0, -0.1, 0.16, 0.16, middle_m + high_m / 2, -3.0).painted(p.IRON)
    return merge(post, board.moved((-wide_m / 2 - 0.15, middle_m, 0)))
