"""OpenGL contexts: what they can do, and one with no display at all."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import moderngl

from game.base.errors import MachineError
from game.base.paths import bundled
from systems.render.pipeline.gl import Gpu

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swrast", "swiftshader", "basic render", "software")
LINUX_PACKAGES = """Install the GL libraries:
  Debian, Ubuntu:  sudo apt install libgl1 libegl1 libgl1-mesa-dri
  Fedora:          sudo dnf install mesa-libGL mesa-libEGL mesa-dri-drivers
  Arch:            sudo pacman -S mesa libglvnd"""


def is_software(renderer: str) -> bool:
    return any(word in renderer.lower() for word in SOFTWARE_RENDERERS)


@contextmanager
def headless_gpu() -> Iterator[Gpu]:
    backend: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        context = moderngl.create_context(require=330, standalone=True, **backend)
    except Exception as error:  # glcontext raises nothing more specific
        raise no_opengl(error) from None
    try:
        yield with_shaders(context)
    finally:
        context.release()


def with_shaders(context: Any) -> Gpu:
    sources = {path.name: path.read_text(encoding="utf-8") for path in bundled("shaders").iterdir()}
    return Gpu(context, sources, _software_flush(context))


def _software_flush(context: Any) -> Callable[[], object] | None:
    """Mesa's rasteriser threads sit idle until a flush, and moderngl has no call for one."""
    if sys.platform == "linux" and is_software(context.info["GL_RENDERER"]):
        with suppress(OSError):
            return ctypes.CDLL("libGL.so.1").glFlush
    return None


def no_opengl(error: Exception) -> MachineError:
    advice = LINUX_PACKAGES if sys.platform == "linux" else "Install or update the graphics driver."
    return MachineError(f"OpenGL 3.3 is not available ({error}). {advice}")
