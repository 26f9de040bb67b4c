"""Laying out a line of text as pictures from the atlas. Distances are in pixels."""

import math
from typing import NamedTuple

from systems.render.overlay.atlas import Atlas, Sprite

SMALLEST_SHARE = 0.7  # text shrinks this far to fit, and is then cut short


class TextLayout(NamedTuple):
    pieces: list[tuple[Sprite, float, float]]  # each with its left and top, from the line's
    width: float
    pixels: int


def set_line(atlas: Atlas, text: str, pixels: int, room: float) -> TextLayout:
    text = "".join(character if character >= " " else " " for character in text[:400])
    text = text.encode(errors="replace").decode()  # a file's name may hold bytes that are no letters
    if room < math.inf and (width := width_of(atlas, text, pixels)) > room:
        pixels = max(int(pixels * max(room / width, SMALLEST_SHARE)) - 1, 4)
        while len(text) > 1 and width_of(atlas, text, pixels) > room:
            text = f"{text[:-2].rstrip()}…"
    own, pen, pieces = atlas.fonts.own(pixels), 0.0, []
    for path, run in atlas.fonts.runs(text):
        if path is None:
            (space, _), *cells = _cells(atlas, f" {run}", pixels)
            for character, (advance, cell) in zip(run, cells, strict=False):
                if character.isprintable() and character != " ":
                    pieces.append((atlas.glyph(character, pixels), pen - space + (cell - advance) / 2, 0.0))
                pen += cell
        else:
            font = atlas.fonts.borrowed(path, pixels, run)
            pieces.append((atlas.phrase(run, font), pen, float(own.get_ascent() - font.get_ascent())))
            pen += font.size(run)[0]
    return TextLayout(pieces, pen, pixels)


def width_of(atlas: Atlas, text: str, pixels: int) -> float:
    return sum(
        sum(cell for _, cell in _cells(atlas, run, pixels))
        if path is None
        else atlas.fonts.borrowed(path, pixels, run).size(run)[0]
        for path, run in atlas.fonts.runs(text)
    )


def _cells(atlas: Atlas, text: str, pixels: int) -> list[tuple[int, int]]:
    """Each character's width, and the room that it gets. Digits all get the same, or timers would shake."""
    digit, *advances = (
        each[4] if each else pixels // 2 for each in atlas.fonts.own(pixels).metrics(f"0{text}")
    )
    return [
        (each, digit if character.isdigit() else each)
        for character, each in zip(text, advances, strict=False)
    ]
