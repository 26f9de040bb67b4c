"""Where frames are drawn: straight into the output, or into a multisampled buffer first."""

from typing import Any

from systems.render.gl import Gpu


class Target:
    def __init__(self, gpu: Gpu, output: Any, size: tuple[int, int], samples: int) -> None:
        self.size = size
        self.drawing = True  # when false, frames animate but draw nothing
        self._gpu, self._output = gpu, output
        self._samples = min(samples, gpu.context.max_samples)
        self._buffers: tuple[Any, Any] | None = None
        self._copy = gpu.full_screen(gpu.program("copy", "copy"))

    def begin_scene(self) -> None:
        context = self._gpu.context
        if self._samples and (self._buffers is None or self._buffers[0].size != self.size):
            colour = context.renderbuffer(self.size, samples=self._samples)
            many = context.framebuffer([colour], context.depth_renderbuffer(self.size, samples=self._samples))
            self._buffers = many, context.framebuffer([context.texture(self.size, 4)])
        self._use(self._output if self._buffers is None else self._buffers[0])
        self._gpu.opaque()
        context.clear()

    def end_scene(self) -> None:
        """Leaves the output in use, for the HUD."""
        if self._buffers is not None:
            many, resolved = self._buffers
            self._gpu.context.copy_framebuffer(resolved, many)
            # Drawn rather than copied: a window's framebuffer keeps reporting its first size.
            self._use(self._output)
            self._gpu.overlay()
            resolved.color_attachments[0].use(0)
            self._copy.render()
        self._gpu.context.gc()

    def _use(self, framebuffer: Any) -> None:
        framebuffer.use()
        framebuffer.viewport = framebuffer.scissor = (0, 0, *self.size)
