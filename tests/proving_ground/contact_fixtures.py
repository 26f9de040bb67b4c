"""Walls and kicks."""

from components.combat import FIST, KICK, CrashReason, Stability, Weapon
from components.events import Crashed, KickLanded, Recovered, SurfaceImpact
from components.fight_rules import FightRules
from components.recovery import Recovery
from components.track import RoadPosition
from tests.support import roads
from tests.support.duels import duel
from tests.support.ride import KMH, Ride


def _into_wall(record, degrees, from_m):
    ride = Ride(roads.straight()).put(200, from_m, kmh=222, heading_deg=degrees)
    wall_m, furthest_m = float(ride.track.ribbon.verge[0, 1]), 0.0
    for elapsed in ride.ticks(1.3):
        furthest_m = max(furthest_m, ride[RoadPosition].lateral_m)
        record.trace("km/h", elapsed, ride.speed() / KMH)
    record.expect("nearest to the wall's middle, m", wall_m - furthest_m, 0.3, 1.2)
    return ride


def wall_at_5_degrees(record):
    ride = _into_wall(record, 5, from_m=6.9)
    record.expect("scrapes reported", len(ride.events(SurfaceImpact)), low=1)
    record.expect("stability", ride[Stability].value, low=0.9)
    record.expect_no_mishap(ride)


def wall_at_90_degrees(record):
    ride = _into_wall(record, 90, from_m=-5.0)
    record.expect(
        "crashes into it", [each.reason for each in ride.events(Crashed)].count(CrashReason.OBSTACLE), 1, 1
    )


def _side_by_side(kmh, side):
    ride = Ride(roads.straight(width=30.0), bikes=2)
    for bike, lateral_m in zip(ride.bikes, (0.0, 1.15 * side), strict=True):
        ride.put(100, lateral_m, kmh, bike=bike)
    return ride


def _fight(record, ride, kmh, side, presses, seconds, name):
    """The victim rides straight on. The kicker stays beside them, and taps at the given times."""
    _, victim = ride.bikes
    for elapsed in ride.ticks(seconds):
        tap = {"kick_right" if side > 0 else "kick_left": any(abs(elapsed - at) < 0.02 for at in presses)}
        there = ride[RoadPosition, victim]
        behind_m = there.distance_m - ride[RoadPosition].distance_m
        pushed = ride.world.tick < ride[Stability, victim].grace_until_tick
        ride.cruise(kmh + 8 * behind_m, there.lateral_m - 0.9 * side + pushed * 1.3 * side, **tap)
        ride.cruise(kmh, there.lateral_m, bike=victim)
        record.trace(name, elapsed, ride[Stability, victim].value)
    return ride[Stability, victim].value


def _kicks(record, kmh):
    rides = []
    for side, name in (-1, "left"), (1, "right"):
        rides.append(ride := _side_by_side(kmh, side))
        stability = _fight(record, ride, kmh, side, [0.1], 1.0, f"kicked to the {name}")
        record.expect(f"stability after a kick to the {name}", round(stability, 9), 0.64, 0.64)

    rides.append(ride := _side_by_side(kmh, 1))
    ride[Recovery, ride.bikes[1]].protected_until_tick = 300
    record.expect("stability, protected", _fight(record, ride, kmh, 1, [0.1], 1.0, "protected"), 1, 1)
    record.expect_no_mishap(*rides)

    ride = _side_by_side(kmh, 1)
    _fight(record, ride, kmh, 1, [0.1, 1.5, 2.9], 3.6, "three in a row")
    record.expect("kicks landed in a row", len(ride.events(KickLanded)), 3, 3)
    unseated = Crashed(ride.bikes[1], CrashReason.UNSEATED, takedown_by=ride.bike)
    record.expect("takedowns", ride.events(Crashed) == [unseated] and not ride.events(Recovered), 1, 1)


def kicks_at_24(record):
    _kicks(record, 24)


def kicks_at_180(record):
    _kicks(record, 180)


def _ground_lost(move, across_m):
    """Against the same run with no blow, at full throttle. The attacker then drops out of the way."""
    covered_m = []
    for strikes in False, True:
        ride = duel(across_m, kmh=160).without_assists()
        ride[Weapon].name = FIST if move == KICK else move
        press = {"kick_right" if move == KICK else "swing": strikes}
        ride.command(ride.victim, throttle=1.0).command(throttle=1.0)
        ride.run(0.45 - min(ride.world.single(FightRules).strikes[move].windup_ticks / 120, 0.44))
        ride.command(throttle=1.0, **press).run(0.6).command(brake=1.0).run(5.0)
        covered_m.append(ride[RoadPosition, ride.victim].distance_m)
    return covered_m[0] - covered_m[1]


def staggers_at_170(record):
    record.expect("ground lost to a kick, m", _ground_lost(KICK, 1.1), 4, 6.5)
    record.expect("ground lost to a bat, m", _ground_lost("bat", 1.6), 10, 14)
    record.expect("ground lost to a chain, m", _ground_lost("chain", 2.0), 14, 20)


FIXTURES = [staggers_at_170, wall_at_5_degrees, wall_at_90_degrees, kicks_at_24, kicks_at_180]
