"""The rider, each part about its own joint."""

from systems.render.models.bike.livery import in_main, in_trim, numbered
from systems.render.models.bike.palette import BLACK, GLASS
from systems.render.models.bike.parts import Bone
from systems.render.models.mesh import Mesh, merge
from systems.render.models.shapes import ball, loft

TORSO_M, UPPER_ARM_M, FOREARM_M, THIGH_M, SHIN_M = 0.5, 0.28, 0.3, 0.43, 0.43


def jointed_rider(sides: int) -> Mesh:
    limbs = _limbs(max(sides * 5 // 8, 4))
    return merge(
        _torso(sides).on_bone(Bone.TORSO),
        _helmet(sides).on_bone(Bone.HEAD),
        (mesh.scaled(-1, 1, 1).on_bone(bone) for bone, mesh in limbs.items()),
        (mesh.on_bone(bone + 1) for bone, mesh in limbs.items()),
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
        numbered(in_main(loft(chest, sides, 2.6), 0.3), (0, 0, -0.215), (0.125, 0, 0), (0, 0, -0.105)),
        loft(hips, sides, 2.6).painted(BLACK, gloss=0.35),
        in_trim(loft(hump, sides // 2), 0.5),
    )


def _helmet(sides: int) -> Mesh:
    shell = ball(0.135, sides).scaled(0.95, 1.0, 1.12)
    chin = ball(0.09, sides // 2 + 2).scaled(1.05, 0.7, 1.1).moved((0, -0.075, -0.075))
    visor = ball(0.1, sides).scaled(1.2, 0.8, 1.14).moved((0, 0.0, -0.052))
    stripe = ball(0.135, sides).scaled(0.66, 1.03, 1.1).moved((0, 0.004, 0.01))
    return merge(in_trim(merge(shell, chin)), in_main(stripe), visor.painted(GLASS, gloss=1.0))


def _limbs(sides: int) -> dict[Bone, Mesh]:
    """The right side's. Each runs from its joint along -Z, and the joint that ends it bends towards +Y."""

    def limb(length: float, first: float, widest: float, last: float) -> Mesh:
        radii = [(-length - last * 0.7, last * 0.6), (-length, last), (-length * 0.35, widest), (0, first)]
        return loft([(z, -r, r, r) for z, r in [*radii, (first * 0.7, first * 0.6)]], sides)

    glove = ball(0.052, sides).scaled(1, 0.9, 1.3).moved((0, 0, -FOREARM_M))
    slider = ball(0.045, sides).scaled(0.6, 1, 1.3).moved((0.055, 0.015, -0.06))
    boot = [
        (-SHIN_M - 0.05, -0.06, 0.17, 0.042),
        (-SHIN_M, -0.065, 0.14, 0.052),
        (-SHIN_M + 0.06, -0.055, 0.06, 0.052),
        (-0.22, -0.068, 0.068, 0.068),
    ]
    upper_arm = in_main(limb(UPPER_ARM_M, 0.062, 0.06, 0.05), 0.3)
    forearm = in_main(limb(FOREARM_M, 0.052, 0.052, 0.036), 0.3)
    calf = in_main(limb(SHIN_M * 0.6, 0.068, 0.066, 0.055), 0.3)
    return {
        Bone.UPPER_ARM: merge(upper_arm, in_trim(ball(0.076, sides), 0.5)),
        Bone.FOREARM: merge(forearm, glove.painted(BLACK, gloss=0.4)),
        Bone.THIGH: limb(THIGH_M, 0.088, 0.09, 0.066).painted(BLACK, gloss=0.35),
        Bone.SHIN: merge(calf, in_trim(merge(slider, loft(boot, sides, 2.8)), 0.5)),
    }
