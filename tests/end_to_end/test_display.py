import ctypes

import pytest

from game.desktop.display import open_display
from systems.sdl import sdl
from tests.support.desktop import needing_gl

GL_CONTEXT_FLAGS, FORWARD_COMPATIBLE = 0x821E, 1
GL_CONTEXT_PROFILE_MASK, CORE = 0x9126, 1


@pytest.mark.parametrize(
    ("name", "bit"), [(GL_CONTEXT_FLAGS, FORWARD_COMPATIBLE), (GL_CONTEXT_PROFILE_MASK, CORE)]
)
def test_the_context_is_core_and_forward_compatible_as_on_macos(name, bit):
    with needing_gl(open_display((64, 64))):
        find = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)(("SDL_GL_GetProcAddress", sdl()))
        get = ctypes.CFUNCTYPE(None, ctypes.c_uint, ctypes.POINTER(ctypes.c_int))(find(b"glGetIntegerv"))
        get(name, value := ctypes.c_int())
        assert value.value & bit
