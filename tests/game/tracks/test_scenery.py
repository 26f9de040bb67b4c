from itertools import pairwise

import numpy as np
import pytest
from pyglm.glm import dvec3

from components.theme import LandmarkKinds, Theme
from game.base import tuning
from systems.road.ribbon import points_across
from systems.road.solids import first_blocked
from tests.support import roads
from tests.support.roads import OVAL_TOML

PLACES = [*roads.BUNDLED, *(str(path) for path in roads.REAL_CIRCUITS if path.stem == "Suzuka")]


@pytest.mark.parametrize("name", PLACES)
@pytest.mark.slow
def test_nothing_solid_stands_on_the_road(name):
    track = roads.named(name)
    left, right = track.ribbon.road.T
    for lateral in -left, 0 * left, right:
        line = points_across(track.ribbon, lateral)[4:-4:3] + np.array([0.0, 0.6, 0.0])
        assert not [a for a, b in pairwise(line) if first_blocked(track, dvec3(a), dvec3(b), 0.3) is not None]


@pytest.mark.parametrize("name", PLACES)
def test_nothing_grows_through_the_road(name):
    track = roads.named(name)
    spots = np.vstack([patch.instances[:, :3] for patch in track.patches])
    rows = slice(4, -4, 4)  # things do grow beyond a stage's ends
    for centre, widths in zip(track.ribbon.centre[rows], track.ribbon.road[rows], strict=True):
        near = spots[np.abs(spots[:, 0] - centre[0]) < widths.min()] - centre
        assert not ((np.hypot(near[:, 0], near[:, 2]) < widths.min()) & (np.abs(near[:, 1]) < 3.0)).any()


@pytest.mark.parametrize("name", roads.BUNDLED)
def test_every_500_m_has_a_landmark_or_a_bridge(name):
    ribbon = roads.named(name).ribbon
    marked = ribbon.bridge.copy()
    for landmark in roads.named(name).landmarks:
        marked[landmark.rows] = True
    marks_m = ribbon.start_m + np.flatnonzero(marked) * ribbon.step_m
    assert np.diff([0.0, *marks_m, ribbon.length_m]).max() <= 500.0


@pytest.mark.parametrize("theme", tuning.names("themes"))
def test_any_theme_dresses_any_track_with_its_own_landmarks(tmp_path, theme):
    path = tmp_path / "long.toml"
    path.write_text(OVAL_TOML.replace("y = 200", "y = 600").replace('name = "Oval"', f'theme = "{theme}"'))
    track = roads.named(str(path))
    first, *others = (landmark.model for landmark in track.landmarks if landmark.model != "garages")
    assert first == tuning.load("landmarks", LandmarkKinds).at_start
    assert others
    assert set(others) <= set(tuning.load(f"themes/{theme}", Theme).works.landmarks)
    assert track.patches


def test_a_landmark_is_solid():
    track = roads.named("summit")
    chapel = next(each.place for each in track.landmarks if each.model == "chapel") + dvec3(0, 3, 0)
    assert first_blocked(track, chapel + dvec3(14, 0, 0), chapel, 0.1) is not None
    assert first_blocked(track, chapel + dvec3(14, 60, 0), chapel + dvec3(0, 60, 0), 0.1) is None
