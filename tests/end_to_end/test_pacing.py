"""The automatic preset, and the render scale."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.view import ViewRules
from game.base import tuning
from game.desktop import picture_settings, renderer
from game.desktop.auto_scale import AutoScale
from tests.support import roads
from tests.support.desktop import playing

PACING, PERIOD_S = tuning.load("view", ViewRules).pacing, 1 / 60
HUD_INK = 255, 250, 242


def scales_over(seconds, work_s, auto=None):
    """Each frame's, on a display with vsync."""
    auto, scales = auto or AutoScale(PACING), []
    while seconds > 0.0:
        scales.append(auto.scale)
        auto.note(frame_s := math.ceil(work_s(auto.scale) / PERIOD_S) * PERIOD_S, PERIOD_S)
        seconds -= frame_s
    return scales


@given(st.floats(0.002, 0.06))
def test_it_settles_on_the_largest_scale_that_keeps_up(full_s):
    best = max(each for each in PACING.scales if full_s * each**2 <= PERIOD_S)
    scales = scales_over(60, lambda scale: full_s * scale**2)
    assert scales.count(best) > 0.9 * len(scales)


def test_it_leaves_the_picture_sharp_when_pixels_are_not_what_is_slow():
    scales = scales_over(120, lambda scale: 0.025)
    assert scales.count(1.0) > 0.95 * len(scales)


def test_it_recovers_from_a_heavy_scene_and_ignores_a_stall():
    auto = AutoScale(PACING)
    assert scales_over(5, lambda scale: 0.05 * scale**2, auto)[-1] == 0.5
    assert scales_over(12, lambda scale: 0.005, auto)[-1] == 1.0
    auto.note(2.0, PERIOD_S)
    assert set(scales_over(3, lambda scale: 0.005, auto)) == {1.0}


def picture_of(game):
    game.play(1 / 30, drawing=True)
    target = game.window.renderer.target
    pixels = game.window.display.gpu.context.screen.read((0, 0, *target.size))
    return np.frombuffer(pixels, "u1").reshape(*target.size[::-1], 3).astype(int)


@pytest.mark.parametrize("quality", ["low", "medium"])
def test_a_smaller_scale_draws_the_same_scene_more_softly_under_the_same_hud(quality, monkeypatch):
    with playing(roads.named("desert"), riders=1) as game:
        monkeypatch.setattr(game.race, "advance", lambda frame_s: None)
        game.store.set(quality=quality, render_scale=100)
        full = picture_of(game)
        game.store.set(render_scale=50)
        half, lettering = picture_of(game), (full == HUD_INK).all(axis=2)
        assert game.window.renderer.target.scene_size == (320, 180)
        assert 0.0 < np.abs(full - half).mean() < 6.0
        assert lettering.sum() > 100 and (half[lettering] == HUD_INK).mean() > 0.99


@pytest.mark.parametrize(("frames_s", "best"), [((0.03, 0.008), "medium"), ((0.03, 0.02), "low")])
def test_a_card_gets_the_best_preset_that_it_draws_in_time_and_is_timed_once(frames_s, best, monkeypatch):
    with playing(roads.named("desert"), scenes=True, riders=1) as game:
        view, clock, timed = game.window.renderer, [0.0], set()

        def draw(world):
            clock[0] += dict(zip(("high", "medium"), frames_s, strict=True)).get(view.preset, 0.0)
            timed.add((view.preset, view.target.scene_size))

        monkeypatch.setattr(picture_settings, "is_software", lambda card: False)
        monkeypatch.setattr(renderer, "perf_counter", lambda: clock[0])
        monkeypatch.setattr(view, "_draw", draw)
        game.play(1 / 30, drawing=True)
        pixels = math.prod(game.window.display.desktop_pixels)
        assert [math.prod(size) for name, size in timed if name == "high"] == [pytest.approx(pixels, 0.01)]
        assert list(game.store.profile.settings["measured_quality"].values()) == [best]
        timed.clear()
        game.play(1 / 30, drawing=True)
        assert timed == {(best, view.target.size)}
