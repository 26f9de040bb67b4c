"""The game's font has Latin letters only. Other writing borrows one of the machine's fonts."""

import io
import unicodedata
from functools import cache
from itertools import groupby

import pygame
import pygame.freetype

# Sans-serif fonts that cover many scripts, on Linux, Windows and macOS.
FALLBACK_FONTS = (
    *("notosans", "dejavusans", "notosanscjkjp", "notosanscjksc", "droidsansfallback"),
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui"),
    *("helveticaneue", "pingfangsc", "hiraginosans", "applesdgothicneo", "arialunicodems"),
)
# The ISO 15924 codes that are not the first four letters of their script's name.
OTHER_CODES = {
    **{"tamil": "Taml", "gujarati": "Gujr", "gurmukhi": "Guru", "kannada": "Knda", "malayalam": "Mlym"},
    **{"oriya": "Orya", "khmer": "Khmr", "myanmar": "Mymr", "tibetan": "Tibt", "syriac": "Syrc"},
}


class Fonts:
    def __init__(self, font_file: bytes) -> None:
        pygame.font.init()
        pygame.freetype.init()
        self._file = font_file
        self._coverage = pygame.freetype.Font(io.BytesIO(font_file), 12)
        self._sized: dict[tuple[str | None, int], pygame.font.Font] = {}

    def own(self, pixels: int) -> pygame.font.Font:
        if (None, pixels) not in self._sized:
            self._sized[None, pixels] = pygame.font.Font(io.BytesIO(self._file), pixels)
        return self._sized[None, pixels]

    def borrowed(self, path: str, pixels: int, text: str) -> pygame.font.Font:
        """Slanted to match, and set to shape `text` in its own direction."""
        if (path, pixels) not in self._sized:
            self._sized[path, pixels] = pygame.font.Font(path, max(round(pixels * 0.9), 4))
            self._sized[path, pixels].italic = True
        font = self._sized[path, pixels]
        font.set_direction(pygame.DIRECTION_RTL if _runs_leftward(text) else pygame.DIRECTION_LTR)
        font.set_script(_script_code(text[0]))  # without which letters do not join
        return font

    def runs(self, text: str) -> list[tuple[str | None, str]]:
        """The text in stretches, each with the path of the font that it borrows, if it needs one."""
        if text.isascii():
            return [(None, text)]
        paths: list[str | None] = []
        for character in text:
            clings = character == " " or unicodedata.category(character) in ("Mn", "Mc", "Cf")
            if clings and paths and paths[-1]:
                paths.append(paths[-1])  # a word's marks, and the spaces of a phrase, stay with it
            else:
                paths.append(None if _has(self._coverage, character) else _lender_of(character))
        stretches = groupby(zip(paths, text, strict=True), key=lambda pair: pair[0])
        return [(path, "".join(character for _, character in pairs)) for path, pairs in stretches]

    def forget_sizes(self) -> None:
        self._sized.clear()


def _script_of(character: str) -> str:
    return unicodedata.name(character, "UNKNOWN").split()[0].lower()


def _script_code(character: str) -> str:
    """The ISO 15924 code of its script."""
    script = _script_of(character)
    return OTHER_CODES.get(script, script[:4].title().ljust(4, "z"))


def _runs_leftward(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def _has(font: pygame.freetype.Font, character: str) -> bool:
    return font.get_metrics(character) != [None]


@cache
def _lender_of(character: str) -> str | None:
    for name in f"notosans{_script_of(character)}", *FALLBACK_FONTS:
        if path := pygame.font.match_font(name, bold=True):
            try:
                if _has(pygame.freetype.Font(path, 12), character):
                    return path
            except (OSError, pygame.error):
                continue
    return None
