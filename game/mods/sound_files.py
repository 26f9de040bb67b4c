"""A WAV or Ogg file, or a function of time, becomes what the mixer plays."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path

import numpy as np

from components.sound import SAMPLE_HZ
from game.base.files import read_bytes
from game.mods.failures import ModError

LONGEST_S, MOST_VALUES = 60, 50_000_000
LONGEST_MADE_S, MADE_HZ = 10, 12_000


def read_sound(path: Path) -> bytes:
    """One channel, since the game says where it comes from."""
    import soundfile

    try:
        with soundfile.SoundFile(BytesIO(read_bytes(path))) as file:
            rate_hz = file.samplerate
            most_frames = min(LONGEST_S * rate_hz, MOST_VALUES // file.channels)
            sound = file.read(most_frames + 1, "float32", always_2d=True).mean(axis=1)
    except soundfile.SoundFileError:
        raise ModError(f"{path.name}: it cannot be read as a WAV or an Ogg file") from None
    if len(sound) > most_frames:
        raise ModError(f"{path.name}: it is longer than the limit of {LONGEST_S} s")
    return _for_the_mixer(path.name, sound, rate_hz)


def made_sound(name: str, wave: Callable[[float], float], seconds: float) -> bytes:
    if not 0.0 < seconds <= LONGEST_MADE_S:
        raise ModError(f"{name}: a sound that is made by code lasts up to {LONGEST_MADE_S} s")
    times_s = (np.arange(round(seconds * MADE_HZ)) / MADE_HZ).tolist()
    return _for_the_mixer(name, np.fromiter(map(wave, times_s), float), MADE_HZ)


def _for_the_mixer(name: str, sound: np.ndarray, rate_hz: int) -> bytes:
    if (frames := round(len(sound) * SAMPLE_HZ / rate_hz)) < 2:
        raise ModError(f"{name}: there is no sound in it")
    sound = np.nan_to_num(sound).clip(-1.0, 1.0)
    if frames != len(sound):
        sound = np.fft.irfft(np.fft.rfft(sound), frames) * (frames / len(sound))
    return bytes(sound.astype("<f2").tobytes())
