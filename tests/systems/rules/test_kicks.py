import pytest
from pyglm import glm
from pyglm.glm import dvec3

from components.bike import Bike, Steering
from components.body import Body, Collider
from components.combat import Side, Stability, Strike, StrikePhase, ThrownRider
from components.events import Crashed, KickAnnounced, KickLanded, Recovered
from components.race import Tally
from components.recovery import RecoveryReason
from components.track import RoadPosition
from tests.support.duels import duel


def tap(ride, seconds):
    ride.command(kick_right=True).tick()
    return ride.command().run(seconds - 1 / 120)


def hold_still(ride):
    ride[Body, ride.victim].velocity = dvec3()


def test_a_kick_winds_up_strikes_and_recovers_and_a_held_button_does_not_repeat():
    ride = duel(across_m=5).command(kick_left=True)
    phases = [ride[Strike].phase for _ in ride.ticks(3)]
    assert [
        phases.count(phase) for phase in (StrikePhase.WINDUP, StrikePhase.ACTIVE, StrikePhase.RECOVERY)
    ] == [
        26,
        17,
        62,
    ]
    assert ride.log[KickAnnounced] == [(0, KickAnnounced(ride.bike, Side.LEFT))]


@pytest.mark.parametrize(
    ("placing", "lands"),
    [
        ({"across_m": 1.44}, True),
        ({"across_m": 1.46}, False),
        ({"across_m": -1.1}, False),
        ({"ahead_m": 0.94}, True),
        ({"ahead_m": -0.94}, True),
        ({"ahead_m": 0.96}, False),
        ({"heading_deg": 20}, True),
        ({"heading_deg": 180}, False),
        ({"from_m": 9.8, "across_m": 1.2}, False),  # a barrier between
        ({"combat": False}, False),
        ({"countdown": True}, False),
    ],
)
def test_a_kick_lands_only_within_its_reach(placing, lands):
    assert len(tap(duel(**placing), 0.6).events(KickLanded)) == lands


def test_a_kick_does_not_reach_someone_overhead():
    ride = duel()
    ride[Body, ride.victim].position += dvec3(0, 1.8, 0)
    assert not tap(ride, 0.37).events(KickLanded)


@pytest.mark.parametrize("kmh", [24, 180])
def test_an_unresisted_kick_carries_the_victim_about_a_metre_and_a_half(kmh):
    ride = tap(duel(kmh=kmh), 27 / 120)
    assert ride[Body, ride.victim].velocity.x == pytest.approx(3.6)
    assert ride.run(1.2)[RoadPosition, ride.victim].lateral_m - 1.1 == pytest.approx(1.5, abs=0.1)
    assert [
        ride[Tally].attacks,
        ride[Tally].kicks_landed,
        ride[Tally, ride.victim].kicks_taken,
        ride[Tally].bumps,
    ] == [1, 1, 1, 0]


def test_the_victim_can_steer_against_it():
    ride = tap(duel(kmh=180), 0.25)
    ride.command(ride.victim, steer=-0.6)
    assert max(ride[RoadPosition, ride.victim].lateral_m for _ in ride.ticks(0.5)) - 1.1 < 0.9
    assert ride[Steering, ride.victim].yaw_rps < -0.2


def test_stability_returns_after_two_seconds():
    ride = tap(duel(), 2.2)
    assert ride[Stability, ride.victim].value == pytest.approx(0.64)
    assert ride.run(1.05)[Stability, ride.victim].value == pytest.approx(0.76, abs=0.01)


def test_a_press_during_recovery_fires_just_late_enough_to_clear_the_grace():
    ride = tap(duel(), 27 / 120)
    hold_still(ride)
    tap(ride.run(0.3), 1.5)
    (first, _), (second, _) = ride.log[KickLanded]
    assert second - first == round(0.96 * 120)
    assert ride.log[KickAnnounced][1][0] == second - 26


@pytest.mark.parametrize(("grace_until_tick", "landings"), [(35, [35]), (43, [])])
def test_grace_delays_a_hit_within_the_window_without_using_it_up(grace_until_tick, landings):
    ride = duel()
    ride[Stability, ride.victim].grace_until_tick = grace_until_tick
    assert [tick for tick, _ in tap(ride, 1).log[KickLanded]] == landings


def test_a_protected_rider_does_not_kick():
    ride = duel().command(reset=True).run(0.1)
    assert not tap(ride, 0.5).events(KickAnnounced)


def test_a_takedown_parts_rider_and_bike_and_recovers_them_after_a_second_and_a_half():
    ride = duel(kmh=150)
    ride[Stability, ride.victim].value, ride[Stability, ride.victim].hurt_tick = 0.3, 0
    tap(ride, 1.2)
    [(_, _, rider)], bike = ride.world.query(ThrownRider, Body), ride[Body, ride.victim]
    assert glm.distance(rider.position, bike.position) > 2
    assert (ride[Bike, ride.victim].ridden, ride[Collider, ride.victim].ghost) == (False, True)
    ride.run(1)
    [(crashed_at, crashed)], [(recovered_at, recovered)] = ride.log[Crashed], ride.log[Recovered]
    assert (recovered_at - crashed_at, recovered.reason, crashed.takedown_by) == (
        180,
        RecoveryReason.CRASH,
        ride.bike,
    )
    tally = ride[Tally, ride.victim]
    assert (ride[Tally].takedowns, tally.crashes, tally.recoveries) == (1, 1, 0)
    assert (ride[Stability, ride.victim].value, ride.world.query(ThrownRider)) == (1, [])


@pytest.mark.parametrize(("after_s", "credited"), [(1, True), (4, False)])
def test_a_crash_soon_after_a_kick_is_the_kickers_takedown(after_s, credited):
    ride = tap(duel(), after_s)
    ride.put(200, 5, 150, 90, ride.victim).run(0.5)
    assert [each.takedown_by for each in ride.events(Crashed)] == [ride.bike if credited else None]
