"""The few things in SDL that pygame does not expose."""

import ctypes
import sys
from functools import cache

import pygame


@cache
def sdl() -> ctypes.CDLL | None:
    """The copy that is already loaded, or None with a build of pygame that keeps it to itself."""
    try:
        # Outside Windows, a module's handle finds what the module links to.
        library = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
        library.SDL_GetWindowFromID.restype = ctypes.c_void_p
    except (OSError, AttributeError):
        return None
    return library


def drawable_size(window: pygame.Window) -> tuple[int, int]:
    """In pixels. The window's own size is in points, of which a scaled display has fewer."""
    if (library := sdl()) is None:
        return window.size
    width, height = ctypes.c_int(), ctypes.c_int()
    handle = ctypes.c_void_p(library.SDL_GetWindowFromID(window.id))
    library.SDL_GL_GetDrawableSize(handle, ctypes.byref(width), ctypes.byref(height))
    return max(width.value, 1), max(height.value, 1)


def set_vsync(on: bool) -> None:
    """A driver may ignore this."""
    if library := sdl():
        library.SDL_GL_SetSwapInterval(int(on))


def printed_on_key(scancode: int) -> str:
    """What the player's layout calls the key in this place, or nothing."""
    library = sdl()
    return pygame.key.name(library.SDL_GetKeyFromScancode(scancode), use_compat=False) if library else ""
