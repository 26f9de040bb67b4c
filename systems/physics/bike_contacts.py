"""Swept collisions between bikes. They trade momentum, and never spin each other."""

from pyglm.glm import cross, distance, dot, dvec3, length

from components.bike import Bike
from components.body import Body, Collider
from components.events import BikeContact
from components.rules import ContactRules, Rules
from systems.physics.integrator import UP
from systems.physics.sweep import TOUCHING_M, spine_of, sweep
from systems.world import World

BikeRow = tuple[int, Body, Collider, Bike]

WITHIN_M = 3.5  # two bike lengths' halves, and a head-on tick at top speed


def collide_bikes(world: World, dt: float) -> None:
    rules = world.single(Rules).contacts
    # Sweep and prune: sorted along one axis, each bike need only look at the next few.
    field = sorted(
        [(row[1].position.x, row) for row in world.query(Body, Collider, Bike) if not row[2].ghost]
    )
    for rank, (x, first) in enumerate(field, start=1):
        for next_x, second in field[rank:]:
            if next_x - x >= WITHIN_M:
                break
            if distance(first[1].position, second[1].position) < WITHIN_M:
                _collide(world, rules, first, second, dt)


def _collide(world: World, rules: ContactRules, first: BikeRow, second: BikeRow, dt: float) -> None:
    (a_id, a, a_shape, _), (b_id, b, b_shape, _) = first, second
    offset, relative = a.position - b.position, a.velocity - b.velocity
    radii_m = a_shape.radius_m + b_shape.radius_m
    swept_m = radii_m + length(relative) * dt
    reach_m = swept_m + a_shape.half_length_m + b_shape.half_length_m
    if length(offset) > reach_m or abs(offset.y) > a_shape.half_height_m + b_shape.half_height_m:
        return
    # Most that are this near are side by side, with daylight between them.
    across = cross(a.forward, UP)
    if abs(dot(offset, across)) - abs(dot(b.forward, across)) * b_shape.half_length_m > swept_m + TOUCHING_M:
        return
    a_spine, b_spine = spine_of(a, a_shape, a.position.xz), spine_of(b, b_shape, b.position.xz)
    touch = sweep(a_spine, relative.xz * dt, b_spine, radii_m)
    if touch is None:
        return

    normal = dvec3(touch.normal.x, 0.0, touch.normal.y)
    a_share = b.mass_kg / (a.mass_kg + b.mass_kg)
    closing = max(0.0, -dot(relative, normal))
    change = closing * (1.0 + rules.bike_bounce)
    if closing:
        striker, struck = (a_id, b_id) if dot(a.velocity + b.velocity, normal) < 0.0 else (b_id, a_id)
        world.send(BikeContact(striker, struck, closing, change * a_share * a.mass_kg))
    a.velocity = a.velocity + normal * (change * a_share)
    b.velocity = b.velocity - normal * (change * (1.0 - a_share))
    # Until they touch they keep their old velocities; any overlap is eased out.
    apart_m = min(max(touch.depth_m, 0.0), rules.separation_mps * dt) - change * touch.fraction * dt
    a.nudge = a.nudge + normal * (apart_m * a_share)
    b.nudge = b.nudge - normal * (apart_m * (1.0 - a_share))
