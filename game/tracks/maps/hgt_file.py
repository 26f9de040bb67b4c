"""SRTM height tiles: a degree square each, named for the south-west corner."""

import gzip
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from components.track import Floats
from game.base.errors import UserError
from game.base.files import explaining_read_errors

Corner = tuple[int, int]  # longitude, latitude
Tile = NDArray[np.int16]  # rows from the north, sharing its edges with its neighbours

SIDES = {2 * side**2: side for side in (1201, 3601)}  # by the size in bytes: 3 and 1 arc-seconds
MAX_TILES, MAX_FINE_TILES, MAX_ZIP_MB = 64, 12, 500
REAL_M = (-500, 9000)  # a void is -32768. Some tiles have the sea bed, which is far lower than any land
SEA_BED_M = -11_000
MOST_EASED = 1_500_000  # more voids than this are eased only at half the size
TILE_NAME = re.compile(r"([NS])(\d\d)_?([EW])(\d\d\d)(?!\d)", re.IGNORECASE)
BROKEN = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True, slots=True)
class Heights:
    tiles: dict[Corner, Tile]

    @property
    def names(self) -> list[str]:
        return sorted(map(_name_of, self.tiles))

    def at(self, degrees: Floats) -> Floats:
        """Metres above the sea at rows of longitude and latitude, or NaN where there is no tile."""
        heights = np.full(len(degrees), np.nan)
        for (west, south), tile in self.tiles.items():
            across, down = (degrees[:, 0] - west) % 360, south + 1 - degrees[:, 1]
            rows = np.flatnonzero((across <= 1) & (down >= 0) & (down <= 1))
            heights[rows] = _between(tile, down[rows] * (len(tile) - 1), across[rows] * (len(tile) - 1))
        return heights


def is_height_file(path: Path) -> bool:
    """By its name, allowing for what a browser makes of a second download: N43E007.hgt (1).zip."""
    name = path.name.lower()
    is_packed = name.endswith((".zip", ".gz"))
    return name.endswith(".hgt") or (is_packed and bool(".hgt" in name or TILE_NAME.match(name)))


def tiles_for(degrees: Floats) -> list[str]:
    """The names of the tiles that cover rows of longitude and latitude."""
    corners = np.floor([(degrees[:, 0] + 180) % 360 - 180, degrees[:, 1].clip(-90, 89.5)]).astype(int)
    return sorted(_name_of(corner) for corner in np.unique(corners, axis=1).T.tolist())


def read_heights(paths: Sequence[Path]) -> Heights:
    tiles: dict[Corner, Tile] = {}
    sizes: list[int] = []
    for path in dict.fromkeys(paths):
        for name, raw in _unpacked(path):
            sizes.append(len(raw))
            if len(sizes) > MAX_TILES or sizes.count(max(SIDES)) > MAX_FINE_TILES:
                raise UserError(
                    f"{path}: more than the limit of {MAX_TILES} height tiles, or {MAX_FINE_TILES} fine ones"
                )
            tile, corner = _tile(path, raw), _corner(path, name)
            if len(tile) > len(tiles.get(corner, ())):  # of two for one place, the finer
                tiles[corner] = tile
    _match_edges(tiles)
    return Heights(tiles)


def _name_of(corner: Sequence[int]) -> str:
    west, south = corner
    return f"{'S' if south < 0 else 'N'}{abs(south):02}{'W' if west < 0 else 'E'}{abs(west):03}.hgt"


def _unpacked(path: Path) -> Iterator[tuple[str, bytes]]:
    """Each tile in a file, with its name. What kind of file it is goes by its first bytes."""
    most_bytes = max(SIDES) + 1
    with explaining_read_errors(path), path.open("rb") as file:
        start = file.peek(4)[:4]
        try:
            if start != b"PK\3\4":
                stream = gzip.GzipFile(fileobj=file) if start[:3] == b"\x1f\x8b\x08" else file
                yield path.name, stream.read(most_bytes)
                return
            if path.stat().st_size > MAX_ZIP_MB * 2**20:
                raise UserError(f"{path}: larger than the limit of {MAX_ZIP_MB} MB")
            archive = zipfile.ZipFile(file)
            members = [
                each for each in archive.infolist() if re.search(r"(?i)(^|/)[^./][^/]*\.hgt$", each.filename)
            ]
            if not members:
                raise UserError(f"{path}: there is no .hgt height tile in it")
            for member in members:
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    # The others are unpacked whole, however little is asked for.
                    raise UserError(f"{path}: it is packed in an unusual way. Unpack it first")
                yield member.filename.rpartition("/")[2], archive.open(member).read(most_bytes)
        except BROKEN as error:
            raise UserError(f"{path}: cannot be unpacked, and may be cut short: {str(error)[:200]}") from None


def _corner(path: Path, name: str) -> Corner:
    found = TILE_NAME.search(name) or TILE_NAME.search(path.name)
    if found:
        south = int(found[2]) * (-1 if found[1] in "Ss" else 1)
        west = int(found[4]) * (-1 if found[3] in "Ww" else 1)
        if -90 <= south < 90 and -180 <= west < 180:
            return west, south
    raise UserError(f"{path}: only a tile's name says where it is, so it must have one like N43E007.hgt")


def _tile(path: Path, raw: bytes) -> Tile:
    if not raw:
        raise UserError(f"{path}: the file is empty")
    if len(raw) not in SIDES:
        if re.search(rb"(?i)<html|<!doctype html", raw[:1000]):
            raise UserError(f"{path}: this is a web page, not a height tile. The download may need a login")
        size = f"over {max(SIDES):,}" if len(raw) > max(SIDES) else f"{len(raw):,}"
        raise UserError(
            f"{path}: not an SRTM height tile, or cut short: it holds {size} bytes, "
            f"and a tile has {min(SIDES):,} or {max(SIDES):,}"
        )
    tile = np.frombuffer(raw, ">i2").reshape(SIDES[len(raw)], -1).astype(np.int16)
    is_known = (tile >= SEA_BED_M) & (tile <= REAL_M[1])
    if (tile[~is_known] != -32768).sum() > tile.size / 20 or not is_known.any():
        raise UserError(f"{path}: it holds no heights, or numbers that are not heights in metres")
    tile = tile.clip(REAL_M[0], None)
    if not is_known.all():
        tile[~is_known] = _filled(np.where(is_known, tile, 0).astype(np.float32), is_known)[~is_known].round()
    return tile


def _filled(heights: NDArray[np.float32], is_known: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Voids, which hold 0, start from a copy at half the size and are then eased into their neighbours."""
    if is_known.all():
        return heights
    side, pad = len(heights), (0, len(heights) % 2)
    sums, counts = (
        sum(padded[row::2, column::2] for row in (0, 1) for column in (0, 1))
        for padded in (np.pad(heights, pad), np.pad(is_known, pad).astype(np.float32))
    )
    coarse = _filled(np.asarray(sums / np.maximum(counts, 1)), np.asarray(counts > 0))
    np.copyto(heights, coarse.repeat(2, axis=0).repeat(2, axis=1)[:side, :side], where=~is_known)
    if (~is_known).sum() > MOST_EASED:
        return heights
    rows, columns = np.nonzero(~is_known)
    above, below, left, right = (
        (each + step).clip(0, side - 1) for each in (rows, columns) for step in (-1, 1)
    )
    for _ in range(8):
        around = (
            heights[above, columns] + heights[below, columns] + heights[rows, left] + heights[rows, right]
        )
        heights[rows, columns] = around / 4
    return heights


def _match_edges(tiles: dict[Corner, Tile]) -> None:
    """Neighbours differ along their edge where a void was filled, or where one is finer."""
    for (west, south), tile in tiles.items():
        if (beside := tiles.get(((west + 181) % 360 - 180, south))) is not None:
            _match(tile[:, -1], beside[:, 0])
    for (west, south), tile in tiles.items():
        if (above := tiles.get((west, south + 1))) is not None:
            _match(tile[0], above[-1])


def _match(one: Tile, other: Tile) -> None:
    coarse, fine = sorted((one, other), key=len)
    fine[:] = np.interp(np.linspace(0, 1, len(fine)), np.linspace(0, 1, len(coarse)), coarse).round()


def _between(tile: Tile, rows: Floats, columns: Floats) -> Floats:
    row, column = (each.astype(np.intp).clip(0, len(tile) - 2) for each in (rows, columns))
    down, across = rows - row, columns - column
    upper = tile[row, column] * (1 - across) + tile[row, column + 1] * across
    lower = tile[row + 1, column] * (1 - across) + tile[row + 1, column + 1] * across
    return np.asarray(upper * (1 - down) + lower * down)
