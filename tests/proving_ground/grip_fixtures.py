"""Grip that runs out: spins with traction control and without, and a long stint on one set of tyres."""

from dataclasses import replace

from components.bike import Bike, Brakes, Footing, Tyres
from components.clock import TICK_HZ
from components.events import KickLanded, Serviced
from components.race import PitStop, Progress, Tally
from components.track import Surface
from tests.support import roads
from tests.support.ride import KMH, Ride

RADIUS_M, WIDTH_M = 65.0, 50.0


def _on_a_ring(has_control, lateral_m, kmh=85, **setup):
    ride = Ride(roads.ring(RADIUS_M, width=WIDTH_M), **setup).put(45, lateral_m, kmh)
    ride[Bike].handling = replace(ride[Bike].handling, traction_control=has_control)
    return ride


def _spin(record, scene):
    """Full throttle and full lock for too long, and then an attempt to ride on."""
    slips, speeds, rides = {}, {}, []
    for has_control, name in (True, "on"), (False, "off"):
        rides.append(ride := scene(has_control).command(throttle=1.0, steer=1.0))
        for elapsed in ride.ticks(2.2):
            if elapsed > 1.2:
                ride.command(throttle=1.0, steer=0.3)
            record.trace(f"sideways share, control {name}", elapsed, abs(ride[Footing].slip_ratio))
        slips[name] = max(share for _, share in record.traces[f"sideways share, control {name}"])
        speeds[name] = ride[Footing].forward_mps / KMH
    record.expect("greatest sideways share, with traction control", slips["on"], 0.25, 0.5)
    record.expect("without", slips["off"], low=0.65)
    record.expect("forward speed that it saves, km/h", speeds["on"] - speeds["off"], low=30)
    record.expect_no_mishap(rides[0])


def spin_in_rain(record):
    _spin(record, lambda has_control: _on_a_ring(has_control, -8.0, weather="rain").run(0.05))


def spin_after_a_kick(record):
    def scene(has_control):
        ride = _on_a_ring(has_control, -8.0, bikes=2)
        kicker = ride.bikes[1]
        ride.put(45, -6.9, 85, bike=kicker).command(kicker, kick_left=True)
        ride.until(lambda: ride.events(KickLanded), 1.0)
        return ride.command(kicker, brake=1.0)

    _spin(record, scene)


def spin_off_the_grass(record):
    def scene(has_control):
        ride = _on_a_ring(has_control, 0.0).put(45, -WIDTH_M / 2 - 3.0, 75, heading_deg=8).run(0.05)
        assert ride[Footing].surface is Surface.TERRAIN
        ride.command(throttle=1.0, steer=0.8).until(lambda: ride[Footing].surface is Surface.ROAD, 2.0)
        return ride

    _spin(record, scene)


def _stint(record, name, may_stop):
    ride = Ride(roads.named("city"), bikes=0, rivals=1, laps=12, handling="simulation", combat=False)
    heats, grips = [], []
    for elapsed in ride.ticks(1500):
        if not may_stop:
            ride[PitStop].saves_s = 0.0  # the call never comes
        if ride.world.tick % TICK_HZ == 0:
            heats.append(ride[Brakes].heat)
            grips.append(ride[Tyres].grip)
            record.trace(f"tyre grip, {name}", elapsed, grips[-1])
            record.trace(f"brake heat, {name}", elapsed, heats[-1])
        if not ride[Progress].racing:
            break
    return ride, heats, grips


def twelve_laps_of_the_city(record):
    """A rival alone, in Simulation."""
    stopping, heats, _ = _stint(record, "one stop", may_stop=True)
    staying, _, grips = _stint(record, "no stop", may_stop=False)
    record.expect("brake heat in the first three laps", max(heats[:300]), low=0.62)
    record.expect("least tyre grip, with no stop", min(grips), 0.68, 0.85)
    record.expect("stops made", len(stopping.events(Serviced)), 1, 1)
    saved_s = staying[Progress].finish_time_s - stopping[Progress].finish_time_s
    record.expect("time that the stop saves, s", saved_s, low=10)
    record.expect("off the road on worn tyres, s", staying[Tally].off_road_s, high=0.5)
    record.expect_no_mishap(stopping, staying)


LONG = [twelve_laps_of_the_city]
FIXTURES = [spin_in_rain, spin_after_a_kick, spin_off_the_grass, *LONG]
