"""How each kind of value is rounded to a few bits, and read back. Any bits give a value that is safe."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pyglm import glm

from components.clock import LONG_AGO
from components.track import Station

TICK_BITS, STATION_BITS, OFFSET_BITS, OFFSET_STEP_M = 12, 17, 21, 0.001


class Frame(NamedTuple):
    """What both ends know, and measure from."""

    tick: int
    strikes: Sequence[str]
    stations: Sequence[Station]


class Form(NamedTuple):
    bits: int
    write: Callable[[Any, Frame], int]
    read: Callable[[int, Frame], Any]


def number(bits: int, step: float, is_signed: bool = False) -> Form:
    """One that is out of range stops at the end of it."""
    zero, most = 2 ** (bits - 1) * is_signed, 2**bits - 1

    def write(value: float, _: Frame) -> int:
        steps = value / step + zero
        return round(steps) if 0.0 <= steps <= most else most if steps > most else 0

    return Form(bits, write, lambda steps, _: (steps - zero) * step)


def share(bits: int) -> Form:
    """From 0 to 1, both of which are exact."""
    most = 2**bits - 1
    return Form(bits, number(bits, 1 / most).write, lambda steps, _: steps / most)


def one_of(*values: Any) -> Form:
    places = {value: place for place, value in enumerate(values)}
    bits = (len(values) - 1).bit_length()
    return Form(bits, lambda value, _: places.get(value, 0), lambda place, _: values[place % len(values)])


def vector(make: Callable[..., Any], size: int, each: Form) -> Form:
    bits, write_one, read_one = each
    shifts, mask = range(0, size * bits, bits), 2**bits - 1

    def write(values: Any, frame: Frame) -> int:
        return sum(write_one(value, frame) << shift for value, shift in zip(values, shifts, strict=True))

    def read(whole: int, frame: Frame) -> Any:
        return make(*[read_one(whole >> shift & mask, frame) for shift in shifts])

    return Form(size * bits, write, read)


def _write_tick(tick: int, frame: Frame) -> int:
    return min(max(tick - frame.tick + 2 ** (TICK_BITS - 1), 0), 2**TICK_BITS - 1)


def _read_tick(steps: int, frame: Frame) -> int:
    return frame.tick + steps - 2 ** (TICK_BITS - 1) if steps else LONG_AGO


def _write_place(place: tuple[int, glm.dvec3], frame: Frame) -> int:
    station, position = place
    near = frame.stations[station]
    return station | _OFFSET.write(position - glm.dvec3(near.x, near.y, near.z), frame) << STATION_BITS


def _read_place(whole: int, frame: Frame) -> tuple[int, glm.dvec3]:
    station = min(whole % 2**STATION_BITS, len(frame.stations) - 2)
    near = frame.stations[station]
    return station, glm.dvec3(near.x, near.y, near.z) + _OFFSET.read(whole >> STATION_BITS, frame)


def _turn(w: float, x: float, y: float, z: float) -> glm.dquat:
    return glm.normalize(glm.dquat(w, x, y, z))


_OFFSET = vector(glm.dvec3, 3, number(OFFSET_BITS, OFFSET_STEP_M, is_signed=True))
_WXYZ = vector(_turn, 4, number(14, 1 / 8000, is_signed=True))

FLAG = Form(1, lambda value, _: int(bool(value)), lambda bit, _: bool(bit))
TICK = Form(TICK_BITS, _write_tick, _read_tick)  # within 17 s of now, or else long ago
PLACE = Form(STATION_BITS + _OFFSET.bits, _write_place, _read_place)  # a station, and a position near it
TURN = Form(_WXYZ.bits, lambda turn, frame: _WXYZ.write((turn.w, turn.x, turn.y, turn.z), frame), _WXYZ.read)
STRIKE = Form(
    8,
    lambda name, frame: frame.strikes.index(name) % 256,
    lambda place, frame: frame.strikes[place % len(frame.strikes)],
)
LAST_ENTITY = Form(  # of a list of them
    20, lambda entities, _: entities[-1] % 2**20 if entities else 0, lambda one, _: [one] if one else []
)
