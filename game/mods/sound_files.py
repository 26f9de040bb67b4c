"""A WAV or Ogg file becomes what the mixer plays."""

from io import BytesIO
from pathlib import Path

import numpy as np

from components.sound import SAMPLE_HZ
from game.base.files import read_bytes
from game.mods.failures import ModError

LONGEST_S, MOST_VALUES = 60, 50_000_000


def read_sound(path: Path) -> bytes:
    """One channel, since the game says where it comes from."""
    import soundfile

    try:
        with soundfile.SoundFile(BytesIO(read_bytes(path))) as file:
            rate_hz, most_frames = (
                file.samplerate,
                min(LONGEST_S * file.samplerate, MOST_VALUES // file.channels),
            )
            sound = file.read(most_frames + 1, "float32", always_2d=True).mean(axis=1)
    except soundfile.SoundFileError:
        raise ModError(f"{path.name}: it cannot be read as a WAV or an Ogg file") from None
    if len(sound) > most_frames:
        raise ModError(f"{path.name}: it is longer than the limit of {LONGEST_S} s")
    if (frames := round(len(sound) * SAMPLE_HZ / rate_hz)) < 2:
        raise ModError(f"{path.name}: there is no sound in it")
    sound = np.nan_to_num(sound).clip(-1.0, 1.0)
    if frames != len(sound):
        sound = np.fft.irfft(np.fft.rfft(sound), frames) * (frames / len(sound))
    return bytes(sound.astype("<f2").tobytes())
