"""Drawing with the bikes' shader: a block of bones and paint for each bike, rider or weapon."""

import struct
from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from pyglm import glm

from components.track import Floats
from components.view import Livery
from systems.render.models.bike.crests import CRESTS
from systems.render.models.bike.parts import WEAPON_BONES, Bone
from systems.render.models.bike.weapons import WeaponModel
from systems.render.models.mesh import Mesh, Paint, linear, merge
from systems.render.models.signs import Lettering
from systems.render.pipeline.gl import RIDER_BLOCK, Model, Shaders, refill

DIGIT_PIXELS, STRIP_PIXELS = (56, 40), (64, 512)
# `Rider` in rider.glsl, padded to the multiple of 256 bytes at which any card can bind a block.
# Bones that are left out are zeros, which hide what is on them.
BLOCK = struct.Struct(f"{64 * (Bone.WEAPON + WEAPON_BONES)}s 16s 48s 4f 48x")


class Finish(NamedTuple):
    braking: float = 0.0
    opacity: float = 1.0
    flash: float = 0.0
    shimmer: float = 0.0


class RiderBatch:
    def __init__(self, shaders: Shaders, lettering: Lettering) -> None:
        self._shaders, self._buffer = shaders, shaders.gpu.stream()
        self._digits = shaders.gpu.texture(_digit_strip(lettering))
        self._blocks: list[bytes] = []
        self._kits: dict[tuple[str, WeaponModel, int], Model] = {}

    def add(self, bones: list[glm.mat4], baked: Floats, livery: Livery, finish: Finish) -> int:
        """Returns the number to draw it by. `baked` is the light where it is, in single precision."""
        self._blocks.append(
            BLOCK.pack(glm.array(bones).to_bytes(), baked.tobytes(), _packed(livery), *finish)
        )
        return len(self._blocks) - 1

    def upload(self) -> None:
        """All that have been added since the last time."""
        refill(self._buffer, b"".join(self._blocks))
        self._blocks.clear()

    def draw(self, blocks: Iterable[tuple[int, list[Model]]], casting: bool = False) -> None:
        self._digits.use(0)
        for block, parts in blocks:
            self._buffer.bind_to_uniform_block(RIDER_BLOCK, offset=block * BLOCK.size, size=BLOCK.size)
            for part in parts:
                part.array(casting).render()

    def parts(self, mesh: Mesh) -> list[Model]:
        """With light per vertex, only the livery's triangles need the full shader, so they are split off."""
        model, triangles = partial(self._shaders.model, "bike", mesh.vertices()), mesh.triangles
        if self._shaders.quality.per_pixel:
            return [model(triangles, PLAIN=False)]
        is_livery = mesh.extras[triangles[:, 0], 0] == Paint.MAIN
        return [model(triangles[is_livery], PLAIN=False), model(triangles[~is_livery], PLAIN=True)]

    def kit(self, crest: str, weapon: WeaponModel, sides: int) -> Model:
        """What sets one rider's model apart, in one piece so that it costs one draw call."""
        if (key := (crest, weapon, sides)) not in self._kits:
            mesh = merge(weapon_mesh(weapon, sides), [crest_mesh(crest)] if crest in CRESTS else [])
            is_plain = not self._shaders.quality.per_pixel
            self._kits[key] = self._shaders.model("bike", mesh.vertices(), mesh.triangles, PLAIN=is_plain)
        return self._kits[key]


@cache
def weapon_mesh(weapon: WeaponModel, sides: int) -> Mesh:
    return weapon.build(sides).without_slivers()


@cache
def crest_mesh(crest: str) -> Mesh:
    return CRESTS[crest]().without_slivers().on_bone(Bone.HEAD)


@cache
def _packed(livery: Livery) -> bytes:
    tens, units = divmod(livery.number, 10)
    return struct.pack("12f", *livery.stripes, *linear(livery.main), tens, *linear(livery.trim), units)


def _digit_strip(lettering: Lettering) -> Floats:
    """0 to 9, stretched to sides that are powers of two: Mesa compiles a shader to shrink any other."""
    strip = np.hstack([_centred(lettering(str(digit))) for digit in range(10)])
    rows, columns = (np.arange(new) * old // new for old, new in zip(strip.shape, STRIP_PIXELS, strict=True))
    return np.asarray(strip[rows[:, None], columns])


def _centred(ink: np.ndarray) -> Floats:
    spare = np.subtract(DIGIT_PIXELS, ink.shape)
    return np.pad(ink, np.column_stack([spare // 2, spare - spare // 2])).astype(float)
