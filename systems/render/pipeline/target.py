"""Where frames are drawn: straight into the output, or into a picture that is finished afterwards."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import moderngl

from components.view import Camera, Quality
from systems.render.pipeline.gl import Gpu, Shaders

FINISHES = {"none": "stretch", "fxaa": "fxaa", "hdr": "develop"}  # and their shaders
BLOOM_STEPS = 5
BLOOM_ABOVE = 0.9  # linear; white is 1


class Target:
    def __init__(self, gpu: Gpu, output: Any, size: tuple[int, int], quality: Quality) -> None:
        self.size = size
        self.scale = 1.0  # the scene's size as a share of the output's. The HUD is always drawn at full size
        self.drawing = True  # when false, frames animate but draw nothing
        self.is_blank = True  # the last frame had no scene
        self.before_drawing: Callable[[], None] = lambda: None  # a last chance to show the last picture
        self._gpu, self._output = gpu, output
        self.use(quality)

    def use(self, quality: Quality) -> None:
        self._quality = quality
        self._draw_directly()

    @property
    def scene_size(self) -> tuple[int, int]:
        width, height = (max(round(side * self.scale), 1) for side in self.size)
        return width, height

    def begin_scene(self) -> None:
        self.before_drawing()
        self.is_blank = False
        if self._quality.finish == "none" and self.scale == 1.0:
            self._draw_directly()
        elif self._made_for != self.scene_size:
            self._make_pictures()
        self.resume_scene()
        self._gpu.opaque()
        self._gpu.context.clear()
        self._gpu.flush()

    def blank(self) -> None:
        """For a frame with no scene."""
        self.before_drawing()
        self.is_blank = True
        _use(self._output, self.size)
        self._gpu.context.clear()
        self._gpu.context.gc()

    def resume_scene(self) -> None:
        """After drawing somewhere else, such as into a shadow map."""
        _use(self._canvas, self.scene_size)

    def end_scene(self, cameras: Sequence[Camera]) -> None:
        """Leaves the output in use, for the HUD."""
        context = self._gpu.context
        if self._picture is not self._output:
            if self._canvas is not self._picture:
                context.copy_framebuffer(self._picture, self._canvas)
            context.enable_only(moderngl.NOTHING)
            if self._ladder:
                self._spread_bloom()
            # Drawn rather than copied: a window's framebuffer keeps reporting its first size.
            _use(self._output, self.size)
            self._picture.color_attachments[0].use(0)
            for camera in cameras:
                context.viewport = pixels_of(camera, self.size)
                self._finish.set(picture=0, bloom=1, viewport=camera.viewport, rush=camera.blur)
                self._finish_array.render()
        context.gc()

    def _draw_directly(self) -> None:
        self._canvas = self._picture = self._output
        self._ladder: list[Any] = []
        self._made_for = (0, 0)

    def _make_pictures(self) -> None:
        context, shaders = self._gpu.context, Shaders(self._gpu, self._quality)
        width, height = self._made_for = self.scene_size
        self._finish = shaders.program("screen", FINISHES[self._quality.finish])
        self._bloom = shaders.program("screen", "bloom")
        self._finish_array, self._bloom_array = map(self._gpu.full_screen, (self._finish, self._bloom))
        kind = "f2" if self._quality.finish == "hdr" else "f1"
        samples = min(self._quality.samples, context.max_samples)

        def picture(size: tuple[int, int], depth: Any = None) -> Any:
            texture = context.texture(size, 4, dtype=kind)
            texture.repeat_x = texture.repeat_y = False
            return context.framebuffer([texture], depth)

        depth = context.depth_renderbuffer(self.scene_size, samples=samples)
        if samples:
            self._canvas = context.framebuffer(
                [context.renderbuffer(self.scene_size, samples=samples, dtype=kind)], depth
            )
            self._picture = picture(self.scene_size)
        else:
            self._canvas = self._picture = picture(self.scene_size, depth)
        steps = range(1, BLOOM_STEPS + 1) if self._quality.finish == "hdr" else ()
        self._ladder = [picture((max(width >> step, 1), max(height >> step, 1))) for step in steps]

    def _spread_bloom(self) -> None:
        """Blur the highlights down a ladder of ever smaller pictures, and add them back up it."""

        def step(source: Any, destination: Any, threshold: float = 0.0) -> None:
            destination.use()
            source.color_attachments[0].use(0)
            self._bloom.set(threshold=threshold)
            self._bloom_array.render()

        step(self._picture, self._ladder[0], BLOOM_ABOVE)
        rungs = list(pairwise(self._ladder))
        for larger, smaller in rungs:
            step(larger, smaller)
        self._gpu.additive()
        for larger, smaller in reversed(rungs):
            step(smaller, larger)
        self._gpu.context.enable_only(moderngl.NOTHING)
        self._ladder[0].color_attachments[0].use(1)


def pixels_of(camera: Camera, size: tuple[int, int]) -> tuple[int, int, int, int]:
    left, bottom, width, height = (
        round(share * side) for share, side in zip(camera.viewport, size * 2, strict=True)
    )
    return left, bottom, max(width, 1), max(height, 1)


def _use(framebuffer: Any, size: tuple[int, int]) -> None:
    framebuffer.use()
    framebuffer.viewport = framebuffer.scissor = (0, 0, *size)
