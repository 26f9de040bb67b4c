import pytest

from components.race import Progress, Tally
from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from game.tracks.catalogue import load_track
from tests.proving_ground.world_fixtures import surface_errors
from tests.support import roads
from tests.support.chaos import ride_at_random
from tests.support.newcomer import ideal_time, newcomers_race


def slow_unless(is_quick, value, name):
    return pytest.param(value, id=name, marks=() if is_quick else pytest.mark.slow)


@roads.needs_real_roads
@pytest.mark.parametrize(
    "path", [slow_unless(path.stem == "Norisring", path, path.stem) for path in roads.REAL_CIRCUITS]
)
def test_eight_riders_finish_a_lap_of_a_real_circuit(path):
    track = load_track(str(path))
    assert track.ribbon.bridge.any() == (path.stem == "Suzuka")
    apart_m, _, poking, illegal = surface_errors(track)
    assert (apart_m < 0.05, poking, illegal) == (True, 0, 0)
    assert simulate(RaceSetup(track, laps=1))["outcome"] == "finished"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "handling"), [("coast", "arcade"), ("summit", "simulation")])
def test_a_stage_is_ridden_once_whatever_the_lap_count(name, handling):
    report = simulate(RaceSetup(roads.named(name), laps=3, riders=3, handling=handling))
    assert (report["outcome"], report["laps"]) == ("finished", 1)
    assert [len(rider["lap_times_s"]) for rider in report["riders"]] == [1, 1, 1]


@pytest.mark.slow
def test_a_large_field_finishes():
    report = simulate(RaceSetup(roads.oval(), laps=1, riders=40))
    assert report["outcome"] == "finished"
    assert len({rider["name"] for rider in report["riders"]}) == 40


@pytest.mark.parametrize("name", roads.BUNDLED)
@pytest.mark.slow
def test_a_newcomer_gets_round(name):
    ride = newcomers_race(roads.named(name))
    assert ride[Progress].finish_time_s <= 1.5 * ideal_time(ride.setup)
    assert ride[Tally].crashes <= 2


@pytest.mark.parametrize("name", [slow_unless(name == "city", name, name) for name in roads.BUNDLED])
def test_random_commands_break_nothing(name):
    ride = ride_at_random(roads.named(name), seconds=25, seed=1)
    assert sum(tally.crashes + tally.bumps for _, tally in ride.world.query(Tally)) > 0
