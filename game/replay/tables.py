"""Tables of numbers that change smoothly from row to row, made small."""

import zlib

import numpy as np
from numpy.typing import ArrayLike

from components.track import Floats
from game.replay.limits import check_limit

LARGEST = 2**31 - 1


def pack_table(rows: Floats, steps: ArrayLike, orders: ArrayLike = 1) -> bytes:
    """Round each column to its step, and keep its differences, or with an order of 2 their differences."""
    scaled = rows / np.asarray(steps)
    scaled[np.isnan(scaled)] = 0.0
    whole = scaled.clip(-LARGEST, LARGEST, out=scaled).round(out=scaled).astype("<i4")
    whole[1:] = np.diff(whole, axis=0)
    twice = np.broadcast_to(np.equal(orders, 2), whole.shape[1])
    whole[1:, twice] = np.diff(whole[:, twice], axis=0)
    # With the sign in the lowest bit, and all the low bytes together, nearly all the rest is zeros.
    folded = np.ascontiguousarray(((whole << 1) ^ (whole >> 31)).T)
    packer = zlib.compressobj(wbits=12, memLevel=6, strategy=zlib.Z_RLE)  # quick to set up, and to run
    return packer.compress(folded.view("u1").reshape(-1, 4).T.tobytes()) + packer.flush()


def unpack_table(
    chunk: bytes, steps: ArrayLike, orders: ArrayLike, most_rows: int, what: str = "rows"
) -> Floats:
    columns = np.size(steps)
    planes = np.frombuffer(zlib.decompressobj().decompress(chunk, 4 * columns * most_rows + 1), "u1")
    check_limit(len(planes) / (4 * columns), most_rows, what)
    folded = np.ascontiguousarray(planes.reshape(4, -1).T).view("<u4").reshape(columns, -1).T
    whole = (folded >> 1).astype("<i4") ^ -(folded & 1).astype("<i4")
    twice = np.broadcast_to(np.equal(orders, 2), columns)
    whole[:, twice] = whole[:, twice].cumsum(axis=0, dtype="<i4")
    rows: Floats = whole.cumsum(axis=0, dtype="<i4") * np.asarray(steps, dtype=float)
    return rows
