"""What a mod draws with. It only takes notes, so it works, and finds mistakes, with no window."""

import math
from itertools import pairwise
from typing import Literal

from pyglm.glm import dvec3

from components.art import Dot, Line, Plate, Sketch, Text
from components.view import Ink
from game.base.words import printable
from game.mods.failures import ModError
from game.mods.kinds import check_known, check_value

Colour = tuple[int, int, int] | tuple[int, int, int, int]  # red, green, blue and perhaps opacity, 0 to 255
Alignment = Literal["left", "centre", "right"]

WHITE, GLASS, AMBER = (255, 250, 242), (13, 14, 20, 168), (255, 194, 36)
MOST_MARKS, MOST_LINES, LONGEST_TEXT, TEXT_SIZES, RING_SIDES = 1000, 10_000, 200, (6, 200), 24


class Pen:
    """Draws on one player's view. Screen units are 1/720 of its height, from its top left."""

    def __init__(self, sketch: Sketch, usual_keys: dict[str, str]) -> None:
        self.bike = sketch.bike  # the one that this view follows
        self.width, self.height = sketch.width, sketch.height
        self._sketch, self._usual_keys = sketch, usual_keys

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 24,
        colour: Colour = WHITE,
        align: Alignment = "left",
    ) -> None:
        """Write a line, with its capitals centred on `y`."""
        _check_numbers(x, y)
        check_value("align", align, Alignment)
        self._mark(Text(short_line(text), (x, y), _text_size(size), check_colour(colour), align))

    def control(self, action: str) -> str:
        """What this view's player presses for an action, as their keyboard or their pad has it."""
        check_known("action", action, self._usual_keys)
        return (self._sketch.label_of or self._usual_keys.__getitem__)(str(action))

    def box(self, x: float, y: float, width: float, height: float, colour: Colour = GLASS) -> None:
        """A plate in the HUD's style, from its top left."""
        _check_numbers(x, y, width, height)
        self._mark(Plate((x, y, width, height), check_colour(colour), None))

    def bar(
        self, x: float, y: float, width: float, height: float, share: float, colour: Colour = AMBER
    ) -> None:
        """A gauge, filled to a share from 0 to 1."""
        _check_numbers(x, y, width, height, share)
        self._mark(Plate((x, y, width, height), check_colour(colour), min(max(share, 0.0), 1.0)))

    def disc(self, x: float, y: float, radius: float, colour: Colour = WHITE) -> None:
        """A dot on the screen."""
        _check_numbers(x, y, radius)
        self._mark(Dot(x, y, radius, check_colour(colour)))

    def label(self, text: str, at: dvec3, size: float = 20, colour: Colour = WHITE) -> None:
        """Write at a point in the world."""
        check_value("at", at, dvec3)
        self._mark(Text(short_line(text), dvec3(at), _text_size(size), check_colour(colour), "centre"))

    def line(self, start: dvec3, end: dvec3, colour: Colour = AMBER, width_m: float = 0.08) -> None:
        """A line in the world."""
        check_value("start", start, dvec3)
        check_value("end", end, dvec3)
        self._lines([dvec3(start), dvec3(end)], colour, width_m)

    def ring(self, centre: dvec3, radius_m: float, colour: Colour = AMBER, width_m: float = 0.08) -> None:
        """A level circle in the world."""
        check_value("centre", centre, dvec3)
        _check_numbers(radius_m)
        turns = (math.tau * step / RING_SIDES for step in range(RING_SIDES + 1))
        points = [centre + dvec3(math.cos(turn), 0, math.sin(turn)) * float(radius_m) for turn in turns]
        self._lines(points, colour, width_m)

    def _lines(self, points: list[dvec3], colour: Colour, width_m: float) -> None:
        _check_numbers(width_m)
        ink = check_colour(colour)
        self._sketch.lines += [Line(start, end, width_m, ink) for start, end in pairwise(points)]
        if len(self._sketch.lines) > MOST_LINES:
            raise ModError(f"more than the limit of {MOST_LINES} lines in a frame")

    def _mark(self, mark: Text | Plate | Dot) -> None:
        self._sketch.marks.append(mark)
        if len(self._sketch.marks) > MOST_MARKS:
            raise ModError(f"more than the limit of {MOST_MARKS} marks on the screen in a frame")


def short_line(text: object) -> str:
    """On one line, and with nothing that a font or a file would refuse."""
    return printable(str(text)[:LONGEST_TEXT])


def check_colour(colour: Colour) -> Ink:
    if not (
        isinstance(colour, tuple | list)
        and len(colour) in (3, 4)
        and all(isinstance(each, int | float) and 0 <= each <= 255 for each in colour)
    ):
        raise ModError(f"a colour is (red, green, blue), each from 0 to 255, not {colour!r:.60}")
    red, green, blue, opacity = (*colour, 255)[:4]
    return red / 255, green / 255, blue / 255, opacity / 255


def _check_numbers(*numbers: float) -> None:
    for number in numbers:
        check_value("a position or a size", number, float)


def _text_size(size: float) -> float:
    _check_numbers(size)
    return min(max(size, TEXT_SIZES[0]), TEXT_SIZES[1])
