import ctypes
import gc
import sys
from dataclasses import replace
from unittest import mock

import numpy as np
import pygame
import pytest

from components.theme import LandmarkKinds, Theme
from components.view import ViewRules
from game.base import tuning
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from game.race.setup import RaceSetup
from systems.render.models.catalogue import PLOTS, SCENERY, SPANS
from systems.render.scene import Scene
from tests.support import roads
from tests.support.desktop import needing_gl
from tests.support.ride import Ride


def test_every_name_in_the_data_has_a_model():
    themes = [tuning.load(f"themes/{name}", Theme) for name in tuning.names("themes")]
    kinds = set(tuning.load("landmarks", LandmarkKinds).kinds)
    assert {model for theme in themes for kind in theme.scatter for model in kind.models} == set(SCENERY)
    assert {model for theme in themes for model in theme.works.landmarks} <= kinds
    assert kinds == {*PLOTS, *SPANS, "lake"}


def test_every_preset_shows_the_same_world():
    pictures = []
    with needing_gl(headless_gpu()) as gpu:
        for quality in tuning.load("view", ViewRules).qualities:
            studio, ride = Studio(gpu, (160, 90), quality), Ride(roads.oval()).put(20, kmh=60)
            studio.show(ride.session)
            pictures.append(pygame.surfarray.array3d(studio.picture()).ravel())
        assert gpu.context.error == "GL_NO_ERROR"
    assert np.corrcoef(pictures).min() > 0.8


@pytest.mark.parametrize("is_loading", [False, True], ids=["in mid-race", "behind a loading screen"])
@pytest.mark.slow
def test_preparing_a_track_gives_up_the_scene_only_when_it_is_out_of_sight(is_loading):
    with needing_gl(headless_gpu()) as gpu:
        studio, ride = Studio(gpu, (64, 64), "low"), Ride(roads.oval())
        studio.show(ride.session)
        before = pygame.image.tobytes(studio.picture(), "RGB")
        if is_loading:
            studio.renderer.target.blank()
        studio.renderer.prepare(RaceSetup(replace(roads.oval())))
        with mock.patch("game.desktop.renderer.Scene", wraps=Scene) as built:
            assert pygame.image.tobytes(studio.picture(), "RGB") == before
        assert built.call_count == is_loading


def gl_objects():
    """As the driver counts them."""
    find = ctypes.CDLL("libEGL.so.1").eglGetProcAddress
    find.restype = ctypes.CFUNCTYPE(ctypes.c_ubyte, ctypes.c_uint)
    kinds = (b"Buffer", b"Texture", b"VertexArray", b"Framebuffer", b"Renderbuffer", b"Program")
    return tuple(sum(map(find(b"glIs" + kind), range(1, 4000))) for kind in kinds)


@pytest.mark.skipif(sys.platform != "linux", reason="asks the driver through EGL")
@pytest.mark.parametrize("races", [3, 10])
@pytest.mark.slow
def test_races_in_a_row_leak_no_gl_objects(races):
    with needing_gl(headless_gpu()) as gpu:
        studio, counts = Studio(gpu, (64, 64), "medium"), []
        for _ in range(races):
            ride = Ride(replace(roads.oval()))  # another track, as far as the view can tell
            studio.show(ride.session)
            gc.collect()
            studio.picture()
            counts.append(gl_objects())
        assert counts[0][0] > 10
        assert len(set(counts[1:])) == 1
