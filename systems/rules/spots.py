"""Where bikes are put on the road: the grid, and respawn points."""

from pyglm.glm import distance, dvec3

from components.bike import Bike, Footing, Pedals, Steering
from components.body import Body, Collider
from components.race import Progress, Rider
from components.rules import RaceRules, Rules
from components.track import PAVED, RoadPosition, Track
from systems.physics.integrator import place
from systems.road.features import with_run_up
from systems.road.ground import ground_under
from systems.road.props import any_prop_near
from systems.road.ribbon import frame_at, road_position
from systems.road.solids import solids_near
from systems.rules.progress import locate
from systems.world import World


def grid_spot(track: Track, rules: RaceRules, slot: int) -> RoadPosition:
    return _beside_centre(track, rules, rules.line_m - rules.row_spacing_m * (slot // 2 + 1), slot)


def _beside_centre(track: Track, rules: RaceRules, distance_m: float, slot: int) -> RoadPosition:
    spot = road_position(track.ribbon, distance_m)
    side = slot % 2
    offset_m = min(rules.grid_offset_m, track.ribbon.stations[spot.station].road[side] / 2)
    spot.lateral_m = offset_m if side else -offset_m
    return spot


def respawn_distance(world: World, entity: int) -> float:
    track, rules = world.single(Track), world.single(Rules)
    if earned := world.get(entity, Progress).gates_earned:
        gate = track.gates[(earned - 1) % len(track.gates)]
        return with_run_up(track, gate.distance_m - rules.recovery.behind_gate_m)
    return grid_spot(track, rules.race, world.get(entity, Rider).grid_slot).distance_m


def respawn_spot(world: World, entity: int, run_m: float = 0.0) -> RoadPosition | None:
    """The rider's respawn point or, if that will not do, the first one behind it that will.

    No prop may be in line with it for `run_m` ahead.
    """
    track, rules = world.single(Track), world.single(Rules)
    slot, distance_m = world.get(entity, Rider).grid_slot, respawn_distance(world, entity)
    for steps in range(rules.recovery.max_steps_back):
        spot = _beside_centre(track, rules.race, distance_m - steps * rules.recovery.step_back_m, slot)
        if _will_do(world, entity, spot, run_m):
            return spot
    return None


def _will_do(world: World, entity: int, spot: RoadPosition, run_m: float) -> bool:
    track, room_m = world.single(Track), world.single(Rules).recovery.spot_radius_m
    shape = world.get(entity, Collider)
    point, _, up = frame_at(track.ribbon, spot)
    centre = point + up * shape.half_height_m
    others = (body for other, body, _ in world.query(Body, Bike) if other != entity)
    return (
        ground_under(track, centre, spot.station)[2] in PAVED
        and not solids_near(track, centre, shape.half_length_m + shape.radius_m, shape.half_height_m)
        and not any_prop_near(world, spot, room_m, run_m)
        and all(distance(body.position, centre) > room_m for body in others)
    )


def put_on_road(world: World, entity: int, spot: RoadPosition) -> None:
    """Stand a bike at rest on the road, facing along it."""
    track, body = world.single(Track), world.get(entity, Body)
    point, forward, up = frame_at(track.ribbon, spot)
    place(body, point + up * world.get(entity, Bike).spec.suspension.ride_height_m, forward, up)
    world.add(entity, spot, Footing(ahead=dvec3(forward)), Steering(), Pedals(brake_held=True))
    progress = world.get(entity, Progress)
    progress.last_position = dvec3(body.position)
    locate(progress, track, spot)
