"""A built track inside a replay, so that it plays without the track's file and after any retuning.

It is rounded to what the eye can tell. `--verify` builds the exact track again from its plan.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from msgspec import Struct
from pyglm.glm import dvec2

from components.track import Floats, Patch, Ribbon, Solid, Station, Terrain, Track
from game.replay.records import Packed, unpack_built_in
from game.replay.reels import unwind, wind
from systems.road.solids import index_solids
from systems.snapshot_codec import pack

MOST_ROWS = 4_000_000
# Each of these rows becomes an object. 100 km of open forest has 50,000 stations and about 260,000 solids.
MOST_STATIONS, MOST_SOLIDS = 200_000, 500_000
# Each table's columns, by the step that they are rounded to.
RIBBON = {
    "centre": (2e-4,) * 3,
    "ahead": (1e-5,) * 2,
    "curvature": (1e-6,),
    "grade": (1e-5,),
    "bank": (1e-5,),
    **dict.fromkeys(("road", "shoulder", "verge", "foot"), (1e-3, 1e-3)),
    "bridge": (1.0,),
}
HEIGHTS, GAPS, BARRIERS = (0.01,), (0.25,), (0.002,) * 3
SOLIDS = (0.01,) * 7 + (1.0,)
INSTANCES = (0.02, 0.02, 0.02, 0.01, 0.01, 0.02)


class Place(Struct, frozen=True):
    track: Packed  # with its long tables emptied
    ribbon: dict[str, bytes]
    tiles: list[tuple[int, int]]
    heights: bytes
    gaps: bytes
    barriers: list[bytes]
    solids: bytes
    patches: list[tuple[int, str, int]]  # kind, model, and how many of the instances
    instances: bytes


def pack_track(track: Track) -> Place:
    ribbon, terrain = track.ribbon, track.terrain
    nothing: Any = None
    bare = replace(
        track,
        ribbon=replace(ribbon, stations=(), **dict.fromkeys(RIBBON, nothing)),
        terrain=replace(terrain, heights={}, road_gaps={}),
        **dict.fromkeys(("barriers", "solids", "solid_index", "patches"), nothing),
    )
    solids = [
        (*each.start, *each.end, each.radius_m, each.bottom_m, each.top_m, each.is_barrier)
        for each in track.solids
    ]
    return Place(
        pack(bare),
        {name: _table(getattr(ribbon, name), steps, 2) for name, steps in RIBBON.items()},
        [(int(x), int(z)) for x, z in terrain.heights],
        _table(list(terrain.heights.values()), HEIGHTS),
        _table([terrain.road_gaps[tile] for tile in terrain.heights], GAPS),
        [_table(run, BARRIERS) for run in track.barriers],
        _table(solids, SOLIDS),
        [(int(patch.kind), str(patch.model), len(patch.instances)) for patch in track.patches],
        _table(
            np.vstack([np.empty((0, len(INSTANCES))), *(each.instances for each in track.patches)]), INSTANCES
        ),
    )


def unpack_track(place: Place) -> Track:
    bare: Track = unpack_built_in(place.track)
    solids = tuple(
        Solid(dvec2(*row[:2]), dvec2(*row[2:4]), row[4], row[5], row[6], bool(row[7]))
        for row in unwind(place.solids, SOLIDS, 1, MOST_SOLIDS).tolist()
    )
    instances = np.split(
        _rows(place.instances, INSTANCES), np.cumsum([count for *_, count in place.patches], dtype=int)
    )
    return replace(
        bare,
        ribbon=_ribbon(bare.ribbon, place),
        terrain=_terrain(bare.terrain, place),
        barriers=tuple(_barriers(place)),
        solids=solids,
        solid_index=index_solids(solids),
        patches=tuple(
            Patch(kind, model, rows) for (kind, model, _), rows in zip(place.patches, instances, strict=False)
        ),
    )


def _barriers(place: Place) -> Iterator[Floats]:
    posts_left = MOST_SOLIDS
    for reel in place.barriers:
        yield (run := unwind(reel, BARRIERS, 1, posts_left))
        posts_left -= len(run)


def _ribbon(bare: Ribbon, place: Place) -> Ribbon:
    tables: dict[str, Any] = {
        name: unwind(place.ribbon[name], steps, 2, MOST_STATIONS) for name, steps in RIBBON.items()
    }
    tables = {name: rows[:, 0] if rows.shape[1] == 1 else rows for name, rows in tables.items()}
    ribbon = replace(bare, **(tables | {"bridge": tables["bridge"] > 0.5}))
    twist = np.gradient(ribbon.bank, ribbon.step_m)
    scalars = np.column_stack(
        [ribbon.centre, ribbon.ahead, ribbon.curvature, ribbon.grade, ribbon.bank, twist]
    )
    edges = zip(
        *(map(tuple, tables[name].tolist()) for name in ("road", "shoulder", "verge", "foot")), strict=True
    )
    return replace(
        ribbon,
        stations=tuple(Station(*row, *edge) for row, edge in zip(scalars.tolist(), edges, strict=True)),
    )


def _terrain(bare: Terrain, place: Place) -> Terrain:
    shape = len(place.tiles), bare.tile_cells + 1, bare.tile_cells + 1
    heights, gaps = (
        dict(zip(place.tiles, _rows(reel, steps).reshape(shape), strict=True))
        for reel, steps in ((place.heights, HEIGHTS), (place.gaps, GAPS))
    )
    return replace(bare, heights=heights, road_gaps=gaps)


def _table(values: Any, steps: tuple[float, ...], order: int = 1) -> bytes:
    return wind(np.asarray(values, dtype=float).reshape(-1, len(steps)), steps, order)


def _rows(reel: bytes, steps: tuple[float, ...]) -> Floats:
    return unwind(reel, steps, 1, MOST_ROWS)
