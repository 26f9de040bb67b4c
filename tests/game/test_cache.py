import os
from dataclasses import replace

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base import cache
from game.base.cache import cached
from game.desktop import renderer
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from tests.support import roads
from tests.support.desktop import needing_gl
from tests.support.ride import Ride

HEIGHTS = np.arange(200.0)


class Maker:
    def __init__(self):
        self.calls = 0

    def __call__(self):
        self.calls += 1
        return {"heights": HEIGHTS}


def test_arrays_are_made_once_for_each_input():
    make = Maker()
    for inputs in 1, 1, HEIGHTS, HEIGHTS.copy(), HEIGHTS[::-1], HEIGHTS.reshape(2, -1), slice(1, 2):
        assert np.array_equal(cached("test", inputs, make)["heights"], HEIGHTS)
    assert make.calls == 5


@settings(max_examples=150)
@given(st.integers(0, 1900), st.integers(1, 255), st.booleans())
def test_a_file_that_is_cut_short_or_spoilt_is_made_again(home, place, flips, is_cut):
    cached("test", 0, Maker())
    [path] = (home / "cache").iterdir()
    whole = path.read_bytes()
    spoilt = bytearray(whole)
    spoilt[place % len(whole)] ^= flips
    path.write_bytes(whole[:place] if is_cut else spoilt)
    assert np.array_equal(cached("test", 0, Maker())["heights"], HEIGHTS)
    path.write_bytes(whole)


@pytest.mark.parametrize("inputs", [2**70, "\udce9"], ids=["a vast seed", "a name that is no text"])
def test_inputs_that_cannot_be_named_are_never_kept(home, inputs):
    assert cached("test", inputs, Maker())["heights"] is HEIGHTS
    assert not home.exists()


def test_a_folder_that_cannot_be_written_only_costs_time(home):
    home.write_text("a file is in its place")
    assert cached("test", 0, Maker())["heights"] is HEIGHTS


def test_the_longest_unused_is_dropped_and_nothing_else_in_the_folder(home, monkeypatch):
    monkeypatch.setattr(cache, "MOST_MB", 4500 / 2**20)
    for name in "used", "unused":
        cached(name, 0, Maker())
    (home / "cache/medals-0.json").write_text("{}")
    for path in (home / "cache").iterdir():
        os.utime(path, (0, 0))
    for name in "used", "new":
        cached(name, 0, Maker())
    assert {path.name.partition("-")[0] for path in (home / "cache").iterdir()} == {"used", "new", "medals"}


def test_a_kept_landscape_draws_the_same_and_a_changed_one_is_made_afresh(monkeypatch):
    made, make = [], renderer.landscape_arrays
    monkeypatch.setattr(renderer, "landscape_arrays", lambda *inputs: made.append(1) or make(*inputs))

    def picture(track):
        studio = Studio(gpu, (160, 90), "low")
        studio.show(Ride(track).session)
        return pygame.image.tobytes(studio.picture(), "RGB")

    with needing_gl(headless_gpu()) as gpu:
        assert picture(roads.oval()) == picture(roads.oval()) and len(made) == 1
        picture(replace(roads.oval(), barriers=(), pit=None))
        assert len(made) == 2
