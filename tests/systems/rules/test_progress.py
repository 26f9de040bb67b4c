import math
from functools import cache

import pytest
from hypothesis import strategies as st
from pyglm import glm
from pyglm.glm import dvec3

from components.bike import Footing
from components.body import Body
from components.clock import TICK_S
from components.events import (
    Crashed,
    GateEarned,
    KickAnnounced,
    LapCompleted,
    Overtook,
    ProgressRefused,
    Recovered,
)
from components.race import Outcome, Progress, Rider, Tally
from components.recovery import Recovery, RecoveryReason
from components.track import RoadPosition
from systems.rules.crashes import crash
from systems.rules.progress import earn_gates
from systems.rules.recovery import recover
from tests.support import roads
from tests.support.ride import Ride
from tests.support.thorough import thoroughly_given


def teleport(ride, position):
    ride[Body].position = dvec3(position)


def cruise(ride, seconds, kmh, lateral_m=0.0, each=lambda: None, **held):
    for _ in ride.ticks(seconds):
        if not ride[Progress].finish_time_s:
            ride.cruise(kmh, lateral_m, **held)
            each()
    return ride


def test_the_grid_is_two_abreast_behind_the_line_with_the_player_at_the_back():
    ride = Ride(roads.oval(), rivals=7)
    grid = sorted((rider.grid_slot, road) for _, rider, road in ride.world.query(Rider, RoadPosition))
    assert [round(road.distance_m, 6) for _, road in grid] == [35, 35, 30, 30, 25, 25, 20, 20]
    assert [road.lateral_m for _, road in grid] == [-2, 2] * 4
    assert (ride[Rider].grid_slot, ride[Progress].place) == (7, 8)


def test_a_stage_has_run_up_for_a_grid_of_a_hundred():
    ride = Ride(roads.straight(), rivals=99).run(0.1)
    assert ride[RoadPosition].distance_m == pytest.approx(-210, abs=0.1)
    assert ride[Footing].supported


def test_the_first_crossing_starts_lap_one_and_awards_nothing_even_from_just_short_of_the_line():
    ride = Ride(roads.oval(), laps=1).put(39.9).command(throttle=1.0).run(1)
    assert (ride[Progress].lap, ride[Progress].gates_earned, ride.events(LapCompleted)) == (1, 1, [])


def test_times_are_interpolated_within_the_tick():
    def line_time(from_m):
        return Ride(roads.straight()).put(from_m, kmh=180).run(0.1).events(GateEarned)[0].time_s

    assert line_time(38.9) - line_time(39.0) == pytest.approx(0.1 / 50, abs=1e-4)


@pytest.mark.parametrize("way", ["on the shoulder", "along the barrier", "in the air", "mid-kick"])
def test_a_lap_is_never_silently_lost(way):
    ride = Ride(roads.ring(100.0), laps=1)

    def flourish():
        gate = ride.track.gates[ride[Progress].next_gate]
        if (
            way == "in the air"
            and ride[Footing].supported
            and glm.distance(gate.centre, ride[Body].position) < 3
        ):
            ride[Body].velocity.y = 4.5
        if way == "mid-kick":
            ride.cruise(90, kick_left=ride.world.tick % 20 < 10)

    cruise(ride, 32, 90, {"on the shoulder": -8.0, "along the barrier": 9.9}.get(way, 0.0), flourish)
    assert (len(ride.events(LapCompleted)), ride.events(ProgressRefused)) == (1, [])
    assert bool(ride.events(KickAnnounced)) == (way == "mid-kick")


def test_a_missed_gate_is_flagged_at_once_stays_owed_and_causes_no_crash_or_recovery():
    track = roads.straight(fenced=False)
    gate = track.gates[5]
    ride = Ride(track).put(gate.distance_m - 1, kmh=40)
    ride[Body].position += dvec3(gate.right_m + 1, 3, 0)
    ride.until(lambda: ride[Progress].missed_gate, 0.35)
    assert (ride[Progress].off_course, ride.events(ProgressRefused)) == (
        True,
        [ProgressRefused(ride.bike, 5)],
    )
    teleport(ride, gate.centre + dvec3(0, 0.65, -3))
    progress = ride.command(throttle=0.5).run(10)[Progress]
    assert (progress.next_gate, progress.missed_gate, progress.off_course) == (5, True, False)
    assert progress.ridden_m == pytest.approx(gate.distance_m - 40)
    assert not ride.events(Crashed) + ride.events(Recovered)


def test_a_rider_may_leave_the_road_and_rejoin_before_the_next_gate():
    track = roads.straight(fenced=False)
    ride = Ride(track).put(track.gates[5].distance_m + 2)
    teleport(ride, ride[Body].position + dvec3(30, 5, 0))
    assert ride.run(0.1)[Progress].off_course
    teleport(ride, track.gates[6].centre + dvec3(0, 0.65, 4))
    assert ride.command(throttle=1.0).run(1.2)[Progress].next_gate == 7


def test_a_lap_backward_earns_nothing_and_is_flagged():
    ride = (
        Ride(roads.ring(100.0), laps=1).put(45, kmh=100, heading_deg=180).command(throttle=0.07, steer=-0.285)
    )
    ranking = [ride[Progress].ridden_m for _ in ride.ticks(25)]
    assert (ride[Progress].gates_earned, ride[Progress].wrong_way, ride[Progress].missed_gate) == (
        1,
        True,
        False,
    )
    assert ranking == sorted(ranking, reverse=True)
    assert ranking[-1] < -ride.track.ribbon.length_m


def test_shuttling_over_the_line_earns_it_once():
    ride, crossings = Ride(roads.oval(), laps=1).put(38), 0
    for _ in range(3):
        ride.command(throttle=1.0).until(lambda: ride[RoadPosition].distance_m > 41, 3)
        ride.command(brake=1.0).run(0.6).command().run(0.05)
        crossings += bool(ride.command(brake=1.0).until(lambda: ride[RoadPosition].distance_m < 38, 4))
    assert (crossings, len(ride.events(GateEarned)), ride.events(LapCompleted)) == (3, 1, [])


@pytest.mark.parametrize("name", roads.BUNDLED)
def test_straight_lines_between_gates_save_next_to_nothing(name):
    """The shortest way through every corridor is hardly shorter than the shortest way along the road."""
    track = roads.named(name)
    through_gates = _taut(track, [(-gate.left_m, gate.right_m) for gate in track.gates])
    on_road = _taut(track, [(-7.0, 7.0)] * len(track.gates))
    assert through_gates > 0.975 * on_road


def _taut(track, limits):
    gates = track.gates
    points = [gate.centre for gate in gates]
    for _ in range(120):
        for n in range(1, len(gates) - 1):
            right = glm.cross(gates[n].ahead, dvec3(0, 1, 0))
            lateral = glm.dot((points[n - 1] + points[n + 1]) / 2 - gates[n].centre, right)
            points[n] = gates[n].centre + right * min(max(lateral, limits[n][0]), limits[n][1])
    return sum(map(glm.distance, points, points[1:]))


def test_resetting_everywhere_gains_nothing():
    def distance_after(reset_every_s):
        ride = Ride(roads.straight())
        for elapsed in ride.ticks(12):
            before_m = ride[RoadPosition].distance_m
            ride.command(throttle=1.0, reset=elapsed % reset_every_s < 0.01)
            assert ride[Progress].gates_earned <= max((before_m - 40) // 29.9 + 2, 0)
        return ride[RoadPosition].distance_m

    assert distance_after(0.5) < distance_after(3) < distance_after(99)


def test_a_teleport_earns_nothing_even_on_the_first_tick_and_does_not_taint_the_next_step():
    ride = Ride(roads.straight())
    teleport(ride, dvec3(0, 0.65, -41))
    assert ride.run(0.1)[Progress].gates_earned == 0
    teleport(ride, dvec3(0, 0.65, -39.5))
    ride[Body].velocity = dvec3(0, 0, -40)
    assert ride.run(2 * TICK_S)[Progress].gates_earned == 1


def test_progress_is_frozen_while_crashed():
    ride = Ride(roads.straight()).put(95, kmh=150).run(0.05)
    before = ride[Progress].gates_earned, ride[Progress].ridden_m
    crash(ride.world, ride.bike, "obstacle")
    assert ride.run(1.2)[RoadPosition].distance_m > 115
    assert (ride[Progress].gates_earned, ride[Progress].ridden_m) == before


def test_a_pass_counts_once_it_has_lasted_three_seconds_and_a_respawn_costs_the_place():
    ride = Ride(roads.straight(), bikes=2)
    first, second = ride.bikes
    ride.put(104, 3, bike=first).put(102, -3, 20, bike=second)
    assert ride.run(2)[Progress, second].place == 1
    assert ride.events(Overtook) == []
    assert ride.run(2).events(Overtook) == [Overtook(second, first)]
    assert ride.command(second, reset=True).run(0.1)[Progress, second].place == 2
    assert ride[Tally, second].overtakes == 1


def test_a_race_is_stalled_once_anyone_goes_thirty_seconds_without_a_gate():
    ride = Ride(roads.oval(), countdown=True)
    assert ride.until(lambda: ride.race.outcome, 40) == pytest.approx(33, abs=0.06)
    assert ride.race.outcome is Outcome.STALLED


@cache
def bare_race():
    return Ride(roads.ring(60.0), laps=999)


odd = st.sampled_from([math.nan, math.inf, -math.inf])
beside_gate = st.tuples(
    st.integers(-1, 2),
    st.sampled_from([0.3, 0.3, 0.3, -0.3, 0.5, 8.0]) | odd,
    st.sampled_from([0.0, 9.0, -40.0]) | odd,
)


@thoroughly_given(st.sampled_from([45, 340, 370]), st.lists(st.none() | beside_gate, min_size=1, max_size=5))
def test_no_sequence_of_movements_and_resets_earns_a_gate_out_of_order(start_m, moves):
    """Each move is a reset, or a jump to near some gate and a step through it."""
    ride = bare_race().put(start_m)
    ride.race.started = True
    world, gates, progress = ride.world, ride.track.gates, ride[Progress]
    for move in moves:
        owed = progress.gates_earned
        if move is None:
            ride[Recovery].pending = RecoveryReason.REQUESTED
            recover(world, TICK_S)
            earn_gates(world, TICK_S)
            assert progress.gates_earned == owed
            continue
        onward, half_step_m, lateral_m = move
        gate = gates[(owed + onward) % len(gates)]
        middle = gate.centre + glm.cross(gate.ahead, dvec3(0, 1, 0)) * lateral_m
        for position in (
            dvec3(1e4, 0, 0),
            middle - gate.ahead * half_step_m,
            middle + gate.ahead * half_step_m,
        ):
            teleport(ride, position)
            earn_gates(world, TICK_S)
        is_honest = onward == 0 and half_step_m == 0.3 and lateral_m in (0.0, 9.0)
        assert progress.gates_earned == owed + is_honest
        assert progress.next_gate == progress.gates_earned % len(gates)
    world.swap_events({})
