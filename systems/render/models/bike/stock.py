"""The Jackal: a sport bike."""

import numpy as np

from systems.render.models.bike import parts
from systems.render.models.bike.livery import in_main, numbered_sides
from systems.render.models.bike.palette import ALLOY, BLACK, GOLD, GRAPHITE, LAMP, RED, SCREEN, STEEL
from systems.render.models.bike.parts import Bone, Shape, coarse
from systems.render.models.mesh import Mesh, Paint, merge
from systems.render.models.shapes import ball, box, loft, rod

EXHAUST_TIP = (0.2, 0.6, 0.93)


def _build(sides: int) -> dict[Bone, Mesh]:
    return {
        Bone.CHASSIS: merge(_bodywork(sides), _running_gear(sides)),
        Bone.FORK: _fork(sides),
        Bone.FRONT_WHEEL: parts.wheel(0.065, sides),
        Bone.SWINGARM: parts.swingarm(sides),
        Bone.REAR_WHEEL: parts.wheel(0.105, sides),
    }


def _bodywork(sides: int) -> Mesh:
    nose = [(-1.0, 0.73, 0.76, 0.03), (-0.92, 0.69, 0.83, 0.13), (-0.76, 0.67, 0.92, 0.21)]
    nose += [(-0.58, 0.65, 0.95, 0.25), (-0.48, 0.64, 0.86, 0.24)]
    flanks = [(-0.62, 0.62, 0.8, 0.22), (-0.44, 0.36, 0.82, 0.27), (-0.3, 0.3, 0.8, 0.27)]
    flanks += [(-0.12, 0.44, 0.74, 0.23), (0.02, 0.6, 0.7, 0.17)]
    belly = [
        (-0.42, 0.2, 0.42, 0.13),
        (-0.3, 0.14, 0.44, 0.19),
        (0.1, 0.14, 0.3, 0.18),
        (0.38, 0.17, 0.22, 0.12),
    ]
    tank = [(-0.42, 0.76, 0.9, 0.1), (-0.3, 0.72, 0.98, 0.18), (-0.1, 0.7, 1.0, 0.2), (0.06, 0.7, 0.96, 0.16)]
    tank += [(0.17, 0.7, 0.82, 0.11)]
    tail = [
        (0.12, 0.62, 0.76, 0.12),
        (0.48, 0.7, 0.83, 0.17),
        (0.6, 0.76, 0.97, 0.18),
        (0.82, 0.87, 1.02, 0.14),
    ]
    tail += [(1.0, 0.96, 1.04, 0.075)]
    screen = [(-0.82, 0.84, 0.89, 0.06), (-0.68, 0.86, 1.01, 0.14), (-0.53, 0.93, 1.08, 0.15)]
    seat = [(0.12, 0.74, 0.82, 0.1), (0.3, 0.74, 0.83, 0.16), (0.54, 0.78, 0.87, 0.15)]
    lamp = [(0.9, 0.905, 0.99, 0.115), (1.015, 0.955, 1.025, 0.085)]
    headlamp = ball(1.0, 6).scaled(0.055, 0.025, 0.07).moved((0.085, 0.765, -0.905)).mirrored()
    mirror = [
        rod((0.1, 0.86, -0.68), (0.29, 0.99, -0.63), 0.01, 4),
        ball(1.0, 6).scaled(0.06, 0.03, 0.04).moved((0.32, 1.0, -0.63)),
    ]
    return merge(
        in_main(loft(nose, sides, 2.4, 0.25)),
        numbered_sides(loft(flanks, sides, 3.5, -0.12), 0.6, -0.33, 0.11),
        loft(belly, sides, 3.0, -0.2).painted(BLACK, gloss=0.8),
        parts.dials((0, 0.975, -0.515)),
        in_main(loft(tank, sides, 2.8, 0.1)),
        in_main(loft(tail, sides, 2.8, -0.3)),
        loft(screen, sides).painted(SCREEN, gloss=1.0),
        loft(seat, sides, 3.0).painted(BLACK, gloss=0.2),
        loft(lamp, sides // 2, 3.0, -0.3).painted(RED, Paint.BRAKE_LIGHT),
        headlamp.painted(LAMP, Paint.GLOWING),
        merge(mirror).mirrored().painted(BLACK, gloss=0.6),
    )


def _running_gear(sides: int) -> Mesh:
    few = coarse(sides)
    engine = loft([(-0.3, 0.28, 0.7, 0.17), (0.1, 0.26, 0.7, 0.19), (0.26, 0.3, 0.66, 0.13)], few, 4.0)
    silencer_from = (0.19, 0.4, 0.48)
    exhaust = [
        rod((0.12, 0.22, 0.1), silencer_from, 0.03, few),
        rod(silencer_from, EXHAUST_TIP, 0.05, few, 0.066),
    ]
    frame = [
        rod((0.16, 0.74, -0.2), (0.17, 0.58, 0.16), 0.05, few),
        rod((0.17, 0.62, 0.14), (0.16, 0.34, 0.2), 0.045, few),
    ]
    pegs = [
        rod((0.15, 0.5, 0.18), (0.16, 0.38, 0.34), 0.018, 4),
        rod((0.14, 0.38, 0.34), (0.27, 0.38, 0.34), 0.014, 4),
    ]
    bars = rod((0.08, 0.91, -0.48), (0.35, 0.89, -0.41), 0.018, few).mirrored()
    return merge(
        engine.painted(GRAPHITE, gloss=0.4),
        merge(exhaust).painted(STEEL, gloss=1.0),
        rod(EXHAUST_TIP, np.add(EXHAUST_TIP, (0, 0.006, 0.014)), 0.048, few).painted(BLACK),
        merge(frame, pegs).mirrored().painted(ALLOY, gloss=0.7),
        rod((0.15, 0.42, -0.04), (0.215, 0.42, -0.04), 0.085, few).mirrored().painted(BLACK, gloss=0.6),
        rod((0, 0.46, 0.36), (0, 0.72, 0.26), 0.04, few).painted(GOLD, gloss=0.6),
        bars.painted(BLACK, gloss=0.3),
    )


def _fork(sides: int) -> Mesh:
    few = coarse(sides)
    guard = [
        (-0.98, 0.54, 0.56, 0.04),
        (-0.86, 0.55, 0.635, 0.085),
        (-0.7, 0.5, 0.65, 0.09),
        (-0.58, 0.56, 0.6, 0.06),
    ]
    return merge(
        rod((0.1, 0.28, -0.76), (0.1, 0.55, -0.64), 0.024, few).mirrored().painted(STEEL, gloss=1.0),
        rod((0.1, 0.5, -0.66), (0.1, 0.82, -0.52), 0.033, few).mirrored().painted(GOLD, gloss=1.0),
        box((0.085, 0.3, -0.65), (0.04, 0.11, 0.06)).mirrored().painted(GOLD, gloss=0.4),
        in_main(loft(guard, few)),
    )


SHAPE = Shape(
    _build,
    headlamp=(0.0, 0.77, -1.0),
    tail_lamp=(0.0, 0.98, 1.03),
    exhausts=(EXHAUST_TIP,),
    grip=(0.3, 0.9, -0.42),
    ankle=(0.2, 0.45, 0.36),
    hips=(0.0, 0.92, 0.3),
    spine_rad=(0.78, 0.28),
)
