import pytest

from components.bike import Assists
from components.command import Command
from components.race import Progress, Tally
from components.sound import Rumble
from components.view import Camera
from game.screens.cup import CupScreen
from game.screens.lobby import Lobby
from game.screens.race.pause import Pause
from game.screens.race.podium import Podium
from game.screens.race.results import Results
from game.screens.race.riding import RaceScreen
from systems.road.ribbon import road_position
from systems.rules.spots import put_on_road
from tests.support.desktop import launched
from tests.support.hands import Keys, Pad

pytestmark = pytest.mark.usefixtures("returning")


def each(game, kind):
    return [game.world.get(bike, kind) for bike in game.race.session.bikes]


def ride_together(game, pads, until):
    game.reach(RaceScreen)
    for _ in range(30 * 90):
        if until():
            return game.play(0.5)
        for seat, hands in enumerate(pads):
            hands.steer(game.race.session.bikes[seat], 34.0 - 3 * seat)
        game.play(1 / 30)
    raise AssertionError("they never got there")


@pytest.mark.slow
def test_a_two_player_cup_on_two_pads_with_one_unplugged_and_plugged_back(saved):
    with launched() as game:
        first, second = Pad(game), Pad(game)
        first.choose("RACE", "SPLIT SCREEN").press("accept", "accept")
        assert game.is_on(Lobby)  # one is not enough
        second.press("accept")
        first.press("right").choose("CUP", "START THE CUP")
        ride_together(game, (first, second), lambda: game[Progress].gates_earned > 4)
        second.pad.unplug()
        assert game.play().is_on(Pause) and "NO PAD: PLAYER 2" in game.reads()
        first.hold(False, 0.0, False)
        second = Pad(game)
        assert "NO PAD" not in game.reads()
        second.press("accept").hold(True, 0.0, False)
        assert [command.throttle for command in each(game.play(), Command)] == [0, 1]
        for number in 1, 2, 3:
            ride_together(game, (first, second), lambda: game.is_on(Results))
            assert not any(progress.racing for progress in each(game, Progress))
            for hands in first, second:
                hands.hold(False, 0.0, False)
            second.choose("NEXT").game.reach(CupScreen)
            assert {"PLAYER 1", "PLAYER 2"} <= {written.text for written in game.look()}
            rounds = game.store.profile.cup_runs["2 players"].rounds
            assert len(rounds) == number and all(len(set(order)) == 8 for order in rounds)
            first.press("accept")
        assert game.reach(Podium)
    assert (saved()["cup_runs"], saved()["cups"]) == ({}, [])


def test_four_on_two_pads_and_a_keyboard_each_have_their_own_bike_view_and_assists(monkeypatch):
    monkeypatch.setattr("systems.input.pads.RUMBLE_MS", 60_000)
    with launched() as game:
        keys, pads = Keys(game).choose("RACE", "SPLIT SCREEN"), [Pad(game), Pad(game)]
        game.tap("SPACE", "RSHIFT", "PERIOD", "C")
        for hands in pads:
            hands.press("accept")
        pads[1].pad.press(game, "LEFTSHOULDER", "Y", "DPAD_DOWN")
        assert game.focus == "QUICK RACE"
        keys.choose("QUICK RACE").pick_track("loop").choose("START").game.reach(RaceScreen)
        assert [assists.brake_assist for assists in each(game, Assists)] == [True, False, True, True]
        assert [assists.closing_assist for assists in each(game, Assists)] == [True, True, True, False]
        assert [seat.auto_throttle for seat in game.race.seats] == [False, False, False, True]
        cameras = [camera for _, camera in game.world.query(Camera)]
        assert [camera.mount for camera in cameras] == ["far", "chase", "chase", "far"]
        assert len({camera.viewport for camera in cameras}) == len({camera.target for camera in cameras}) == 4

        pads[0].pad.trigger("LEFT", 1.0)
        game.key("W", True).key("SLASH", True).play()
        commands = Command(throttle=1.0), Command(rear_brake=True), Command(brake=1.0), Command(throttle=1.0)
        assert tuple(each(game, Command)) == commands
        game.world.query(Rumble)[2][1].jolt = 1.0
        game.play(1 / 30)
        assert min(pads[0].pad.motors) > 0.7 and pads[1].pad.motors == (0, 0)


def test_players_can_kick_each_other():
    with launched() as game:
        game.store.set(riders=1)
        Keys(game).choose("RACE", "SPLIT SCREEN").game.tap("SPACE", "RSHIFT")
        Keys(game).choose("QUICK RACE").pick_track("sprint").choose("START").game.reach(RaceScreen)
        for bike, across_m in zip(game.race.session.bikes, (-0.55, 0.55), strict=True):
            put_on_road(game.world, bike, road_position(game.race.session.setup.track.ribbon, 30.0, across_m))
        game.play(3.2).tap("COMMA").play(0.5)
        assert [(tally.kicks_landed, tally.kicks_taken) for tally in each(game, Tally)] == [(0, 1), (1, 0)]


def test_a_race_does_not_start_without_a_pad_that_was_unplugged_in_the_menus():
    with launched() as game:
        second = Pad(game).choose("RACE", "SPLIT SCREEN").press("accept")
        first = Keys(game.tap("SPACE")).choose("QUICK RACE").pick_track("loop")
        second.pad.unplug()
        assert "NO PAD: PLAYER 1" in first.choose("START").game.reach(Pause).reads()


def test_leaving_the_lobby_gives_every_device_back_to_one_player():
    with launched() as game:
        pad = Pad(game).choose("RACE", "SPLIT SCREEN").press("accept")
        assert "PLAYER 1" in game.reads() and "PLAYER 1" not in pad.press("back").game.reads()
        game.tap("SPACE", "RSHIFT")
        pad.press("back").choose("QUICK RACE").pick_track("loop").choose("START")
        pad.game.reach(RaceScreen)
        pad.hold(True, 0.0, False)
        assert each(game.play(), Command) == [Command(throttle=1.0)]
