"""SDL's audio queue, which pygame does not expose.

pygame's two ways to stream both need the interpreter on the audio thread, so they stutter whenever a frame
keeps it busy. SDL drains this queue by itself.
"""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from components.sound import SAMPLE_HZ
from systems.audio.synth.signals import Samples
from systems.sdl import sdl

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
    def __init__(self, library: ctypes.CDLL, device: int) -> None:
        self._sdl, self._device = library, device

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
        self._sdl.SDL_QueueAudio(self._device, np.ascontiguousarray(frames).ctypes, frames.nbytes)


@contextmanager
def open_speaker() -> Iterator[Speaker | None]:
    """None when there is nothing to play on."""
    library = sdl()
    if library is None or library.SDL_InitSubSystem(SDL_INIT_AUDIO) != 0:
        yield None
        return
    wanted = AudioSpec(freq=SAMPLE_HZ, format=AUDIO_F32LSB, channels=2, samples=DEVICE_FRAMES)
    device = library.SDL_OpenAudioDevice(None, False, ctypes.byref(wanted), None, 0)
    try:
        library.SDL_PauseAudioDevice(device, False)
        yield Speaker(library, device) if device else None
    finally:
        library.SDL_CloseAudioDevice(device)  # SDL ignores device 0
        library.SDL_QuitSubSystem(SDL_INIT_AUDIO)
