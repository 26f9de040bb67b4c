"""The Wasp: a tall, thin supermoto with a beak, wire wheels and two pipes under its tail."""

from systems.render.models.bike import parts
from systems.render.models.bike.livery import in_main, in_trim, numbered_sides
from systems.render.models.bike.palette import ALLOY, BLACK, CHROME, GOLD, GRAPHITE, LAMP, RED, STEEL
from systems.render.models.bike.parts import Bone, Shape, coarse, hull, medium
from systems.render.models.mesh import Mesh, Paint, merge
from systems.render.models.shapes import ball, beam, box, loft, rod

EXHAUST_TIP = (0.105, 0.88, 0.94)


def _build(sides: int) -> dict[Bone, Mesh]:
    count = 24 if sides >= 16 else sides * 2 // 3
    wires = merge(
        beam((0.05 * (-1) ** n, 0, 0.04 * (-1) ** (n // 2)), (0, 0.205, 0), 0.006).pitched(360 * n / count)
        for n in range(count)
    ).painted(CHROME, gloss=0.8)
    return {
        Bone.CHASSIS: merge(_plastics(sides), _cockpit(sides), _running_gear(sides)),
        Bone.FORK: _fork(sides),
        Bone.FRONT_WHEEL: parts.wheel(0.055, sides, wires),
        Bone.SWINGARM: parts.swingarm(sides, 0.115),
        Bone.REAR_WHEEL: parts.wheel(0.08, sides, wires),
    }


def _plastics(sides: int) -> Mesh:
    few, fine = coarse(sides), medium(sides)
    beak = [(-1.12, 0.775, 0.785, 0.02), (-1.0, 0.8, 0.85, 0.075), (-0.76, 0.8, 0.9, 0.1)]
    beak += [(-0.56, 0.78, 0.87, 0.085), (-0.43, 0.66, 0.72, 0.06)]
    shrouds = [(-0.53, 0.88, 0.93, 0.2), (-0.4, 0.68, 0.97, 0.205), (-0.26, 0.66, 0.98, 0.185)]
    shrouds += [(-0.06, 0.78, 0.94, 0.135), (0.16, 0.8, 0.9, 0.11)]
    tank = [
        (-0.44, 0.86, 0.98, 0.06),
        (-0.33, 0.8, 1.06, 0.12),
        (-0.18, 0.8, 1.02, 0.12),
        (0.0, 0.8, 0.92, 0.08),
    ]
    seat = [(-0.24, 0.97, 1.035, 0.05), (-0.04, 0.88, 0.975, 0.1), (0.25, 0.87, 0.945, 0.12)]
    seat += [(0.55, 0.91, 0.985, 0.11), (0.68, 0.96, 1.0, 0.07)]
    boards = [
        (0.14, 0.76, 0.88, 0.115),
        (0.36, 0.68, 0.915, 0.16),
        (0.56, 0.72, 0.945, 0.175),
        (0.76, 0.88, 0.97, 0.16),
    ]
    tail = [
        (0.5, 0.88, 0.95, 0.12),
        (0.76, 0.93, 1.02, 0.125),
        (0.98, 1.02, 1.07, 0.085),
        (1.12, 1.09, 1.1, 0.03),
    ]
    lamp = [(0.88, 0.96, 1.01, 0.07), (1.01, 0.985, 1.05, 0.075)]
    return merge(
        in_main(hull(beak, fine, 2.6, 0.3)),
        in_main(loft(shrouds, sides, 5.0, -0.1)),
        in_trim(hull(tank, fine, 2.6)),
        hull(seat, fine, 3.2).painted(BLACK, gloss=0.2),
        numbered_sides(loft(boards, sides, 5.0), 0.815, 0.47, 0.088),
        in_main(hull(tail, fine, 3.0, 0.2)),
        loft(lamp, few, 3.0).painted(RED, Paint.BRAKE_LIGHT),
    )


def _cockpit(sides: int) -> Mesh:
    few, fine = coarse(sides), medium(sides)
    mask = [(-0.665, 0.9, 0.98, 0.06), (-0.62, 0.87, 1.08, 0.115), (-0.53, 0.9, 1.17, 0.125)]
    bars = parts.pipe(
        [(0, 1.1, -0.44), (0.12, 1.1, -0.44), (0.2, 1.145, -0.41), (0.44, 1.14, -0.35)], 0.015, few
    )
    guard = ball(1.0, fine).scaled(0.11, 0.05, 0.04).turned(-18).moved((0.37, 1.145, -0.455))
    eye = ball(1.0, fine).scaled(0.04, 0.04, 0.03).moved((0.047, 0.97, -0.648))
    return merge(
        in_trim(loft(mask, fine, 3.5)),
        eye.mirrored().painted(LAMP, Paint.GLOWING),
        bars.mirrored().painted(BLACK, gloss=0.4),
        in_trim(guard.mirrored()),
        box((0, 1.06, -0.46), (0.26, 0.05, 0.09)).painted(ALLOY, gloss=0.7),
        rod((0.095, 0.62, -0.625), (0.095, 1.08, -0.455), 0.032, few).mirrored().painted(GOLD, gloss=1.0),
        parts.dials((0, 1.14, -0.505)),
    )


def _running_gear(sides: int) -> Mesh:
    few, fine = coarse(sides), medium(sides)
    cases = [
        (-0.24, 0.34, 0.48, 0.08),
        (-0.14, 0.28, 0.54, 0.125),
        (0.1, 0.28, 0.54, 0.125),
        (0.2, 0.34, 0.5, 0.08),
    ]
    cradle = [
        (0.04, 0.9, -0.42),
        (0.07, 0.42, -0.31),
        (0.09, 0.27, -0.18),
        (0.11, 0.28, 0.14),
        (0.12, 0.56, 0.19),
        (0.08, 0.84, 0.0),
    ]
    header = [
        (0.03, 0.66, -0.18),
        (0.13, 0.58, -0.29),
        (0.15, 0.58, -0.1),
        (0.11, 0.66, 0.26),
        (0.105, 0.77, 0.56),
    ]
    stay = rod((0.12, 0.54, 0.19), (0.1, 0.8, 0.46), 0.014, 4)
    return merge(
        loft(cases, fine, 3.5).painted(GRAPHITE, gloss=0.5),
        rod((-0.145, 0.41, 0.0), (0.145, 0.41, 0.0), 0.085, fine).painted(ALLOY, gloss=0.8),
        parts.finned((0, 0.5, -0.08), (0, 0.76, -0.14), 0.11, sides),
        in_trim(merge(parts.pipe(cradle if sides > 4 else cradle[:3], 0.019, few), stay).mirrored()),
        parts.pipe(header, 0.023, few).painted((176, 138, 96), gloss=1.0),
        parts.silencer((0.105, 0.76, 0.54), EXHAUST_TIP, (0.045, 0.056), fine).mirrored(),
        rod((0, 0.46, 0.34), (0, 0.8, 0.2), 0.038, few).painted(GOLD, gloss=0.6),
        rod((-0.27, 0.36, 0.14), (0.27, 0.36, 0.14), 0.015, 4).painted(STEEL, gloss=0.6),
    )


def _fork(sides: int) -> Mesh:
    few = coarse(sides)
    return merge(
        rod((0.095, 0.28, -0.755), (0.095, 0.74, -0.58), 0.022, few).mirrored().painted(STEEL, gloss=1.0),
        in_trim(rod((0.1, 0.33, -0.755), (0.1, 0.56, -0.668), 0.03, few, 0.036).mirrored()),
        box((0.075, 0.3, -0.65), (0.04, 0.11, 0.06)).painted(GOLD, gloss=0.4),
    )


SHAPE = Shape(
    _build,
    headlamp=(0.0, 0.97, -0.7),
    tail_lamp=(0.0, 1.02, 1.04),
    exhausts=(EXHAUST_TIP, (-EXHAUST_TIP[0], *EXHAUST_TIP[1:])),
    grip=(0.37, 1.145, -0.37),
    ankle=(0.21, 0.43, 0.17),
    hips=(0.0, 1.03, 0.18),
    spine_rad=(1.05, 0.6),
)
