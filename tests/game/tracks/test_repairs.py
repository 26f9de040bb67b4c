"""Making real data raceable while keeping its shape."""

import json
import math
from itertools import pairwise

import numpy as np
import pytest
from gpxpy.geo import haversine_distance
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base import tuning
from game.base.errors import UserError
from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from game.session.headless.track_check import ride_to_check
from game.tracks.catalogue import load_track, preview
from game.tracks.layout.centreline import trace
from game.tracks.layout.crossings import find_crossings, room_beside
from game.tracks.plan import Building
from game.tracks.roads.figures import ImportOptions
from game.tracks.roads.importing import import_road
from systems.arrays import curvature
from tests.support import roads, surveys
from tests.support.surveys import driven, every, length_of

BOX = np.array([0, 600, 600 + 300j, 300j, 0])
STADIUM = driven([(300, 0), (60 * math.pi, math.pi)] * 2)
OUTLINES = sorted((roads.REAL / "geojson").glob("*.geojson"))
slow = pytest.mark.slow


class Road:
    def __init__(self, folder, spots, heights=None, **options):
        self.path = folder / "road.gpx"
        self.path.write_text(surveys.gpx(spots, heights))
        imported = import_road(self.path, ImportOptions(**options))
        self.report, self.line = (
            "\n".join(imported.notes),
            trace(imported.plan, tuning.load("building", Building)),
        )
        self.bends = curvature(self.line.plan, self.line.closed)
        self.crossings = find_crossings(self.line)
        self.least_room_m = room_beside(self.line, self.crossings).min()


@pytest.fixture
def made(tmp_path):
    return lambda *arguments, **options: Road(tmp_path, *arguments, **options)


def test_a_sparse_outline_keeps_its_straights_straight_and_its_length(made):
    road = made(BOX)
    assert np.ptp(road.line.plan, axis=0) == pytest.approx([600, 300], abs=2.5)
    assert np.mean(np.abs(road.bends) < 1 / 2000) > 0.8
    assert road.line.length_m == pytest.approx(1800, rel=0.02)
    assert np.abs(road.bends).max() < 1 / 10


@pytest.mark.parametrize(
    ("spots", "kind", "closed"),
    [
        (BOX[:-1], None, True),
        (BOX[:3], None, False),
        (every(STADIUM[:-40], 10), None, True),
        (every(STADIUM[:-150], 10), None, False),
        (every(STADIUM[:-150], 10), "circuit", True),
        (every(STADIUM, 10), "stage", False),
    ],
    ids=range(6),
)
def test_a_circuit_is_told_from_a_stage(made, spots, kind, closed):
    assert made(spots, kind=kind).line.closed == closed


@pytest.mark.parametrize("laps", [1.1, 1.6, 5.0])
def test_one_lap_is_taken_from_several(made, laps):
    spots = every(np.tile(STADIUM, 5)[: round(laps * len(STADIUM))], 12)
    road = made(spots + surveys.scatter(np.random.default_rng(1), len(spots), 1.0))
    assert (road.line.closed, road.line.length_m) == (True, pytest.approx(length_of(STADIUM), rel=0.01))
    assert "Took one lap" in road.report


def test_spikes_stops_and_noise_leave_no_trace(made):
    random = np.random.default_rng(2)
    spots = every(STADIUM, 8)
    spots += surveys.scatter(random, len(spots), 2.0)
    spots[[20, 70, 71]] += 90j, 400, 410
    spots = np.insert(spots, 90, spots[90] + surveys.scatter(random, 60, 2.0))
    road = made(np.append(spots[0] + 9e5, np.repeat(spots, 2)))
    assert road.line.length_m == pytest.approx(length_of(STADIUM), rel=0.015)
    assert np.abs(road.bends).max() < 1 / 35
    assert "Dropped 4 points" in road.report


@pytest.mark.parametrize("row", [20, 39, 41])
def test_a_spike_is_dropped_in_a_hairpin_or_with_a_stop_beside_it(made, row):
    random = np.random.default_rng(5)
    spots = every(driven([(400, 0), (15 * math.pi, math.pi), (200, 0), (60, -1.5), (200, 0)]), 10)
    spots = np.insert(spots, 21, spots[21] + surveys.scatter(random, 30, 0.4))
    spots[row + 30 * (row > 20)] += 300 - 200j
    assert made(spots).line.length_m == pytest.approx(907, rel=0.02)


def test_a_crawl_whose_noise_swamps_its_steps_keeps_its_true_length(made):
    spots = every(STADIUM, 0.2)
    road = made(spots + surveys.scatter(np.random.default_rng(6), len(spots), 1.0))
    assert road.line.length_m == pytest.approx(length_of(STADIUM), rel=0.015)


def test_a_short_dead_end_is_cut_out(made):
    road = made(np.insert(BOX, 1, [300, 300 - 50j, 302]))
    assert np.ptp(road.line.plan[:, 1]) < 305
    assert "1 short detour" in road.report


def test_noisy_height_is_smoothed_and_a_cliff_becomes_a_climb(made):
    spots = np.linspace(0, 1500 + 0j, 151)
    road = made(spots, np.where(spots.real > 750, 60, 0) + np.random.default_rng(3).normal(0, 4, 151))
    grades = np.diff(road.line.height) / road.line.step_m
    assert np.abs(grades).max() < 0.125
    assert np.abs(np.diff(grades)).max() / road.line.step_m < 1 / 370, "no crest that throws a bike"
    assert np.ptp(road.line.height) == pytest.approx(60, abs=9)


@pytest.mark.parametrize("width_m", [8, 12, 24])
def test_a_hairpin_is_opened_where_it_is_and_its_legs_are_parted(made, width_m):
    spots = driven([(400, 0), (4 * math.pi, math.pi), (300, 0), (60, -1.5), (200, 0)])
    road = made(every(spots, 3), width_m=width_m)
    assert road.least_room_m > width_m / 2 + 2
    finish = road.line.plan[round((road.line.length_m - road.line.start_m) / road.line.step_m)]
    assert road.line.plan[:, 0].max() - finish[0] == pytest.approx(
        404 - spots[-1].real, abs=2 * max(width_m, 12)
    )
    assert "Opened 1 tight bend" in road.report


def test_a_road_ridden_there_and_back_gets_two_carriageways_and_no_bridges(made):
    out = every(driven([(300, 0), (100, 1.2), (300, 0)]), 10)
    spots = np.append(out, out[::-1])
    road = made(spots + surveys.scatter(np.random.default_rng(4), len(spots), 2.0))
    assert (road.line.closed, road.crossings) == (True, [])
    assert road.least_room_m > 8
    assert road.line.length_m == pytest.approx(1400, rel=0.1)


@pytest.mark.parametrize("plumpness", [0.08, 0.5])
def test_a_crossing_is_bridged_however_shallow(made, plumpness):
    turns = np.linspace(0, math.tau, 200)
    road = made(400 * (np.sin(turns) + 1j * plumpness * np.sin(2 * turns)))
    [(lower, upper)] = road.crossings
    assert abs(road.line.height[upper] - road.line.height[lower]) > 7.3
    assert min(lower, upper) * road.line.step_m > 90, "clear of the grid"


def test_bends_are_banked_into_the_turn(made):
    road = made(every(STADIUM, 10))
    assert road.line.bank[road.bends < -1 / 65].min() > math.tan(math.radians(3)), "the right side is higher"
    assert abs(road.line.bank[20]) < 0.01


@pytest.mark.parametrize(
    "spots", [np.roll(STADIUM, -380), 250 * np.exp(1j * np.linspace(0, math.tau, 1500))], ids=range(2)
)
def test_the_grid_is_on_a_straight(made, spots):
    assert np.abs(made(every(spots, 10)).bends[:45]).max() < 1 / 350


def test_the_straights_at_the_ends_of_a_stage_keep_off_the_road(made):
    spiral = driven(
        [(60, 0), *[(40, math.pi / 2), (120, 0)] * 2, *[(40, math.pi / 2), (330, 0)] * 2, (90, -1), (300, 0)]
    )
    road = made(every(spiral, 10))
    assert (road.line.closed, road.crossings) == (False, [])
    assert "The start was" in road.report


def test_a_centre_line_with_widths_that_cannot_be_ridden_is_reshaped_and_stays_flat(tmp_path):
    path = tmp_path / "box.csv"
    path.write_text("\n".join(["x,y,right,left", *(f"{spot.real},{spot.imag},4,6" for spot in BOX)]))
    imported = import_road(path)
    assert "Reshaped it" in imported.notes[0]
    assert {(each.half_widths, each.height, each.bank_deg) for each in imported.plan.points} == {
        ((6, 4), None, 0)
    }
    assert preview(str(path)).length_m == pytest.approx(1800, rel=0.02)


def accepted(folder, kind, seed):
    path = folder / f"{kind}-{seed}.gpx"
    path.write_text(surveys.gpx(*surveys.road_like(kind, seed)))
    try:
        return preview(str(path))
    except UserError:
        return None


def test_a_scribble_is_refused_at_its_place(made):
    with pytest.raises(UserError, match=r"point \d+: the line is too tangled"):
        made(surveys.scatter(np.random.default_rng(7), 14, 25))


@pytest.mark.parametrize("seeds", [2, pytest.param(100, marks=slow)])
@pytest.mark.slow
def test_nearly_all_road_like_lines_are_accepted(tmp_path, seeds):
    assert (
        np.mean([bool(accepted(tmp_path, kind, seed)) for kind in surveys.KINDS for seed in range(seeds)])
        >= 0.95
    )


@pytest.mark.parametrize("seeds", [(0, 1, 39), pytest.param(range(200), marks=slow)], ids=["few", "many"])
@pytest.mark.parametrize("kind", ["outline", "street"])
def test_any_outline_keeps_its_length(tmp_path, kind, seeds):
    for seed in seeds:
        wanted_m = length_of(surveys.road_like(kind, seed)[0])
        assert accepted(tmp_path, kind, seed).length_m == pytest.approx(wanted_m, rel=0.03)


def recoveries_in_a_race(path):
    report = simulate(RaceSetup(load_track(str(path)), laps=1))
    assert report["outcome"] == "finished"
    return sum(rider["recoveries"] for rider in report["riders"])


@slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", surveys.KINDS)
def test_eight_riders_finish_a_road_like_line(tmp_path, kind, seed):
    (tmp_path / "road.gpx").write_text(surveys.gpx(*surveys.road_like(kind, seed)))
    assert recoveries_in_a_race(tmp_path / "road.gpx") <= 2


@pytest.mark.parametrize("examples", [6, pytest.param(150, marks=slow)])
@pytest.mark.slow
def test_any_line_is_a_track_that_can_be_finished_or_gets_a_refusal(tmp_path, examples):
    metres = st.integers(-150, 150)

    @settings(max_examples=examples)
    @given(st.lists(st.tuples(metres, metres, metres), min_size=3, max_size=10, unique=True), st.booleans())
    def check(points, comes_back):
        path = tmp_path / "any.csv"
        path.write_text("\n".join(["x,y,z", *(f"{x},{y},{z}" for x, y, z in points + points[:comes_back])]))
        try:
            outcome = ride_to_check(load_track(str(path))).time_s is not None
        except UserError as error:
            outcome = "any.csv" in str(error)
        assert outcome

    check()


@roads.needs_real_roads
@pytest.mark.parametrize("path", OUTLINES, ids=lambda path: path.stem)
def test_a_real_outline_keeps_its_length(path):
    corners = json.loads(path.read_text())["features"][0]["geometry"]["coordinates"]
    wanted_m = sum(haversine_distance(*a[::-1], *b[::-1]) for a, b in pairwise(corners))
    assert (preview(str(path)).closed, preview(str(path)).length_m) == (
        True,
        pytest.approx(wanted_m, rel=0.03),
    )


@slow
@roads.needs_real_roads
@pytest.mark.parametrize(
    "path",
    [
        *OUTLINES,
        *(
            roads.REAL / f"gpx/{name}.gpx"
            for name in ("around-visnjan-with-car", "route", "cerknicko-jezero")
        ),
    ],
    ids=lambda path: path.stem,
)
def test_eight_riders_finish_a_real_road(path):
    assert recoveries_in_a_race(path) <= 2


@roads.needs_real_roads
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("first_and_last_elevation", "100 km"),
        ("track-with-empty-segment", "85 m long"),
        ("unicode_with_bom", "only 1 waypoint"),
    ],
)
def test_an_unusable_recording_is_refused_with_the_true_reason(name, cause):
    with pytest.raises(UserError, match=cause):
        preview(str(roads.REAL / f"gpx/{name}.gpx"))
