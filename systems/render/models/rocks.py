"""Boulders, and the layered towers of canyon country."""

from dataclasses import replace

import numpy as np

from components.track import Floats
from systems.render.models.mesh import Mesh, Paint, from_corners, merge
from systems.render.models.palette import SNOW
from systems.render.models.shapes import Outline, lathe

STRATA = np.array(
    [(0.8, 0.72, 0.7), (1.0, 1.0, 1.0), (0.66, 0.55, 0.55), (1.25, 1.45, 1.5), (0.9, 0.8, 0.76)]
)


def banded(mesh: Mesh, colours: Floats) -> Mesh:
    """Facet a grid of rings, and give the faces between each two rings the next colour."""
    bands = np.arange(len(mesh.triangles)) * len(colours) // len(mesh.triangles)
    corners = mesh.triangles.ravel()
    apart = replace(
        mesh,
        positions=mesh.positions[corners],
        colours=np.repeat(colours[bands], 3, axis=0),
        extras=mesh.extras[corners],
        triangles=np.arange(len(corners)).reshape(-1, 3),
    )
    return apart.faceted()


def weathered(mesh: Mesh, by: float = 0.45) -> Mesh:
    """Darken each facet by a share of its own, so that a face in shade still shows its crags."""
    shares = np.random.default_rng(len(mesh.triangles)).random(len(mesh.triangles))
    return replace(mesh, colours=mesh.colours * np.repeat(1.0 - by * shares, 3)[:, None])


def sliced(mesh: Mesh, every_m: float) -> Mesh:
    """Facets that are cut along level planes, so that each lies in one bed."""
    faces = mesh.positions[mesh.triangles]
    low, high = (int(pick(faces[..., 1]) // every_m) for pick in (np.min, np.max))
    for level in np.arange(low + 1, high + 1) * every_m:
        above = faces[..., 1] > level
        is_cut = above.any(axis=1) & ~above.all(axis=1)
        # Each is turned so that its first corner is alone on its side of the plane.
        alone = (above[is_cut] == (above[is_cut].sum(axis=1) == 1)[:, None]).argmax(axis=1)
        order = (alone[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(faces[is_cut], order[..., None], axis=1).transpose(1, 0, 2)
        ab, ac = (a + (to - a) * ((level - a[:, 1]) / (to - a)[:, 1])[:, None] for to in (b, c))
        parts = (np.stack(part, axis=1) for part in ((a, ab, ac), (ab, b, c), (ab, c, ac)))
        faces = np.concatenate([faces[~is_cut], *parts])
    return from_corners(faces).faceted()


def eroded(profile: Outline, sides: int, seed: int) -> Mesh:
    """A lathe whose plan is ragged, in the same way all the way up."""
    mesh = lathe(profile, sides)
    ragged = np.tile(np.random.default_rng(seed).uniform(0.74, 1.06, sides), len(profile))
    return replace(mesh, positions=mesh.positions * np.column_stack([ragged, 1 + 0 * ragged, ragged]))


def _layered(profile: Outline, sides: int, lumps_m: float) -> Mesh:
    mesh = eroded(profile, sides, len(profile)).lumpy(lumps_m).painted(paint=Paint.MAIN)
    return banded(mesh, np.resize(STRATA, (len(profile) - 1, 3)))


def rock(near: bool) -> Mesh:
    profile = [(1.0, -0.9), (1.05, 0.35), (0.65, 1.0), (0.0, 1.15)] if near else [(1.3, -0.7), (0.0, 1.2)]
    return lathe(profile, 5).lumpy(0.17).painted(paint=Paint.MAIN).shaded(-0.6, 0.8).faceted()


def butte(near: bool) -> Mesh:
    """Near and far are the same, since it is so large that any change would show."""
    talus = [(48.0, -30.0), (42.0, 0.0), (31.0, 11.0), (30.0, 19.0), (27.5, 20.5), (27.0, 24.0)]
    return _layered([*talus, (26.0, 38.0), (24.0, 39.5), (24.5, 47.0), (22.0, 50.0), (0.0, 51.0)], 13, 0.5)


def spires(near: bool) -> Mesh:
    """What is left of a butte: towers on its talus."""
    talus = _layered([(48.0, -30.0), (42.0, 0.0), (31.0, 10.0), (29.0, 15.0), (0.0, 24.0)], 11, 0.5)
    shaft = [(1.25, 0.1), (1.0, 0.42), (0.86, 0.46), (0.84, 0.72), (0.7, 0.76), (0.62, 0.96), (0.0, 1.0)]
    towers = [((-9.0, 0.0, 3.0), 13.0, 66.0), ((13.0, 0.0, -5.0), 7.5, 52.0), ((6.0, 0.0, 16.0), 4.5, 41.0)]
    built = [
        _layered([(r * wide, y * tall) for r, y in shaft], 7, 0.4).moved(at) for at, wide, tall in towers
    ]
    return merge(talus, built)


def stack(near: bool) -> Mesh:
    """What the sea has left of a headland, in a ring of surf. Both forms are the same."""
    tower = [
        (9.5, -3.0),
        (8.0, 3.0),
        (8.3, 9.0),
        (6.6, 10.5),
        (6.4, 18.0),
        (5.0, 19.5),
        (4.4, 29.0),
        (0.0, 31.0),
    ]
    stump = _layered([(5.5, -3.0), (4.2, 3.0), (3.6, 9.0), (0.0, 12.5)], 5, 0.6).moved((13.0, 0.0, 4.0))
    surf = eroded([(21.0, -0.3), (0.0, 2.0)], 11, 1).painted(SNOW).moved((4.0, 0.0, 1.0))
    return merge(merge(_layered(tower, 6, 0.8), stump).shaded(0.0, 12.0), surf)


def hoodoo(near: bool) -> Mesh:
    pile = [
        (4.6, -4.0),
        (3.4, 2.0),
        (2.4, 6.0),
        (2.7, 8.5),
        (1.7, 11.0),
        (1.4, 14.0),
        (2.6, 15.0),
        (2.0, 17.0),
    ]
    return _layered([*pile, (0.0, 17.6)], 7 if near else 5, 0.2)
