"""Mods' props: their models, posed once for each camera, and drawn for it and for the sun."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pyglm import glm

from components.art import Art, Ball, Box, Hull, Part, Rod, Slab
from components.clock import TICK_S
from components.props import Look, Origin, Prop
from components.theme import Colour
from components.track import Floats, Track
from systems.render.effects.sprites import BLOB, GLOW, SHADE, Sprites, dimmed
from systems.render.models import shapes
from systems.render.models.mesh import Mesh, Paint, from_triangles, linear, merge
from systems.render.pipeline.gl import Model, Shaders
from systems.render.pipeline.lens import Frustum
from systems.road.props import pose_of, station_at
from systems.world import World

SIDES, FAR_SIDES = 14, 7  # of a rod; a hull has more
FAR_RADII = 25.0  # further off than this many times its own size, a prop is drawn more simply
HALO_FADE_M, HALO_GROWS_BEYOND_M = (250.0, 400.0), 50.0
SHADOW_M = 8.0  # a prop this far out of view can still cast into it
FLAT_M, SHADOW_FADE_M = 0.15, 6.0  # a prop lower than the one, or higher up than the other, has no dark patch


@dataclass(frozen=True, slots=True)
class PropModel:
    parts: tuple[Part, ...]
    model: Model
    far_model: Model
    lamps: list[tuple[glm.dvec3, float, Colour | None]]  # the place, radius and colour of each halo
    low: glm.dvec3  # the corners of its bounds
    high: glm.dvec3
    radius_m: float


class Props:
    def __init__(self, shaders: Shaders, baked: Floats) -> None:
        """`baked` is the light at each station of the road."""
        self._shaders, self._baked = shaders, baked
        self._built: dict[str, PropModel] = {}
        self._posed: list[tuple[Model, dict[str, Any]]] = []

    def pose(self, world: World, sprites: Sprites) -> None:
        """Also gives `sprites` the dark under each, which sets it on the ground, and its lamps' halos."""
        self._posed, lens = [], sprites.lens
        rows = world.query(Prop, Look, Origin)
        if not rows:
            return
        track, reach_m = world.single(Track), self._shaders.quality.draw_m
        self._build(world.single(Art).models)
        shown = [
            (prop, look, self._built[look.model], station_at(track.ribbon, prop.distance_m))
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
            self._pose(track, sprites, (1.0 - world.blend) * TICK_S, *shown[index])

    def _pose(
        self,
        track: Track,
        sprites: Sprites,
        ago_s: float,
        prop: Prop,
        look: Look,
        built: PropModel,
        station: int,
    ) -> None:
        lens, (base, forward, up, _) = sprites.lens, pose_of(track, prop, ago_s)
        right = glm.normalize(glm.cross(forward, up))
        turn = glm.quatLookAt(glm.cross(up, right), up)
        uniforms = {
            "frame": glm.mat4(glm.translate(base - lens.eye) * glm.mat4_cast(turn)),
            "scale": float(look.scale),
            "baked": tuple(self._baked[station]),
            "main_colour": tuple(linear(look.paint)),
        }
        away_m = glm.distance(base, lens.eye)
        is_far = away_m > FAR_RADII * built.radius_m * look.scale
        self._posed.append((built.far_model if is_far else built.model, uniforms))
        if built.lamps and 0.0 < away_m < HALO_FADE_M[1]:
            facing = glm.dot(forward, lens.eye - base) / away_m
            # A lamp still shows when what carries it is a few pixels wide.
            size = look.scale * max(away_m / HALO_GROWS_BEYOND_M, 1.0) ** 0.5
            strength = facing**2 * (1.0 - glm.smoothstep(*HALO_FADE_M, away_m)) / 255
            for at, radius_m, colour in built.lamps:
                if at.z * facing < 0.0:
                    ink = dimmed((*(colour or look.paint), 0.0), strength)
                    sprites.disc(base + turn * at * look.scale, radius_m * size, ink, GLOW)
        if built.high.y * look.scale > FLAT_M and 0.0 <= prop.height_m < SHADOW_FADE_M:
            middle = (built.high + built.low) * (look.scale / 2)
            half = (built.high - built.low) * (0.72 * look.scale)
            under = base + turn * glm.dvec3(middle.x, 0.02 - prop.height_m, middle.z)
            strength = 0.62 * (1.0 - prop.height_m / SHADOW_FADE_M)
            sprites.quad(under, forward * half.z, right * half.x, dimmed(SHADE, strength), BLOB)

    def _build(self, models: dict[str, tuple[Part, ...]]) -> None:
        """All at once, so that none is built in the middle of a race as it comes into view."""
        self._built = {name: built for name, built in self._built.items() if models.get(name) == built.parts}
        for name in models.keys() - self._built.keys():
            self._built[name] = _prop_model(self._shaders, models[name])

    def draw(self, view: Frustum) -> None:
        for model, uniforms in self._posed:
            model.set(view.casting, **uniforms)
            model.array(view.casting).render()


def _prop_model(shaders: Shaders, parts: tuple[Part, ...]) -> PropModel:
    near, far = mesh_of(parts), mesh_of(parts, FAR_SIDES)
    model, far_model = (shaders.model("model", mesh.vertices(), mesh.triangles) for mesh in (near, far))
    low, high = glm.dvec3(*near.positions.min(axis=0)), glm.dvec3(*near.positions.max(axis=0))
    radius_m = float(np.linalg.norm(near.positions, axis=1).max())
    return PropModel(parts, model, far_model, _lamps(parts), low, high, radius_m)


def _lamps(parts: Sequence[Part]) -> list[tuple[glm.dvec3, float, Colour | None]]:
    lamps = []
    for part in parts:
        if part.halo_m > 0.0:
            corners = _shape(part, FAR_SIDES).positions
            x, y, z = (corners.min(axis=0) + corners.max(axis=0)) / 2
            sides = (1, -1) if part.mirrored else (1,)
            lamps += [(glm.dvec3(x * side, y, z), part.halo_m, part.colour) for side in sides]
    return lamps


def mesh_of(parts: Sequence[Part], sides: int = SIDES) -> Mesh:
    meshes = []
    for part in parts:
        if part.colour is None:
            paint = Paint.NEON if part.glows else Paint.MAIN
        else:
            paint = Paint.GLOWING if part.glows else Paint.OWN
        mesh = _shape(part, sides).painted(part.colour or (0, 0, 0), paint, min(max(part.gloss, 0.0), 1.0))
        meshes.append(mesh.mirrored() if part.mirrored else mesh)
    return merge(meshes).without_slivers()


def _shape(part: Part, sides: int) -> Mesh:
    match part:
        case Box(size, at):
            return shapes.box(at, size)
        case Ball(size, at):
            return shapes.ball(0.5, sides).scaled(*size).moved(at)
        case Rod(start, end, radius, end_radius):
            return shapes.rod(start, end, radius, sides * (3 if radius > 1.0 else 1), end_radius)
        case Hull(sections, squareness, taper):
            # The end sections are repeated, which gives the caps a crease.
            return shapes.loft([sections[0], *sections, sections[-1]], sides // 2 * 4 - 4, squareness, taper)
        case Slab(outline):
            return _slab(np.array(outline, dtype=float)[:, ::-1])
    raise TypeError(part)


def _slab(right: Floats) -> Mesh:
    """From the corners of its right side. That is a fan from their middle, so it may be somewhat concave."""
    following = np.roll(right, -1, axis=0)
    if np.cross(right, following)[:, 0].sum() < 0.0:
        right = right[::-1]
    corners = np.arange(len(right))
    fan = np.stack([corners, np.roll(corners, -1), np.full_like(corners, len(right))], axis=1)
    side = from_triangles(np.vstack([right, right.mean(axis=0)]), fan)
    rim = shapes.sheet([right * (-1, 1, 1), right], wrap=True).faceted()
    return merge(side.mirrored(), rim)
