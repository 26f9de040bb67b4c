import numpy as np

from components.rival_rules import RivalRules
from game.base import tuning
from game.screens.rivals import STYLES
from game.screens.title import Title
from tests.support.desktop import launched
from tests.support.hands import Keys, Mouse, Pad
from tools.menu_gallery import picture

RIVALS = tuning.load("rivals", RivalRules)


def test_every_style_has_words_for_the_player():
    assert STYLES.keys() == RIVALS.styles.keys()


def test_each_rival_can_be_looked_up_by_keys_pad_and_mouse(short_tracks):
    names = [rival.name.upper() for rival in RIVALS.roster]
    with launched((640, 480)) as game:
        Keys(game).choose("RIVALS").press("down", "right")
        assert game.focus == names[6]
        Pad(game).press("up", "up")
        assert game.focus == names[11]
        for rival, name in zip(RIVALS.roster, names, strict=True):
            Mouse(game).click(name)
            words = " ".join(each.text for each in game.look())
            assert rival.character in words
            assert STYLES[rival.style][0] in words
        Mouse(game).click("BACK")
        assert game.is_on(Title)


def test_the_portraits_arrive_over_the_first_frames(short_tracks):
    def colours_in_the_last_card():
        card = picture(game).subsurface((325, 320, 60, 70))
        return len(np.unique(np.array(card.get_view("3")).reshape(-1, 3), axis=0))

    with launched((640, 480)) as game:
        Keys(game).choose("RIVALS")
        backdrop = colours_in_the_last_card()
        game.play(0.6, drawing=True)
        assert colours_in_the_last_card() > backdrop + 300
