"""A stand-in for a player who knows the track: keys only, 0.25 s late, and seeing only what is on the screen.

Like a person, it allows for its own lateness, by working out where the keys that it has already chosen will
have taken it.
"""

import math
from collections import deque

from components.bike import Bike, Boost, Footing, Grip, Steering
from components.body import Body, Collider
from components.clock import TICK_S
from components.combat import FIST, KICK, DroppedWeapon, Guard, Side, Stability, Strike, StrikePhase, Weapon
from components.controls import Action
from components.fight_rules import FightRules
from components.props import Hitbox, Prop
from components.race import Progress
from components.rival import Route
from components.track import Neighbours, RoadPosition
from components.weather import RAIN
from systems.input.device_seat import ramp_steering
from systems.maths import clamp
from systems.physics.steering import full_lock
from systems.road.ribbon import gap_along, station_ahead
from systems.rules.reach import lead_s, riders_near, side_in_reach
from systems.rules.sightings import threats_to

LATE_S, THINK_TICKS = 0.25, 6
THINK_S = THINK_TICKS * TICK_S
BEND_PACE = 0.75  # of the greatest speeds, which puts it in the middle of a normal field
WET_PACE, SLIDING_MPS = 0.85, 1.0
AIM_S, TRAFFIC_S, CROSSING_MPS = 0.5, 2.6, 3.5
KICKS = {Side.LEFT: Action.KICK_LEFT, Side.RIGHT: Action.KICK_RIGHT}


class StandIn:
    """It ignores fights: it passes wide, and neither strikes nor guards."""

    def __init__(self, ride):
        self.ride, self.world, self.bike = ride, ride.world, ride.bike
        self.ribbon, self.route = ride.track.ribbon, ride[Route]
        self.strikes = ride.world.single(FightRules).strikes
        self.chosen = deque([frozenset()] * round(LATE_S / THINK_S))
        self.is_braking, self._stuck_s = False, 0.0
        self.pace = BEND_PACE * (WET_PACE if ride.setup.weather == RAIN else 1.0)

    def act(self):
        if self.world.tick % THINK_TICKS == 0:
            self.ride.seat.held = set(self.chosen.popleft())
            self.chosen.append(frozenset(self._ride_keys() | self.fight_keys()))

    def fight_keys(self):
        return set()

    def passing_m(self, other):
        """How far to one side it goes by."""
        return 2.4

    def wants_to_stay_by(self, other):
        return False

    def detour_m(self):
        return None

    def weapon_ahead(self):
        """One that lies on the road, in time to steer for it, and is not the one in its hand."""
        for _, dropped in self.world.query(DroppedWeapon):
            gap_m = gap_along(self.ribbon, self.ride[RoadPosition].distance_m, dropped.distance_m)
            if 0.0 < gap_m < 90.0 and dropped.name != self.ride[Weapon].name:
                return dropped
        return None

    def _ride_keys(self):
        ride, speed = self.ride, max(self.ride[Footing].forward_mps, 4.0)
        progress = ride[Progress]
        is_lost = ride.race.started and (ride.speed() < 2 or progress.missed_gate or progress.wrong_way)
        self._stuck_s = (self._stuck_s + THINK_S) * (is_lost and ride[Bike].ridden)
        if self._stuck_s > 1.5:
            self._stuck_s = 0.0
            return {Action.RESET}
        station, lateral_m, heading, steer = self._when_the_keys_arrive(speed)
        lane_m, most_mps = self._lane(station, lateral_m, speed)
        if vehicles := self._vehicles_ahead(speed):
            lane_m, most_mps = self._through(vehicles, station, lateral_m, speed, lane_m, most_mps)
        return self._steer(station, lateral_m, heading, steer, lane_m, speed) | self._pedals(
            station, lateral_m, speed, most_mps
        )

    def _when_the_keys_arrive(self, speed):
        ride, road, course = self.ride, self.ride[RoadPosition], self.ride[Body].velocity
        here, spec = self.ribbon.stations[road.station], ride[Bike].spec.steering
        course = course if ride.speed() > 4.0 else ride[Body].forward
        across = course.z * here.ahead_x - course.x * here.ahead_z
        heading = math.atan2(across, course.x * here.ahead_x + course.z * here.ahead_z)
        lateral_m, yaw, steer, station = (
            road.lateral_m,
            ride[Steering].yaw_rps,
            ride.seat.key_steer,
            road.station,
        )
        lock = full_lock(spec, ride[Grip].available_mps2, speed)
        for step, keys in enumerate([ride.seat.held, *self.chosen], 1):
            for _ in range(2):
                steer = ramp_steering(ride.seat.feel, steer, _direction(keys), THINK_S / 2)
                yaw += (steer * lock - yaw) * THINK_S / 2 / spec.response_s
                heading += (yaw - speed * self.ribbon.stations[station].curvature) * THINK_S / 2
                lateral_m += speed * math.sin(heading) * THINK_S / 2
            station = station_ahead(self.ribbon, road.station, speed * THINK_S * step)
        return station, lateral_m, heading, steer

    def _lane(self, station, lateral_m, speed):
        """Where across the road, or None for the racing line; and the most speed that others allow."""
        ride, (left_m, right_m) = self.ride, self.route.limits_m[station]
        near = ride[Neighbours]
        for other in sorted(near.ahead + near.behind, key=lambda other: abs(self.gap_m(other))):
            gap_m, closing = self.gap_m(other), speed - ride[Footing, other].forward_mps
            stays = self.wants_to_stay_by(other)
            if ride[Collider, other].ghost or not -4.0 < gap_m < 5.0 + max(closing, 0.0) * 1.6 + 6.0 * stays:
                continue
            their_m, apart_m = ride[RoadPosition, other].lateral_m, self.passing_m(other)
            side = 1 if lateral_m > their_m else -1
            if gap_m > 5.0 and not left_m <= their_m + side * apart_m <= right_m:
                side = -side
            most_mps = math.inf
            if abs(lateral_m - their_m) < 0.8 and gap_m > 1.5:
                most_mps = speed - closing + max(gap_m - 3.0, 0.0)
            elif stays:
                most_mps = speed - closing + max(1.5 * (gap_m - closing * LATE_S), -2.0) + 0.5
            is_clear = (self.route.offset_m[station] - their_m) * side > apart_m
            lane_m = clamp(their_m + side * apart_m, left_m, right_m)
            return None if is_clear and apart_m > 2.2 else lane_m, most_mps
        return self.detour_m(), math.inf

    def _vehicles_ahead(self, speed):
        """For each: the seconds until it is met, the gap, and the vehicle."""
        seen = []
        for _, prop, hitbox in self.world.query(Prop, Hitbox):
            gap_m = gap_along(self.ribbon, self.ride[RoadPosition].distance_m, prop.distance_m)
            meet_s = (gap_m - hitbox.length_m / 2 - 2.0) / max(speed - prop.speed_mps, 4.0)
            if gap_m > -hitbox.length_m / 2 and meet_s < TRAFFIC_S:
                seen.append((max(meet_s, 0.0), gap_m, prop, hitbox.width_m / 2 + 0.7))
        return seen

    def _through(self, vehicles, station, lateral_m, speed, lane_m, most_mps):
        """The clear lane that is nearest to the one that it wants. It brakes for what it cannot miss."""
        left_m, right_m = self.route.limits_m[station]
        wanted_m = self.route.offset_m[station] if lane_m is None else lane_m

        def risk(lane_m):
            total = 0.0
            for meet_s, _, prop, clear_m in vehicles:
                reach_m = CROSSING_MPS * max(meet_s - LATE_S, 0.0)
                for at_m in lane_m, lateral_m + clamp(lane_m - lateral_m, -reach_m, reach_m):
                    total += max(clear_m + 0.6 - abs(prop.lateral_m - at_m), 0.0) / (meet_s + 0.5)
            return total

        lanes = [left_m + (right_m - left_m) * step / 20 for step in range(21)]
        lane_m = min(
            lanes, key=lambda each: 30 * risk(each) + abs(each - lateral_m) + 0.3 * abs(each - wanted_m)
        )
        for meet_s, gap_m, prop, clear_m in vehicles:
            if meet_s < 1.1 and gap_m > 3.0 and abs(prop.lateral_m - lateral_m) < clear_m:
                most_mps = min(most_mps, max(prop.speed_mps, 5.0) + gap_m / 3)
        # Off the line a bend is tighter.
        bend = max(
            abs(self.ribbon.stations[station_ahead(self.ribbon, station, speed * s)].curvature)
            for s in (0, 0.5, 1)
        )
        return lane_m, min(most_mps, math.sqrt(0.6 * self.ride[Grip].available_mps2 / max(bend, 1e-4)))

    def gap_m(self, other):
        return gap_along(
            self.ribbon, self.ride[RoadPosition].distance_m, self.ride[RoadPosition, other].distance_m
        )

    def _steer(self, station, lateral_m, heading, steer, lane_m, speed):
        route, spec = self.route, self.ride[Bike].spec.steering
        soon = station_ahead(self.ribbon, station, speed * spec.response_s)
        if lane_m is None:
            lane_m, angle, bend = route.offset_m[station], route.angle_rad[station], route.curvature[soon]
        else:
            angle, bend = 0.0, self.ribbon.stations[soon].curvature
        aim_m = max(speed * AIM_S, 10.0)
        error = angle + math.atan(clamp(lane_m - lateral_m, -2.5, 2.5) / aim_m) - heading
        wanted = speed * (bend + 2 * error / aim_m) / full_lock(spec, self.ride[Grip].available_mps2, speed)
        keys = (set(), {Action.LEFT}, {Action.RIGHT})
        feel = self.ride.seat.feel
        return min(keys, key=lambda each: abs(ramp_steering(feel, steer, _direction(each), THINK_S) - wanted))

    def _pedals(self, station, lateral_m, speed, most_mps):
        ahead = (station_ahead(self.ribbon, station, speed * seconds) for seconds in (0.0, 0.25))
        bend_mps = min(self.route.line_mps[each] for each in ahead) * self.pace
        already = sum((Action.THROTTLE in keys) * 0.3 - (Action.BRAKE in keys) * 1.3 for keys in self.chosen)
        speed, wanted_mps = speed + already * 0.8, min(bend_mps, most_mps)
        self.is_braking = speed > bend_mps + 1.5
        if self.ride.setup.weather == RAIN and abs(self.ride[Footing].slip_mps) > SLIDING_MPS:
            return set()
        if speed > wanted_mps:
            return {Action.BRAKE} if speed > max(wanted_mps + 2.0, 8.0) else set()
        boost, was_boosting = self.ride[Boost], Action.BOOST in self.chosen[-1]
        has_boost = boost.free_s > 0.0 or boost.charge > (0.08 if was_boosting else 0.35)
        return (
            {Action.THROTTLE, Action.BOOST} if has_boost and wanted_mps > speed + 7.0 else {Action.THROTTLE}
        )


def _direction(keys):
    return (Action.RIGHT in keys) - (Action.LEFT in keys)


class AlwaysGuarding(StandIn):
    def fight_keys(self):
        return {Action.GUARD}


class Answering(StandIn):
    """It raises its guard to every wind-up that it sees, and starts nothing."""

    def fight_keys(self):
        swings = [each for each in threats_to(self.world, self.bike) if each.move not in (None, KICK)]
        return {Action.GUARD} if swings and swings[0].blow_in_s < LATE_S + 0.15 else set()


class Fighting(Answering):
    """It passes within reach and strikes when that will land, answers wind-ups, and follows up."""

    def fight_keys(self):
        if keys := super().fight_keys():
            return keys
        is_pending = any(keys & {Action.SWING, *KICKS.values()} for keys in self.chosen)
        if is_pending or self.ride[Strike].phase is not StrikePhase.READY:
            return set()
        kick, swing = self.strikes[KICK], self.strikes[self.ride[Weapon].name]
        for other in riders_near(self.world, self.bike):
            if self.ride[Stability, other].grace_until_tick > self.world.tick + 60:  # still reeling
                continue
            kick_side, swing_side = (
                side_in_reach(self.world, rule, self.bike, other, LATE_S + lead_s(rule), 0.05)
                for rule in (kick, swing)
            )
            if swing_side and self.ride[Weapon].name != FIST and not self.ride[Guard, other].up:
                return {Action.SWING}
            if kick_side:
                return {KICKS[kick_side]}
        return set()

    def passing_m(self, other):
        if not self._is_on_a_straight():
            return super().passing_m(other)
        weapon = self.ride[Weapon].name
        return (
            1.15 if weapon == FIST or self.ride[Guard, other].up else sum(self.strikes[weapon].across_m) / 2
        )

    def wants_to_stay_by(self, other):
        is_weaker = self.ride[Stability, other].value < min(self.ride[Stability].value, 0.7)
        return is_weaker and self._is_on_a_straight()

    def _is_on_a_straight(self):
        speed, station = self.ride[Footing].forward_mps, self.ride[RoadPosition].station
        ahead = (station_ahead(self.ribbon, station, speed * seconds) for seconds in (0.0, 0.7, 1.4))
        return all(self.route.line_mps[each] * self.pace > speed + 2.0 for each in ahead)

    def detour_m(self):
        dropped = self.weapon_ahead()
        return dropped.lateral_m if dropped and self.ride[Weapon].name == FIST else None


class Middling(Fighting):
    """It slows to brawl with anyone, and for every other spell of three seconds it misses its cues."""

    def wants_to_stay_by(self, other):
        return self._is_on_a_straight()

    def fight_keys(self):
        return super().fight_keys() if self.world.time % 6.0 < 3.0 else set()


class Mashing(Fighting):
    """It rides as the fighter does, and hammers every strike's key whenever anyone is near."""

    def fight_keys(self):
        keys = ({Action.KICK_LEFT}, set(), {Action.SWING}, set(), {Action.KICK_RIGHT}, set())
        return (
            keys[self.world.tick // THINK_TICKS % len(keys)] if riders_near(self.world, self.bike) else set()
        )


class FlatOut(StandIn):
    """It only steers, with the throttle held open."""

    def _pedals(self, *_):
        return {Action.THROTTLE}
