"""The Marlin: a streamliner, with a shell over each wheel and a fin on its tail."""

from systems.render.models.bike import parts
from systems.render.models.bike.livery import in_main, in_trim, numbered_sides
from systems.render.models.bike.palette import BLACK, CHROME, GRAPHITE, LAMP, RED, SCREEN, STEEL
from systems.render.models.bike.parts import Bone, Shape, coarse, hull, medium
from systems.render.models.mesh import Mesh, Paint, merge
from systems.render.models.shapes import ball, lathe, loft, rod

EXHAUST_TIP = (0.0, 0.66, 1.4)


def _build(sides: int) -> dict[Bone, Mesh]:
    fork = rod((0.09, 0.28, -0.76), (0.09, 0.6, -0.62), 0.024, 4).mirrored()
    return {
        Bone.CHASSIS: merge(_nose(sides), _middle(sides), _tail(sides)),
        Bone.FORK: fork.painted(STEEL, gloss=1.0),
        Bone.FRONT_WHEEL: parts.wheel(0.06, sides),
        Bone.SWINGARM: parts.swingarm(sides, 0.125),
        Bone.REAR_WHEEL: parts.wheel(0.095, sides),
    }


def _nose(sides: int) -> Mesh:
    shell = [(-1.32, 0.53, 0.57, 0.02), (-1.27, 0.4, 0.68, 0.14), (-1.02, 0.22, 0.83, 0.27)]
    shell += [
        (-0.62, 0.19, 0.95, 0.33),
        (-0.42, 0.18, 0.86, 0.32),
        (-0.12, 0.18, 0.68, 0.26),
        (0.04, 0.2, 0.5, 0.19),
    ]
    bubble = [
        (-1.0, 0.74, 0.79, 0.05),
        (-0.84, 0.72, 0.99, 0.17),
        (-0.62, 0.76, 1.11, 0.2),
        (-0.5, 0.86, 1.1, 0.19),
    ]
    eye = ball(1.0, sides // 2 + 2).scaled(0.05, 0.038, 0.12).turned(-24).pitched(-18)
    pod = [(-0.78, 0.78, 0.8, 0.01), (-0.62, 0.78, 0.92, 0.07), (-0.49, 0.81, 0.95, 0.08)]
    return merge(
        numbered_sides(hull(shell, sides + sides // 4 * 2, 2.4, -0.12), 0.53, -0.62, 0.13),
        hull(bubble, sides).painted(SCREEN, gloss=1.0),
        eye.moved((0.115, 0.645, -1.12)).mirrored().painted(LAMP, Paint.GLOWING),
        in_trim(hull(pod, coarse(sides)).moved((0.24, 0, 0)).mirrored()),
        rod((0, 0.55, -1.28), (0, 0.55, -1.39), 0.045, coarse(sides), 0.004).painted(CHROME, gloss=1.0),
        parts.dials((0, 0.97, -0.485)),
    )


def _middle(sides: int) -> Mesh:
    few, fine = coarse(sides), medium(sides)
    tank = [
        (-0.46, 0.7, 0.88, 0.1),
        (-0.3, 0.6, 0.95, 0.18),
        (0.0, 0.56, 0.92, 0.17),
        (0.18, 0.58, 0.76, 0.11),
    ]
    seat = [(0.1, 0.68, 0.78, 0.1), (0.3, 0.66, 0.785, 0.16), (0.58, 0.7, 0.84, 0.15)]
    keel = [(-0.2, 0.17, 0.64, 0.17), (0.16, 0.17, 0.68, 0.165), (0.42, 0.22, 0.72, 0.15)]
    bars = rod((0.06, 0.89, -0.46), (0.32, 0.875, -0.4), 0.018, few)
    pegs = rod((0.12, 0.38, 0.3), (0.29, 0.38, 0.3), 0.014, 4)
    return merge(
        in_trim(hull(tank, sides, 2.6)),
        loft(seat, sides, 3.0).painted(BLACK, gloss=0.2),
        loft(keel, fine, 3.5).painted(GRAPHITE, gloss=0.6),
        merge(bars, pegs).mirrored().painted(BLACK, gloss=0.4),
    )


def _tail(sides: int) -> Mesh:
    fine = medium(sides)
    shell = [(0.2, 0.2, 0.7, 0.15), (0.52, 0.2, 0.76, 0.2), (0.68, 0.24, 1.04, 0.23)]
    shell += [(1.02, 0.34, 0.92, 0.2), (1.34, 0.55, 0.77, 0.105)]
    fin = [
        (0.76, 0.9, 0.98, 0.012),
        (1.02, 0.8, 1.02, 0.028),
        (1.28, 0.74, 1.14, 0.02),
        (1.4, 1.08, 1.16, 0.006),
    ]
    plane = [(0.95, 0.65, 0.67, 0.18), (1.24, 0.64, 0.68, 0.37), (1.33, 0.655, 0.665, 0.38)]
    ring = lathe([(0.108, -0.03), (0.1, 0.015), (0.06, 0.02)], sides).pitched(90).moved((0, 0.66, 1.345))
    return merge(
        in_main(hull(shell, sides, 2.3)),
        in_trim(merge(loft(fin, 4), loft(plane, 4)).faceted()),
        ring.painted(RED, Paint.BRAKE_LIGHT),
        parts.silencer((0, 0.66, 1.2), EXHAUST_TIP, (0.066, 0.058), fine),
    )


SHAPE = Shape(
    _build,
    headlamp=(0.0, 0.65, -1.3),
    tail_lamp=(0.0, 0.68, 1.42),
    exhausts=(EXHAUST_TIP,),
    grip=(0.26, 0.885, -0.41),
    ankle=(0.23, 0.45, 0.32),
    hips=(0.0, 0.88, 0.28),
    spine_rad=(0.68, 0.26),
    knee=(0.45, 0.2, -1.0),
)
