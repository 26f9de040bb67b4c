"""Bikes and their riders: posed once for each camera, and drawn for it and for the sun."""

import math
import struct
from bisect import bisect
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from pyglm import glm

from components.bike import Bike, Pedals
from components.body import Body
from components.combat import ThrownRider
from components.race import Rider
from components.recovery import Recovery
from components.track import Floats, RoadPosition
from components.view import Camera, Livery, Phantom, Pose, ViewRules
from systems.render.models.bike import Shape, bike_and_rider, shape_of
from systems.render.models.mesh import Mesh, Paint, linear
from systems.render.models.signs import Lettering
from systems.render.pipeline.gl import RIDER_BLOCK, Model, Shaders, refill
from systems.render.pipeline.lens import Frustum, Lens
from systems.render.riders import rig
from systems.render.riders.posing import bones_of, phantom_bones
from systems.world import World

LEVELS_FROM = (0.14, 0.5)  # shares of the preset's detail distance at which a bike gets simpler
LEAST_M2 = (1e-9, 1e-4, 1.5e-3)  # the smallest triangle that each level keeps
SIZE_M = 2.0
SHADOW_M = 8.0  # a bike this far out of view can still cast into it
DIGIT_PIXELS = 56, 40
PHANTOM_LIVERY = Livery(0, (170, 225, 255), (255, 255, 255), (5.0, 0.0, 0.0, 0.2))
# `Rider` in rider.glsl, padded to the multiple of 256 bytes at which any card can bind a block.
BLOCK = struct.Struct("1024s 16s 48s 4f 176x")


class PosedBike(NamedTuple):
    entity: int
    shape: Shape
    frame: glm.dmat4  # from the model's space to the world's
    level: int  # of detail; 0 is the finest
    braking: bool
    upright: bool


class Bikes:
    def __init__(self, shaders: Shaders, rules: ViewRules, baked: Floats, lettering: Lettering) -> None:
        """`baked` is the light at each station of the road."""
        self._quality, self._baked = shaders.quality, baked.astype("f4")
        self._gpu, self._shaders = shaders.gpu, shaders
        self._models: dict[Shape, list[list[Model]]] = {}
        self._liveries = [_packed(livery) for livery in rules.liveries]
        self._digits = shaders.gpu.texture(
            np.hstack([_centred(lettering(str(digit))) for digit in range(10)])
        )
        self._blocks = shaders.gpu.stream()  # one for each that is posed, and then for each phantom's pass
        self.posed: list[PosedBike] = []
        self._phantom_passes: list[list[Model]] = []

    def pose(self, world: World, lens: Lens, seen_from: int | None) -> None:
        """`seen_from` is the bike, if any, whose rider's eyes the camera is."""
        quality, from_world = self._quality, glm.translate(-lens.eye)
        thrown = {rider.bike: body for _, rider, body in world.query(ThrownRider, Body)}
        self.posed, blocks = [], []
        for entity, bike, body, rider, pose, road in world.query(Bike, Body, Rider, Pose, RoadPosition):
            shape, distance_m = shape_of(bike.spec), glm.distance(body.position, lens.eye)
            self._levels(shape)  # even out of sight, so that it is not built in mid-race
            is_seen = entity in thrown or lens.sees(body.position, SHADOW_M if quality.per_pixel else SIZE_M)
            if not is_seen or distance_m > quality.scenery_m:
                continue
            frame, braking = rig.leaning(world, entity), world.get(entity, Pedals).brake > 0.05
            level = bisect(LEVELS_FROM, distance_m / (quality.detail_m * lens.detail))
            self.posed.append(PosedBike(entity, shape, frame, level, braking, entity not in thrown))

            bones = bones_of(
                world, entity, shape, from_world * frame, thrown.get(entity), lens.eye, entity == seen_from
            )
            is_protected = world.tick < world.get(entity, Recovery).protected_until_tick
            shimmer = is_protected * (0.6 + 0.4 * math.sin(world.time * 14))
            livery = self._liveries[rider.livery % len(self._liveries)]
            blocks.append(self._block(bones, road.station, livery, braking, 1.0, pose.flinch**4, shimmer))
        refill(self._blocks, b"".join(blocks + self._pose_phantoms(world, lens)))

    def draw(self, view: Frustum) -> None:
        self._digits.use(0)
        for index, bike in enumerate(self.posed):
            self._draw(index, self._models[bike.shape][bike.level or view.casting], view.casting)

    def draw_phantoms(self) -> None:
        """After everything solid."""
        for index, parts in enumerate(self._phantom_passes, start=len(self.posed)):
            self._digits.use(0)
            self._gpu.translucent(hiding=True)
            self._draw(index, parts, False)

    def _draw(self, block: int, parts: list[Model], casting: bool) -> None:
        self._blocks.bind_to_uniform_block(RIDER_BLOCK, offset=block * BLOCK.size, size=BLOCK.size)
        for part in parts:
            part.array(casting).render()

    def _pose_phantoms(self, world: World, lens: Lens) -> list[bytes]:
        self._phantom_passes, blocks = [], []
        for _, phantom in world.query(Phantom):
            if phantom.opacity > 0.0:
                shape = shape_of(world.get(world.query(Camera)[0][1].target, Bike).spec)
                bones, livery = phantom_bones(phantom, shape, lens.eye), _packed(PHANTOM_LIVERY)
                # A first pass fills only depth, so that just the nearest surface shows.
                for opacity in 0.0, phantom.opacity:
                    self._phantom_passes.append(self._levels(shape)[0])
                    blocks.append(self._block(bones, phantom.station, livery, 0.0, opacity, 0.0, 1.0))
        return blocks

    def _block(self, bones: list[glm.mat4], station: int, livery: bytes, *effects: float) -> bytes:
        """`effects` are braking, opacity, flash and shimmer."""
        return BLOCK.pack(glm.array(bones).to_bytes(), self._baked[station].tobytes(), livery, *effects)

    def _levels(self, shape: Shape) -> list[list[Model]]:
        """Only the shapes that are in use are ever built."""
        if shape not in self._models:
            self._models[shape] = [self._parts(mesh) for mesh in bike_meshes(shape, self._quality.bike_sides)]
        return self._models[shape]

    def _parts(self, mesh: Mesh) -> list[Model]:
        """Without light at pixels, all but the livery's quarter can have a far simpler shader."""
        model, triangles = partial(self._shaders.model, "bike", mesh.vertices()), mesh.triangles
        if self._quality.per_pixel:
            return [model(triangles, PLAIN=False)]
        is_livery = mesh.extras[triangles[:, 0], 0] == Paint.MAIN
        return [model(triangles[is_livery], PLAIN=False), model(triangles[~is_livery], PLAIN=True)]


@cache
def bike_meshes(shape: Shape, sides: tuple[int, int, int]) -> list[Mesh]:
    """One for each level of detail."""
    details = zip(sides, LEAST_M2, strict=True)
    return [bike_and_rider(shape, count).without_slivers(least_m2) for count, least_m2 in details]


@cache
def _packed(livery: Livery) -> bytes:
    tens, units = divmod(livery.number, 10)
    return struct.pack("12f", *livery.stripes, *linear(livery.main), tens, *linear(livery.trim), units)


def _centred(ink: np.ndarray) -> Floats:
    spare = np.subtract(DIGIT_PIXELS, ink.shape)
    return np.pad(ink, np.column_stack([spare // 2, spare - spare // 2])).astype(float)
