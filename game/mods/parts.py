"""Checking the parts of a mod's model, and reading those that are files."""

import math
from collections.abc import Sequence
from dataclasses import replace

from components.art import MOST_TRIANGLES, Ball, Box, Hull, Mesh, Part, Rod, Skin, Slab
from game.mods.failures import ModError
from game.mods.kinds import check_record
from game.mods.mesh_files import read_mesh
from game.mods.own_files import OwnFiles
from game.mods.pen import check_colour

MAX_PARTS, LEAST_M = 500, 1e-3


def model_from(parts: Sequence[Part] | Part, files: OwnFiles) -> tuple[Part, ...]:
    given = (parts,) if isinstance(parts, Part) else tuple(parts)
    if not 0 < len(given) <= MAX_PARTS:
        raise ModError(f"a model has from 1 to {MAX_PARTS} parts, not {len(given)}")
    for part in given:
        _check_part(part)
    model: list[Part] = []
    for part in given:
        model += read_mesh(part, files) if isinstance(part, Mesh) else [_frozen(part)]
        # Four bytes to a corner, and a triangle that is seen from both sides is there twice.
        if sum(len(each.triangles) for each in model if isinstance(each, Skin)) > 24 * MOST_TRIANGLES:
            raise ModError(f"a model has at most {MOST_TRIANGLES:,} triangles")
    return tuple(model)


def bytes_in(model: Sequence[Part]) -> int:
    return sum(
        len(each.corners) + len(each.triangles) + len(each.texture)
        for each in model
        if isinstance(each, Skin)
    )


def _frozen(part: Part) -> Part:
    if isinstance(part, Hull):
        return replace(part, sections=tuple(part.sections))
    return replace(part, outline=tuple(part.outline)) if isinstance(part, Slab) else part


def _check_part(part: object) -> None:
    if not isinstance(part, Box | Ball | Rod | Hull | Slab | Mesh):
        raise ModError(f"a model is made of Box, Ball, Rod, Hull, Slab and Mesh, not {part!r:.60}")
    check_record(part)
    if part.colour is not None:
        check_colour(part.colour)
    if isinstance(part, Box | Ball) and min(part.size) < LEAST_M:
        raise ModError(f"every side of a {type(part).__name__} must be at least 1 mm, not {part.size}")
    if isinstance(part, Rod) and min(math.dist(part.start, part.end), part.radius) < LEAST_M:
        raise ModError("a Rod needs a length and a radius of at least 1 mm")
    if isinstance(part, Slab) and (len(part.outline) < 3 or min(each[2] for each in part.outline) < LEAST_M):
        raise ModError("a Slab needs three or more corners, each with a half width of at least 1 mm")
    if isinstance(part, Mesh) and part.scale <= 0.0:
        raise ModError(f"a Mesh's scale must be positive, not {part.scale}")
    if isinstance(part, Hull):
        along = [section[0] for section in part.sections]
        if len(along) < 2 or along != sorted(along) or part.squareness < 1:
            raise ModError("a Hull needs two or more sections in rising order of z, and a squareness from 1")
