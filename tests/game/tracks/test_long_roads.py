"""The short cuts that keep long roads quick give what looking at everything gives."""

import numpy as np
from pyglm import glm

from systems.render.pipeline.culling import Surroundings
from systems.render.pipeline.lens import Frustum
from systems.road import margins
from tests.support import roads


def test_boxes_find_the_rows_in_any_rectangle():
    random = np.random.default_rng(0)
    plan = random.normal(0, 3, (2000, 2)).cumsum(axis=0)
    for middle in plan[::97]:
        low, high = middle - random.uniform(0, 40, 2), middle + random.uniform(0, 40, 2)
        inside = np.flatnonzero(((plan >= low) & (plan <= high)).all(axis=1))
        assert margins.Boxes(plan).rows_within(low, high).tolist() == inside.tolist()


def test_boxes_find_the_rows_near_any_points():
    plan = np.random.default_rng(0).normal(0, 3, (2000, 2)).cumsum(axis=0)
    points = plan[::23] + 5.0
    near = np.linalg.norm(plan[:, None] - points, axis=2).min(axis=1) < 6.0
    assert margins.Boxes(plan).near(points, 6.0).tolist() == near.tolist()
    assert not len(margins.Boxes(plan[:0]).near(points, 6.0))


def test_gaps_to_the_road_are_the_same_as_from_every_row(monkeypatch):
    ribbon, points = (
        roads.straight().ribbon,
        np.random.default_rng(0).uniform((-60, -3000), (60, 400), (900, 2)),
    )
    gaps = margins.gaps_to_road(ribbon, points, 20.0)
    monkeypatch.setattr(margins.Boxes, "rows_within", lambda *_: np.arange(len(ribbon.centre)))
    assert np.allclose(gaps, margins.gaps_to_road(ribbon, points, 20.0))


def test_surroundings_miss_nothing_in_view():
    random = np.random.default_rng(0)
    centres, radii = (
        random.uniform((-2000, 0, -2000), (2000, 50, 2000), (3000, 3)),
        random.uniform(1, 90, 3000),
    )
    surroundings = Surroundings(centres, radii, 500.0)
    for eye in centres[:40].tolist():
        view = Frustum(glm.dvec3(*eye), glm.dmat4(glm.perspective(1.5, 1.8, 0.2, 9000)), casting=False)
        seen, distances = view.look_at(centres, radii)
        assert (
            surroundings.in_view(view)[0].tolist()
            == np.flatnonzero(seen & (distances - radii < 500)).tolist()
        )
