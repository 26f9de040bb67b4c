"""Models that stand alone: mods' props, what riders carry, and scenery that a track has placed.

They are posed once for each camera, and drawn for it and for the sun.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from pyglm import glm

from components.art import Art, Part, Skin
from components.clock import TICK_S
from components.props import Look, Origin, Prop
from components.theme import Colour
from components.track import Floats, Track
from systems.render.effects.sprites import BLOB, GLOW, SHADE, Sprites, dimmed
from systems.render.models.catalogue import SCENERY
from systems.render.models.mesh import Mesh, linear
from systems.render.models.parts import FAR_SIDES, lamps_of, mesh_of
from systems.render.pipeline.gl import Model, Shaders
from systems.render.pipeline.lens import Frustum
from systems.render.riders.carried import Carried, tilt
from systems.road.props import pose_of, station_at
from systems.world import World

FAR_RADII = 25.0  # further off than this many times its own size, a prop is drawn more simply
HALO_FADE_M, HALO_GROWS_BEYOND_M = (250.0, 400.0), 50.0
SHADOW_M = 8.0  # a prop this far out of view can still cast into it
FLAT_M = 0.15  # a prop no taller than this has no dark patch under it
SHADOW_FADE_M = 6.0  # nor has one this high up

Piece = tuple[Model, Any]  # with its texture, or None


@dataclass(frozen=True, slots=True)
class PropModel:
    parts: tuple[Part, ...] | None  # None for one of the game's own
    near: list[Piece]
    far: list[Piece]
    lamps: list[tuple[glm.dvec3, float, Colour | None]]  # the place, radius and colour of each halo
    low: glm.dvec3  # the corners of its bounds
    high: glm.dvec3
    radius_m: float


class Props:
    def __init__(self, shaders: Shaders, track: Track, baked: Floats) -> None:
        """`baked` is the light at each station of the road."""
        self._shaders, self._track, self._baked = shaders, track, baked.astype("f4")
        self._offered: dict[str, tuple[Part, ...]] = {}
        self._built: dict[str, PropModel] = {}
        self._posed: list[tuple[list[Piece], dict[str, Any]]] = []
        self._places = np.array([each.position for each in track.placed]).reshape(-1, 3)
        self._placed_radii_m: Floats | None = None

    def pose(self, world: World, sprites: Sprites, carried: Iterable[Carried]) -> None:
        """Also gives `sprites` the dark under each prop, which grounds it, and its lamps' halos."""
        self._posed = []
        self._build(next((art.models for _, art in world.query(Art)), {}))
        if self._track.placed:
            self._pose_scenery(sprites)
        self._pose_props(world, sprites)
        for look, frame, station in carried:
            if built := self._model(look.model):
                self._pose(sprites, built, look, frame, station)

    def draw(self, view: Frustum) -> None:
        for pieces, uniforms in self._posed:
            for model, texture in pieces:
                if texture is not None:
                    texture.use(0)
                model.set(view.casting, **uniforms)
                model.array(view.casting).render()

    def _pose_scenery(self, sprites: Sprites) -> None:
        lens, placed, quality = sprites.lens, self._track.placed, self._shaders.quality
        if self._placed_radii_m is None:
            radii_m = [
                built.radius_m * each.scale if (built := self._model(each.model)) else 0.0 for each in placed
            ]
            self._placed_radii_m = np.array(radii_m)
        seen, distances = lens.look_at(self._places, self._placed_radii_m + SHADOW_M)
        reaches_m = np.minimum(quality.scenery_m * (0.3 + self._placed_radii_m / 10), quality.draw_m)
        for each in (placed[index] for index in np.flatnonzero(seen & (distances < reaches_m))):
            if built := self._model(each.model):
                turn = glm.rotate(-each.heading_rad, glm.dvec3(0, 1, 0))
                frame = glm.translate(each.position - lens.eye) * turn
                self._pose(sprites, built, Look(each.model, each.paint, each.scale), frame, each.station)

    def _pose_props(self, world: World, sprites: Sprites) -> None:
        track, lens, ago_s = self._track, sprites.lens, (1.0 - world.blend) * TICK_S
        shown = [
            (prop, look, built, station_at(track.ribbon, prop.distance_m))
            for _, prop, look, origin in world.query(Prop, Look, Origin)
            if origin.active and (built := self._model(look.model))
        ]
        if not shown:
            return
        # Roughly, from the centre line, so that only those in view are worked out exactly.
        radii_m = [
            built.radius_m * look.scale + abs(prop.lateral_m) + abs(prop.height_m) + SHADOW_M
            for prop, look, built, _ in shown
        ]
        seen, distances = lens.look_at(track.ribbon.centre[[row[3] for row in shown]], np.array(radii_m))
        for index in np.flatnonzero(seen & (distances < self._shaders.quality.draw_m)).tolist():
            prop, look, built, station = shown[index]
            base, forward, up, _ = pose_of(track, prop, ago_s)
            right = glm.normalize(glm.cross(forward, up))
            turn = glm.quatLookAt(glm.cross(up, right), up)
            self._pose(sprites, built, look, glm.translate(base - lens.eye) * glm.mat4_cast(turn), station)
            if built.high.y * look.scale > FLAT_M and 0.0 <= prop.height_m < SHADOW_FADE_M:
                middle = (built.high + built.low) * (look.scale / 2)
                half = (built.high - built.low) * (0.72 * look.scale)
                under = base + turn * glm.dvec3(middle.x, 0.02 - prop.height_m, middle.z)
                strength = 0.62 * (1.0 - prop.height_m / SHADOW_FADE_M)
                sprites.quad(under, forward * half.z, right * half.x, dimmed(SHADE, strength), BLOB)

    def _pose(self, sprites: Sprites, built: PropModel, look: Look, frame: glm.dmat4, station: int) -> None:
        """`frame` is relative to the eye."""
        if look.pitch_deg or look.roll_deg:
            frame = frame * tilt(look)
        uniforms = {
            "frame": glm.mat4(frame),
            "scale": float(look.scale),
            "baked": self._baked[station].tobytes(),
            "main_colour": _linear_paint(look.paint),
        }
        away_m = glm.length(frame[3].xyz)
        self._posed.append(
            (built.far if away_m > FAR_RADII * built.radius_m * look.scale else built.near, uniforms)
        )
        if built.lamps and 0.0 < away_m < HALO_FADE_M[1]:
            facing = glm.dot(frame[2].xyz, frame[3].xyz) / away_m
            # A lamp still shows when what carries it is a few pixels wide.
            size = look.scale * math.sqrt(max(away_m / HALO_GROWS_BEYOND_M, 1.0))
            strength = facing**2 * (1.0 - glm.smoothstep(*HALO_FADE_M, away_m)) / 255
            for at, radius_m, colour in built.lamps:
                if at.z * facing < 0.0:
                    ink = dimmed((*(colour or look.paint), 0.0), strength)
                    sprites.disc(sprites.lens.eye + frame * (at * look.scale), radius_m * size, ink, GLOW)

    def _build(self, models: dict[str, tuple[Part, ...]]) -> None:
        """Mods' models are built at once, so that none causes a hitch as it comes into view."""
        if models == self._offered:
            return
        self._offered = dict(models)
        for name in [name for name, built in self._built.items() if models.get(name) != built.parts]:
            del self._built[name]
        for name in models.keys() - self._built.keys():
            self._built[name], self._placed_radii_m = self._from_parts(models[name]), None

    def _model(self, name: str) -> PropModel | None:
        if name not in self._built and name in SCENERY:
            near, far = (SCENERY[name](is_near).without_slivers() for is_near in (True, False))
            self._built[name] = _bounded(None, [self._piece(near)], [self._piece(far)], [near])
        return self._built.get(name)

    def _from_parts(self, parts: tuple[Part, ...]) -> PropModel:
        skins = [part for part in parts if isinstance(part, Skin) and part.texture]
        meshes = [mesh_of([skin]) for skin in skins]
        near = [self._piece(mesh, skin) for mesh, skin in zip(meshes, skins, strict=True)]
        far = list(near)
        if plain := [part for part in parts if not (isinstance(part, Skin) and part.texture)]:
            meshes.append(mesh_of(plain))
            near.append(self._piece(meshes[-1]))
            far.append(self._piece(mesh_of(plain, FAR_SIDES)))
        return _bounded(parts, near, far, meshes)

    def _piece(self, mesh: Mesh, skin: Skin | None = None) -> Piece:
        model = self._shaders.model("model", mesh.vertices(), mesh.triangles, TEXTURED=skin is not None)
        return model, skin and self._shaders.gpu.colour_texture(skin.texture, skin.texture_width)


@lru_cache
def _linear_paint(paint: Colour) -> tuple[float, ...]:
    return tuple(linear(paint).tolist())


def _bounded(
    parts: tuple[Part, ...] | None, near: list[Piece], far: list[Piece], meshes: list[Mesh]
) -> PropModel:
    corners = np.vstack([mesh.positions for mesh in meshes])
    low, high = glm.dvec3(*corners.min(axis=0)), glm.dvec3(*corners.max(axis=0))
    return PropModel(
        parts, near, far, lamps_of(parts or ()), low, high, float(np.linalg.norm(corners, axis=1).max())
    )
