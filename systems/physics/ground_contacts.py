"""The ground as a hard surface: for suspension that has run out, and for bodies that have none."""

from pyglm.glm import cross, dot, dvec3, length

from components.bike import Bike, Footing
from components.body import Body, Tumble
from components.events import SceneryContact
from components.rules import Rules
from components.track import RoadPosition, Track
from systems.maths import damp
from systems.physics.motion import rebound
from systems.road.ground import ground_under
from systems.world import World

MAX_LIFT_M = 0.25  # per tick, out of the ground
TUMBLE_SPIN_S = 0.15
TUMBLE_SPIN_PER_MPS = 0.35  # far less than rolling, which would be a blur
BOUNCE_ABOVE_MPS = 1.0


def bottom_out(world: World, dt: float) -> None:
    for entity, bike, body, footing in world.query(Bike, Body, Footing):
        wheel = footing.front if footing.front.compression_m > footing.rear.compression_m else footing.rear
        if not (wheel.touching and bike.ridden):
            continue
        spec = bike.spec.suspension
        relative = body.velocity - wheel.support_velocity
        closing = -dot(relative, wheel.normal)
        room_m = spec.travel_m - wheel.compression_m
        if closing * dt <= room_m:
            continue
        body.nudge = body.nudge - wheel.normal * max(room_m, -MAX_LIFT_M)
        wheel.compression_m = spec.travel_m
        if closing > 0.0:
            body.velocity = body.velocity + wheel.normal * closing
            point = body.position - wheel.normal * (spec.ride_height_m - spec.travel_m)
            sliding = length(relative + wheel.normal * closing)
            world.send(SceneryContact(entity, point, wheel.normal, closing, sliding, closing, ground=True))


def tumble(world: World, dt: float) -> None:
    track, rules = world.single(Track), world.single(Rules).contacts
    for entity, ball, body, road in world.query(Tumble, Body, RoadPosition):
        ahead = body.position + body.velocity * dt
        height, normal, _ = ground_under(track, dvec3(ahead.x, body.position.y, ahead.z), road.station)
        depth_m = ball.radius_m - (ahead.y - height) * normal.y
        if depth_m <= 0.0:
            continue
        closing = max(0.0, -dot(body.velocity, normal))
        body.nudge = body.nudge + normal * min(depth_m - closing * dt, MAX_LIFT_M)
        if closing:
            bounce = rules.tumble_bounce if closing > BOUNCE_ABOVE_MPS else 0.0
            sliding, impulse = rebound(body, normal, bounce, rules.tumble_friction)
            point = body.position - normal * ball.radius_m
            world.send(SceneryContact(entity, point, normal, closing, sliding, impulse, ground=True))
        rolling = cross(normal, body.velocity) * TUMBLE_SPIN_PER_MPS
        body.spin = body.spin + (rolling - body.spin) * damp(dt, TUMBLE_SPIN_S)
