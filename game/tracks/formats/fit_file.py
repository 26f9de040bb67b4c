"""FIT: the binary recordings and courses of watches and bike computers."""

import math
from io import BytesIO
from pathlib import Path
from typing import Any

from game.base.errors import UserError
from game.base.files import read_bytes
from game.base.progress import OnProgress
from game.tracks.formats.pieces import NO_FIX, Fix, pieces_of, surveys_of
from game.tracks.formats.survey import SEMICIRCLE_DEG, Survey, check_counts

MAX_FIT_MB, MAX_VALUES = 10, 2_000_000
MESSAGE_COST = 3  # what each message counts towards MAX_VALUES, besides its fields
PROGRESS_MESSAGES = 2000


def read_fit(path: Path, max_points: int, progress: OnProgress) -> list[Survey]:
    if len(raw := read_bytes(path)) > MAX_FIT_MB * 2**20:
        raise UserError(f"{path}: larger than the limit of {MAX_FIT_MB} MB for FIT. Export it as GPX")
    if raw[8:12] != b".FIT":
        raise UserError(f"{path}: not a FIT file")
    name, fixes = _decode(path, raw, progress)
    check_counts(path, len(fixes), max_points)
    if not (pieces := pieces_of(str(path), name, [fixes])):
        raise UserError(f"{path}: there are not two positions in it. Was it recorded indoors?")
    return surveys_of(pieces)


def _decode(path: Path, raw: bytes, progress: OnProgress) -> tuple[object, list[Fix]]:
    import fitdecode

    name, fixes, file = None, list[Fix](), BytesIO(raw)
    frames = iter(
        fitdecode.FitReader(
            file,
            processor=None,
            check_crc=fitdecode.CrcCheck.DISABLED,
            error_handling=fitdecode.ErrorHandling.IGNORE,
        )
    )
    number = spent = 0
    while spent <= MAX_VALUES:
        if (number := number + 1) % PROGRESS_MESSAGES == 0:
            progress(0.9 * file.tell() / len(raw), "Reading the points")
        try:
            frame = next(frames, None)
        except Exception as error:  # damage raises all kinds, from deep in the library
            raise UserError(f"{path}, byte {file.tell():,}: not valid FIT, or cut short: {error}") from None
        if frame is None:
            return name, fixes
        spent += MESSAGE_COST + len(getattr(frame, "fields", None) or getattr(frame, "field_defs", ()))
        if frame.frame_type == fitdecode.FIT_FRAME_DATA and frame.name in ("record", "course"):
            values = {field.name: field.value for field in frame.fields if field.value is not None}
            name = values.get("name", name)
            fixes += [_fix(values)] * (frame.name == "record")
    raise UserError(f"{path}: more than the limit of {MAX_VALUES:,} values")


def _fix(values: dict[str, Any]) -> Fix:
    longitude, latitude = values.get("position_long"), values.get("position_lat")
    height = values.get("enhanced_altitude", values.get("altitude"))
    if not (isinstance(longitude, int) and isinstance(latitude, int)):
        return NO_FIX
    return (
        longitude * SEMICIRCLE_DEG,
        latitude * SEMICIRCLE_DEG,
        height if isinstance(height, int | float) else math.nan,
    )
