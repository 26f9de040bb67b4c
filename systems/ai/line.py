"""The racing line: the least curvature that fits between two limits."""

import numpy as np

from components.track import Floats, Ribbon
from systems.arrays import blur, padded, rightward

ROUNDS = 3  # each one re-measures the spacing along the last round's line
STEPS = 900
SHORTNESS = 2e-4  # per m²: a slight pull towards the shorter way, which pays once the limiter is reached


def racing_line(ribbon: Ribbon, left_m: Floats, right_m: Floats, spacing_m: float) -> Floats:
    """The line's lateral offset at each station, between `left_m` and `right_m`."""
    stride = max(1, round(spacing_m / ribbon.step_m))
    cells = len(ribbon.centre) - 1
    rows = np.rint(np.linspace(0, cells, cells // stride + 1)).astype(int)
    knots = rows[:-1] if ribbon.closed else rows
    centre, right = _complex(ribbon.centre[knots][:, ::2]), _complex(rightward(ribbon.ahead[knots]))
    offsets = np.zeros(len(knots)).clip(left_m[knots], right_m[knots])
    for _ in range(ROUNDS):
        offsets = _straighten(centre, right, offsets, left_m[knots], right_m[knots], ribbon.closed)
    points = centre + right * offsets
    return _offsets_at_stations(ribbon, np.append(points, points[0]) if ribbon.closed else points, rows)


def _complex(pairs: Floats) -> np.ndarray:
    return pairs[:, 0] + 1j * pairs[:, 1]


def _straighten(
    centre: np.ndarray, right: np.ndarray, offsets: Floats, low: Floats, high: Floats, closed: bool
) -> Floats:
    """Minimise Σ turn² ÷ spacing + SHORTNESS · length, by accelerated projected gradient descent.

    With the legs' lengths and directions held fixed, each point's turn is linear in its own offset and
    its two neighbours': turn = base + before·o[i−1] + own·o[i] + after·o[i+1].
    """
    count = len(offsets)
    behind, onward = (np.arange(count) - 1) % count, (np.arange(count) + 1) % count
    points = centre + right * offsets
    legs = points[onward] - points
    out_m = np.maximum(np.abs(legs), 0.5)
    in_m, heading = out_m[behind], legs / out_m
    inner = np.ones(count)
    if not closed:
        inner[[0, -1]] = 0.0
    before = (right[behind] / heading[behind]).imag / in_m
    after = (right[onward] / heading).imag / out_m
    own = -(right / heading[behind]).imag / in_m - (right / heading).imag / out_m
    turn_rad = np.angle(heading / heading[behind])
    base = turn_rad - before * offsets[behind] - own * offsets - after * offsets[onward]
    spacing_m = (in_m + out_m) / 2
    weight = inner / spacing_m
    # Moving a point also stretches its legs, which spreads the turns at their ends over more road.
    bend = turn_rad * weight
    per_metre = (SHORTNESS - (bend**2 + bend[onward] ** 2) / 2) / 2
    stretch = inner * (
        per_metre[behind] * (right / heading[behind]).real - per_metre * (right / heading).real
    )

    size = weight * (np.abs(before) + np.abs(own) + np.abs(after))
    rate = 1 / (size * np.abs(own) + (size * np.abs(before))[onward] + (size * np.abs(after))[behind] + 1e-9)
    low, high = np.maximum(low, offsets - 4.0), np.minimum(high, offsets + 4.0)  # where being linear holds
    lead = offsets
    for step in range(STEPS):
        pull = weight * (base + before * lead[behind] + own * lead + after * lead[onward])
        gradient = pull * own + (pull * before)[onward] + (pull * after)[behind] + stretch
        moved = np.minimum(np.maximum(lead - rate * gradient, low), high)
        lead, offsets = moved + (moved - offsets) * (step / (step + 3)), moved
    return offsets


def _offsets_at_stations(ribbon: Ribbon, points: np.ndarray, rows: np.ndarray) -> Floats:
    """Where a smooth curve through the points meets each station's cross-section."""
    knots = np.column_stack([points.real, points.imag])
    spans = np.linalg.norm(np.diff(padded(knots, 1, ribbon.closed), axis=0), axis=1)[:, None]
    legs = np.diff(padded(knots, 1, ribbon.closed), axis=0) / spans
    tangents = (legs[:-1] * spans[1:] + legs[1:] * spans[:-1]) / (spans[:-1] + spans[1:])
    stations = np.arange(len(ribbon.centre))
    leg = np.minimum(np.searchsorted(rows, stations, side="right") - 1, len(rows) - 2)
    t, span = ((stations - rows[leg]) / (rows[leg + 1] - rows[leg]))[:, None], spans[leg + 1]
    chord = knots[leg + 1] - knots[leg]
    for _ in range(4):
        bulge = span * t * (1 - t) * (tangents[leg] * (1 - t) - tangents[leg + 1] * t)
        offset = knots[leg] + chord * t * t * (3 - 2 * t) + bulge - ribbon.centre[:, ::2]
        along = (offset * ribbon.ahead).sum(axis=1) / np.maximum((chord * ribbon.ahead).sum(axis=1), 0.5)
        t = np.clip(t - along[:, None], -0.2, 1.2)
    return blur((offset * rightward(ribbon.ahead)).sum(axis=1), 0.3, ribbon.closed)
