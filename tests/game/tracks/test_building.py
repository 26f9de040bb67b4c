import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.bike import Footing
from components.events import Crashed, Recovered, SceneryContact
from components.race import Progress
from components.theme import Theme
from components.track import Solid, Surface
from game.base import tuning
from game.tracks.build import build_track
from game.tracks.catalogue import load_track
from game.tracks.land.scatter import any_on_road
from game.tracks.plan import LayoutError
from systems.render.models import land, trackside
from systems.road.ground import ground_under, terrain_under
from systems.road.ribbon import frame_at, project, road_position
from tests.proving_ground.world_fixtures import surface_errors
from tests.support import roads
from tests.support.ride import Ride


def test_corners_have_their_radius_and_straights_stay_straight():
    ribbon = roads.oval().ribbon
    assert ribbon.length_m == pytest.approx(2 * (240 + 60) + math.tau * 30, abs=1)
    assert ribbon.curvature.max() == pytest.approx(1 / 30, rel=0.02)
    assert np.abs(ribbon.centre[:90, 0]).max() < 1e-6


def test_a_positive_bank_lowers_the_right_side():
    ribbon = roads.ring(100.0, bank_deg=10.0).ribbon
    left, right = (frame_at(ribbon, road_position(ribbon, 50, lateral))[0].y for lateral in (-5, 5))
    assert left - right == pytest.approx(10 * math.tan(math.radians(10)))


def test_a_fast_bend_has_run_off_on_its_outside():
    ribbon = roads.ring(120.0).ribbon
    assert (ribbon.verge - ribbon.road)[200] == pytest.approx([16.4, 3.4], abs=0.1)


@pytest.mark.parametrize("name", roads.BUNDLED)
def test_a_bundled_track_is_a_place_to_race(name):
    track = roads.named(name)
    widths = track.ribbon.road.sum(axis=1)
    assert 11.99 <= widths.min() <= widths.max() <= 16.01
    assert np.ptp(track.ribbon.centre[:, 1]) > 15
    assert np.abs(track.ribbon.bank).max() > 0.05
    slow = np.array(Ride(track).setup.route.line_mps[:-60]) < 50
    assert np.count_nonzero(slow[1:] & ~slow[:-1]) >= 3, "bends that need the brake"
    assert (track.pit is not None) == track.ribbon.closed


@pytest.mark.parametrize("name", ["blackpine", "desert"])
def test_a_crest_gives_air_and_a_safe_landing(name):
    ride = Ride(roads.named(name), bikes=0, rivals=1).put(1550, kmh=120)
    assert max(ride[Footing].airborne_ticks for _ in ride.ticks(9)) > 40
    assert not ride.events(Crashed)


@pytest.mark.parametrize("name", roads.BUNDLED)
def test_gates_are_close_together_and_the_finish_is_where_it_is_painted(name):
    track = roads.named(name)
    gates, ribbon = track.gates, track.ribbon
    assert len(gates) >= 24
    assert gates[0].distance_m == pytest.approx(40)
    assert max(math.dist(a.centre, b.centre) for a, b in pairwise(gates)) <= 45
    for gate in gates[0], gates[0 if ribbon.closed else -1]:
        along = (trackside.finish_line(ribbon, gate).positions - np.array(gate.centre)) @ np.array(gate.ahead)
        assert along.min() == pytest.approx(-along.max(), abs=0.02)


def test_a_road_that_crosses_itself_gets_a_bridge_that_can_be_ridden_over_and_under():
    track = roads.figure_of_eight()
    ribbon = track.ribbon
    at_crossing = np.hypot(ribbon.centre[:, 0], ribbon.centre[:, 2]) < 2
    assert set(ribbon.centre[at_crossing, 1].round(1)) == {0, 7.5}
    assert np.abs(ribbon.grade).max() < 0.06
    ride = Ride(track, bikes=0, rivals=1, laps=1)
    ride.until(lambda: ride[Progress].finish_time_s, 60)
    assert not ride.events(SceneryContact) + ride.events(Recovered)


def test_a_road_that_runs_into_itself_is_refused():
    spots = [(0, 0), (0, 200), (0, 400), (40, 460), (80, 400), (2, 250), (2, 150), (80, 0), (40, -60)]
    with pytest.raises(LayoutError, match="itself"):
        build_track("pinched", roads.plan_of(spots, closed=True))


def test_barriers_stand_between_neighbouring_stretches_even_when_none_are_asked_for():
    spots = [(0, 0), (0, 300), (40, 300), (40, -60), (0, -60)]
    track = build_track("narrow", roads.plan_of(spots, True, radius=20.0, barriers=(False, False)))
    across = np.concatenate(track.barriers)[:, 0]
    assert 7 < across.min() < across.max() < 33


@pytest.mark.parametrize(("radius_m", "is_in_the_way"), [(1.0, False), (40.0, True)])
def test_rivals_are_warned_only_of_scenery_that_reaches_the_road(oval_file, radius_m, is_in_the_way):
    ribbon = load_track(str(oval_file)).ribbon
    place = frame_at(ribbon, road_position(ribbon, 50.0, 30.0))[0].xz
    assert any_on_road(ribbon, [Solid(place, place, radius_m, 0.0, 2.0)]) == is_in_the_way


def test_the_terrain_that_is_drawn_is_the_terrain_that_is_ridden():
    track = roads.named("summit")
    mesh, *_ = land.terrain_tiles(track, tuning.load("themes/alpine", Theme))
    for x, y, z in mesh.positions[mesh.triangles[::97]].mean(axis=1).tolist():
        assert terrain_under(track.terrain, x, z)[0] == pytest.approx(y, abs=1e-6)
    for (i, j), tile in track.terrain.heights.items():
        if (i + 1, j) in track.terrain.heights:
            assert np.abs(tile[-1] - track.terrain.heights[i + 1, j][0]).max() < 1e-6, "a crack between tiles"


@given(st.sampled_from(["city", "summit"]), st.floats(0, 3000), st.floats(-5.5, 5.5), st.integers(-4, 4))
def test_projection_finds_any_point_on_the_road_from_nearby(name, distance_m, lateral_m, stations_off):
    track = roads.named(name)
    at = road_position(track.ribbon, distance_m, lateral_m)
    point = frame_at(track.ribbon, at)[0]
    hint = (at.station + stations_off) % (len(track.ribbon.stations) - 1)
    station, fraction, lateral = project(track.ribbon, point.x, point.z, hint)
    assert lateral == pytest.approx(lateral_m, abs=0.05)
    assert math.remainder(
        station + fraction - at.station - at.fraction, len(track.ribbon.stations) - 1
    ) == pytest.approx(0, abs=0.02)
    assert ground_under(track, point, hint)[2] is Surface.ROAD


@settings(max_examples=8)
@given(st.lists(st.tuples(st.floats(110, 220), st.floats(0, 18), st.floats(-10, 10)), min_size=6, max_size=9))
def test_any_reasonable_circuit_is_one_surface(tmp_path_factory, spokes):
    path = tmp_path_factory.getbasetemp() / "spokes.toml"
    turn = math.tau / len(spokes)
    rows = (
        f"{{ x = {r * math.cos(n * turn)}, y = {r * math.sin(n * turn)}, height = {h}, bank = {b} }}"
        for n, (r, h, b) in enumerate(spokes)
    )
    path.write_text(f"format = 1\npoints = [{', '.join(rows)}]")
    apart_m, skew, poking, illegal = surface_errors(load_track(str(path)))
    assert (apart_m < 0.05, skew < 1e-9, poking, illegal) == (True, True, 0, 0)


@roads.needs_real_roads
def test_a_surveyed_circuit_keeps_its_shape_and_widths_and_stays_flat():
    path = roads.REAL / "circuits/Monza.csv"
    ribbon, station = load_track(str(path)).ribbon, 0
    assert not ribbon.centre[:, 1].any()
    for x, y, right, left in np.loadtxt(path, delimiter=",").tolist():
        station, _, lateral = project(ribbon, x, -y, station)
        assert abs(lateral) < 0.2
        assert ribbon.road[station] == pytest.approx([left, right], abs=0.25)
