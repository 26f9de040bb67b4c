from itertools import combinations

import pytest

from tests.support.desktop import launched
from tests.support.tour import NAMES, tour

SHADOW = 0.012  # of the window: a line's shadow is the same words, about this near


def overlap(a, b):
    is_shadow = a.text == b.text and abs(a.left - b.left) < SHADOW and abs(a.top - b.top) < SHADOW
    return not is_shadow and a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


@pytest.mark.parametrize(
    ("size", "name"),
    [
        ((640, 480), NAMES[0]),
        ((1280, 720), NAMES[1]),
        ((1260, 540), NAMES[2]),
        ((600, 800), "W" * 32),
    ],
    ids=["4x3", "16x9", "21x9", "upright"],
)
@pytest.mark.slow
def test_no_writing_on_any_screen_is_clipped_or_overlaps(size, name, short_tracks):
    with launched(size) as game:
        for screen in tour(game, "loop", name):
            game.stack.notices.waiting.clear()  # they are opaque, and meant to cover things
            written = game.look()
            assert written, screen
            outside = [
                each for each in written if min(each.left, each.top) < 0 or max(each.right, each.bottom) > 1
            ]
            assert not outside, screen
            assert not [(a.text, b.text) for a, b in combinations(written, 2) if overlap(a, b)], screen
