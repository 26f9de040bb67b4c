"""The Run, by keyboard and by pad, from its first screen to its summary."""

import pytest
from msgspec.structs import replace

from components.bike import Bike
from components.combat import Weapon
from game import api
from game.run.codes import seed_of
from game.run.ledger import saved_run
from game.screens.race.riding import RaceScreen
from game.screens.run.crossroads import Crossroads
from game.screens.run.shop import Shop
from game.screens.run.stage import StageResults
from game.tracks import library
from tests.support import roads
from tests.support.desktop import launched
from tests.support.hands import Keys, Pad

pytestmark = pytest.mark.usefixtures("returning")


@pytest.fixture(autouse=True)
def one_road(returning, monkeypatch):
    load = library.load_track
    monkeypatch.setattr(
        library, "load_track", lambda name, *more: roads.straight() if "road:" in name else load(name, *more)
    )


def cross_the_line(game, player):
    for bike in game.reach(RaceScreen).play(3.1).race.session.bikes:
        api.move_rider(game.world, bike, 2480, speed_mps=30)
    player.hold(True, 0.0, False)
    game.reach(StageResults).play(0.6)
    player.hold(False, 0.0, False)


@pytest.mark.parametrize("hands", [Keys, Pad])
def test_a_stage_the_shop_a_restart_of_the_game_and_a_wreck(hands):
    with launched() as game:
        player = hands(game).choose("RACE", "THE RUN")
        assert "TODAY" in game.reads()
        player.choose("TODAY'S RUN")
        assert "PAYS $" in game.reads()
        cross_the_line(game, player.choose("SAFER ROAD"))
        assert "FOR TURNING UP" in game.reads()
        game.store.change(lambda profile: with_cash(profile, 500))
        player.choose("CONTINUE")
        assert game.is_on(Shop) and "IN HAND" in player.choose("CHAIN").game.reads()
        if hands is Pad:
            player.pad.unplug()
    with launched() as game:
        player = Keys(game).choose("RACE", "THE RUN", "RICHER ROAD")
        assert game.reach(RaceScreen)[Weapon].name == "chain" and game.look()
        game[Bike].damage = 0.5
        assert "RESTART" not in player.press("pause").game.reads()
        player.choose("LEAVE THE STAGE", "SAFER ROAD")
        assert game.reach(RaceScreen)[Bike].damage == 0.5
        game[Bike].damage = 1.0
        game.reach(StageResults).play(0.6)
        player.choose("CONTINUE")
        assert game.is_on(Crossroads) and "WRECKED" in game.reads()
        assert "BEST SCORE" in player.choose("DONE").game.reads()


def with_cash(profile, cash):
    return replace(profile, runs={"1": replace(profile.runs["1"], cash=cash)})


def test_two_share_a_friends_code():
    with launched() as game:
        player = Keys(game).choose("RACE", "SPLIT SCREEN")
        game.tap("SPACE", "RSHIFT")
        player.choose("THE RUN", "ENTER A CODE")
        game.screen.write("nonsense")
        assert "NO CODE" in player.choose("DONE").game.reads()
        assert player.choose("OK").game.screen.name == "nonsense"
        game.tap(*["BACKSPACE"] * 8).screen.write("abc 123")
        cross_the_line(game, player.choose("DONE", "SAFER ROAD"))
        run = saved_run(game.store.profile, 2)
        assert (run.seed, len(run.stages), saved_run(game.store.profile, 1)) == (seed_of("ABC-123"), 1, None)
        assert "PLAYER 2: REPAIR" in player.choose("CONTINUE").game.reads()


def test_surprise_me_offers_a_new_road_each_time():
    with launched() as game:
        player = Keys(game).choose("RACE", "QUICK RACE")
        chosen = {player.choose("SURPRISE ME").game.screen.chosen for _ in range(3)}
        assert len(chosen) == 3 and all(name.startswith("road:") for name in chosen) and game.look()
