"""Array helpers for building tracks, lines, meshes and textures."""

import numpy as np
from numpy.typing import ArrayLike

from components.track import Floats


def smoothstep(low: ArrayLike, high: ArrayLike, value: ArrayLike) -> Floats:
    share = np.clip(np.subtract(value, low) / np.subtract(high, low), 0.0, 1.0)
    return np.asarray(share * share * (3 - 2 * share))


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def padded(rows: Floats, count: int, closed: bool) -> Floats:
    """A line's rows, continued past both ends. A closed line's last row repeats its first."""
    rest = [(0, 0)] * (rows.ndim - 1)
    if closed:
        return np.pad(rows[:-1], [(count, count + 1), *rest], mode="wrap")
    return np.pad(rows, [(count, count), *rest], mode="reflect", reflect_type="odd")


def blur(rows: Floats, sigma_rows: float, closed: bool) -> Floats:
    """Gaussian smoothing along a line."""
    reach = int(3 * sigma_rows) + 1
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma_rows) ** 2)
    return np.apply_along_axis(np.convolve, 0, padded(rows, reach, closed), kernel / kernel.sum(), "valid")


def slope(rows: Floats, step: float, closed: bool) -> Floats:
    """The central difference along a line."""
    around = padded(rows, 1, closed)
    return (around[2:] - around[:-2]) / (2 * step)


def limit_slope(rows: Floats, rise_per_row: float, closed: bool) -> Floats:
    """Lower the values as little as possible so that none is more than `rise_per_row` above the next."""
    spare = len(rows) - 1 if closed else 0
    values = padded(rows, spare, closed)
    rise = (np.arange(len(values)) * rise_per_row).reshape(-1, *[1] * (rows.ndim - 1))
    forward = np.minimum.accumulate(values - rise) + rise
    backward = np.minimum.accumulate((values + rise)[::-1])[::-1] - rise
    return np.asarray(np.minimum(forward, backward)[spare : spare + len(rows)])


def curvature(plan: Floats, closed: bool) -> Floats:
    """The signed curvature of a line of (x, z) points, right positive."""
    legs = np.diff(padded(plan, 1, closed), axis=0)
    before, after = legs[:-1], legs[1:]
    turn = np.arctan2(cross(before, after), (before * after).sum(axis=1))
    lengths = np.linalg.norm(legs, axis=1)
    return np.asarray(2 * turn / np.maximum(lengths[:-1] + lengths[1:], 1e-9))


def cross(a: Floats, b: Floats) -> Floats:
    """In the (x, z) plane: positive when `b` points to the right of `a`."""
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])


def rightward(ahead: Floats) -> Floats:
    return np.stack([-ahead[..., 1], ahead[..., 0]], axis=-1)


def noise(x: Floats, y: Floats, seed: int, octaves: int = 1, period: int = 256) -> Floats:
    """Smooth value noise from 0 to 1, with features one unit wide, that repeats after `period` units."""
    table = np.random.default_rng(seed).random((256, 256))
    total = np.zeros(np.broadcast(x, y).shape)
    for octave in range(octaves):
        wrap = min(period << octave, 256)
        u, v = x * 2**octave + 17 * octave, y * 2**octave + 29 * octave
        i, j = np.floor(u).astype(int), np.floor(v).astype(int)
        along, across = smoothstep(0, 1, u - i), smoothstep(0, 1, v - j)
        near, far = (
            table[i % wrap, row % wrap] * (1 - along) + table[(i + 1) % wrap, row % wrap] * along
            for row in (j, j + 1)
        )
        total += (near * (1 - across) + far * across) / 2**octave
    return total / (2 - 2.0 ** (1 - octaves))
