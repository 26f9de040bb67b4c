"""What terrain cannot be: walls that hold the hill back or the road up, and the ground over a tunnel."""

from collections.abc import Iterator, Sequence

import numpy as np

from components.place import Front
from components.track import Flags, Floats, Landmark, Ribbon
from game.tracks.places.land import Land
from game.tracks.places.shapes import raised, sheet_triangles
from systems.arrays import blur, limit_slope, rightward
from systems.road.margins import gaps_to_road, verge_line
from systems.rows import runs_of

STONE = 176, 166, 148
EVERY_ROWS, SHORTEST_ROWS = 3, 5
WALL_GAP_M, BEHIND_M = 1.5, (6.0, 13.0, 22.0)
LEAST_CUT_M, MOST_WALL_M, LEAST_DROP_M = 3.0, 5.5, 0.5
COVER_M, LID_M = 4.2, (7.0, 15.0, 27.0)


class Retaining:
    def __init__(self, ribbon: Ribbon, land: Land) -> None:
        self._ribbon, self._land = ribbon, land
        self.walls: list[Floats] = [np.empty((0, 11))]  # as in a `Place`
        self.banks: list[Floats] = [np.empty((0, 3, 3))]

    def hold_the_road_up(self) -> None:
        ribbon = self._ribbon
        for side in -1, 1:
            edge, outward = (each[::EVERY_ROWS] for each in verge_line(ribbon, side))
            skirt_m = (ribbon.foot - ribbon.verge)[::EVERY_ROWS, int(side > 0)]
            foot = edge + outward * skirt_m[:, None] - np.outer(skirt_m * ribbon.skirt_slope, (0, 1, 0))
            ground_m = self._land.at(foot[:, ::2])
            is_high = _widened(foot[:, 1] - ground_m > LEAST_DROP_M) & ~ribbon.bridge[::EVERY_ROWS]
            for first, end in runs_of(is_high):
                rows = slice(first, end)
                self._wall(foot[rows, ::2][::-side], ground_m[rows][::-side] - 3.0, foot[rows, 1][::-side])

    def hold_the_hill_back(self, is_free: Flags, openings: Floats) -> None:
        """The terrain leaves a shelf beside the road, which a wall and the bank behind it fill."""
        ribbon, land = self._ribbon, self._land
        for side in -1, 1:
            edge, outward = (each[::EVERY_ROWS] for each in verge_line(ribbon, side))
            outs_m = np.tile((WALL_GAP_M, *BEHIND_M), (len(edge), 1))
            spots = edge[:, None, ::2] + outward[:, None, ::2] * outs_m[..., None]
            # Short of any other road, such as the next leg of a hairpin.
            gaps_m = gaps_to_road(ribbon, spots.reshape(-1, 2), BEHIND_M[-1]).reshape(outs_m.shape)
            room_m = np.where(gaps_m < 0.9 * outs_m - 0.3, 0.9 * (outs_m + gaps_m) / 2, np.inf).min(axis=1)
            room_m = limit_slope(room_m.clip(max=BEHIND_M[-1]), 3.0, False)
            outs_m[:, 1:] *= room_m[:, None] / BEHIND_M[-1]
            spots = edge[:, None, ::2] + outward[:, None, ::2] * outs_m.clip(min=WALL_GAP_M)[..., None]
            ground_m, hill_m = land.at(spots), land.at(spots, land.natural)
            cut_m = blur(np.minimum(ground_m[:, -1], hill_m[:, -1]) - edge[:, 1], 1.5, False)
            is_open = (np.linalg.norm(spots[:, :1] - openings, axis=2) < 14.0).any(axis=1)
            is_cut = (cut_m > LEAST_CUT_M) & is_free[::EVERY_ROWS] & (room_m > 3 * WALL_GAP_M) & ~is_open
            for first, end in (run for run in runs_of(is_cut) if run[1] - run[0] >= SHORTEST_ROWS):
                rows, steps = slice(first, end), np.arange(end - first)
                ends = (np.minimum(steps, steps[::-1]) / 2).clip(max=1.0)
                top_m = edge[rows, 1] + (cut_m[rows] * 0.45).clip(max=MOST_WALL_M)
                shares = (outs_m[rows] - outs_m[rows, :1]) / (outs_m[rows, -1:] - outs_m[rows, :1])
                bank_m = top_m[:, None] + (ground_m[rows, -1:] - 0.3 - top_m[:, None]) * shares**0.8
                bank_m = ground_m[rows] - 0.3 + (bank_m - ground_m[rows] + 0.3) * ends[:, None]
                self.banks.append(sheet_triangles(raised(spots[rows], bank_m)[:, ::side]))
                self._wall(spots[rows, 0][::side], ground_m[rows, 0][::side] - 3.0, bank_m[::side, 0])

    def cover_tunnels(self, tunnels: Sequence[Landmark]) -> None:
        """The terrain is cut open for the road. The hill is laid back over it, with a face at each mouth."""
        ribbon, land = self._ribbon, self._land
        for tunnel in tunnels:
            rows = np.unique([*range(tunnel.rows.start, tunnel.rows.stop, EVERY_ROWS), tunnel.rows.stop - 1])
            (left, right), lid = ribbon.verge[rows].T[..., None], np.array(LID_M)
            across_m = np.hstack([-left - lid[::-1], -left, right, right + lid])
            spots = (
                ribbon.centre[rows, None, ::2] + rightward(ribbon.ahead[rows])[:, None] * across_m[..., None]
            )
            roof_m = ribbon.centre[rows, 1:2] + tunnel.kind.roof_m + COVER_M
            is_over = np.abs(np.arange(across_m.shape[1]) - len(LID_M) - 0.5) < 2
            hill_m = land.at(spots, land.natural)
            lid_m = np.where(is_over, np.maximum(hill_m, roof_m), hill_m)
            lid_m[:, [0, -1]] = land.at(spots[:, [0, -1]]) - 0.3
            self.banks.append(sheet_triangles(raised(spots, lid_m)))
            for end, way in (0, 1), (-1, -1):
                bottom_m = land.at(spots[end]) - 3.0
                for part, is_lintel in _mouth(len(LID_M)):
                    low_m = np.full(2, roof_m[end, 0] - 1.0) if is_lintel else bottom_m[part]
                    self._wall(spots[end, part][::-way], low_m[::-way], lid_m[end, part][::-way])

    def _wall(self, line: Floats, bottoms_m: Floats, tops_m: Floats) -> None:
        """It faces to the left of the line. Its `ground` column is the top of its second end."""
        ends = [line[1:], line[:-1], np.minimum(bottoms_m[:-1], bottoms_m[1:]), tops_m[:-1], tops_m[1:]]
        self.walls.append(np.column_stack([*ends, np.tile((*STONE, Front.SLOPING), (len(line) - 1, 1))]))


def _widened(flags: Flags) -> Flags:
    return np.asarray(np.convolve(flags, (1, 1, 1), "same") > 0)


def _mouth(beside: int) -> Iterator[tuple[slice, bool]]:
    """Two wings, outside the tunnel's own shell, and the face over it."""
    yield from ((slice(first, first + 2), True) for first in range(beside - 1, beside + 2))
    yield from ((part, False) for part in (slice(0, beside), slice(beside + 2, None)))
