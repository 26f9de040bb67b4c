"""The road's course in plan: a smooth curve through points, or round corners of a given radius."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from components.track import Floats
from game.tracks.plan import ControlPoint, LayoutError

SAMPLE_M = 1.0


class Node(NamedTuple):
    """A place on the curve. Plan coordinates are complex here (x + iz), so that turning is multiplying."""

    at: complex
    heading: complex
    point: int
    is_apex: bool  # the node that stands for its control point; a corner also has an entry and an exit


def nodes_of(points: Sequence[ControlPoint], closed: bool) -> list[Node]:
    spots = [complex(point.x, -point.y) for point in points]
    count = len(spots)
    legs = [spots[(index + 1) % count] - spots[index] for index in range(count)]
    inner = range(count) if closed else range(1, count - 1)
    turns = {index: _angle(legs[index - 1], legs[index]) for index in inner}
    cuts = [
        (point.radius or 0.0) * math.tan(abs(turns.get(index, 0.0)) / 2) for index, point in enumerate(points)
    ]

    nodes = []
    for index, spot in enumerate(spots):
        before, after, onward = legs[index - 1], legs[index], (index + 1) % count
        if (closed or onward) and cuts[index] + cuts[onward] > abs(after) + 0.1:
            raise LayoutError(
                f"the next point is {abs(after):.0f} m away, but the corners at the two need "
                f"{cuts[index] + cuts[onward]:.0f} m. Use a smaller radius, or move them apart",
                index,
            )
        if index not in turns:
            nodes.append(Node(spot, _unit(before if index else after), index, True))
        elif cuts[index]:
            nodes += _corner(
                index, spot - _unit(before) * cuts[index], _unit(before), turns[index], cuts[index]
            )
        else:
            nodes.append(
                Node(spot, _through(before, after, bool(cuts[index - 1]), bool(cuts[onward])), index, True)
            )
    return nodes


def _corner(point: int, entry: complex, heading: complex, turn: float, cut_m: float) -> list[Node]:
    centre = entry + heading * 1j * cut_m / math.tan(turn / 2)
    rotations = (complex(math.cos(turn * share), math.sin(turn * share)) for share in (0.0, 0.5, 1.0))
    return [
        Node(centre + (entry - centre) * by, heading * by, point, step == 1)
        for step, by in enumerate(rotations)
    ]


def _through(before: complex, after: complex, from_corner: bool, to_corner: bool) -> complex:
    """The heading at a plain point: along the straight to a corner, or the circle through three."""
    if from_corner != to_corner:
        return _unit(before if from_corner else after)
    return _unit(_unit(before) * abs(after) + _unit(after) * abs(before) or after)


def sample(nodes: Sequence[Node], closed: bool) -> tuple[Floats, Floats, Floats]:
    """Closely spaced (x, z) points, the distance to each, and the distance to each node."""
    chain = [*nodes, nodes[0]] if closed else nodes
    at, heading = np.array([node.at for node in chain]), np.array([node.heading for node in chain])
    chords = np.abs(np.diff(at))
    # Cubic Béziers, with the handle length that best fits a circular arc.
    handles = chords / (3 * np.cos(np.angle(heading[1:] / heading[:-1]) / 4) ** 2)
    counts = np.maximum(np.ceil(chords / SAMPLE_M), 1).astype(int)
    firsts = np.concatenate([[0], np.cumsum(counts)])
    leg = np.repeat(np.arange(len(counts)), counts)
    t = (np.arange(firsts[-1]) - firsts[leg]) / counts[leg]
    start, end = at[leg], at[leg + 1]
    out, into = start + heading[leg] * handles[leg], end - heading[leg + 1] * handles[leg]
    curve = (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * out + t * into) + t**3 * end
    curve = np.append(curve, at[-1])
    distances = np.concatenate([[0.0], np.cumsum(np.abs(np.diff(curve)))])
    return np.column_stack([curve.real, curve.imag]), distances, distances[firsts[: len(nodes)]]


def ease(where: Floats, knots: Floats, values: Floats, period: float | None) -> Floats:
    """Monotone cubic interpolation: smooth, and never above a summit or below a dip."""
    knots, first = np.unique(knots, return_index=True)
    values = values[first]
    if period is not None:
        knots, values = np.concatenate([knots - period, knots, knots + period]), np.tile(values, 3)
    if len(knots) == 1:
        return np.full_like(where, values[0])
    spans = np.diff(knots)
    rises = np.diff(values) / spans
    agree = rises[:-1] * rises[1:]
    slopes = np.zeros_like(values)
    np.divide(2 * agree, rises[:-1] + rises[1:], out=slopes[1:-1], where=agree > 0)
    leg = np.clip(np.searchsorted(knots, where, side="right") - 1, 0, len(spans) - 1)
    t = np.clip((where - knots[leg]) / spans[leg], 0.0, 1.0)
    blend = values[leg] + (values[leg + 1] - values[leg]) * t * t * (3 - 2 * t)
    return np.asarray(blend + spans[leg] * t * (1 - t) * (slopes[leg] * (1 - t) - slopes[leg + 1] * t))


def _angle(before: complex, after: complex) -> float:
    turn = after / before
    return math.atan2(turn.imag, turn.real)


def _unit(vector: complex) -> complex:
    return vector / abs(vector)
