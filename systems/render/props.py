"""Mods' props: their models, posed once for each camera, and drawn for it and for the sun."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pyglm import glm

from components.art import Art, Ball, Box, Hull, Part, Rod
from components.clock import TICK_S
from components.props import Look, Origin, Prop
from components.track import Floats, Track
from systems.render import shapes
from systems.render.gl import MESH_LAYOUT, Model, Shaders
from systems.render.lens import Frustum, Lens
from systems.render.mesh import Mesh, Paint, linear, merge
from systems.render.sprites import BLOB, Sprites
from systems.road.props import pose_of
from systems.road.ribbon import road_position
from systems.world import World

SIDES, HULL_SIDES = 14, 24
SHADOW_M = 8.0  # a prop this far out of view can still cast into it
FLAT_M, SHADOW_FADE_M = 0.15, 6.0  # a prop lower than the one, or higher up than the other, has no dark patch


@dataclass(frozen=True, slots=True)
class Built:
    parts: tuple[Part, ...]
    model: Model
    low: glm.dvec3  # the corners of its bounds
    high: glm.dvec3
    radius_m: float


class Props:
    def __init__(self, shaders: Shaders, baked: Floats) -> None:
        """`baked` is the light at each station of the road."""
        self._shaders, self._baked = shaders, baked
        self._built: dict[str, Built] = {}
        self._posed: list[tuple[Model, dict[str, Any]]] = []
        self._patches: list[list[float]] = []

    def pose(self, world: World, lens: Lens) -> None:
        self._posed, self._patches = [], []
        rows = world.query(Prop, Look, Origin)
        if not rows:
            return
        track, reach_m = world.single(Track), self._shaders.quality.draw_m
        self._build(world.single(Art).models)
        shown = [
            (prop, look, self._built[look.model], road_position(track.ribbon, prop.distance_m).station)
            for _, prop, look, origin in rows
            if origin.active and look.model in self._built
        ]
        # Roughly, from the centre line, so that only those in view are worked out exactly.
        radii_m = [
            built.radius_m * look.scale + abs(prop.lateral_m) + abs(prop.height_m) + SHADOW_M
            for prop, look, built, _ in shown
        ]
        seen, distances = lens.look_at(track.ribbon.centre[[row[3] for row in shown]], np.array(radii_m))
        for index in np.flatnonzero(seen & (distances < reach_m)):
            self._pose(track, lens, (1.0 - world.blend) * TICK_S, *shown[index])

    def _pose(
        self, track: Track, lens: Lens, ago_s: float, prop: Prop, look: Look, built: Built, station: int
    ) -> None:
        base, forward, up, _ = pose_of(track, prop, ago_s)
        right = glm.normalize(glm.cross(forward, up))
        turn = glm.quatLookAt(glm.cross(up, right), up)
        uniforms = {
            "frame": glm.mat4(glm.translate(base - lens.eye) * glm.mat4_cast(turn)),
            "scale": float(look.scale),
            "baked": tuple(self._baked[station]),
            "main_colour": tuple(linear(look.paint)),
        }
        self._posed.append((built.model, uniforms))
        if built.high.y * look.scale > FLAT_M and 0.0 <= prop.height_m < SHADOW_FADE_M:
            middle, half = (
                (built.high + built.low) * (look.scale / 2),
                (built.high - built.low) * (0.72 * look.scale),
            )
            under = base + turn * glm.dvec3(middle.x, 0.02 - prop.height_m, middle.z)
            strength = 0.62 * (1.0 - prop.height_m / SHADOW_FADE_M)
            self._patches.append([*under, *(forward * half.z), *(right * half.x), strength])

    def _build(self, models: dict[str, tuple[Part, ...]]) -> None:
        """All at once, so that none is built in the middle of a race as it comes into view."""
        self._built = {name: built for name, built in self._built.items() if models.get(name) == built.parts}
        for name in models.keys() - self._built.keys():
            mesh = mesh_of(models[name])
            model = self._shaders.model("model", mesh.vertices(), MESH_LAYOUT, mesh.triangles)
            low, high = (
                glm.dvec3(*corner) for corner in (mesh.positions.min(axis=0), mesh.positions.max(axis=0))
            )
            radius_m = float(np.linalg.norm(mesh.positions, axis=1).max())
            self._built[name] = Built(models[name], model, low, high, radius_m)

    def draw(self, view: Frustum) -> None:
        for model, uniforms in self._posed:
            model.set(view.casting, **uniforms)
            model.array(view.casting).render()

    def draw_patches(self, sprites: Sprites) -> None:
        """The dark under each, which sets it on the ground."""
        if self._patches:
            rows = np.array(self._patches)
            sprites.quads(
                rows[:, :3], rows[:, 3:6], rows[:, 6:9], np.outer(rows[:, 9], (0.02, 0.03, 0.07, 1)), BLOB
            )


def mesh_of(parts: Sequence[Part]) -> Mesh:
    meshes = []
    for part in parts:
        if part.colour is None:
            paint = Paint.NEON if part.glows else Paint.MAIN
        else:
            paint = Paint.GLOWING if part.glows else Paint.OWN
        mesh = _shape(part).painted(part.colour or (0, 0, 0), paint, min(max(part.gloss, 0.0), 1.0))
        meshes.append(mesh.mirrored() if part.mirrored else mesh)
    return merge(meshes)


def _shape(part: Part) -> Mesh:
    match part:
        case Box(size, at):
            return shapes.box(at, size)
        case Ball(size, at):
            return shapes.ball(0.5, SIDES).scaled(*size).moved(at)
        case Rod(start, end, radius, end_radius):
            return shapes.rod(start, end, radius, SIDES * (3 if radius > 1.0 else 1), end_radius)
        case Hull(sections, squareness, taper):
            # The end sections are repeated, which gives the caps a crease.
            return shapes.loft([sections[0], *sections, sections[-1]], HULL_SIDES, squareness, taper)
    raise TypeError(part)
