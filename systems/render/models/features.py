"""How ramps, gaps, dirt and ice are painted on the road."""

from collections.abc import Iterator

import numpy as np

from components.theme import Colour, Land
from components.track import Feature, Track
from systems.render.models.mesh import Mesh, Paint, linear
from systems.render.models.palette import AMBER, DARK
from systems.render.models.shapes import sheet
from systems.render.models.trackside import PAINT_M
from systems.road.ribbon import points_across
from systems.rows import take_rows

LANES = 12
ICE, DEEP_WATER = (168, 208, 232), (14, 44, 66)


def feature_paint(track: Track, land: Land) -> Iterator[Mesh]:
    earth = tuple(np.multiply(land.shoulder, (0.9, 0.76, 0.6)))
    looks = {"gap": (DEEP_WATER, 0.5), "dirt": (earth, 0.35), "slippery": (ICE, 0.2)}
    for each in track.features:
        if each.kind == "ramp":
            yield from _stripes(track, each, Paint.OWN)
        else:
            colour, unevenness = looks[each.kind]
            yield _mottled(_cover(track, each, (0.0, 1.0), LANES), colour, unevenness)
        if each.kind == "gap":
            far_bank = Feature("gap", each.last, each.last + 1)
            yield from _stripes(track, far_bank, Paint.GLOWING)


def _stripes(track: Track, feature: Feature, paint: Paint) -> Iterator[Mesh]:
    for lane in range(LANES):
        across = lane / LANES, (lane + 1) / LANES
        yield _cover(track, feature, across, 2).painted((AMBER, DARK)[lane % 2], paint)


def _cover(track: Track, feature: Feature, across: tuple[float, float], columns: int) -> Mesh:
    """`across` is in shares of the road and its shoulders."""
    ribbon = take_rows(track.ribbon, slice(feature.first, feature.last + 1))
    left_m, right_m = ribbon.shoulder.T
    lines = [
        points_across(ribbon, (left_m + right_m) * share - left_m) for share in np.linspace(*across, columns)
    ]
    return sheet(np.stack(lines, axis=1)).moved((0.0, 2 * PAINT_M, 0.0))


def _mottled(mesh: Mesh, colour: Colour, unevenness: float) -> Mesh:
    shades = 1.0 + unevenness * np.random.default_rng(0).uniform(-1.0, 1.0, (len(mesh.positions), 1))
    return Mesh(mesh.positions, mesh.normals, linear(colour) * shades, mesh.extras, mesh.triangles)
