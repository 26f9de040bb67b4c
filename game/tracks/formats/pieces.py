"""Lines in degrees, as files hold them: with fixes that are missing, and in pieces that make one road."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, product

import numpy as np

from components.track import Floats
from game.base.words import counted, tidy_name
from game.tracks.formats.survey import (
    Place,
    Survey,
    check_degrees,
    from_degrees,
    known_heights,
    middle_of,
    on_the_globe,
)
from systems.rows import Indices

Fix = tuple[float, float, float]  # longitude, latitude, and height or NaN

NO_FIX: Fix = (1e-300, 1e-300, np.nan)  # a marker that no file holds, yet `check_degrees` accepts
NEAR_ZERO_DEG = 0.5  # a road further off than this does not pass through 0, 0
PAUSE_M = 500.0  # a recording's segments are one road across a gap of up to this: a pause, or a tunnel
JOIN_M, HEADING_OVER_M = 60.0, 20.0
DOUBLES_BACK = 0.87  # the cosine between the ways out of two ends that belong to copies of one road
MOST_ENDS = 24  # the most that an end is compared with, in one cell


@dataclass(frozen=True, slots=True)
class Piece:
    name: str
    degrees: Floats
    place: Place
    notes: tuple[str, ...] = ()

    def rows(self, kept: Sequence[int]) -> "Piece":
        return replace(self, degrees=self.degrees[kept], place=lambda row: self.place(kept[row]))

    def surveyed(self) -> Survey:
        origin = middle_of(self.degrees)
        return Survey(self.name, from_degrees(self.degrees, origin), self.place, None, self.notes, origin)


def fixed_rows(degrees: Floats) -> list[int]:
    """The rows that have a position. A receiver without one writes nothing, or 0, 0."""
    is_there = degrees[:, 0] != NO_FIX[0]
    is_zero = (degrees[:, :2] == 0.0).all(axis=1)
    others = np.abs(degrees[is_there & ~is_zero, :2]).max(axis=1)
    if len(others) and np.median(others) > NEAR_ZERO_DEG:
        is_there &= ~is_zero
    return list(np.flatnonzero(is_there).tolist())


def without_fixes(count: int) -> tuple[str, ...]:
    return (f"Dropped {counted(count, 'point')} with no position",) if count else ()


def pieces_of(label: str, name: object, segments: Sequence[Sequence[Fix]]) -> list[Piece]:
    """One recording or line, cut wherever two of its segments are far apart."""
    degrees = np.array([fix for segment in segments for fix in segment], dtype=float).reshape(-1, 3)
    whole = Piece(tidy_name(name), degrees, lambda row: f"{label}, point {row + 1}")
    check_degrees(degrees, whole.place)
    degrees[:, 2] = known_heights(degrees[:, 2], whole.place)
    kept = fixed_rows(degrees)
    whole = replace(whole, notes=without_fixes(len(degrees) - len(kept)))
    legs_m = np.linalg.norm(np.diff(on_the_globe(degrees[kept])[0], axis=0), axis=1)
    joins = np.searchsorted(kept, list(accumulate(map(len, segments)))).tolist()
    breaks = [row for row in joins if 0 < row < len(kept) and legs_m[row - 1] > PAUSE_M]
    return [
        whole.rows(kept[first:end]) for first, end in pairwise([0, *breaks, len(kept)]) if end - first > 1
    ]


def surveys_of(*families: list[Piece]) -> list[Survey]:
    """Each piece, and then each road that the pieces of one family make together.

    Those come last, so that a piece's number is its place in the file.
    """
    roads = [chain for family in families for chain in chains(family, JOIN_M) if len(chain) > 1]
    return [
        piece.surveyed() for piece in [*(each for family in families for each in family), *map(joined, roads)]
    ]


def joined(chain: list[Piece]) -> Piece:
    if len(chain) == 1:
        return chain[0]
    firsts = [0, *accumulate(len(piece.degrees) for piece in chain)]

    def place(row: int) -> str:
        number = int(np.searchsorted(firsts, row, side="right")) - 1
        return chain[number].place(row - firsts[number])

    notes = (
        f"Joined {len(chain):,} pieces end to end",
        *dict.fromkeys(note for piece in chain for note in piece.notes),
    )
    name = next((piece.name for piece in chain if piece.name), "")
    return Piece(name, np.concatenate([piece.degrees for piece in chain]), place, notes)


def chains(pieces: list[Piece], within_m: float) -> Iterator[list[Piece]]:
    """The pieces of each road, in order and facing the way of the one that is listed first."""
    partners, used = _partners(pieces, within_m) if len(pieces) > 1 else {}, set()

    def beyond(end: int, is_onward: bool) -> Iterator[Piece]:
        while (met := partners.get(end)) is not None and met // 2 not in used:
            used.add(met // 2)
            piece, end = pieces[met // 2], met ^ 1
            yield piece.rows(range(len(piece.degrees))[::-1]) if bool(met % 2) == is_onward else piece

    for number, piece in enumerate(pieces):
        if number not in used:
            used.add(number)
            after = list(beyond(2 * number + 1, is_onward=True))
            yield [*list(beyond(2 * number, is_onward=False))[::-1], piece, *after]


def _partners(pieces: list[Piece], within_m: float) -> dict[int, int]:
    """Which end meets which. Piece n starts at end 2n, and finishes at end 2n + 1."""
    lines = [on_the_globe(piece.degrees)[0] for piece in pieces]
    ends = np.array([line[row] for line in lines for row in (0, -1)])
    inward = np.array([_way_in(line[::way]) for line in lines for way in (1, -1)])
    mine, theirs = _near_ends(ends, 2 * within_m).T
    gaps_m = np.linalg.norm(ends[mine] - ends[theirs], axis=1)
    alike = (inward[mine] * inward[theirs]).sum(axis=1)
    # A lap's two ends pair with each other first, which keeps laps apart. At a junction the straightest wins.
    order = np.argsort(gaps_m + within_m * alike - 9 * within_m * (mine // 2 == theirs // 2), kind="stable")
    partners: dict[int, int] = {}
    for pair in order[((gaps_m <= within_m) & (alike < DOUBLES_BACK))[order]].tolist():
        one, other = int(mine[pair]), int(theirs[pair])
        is_short = one // 2 == other // 2 and np.ptp(lines[one // 2], axis=0).max() < 1.5 * within_m
        if one not in partners and other not in partners and not is_short:
            partners |= {one: other, other: one}
    return partners


def _way_in(line: Floats) -> Floats:
    offsets = line - line[0]
    away_m = np.linalg.norm(offsets, axis=1)
    row = int((away_m >= min(HEADING_OVER_M, away_m.max())).argmax())
    return np.asarray(offsets[row] / (away_m[row] or 1.0))


def _near_ends(ends: Floats, cell_m: float) -> Indices:
    """Pairs that share a cell in one of eight staggered grids. That includes all within half a cell."""
    pairs = set[tuple[int, int]]()
    for shift in product((0.0, 0.5), repeat=3):
        cells = defaultdict[tuple[float, ...], list[int]](list)
        for end, cell in enumerate(map(tuple, np.floor(ends / cell_m + shift).tolist())):
            pairs.update((other, end) for other in cells[cell][-MOST_ENDS:])
            cells[cell].append(end)
    return np.array(sorted(pairs), dtype=np.intp).reshape(-1, 2)
