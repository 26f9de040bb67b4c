"""A rider's head, shoulders and weapon, taken from their model under a studio's lights."""

from typing import Any

import numpy as np
from pyglm import glm
from pyglm.glm import dvec3, vec3

from components.view import Camera, Livery
from systems.render.models.bike.parts import Bone
from systems.render.models.bike.rider import jointed_rider
from systems.render.models.bike.weapons import WeaponModel
from systems.render.models.signs import Lettering
from systems.render.pipeline.frame import FrameBlock, Lighting
from systems.render.pipeline.gl import Shaders
from systems.render.pipeline.lens import Lens
from systems.render.riders import figures, rig
from systems.render.riders.batch import Finish, RiderBatch
from systems.render.riders.weapons import shown_bones

SIDES = 24
EYE, AIM = dvec3(0.55, 0.62, -2.3), dvec3(0.07, 0.625, 0.0)  # from the hips
WIDE_FOV_DEG, TALL_FOV_DEG = 17.5, 14.5  # a tall picture has room to spare at its top
OPEN_SKY = np.array((0, 0, 0, 1), dtype="f4")
STUDIO = Lighting(
    to_sun=(0.72, 0.56, -0.41),
    sun=(1.3, 1.15, 0.95),
    shade=(0.08, 0.11, 0.22),
    bounce=(0.03, 0.02, 0.04),
    zenith=(0.6, 0.75, 1.0),
    haze=(1.0, 0.95, 0.9),
    glow=(1.0, 0.95, 0.9),
    fog=(0.0, 1e3, 0.0),
    snow=(0.0, 0.0, 0.0),
    weather=(0.0, 0.0, 0.0),
).packed()


class Portraits:
    def __init__(self, shaders: Shaders, lettering: Lettering) -> None:
        """`shaders` must finish their own pixels, as those of a preset without HDR do."""
        self._gpu, self._frame = shaders.gpu, FrameBlock(shaders.gpu)
        self._batch = RiderBatch(shaders, lettering)
        self._rider = self._batch.parts(jointed_rider(SIDES).without_slivers())

    def take(self, livery: Livery, weapon: WeaponModel, size: tuple[int, int]) -> Any:
        """A texture, clear where there is no rider."""
        context = self._gpu.context
        texture, was_in_use = context.texture(size, 4), context.fbo
        texture.repeat_x = texture.repeat_y = False
        context.framebuffer([texture], context.depth_renderbuffer(size)).use()
        self._gpu.opaque()
        context.clear()
        fov_deg = WIDE_FOV_DEG if size[0] > 1.1 * size[1] else TALL_FOV_DEG
        facing = glm.quatLookAt(glm.normalize(AIM - EYE), dvec3(0, 1, 0))
        self._frame.fill(
            Lens(Camera(0, position=EYE, orientation=facing, fov_deg=fov_deg), size), 0.0, STUDIO
        )
        figure, root = figures.posing(), glm.translate(-vec3(EYE))
        limbs = rig.rider_bones(figure)
        bones = [root] * Bone.TORSO + [root * bone for bone in limbs + shown_bones(weapon, figure, limbs)]
        block = self._batch.add(bones, OPEN_SKY, livery, Finish())
        self._batch.upload()
        self._batch.draw([(block, [*self._rider, self._batch.kit(livery.crest, weapon, SIDES)])])
        was_in_use.use()
        return texture
