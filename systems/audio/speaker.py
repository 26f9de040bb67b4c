"""SDL's audio queue, which pygame does not expose.

pygame's two ways to stream both need the interpreter on the audio thread, so they stutter whenever a frame
keeps it busy. SDL drains this queue by itself.
"""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from components.sound import SAMPLE_HZ
from systems.audio.synth.signals import Samples

DEVICE_FRAMES = 480  # what the device takes at a time
FRAME_BYTES = 8
SDL_INIT_AUDIO, AUDIO_F32LSB = 0x10, 0x8120


class AudioSpec(ctypes.Structure):
    _fields_ = (
        ("freq", ctypes.c_int),
        ("format", ctypes.c_uint16),
        ("channels", ctypes.c_uint8),
        ("silence", ctypes.c_uint8),
        ("samples", ctypes.c_uint16),
        ("padding", ctypes.c_uint16),
        ("size", ctypes.c_uint32),
        ("callback", ctypes.c_void_p),
        ("userdata", ctypes.c_void_p),
    )


class Speaker:
    def __init__(self, sdl: ctypes.CDLL, device: int) -> None:
        self._sdl, self._device = sdl, device

    @property
    def queued_frames(self) -> int:
        return int(self._sdl.SDL_GetQueuedAudioSize(self._device)) // FRAME_BYTES

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep the device from taking anything. Be quick."""
        self._sdl.SDL_LockAudioDevice(self._device)
        try:
            yield
        finally:
            self._sdl.SDL_UnlockAudioDevice(self._device)

    def replace_queue(self, frames: Samples) -> None:
        """`frames` has a (left, right) row for each frame."""
        self._sdl.SDL_ClearQueuedAudio(self._device)
        self._sdl.SDL_QueueAudio(self._device, frames.tobytes(), frames.nbytes)


def pygames_sdl() -> ctypes.CDLL:
    """The copy that is already loaded. Outside Windows, a module's handle finds what the module links to."""
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)


@contextmanager
def open_speaker() -> Iterator[Speaker | None]:
    """None when there is nothing to play on."""
    try:
        sdl = pygames_sdl()
        started = sdl.SDL_InitSubSystem(SDL_INIT_AUDIO) == 0
    except (OSError, AttributeError):  # a build of pygame that keeps SDL to itself
        started = False
    if not started:
        yield None
        return
    wanted = AudioSpec(freq=SAMPLE_HZ, format=AUDIO_F32LSB, channels=2, samples=DEVICE_FRAMES)
    device = sdl.SDL_OpenAudioDevice(None, False, ctypes.byref(wanted), None, 0)
    try:
        sdl.SDL_PauseAudioDevice(device, False)
        yield Speaker(sdl, device) if device else None
    finally:
        sdl.SDL_CloseAudioDevice(device)  # SDL ignores device 0
        sdl.SDL_QuitSubSystem(SDL_INIT_AUDIO)
