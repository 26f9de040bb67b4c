"""The suspension: staying on the ground, leaving it, and coming back."""

import math

from pyglm.glm import dvec2, dvec3

from components.bike import Footing, Grip
from components.body import Body, Platform
from components.clock import TICK_HZ
from components.track import RoadPosition, Surface
from tests.support import roads
from tests.support.ride import KMH, Ride

RAMP_GRADE, RAMP_FROM_M, RAMP_EASE_M = 0.2, 200.0, 40.0


def _always_supported(record, ride, kmh, seconds):
    unsupported, slowest = 0, math.inf
    ride.cruise(kmh)
    for elapsed in ride.ticks(seconds):
        ride.cruise(kmh)
        unsupported += not ride[Footing].supported
        slowest = min(slowest, ride.speed() / KMH)
        record.trace("front compression, m", elapsed, ride[Footing].front.compression_m)
        record.trace("rear compression, m", elapsed, ride[Footing].rear.compression_m)
    record.expect("ticks without support", unsupported, 0, 0)
    record.expect("slowest, km/h", slowest, low=0.97 * kmh)
    record.expect_no_mishap(ride)


def _flight_s(record, ride, kmh, seconds):
    airborne = 0
    for elapsed in ride.ticks(seconds):
        ride.cruise(kmh)
        airborne += not ride[Footing].supported
        record.trace("height, m", elapsed, ride[Body].position.y)
    record.expect("supported at the end", ride[Footing].supported, 1, 1)
    record.expect_no_mishap(ride)
    return airborne / TICK_HZ


def flat_at_210(record):
    _always_supported(record, Ride(roads.straight()).put(100, kmh=210), 210, 4)


def _crest(distance_m):
    """An arc of 400 m radius between two 10 % slopes."""
    from_top = abs(distance_m - 200)
    return -(from_top**2) / 800 if from_top < 40 else -2.0 - 0.1 * (from_top - 40)


def crest_of_400_m_at_160(record):
    _always_supported(record, Ride(roads.shaped(_crest)).put(100, kmh=160), 160, 4.5)


def curb_of_8_cm_at_100(record):
    ride = Ride(roads.straight()).put(100, kmh=100)
    ride.world.spawn(Platform(dvec3(0, 0.08, -130), dvec2(7, 5)))
    _always_supported(record, ride, 100, 2.5)
    record.expect(
        "peak compression, m", max(value for _, value in record.traces["front compression, m"]), 0.04, 0.1
    )


def bend_of_120_m_at_160(record):
    ride = Ride(roads.ring(120.0)).put(50, kmh=160)
    _always_supported(record, ride, 160, 8)
    record.expect("off the centre line, m", abs(ride[RoadPosition].lateral_m), high=1.0)


def _rise(distance_m):
    along = max(distance_m - RAMP_FROM_M, 0.0)
    return RAMP_GRADE * (along**2 / (2 * RAMP_EASE_M) if along < RAMP_EASE_M else along - RAMP_EASE_M / 2)


def _eased_ramp(distance_m):
    """Eased in over 40 m, 20 % for 20 m, and eased out over 60 m."""
    over = min(max(distance_m - 260, 0.0), 60.0)
    return _rise(min(distance_m, 320)) - RAMP_GRADE * over**2 / 120


def _abrupt_ramp(distance_m):
    return _rise(min(distance_m, 260))


def eased_ramp_at_162(record):
    _always_supported(record, Ride(roads.shaped(_eased_ramp)).put(170, kmh=162), 162, 4.5)


def abrupt_ramp_at_162(record):
    ride = Ride(roads.shaped(_abrupt_ramp)).put(170, kmh=162)
    record.expect("flight, s", _flight_s(record, ride, 162, 5.5), 1.3, 1.9)


def upward_impulse(record):
    ride = Ride(roads.straight()).put(100, kmh=100).run(0.1)
    ride[Body].velocity += dvec3(0, 4.8, 0)
    record.expect("flight after 4.8 m/s, s", _flight_s(record, ride, 100, 2.5), 0.7, 0.9)


def moving_platform(record):
    ride, velocity = Ride(roads.straight(width=60.0)).put(100), dvec3(3, 0.8, -6)
    deck = Platform(dvec3(0, 1.0, -100), dvec2(3, 3), velocity)
    ride.world.spawn(deck)
    ride[Body].position += dvec3(0, 1.0, 0)
    ride[Body].velocity = dvec3(velocity)
    worst = dict.fromkeys(("slip, m/s", "tyre force, m/s²", "compression, m"), 0.0)
    for elapsed in ride.ticks(3):
        footing, grip = ride[Footing], ride[Grip]
        readings = footing.slip_mps, math.hypot(grip.side_mps2, grip.along_mps2), footing.front.compression_m
        for name, reading in zip(worst, readings, strict=True):
            worst[name] = max(worst[name], abs(reading))
            record.trace(name, elapsed, reading)
    for name, value in worst.items():
        record.expect(f"greatest {name}", value, high=1e-6)
    record.expect("on the platform", ride[Footing].surface is Surface.PLATFORM, 1, 1)
    record.expect_no_mishap(ride)


FIXTURES = [
    flat_at_210,
    crest_of_400_m_at_160,
    curb_of_8_cm_at_100,
    bend_of_120_m_at_160,
    eased_ramp_at_162,
    abrupt_ramp_at_162,
    upward_impulse,
    moving_platform,
]
