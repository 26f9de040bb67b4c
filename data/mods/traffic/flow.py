"""Vehicles come and go where no rider can see it, so only the road around the riders has any."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from game.api import (
    Hitbox,
    Look,
    Noise,
    Player,
    Progress,
    Prop,
    Road,
    RoadPosition,
    Vec,
    World,
    announce,
    length,
    random,
)

from .driving import bend_speed, lane_centre, to_parking
from .sounds import engine_of
from .state import Highway, Vehicle
from .tuning import Kind, Tuning

T = TypeVar("T")

OPENING_TRIES, TRIES = 24, 2  # for each lane
MARGIN_M = 10.0  # half the longest vehicle, and some for a rider in the air
SLACK_M = 100.0  # so that a vehicle is not taken away as soon as it has been put out


def survey(tuning: Tuning, world: World) -> None:
    rules, width_m = tuning.lanes, Road(world).narrowest()
    slimmest_m = min(kind.width_m for kind in tuning.kinds)
    widest_m = (width_m - rules.room_m) / 2 - rules.edge_m
    if widest_m < slimmest_m:
        world.spawn(Highway([1], max(width_m - rules.room_m - rules.edge_m, slimmest_m)))
        return
    a_side = min(max(int(width_m / 2 / rules.least_width_m), 1), rules.most_a_side)
    world.spawn(Highway([lane for lane in range(-a_side, a_side + 1) if lane], widest_m))


class Lookouts:
    """Every rider, and every place where one could be put back."""

    def __init__(self, world: World, road: Road, hidden_m: float) -> None:
        riders = world.query(RoadPosition, Progress)
        self._places = [(at.distance_m, at.lateral_m) for _, at, _ in riders]
        self._places += [(each, 0.0) for each in {road.respawn_m(bike) for bike, _, _ in riders}]
        self._road, self._hidden_m = road, hidden_m + MARGIN_M

    @cached_property
    def _points(self) -> list[Vec]:
        return [self._road.at(*place).position for place in self._places]

    def are_far_along_the_road(self, prop: Prop) -> bool:
        return all(abs(self._road.gap(each, prop.distance_m)) > self._hidden_m for each, _ in self._places)

    def cannot_see(self, prop: Prop) -> bool:
        """Round a hairpin, a place far up the road may be just over the fence."""
        if not self.are_far_along_the_road(prop):
            return False
        point = self._road.at(prop.distance_m, prop.lateral_m).position
        return all(length(point - each) > self._hidden_m for each in self._points)


def come_and_go(tuning: Tuning, world: World, dt: float) -> None:
    """Not in a start hook, because a resumed stage moves the riders after those."""
    road, highway, flow = Road(world), world.single(Highway), tuning.flow
    lookouts = Lookouts(world, road, flow.hidden_m)
    racing = [
        (bike, at.distance_m) for bike, at, progress in world.query(RoadPosition, Progress) if progress.racing
    ]
    for entity, vehicle, prop in world.query(Vehicle, Prop):
        is_wanted = any(
            -flow.hidden_m < road.gap(at_m, prop.distance_m) < flow.ahead_m + SLACK_M for _, at_m in racing
        )
        is_parking = to_parking(tuning.driving, road, vehicle, prop) < SLACK_M
        # A circuit may have nowhere out of sight to bring another in, so a short one keeps those it has.
        if (is_parking or not is_wanted) and not _is_short(tuning, road) and lookouts.cannot_see(prop):
            world.despawn(entity)
    if not racing:
        return
    players_m = [at_m for bike, at_m in racing if world.find(bike, Player)]
    for lane in highway.lanes * (TRIES if highway.is_open else OPENING_TRIES):
        spare = flow.most_vehicles - len(world.query(Vehicle))
        is_for_player = bool(players_m) and random(world) < 0.5
        if spare > (0 if is_for_player else flow.most_vehicles // 2):
            rider_m = _any(world, players_m) if is_for_player else _any(world, racing)[1]
            reach_m = road.length_m - flow.hidden_m if _is_short(tuning, road) else flow.ahead_m
            _bring_in(tuning, world, lookouts, lane, rider_m + random(world, flow.hidden_m, reach_m), spare)
    if not highway.is_open and road.closed and not world.query(Vehicle):
        announce(world, "NO TRAFFIC", "THIS CIRCUIT IS TOO SHORT FOR IT")
    highway.is_open = True


def _is_short(tuning: Tuning, road: Road) -> bool:
    return road.closed and road.length_m < 2 * (tuning.flow.ahead_m + tuning.flow.hidden_m)


def _bring_in(tuning: Tuning, world: World, lookouts: Lookouts, lane: int, at_m: float, spare: int) -> None:
    """A vehicle and any that follow it, as far as there is room."""
    road, highway, flow = Road(world), world.single(Highway), tuning.flow
    spacing_m = flow.with_spacing_m if lane > 0 else flow.against_spacing_m
    others_m = [prop.distance_m for _, other, prop in world.query(Vehicle, Prop) if other.lane == lane]
    for _ in range(spare):
        if any(abs(road.gap(each, at_m)) < spacing_m for each in others_m):
            return
        kind = _any_kind(world, [each for each in tuning.kinds if each.width_m <= highway.widest_m])
        cruise_mps = random(world, *tuning.driving.cruise_mps) * kind.pace
        wander_m = random(world, -tuning.lanes.wander_m, tuning.lanes.wander_m)
        vehicle = Vehicle(lane, kind.width_m, kind.length_m, cruise_mps, wander_m)
        prop = Prop(at_m % road.length_m if road.closed else at_m, turn_deg=90.0 - 90.0 * vehicle.heading)
        prop.lateral_m = lane_centre(tuning.lanes, highway, vehicle, road.at(at_m))
        prop.speed_mps = vehicle.heading * bend_speed(tuning.driving, road, vehicle, prop)
        is_on_the_way = to_parking(tuning.driving, road, vehicle, prop) > SLACK_M
        # A circuit is filled before the countdown, when nothing can be seen to appear across its infield.
        is_hidden = (
            lookouts.cannot_see if highway.is_open or not road.closed else lookouts.are_far_along_the_road
        )
        if not (is_on_the_way and (road.closed or at_m < road.length_m) and is_hidden(prop)):
            return
        hitbox = Hitbox(kind.width_m, kind.height_m, kind.length_m)
        world.spawn(
            vehicle,
            prop,
            hitbox,
            Look(kind.model, _any(world, tuning.paints)),
            Noise(engine_of(vehicle), 0.6),
        )
        if random(world) >= flow.follower_chance:
            return
        at_m -= vehicle.heading * random(world, *flow.follower_gap_m)


def _any(world: World, choices: Sequence[T]) -> T:
    return choices[int(random(world, 0, len(choices)))]


def _any_kind(world: World, kinds: list[Kind]) -> Kind:
    left = random(world, 0.0, sum(kind.share for kind in kinds))
    for kind in kinds:
        if (left := left - kind.share) < 0.0:
            return kind
    return kinds[-1]
