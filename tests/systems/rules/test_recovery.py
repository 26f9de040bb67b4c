import math
from dataclasses import replace
from itertools import combinations

import pytest
from pyglm import glm
from pyglm.glm import dvec2, dvec3

from components.bike import Bike, Footing
from components.body import Body, Collider
from components.events import BikeContact, Crashed, Recovered, SceneryContact
from components.race import Progress
from components.recovery import Recovery, RecoveryReason, StallLedger, Watchdog
from components.rules import Rules
from components.track import RoadPosition, Solid
from game.base import tuning
from systems.rules.watchdog import observe
from tests.support import roads
from tests.support.ride import Ride

WATCHDOG = tuning.load("rules", Rules).watchdog


def test_reset_goes_to_the_grid_slot_at_first_and_later_three_metres_behind_the_newest_gate():
    ride = Ride(roads.straight()).command(throttle=1.0).run(0.5).command(reset=True).run(0.5)
    assert (ride[RoadPosition].distance_m, len(ride.events(Recovered))) == (pytest.approx(35), 1)
    earned = ride.command(throttle=1.0).run(5)[Progress].gates_earned
    ride.command(reset=True).tick()
    assert ride[RoadPosition].distance_m == pytest.approx(ride.track.gates[earned - 1].distance_m - 3)
    assert (ride.speed(), ride[Progress].gates_earned) == (0, earned)
    assert ride[Body].previous_position == ride[Body].position, "frames must not draw it flying back"


@pytest.mark.parametrize(
    ("offset", "reason", "after_s"),
    [
        ((45, 30, 0), RecoveryReason.FAR_FROM_ROAD, 0.0),
        ((0, -8, 0), RecoveryReason.BELOW_ROAD, 0.0),
        ((0, 200, 0), RecoveryReason.AIRBORNE, 4.0),
    ],
)
def test_a_lost_bike_is_recovered_with_its_reason_and_no_crash(offset, reason, after_s):
    ride = Ride(roads.straight()).put(105)
    ride[Body].position += dvec3(*offset)
    assert ride.until(lambda: ride.events(Recovered), 5) == pytest.approx(after_s, abs=0.07)
    assert (ride.events(Recovered)[0].reason, ride.events(Crashed)) == (reason, [])


def test_protection_lasts_two_and_a_half_seconds_and_is_from_bikes_but_not_walls():
    ride = Ride(roads.straight(), bikes=2).put(105).command(reset=True).run(0.05)
    ride.put(80, -2, 100, bike=ride.bikes[1]).run(1)
    assert not ride.events(BikeContact)
    assert ride.put(100, 8, 20, 90).run(0.5).events(SceneryContact)
    assert ride.until(lambda: not ride[Collider].ghost, 2) == pytest.approx(2.5 - 1.55, abs=0.02)


def test_a_spot_with_an_obstacle_on_it_is_stepped_back_from():
    ride = Ride(roads.with_obstacle(Solid(dvec2(-2, -97), dvec2(-2, -97), 1.0, -1, 2))).put(110)
    assert ride.command(reset=True).run(0.1)[RoadPosition].distance_m == pytest.approx(
        ride.track.gates[2].distance_m - 6
    )


def test_eight_riders_crashing_at_one_spot_all_get_going_again():
    ride = Ride(roads.straight(), bikes=0, rivals=8)
    for bike in ride.rivals:
        ride.put(205, 7, 200, 90, bike)
        ride[Collider, bike].ghost = True
    ride.until(lambda: len(ride.events(Recovered)) == 8, 4)
    positions = [ride[Body, bike].position for bike in ride.rivals]
    assert min(glm.distance(a, b) for a, b in combinations(positions, 2)) > 2.5
    ride.run(8)
    assert (len(ride.events(Crashed)), len(ride.events(Recovered))) == (8, 8)
    assert min(ride[RoadPosition, bike].distance_m for bike in ride.rivals) > 300


@pytest.mark.parametrize("name", roads.BUNDLED)
@pytest.mark.slow
def test_the_slowest_bike_gets_away_from_every_respawn_point(name):
    track = roads.named(name)
    gates = track.gates if track.ribbon.closed else track.gates[:-1]
    for first in range(0, 4):  # all at once, far enough apart never to meet
        batch = gates[first::4]
        ride = Ride(
            track,
            bikes=0,
            rivals=len(batch),
            handling="simulation",
            difficulty="easy",
            boost=False,
            combat=False,
        )
        for bike, gate in zip(ride.rivals, batch, strict=True):
            ride.put(gate.distance_m + 1, bike=bike)
            ride[Bike, bike].damage = 1.0
            ride[Recovery, bike].pending = RecoveryReason.REQUESTED
        ride.run(1.5)
        assert (len(ride.events(Recovered)), ride.events(SceneryContact)) == (len(batch), [])
        assert min(ride[Footing, bike].forward_mps for bike in ride.rivals) > 5


def watched(track):
    """A commanded bike under a rival's watchdog."""
    ride = Ride(track)
    ride.world.add(ride.bike, Watchdog())
    return ride


@pytest.mark.parametrize(
    ("lateral_m", "kmh", "heading_deg", "steer", "stated_s"),
    [(0, 0, 0, 0, 6.5), (0, 25, 90, 1, 8), (-9.9, 40, 180.5, 0, 8), (0, 6, 90, 1, 15)],
    ids=["standstill", "circles", "wall slide", "crawl"],
)
def test_a_stalled_rival_is_recovered_exactly_once_at_the_stated_time(
    lateral_m, kmh, heading_deg, steer, stated_s
):
    ride = watched(roads.straight()).put(305, lateral_m, kmh, heading_deg)
    while not ride.events(Recovered) and ride.world.time < 20:
        ride.command(throttle=float(ride.speed() * 3.6 < kmh), steer=float(steer)).tick()
    assert ride.world.time == pytest.approx(stated_s, abs=0.02)
    ride.command(throttle=1.0).run(16)
    assert ride.events(Recovered) == [Recovered(ride.bike, RecoveryReason.STALLED)]
    assert ride.world.single(StallLedger) == StallLedger(budget=99_999, placed=1, refused=0)


@pytest.mark.parametrize("kmh", [3.3, 20, 200])
def test_honest_progress_is_never_recovered(kmh):
    ride = watched(roads.straight()).put(105, kmh=kmh)
    for _ in ride.ticks(20):
        ride.cruise(kmh)
    assert not ride.events(Recovered)


def test_a_player_may_stand_still():
    assert not Ride(roads.straight()).run(16).events(Recovered)


def test_a_refusal_is_counted_apart_and_needs_a_whole_new_window_and_the_budget_ends_requests():
    ride = watched(roads.straight()).put(105)
    (entity, rules), ledger = ride.world.query(Rules)[0], ride.world.single(StallLedger)
    ride.world.add(entity, replace(rules, recovery=replace(rules.recovery, max_steps_back=0)))
    ledger.budget = 2
    assert [ride.run(seconds) and ledger.refused for seconds in (6.6, 6.4, 0.2, 10)] == [1, 1, 2, 2]
    assert (ledger.placed, ride.events(Recovered)) == (0, [])


@pytest.mark.parametrize(
    ("to_gate_m", "speed"), [(501, 5), (math.nan, 5), (20, math.inf), (20, math.nan), (-1, 5)]
)
def test_an_invalid_reading_discards_the_window(to_gate_m, speed):
    window = observe(WATCHDOG, None, 0, 1, 20, 5)
    assert window is not None
    assert observe(WATCHDOG, window, 12, 1, to_gate_m, speed) is None
