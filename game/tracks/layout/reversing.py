"""The same road, ridden the other way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from components.rules import Rules
from components.track import Landmark
from game.base import tuning
from game.tracks.layout.centreline import Centreline
from game.tracks.layout.grid import STRAIGHT_RADIUS_M, grid_row
from game.tracks.plan import Building, Site
from systems.arrays import curvature, unit
from systems.rows import Indices, take_rows


def turn_round(line: Centreline, building: Building) -> tuple[Centreline, Indices]:
    """The line in reverse with its grid on a straight, and which row of the original each row is."""
    cells, step_m = len(line.plan) - 1, line.step_m
    line_rows = round(tuning.load("rules", Rules).race.line_m / step_m)
    bends = curvature(line.plan, line.closed)[::-1]
    if line.closed:
        first, _, _ = grid_row(bends, line.bridge[::-1], step_m, cells - line_rows)
        rows, length_m = (cells - first - np.arange(cells + 1)) % cells, line.length_m
        plan = line.plan[rows]
    else:
        # The run-out becomes the run-up. If the stage ends in a bend, the grid moves back onto it.
        before, after = round(building.run_up_m / step_m), round(building.run_out_m / step_m)
        added = line_rows * int(np.abs(bends[after : after + line_rows]).max() * STRAIGHT_RADIUS_M > 1.0)
        wanted = np.arange(cells - after + before + added, before - after - 1, -1)
        rows, length_m = wanted.clip(0, cells), line.length_m + added * step_m
        ends = unit(line.plan[[1, -1]] - line.plan[[0, -2]])
        plan = line.plan[rows] + ends[(wanted > 0).astype(int)] * ((wanted - rows) * step_m)[:, None]
    mirrored = replace(
        line, bank=-line.bank, half_widths=line.half_widths[:, ::-1], barriers=line.barriers[:, ::-1]
    )
    return replace(take_rows(mirrored, rows), length_m=length_m, plan=plan), rows


def turned_sites(landmarks: Sequence[Landmark], line: Centreline, rows: Indices) -> Iterator[Site]:
    """Where the landmarks of the original stand on the line that `turn_round` gave."""
    for each in landmarks:
        is_stretch = each.kind.is_stretch
        last = each.rows.stop - 1 if is_stretch else each.rows.start
        at_m = line.start_m + int(np.abs(rows - last).argmin()) * line.step_m
        length_m = (last - each.rows.start) * line.step_m
        yield Site(each.model, at_m, -each.side, length_m or None, each.text)
        if line.closed and at_m + length_m > line.length_m + line.step_m:  # the rest, past the new start
            yield Site(each.model, 0.0, -each.side, at_m + length_m - line.length_m, each.text)
