"""Any bike, theme or model that a mod is allowed is one that the game can run and draw."""

import math
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.art import Art
from components.specs import BikeSpec
from components.theme import Theme
from game.base import tuning
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from game.mods.registration import LOOK_TABLES
from systems.render.props import mesh_of
from tests.support import roads
from tests.support.modding import ModRide


def leaves(table, path=()):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from leaves(value, (*path, key))
        elif not isinstance(value, str | bool | None) and not key.endswith("_ticks"):
            yield (*path, key), value


def scaled(path, value, factor):
    figure = [type(each)(each * factor) for each in value] if isinstance(value, tuple) else value * factor
    for key in reversed(path):
        figure = {key: figure}
    return figure


BIKE = list(leaves(asdict(tuning.load("bikes/stock", BikeSpec))))
LOOK = [leaf for leaf in leaves(asdict(tuning.load("themes/forest", Theme))) if leaf[0][0] in LOOK_TABLES]
FACTORS = (-1, 0, 0.051, 19.9)


def ride_on(folder, leaf, factor, seconds):
    code = f"def register(app): app.add_bike('odd', {scaled(*leaf, factor)})"
    ride = ModRide(folder, code, track=roads.oval(), rivals=1, bike_name="odd").put(200, kmh=100)
    ride.command(throttle=1.0, steer=0.4, boost=True).run(seconds).command(brake=1.0, rear_brake=True)
    assert all(math.isfinite(ride.run(seconds).speed(bike)) for bike in (ride.bike, *ride.rivals))
    assert all(leaf[0][-1] in failure.message for failure in ride.mods.failures)


@settings(max_examples=10)
@given(st.sampled_from(BIKE), st.sampled_from(FACTORS))
def test_a_bike_is_refused_or_can_be_ridden(tmp_path, leaf, factor):
    ride_on(tmp_path, leaf, factor, 0.1)


@pytest.mark.slow
@pytest.mark.parametrize("leaf", BIKE, ids=lambda leaf: ".".join(leaf[0]))
def test_every_figure_of_a_bike_at_its_limits(tmp_path, leaf):
    for factor in FACTORS:
        ride_on(tmp_path, leaf, factor, 1.0)


@pytest.mark.slow
def test_every_figure_of_a_look_at_its_limits(tmp_path):
    ride = ModRide(tmp_path, "def register(app): pass", track=roads.oval())
    with headless_gpu() as gpu:
        studio = Studio(gpu, (64, 64), "low")
        studio.show(ride.session)
        for path, value in LOOK:
            for factor in () if path[-1] in ("ground", "rock") else (-1, 0, 90 / 17):
                figures = scaled(path, value, factor)
                ride.edit(f"def register(app): app.add_theme('t', {figures}); app.use_theme('t')")
                studio.picture()
                assert all(path[-1] in failure.message for failure in ride.mods.failures)


NUMBERS = st.sampled_from([0, 1e-300, 1e-3, -1, 1, 2.5, 1e9])
TRIPLES = st.tuples(NUMBERS, NUMBERS, NUMBERS)
PARTS = st.one_of(
    st.builds("Box({}, {})".format, TRIPLES, TRIPLES),
    st.builds("Ball({}, {}, mirrored=True)".format, TRIPLES, TRIPLES),
    st.builds("Rod({}, {}, {}, {})".format, TRIPLES, TRIPLES, NUMBERS, NUMBERS),
    st.builds("Hull([(0, *{}), (1, *{})], {}, {})".format, TRIPLES, TRIPLES, NUMBERS, NUMBERS),
)


@settings(max_examples=50)
@given(PARTS)
def test_a_model_is_refused_or_can_be_built(tmp_path, part):
    ride = ModRide(tmp_path, f"def register(app): app.add_model('m', [{part}])")
    if ride.mods.failures:
        assert part.partition("(")[0] in ride.failure.message
    else:
        vertices = mesh_of(ride.world.single(Art).models["m"]).vertices()
        assert len(vertices) and np.isfinite(vertices).all()


def test_the_games_own_bikes_and_themes_are_within_the_limits(tmp_path):
    copies = [
        f"app.add_{kind}('copy', {{}}, based_on={name!r})"
        for kind in ("bike", "theme")
        for name in tuning.names(f"{kind}s")
        if not tuning.is_offered(f"{kind}s/{name}")
    ]
    assert ModRide(tmp_path, f"def register(app): {'; '.join(copies)}").mods.failures == []
