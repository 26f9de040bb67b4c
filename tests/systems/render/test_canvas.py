import numpy as np
import pygame
import pytest

from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from systems.render.overlay.canvas import WHITE
from systems.render.overlay.stencils import fill
from tests.support.desktop import needing_gl


@pytest.fixture
def studio():
    with needing_gl(headless_gpu()) as gpu:
        yield Studio(gpu, (320, 180), "low")


def page(studio, draw, zoom=1.0):
    studio.renderer.target.blank()
    studio.renderer.canvas.begin((0, 0, 320, 180), zoom)
    draw(studio.renderer.canvas)
    studio.renderer.canvas.end()
    return pygame.surfarray.array_red(studio.read_pixels())


def test_a_page_is_whole_though_the_atlas_fills_up_in_the_middle_of_it(studio):
    def write(canvas):
        for row, line in enumerate(("RAMPAGE", "motorcycle", "123456789")):
            canvas.text(line, 20, 120 + 200 * row, 200)

    atlas, expected = studio.renderer.canvas.atlas, page(studio, write)
    for room in 100, 250, 400:
        atlas.clear()
        atlas._x, atlas._y, atlas._row_height, generation = (
            atlas.size - room,
            atlas.size - 70,
            70,
            atlas.generation,
        )
        assert np.array_equal(page(studio, write), expected)
        assert atlas.generation > generation


def test_a_shape_too_large_for_the_atlas_is_enlarged_rather_than_cut_off(studio):
    def right_end(canvas):
        shape = [[(880, 0), (900, 0), (900, 20), (880, 20)]]
        canvas.stencil("end", -870, 10, 900, WHITE, lambda scale: fill(shape, (900, 20), scale))

    lit = page(studio, right_end, zoom=12.0) > 127  # three pixels a unit, as at 4K
    assert lit.sum() == pytest.approx(60 * 60, rel=0.1) and lit[32:88, 32:88].all()


def test_what_is_repeated_is_drawn_once_and_looks_the_same_until_the_page_or_the_atlas_changes(studio):
    calls = []

    def label(canvas, words):
        calls.append(words)
        canvas.panel(10, 10, 300, 40, WHITE)
        canvas.text(words, 20, 200, 200)

    def repeated(words, zoom=1.0):
        return page(studio, lambda canvas: canvas.repeat(label, words), zoom)

    first = repeated("ONE")
    assert np.array_equal(repeated("ONE"), first) and calls == ["ONE"]
    assert not np.array_equal(repeated("TWO"), first)
    assert not np.array_equal(repeated("ONE", zoom=1.5), first)
    studio.renderer.canvas.atlas.clear()
    repeated("TWO")
    assert np.array_equal(repeated("ONE"), first)
