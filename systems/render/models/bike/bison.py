"""The Bison: a low, wide cruiser with a V-twin, a fat tyre and hard bags."""

import numpy as np

from systems.render.models.bike import parts
from systems.render.models.bike.livery import in_main, numbered_sides
from systems.render.models.bike.palette import BLACK, CHROME, GRAPHITE, LAMP, RED
from systems.render.models.bike.parts import Bone, Shape, coarse, hull, medium
from systems.render.models.mesh import Mesh, Paint, merge
from systems.render.models.shapes import beam, box, lathe, loft, rod, sheet

EXHAUST_TIP = (0.27, 0.36, 1.08)


def _build(sides: int) -> dict[Bone, Mesh]:
    disc = lathe([(0.0, -0.04), (0.2, -0.012), (0.2, 0.012), (0.0, 0.04)], sides)
    solid = disc.transformed([(0, -1, 0), (1, 0, 0), (0, 0, 1)]).painted(GRAPHITE, gloss=0.9)
    ribs = merge(beam((0, 0, 0), (0, 0.205, 0), 0.04).pitched(120 * n) for n in range(3))
    spokes = merge(solid, ribs.painted(CHROME, gloss=1.0)) if sides > 4 else solid
    arms = rod((0.17, 0.42, 0.14), (0.17, 0.31, 0.78), 0.032, 4).mirrored()
    return {
        Bone.CHASSIS: merge(_bodywork(sides), _front_end(sides), _running_gear(sides)),
        Bone.FORK: _fork(sides),
        Bone.FRONT_WHEEL: parts.wheel(0.085, sides, spokes),
        Bone.SWINGARM: arms.painted(BLACK, gloss=0.6),
        Bone.REAR_WHEEL: parts.wheel(0.145, sides, spokes),
    }


def _mudguard(radius: float, half_width: float, from_deg: float, to_deg: float, sides: int) -> Mesh:
    """Arched about an axle at the origin. Its angles are from straight ahead, over the top."""
    arch = np.radians(np.linspace(from_deg, to_deg, sides // 2 + 2))[:, None]
    around = np.linspace(0, 2 * np.pi, coarse(sides), endpoint=False) + np.pi / 2
    plump = np.ones_like(arch)
    plump[[0, -1]] = 0.35
    out = radius + 0.05 * plump * (np.sin(around) - 1)
    x = half_width * plump**0.5 * np.cos(around)
    return sheet(np.stack([x, out * np.sin(arch), -out * np.cos(arch)], axis=-1), wrap=True)


def _bodywork(sides: int) -> Mesh:
    few, fine = coarse(sides), medium(sides)
    tank = [
        (-0.47, 0.84, 0.92, 0.06),
        (-0.42, 0.76, 1.01, 0.21),
        (-0.18, 0.73, 1.0, 0.25),
        (0.06, 0.68, 0.86, 0.16),
        (0.2, 0.65, 0.72, 0.07),
    ]
    seat = [
        (0.1, 0.64, 0.73, 0.08),
        (0.28, 0.57, 0.68, 0.2),
        (0.5, 0.59, 0.7, 0.22),
        (0.62, 0.66, 0.86, 0.18),
        (0.72, 0.72, 0.84, 0.1),
    ]
    bag = [
        (0.52, 0.5, 0.66, 0.05),
        (0.58, 0.44, 0.74, 0.095),
        (0.82, 0.44, 0.74, 0.1),
        (1.02, 0.44, 0.69, 0.095),
        (1.1, 0.46, 0.58, 0.07),
    ]
    bags = hull(bag, fine, 4.0).moved((0.28, 0, 0)).mirrored()
    lamps = [
        box((0, 0.63, 1.06), (0.2, 0.06, 0.1)),
        box((0.28, 0.53, 1.095), (0.1, 0.04, 0.03)).mirrored(),
    ]
    return merge(
        in_main(hull(tank, sides, 2.3)),
        rod((0, 0.97, -0.25), (0, 1.005, -0.245), 0.04, few).painted(CHROME, gloss=1.0),
        hull(seat, fine, 2.8).painted((74, 44, 28), gloss=0.3),
        in_main(_mudguard(0.46, 0.19, 35, 160, sides).moved((0, 0.31, 0.75))),
        numbered_sides(bags, 0.585, 0.8, 0.105),
        merge(lamps).moved((0, 0, 0.01)).painted(RED, Paint.BRAKE_LIGHT),
        loft([(0.18, 0.36, 0.64, 0.14), (0.44, 0.42, 0.62, 0.16)], few, 4.0).painted(BLACK, gloss=0.7),
    )


def _front_end(sides: int) -> Mesh:
    few = coarse(sides)
    bowl = lathe([(0.0, -0.16), (0.075, -0.13), (0.115, -0.05), (0.12, 0.0), (0.1, 0.005)], sides)
    glass = lathe([(0.102, 0.0), (0.07, 0.025), (0.0, 0.035)], sides)
    lamp = merge(bowl.painted(CHROME, gloss=1.0), glass.painted(LAMP, Paint.GLOWING))
    bars = parts.pipe(
        [(0.05, 0.97, -0.44), (0.1, 1.1, -0.42), (0.26, 1.1, -0.33), (0.45, 1.03, -0.2)], 0.018, few
    )
    legs = rod((0.135, 0.55, -0.645), (0.135, 0.98, -0.455), 0.04, few)
    yokes = merge(box(at, (0.34, 0.04, 0.1)) for at in [(0, 0.97, -0.46), (0, 0.78, -0.54)])
    return merge(
        lamp.pitched(-90).moved((0, 0.88, -0.71)),
        merge(bars, legs).mirrored().painted(CHROME, gloss=1.0),
        yokes.painted(BLACK, gloss=0.7),
        parts.dials((0, 1.04, -0.47)),
    )


def _running_gear(sides: int) -> Mesh:
    few, fine = coarse(sides), medium(sides)
    cases = [
        (-0.3, 0.24, 0.38, 0.1),
        (-0.2, 0.17, 0.46, 0.17),
        (0.2, 0.17, 0.44, 0.18),
        (0.38, 0.22, 0.4, 0.14),
    ]
    header = [(0.08, 0.64, -0.27), (0.19, 0.54, -0.34), (0.21, 0.3, -0.24), (0.24, 0.28, 0.36)]
    frame = [(0.05, 0.84, -0.47), (0.11, 0.24, -0.37), (0.12, 0.17, -0.2)]
    cleaner = rod((-0.2, 0.58, -0.06), (0.2, 0.58, -0.06), 0.08, fine)
    plumbing = [
        merge(cleaner, parts.pipe(header, 0.03, few).mirrored()).painted(CHROME, gloss=1.0),
        parts.pipe(frame, 0.024, 4).mirrored().painted(BLACK, gloss=0.6),
    ]
    return merge(
        loft(cases, fine, 3.5).painted(GRAPHITE, gloss=0.6),
        parts.finned((0, 0.4, -0.1), (0, 0.72, -0.27), 0.135, sides),
        parts.finned((0, 0.4, -0.02), (0, 0.68, 0.13), 0.135, sides),
        (plumbing if sides > 4 else ()),
        parts.silencer((0.24, 0.28, 0.32), EXHAUST_TIP, (0.042, 0.066), fine).mirrored(),
        rod((-0.38, 0.36, -0.34), (0.38, 0.36, -0.34), 0.02, 4).painted(BLACK, gloss=0.3),
    )


def _fork(sides: int) -> Mesh:
    legs = rod((0.135, 0.28, -0.765), (0.135, 0.66, -0.596), 0.033, coarse(sides)).mirrored()
    guard = _mudguard(0.385, 0.115, 40, 165, sides).moved((0, 0.31, -0.75))
    return merge(legs.painted(BLACK, gloss=0.8), in_main(guard))


SHAPE = Shape(
    _build,
    headlamp=(0.0, 0.88, -0.77),
    tail_lamp=(0.0, 0.63, 1.14),
    exhausts=(EXHAUST_TIP, (-EXHAUST_TIP[0], *EXHAUST_TIP[1:])),
    grip=(0.38, 1.06, -0.25),
    ankle=(0.31, 0.41, -0.27),
    hips=(0.0, 0.78, 0.34),
    spine_rad=(1.2, 0.9),
    knee=(0.55, 1.0, -0.5),
)
