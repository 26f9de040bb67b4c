"""SDL numbers pads by their place in a list, which shifts when one leaves. So every order is tried."""

import ctypes
from itertools import permutations

import pytest

from components.command import Command
from components.sound import Rumble
from game.screens.race.pause import Pause
from game.screens.race.riding import RaceScreen
from systems.sdl import sdl
from tests.support import roads
from tests.support.desktop import VirtualPad, launched, playing
from tests.support.hands import Keys

pytestmark = pytest.mark.usefixtures("returning")

FRAME_S = 1 / 30
RUMBLE_HINTS = ("SDL_JOYSTICK_HIDAPI_PS4_RUMBLE", "SDL_JOYSTICK_HIDAPI_PS5_RUMBLE")


def orders(names, alike=False):
    """Each pad is switched twice. Among pads that are `alike`, it is all one which comes first."""
    every = sorted(set(permutations(names * 2)))
    return [order for order in every if not alike or "".join(dict.fromkeys(order)) == names]


def cases(*rows):
    """The pads' names, and how many of them come or go between two frames."""
    marked = [pytest.param(*row[:2], marks=[pytest.mark.slow] * ("slow" in row)) for row in rows]
    return pytest.mark.parametrize(("names", "at_once"), marked)


class Desk(dict):
    """The pads that are plugged in, by name."""

    def __init__(self, game):
        self.game = game

    def switch(self, names):
        """Plug in those that are out and pull out those that are in, all before the next frame."""
        for name in names:
            if name in self:
                self.pop(name).unplug()
            else:
                self[name] = VirtualPad(f"Pad {name}")
        self.game.play(FRAME_S)

    def steps(self, order, at_once):
        for first in range(0, len(order), at_once):
            before = dict(self)
            self.switch(order[first : first + at_once])
            yield {name for name, pad in before.items() if self.get(name) is not pad}  # those that went

    def hold(self, name, button, down=True):
        self[name].button(button, down)
        self.game.play(FRAME_S)

    def tap(self, name, button):
        self.hold(name, button)
        self.hold(name, button, False)

    def check_rider(self, name, seat):
        """The pad brakes that bike alone, and is the only one to feel its jolt."""
        world, bikes = self.game.world, self.game.race.session.bikes
        for number, (_, rumble) in enumerate(world.query(Rumble)):
            rumble.jolt = float(number == seat)
        self.hold(name, "X")
        assert [bike for bike in bikes if world.get(bike, Command).rear_brake] == [bikes[seat]]
        assert [each for each, pad in self.items() if max(pad.motors) > 0] == [name]
        self.hold(name, "X", False)


@pytest.fixture(autouse=True)
def lasting_rumble(monkeypatch):
    monkeypatch.setattr("systems.input.pads.RUMBLE_MS", 60_000)  # or one slow frame stops the motors


@cases(("ABC", 1), ("ABC", 2), ("ABC", 3, "slow"))
def test_every_pad_works_the_menus(names, at_once):
    with launched() as game:
        desk = Desk(game)
        for order in orders(names[:2], alike=True) + orders(names, alike=True):
            for _ in desk.steps(order, at_once):
                for name in desk:
                    before = game.focus
                    desk.tap(name, "DPAD_DOWN")
                    assert game.focus != before, (order, name)


@cases(("AB", 1), ("ABC", 1, "slow"))
def test_every_pad_has_its_own_card_in_the_lobby(names, at_once):
    def cards():
        texts = [written.text for written in game.look()]
        found = [index for index, text in enumerate(texts) if text.startswith("PAD ")]
        return {texts[index][-1]: texts[texts.index("AUTO-THROTTLE", index) + 1] for index in found}

    with launched((320, 180)) as game:
        desk = Desk(Keys(game).choose("RACE", "SPLIT SCREEN").game)
        for order in orders(names, alike=True):
            expected = {}
            for gone in desk.steps(order, at_once):
                expected = {name: value for name, value in expected.items() if name not in gone}
                for name in desk:
                    if name not in expected:
                        desk.tap(name, "A")
                    desk.tap(name, "LEFTSHOULDER")
                    expected[name] = "OFF" if expected.get(name) == "ON" else "ON"
                    assert cards() == expected, order


@cases(("ABC", 1), ("ABC", 2, "slow"), ("ABC", 3, "slow"))
def test_every_pad_rides_for_a_lone_player_and_losing_the_one_in_hand_pauses(names, at_once):
    with playing(roads.straight(), scenes=False, riders=1) as game:
        desk, in_hand = Desk(game), None
        for order in orders(names[:2], alike=True) + orders(names, alike=True):
            for gone in desk.steps(order, at_once):
                assert game.is_on(Pause) == (in_hand in gone), order
                if in_hand in gone:
                    game.tap("ESCAPE")
                in_hand = None
                for in_hand in desk:
                    desk.check_rider(in_hand, 0)


def start_split_screen(game, names):
    desk, keys = Desk(game), Keys(game).choose("RACE", "SPLIT SCREEN")
    desk.switch(names)
    for name in names:
        desk.tap(name, "A")
    keys.choose("QUICK RACE").pick_track("sprint").choose("START").game.reach(RaceScreen)
    return desk


@cases(("AB", 1), ("AB", 2), ("AB", 4), *(("ABC", at_once, "slow") for at_once in (1, 2, 3, 6)))
def test_every_pad_keeps_its_rider_in_split_screen(names, at_once, home):
    (home / "profile.json").write_text('{"format": 1, "welcomed": true, "settings": {"riders": 1}}')
    with launched() as game:
        desk = start_split_screen(game, names)
        for order in orders(names):
            for gone in desk.steps(order, at_once):
                assert game.is_on(Pause) == bool(gone), order
                if gone:
                    game.tap("ESCAPE")
                for name in desk:
                    desk.check_rider(name, names.index(name))


def test_a_spare_pad_takes_over_and_a_last_press_from_one_that_has_gone_does_not():
    with launched() as game:
        desk = start_split_screen(game, "AB")
        desk.switch("C")
        desk["A"].button("Y", True)
        sdl().SDL_JoystickUpdate()  # so that the press is in the queue, and the pad gone when it is read
        desk.switch("A")
        assert "NO PAD: PLAYER 1" in game.reads()
        desk.tap("C", "Y")
        game.tap("ESCAPE")
        for seat, name in enumerate("CB"):
            desk.check_rider(name, seat)


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_a_race_waits_for_a_lone_player_whose_pad_went_as_it_loaded(order):
    with launched() as game:
        desk = Desk(game)
        desk.switch("AB")
        Keys(game).choose("RACE", "QUICK RACE").pick_track("sprint").go_to("START")
        desk.hold("A", "A")
        desk.switch(order)
        assert game.reach(RaceScreen | Pause).play().is_on(Pause)


def test_a_window_closes_on_a_pad_that_has_just_gone_and_the_next_finds_pads():
    for _ in range(2):
        with playing(roads.straight(), scenes=False, riders=1) as game:
            desk = Desk(game)
            desk.switch("AB")
            desk.check_rider("A", 0)
            desk["A"].unplug()


@pytest.mark.parametrize("chosen", [None, "0"])
def test_playstation_pads_may_rumble_over_bluetooth_unless_the_player_says_not(chosen, monkeypatch):
    for hint in RUMBLE_HINTS:
        monkeypatch.setenv(hint, chosen or "")  # which has it put back afterwards
        if chosen is None:
            monkeypatch.delenv(hint)
    with launched():
        get_hint = ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_char_p)(("SDL_GetHint", sdl()))
        assert [get_hint(hint.encode()).decode() for hint in RUMBLE_HINTS] == [chosen or "1"] * 2
