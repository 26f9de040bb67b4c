"""Bodies move by their velocity, swept against barriers and obstacles."""

import math

from pyglm.glm import distance, dot, dvec3, length

from components.body import Body, Collider
from components.events import SceneryContact
from components.rules import Rules
from components.track import Solid, Track
from systems.physics.sweep import Touch, earliest, spine_of, sweep
from systems.road.solids import clearance, solids_near
from systems.world import World

LOOK_AROUND_M = 12.0
MAX_SLIDES = 4  # surfaces met in one tick; a body that is still blocked stays where it is
MAX_PUSH_OUT_M = 0.1


def move(world: World, dt: float) -> None:
    track = world.single(Track)
    for entity, body, collider in world.query(Body, Collider):
        step = body.velocity * dt + body.nudge
        body.nudge = dvec3()
        target = body.position + step
        if distance(target.xz, collider.clear_centre) >= collider.clear_radius_m:
            centre = collider.clear_centre = target.xz
            size_m = collider.half_length_m + collider.radius_m + length(step)
            collider.clear_radius_m = clearance(track, centre, LOOK_AROUND_M) - size_m
            if collider.clear_radius_m <= 0.0:
                solids = solids_near(track, body.position, size_m + MAX_PUSH_OUT_M, collider.half_height_m)
                target = _slide(world, entity, body, collider, step, solids)
        body.position = target


def _slide(world: World, entity: int, body: Body, shape: Collider, step: dvec3, solids: list[Solid]) -> dvec3:
    """Advance to each contact in turn, and carry on along it with what is left of the step."""
    position = body.position
    for _ in range(MAX_SLIDES):
        touch = _first_touch(body, shape, position, step, solids)
        if touch is None:
            return position + step
        normal = dvec3(touch.normal.x, 0.0, touch.normal.y)
        position = position + step * touch.fraction + normal * min(max(touch.depth_m, 0.0), MAX_PUSH_OUT_M)
        step = step * (1.0 - touch.fraction)
        step = step - normal * min(dot(step, normal), 0.0)
        if dot(body.velocity, normal) < 0.0:
            hit_scenery(world, entity, body, shape, position, normal)
    return dvec3(position.x, position.y + step.y, position.z)


def _first_touch(body: Body, shape: Collider, at: dvec3, step: dvec3, solids: list[Solid]) -> Touch | None:
    spine = spine_of(body, shape, at.xz)
    return earliest(
        sweep(spine, step.xz, (each.start, each.end), shape.radius_m + each.radius_m) for each in solids
    )


def hit_scenery(world: World, entity: int, body: Body, shape: Collider, at: dvec3, normal: dvec3) -> None:
    """Rebound, and report the contact where the capsule's leading end meets the surface."""
    rules, closing = world.single(Rules).contacts, -dot(body.velocity, normal)
    sliding, impulse = rebound(body, normal, rules.scenery_bounce, rules.scenery_friction)
    leading_end = body.forward * math.copysign(shape.half_length_m, -dot(body.forward, normal))
    point = at + leading_end - normal * shape.radius_m
    world.send(SceneryContact(entity, point, normal, closing, sliding, impulse, ground=False))


def rebound(body: Body, normal: dvec3, bounce: float, friction: float) -> tuple[float, float]:
    """Bounce off a fixed surface, with Coulomb friction. Returns sliding speed and impulse per mass."""
    closing = -dot(body.velocity, normal)
    along = body.velocity + normal * closing
    sliding, impulse = length(along), closing * (1.0 + bounce)
    kept = max(0.0, 1.0 - friction * impulse / sliding) if sliding else 0.0
    body.velocity = along * kept + normal * (closing * bounce)
    return sliding, impulse
