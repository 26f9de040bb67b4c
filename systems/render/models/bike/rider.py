"""The rider in their leathers, each part about its own joint."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from components.track import Flags, Floats
from systems.render.models.bike.helmet import helmet
from systems.render.models.bike.livery import in_main, in_trim, numbered
from systems.render.models.bike.palette import BLACK, GRAPHITE, HIDE, PUCK, STEEL
from systems.render.models.bike.parts import CLOSE_SIDES, Bone, coarse, hull
from systems.render.models.mesh import Mesh, merge
from systems.render.models.shapes import ball, box, loft

TORSO_M, UPPER_ARM_M, FOREARM_M, THIGH_M, SHIN_M = 0.5, 0.28, 0.3, 0.43, 0.43
SHOULDER_M, HIP_M = 0.2, 0.1  # from the spine
LEATHER, ARMOUR = 0.3, 0.7  # gloss


def jointed_rider(sides: int) -> Mesh:
    """Seams, armour and fingers are only there close up."""
    is_close = sides >= CLOSE_SIDES
    few = max(sides // 4 * 2 + 2 * is_close, 4)
    limbs = {
        Bone.UPPER_ARM: _upper_arm(few, is_close),
        Bone.FOREARM: _forearm(few, is_close),
        Bone.THIGH: _thigh(few, is_close),
        Bone.SHIN: _shin(few, is_close),
    }
    return merge(
        _torso(sides, is_close).on_bone(Bone.TORSO),
        helmet(sides).on_bone(Bone.HEAD),
        _pelvis(sides).on_bone(Bone.PELVIS),
        (mesh.scaled(-1, 1, 1).on_bone(bone) for bone, mesh in limbs.items()),
        (mesh.on_bone(bone + 1) for bone, mesh in limbs.items()),
    )


def fist(sides: int) -> Mesh:
    """A right glove, closed round a grip that lies along X. Its knuckles are upward."""
    palm = loft(
        [(-0.035, -0.025, 0.04, 0.052), (0.02, -0.035, 0.045, 0.054), (0.075, -0.03, 0.034, 0.038)], sides, 3
    )
    finger = loft(
        [(-0.062, -0.028, 0.014, 0.011), (-0.045, -0.042, 0.034, 0.015), (0, -0.04, 0.036, 0.014)], 6, 3
    )
    thumb = _pad((0.02, 0.022, 0.046), (-0.056, -0.016, 0.004), 6)
    knuckles = loft(
        [(-0.04, 0.03, 0.044, 0.044), (-0.022, 0.03, 0.058, 0.05), (0.02, 0.03, 0.052, 0.04)], sides, 3
    )
    fingers = (finger.moved((0.027 * number - 0.04, 0, 0)) for number in range(4))
    return merge(
        in_trim(merge(fingers, thumb), LEATHER), _in_hide(palm), knuckles.painted(GRAPHITE, gloss=1.0)
    )


def _torso(sides: int, is_close: bool) -> Mesh:
    """From the hips along -Z to the neck, with the back upward."""
    chest = [(-0.535, -0.05, 0.06, 0.09), (-0.49, -0.085, 0.095, 0.2), (-0.42, -0.125, 0.12, 0.235)]
    chest += [(-0.31, -0.135, 0.125, 0.215), (-0.16, -0.11, 0.108, 0.172), (-0.04, -0.1, 0.1, 0.155)]
    hump = [(-0.55, 0.05, 0.13, 0.04), (-0.49, 0.05, 0.195, 0.08), (-0.41, 0.05, 0.18, 0.078)]
    hump += [(-0.32, 0.05, 0.125, 0.04)]

    def with_number(mesh: Mesh) -> Mesh:
        return numbered(in_main(mesh, LEATHER), (0, 0, -0.215), (0.12, 0, 0), (0, 0, -0.1))

    if not is_close:
        return merge(
            with_number(loft(chest[:1] + chest[2::3], sides, 2.6)), in_trim(loft(hump[::3], 4), ARMOUR)
        )
    yoke, rest = _cut(hull(chest, sides // 4 * 4 + 4, 2.7), lambda x, y, z: z < -0.42)
    flanks, jacket = _cut(rest, lambda x, y, z: (abs(y) < 0.06) | ((y < 0.0) & (z < -0.38)))
    collar = loft([(-0.61, -0.035, 0.085, 0.06), (-0.5, -0.065, 0.085, 0.085)], coarse(sides))
    belt = _limb([(-0.075, 0.11), (-0.02, 0.11)], sides, 2.7).scaled(1.52, 1, 1)
    return merge(
        with_number(jacket),
        _in_hide(merge(flanks, collar, belt)),
        in_trim(yoke, LEATHER),
        hull(hump, coarse(sides) + 2).painted(GRAPHITE, gloss=ARMOUR),
        box((0, -0.118, -0.31), (0.012, 0.034, 0.24)).painted(STEEL, gloss=1.0),  # the zip
    )


def _pelvis(sides: int) -> Mesh:
    seat = [(-0.07, -0.095, 0.095, 0.15), (0.02, -0.11, 0.12, 0.185), (0.11, -0.07, 0.075, 0.145)]
    return _in_hide(hull(seat, sides, 2.6))


# The limbs are the right side's. Each runs from its joint along -Z, and the joint that ends it bends towards
# +Y. The forearm turns with the hand instead.


def _upper_arm(sides: int, is_close: bool) -> Mesh:
    arm = _limb([(-UPPER_ARM_M - 0.03, 0.035), (-UPPER_ARM_M, 0.055), (-0.13, 0.07), (0.0, 0.068)], sides)
    cup = in_trim(_pad((0.088, 0.088, 0.105), (0, 0, -0.015), sides), ARMOUR)
    if not is_close:
        return merge(in_main(arm, LEATHER), cup)
    inside, outside = _cut(arm, lambda x, y, z: y < -0.025)
    elbow = _pad((0.052, 0.045, 0.07), (0, 0.026, -UPPER_ARM_M), sides)
    seam = _limb([(-0.105, 0.074), (-0.06, 0.086)], sides)
    return merge(
        in_main(outside, LEATHER), _in_hide(merge(inside, seam)), cup, elbow.painted(GRAPHITE, gloss=ARMOUR)
    )


def _forearm(sides: int, is_close: bool) -> Mesh:
    sleeve = in_main(_limb([(-0.22, 0.042), (-0.07, 0.06), (0.0, 0.054), (0.03, 0.03)], sides), LEATHER)
    if not is_close:
        return merge(sleeve, in_trim(_pad((0.056, 0.05, 0.09), (0, 0, 0.02 - FOREARM_M), 4), LEATHER))
    gauntlet = _limb([(-0.25, 0.038), (-0.165, 0.06), (-0.16, 0.05)], sides)
    strap = _limb([(-0.235, 0.047), (-0.21, 0.053)], sides)
    return merge(sleeve, _in_hide(gauntlet), in_trim(strap, LEATHER), fist(sides).moved((0, 0, -FOREARM_M)))


def _thigh(sides: int, is_close: bool) -> Mesh:
    thigh = _limb([(-THIGH_M - 0.045, 0.04), (-THIGH_M, 0.07), (-0.16, 0.098), (0.04, 0.085)], sides)
    outside, inside = _cut(thigh, lambda x, y, z: x + 0.5 * y > 0.0)
    leathers = merge(in_main(outside, LEATHER), _in_hide(inside))
    if not is_close:
        return leathers
    return merge(leathers, in_trim(_pad((0.066, 0.06, 0.08), (0, 0.03, -THIGH_M), sides), ARMOUR))


def _shin(sides: int, is_close: bool) -> Mesh:
    calf = in_main(_limb([(-0.24, 0.058), (-0.11, 0.074), (0.02, 0.062)], sides), LEATHER)
    boot = [(-SHIN_M - 0.05, -0.07, 0.19, 0.052), (-SHIN_M - 0.005, -0.07, 0.17, 0.058)]
    boot += [(-SHIN_M + 0.06, -0.058, 0.062, 0.052), (-0.2, -0.075, 0.078, 0.072)]
    plain = merge(calf, in_trim(loft(boot, sides, 2.8), ARMOUR))
    if not is_close:
        return plain
    sole = loft([(-SHIN_M - z, -0.078, 0.2, 0.062) for z in (0.072, 0.07, 0.042, 0.04)], sides, 3.5)
    heel = _pad((0.058, 0.045, 0.06), (0, -0.04, -SHIN_M), 6)
    straps = (
        _limb([(z - 0.014, radius), (z + 0.014, radius)], sides, 2.8)
        for z, radius in ((-0.2, 0.08), (-0.31, 0.07))
    )
    slider = _pad((0.03, 0.048, 0.06), (0.068, 0.025, -0.07), 6)
    return merge(plain, merge(sole, heel, straps).painted(BLACK, gloss=0.2), slider.painted(PUCK, gloss=0.4))


def _limb(radii: Sequence[tuple[float, float]], sides: int, squareness: float = 2.0) -> Mesh:
    """Round, through (z, radius) sections."""
    return loft([(z, -radius, radius, radius) for z, radius in radii], sides, squareness)


def _pad(radii: tuple[float, float, float], centre: tuple[float, float, float], sides: int) -> Mesh:
    return ball(1.0, sides).scaled(*radii).moved(centre)


def _in_hide(mesh: Mesh) -> Mesh:
    return mesh.painted(HIDE, gloss=LEATHER)


def _cut(lofted: Mesh, is_in_panel: Callable[[Floats, Floats, Floats], Flags]) -> tuple[Mesh, Mesh]:
    """A panel and the rest. Each pair of triangles goes by its middle, so that the seam is not jagged."""
    middles = lofted.positions[lofted.triangles.reshape(-1, 6)].mean(axis=1)
    chosen = np.repeat(is_in_panel(*middles.T), 2)
    panel, rest = lofted.triangles[chosen], lofted.triangles[~chosen]
    return replace(lofted, triangles=panel), replace(lofted, triangles=rest)
