"""The four bikes: their names, their upgrades, their bars and how they race."""

from dataclasses import astuple, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.bike import Bike
from components.events import Crashed
from components.race import Progress
from components.specs import Handling, Measurements
from game.base import tuning
from game.base.errors import UserError
from game.mods.failures import ModError
from game.mods.figures import check_bike
from game.race.bikes import Upgrades, bars, bike_of, bike_spec, change_bike, split_name, upgraded
from game.race.setup import RaceSetup
from game.replay.file import read_replay, write_replay
from game.replay.player import ReplayPlayer
from game.session.session import Session
from tests.support import roads
from tests.support.dyno import ALL_UPGRADES, BIKES, EVERY_NAME, measure
from tests.support.ride import Ride
from tools.bikes import expert_run

MODES = tuning.names("handling")


@given(st.sampled_from(EVERY_NAME), st.sampled_from(ALL_UPGRADES))
def test_a_name_carries_its_upgrades_and_suits_a_file(name, upgrades):
    renamed = upgraded(name, upgrades)
    assert split_name(renamed) == (split_name(name)[0], upgrades)
    assert renamed.replace("+", "").isalnum()
    check_bike(bike_spec(renamed))


@pytest.mark.parametrize(
    ("name", "advice"),
    [("wsap", "wasp"), ("wsap+e1g0b0", "wasp"), ("wasp+e4g0b0", "0 to 3"), ("wasp+", "0 to 3")],
)
def test_a_wrong_name_gets_advice(name, advice):
    with pytest.raises(UserError, match=advice):
        bike_spec(name)


def test_a_mods_bike_must_have_one_of_the_games_models():
    with pytest.raises(ModError, match="marlin"):
        check_bike(replace(bike_spec("stock"), model="merlin"))


@pytest.mark.parametrize("handling", MODES)
def test_the_stock_bike_has_the_handling_mode_as_it_is(handling):
    assert upgraded("stock", Upgrades()) == "stock"
    assert bike_of("stock", handling).handling == tuning.load(f"handling/{handling}", Handling)


@pytest.mark.parametrize(
    ("name", "handling"),
    [
        ("stock", "arcade"),
        ("wasp+e1g2b3", "arcade"),
        ("bison+e3g1b2", "simulation"),
        ("marlin+e2g3b1", "arcade"),
    ],
)
def test_the_measured_runs_are_up_to_date(name, handling):
    """If not, run `python -m tools.bikes bars`."""
    kept = tuning.load("measured", Measurements).runs[handling][name]
    assert astuple(measure(name, handling)) == pytest.approx(astuple(kept), rel=0.002)


@pytest.mark.parametrize("handling", MODES)
@pytest.mark.parametrize("bike", BIKES)
def test_every_upgrade_lengthens_its_bar_and_shortens_none(bike, handling):
    def shares(levels):
        return {bar.label: bar.share for bar in bars(upgraded(bike, levels), handling)}

    for kind, label in ("engine", "Top speed"), ("grip", "Cornering"), ("brakes", "Braking"):
        for levels in (each for each in ALL_UPGRADES if getattr(each, kind)):
            before, after = shares(levels._replace(**{kind: getattr(levels, kind) - 1})), shares(levels)
            assert after[label] > before[label]
            assert all(0 < before[each] <= after[each] <= 1 for each in after)


def test_each_new_bike_is_the_best_at_something_and_the_worst_at_something():
    columns = list(zip(*([(bar.share, bike) for bar in bars(bike)] for bike in BIKES), strict=True))
    assert {max(each)[1] for each in columns} == {min(each)[1] for each in columns} == set(BIKES) - {"stock"}


def test_a_bar_gives_its_figure_in_either_unit():
    top_speed = bars("stock")[0]
    assert (top_speed.figure(miles=False), top_speed.figure(miles=True)) == ("210 km/h", "130 mph")


@pytest.mark.parametrize("handling", MODES)
def test_rivals_race_cleanly_on_a_mix_of_bikes(handling):
    ride = Ride(
        roads.oval(), 0, 4, laps=1, combat=False, difficulty="expert", handling=handling, bike_name="wasp"
    )
    for rival, name in zip(ride.rivals, ("stock", "wasp+e0g3b3", "bison+e3g0b0", "marlin"), strict=True):
        change_bike(ride.world, rival, bike_spec(name))
        assert astuple(ride[Bike, rival].handling) == pytest.approx(astuple(bike_of(name, handling).handling))
    ride.until(lambda: all(ride[Progress, rival].finish_time_s for rival in ride.rivals), 60)
    assert not ride.events(Crashed)


@pytest.mark.slow
@pytest.mark.parametrize(("handling", "winners"), [("arcade", 3), ("simulation", 2)])
def test_no_bike_is_fastest_on_every_track_and_the_stock_one_is_never_far_off(handling, winners):
    fastest = set()
    for track in roads.BUNDLED:
        runs = {bike: expert_run(track, bike, handling) for bike in BIKES}
        assert not any(run["crashes"] or run["recoveries"] for run in runs.values())
        times = {bike: run["lap_times_s"][-1] for bike, run in runs.items()}
        assert times["stock"] < 1.035 * min(times.values())
        fastest.add(min(times, key=times.get))
    assert len(fastest) >= winners


def test_a_replay_shows_each_rider_on_their_own_bike(tmp_path):
    setup = RaceSetup(roads.oval(), riders=2, bike_name="marlin+e1g0b2")
    world = (session := Session(setup)).world
    change_bike(world, world.query(Bike)[0][0], bike_spec("bison"))
    recorder = session.record()
    for _ in range(60):
        session.tick()
    write_replay(tmp_path / "mixed.replay", recorder.replay())
    shown = ReplayPlayer(read_replay(tmp_path / "mixed.replay")).world
    assert [bike.spec for _, bike in shown.query(Bike)] == [bike_spec("bison"), bike_spec("marlin+e1g0b2")]
