import numpy as np
import pytest
from pyglm import glm

from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from game.tracks.catalogue import load_track, preview
from tests.support import roads

TRACKS = [pytest.param(name, marks=() if name == "city" else pytest.mark.slow) for name in roads.BUNDLED]


@pytest.mark.parametrize("name", TRACKS)
def test_a_track_in_reverse_is_the_same_place_ridden_the_other_way(name):
    forward, back = roads.named(name), roads.named(name, reverse=True)
    assert (back.id, back.revision) == (f"{name}-reverse", preview(name, reverse=True).revision)
    assert back.revision != forward.revision
    for row in range(150, len(back.ribbon.centre) - 150, 37):
        same = np.linalg.norm(forward.ribbon.centre - back.ribbon.centre[row], axis=1).argmin()
        assert back.ribbon.centre[row] == pytest.approx(forward.ribbon.centre[same])
        assert back.ribbon.ahead[row] == pytest.approx(-forward.ribbon.ahead[same])
        assert back.ribbon.bank[row] == pytest.approx(-forward.ribbon.bank[same])
    # The pit lane follows the start line, whichever way that faces.
    landmarks = ([each for each in track.landmarks if each.model != "garages"] for track in (forward, back))
    for one, other in zip(*landmarks, strict=True):
        assert one.model == other.model
        end = one.rows.stop - 1 if one.kind.is_stretch else one.rows.start
        assert back.ribbon.centre[other.rows.start] == pytest.approx(forward.ribbon.centre[end])
        assert other.side == -one.side
        if one.kind.layout == "plot":
            assert glm.distance(one.place, other.place) < 14
    if forward.sea is not None:
        assert back.sea.towards == pytest.approx(forward.sea.towards, abs=0.03)
    zero = round(-back.ribbon.start_m / back.ribbon.step_m)
    assert np.abs(back.ribbon.curvature[zero : zero + 22]).max() < 1 / 400


@pytest.mark.parametrize("kind", ["circuit", "stage"])
def test_the_grid_moves_to_a_straight_where_the_old_one_would_be_in_a_bend(tmp_path, kind):
    corners = [
        (0, 0),
        (0, 90),
        (400, 90),
        (400, -200),
        (150, -200),
        (150, -230) if kind == "stage" else (0, -200),
    ]
    points = ", ".join(f"{{ x = {x}, y = {y}, radius = 28 }}" for x, y in corners)
    (tmp_path / "a.toml").write_text(f'format = 1\nkind = "{kind}"\nreverse = true\npoints = [{points}]')
    ribbon = load_track(str(tmp_path / "a.toml")).ribbon
    zero = round(-ribbon.start_m / ribbon.step_m)
    assert np.abs(ribbon.curvature[zero : zero + 17]).max() < 1 / 400
    assert np.linalg.norm(np.diff(ribbon.centre, axis=0), axis=1) == pytest.approx(ribbon.step_m, abs=0.01)
    assert ribbon.curvature.sum() < 0


@pytest.mark.slow
@pytest.mark.parametrize("name", roads.BUNDLED)
def test_rivals_finish_a_bundled_track_in_reverse_cleanly(name):
    report = simulate(RaceSetup(roads.named(name, reverse=True), laps=1, difficulty="expert", combat=False))
    assert report["outcome"] == "finished"
    assert sum(rider["crashes"] + rider["recoveries"] for rider in report["riders"]) == 0
