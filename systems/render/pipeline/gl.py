"""The little of OpenGL that the renderer needs. Objects are freed once nothing refers to them."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import moderngl
import numpy as np

from components.view import Quality

MESH_LAYOUT = {"position": 3, "normal": 3, "colour": 3, "extra": 4}
SHADOW_UNIT = 2
FRAME_BLOCK, RIDER_BLOCK = 0, 1  # where the shaders' uniform blocks are bound
PLAIN_VALUES = (int, float, tuple)

VertexLayout = Mapping[str, int] | np.dtype  # each attribute's count of floats, or a record of floats
Attributes = tuple[Any, VertexLayout]  # a buffer, and what each of its rows holds


class Program:
    def __init__(self, handle: Any) -> None:
        self.handle = handle
        self._uniforms = {name: handle[name] for name in handle}
        self._values: dict[str, object] = {}

    def set(self, **uniforms: Any) -> None:
        """Uniforms that the compiler optimised away are ignored, and so are those that have not changed."""
        for name, value in uniforms.items():
            if (uniform := self._uniforms.get(name)) is None:
                continue
            if not isinstance(value, PLAIN_VALUES):
                uniform.write(value)
            elif self._values.get(name) != value:
                uniform.value = self._values[name] = value


class Gpu:
    """A context, with the game's shaders. moderngl's type stubs are incomplete, so it is `Any` here."""

    def __init__(self, context: Any, sources: Mapping[str, str], flush: Callable[[], object] | None) -> None:
        """`flush` is for a renderer that does not start on what it has been given until told to."""
        self.context, self._flush = context, flush
        self.draw_calls = self.triangles = 0  # since whoever reads them last cleared them
        self._sources = sources
        self._programs: dict[tuple[object, ...], Program] = {}
        context.gc_mode = "context_gc"

    @property
    def needs_flushing(self) -> bool:
        return self._flush is not None

    def flush(self) -> None:
        if self._flush is not None:
            self._flush()

    def program(self, vertex: str, fragment: str, **switches: int) -> Program:
        """Each switch becomes a #define."""
        key = vertex, fragment, *switches.items()
        if key not in self._programs:
            handle = self.context.program(
                vertex_shader=self._stage(f"{vertex}.vert", {"VERTEX": 1} | switches),
                fragment_shader=self._stage(f"{fragment}.frag", {"VERTEX": 0} | switches),
            )
            for name, binding in ("Frame", FRAME_BLOCK), ("Rider", RIDER_BLOCK):
                if (block := handle.get(name, None)) is not None:
                    block.binding = binding
            self._programs[key] = Program(handle)
            self._programs[key].set(shadow_map=SHADOW_UNIT)
        return self._programs[key]

    def _stage(self, name: str, switches: Mapping[str, int]) -> str:
        defines = "".join(f"#define {switch} {value:d}\n" for switch, value in switches.items())
        return self._source(name).replace("\n", f"\n{defines}", 1)  # after the #version line

    def _source(self, name: str) -> str:
        return re.sub(r'#include "(.+)"', lambda include: self._source(include[1]), self._sources[name])

    def buffer(self, values: np.ndarray, kind: str = "f4") -> Any:
        """Values are converted to `kind`, unless they are records."""
        return self.context.buffer(np.ascontiguousarray(values, None if values.dtype.names else kind))

    def stream(self) -> Any:
        """A buffer to be refilled every frame."""
        return self.context.buffer(reserve=64, dynamic=True)

    def full_screen(self, program: Program) -> "Drawable":
        """One triangle that covers the viewport."""
        corners = self.buffer(np.array([(-1, -1), (3, -1), (-1, 3)]))
        return Drawable(self, program, (corners, {"corner": 2}))

    def quads(self, program: Program, instances: Attributes) -> "Drawable":
        """A strip with corners from -1 to 1, for each row of a buffer."""
        corners = self.buffer(np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)]))
        return Drawable(self, program, (corners, {"corner": 2}), instances, mode=moderngl.TRIANGLE_STRIP)

    def texture(self, pixels: np.ndarray, anisotropy: float = 1.0) -> Any:
        """A repeating, mipmapped texture of one channel, from values of 0 to 1."""
        values = (pixels.clip(0, 1) * 255).astype("u1")
        texture = self.context.texture(pixels.shape[::-1], 1, values.tobytes())
        texture.build_mipmaps()
        # Blending between mipmap levels doubles a software renderer's texture cost.
        shrinking = moderngl.LINEAR_MIPMAP_LINEAR if anisotropy > 1 else moderngl.LINEAR_MIPMAP_NEAREST
        texture.filter = shrinking, moderngl.LINEAR
        texture.anisotropy = anisotropy
        return texture

    def colour_texture(self, rgba: bytes, width: int) -> Any:
        texture = self.context.texture((width, len(rgba) // 4 // width), 4, rgba)
        texture.build_mipmaps(max_level=3)  # any further, and a palette's colours run together
        return texture

    def fine_texture(self, pixels: np.ndarray) -> Any:
        """One channel of 16 bits with no mipmaps, to be magnified."""
        return self.context.texture(pixels.shape[::-1], 1, pixels.tobytes(), dtype="nu2")

    def opaque(self) -> None:
        self.context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self.context.depth_func = "<="
        self.context.fbo.depth_mask = True

    def casting(self) -> None:
        """Both faces, so that a wall or a roof with only one still casts a shadow."""
        self.opaque()
        self.context.disable(moderngl.CULL_FACE)

    def translucent(self, hiding: bool = False) -> None:
        """With premultiplied colours. `hiding` keeps out what is drawn behind it later."""
        self.context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        self.context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self.context.fbo.depth_mask = hiding

    def additive(self) -> None:
        self.context.enable_only(moderngl.BLEND)
        self.context.blend_func = moderngl.ONE, moderngl.ONE

    def overlay(self) -> None:
        self.context.enable_only(moderngl.BLEND)
        self.context.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA


class Drawable:
    """A vertex array that counts what it draws."""

    def __init__(
        self,
        gpu: Gpu,
        program: Program,
        vertices: Attributes,
        instances: Attributes | None = None,
        indices: Any = None,
        mode: int = moderngl.TRIANGLES,
    ) -> None:
        content = [_content(program, *vertices, "")]
        if instances is not None:
            content.append(_content(program, *instances, "/i"))
        self._array = gpu.context.vertex_array(program.handle, content, indices)
        self._gpu, self._mode, self._vertices = gpu, mode, self._array.vertices

    def render(self, vertices: int = 0, first: int = 0, instances: int = 1) -> None:
        mode, vertices = self._mode, vertices or self._vertices
        self._gpu.draw_calls += 1
        self._gpu.triangles += (vertices // 3 if mode == moderngl.TRIANGLES else vertices - 2) * instances
        self._array.render(mode, vertices, first, instances)


class Model:
    """Vertices that can be drawn lit, or into a shadow map."""

    def __init__(
        self, gpu: Gpu, program_for: Callable[[bool], Program], vertices: Attributes, indices: Any
    ) -> None:
        self._gpu, self._vertices, self._indices = gpu, vertices, indices
        self._program_for = cache(program_for)
        self._arrays: dict[bool, Drawable] = {}
        self.program = self._program_for(False)

    def set(self, casting: bool, **uniforms: Any) -> None:
        self._program_for(casting).set(**uniforms)

    def array(self, casting: bool = False) -> Drawable:
        if casting not in self._arrays:
            self._arrays[casting] = self.copies(None, casting)
        return self._arrays[casting]

    def copies(self, instances: Attributes | None, casting: bool) -> Drawable:
        """A new array, which draws one for each row of a buffer."""
        return Drawable(self._gpu, self._program_for(casting), self._vertices, instances, self._indices)


class Shaders:
    """The shaders as one quality preset compiles them."""

    def __init__(self, gpu: Gpu, quality: Quality) -> None:
        self.gpu, self.quality = gpu, quality

    def program(self, vertex: str, fragment: str, **switches: int) -> Program:
        quality = self.quality
        preset = {
            "PER_PIXEL": quality.per_pixel,
            "CASCADES": len(quality.shadow_reach_m),
            "HDR": quality.finish == "hdr",
        }
        return self.gpu.program(vertex, fragment, **(preset | switches))

    def model(self, name: str, vertices: np.ndarray, indices: np.ndarray, **switches: int) -> Model:
        """`vertices` are records, or the rows of `Mesh.vertices`."""
        layout = vertices.dtype if vertices.dtype.names else MESH_LAYOUT
        gpu, switches = self.gpu, {"GLAZED": False, "INSTANCED": False} | switches

        def program_for(casting: bool) -> Program:
            if casting:  # as if lit per pixel, which leaves the vertex shader the least to do
                return self.program(name, "depth", **(switches | {"PER_PIXEL": True, "GLAZED": False}))
            return self.program(name, name, **switches)

        return Model(gpu, program_for, (gpu.buffer(vertices), layout), gpu.buffer(indices, "u4"))


def refill(buffer: Any, content: bytes) -> None:
    buffer.orphan(max(len(content), 64))
    buffer.write(content)


def _content(program: Program, buffer: Any, layout: VertexLayout, rate: str) -> tuple[Any, ...]:
    if isinstance(layout, np.dtype):
        sizes = {name: (layout[name].shape[0], layout[name].base.itemsize) for name in layout.names or ()}
    else:
        sizes = {name: (count, 4) for name, count in layout.items()}
    used = [name for name in sizes if program.handle.get(name, None) is not None]
    formats = (f"{count}{'f' if name in used else 'x'}{each}" for name, (count, each) in sizes.items())
    return buffer, " ".join(formats) + rate, *used
