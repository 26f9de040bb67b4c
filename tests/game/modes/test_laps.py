import zlib
from itertools import product

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyglm.glm import distance

from components.body import Body
from components.race import Progress
from components.view import Camera, Phantom
from components.weather import WEATHERS
from game.base import tuning
from game.base.errors import UserError
from game.modes.cup_table import standings
from game.modes.laps import key_of
from game.modes.time_trial import TimeTrial
from game.race.setup import RaceSetup
from game.saves.ghosts import Ghost, GhostPose, ghost_path, load_ghost, save_ghost
from game.screens.race.ghost import GhostRider
from game.session.headless import medals
from game.session.headless.medals import bundled_times, medal_for, medal_times, stamp_of
from game.session.session import Session
from game.tracks.catalogue import preview
from tests.support import roads
from tests.support.ride import Ride

POINTS = (10, 8, 6, 5, 4, 3, 2, 1)


def one_lap(store, ghost=None):
    ride, gaps_m = Ride(roads.ring(50.0), laps=1, mode=TimeTrial(), store=store), []
    GhostRider(Camera(ride.bike), lambda: ghost).register(ride.schedule, ride.world)
    while ride[Progress].racing:
        ride.cruise(110).tick()
        ride.schedule.frame(ride.world, 1 / 120)
        if ghost and ride[Progress].lap and ride[Progress].racing:
            gaps_m.append(
                distance(ride.world.single(Phantom).contact, ride[Body].position - ride[Body].up * 0.65)
            )
    store.writer.wait()
    return ride.session.result.laps[0], gaps_m, load_ghost(key_of("trial", ride.setup))


def test_a_saved_ghost_retraces_its_lap_and_changes_nothing(store):
    lap, _, saved = one_lap(store)
    assert len(lap.sectors_s) == 3 and sum(lap.sectors_s) == pytest.approx(saved.time_s)
    again, gaps_m, _ = one_lap(store, saved)
    assert again == lap
    assert max(gaps_m) < 0.05


def ghost(time_s, version=1):
    return Ghost(
        version, time_s, {}, [GhostPose(at_s, (0, 0, 0), (1, 0, 0, 0), 0.0) for at_s in (0.0, time_s)]
    )


def test_only_a_faster_ghost_replaces_one_and_a_newer_format_never_is():
    for time_s in 60.0, 50.0, 55.0:
        save_ghost("key", ghost(time_s))
    assert load_ghost("key").time_s == 50
    newer = zlib.compress(msgspec.json.encode(ghost(70.0, version=2)))
    ghost_path("key").write_bytes(newer)
    save_ghost("key", ghost(40.0))
    assert ghost_path("key").read_bytes() == newer
    with pytest.raises(UserError, match="newer"):
        load_ghost("key")


@pytest.mark.parametrize("kept", [0, 1, 30, -9])
def test_a_truncated_ghost_gets_a_message_and_is_replaced(kept):
    save_ghost("key", ghost(50.0))
    ghost_path("key").write_bytes(ghost_path("key").read_bytes()[:kept])
    with pytest.raises(UserError, match=r"key\.ghost: this ghost is damaged"):
        load_ghost("key")
    save_ghost("key", ghost(60.0))
    assert load_ghost("key").time_s == 60


def test_an_expert_rival_earns_gold_and_an_easy_one_nothing():
    track = roads.ring(50.0)
    times = medal_times(track, "stock", "arcade")
    assert times["gold"] < times["silver"] < times["bronze"]
    for difficulty, metal in ("expert", "gold"), ("easy", None):
        world = (session := Session(RaceSetup(track, riders=1, difficulty=difficulty, seed=7))).world
        while world.single(Progress).racing:
            session.tick()
        assert medal_for(min(world.single(Progress).lap_times_s), times) == metal


@pytest.mark.parametrize("name", roads.BUNDLED)
def test_the_bundled_medal_times_are_for_todays_tracks_and_tuning(name):
    for handling, weather in product(tuning.names("handling"), WEATHERS):
        ride = medals.Ride(preview(name).revision, "stock", handling, weather)
        assert stamp_of(ride) in bundled_times(), "run `make medals`"


@given(st.lists(st.permutations("abcdefgh").map(tuple), min_size=1, max_size=3))
def test_a_cup_gives_out_all_its_points_and_ranks_by_them(rounds):
    points = [entrant.points for entrant in standings(rounds, POINTS, 0)]
    assert (len(points), sum(points)) == (8, 39 * len(rounds))
    assert points == sorted(points, reverse=True)


def test_a_tie_goes_to_the_better_result_and_then_the_latest():
    assert [each.key for each in standings([tuple("abc"), tuple("cba")], POINTS, 0)] == ["c", "a", "b"]


@pytest.mark.parametrize("times_s", [(0.0, 5e-324), (-1e308, 1e308)])
def test_a_ghost_whose_times_give_no_speed_is_damaged(times_s):
    save_ghost("key", Ghost(1, 9.0, {}, [GhostPose(at_s, (0, 0, 0), (1, 0, 0, 0), 0.0) for at_s in times_s]))
    with pytest.raises(UserError, match=r"key\.ghost: this ghost is damaged"):
        load_ghost("key")
