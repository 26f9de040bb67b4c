"""Getting an OpenGL context: in a window, or with no display at all."""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import moderngl
import pygame

from game.errors import MachineError
from game.paths import bundled
from systems.render.gl import Gpu

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swrast", "swiftshader", "basic render", "software")
GAMING_RENDERERS = ("nvidia", "geforce", "radeon rx", "radeon pro", "arc(tm) a", "arc(tm) b", "apple m")
LINUX_PACKAGES = """Install the GL libraries:
  Debian, Ubuntu:  sudo apt install libgl1 libegl1 libgl1-mesa-dri
  Fedora:          sudo dnf install mesa-libGL mesa-libEGL mesa-dri-drivers
  Arch:            sudo pacman -S mesa libglvnd"""


def is_software(renderer: str) -> bool:
    return any(word in renderer.lower() for word in SOFTWARE_RENDERERS)


def quality_for(renderer: str) -> str:
    if is_software(renderer):
        return "low"
    return "high" if any(word in renderer.lower() for word in GAMING_RENDERERS) else "medium"


@contextmanager
def headless_gpu() -> Iterator[Gpu]:
    backend: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        context = moderngl.create_context(require=330, standalone=True, **backend)
    except Exception as error:  # glcontext raises nothing more specific
        raise _no_opengl(error) from None
    try:
        yield _with_shaders(context)
    finally:
        context.release()


@contextmanager
def window_gpu(size: tuple[int, int]) -> Iterator[Gpu]:
    try:
        try:
            pygame.display.init()
            # SDL falls back to drawing nowhere, which nobody wants unless they asked for it.
            if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get(
                "SDL_VIDEODRIVER"
            ):
                raise MachineError(
                    "there is no display to open a window on. `rampage sim` and `rampage shot` need none"
                )
            _open_window(size)
            moderngl.init_context()
            context = moderngl.get_context()
        except (pygame.error, OSError) as error:
            raise _no_opengl(error) from None
        yield _with_shaders(context)
    finally:
        pygame.quit()


def _open_window(size: tuple[int, int]) -> None:
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, True)
    pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 24)
    flags = pygame.OPENGL | pygame.DOUBLEBUF | pygame.RESIZABLE
    try:
        pygame.display.set_mode(size, flags, vsync=1)
    except pygame.error:
        pygame.display.set_mode(size, flags)
    pygame.display.set_caption("Rampage")
    pygame.key.stop_text_input()  # or an input method may swallow the riding keys


def _with_shaders(context: Any) -> Gpu:
    sources = {path.name: path.read_text(encoding="utf-8") for path in bundled("shaders").iterdir()}
    return Gpu(context, sources, _software_flush(context))


def _software_flush(context: Any) -> Callable[[], object] | None:
    """Mesa's rasteriser threads sit idle until a flush, and moderngl has no call for one."""
    if sys.platform == "linux" and is_software(context.info["GL_RENDERER"]):
        with suppress(OSError):
            return ctypes.CDLL("libGL.so.1").glFlush
    return None


def _no_opengl(error: Exception) -> MachineError:
    advice = LINUX_PACKAGES if sys.platform == "linux" else "Install or update the graphics driver."
    return MachineError(f"OpenGL 3.3 is not available ({error}). {advice}")
