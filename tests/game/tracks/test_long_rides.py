"""Passes, sessions of many laps, tours that are too long, and models that are too small."""

import math

import numpy as np
import pytest

from game.base.errors import UserError
from game.session.headless.track_check import ride_to_check
from game.tracks.catalogue import load_track, preview
from game.tracks.roads.parts import TooLongError
from systems.rows import runs_of
from tests.game.tracks.test_repairs import Road
from tests.support import roads, surveys
from tests.support.surveys import driven, every, length_of

AWKWARD = [path for path in sorted((roads.REAL / "awkward").glob("*.*")) if path.suffix != ".md"]
NOT_THE_CONTROL = {"drifting-laps": (1898, 0), "loop-over-itself": (1061, 64), "hairpins": (1923, 135)}
FAULTS = [
    path for path in sorted((roads.SHARED / "faults").glob("*.*")) if path.suffix not in (".md", ".replay")
]


def climb(spots, grade=0.07):
    return np.linspace(0.0, grade * length_of(spots), len(spots))


@pytest.mark.parametrize(("step_m", "noise_m"), [(4, 0.0), (18, 0.0), (8, 1.5)])
def test_a_pass_keeps_its_length_and_every_hairpin(tmp_path, step_m, noise_m):
    pieces = [each for number in range(8) for each in ((22, 3.0 * (-1) ** number), (160, 0))]
    spots = every(driven([(150, 0), *pieces]), step_m)
    road = Road(
        tmp_path, spots + surveys.scatter(np.random.default_rng(1), len(spots), noise_m), climb(spots)
    )
    assert road.line.length_m == pytest.approx(length_of(spots), rel=0.03)
    turns = [
        road.bends[first:end].sum() * road.line.step_m for first, end in runs_of(np.abs(road.bends) > 1 / 40)
    ]
    assert sum(abs(turn) > 2.0 for turn in turns) == 8
    assert "Pushed the hairpins out" in road.report


def test_a_change_of_length_is_reported(tmp_path):
    road = Road(tmp_path, every(driven([(100, 1.5), (400, 0)]), 5))
    assert "% longer than the 499 m in the file" in road.report


@pytest.mark.parametrize("grade", [0.0, 0.06])
def test_a_road_that_loops_over_itself_gets_a_bridge(tmp_path, grade):
    spots = every(driven([(400, 0), (115, 1.5 * math.pi), (400, 0)]), 5)
    road = Road(tmp_path, spots, climb(spots, grade))
    assert road.line.length_m == pytest.approx(length_of(spots), rel=0.03) and len(road.crossings) == 1
    assert not ride_to_check(load_track(str(road.path))).mishaps_m


@pytest.mark.parametrize("count", [5, 70])
def test_a_session_with_pit_visits_spins_and_drift_gives_one_clean_lap(tmp_path, count):
    random = np.random.default_rng(count)
    lap = every(surveys.loop(random, 2400, wiggle=0.25), 6)[:-1]
    aside, share = 1j * np.exp(1j * np.angle(np.roll(lap, -1) - lap)), np.linspace(0, 1, len(lap))
    pit_lane = aside * 30 * np.sin(np.minimum(share * 6, 1) * math.pi) ** 2
    spin = 12 * (np.exp(1j * np.linspace(0, math.tau, 15)) - 1)
    kinds = [lap + pit_lane, np.insert(lap, 200, lap[200] + spin), lap, lap, lap]
    spots = np.concatenate([kinds[number % 5] for number in range(count)])
    road = Road(tmp_path, spots + np.linspace(0, 20, len(spots)))
    assert road.line.closed and road.line.length_m == pytest.approx(2400, rel=0.01)
    made = road.line.plan[::5] @ (1, -1j)
    strays_m = np.abs((made - made.mean())[:, None] - every(np.append(lap, lap[0]) - lap.mean(), 1)).min(
        axis=1
    )
    assert strays_m.max() < 6


def test_a_tour_is_refused_with_its_legs_and_a_part_of_it_imports(tmp_path):
    east = np.arange(0.0, 130_000.0, 100.0)
    tour = east + 80j * np.sin(east / 700)
    with pytest.raises(TooLongError, match=r"130,\d+ m long.*--part 0:33") as refusal:
        Road(tmp_path, tour)
    assert refusal.value.legs == [(0, 33e3), (33e3, 66e3), (66e3, 98e3), (98e3, 131e3)]
    assert Road(tmp_path, tour, part_m=(60e3, 62e3)).line.length_m == pytest.approx(2000, rel=0.03)
    assert "from 129.0 to 130.3 km" in Road(tmp_path, tour, part_m=(129e3, math.inf)).report
    with pytest.raises(UserError, match=r"ends at 130\.3 km"):
        Road(tmp_path, tour, part_m=(140e3, 150e3))


@pytest.mark.slow
@pytest.mark.parametrize("path", AWKWARD, ids=lambda path: path.name)
def test_each_shared_awkward_road_has_its_length_and_climb(path):
    length_m, climb_m = NOT_THE_CONTROL.get(path.stem, (1697, 39 * (path.stem != "garmin-route")))
    ribbon = load_track(str(path)).ribbon
    assert ribbon.length_m == pytest.approx(length_m, rel=0.03)
    assert np.ptp([station.y for station in ribbon.stations]) == pytest.approx(climb_m, rel=0.2, abs=0.5)


@pytest.mark.parametrize(
    "path", [each for each in FAULTS if each.stem != "thousands-xy"], ids=lambda path: path.name
)
def test_each_shared_fault_is_the_same_circuit(path):
    assert preview(str(path)).length_m == pytest.approx(1021, rel=0.01)
