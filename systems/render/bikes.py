"""Bikes, their riders, and their shadows."""

import math

import moderngl
import numpy as np
from pyglm import glm

from components.bike import Bike, Boost, Footing, Pedals
from components.body import Body
from components.combat import Kick, ThrownRider
from components.race import Rider
from components.recovery import Recovery
from components.track import RoadPosition, Track
from components.view import Pose, Quality, ViewRules
from systems.camera.follow import drawn_pose
from systems.render import rig
from systems.render.gl import MESH_LAYOUT, Gpu, refill
from systems.render.lens import Lens
from systems.render.mesh import linear
from systems.render.models.bike import BONES, bike_and_rider
from systems.road.ground import ground_under
from systems.world import World

NEAR_SIDES, FAR_SIDES = 16, 6
SIZE_M = 2.0
SHADOW_LAYOUT = {"centre": 4, "along": 3, "across": 3}
SHADOW_FADE_M = 6.0


class Bikes:
    def __init__(self, gpu: Gpu, rules: ViewRules, quality: Quality) -> None:
        self._program, self._quality = gpu.program("bike", "bike"), quality
        self._near, self._far = (
            gpu.vertex_array(
                self._program, (gpu.buffer(mesh.vertices()), MESH_LAYOUT), gpu.buffer(mesh.triangles, "u4")
            )
            for mesh in (bike_and_rider(NEAR_SIDES), bike_and_rider(FAR_SIDES))
        )
        self._liveries = [
            {
                "main_colour": tuple(linear(each.main)),
                "trim_colour": tuple(linear(each.trim)),
                "stripes": each.stripes,
            }
            for each in rules.liveries
        ]
        self._shadow_stream = gpu.stream()
        corners = gpu.buffer(np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)]))
        self._shadow = gpu.vertex_array(
            gpu.program("shadow", "shadow"),
            (corners, {"corner": 2}),
            None,
            (self._shadow_stream, SHADOW_LAYOUT),
        )
        self._in_view: list[int] = []

    def draw(self, world: World, lens: Lens, seen_from: int | None) -> None:
        """`seen_from` is the bike, if any, whose rider's eyes the camera is."""
        field = world.query(Body, Rider, Pose)
        thrown = {rider.bike: body for _, rider, body in world.query(ThrownRider, Body)}
        seen, distances = lens.look_at(np.array([body.position for _, body, _, _ in field]), SIZE_M)
        self._in_view = []
        for (entity, _, rider, pose), is_seen, distance in zip(field, seen, distances, strict=True):
            if (is_seen or entity in thrown) and distance < self._quality.scenery_m:
                self._in_view.append(entity)
                protected = world.tick < world.get(entity, Recovery).protected_until_tick
                bones = self._bones(world, entity, lens, thrown.get(entity), entity == seen_from)
                self._program.set(
                    bones=glm.array(bones).to_bytes(),
                    braking=float(world.get(entity, Pedals).brake > 0.05),
                    flash=pose.flinch**4,
                    shimmer=protected * (0.6 + 0.4 * math.sin(world.time * 14)),
                    **self._liveries[rider.livery % len(self._liveries)],
                )
                (self._near if distance < self._quality.detail_m / 5 else self._far).render()

    def _bones(
        self, world: World, entity: int, lens: Lens, thrown: Body | None, headless: bool
    ) -> list[glm.mat4]:
        pose, footing = world.get(entity, Pose), world.get(entity, Footing)
        drop_m = world.get(entity, Bike).spec.suspension.ride_height_m - rig.sink(footing)
        # Leaning is about the line on which the tyres touch.
        root = _from_eye(world, world.get(entity, Body), lens) * glm.translate(rig.Y * -drop_m)
        root = root * glm.rotate(-pose.lean_rad - 0.18 * pose.flinch, rig.Z)
        flame = world.get(entity, Boost).firing * (1.0 + 0.25 * math.sin(world.time * 71 + entity))
        bones = [root * bone for bone in rig.bike_bones(pose, footing, flame)]
        if thrown is None:
            root, figure = (
                root * rig.chassis_of(pose),
                rig.seated(pose, world.get(entity, Kick).side, world.time),
            )
        else:
            root, figure = _from_eye(world, thrown, lens), rig.sprawling(world.time)
        limbs = rig.rider_bones(figure)
        if headless:
            limbs[:4] = [rig.HIDDEN] * 4
        bones += [root * bone for bone in limbs]
        assert len(bones) == BONES
        return bones

    def draw_shadows(self, world: World, lens: Lens, sun: glm.dvec3) -> None:
        track, blobs = world.single(Track), []
        for entity in self._in_view:
            position, orientation = drawn_pose(world, world.get(entity, Body))
            height, normal, _ = ground_under(track, position, world.get(entity, RoadPosition).station)
            across = glm.normalize(
                glm.cross(orientation * glm.dvec3(0, 0, -1), normal) + glm.dvec3(1e-6, 0, 0)
            )
            along, lean = glm.cross(normal, across), math.sin(world.get(entity, Pose).lean_rad)
            under = glm.dvec3(position.x, height + 0.03, position.z) - lens.eye
            strength = max(0.0, 1.0 - (position.y - height) / SHADOW_FADE_M)
            away = normal * glm.dot(sun, normal) - sun
            # A dark patch where the tyres touch, and a fainter one thrown away from the sun.
            blobs.append(
                [
                    *(under + across * (0.3 * lean)),
                    0.7 * strength,
                    *(along * 1.35),
                    *(across * (0.42 + 0.3 * abs(lean))),
                ]
            )
            thrown = under + away * 0.9 + across * (0.6 * lean)
            long_way, wide_way = 1.2 + 0.7 * abs(glm.dot(away, along)), 0.5 + 0.8 * abs(glm.dot(away, across))
            blobs.append([*thrown, 0.42 * strength, *(along * long_way), *(across * wide_way)])
        if blobs:
            refill(self._shadow_stream, np.array(blobs, dtype="f4").tobytes())
            self._shadow.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(blobs))


def _from_eye(world: World, body: Body, lens: Lens) -> glm.mat4:
    """Relative to the eye, so that single precision is enough however far out the track goes."""
    position, orientation = drawn_pose(world, body)
    return glm.translate(glm.vec3(position - lens.eye)) * glm.mat4(glm.mat4_cast(orientation))
