"""Weather, pit calls and test rides, from the menus."""

import pytest

from components.bike import Bike, Tyres
from components.race import PitStop, Progress, Race
from components.weather import Conditions
from game.race.bikes import bike_spec
from game.race.setup import RaceSetup
from game.replay.player import ReplayPlayer
from game.screens.garage import Garage
from game.screens.race.riding import RaceScreen
from tests.support import roads
from tests.support.desktop import launched, opened
from tests.support.hands import Keys

pytestmark = pytest.mark.usefixtures("returning")


def test_a_wet_record_is_kept_apart_and_its_replay_is_wet(saved):
    with launched() as game:
        game.store.set(trial_laps=1)
        player = Keys(game).choose("RACE", "TIME TRIAL").pick_track("loop")
        player.go_to("WEATHER").press("right").go_to("TIME OF DAY").press("left")
        player.choose("START").ride(speed_mps=19.0)
        assert game.world.single(Conditions) == Conditions("rain", "night")
        replay = game.race.session.record().replay()
        assert "NONE YET" not in player.choose("LEAVE").game.reads()
        assert "NONE YET" in player.go_to("WEATHER").press("left").game.reads()
    (key,) = saved()["records"]
    assert key.endswith("-stock-arcade-rain")
    assert ReplayPlayer(replay).world.single(Conditions) == Conditions("rain", "night")


@pytest.mark.parametrize(
    ("way", "expected"), [(("QUICK RACE", "START"), "rain"), (("CAREER", "FIRST LIGHT"), "dry")]
)
def test_the_chosen_weather_is_for_quick_races_and_not_for_the_career(way, expected):
    with launched() as game:
        game.store.set(weather="rain")
        Keys(game).choose("RACE", *way).game.reach(RaceScreen)
        assert game.world.single(Conditions).weather == expected


def test_the_hud_shows_wear_and_says_when_a_stop_would_pay():
    with opened(scenes=False) as game:
        game.start(RaceSetup(roads.ring(150.0), laps=40, riders=1, players=1, autopilot=True))
        game.world.single(Race).green_tick = 0
        assert "TYRE WEAR" not in game.play().reads()
        game[Tyres].wear = 0.8
        game.until(lambda: game[PitStop].saves_s)
        assert all(words in game.reads() for words in ("TYRE WEAR", "PIT THIS LAP", "SAVES ABOUT"))
        game.until(lambda: game[PitStop].done)
        assert not any(words in game.reads() for words in ("TYRE WEAR", "PIT THIS LAP"))


def test_a_bike_that_is_not_owned_can_be_ridden_for_nothing():
    with launched() as game:
        game.until(lambda: game.routes.loader.library.latest)
        player, before = Keys(game).choose("RACE", "CAREER", "GARAGE"), game.store.profile.career
        player.press("right").choose("TEST RIDE").game.reach(RaceScreen)
        assert game[Bike].spec == bike_spec("wasp") and game[Progress].racing
        player.press("pause").choose("LEAVE THE RACE").game.reach(Garage)
        assert "WASP" in game.reads() and game.store.profile.career == before
