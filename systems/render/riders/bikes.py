"""Bikes, their riders and their weapons: posed once for each camera, and drawn for it and for the sun."""

import math
from bisect import bisect
from functools import cache
from typing import NamedTuple

from pyglm import glm

from components.art import Art
from components.bike import Bike, Pedals
from components.body import Body
from components.combat import DroppedWeapon, ThrownRider, Weapon
from components.fight_rules import FightRules
from components.props import Attached, Look
from components.race import Rider
from components.recovery import Recovery
from components.track import Floats, RoadPosition, Track
from components.view import Camera, Livery, Phantom, Pose, ViewRules
from systems.render.models.bike import Shape, bike_and_rider, shape_of
from systems.render.models.bike.crests import CRESTS
from systems.render.models.bike.parts import Bone
from systems.render.models.bike.weapons import BARE_FIST, DRAWN_APART, WEAPONS, WeaponModel, model_of
from systems.render.models.keeping import Keep, kept_meshes
from systems.render.models.mesh import Mesh
from systems.render.models.signs import Lettering
from systems.render.pipeline.gl import Model, Shaders
from systems.render.pipeline.lens import Frustum, Lens
from systems.render.riders import posing, rig
from systems.render.riders.batch import Finish, RiderBatch, crest_mesh, weapon_mesh
from systems.render.riders.carried import Carried, attachments
from systems.render.riders.weapons import Armament, armament, dropped_bones
from systems.road.props import station_at
from systems.world import World

LEVELS_FROM = (0.14, 0.5)  # shares of the preset's detail distance at which a bike gets simpler
LEAST_M2 = (1e-9, 1e-4, 1.5e-3)  # the smallest triangle that each level keeps
SIZE_M = 2.0
SHADOW_M = 8.0  # a bike this far out of view can still cast into it
KIT_M = 45.0  # crests and weapons are drawn this far off
DROPPED_M = 120.0
PHANTOM_LIVERY = Livery(0, (170, 225, 255), (255, 255, 255), (5.0, 0.0, 0.0, 0.2))


class PosedBike(NamedTuple):
    entity: int
    shape: Shape
    frame: glm.dmat4  # from the model's space to the world's
    braking: bool
    upright: bool
    weapon: WeaponModel
    bones: list[glm.mat4]  # relative to the eye
    is_own_view: bool  # the camera is its rider's eyes


class Bikes:
    def __init__(
        self, shaders: Shaders, rules: ViewRules, baked: Floats, lettering: Lettering, keep: Keep
    ) -> None:
        """`baked` is the light at each station of the road."""
        self._gpu, self._quality, self._baked = shaders.gpu, shaders.quality, baked.astype("f4")
        self._batch, self._liveries = RiderBatch(shaders, lettering), rules.liveries
        self._keep = keep
        self._models: dict[Shape, list[list[Model]]] = {}
        self.posed: list[PosedBike] = []
        self.carried: list[Carried] = []
        # What to draw with each block: for the camera, for the sun, and after everything solid.
        self._seen: list[tuple[int, list[Model]]] = []
        self._casting: list[tuple[int, list[Model]]] = []
        self._phantoms: list[tuple[int, list[Model]]] = []

    def pose(self, world: World, lens: Lens, seen_from: int | None) -> None:
        """`seen_from` is the bike, if any, whose rider's eyes the camera is."""
        quality, thrown = self._quality, {each.bike: rider for rider, each in world.query(ThrownRider)}
        self.posed, self._seen, self._casting, self._phantoms, self.carried = [], [], [], [], []
        for entity, bike, body, _ in world.query(Bike, Body, Pose):
            shape, distance_m = shape_of(bike.spec), glm.distance(body.position, lens.eye)
            self._levels(shape)  # even out of sight, so that it is not built in mid-race
            is_seen = entity in thrown or lens.sees(body.position, SHADOW_M if quality.per_pixel else SIZE_M)
            if is_seen and distance_m <= quality.scenery_m:
                posed = _posed(world, entity, shape, lens.eye, thrown.get(entity), entity == seen_from)
                self.posed.append(posed)
                self._add_bike(world, posed, distance_m / lens.detail)
        if world.query(Attached):
            self.carried += attachments(world, {bike.entity: bike.bones for bike in self.posed})
        self._add_dropped_weapons(world, lens)
        self._add_phantoms(world, lens)
        self._batch.upload()

    def draw(self, view: Frustum) -> None:
        self._batch.draw(self._casting if view.casting else self._seen, view.casting)

    def draw_phantoms(self) -> None:
        if self._phantoms:
            self._gpu.translucent(hiding=True)
            self._batch.draw(self._phantoms)

    def _add_bike(self, world: World, bike: PosedBike, distance_m: float) -> None:
        pose, station = world.get(bike.entity, Pose), world.get(bike.entity, RoadPosition).station
        livery = self._liveries[world.get(bike.entity, Rider).livery % len(self._liveries)]
        is_protected = world.tick < world.get(bike.entity, Recovery).protected_until_tick
        shimmer = 0.6 + 0.4 * math.sin(world.time * 14) if is_protected else 0.0
        finish = Finish(bike.braking, 1.0, pose.flinch**4, shimmer)
        block = self._batch.add(bike.bones, self._baked[station], livery, finish)
        level, levels = bisect(LEVELS_FROM, distance_m / self._quality.detail_m), self._models[bike.shape]
        kit = []
        if bike.weapon is DRAWN_APART and len(bike.bones) > Bone.WEAPON and distance_m < KIT_M:
            look = Look(_mods_model(world, world.get(bike.entity, Weapon).name) or "")
            self.carried.append(Carried(look, glm.dmat4(bike.bones[Bone.WEAPON]), station))
        if distance_m < KIT_M and (livery.crest or bike.weapon is not BARE_FIST or pose.swing > 0.1):
            kit = [self._batch.kit(livery.crest, bike.weapon, self._quality.bike_sides[min(level, 1)])]
        self._seen.append((block, levels[level] + kit))
        self._casting.append((block, levels[level or 1] + kit * (distance_m < posing.EXACT_WITHIN_M)))

    def _add_dropped_weapons(self, world: World, lens: Lens) -> None:
        ribbon = world.single(Track).ribbon
        for _, dropped in world.query(DroppedWeapon):
            if glm.distance(dropped.position, lens.eye) < DROPPED_M and lens.sees(dropped.position, SIZE_M):
                mods_model = _mods_model(world, dropped.name)
                model = DRAWN_APART if mods_model else model_of(dropped.name)
                root = glm.translate(glm.vec3(dropped.position - lens.eye))
                station = station_at(ribbon, dropped.distance_m)
                bones = [root] * Bone.WEAPON + [root * bone for bone in dropped_bones(model, world.time)]
                if mods_model:
                    self.carried.append(Carried(Look(mods_model), glm.dmat4(bones[Bone.WEAPON]), station))
                block = self._batch.add(bones, self._baked[station], PHANTOM_LIVERY, Finish(flash=0.3))
                self._seen.append((block, [self._batch.kit("", model, self._quality.bike_sides[0])]))

    def _add_phantoms(self, world: World, lens: Lens) -> None:
        for _, phantom in world.query(Phantom):
            if phantom.opacity > 0.0:
                shape = shape_of(world.get(world.query(Camera)[0][1].target, Bike).spec)
                bones, baked = posing.phantom_bones(phantom, shape, lens.eye), self._baked[phantom.station]
                # A first pass fills only depth, so that just the nearest surface shows.
                for opacity in 0.0, phantom.opacity:
                    block = self._batch.add(
                        bones, baked, PHANTOM_LIVERY, Finish(opacity=opacity, shimmer=1.0)
                    )
                    self._phantoms.append((block, self._levels(shape)[0]))

    def _levels(self, shape: Shape) -> list[list[Model]]:
        """Only the shapes that are in use are ever built."""
        if shape not in self._models:
            meshes = bike_meshes(shape, self._quality.bike_sides, self._keep)
            self._models[shape] = [self._batch.parts(mesh) for mesh in meshes]
        return self._models[shape]


@cache
def bike_meshes(shape: Shape, sides: tuple[int, int, int], keep: Keep) -> list[Mesh]:
    """One for each level of detail."""

    def make() -> list[Mesh]:
        details = zip(sides, LEAST_M2, strict=True)
        return [bike_and_rider(shape, count).without_slivers(least_m2) for count, least_m2 in details]

    return kept_meshes(keep, "bike", (shape.build.__module__, sides), make)


def prepare_kits(sides: tuple[int, int, int]) -> None:
    """Ahead of need, so that a weapon that changes hands has only to be sent to the card."""
    for crest in CRESTS:
        crest_mesh(crest)
    for weapon in WEAPONS.values():
        for count in sides[:2]:
            weapon_mesh(weapon, count)


def _mods_model(world: World, weapon: str) -> str | None:
    for _, art in world.query(Art):
        if weapon in art.weapons:
            return art.weapons[weapon].model
    return None


def _posed(
    world: World, bike: int, shape: Shape, eye: glm.dvec3, thrown: int | None, is_own_view: bool
) -> PosedBike:
    frame, braking = rig.leaning(world, bike), world.get(bike, Pedals).brake > 0.05
    root = glm.mat4(glm.translate(-eye) * frame)
    name = world.get(bike, Weapon).name
    weapon = (
        Armament(DRAWN_APART, 1.0) if _mods_model(world, name) else armament(world.single(FightRules), name)
    )
    if thrown is None:
        bones = posing.bones_of(world, bike, shape, weapon, root, is_own_view)
    else:
        bones = posing.bike_bones_of(world, bike, shape, root) + posing.thrown_bones(world, thrown, eye)
    return PosedBike(bike, shape, frame, braking, thrown is None, weapon.model, bones, is_own_view)
