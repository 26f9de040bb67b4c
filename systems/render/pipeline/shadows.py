"""The sun's shadow map for one camera: a square cascade for each of the preset's reaches."""

import math
from collections.abc import Callable

import moderngl
from pyglm import glm

from components.view import FrameBudget, Quality
from systems.render.pipeline.culling import PaddedView
from systems.render.pipeline.gl import SHADOW_UNIT, Gpu
from systems.render.pipeline.lens import Frustum, Lens

MOST_CASCADES = 3  # as in common.glsl
AHEAD = 0.62  # a cascade is centred this share of its reach in front of the camera
TOWARDS_SUN_M = 260.0  # how far off a caster may be
TO_TEXTURE = glm.translate(glm.dvec3(0.5)) * glm.scale(glm.dvec3(0.5))


class ShadowMap:
    def __init__(self, gpu: Gpu, quality: Quality, to_sun: glm.dvec3) -> None:
        self._gpu, self._quality = gpu, quality
        side, count = quality.shadow_pixels, len(quality.shadow_reach_m)
        self._texture = self._drawn = gpu.context.depth_texture((side * count, side))
        self._framebuffer = gpu.context.framebuffer(depth_attachment=self._drawn)
        if gpu.needs_flushing and not quality.per_pixel:
            # Mesa finishes all that is queued whenever a vertex shader binds a texture that was once drawn
            # into, which idles a core several times a frame. So shaders read a copy.
            self._texture = gpu.context.depth_texture(self._drawn.size)
        self._texture.compare_func, self._texture.filter = "<=", (moderngl.LINEAR, moderngl.LINEAR)
        self._texture.repeat_x = self._texture.repeat_y = False
        self._to_light = glm.mat4_cast(glm.conjugate(glm.quatLookAt(-to_sun, glm.dvec3(0, 1, 0))))
        self._from_world = [glm.dmat4()] * count
        self._drawn_for: list[glm.dvec3 | None] = [None] * count
        self._padded_views: dict[int, PaddedView] = {}
        texels_m = [2 * reach_m / side for reach_m in quality.shadow_reach_m]
        self._texels_m = glm.vec4(*texels_m, *[0.0] * (4 - count))

    def update(
        self, lens: Lens, budget: FrameBudget, cast: Callable[[Frustum, PaddedView, float], None]
    ) -> None:
        """Redraw the cascades that the camera has moved too far from, with `cast(sun, padded, reach_m)`."""
        quality, forward = self._quality, lens.orientation * glm.dvec3(0, 0, -1)
        for cascade, reach_m in enumerate(quality.shadow_reach_m):
            centre, last = lens.eye + forward * (AHEAD * reach_m), self._drawn_for[cascade]
            refresh_m = quality.shadow_refresh_m[cascade]
            moved_m = math.inf if last is None else glm.distance(centre, last)
            if refresh_m and not budget.take_turn(moved_m / refresh_m):
                continue
            square = (cascade * quality.shadow_pixels, 0, quality.shadow_pixels, quality.shadow_pixels)
            self._drawn_for[cascade], self._from_world[cascade] = centre, self._box_round(centre, reach_m)
            self._framebuffer.use()
            self._gpu.casting()
            self._framebuffer.viewport = square
            self._framebuffer.clear(viewport=square)
            sun = Frustum(lens.eye, self._from_world[cascade] * glm.translate(lens.eye), True, lens.detail)
            if cascade not in self._padded_views:
                # A cascade that is seldom redrawn would outrun any slack, so it gets none.
                self._padded_views[cascade] = PaddedView(sun, 0.0 if refresh_m else quality.cull_slack_m)
            self._padded_views[cascade].follow(sun, budget)
            cast(sun, self._padded_views[cascade], reach_m)
            if self._texture is not self._drawn:
                self._texture.write(self._drawn.read())

    def _box_round(self, centre: glm.dvec3, reach_m: float) -> glm.dmat4:
        """Moved in whole texels, so that the edges of shadows do not crawl."""
        texel_m = 2 * reach_m / self._quality.shadow_pixels
        middle = glm.floor(glm.dvec3(self._to_light * glm.dvec4(centre, 1.0)) / texel_m) * texel_m
        half_depth_m = 1.5 * reach_m + TOWARDS_SUN_M / 2
        shrink = glm.scale(glm.dvec3(1 / reach_m, 1 / reach_m, -1 / half_depth_m))
        return shrink * glm.translate(-middle - glm.dvec3(0, 0, TOWARDS_SUN_M / 2)) * self._to_light

    def bind(self, eye: glm.dvec3) -> tuple[bytes, glm.vec4]:
        """Returns `to_shadow` and `shadow_texel`, for the shaders."""
        self._texture.use(SHADOW_UNIT)
        from_eye = glm.translate(eye)
        matrices = [glm.mat4(TO_TEXTURE * each * from_eye) for each in self._from_world]
        return glm.array(matrices + [glm.mat4()] * (MOST_CASCADES - len(matrices))).to_bytes(), self._texels_m
