"""The little of OpenGL that the renderer needs. Objects are freed once nothing refers to them."""

import re
from collections.abc import Mapping
from typing import Any

import moderngl
import numpy as np

MESH_LAYOUT = {"position": 3, "normal": 3, "colour": 3, "extra": 4}

Layout = Mapping[str, int]  # attribute names, and how many floats each has


class Program:
    def __init__(self, handle: Any) -> None:
        self.handle = handle

    def set(self, **uniforms: Any) -> None:
        """Uniforms that the compiler optimised away are ignored."""
        for name, value in uniforms.items():
            if (uniform := self.handle.get(name, None)) is None:
                continue
            if isinstance(value, int | float | tuple):
                uniform.value = value
            else:
                uniform.write(value)


class Gpu:
    """A context, with the game's shaders. moderngl's type stubs are incomplete, so it is `Any` here."""

    def __init__(self, context: Any, sources: Mapping[str, str]) -> None:
        self.context = context
        self._sources = sources
        self._programs: dict[tuple[str, str], Program] = {}
        context.gc_mode = "context_gc"

    def program(self, vertex: str, fragment: str) -> Program:
        if (vertex, fragment) not in self._programs:
            handle = self.context.program(
                vertex_shader=self._source(f"{vertex}.vert"), fragment_shader=self._source(f"{fragment}.frag")
            )
            if (block := handle.get("Frame", None)) is not None:
                block.binding = 0
            self._programs[vertex, fragment] = Program(handle)
        return self._programs[vertex, fragment]

    def _source(self, name: str) -> str:
        return re.sub(r'#include "(.+)"', lambda include: self._sources[include[1]], self._sources[name])

    def buffer(self, values: np.ndarray, kind: str = "f4") -> Any:
        return self.context.buffer(np.ascontiguousarray(values, dtype=kind))

    def stream(self) -> Any:
        """A buffer to be refilled every frame."""
        return self.context.buffer(reserve=64, dynamic=True)

    def vertex_array(
        self,
        program: Program,
        vertices: tuple[Any, Layout],
        indices: Any = None,
        instances: tuple[Any, Layout] | None = None,
    ) -> Any:
        content = [_content(program, *vertices, "")]
        if instances is not None:
            content.append(_content(program, *instances, "/i"))
        return self.context.vertex_array(program.handle, content, indices)

    def full_screen(self, program: Program) -> Any:
        """One triangle that covers the viewport."""
        return self.vertex_array(
            program, (self.buffer(np.array([(-1, -1), (3, -1), (-1, 3)])), {"corner": 2})
        )

    def texture(self, pixels: np.ndarray, anisotropy: float = 1.0) -> Any:
        """A repeating, mipmapped texture of one channel, from values of 0 to 1."""
        texture = self.context.texture(
            pixels.shape[::-1], 1, (pixels.clip(0, 1) * 255).astype("u1").tobytes()
        )
        texture.build_mipmaps()
        # Blending between mipmap levels doubles a software renderer's texture cost.
        texture.filter = (
            moderngl.LINEAR_MIPMAP_LINEAR if anisotropy > 1 else moderngl.LINEAR_MIPMAP_NEAREST,
            moderngl.LINEAR,
        )
        texture.anisotropy = anisotropy
        return texture

    def opaque(self) -> None:
        self.context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self.context.depth_func = "<="
        self.context.fbo.depth_mask = True

    def translucent(self) -> None:
        self.context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        self.context.fbo.depth_mask = False

    def overlay(self) -> None:
        self.context.enable_only(moderngl.BLEND)


def refill(buffer: Any, content: bytes) -> None:
    buffer.orphan(max(len(content), 64))
    buffer.write(content)


def _content(program: Program, buffer: Any, layout: Layout, rate: str) -> tuple[Any, ...]:
    used = [name for name in layout if program.handle.get(name, None) is not None]
    formats = (f"{size}f" if name in used else f"{size}x4" for name, size in layout.items())
    return buffer, " ".join(formats) + rate, *used
