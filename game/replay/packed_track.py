"""A built track inside a replay, so that it plays without the track's file and after any retuning.

It is rounded to what the eye can tell. `--verify` builds the exact track again from its plan.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from msgspec import Struct
from pyglm.glm import dvec2

from components.track import Floats, Patch, Ribbon, Solid, Station, Terrain, Track
from game.base.progress import give_way
from game.replay import limits
from game.replay.limits import check_limit
from game.replay.records import Packed, unpack_built_in
from game.replay.tables import pack_table, unpack_table
from game.tracks.plan import MAX_FEATURES, MAX_SCENERY
from systems.road.solids import index_solids
from systems.snapshot_codec import pack

LONGEST_STEP_M = 20  # between rows of the road, or of the terrain; the game builds with 2 and 8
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


class PackedTrack(Struct, frozen=True):
    track: Packed  # with its long tables emptied
    ribbon: dict[str, bytes]
    tiles: list[tuple[int, int]]
    heights: bytes
    gaps: bytes
    barriers: list[bytes]
    solids: bytes
    patches: list[tuple[int, str, int]]  # kind, model, and how many of the instances
    instances: bytes


def pack_track(track: Track) -> PackedTrack:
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
    instances = np.vstack([np.empty((0, len(INSTANCES))), *(each.instances for each in track.patches)])
    give_way()
    return PackedTrack(
        pack(bare),
        {name: _table(getattr(ribbon, name), steps, 2) for name, steps in RIBBON.items()},
        [(int(x), int(z)) for x, z in terrain.heights],
        _table(list(terrain.heights.values()), HEIGHTS),
        _table([terrain.road_gaps[tile] for tile in terrain.heights], GAPS),
        [_table(run, BARRIERS) for run in track.barriers],
        _table(solids, SOLIDS),
        [(int(patch.kind), str(patch.model), len(patch.instances)) for patch in track.patches],
        _table(instances, INSTANCES),
    )


def unpack_track(packed: PackedTrack) -> Track:
    """Sizes are checked before the slow work, and so are the lengths from which the renderer makes meshes."""
    bare: Track = unpack_built_in(packed.track)
    _check_sizes(bare, packed)
    instances = np.split(
        unpack_table(packed.instances, INSTANCES, 1, limits.MAX_INSTANCES, "pieces of scenery"),
        np.cumsum([count for *_, count in packed.patches], dtype=int),
    )
    patches = zip(packed.patches, instances, strict=False)
    return replace(
        bare,
        terrain=_terrain(bare.terrain, packed),
        barriers=_barriers(packed),
        ribbon=_ribbon(bare.ribbon, packed),
        solids=(solids := _solids(packed)),
        solid_index=index_solids(solids),
        patches=tuple(Patch(kind, model, rows) for (kind, model, _), rows in patches),
    )


def _check_sizes(bare: Track, packed: PackedTrack) -> None:
    check_limit(len(packed.tiles), limits.MAX_TILES, "tiles of terrain")
    check_limit(len(packed.patches), limits.MAX_PATCHES, "patches of scenery")
    if any(count < 0 for *_, count in packed.patches):  # patches would then share their instances
        raise ValueError("a patch of scenery has a negative size")
    check_limit(
        len(bare.placed) + len(bare.features), MAX_SCENERY + MAX_FEATURES, "features and pieces of scenery"
    )
    check_limit(
        sum(abs(each.last - each.first) for each in bare.features), limits.MAX_STATIONS, "rows of features"
    )
    if (place := bare.place) is not None:
        tables = place.walls, place.roofs, place.paving, place.banks, place.water, place.far.heights.ravel()
        check_limit(sum(map(len, tables)), limits.MAX_PLACE_FACES, "faces in its surroundings")
        check_limit(
            len(place.boats) + len(place.closures) + len(place.signs),
            limits.MAX_PLACE_THINGS,
            "boats and signs",
        )
        check_limit(
            max((len(each.text) for each in place.signs), default=0),
            limits.MAX_SIGN_LETTERS,
            "letters on a sign",
        )
        check_limit(
            np.abs(place.closures[:, 5]).max(initial=0.0),
            limits.MAX_LANDMARK_M / 10,
            "m in one street's width",
        )
    check_limit(len(bare.gates), limits.MAX_GATES, "gates")
    check_limit(len(bare.landmarks) + len(bare.lakes), limits.MAX_LANDMARKS, "landmarks and lakes")
    check_limit(abs(bare.ribbon.length_m) + abs(bare.ribbon.start_m), limits.MAX_ROAD_M, "m of road")
    if not all(1 <= step_m <= LONGEST_STEP_M for step_m in (bare.ribbon.step_m, bare.terrain.cell_m)):
        raise ValueError(f"its road and its terrain must be in steps of 1 to {LONGEST_STEP_M} m")
    lengths_m = [len(range(limits.MAX_STATIONS)[each.rows]) * bare.ribbon.step_m for each in bare.landmarks]
    check_limit(sum(lengths_m), limits.MAX_BARRIER_M, "m of landmarks")
    for kind, text in ((each.kind, each.text) for each in bare.landmarks):
        check_limit(len(text), limits.MAX_SIGN_LETTERS, "letters on a sign")
        sizes_m = np.abs([kind.gap_m, kind.depth_m, kind.length_m, kind.wall_m, kind.mound_m, kind.roof_m])
        check_limit(sizes_m.max(), limits.MAX_LANDMARK_M, "m in one landmark")


def _solids(packed: PackedTrack) -> tuple[Solid, ...]:
    rows = unpack_table(packed.solids, SOLIDS, 1, limits.MAX_SOLIDS, "solids")
    _, together = np.unique((rows[:, :2] // limits.TOGETHER_M) @ (1, 1j), return_counts=True)
    check_limit(together.max(initial=0), limits.MAX_SOLIDS_TOGETHER, "solids in one spot")
    return tuple(
        Solid(dvec2(*row[:2]), dvec2(*row[2:4]), row[4], row[5], row[6], bool(row[7]))
        for row in rows.tolist()
    )


def _barriers(packed: PackedTrack) -> tuple[Floats, ...]:
    check_limit(len(packed.barriers), limits.MAX_BARRIERS, "barriers")
    runs, posts = [], 0
    for chunk in packed.barriers:
        runs.append(unpack_table(chunk, BARRIERS, 1, limits.MAX_POSTS, "barrier posts"))
        check_limit(posts := posts + len(runs[-1]), limits.MAX_POSTS, "barrier posts")
    check_limit(sum(map(_length_m, runs)), limits.MAX_BARRIER_M, "m of barriers")
    return tuple(runs)


def _length_m(points: Floats) -> float:
    return float(np.linalg.norm(np.diff(points, axis=0), axis=1).sum())


def _ribbon(bare: Ribbon, packed: PackedTrack) -> Ribbon:
    tables: dict[str, Any] = {
        name: unpack_table(packed.ribbon[name], steps, 2, limits.MAX_STATIONS, "rows of road")
        for name, steps in RIBBON.items()
    }
    tables = {name: rows[:, 0] if rows.shape[1] == 1 else rows for name, rows in tables.items()}
    ribbon = replace(bare, **(tables | {"bridge": tables["bridge"] > 0.5}))
    check_limit(_length_m(ribbon.centre), limits.MAX_ROAD_M, "m of road")
    widest_m = np.abs([ribbon.road, ribbon.shoulder, ribbon.verge]).max(initial=0.0)
    check_limit(widest_m, limits.MAX_VERGE_M, "m from the middle of the road to its edge")
    twist = np.gradient(ribbon.bank, ribbon.step_m)
    scalars = [ribbon.centre, ribbon.ahead, ribbon.curvature, ribbon.grade, ribbon.bank, twist]
    edges = [map(tuple, tables[name].tolist()) for name in ("road", "shoulder", "verge", "foot")]
    rows = zip(np.column_stack(scalars).tolist(), *edges, strict=True)
    return replace(ribbon, stations=tuple(Station(*numbers, *pairs) for numbers, *pairs in rows))


def _terrain(bare: Terrain, packed: PackedTrack) -> Terrain:
    shape = len(packed.tiles), bare.tile_cells + 1, bare.tile_cells + 1

    def by_tile(chunk: bytes, steps: tuple[float, ...]) -> dict[tuple[int, int], Floats]:
        table = unpack_table(chunk, steps, 1, limits.MAX_HEIGHTS, "heights")
        return dict(zip(packed.tiles, table.reshape(shape), strict=True))

    return replace(bare, heights=by_tile(packed.heights, HEIGHTS), road_gaps=by_tile(packed.gaps, GAPS))


def _table(values: Any, steps: tuple[float, ...], order: int = 1) -> bytes:
    give_way()
    return pack_table(np.asarray(values, dtype=float).reshape(-1, len(steps)), steps, order)
