"""Swept contacts between bodies and props. A prop has the right of way: nothing that hits it moves it."""

import math
from bisect import bisect

from pyglm.glm import cross, dot, dvec2, dvec3, normalize

from components.bike import Bike
from components.body import Body, Collider, Tumble
from components.events import Alongside, Touched
from components.props import Hitbox, Origin, Prop
from components.track import RoadPosition, Track
from systems.physics.motion import MAX_PUSH_OUT_M, hit_scenery
from systems.physics.sweep import Touch, earliest, spine_of, sweep
from systems.road.props import pose_of
from systems.world import World

REACH_M = 4.0  # half a bike, a head-on tick at top speed, and some for the inside of a bend
ALONGSIDE_M = 2.0
CLEARED_M = 0.1  # a body whose underside is this far above a hitbox is over it


def collide_props(world: World, dt: float) -> None:
    props = world.query(Prop, Hitbox, Origin)
    if not props:
        return
    ribbon = world.single(Track).ribbon
    field = sorted(
        [
            (road.distance_m, entity, road.lateral_m)
            for entity, road, _, _ in world.query(RoadPosition, Body, Collider)
        ]
    )
    laps_m = (-ribbon.length_m, 0.0, ribbon.length_m) if ribbon.closed else (0.0,)
    distances_m = [row[0] + lap_m for lap_m in laps_m for row in field] + [math.inf]
    for prop_entity, prop, hitbox, origin in props:
        reach_m = hitbox.length_m + hitbox.width_m + REACH_M
        at_m = prop.distance_m % ribbon.length_m if ribbon.closed else prop.distance_m
        rank = bisect(distances_m, at_m - reach_m)
        while distances_m[rank] <= at_m + reach_m:
            _, entity, lateral_m = field[rank % len(field)]
            if origin.active and abs(lateral_m - prop.lateral_m) < reach_m / 2 + ALONGSIDE_M:
                _collide(world, entity, prop_entity, prop, hitbox, dt)
            rank += 1


def _collide(world: World, entity: int, prop_entity: int, prop: Prop, hitbox: Hitbox, dt: float) -> None:
    body, shape = world.get(entity, Body), world.get(entity, Collider)
    if shape.ghost and world.find(entity, Tumble) is None:
        return  # protected, or out of the race
    base, forward, up, velocity = pose_of(world.single(Track), prop)
    offset = body.position - base
    height_m = dot(offset, up)
    if not -shape.half_height_m < height_m < hitbox.height_m + shape.half_height_m + CLEARED_M:
        return
    relative, right = body.velocity - velocity, cross(forward, up)
    clearance_m = abs(dot(offset, right)) - hitbox.width_m / 2 - shape.radius_m
    touch = None
    if clearance_m < shape.half_length_m + shape.radius_m + abs(dot(relative, right)) * dt:
        centre = (base + up * height_m).xz
        touch = _touch(body, shape, relative.xz * dt, centre, normalize(forward.xz), hitbox)
    if touch is None:
        is_level = abs(dot(offset, forward)) < hitbox.length_m / 2 + shape.half_length_m
        if (
            is_level
            and clearance_m < ALONGSIDE_M
            and not shape.ghost
            and world.find(entity, Bike) is not None
        ):
            world.send(Alongside(entity, prop_entity, max(clearance_m, 0.0), abs(dot(relative, forward))))
        return
    normal = dvec3(touch.normal.x, 0.0, touch.normal.y)
    closing = max(0.0, -dot(relative, normal))
    if world.find(entity, Bike) is not None:
        world.send(Touched(entity, prop_entity, closing))
    if not hitbox.solid:
        return
    # Until it touches it keeps its old velocity; any overlap is eased out.
    apart_m = min(max(touch.depth_m, 0.0), MAX_PUSH_OUT_M) - closing * touch.fraction * dt
    body.nudge = body.nudge + normal * apart_m
    if closing:
        body.velocity = relative
        hit_scenery(world, entity, body, shape, body.position, normal)
        body.velocity = body.velocity + velocity


def _touch(
    body: Body, shape: Collider, step: dvec2, centre: dvec2, ahead: dvec2, box: Hitbox
) -> Touch | None:
    right, offset = dvec2(-ahead.y, ahead.x), body.position.xz - centre
    spine = spine_of(body, shape, body.position.xz)
    # How far the capsule is into the box along each of the box's axes, and which way is out.
    overlaps = [
        (half_m + abs(dot(spine[1] - spine[0], axis)) / 2 - abs(dot(offset, axis)), axis)
        for half_m, axis in ((box.width_m / 2, right), (box.length_m / 2, ahead))
    ]
    inside_m, axis = min(overlaps, key=lambda overlap: overlap[0])
    if inside_m > shape.radius_m / 2 or (inside_m > 0.0 and not box.solid):
        return Touch(0.0, axis * math.copysign(1.0, dot(offset, axis)), inside_m + shape.radius_m)
    along, across = ahead * (box.length_m / 2), right * (box.width_m / 2)
    front, back = centre + along, centre - along
    corners = [front + across, front - across, back - across, back + across]
    return earliest(
        sweep(spine, step, (corners[side - 1], corners[side]), shape.radius_m) for side in range(4)
    )
