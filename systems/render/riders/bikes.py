"""Bikes and their riders: posed once for each camera, and drawn for it and for the sun."""

import math
from bisect import bisect
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from pyglm import glm

from components.bike import Bike, Boost, Footing, Pedals
from components.body import Body
from components.combat import Kick, ThrownRider
from components.race import Rider
from components.recovery import Recovery
from components.track import Floats, RoadPosition
from components.view import Camera, Livery, Phantom, Pose, ViewRules
from systems.render.models.bike import Shape, bike_and_rider, shape_of
from systems.render.models.mesh import Mesh, linear
from systems.render.models.signs import Lettering
from systems.render.pipeline.gl import MESH_LAYOUT, Model, Shaders
from systems.render.pipeline.lens import Frustum, Lens
from systems.render.riders import rig
from systems.world import World

LEVELS_FROM = (0.14, 0.5)  # shares of the preset's detail distance at which a bike gets simpler
LEAST_M2 = (1e-9, 1e-4, 1.5e-3)  # the smallest triangle that each level keeps
SIZE_M = 2.0
SHADOW_M = 8.0  # a bike this far out of view can still cast into it
DIGIT_PIXELS = 56, 40
PHANTOM_LIVERY = Livery(0, (170, 225, 255), (255, 255, 255), (5.0, 0.0, 0.0, 0.2))


@dataclass(frozen=True, slots=True)
class Posed:
    entity: int
    shape: Shape
    frame: glm.dmat4  # from the model's space to the world's
    level: int  # of detail; 0 is the finest
    braking: bool
    upright: bool
    uniforms: dict[str, Any]


class Bikes:
    def __init__(self, shaders: Shaders, rules: ViewRules, baked: Floats, lettering: Lettering) -> None:
        """`baked` is the light at each station of the road."""
        self._quality, self._baked = shaders.quality, [tuple(row) for row in baked.tolist()]
        self._gpu, self._shaders = shaders.gpu, shaders
        self._models: dict[Shape, list[Model]] = {}
        self._liveries = [_uniforms(livery) for livery in rules.liveries]
        self._digits = shaders.gpu.texture(
            np.hstack([_centred(lettering(str(digit))) for digit in range(10)])
        )
        self.posed: list[Posed] = []
        self._phantoms: list[tuple[Shape, dict[str, Any]]] = []

    def pose(self, world: World, lens: Lens, seen_from: int | None) -> None:
        """`seen_from` is the bike, if any, whose rider's eyes the camera is."""
        field = world.query(Body, Rider, Pose)
        thrown = {rider.bike: body for _, rider, body in world.query(ThrownRider, Body)}
        centres = np.array([body.position for _, body, _, _ in field])
        seen, distances = lens.look_at(centres, SHADOW_M if self._quality.per_pixel else SIZE_M)
        self.posed = []
        for (entity, _, rider, pose), is_seen, distance in zip(field, seen, distances, strict=True):
            shape = shape_of(world.get(entity, Bike).spec)
            self._levels(shape)  # even out of sight, so that it is not built in mid-race
            if (is_seen or entity in thrown) and distance < self._quality.scenery_m:
                frame, braking = rig.leaning(world, entity), world.get(entity, Pedals).brake > 0.05
                protected = world.tick < world.get(entity, Recovery).protected_until_tick
                bones = _bones(world, entity, shape, lens, frame, thrown.get(entity), entity == seen_from)
                uniforms = {
                    "bones": glm.array(bones).to_bytes(),
                    "baked": self._baked[world.get(entity, RoadPosition).station],
                    "braking": float(braking),
                    "opacity": 1.0,
                    "flash": pose.flinch**4,
                    "shimmer": protected * (0.6 + 0.4 * math.sin(world.time * 14)),
                    **self._liveries[rider.livery % len(self._liveries)],
                }
                level = bisect(LEVELS_FROM, distance / (self._quality.detail_m * lens.detail))
                self.posed.append(Posed(entity, shape, frame, level, braking, entity not in thrown, uniforms))

        self._phantoms = []
        for _, phantom in world.query(Phantom):
            if phantom.opacity > 0.0:
                shape = shape_of(world.get(world.query(Camera)[0][1].target, Bike).spec)
                self._phantoms.append((shape, self._haunt(phantom, shape, lens)))

    def _levels(self, shape: Shape) -> list[Model]:
        """Only the shapes that are in use are ever built."""
        if shape not in self._models:
            meshes = bike_meshes(shape, self._quality.bike_sides)
            self._models[shape] = [
                self._shaders.model("bike", mesh.vertices(), MESH_LAYOUT, mesh.triangles) for mesh in meshes
            ]
        return self._models[shape]

    def _haunt(self, phantom: Phantom, shape: Shape, lens: Lens) -> dict[str, Any]:
        pose = phantom.pose
        frame = glm.translate(phantom.contact - lens.eye) * glm.mat4_cast(phantom.orientation)
        root = glm.mat4(frame) * glm.rotate(-pose.lean_rad, rig.Z)
        bones = [
            *rig.bike_bones(shape, pose, Footing(), 0.0),
            *rig.rider_bones(rig.seated(shape, pose, 1, 0.0)),
        ]
        return {
            "bones": glm.array([root * bone for bone in bones]).to_bytes(),
            "baked": self._baked[phantom.station],
            "braking": 0.0,
            "opacity": phantom.opacity,
            "flash": 0.0,
            "shimmer": 1.0,
            **_uniforms(PHANTOM_LIVERY),
        }

    def draw_phantoms(self) -> None:
        """After everything solid. A first pass fills only depth, so that just the nearest surface shows."""
        for shape, uniforms in self._phantoms:
            model = self._levels(shape)[0]
            self._digits.use(0)
            self._gpu.translucent(hiding=True)
            for opacity in 0.0, uniforms["opacity"]:
                model.set(False, **(uniforms | {"opacity": opacity}))
                model.array().render()

    def draw(self, view: Frustum) -> None:
        self._digits.use(0)
        for bike in self.posed:
            model = self._levels(bike.shape)[max(bike.level, view.casting)]
            model.set(view.casting, **bike.uniforms)
            model.array(view.casting).render()


@cache
def bike_meshes(shape: Shape, sides: tuple[int, int, int]) -> list[Mesh]:
    """One for each level of detail."""
    details = zip(sides, LEAST_M2, strict=True)
    return [bike_and_rider(shape, count).without_slivers(least_m2) for count, least_m2 in details]


def _bones(
    world: World, entity: int, shape: Shape, lens: Lens, frame: glm.dmat4, thrown: Body | None, headless: bool
) -> list[glm.mat4]:
    """Relative to the eye, so that single precision is enough however far out the track goes."""
    pose, from_eye = world.get(entity, Pose), glm.translate(-lens.eye)
    root = glm.mat4(from_eye * frame)
    flame = world.get(entity, Boost).firing * (1.0 + 0.25 * math.sin(world.time * 71 + entity))
    bones = [root * bone for bone in rig.bike_bones(shape, pose, world.get(entity, Footing), flame)]
    if thrown is None:
        root, figure = (
            root * rig.chassis_of(pose),
            rig.seated(shape, pose, world.get(entity, Kick).side, world.time),
        )
    else:
        root, figure = glm.mat4(from_eye * rig.placed(world, thrown)), rig.sprawling(world.time)
    limbs = rig.rider_bones(figure)
    if headless:
        limbs[:4] = [rig.HIDDEN] * 4
    return bones + [root * bone for bone in limbs]


def _uniforms(livery: Livery) -> dict[str, Any]:
    return {
        "main_colour": tuple(linear(livery.main)),
        "trim_colour": tuple(linear(livery.trim)),
        "stripes": livery.stripes,
        "number": divmod(livery.number, 10),
    }


def _centred(ink: np.ndarray) -> Floats:
    spare = np.subtract(DIGIT_PIXELS, ink.shape)
    return np.pad(ink, np.column_stack([spare // 2, spare - spare // 2])).astype(float)
