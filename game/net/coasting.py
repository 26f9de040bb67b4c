"""Bodies that a client does not predict: they carry on as they were, over the ground."""

from pyglm.glm import angleAxis, dvec3, length, normalize

from components.bike import Bike, Footing, Grip
from components.body import Body
from components.clock import TICK_S
from components.rules import Rules
from components.track import RoadPosition, Track
from systems.physics.integrator import FORWARD, UP
from systems.road.ground import ground_under
from systems.world import World

LYING_M = 0.3  # from the ground to the middle of whatever has fallen on it


def coast(world: World, entity: int, seconds: float) -> None:
    track, body = world.single(Track), world.get(entity, Body)
    station = world.get(entity, RoadPosition).station
    bike, start, velocity = world.find(entity, Bike), body.position, body.velocity
    if bike and bike.ridden and (footing := world.get(entity, Footing)).supported:
        gain_mps = max(world.get(entity, Grip).along_mps2 * seconds, -max(footing.forward_mps, 0.0))
        body.velocity = angleAxis(body.spin.y * seconds, UP) * (velocity + body.forward * min(gain_mps, 0.0))
        end = start + (velocity + body.velocity) * (seconds / 2)
        height, footing.normal, _ = ground_under(track, end, station)
        end.y = height + start.y - ground_under(track, start, station)[0]
    else:
        body.velocity = velocity - UP * (world.single(Rules).gravity_mps2 * seconds)
        end = start + (velocity + body.velocity) * (seconds / 2)
        floor_m = min(ground_under(track, dvec3(end.x, start.y, end.z), station)[0] + LYING_M, start.y + 1.0)
        if end.y < floor_m:
            end.y, body.velocity.y = floor_m, 0.0
    if turn_rps := length(body.spin):
        body.orientation = normalize(angleAxis(turn_rps * seconds, body.spin / turn_rps) * body.orientation)
        body.previous_orientation = angleAxis(-turn_rps * TICK_S, body.spin / turn_rps) * body.orientation
    else:
        body.previous_orientation = body.orientation
    body.position, body.previous_position = end, end - body.velocity * TICK_S
    body.forward, body.up = body.orientation * FORWARD, body.orientation * UP
