"""A sport bike and its rider. The origin is on the ground between the wheels; the nose points along -Z."""

from dataclasses import replace
from enum import IntEnum, auto

import numpy as np
from numpy.typing import ArrayLike

from systems.render.mesh import Mesh, Paint, merge
from systems.render.shapes import ball, box, lathe, loft, rod

WHEEL_RADIUS_M = 0.31
FRONT_AXLE = (0.0, WHEEL_RADIUS_M, -0.75)
REAR_AXLE = (0.0, WHEEL_RADIUS_M, 0.75)
SWINGARM_PIVOT = (0.0, 0.44, 0.14)
EXHAUST_TIP = (0.2, 0.6, 0.93)
HEADLAMP, TAIL_LAMP = (0.0, 0.77, -1.0), (0.0, 0.98, 1.03)
GRIP = (0.3, 0.9, -0.42)
PEG = (0.2, 0.45, 0.36)
TORSO_M, UPPER_ARM_M, FOREARM_M, THIGH_M, SHIN_M = 0.5, 0.28, 0.3, 0.43, 0.43

RUBBER, BLACK, GRAPHITE = (34, 34, 38), (24, 24, 28), (58, 60, 68)
STEEL, GOLD, GLASS = (186, 190, 198), (222, 164, 52), (22, 30, 48)


class Bone(IntEnum):
    CHASSIS = 0
    FORK = auto()
    FRONT_WHEEL = auto()
    SWINGARM = auto()
    REAR_WHEEL = auto()
    FLAME = auto()
    TORSO = auto()
    HEAD = auto()
    # Each left limb is followed by its right.
    UPPER_ARM = 8
    FOREARM = 10
    THIGH = 12
    SHIN = 14


def bike_and_rider(sides: int) -> Mesh:
    """`sides` is how finely round things are divided: about 16 close up, and 6 in the distance."""
    parts = {
        Bone.CHASSIS: merge([_bodywork(sides), _running_gear(sides)]),
        Bone.FORK: _fork(sides),
        Bone.FRONT_WHEEL: _wheel(0.065, sides),
        Bone.SWINGARM: _swingarm(sides),
        Bone.REAR_WHEEL: _wheel(0.105, sides),
        Bone.FLAME: _flame(),
        Bone.TORSO: _torso(sides),
        Bone.HEAD: _helmet(sides),
    }
    limbs = _limbs(max(sides * 5 // 8, 4))
    return merge(
        [
            *(mesh.on_bone(bone) for bone, mesh in parts.items()),
            *(mesh.scaled(-1, 1, 1).on_bone(bone) for bone, mesh in limbs.items()),
            *(mesh.on_bone(bone + 1) for bone, mesh in limbs.items()),
        ]
    )


def _main(mesh: Mesh, gloss: float = 1.0) -> Mesh:
    return mesh.painted((0, 0, 0), Paint.MAIN, gloss)


def _numbered(mesh: Mesh, centre: ArrayLike, right: ArrayLike, up: ArrayLike) -> Mesh:
    """Put the race number on the livery's paint. `right` and `up` run from its plate's centre to its edge."""
    axes = np.array([right, up])
    plate = (mesh.positions - np.asarray(centre)) @ (axes / np.square(axes).sum(axis=1, keepdims=True)).T
    facing = mesh.normals @ np.cross(*axes) > 0.0
    return replace(mesh, colours=np.column_stack([plate, facing]))


def _trim(mesh: Mesh, gloss: float = 1.0) -> Mesh:
    return mesh.painted(paint=Paint.TRIM, gloss=gloss)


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
    revs = [
        box((0.02 * n - 0.06, 0.962 + 0.003 * n, -0.5), (0.014, 0.012 + 0.006 * n, 0.01)) for n in range(7)
    ]
    panel = loft(flanks, sides, 3.5, -0.12)
    panel = replace(panel, triangles=panel.triangles[panel.positions[panel.triangles, 0].sum(axis=1) > 0.0])
    headlamp = ball(1.0, 6).scaled(0.055, 0.025, 0.07).moved((0.085, 0.765, -0.905)).mirrored()
    mirror = [
        rod((0.1, 0.86, -0.68), (0.29, 0.99, -0.63), 0.01, 4),
        ball(1.0, 6).scaled(0.06, 0.03, 0.04).moved((0.32, 1.0, -0.63)),
    ]
    return merge(
        [
            _main(loft(nose, sides, 2.4, 0.25)),
            *(
                _numbered(
                    _main(panel.scaled(side, 1, 1)), (0, 0.6, -0.33), (0, 0, -0.13 * side), (0, 0.11, 0)
                )
                for side in (-1, 1)
            ),
            loft(belly, sides, 3.0, -0.2).painted(BLACK, gloss=0.8),
            box((0, 0.975, -0.515), (0.17, 0.075, 0.03)).painted(BLACK),
            merge(revs).painted((40, 150, 190), Paint.GLOWING),
            _main(loft(tank, sides, 2.8, 0.1)),
            _main(loft(tail, sides, 2.8, -0.3)),
            loft(screen, sides).painted((52, 76, 112), gloss=1.0),
            loft(seat, sides, 3.0).painted(BLACK, gloss=0.2),
            loft(lamp, sides // 2, 3.0, -0.3).painted((255, 36, 24), Paint.BRAKE_LIGHT),
            headlamp.painted((255, 250, 225), Paint.GLOWING),
            merge(mirror).mirrored().painted(BLACK, gloss=0.6),
        ]
    )


def _running_gear(sides: int) -> Mesh:
    few = max(sides // 2, 4)
    engine = loft([(-0.3, 0.28, 0.7, 0.17), (0.1, 0.26, 0.7, 0.19), (0.26, 0.3, 0.66, 0.13)], few, 4.0)
    silencer_from = (0.19, 0.4, 0.48)
    pipe = [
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
        [
            engine.painted(GRAPHITE, gloss=0.4),
            merge(pipe).painted(STEEL, gloss=1.0),
            rod(EXHAUST_TIP, np.add(EXHAUST_TIP, (0, 0.006, 0.014)), 0.048, few).painted(BLACK),
            merge(frame + pegs).mirrored().painted((128, 132, 142), gloss=0.7),
            rod((0.15, 0.42, -0.04), (0.215, 0.42, -0.04), 0.085, few).mirrored().painted(BLACK, gloss=0.6),
            rod((0, 0.46, 0.36), (0, 0.72, 0.26), 0.04, few).painted(GOLD, gloss=0.6),
            bars.painted(BLACK, gloss=0.3),
        ]
    )


def _wheel(half_width: float, sides: int) -> Mesh:
    """About its own axle."""
    round_sides, rim = sides * 2, 0.215
    arc = np.linspace(-np.pi / 2, np.pi / 2, max(sides // 2, 3))
    tread = [(0.235 + (WHEEL_RADIUS_M - 0.235) * np.cos(angle), half_width * np.sin(angle)) for angle in arc]
    lip = half_width * 0.85
    spoke = rod((0, 0, 0), (0, rim, 0), 0.02, 4, 0.012)
    flat = [
        lathe([(rim + 0.012, -lip), *tread, (rim + 0.012, lip)], round_sides).painted(RUBBER, gloss=0.25),
        _trim(
            lathe(
                [
                    (rim + 0.014, lip + 0.004),
                    (rim - 0.008, lip),
                    (rim - 0.02, 0),
                    (rim - 0.008, -lip),
                    (rim + 0.014, -lip - 0.004),
                ],
                round_sides,
            )
        ),
        rod((0, -0.055, 0), (0, -0.047, 0), 0.135, sides).painted(STEEL, gloss=0.8),
        rod((0, -0.075, 0), (0, 0.075, 0), 0.055, sides // 2).painted(BLACK, gloss=0.5),
    ]
    upright = merge(flat).transformed([(0, -1, 0), (1, 0, 0), (0, 0, 1)])
    return merge([upright, merge(spoke.pitched(72 * n) for n in range(5)).painted(BLACK, gloss=0.6)])


def _fork(sides: int) -> Mesh:
    few = max(sides // 2, 4)
    guard = [
        (-0.98, 0.54, 0.56, 0.04),
        (-0.86, 0.55, 0.635, 0.085),
        (-0.7, 0.5, 0.65, 0.09),
        (-0.58, 0.56, 0.6, 0.06),
    ]
    return merge(
        [
            rod((0.1, 0.28, -0.76), (0.1, 0.55, -0.64), 0.024, few).mirrored().painted(STEEL, gloss=1.0),
            rod((0.1, 0.5, -0.66), (0.1, 0.82, -0.52), 0.033, few).mirrored().painted(GOLD, gloss=1.0),
            box((0.085, 0.3, -0.65), (0.04, 0.11, 0.06)).mirrored().painted(GOLD, gloss=0.4),
            _main(loft(guard, few)),
        ]
    )


def _swingarm(sides: int) -> Mesh:
    arm = loft(
        [(0.12, 0.37, 0.5, 0.025), (0.4, 0.33, 0.49, 0.028), (0.8, 0.28, 0.34, 0.02)], max(sides // 2, 4), 4.0
    )
    hugger = [(0.42, 0.46, 0.52, 0.09), (0.54, 0.52, 0.61, 0.11), (0.7, 0.6, 0.645, 0.08)]
    return merge(
        [
            arm.moved((0.135, 0, 0)).mirrored().painted((128, 132, 142), gloss=0.7),
            loft(hugger, max(sides // 2, 4)).painted(BLACK, gloss=0.6),
        ]
    )


def _flame() -> Mesh:
    """From the exhaust's tip."""
    core = rod((0, 0, 0), (0, 0.03, 0.16), 0.04, 8, 0.085).painted((150, 210, 255), Paint.GLOWING)
    return merge(
        [core, rod((0, 0.03, 0.16), (0, 0.1, 0.7), 0.085, 8, 0.0).painted((255, 168, 48), Paint.GLOWING)]
    )


def _torso(sides: int) -> Mesh:
    """From the hips along -Z to the neck, with the back upward."""
    chest = [(-0.54, -0.05, 0.06, 0.08), (-0.47, -0.1, 0.11, 0.2), (-0.34, -0.12, 0.13, 0.205)]
    chest += [(-0.16, -0.11, 0.11, 0.178), (-0.06, -0.11, 0.11, 0.17)]
    hips = [(-0.1, -0.1, 0.1, 0.158), (0.02, -0.11, 0.115, 0.18), (0.1, -0.07, 0.07, 0.14)]
    hump = [
        (-0.52, 0.06, 0.13, 0.04),
        (-0.46, 0.06, 0.17, 0.075),
        (-0.38, 0.06, 0.16, 0.07),
        (-0.32, 0.06, 0.125, 0.04),
    ]
    return merge(
        [
            _numbered(_main(loft(chest, sides, 2.6), 0.3), (0, 0, -0.215), (0.125, 0, 0), (0, 0, -0.105)),
            loft(hips, sides, 2.6).painted(BLACK, gloss=0.35),
            _trim(loft(hump, sides // 2), 0.5),
        ]
    )


def _helmet(sides: int) -> Mesh:
    shell = ball(0.135, sides).scaled(0.95, 1.0, 1.12)
    chin = ball(0.09, sides // 2 + 2).scaled(1.05, 0.7, 1.1).moved((0, -0.075, -0.075))
    visor = ball(0.1, sides).scaled(1.2, 0.8, 1.14).moved((0, 0.0, -0.052))
    stripe = ball(0.135, sides).scaled(0.66, 1.03, 1.1).moved((0, 0.004, 0.01))
    return merge([_trim(merge([shell, chin])), _main(stripe), visor.painted(GLASS, gloss=1.0)])


def _limbs(sides: int) -> dict[Bone, Mesh]:
    """The right side's. Each runs from its joint along -Z, and the joint that ends it bends towards +Y."""

    def limb(length: float, first: float, widest: float, last: float) -> Mesh:
        radii = [(-length - last * 0.7, last * 0.6), (-length, last), (-length * 0.35, widest), (0, first)]
        return loft([(z, -r, r, r) for z, r in [*radii, (first * 0.7, first * 0.6)]], sides)

    glove = ball(0.052, sides).scaled(1, 0.9, 1.3).moved((0, 0, -FOREARM_M))
    slider = ball(0.045, sides).scaled(0.6, 1, 1.3).moved((0.055, 0.015, -0.06))
    boot = loft(
        [
            (-SHIN_M - 0.05, -0.06, 0.17, 0.042),
            (-SHIN_M, -0.065, 0.14, 0.052),
            (-SHIN_M + 0.06, -0.055, 0.06, 0.052),
            (-0.22, -0.068, 0.068, 0.068),
        ],
        sides,
        2.8,
    )
    return {
        Bone.UPPER_ARM: merge(
            [_main(limb(UPPER_ARM_M, 0.062, 0.06, 0.05), 0.3), _trim(ball(0.076, sides), 0.5)]
        ),
        Bone.FOREARM: merge(
            [_main(limb(FOREARM_M, 0.052, 0.052, 0.036), 0.3), glove.painted(BLACK, gloss=0.4)]
        ),
        Bone.THIGH: limb(THIGH_M, 0.088, 0.09, 0.066).painted(BLACK, gloss=0.35),
        Bone.SHIN: merge(
            [_main(limb(SHIN_M * 0.6, 0.068, 0.066, 0.055), 0.3), _trim(merge([slider, boot]), 0.5)]
        ),
    }
