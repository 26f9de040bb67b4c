import json
import subprocess
import sys
from contextlib import contextmanager
from unittest import mock

import pygame
import pytest

from components.bike import Assists, Bike, Footing
from components.race import Race, Rider
from components.track import Track
from game.cli import main
from game.net.messages import Choice, Programme, ReplayFile, Taunt
from game.replay.file import read_replay, replay_folder
from game.screens.dialog import Dialog
from game.screens.online.entries import PasswordEntry
from game.screens.online.finder import Finder
from game.screens.online.grid_loading import GridLoading
from game.screens.online.race import OnlineRace
from game.screens.online.results import OnlineResults
from game.screens.online.visit import Visit
from game.screens.routes import Routes
from game.ui.clipboard import copy, pasted
from tests.support.desktop import Game, launched
from tests.support.hands import SPRINT, Keys, Mouse, Pad
from tests.support.online import Party
from tests.support.online_window import Net, on_the_clock_of, online

pytestmark = pytest.mark.usefixtures("returning")

DUEL = Programme(laps=1, riders=2)


@contextmanager
def finding(**terms):
    with launched() as game, online(game, **{"programme": DUEL} | terms) as net:
        game.store.set(name="Max")
        net.games.append(net.listed("Ann's game"))
        yield game, net, Keys(game).choose("ONLINE", "JOIN")


@contextmanager
def in_lobby(**terms):
    with finding(**terms) as (game, net, keys):
        keys.choose("ANN'S GAME").game.reach(Visit)
        yield game, net, keys


@contextmanager
def racing(**terms):
    """From the second seat, against a bot."""
    with finding(**terms) as (game, net, keys):
        ann = net.party.admit("Ann")
        keys.choose("ANN'S GAME").game.reach(Visit)
        ann.is_ready = True
        keys.choose("READY").game.reach(OnlineRace).until(lambda: net.party.world.single(Race).started)
        yield game, net, keys


def write(game, text):
    pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text=text))
    game.play().tap("RETURN")


def notices(game):
    return [each.text for each in game.stack.notices.waiting]


def test_no_network_library_is_loaded_until_someone_hosts_or_joins():
    script = (
        "import sys, game.screens.routes;"
        "sys.exit(str({'aioquic', 'zeroconf', 'cryptography', 'miniupnpc'} & set(sys.modules) or '') or 0)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_focus_stays_on_a_listed_game_when_another_of_its_name_appears():
    with finding() as (game, net, keys):
        menu = game.play(0.1).screen.menu
        menu.focus = 2
        net.games.insert(0, net.games[0]._replace(place=net.place._replace(port=1)))
        game.play(0.1)
        assert menu.focus == 3
        keys.press("accept").game.reach(Visit)


def test_a_code_is_pasted_and_a_password_is_asked_for_until_it_is_right():
    with finding(password="Sesame") as (game, net, keys):
        copy(net.code[:-2])
        keys.choose("PASTE A CODE")
        assert "has a letter wrong or missing" in game.reads()
        keys.choose("CORRECT IT")
        write(game, net.code[-2:])
        write(game.reach(PasswordEntry), "sesame")
        assert game.reach(Dialog).screen.title == "WRONG PASSWORD"
        keys.choose("TRY AGAIN")
        write(game, "Sesame")
        assert "MAX" in game.reach(Visit).reads()


def test_the_leader_sets_up_the_race_by_pad_and_removes_a_player_by_mouse():
    with in_lobby() as (game, net, _):
        bo, pad = net.party.admit("Bo"), Pad(game)
        pad.choose("BIKE", "LIVERY", "SET UP THE RACE").pick_track("sprint")
        pad.choose("WEATHER", "POLICE", "DONE", "TAUNT", "GOOD RACE.")
        game.until(lambda: bo.client.notices and bo.client.track.name == "Sprint").play(0.5)
        assert bo.client.lobby.programme == Programme(1, 2, weather="rain", bundled_mods=("police",))
        assert bo.client.lobby.members[0].choice == Choice("wasp", 16)
        assert (game.store.settings.weather, game.store.settings.police) == ("dry", False)
        assert notices(game) == list(bo.client.notices) == ["Max: Good race."]
        Mouse(game).click("REMOVE A PLAYER", "BO", "REMOVE")
        assert game.until(lambda: bo.client.ending) and "removed" in str(bo.client.ending)


def test_only_the_leader_is_offered_the_leaders_rows_and_a_held_key_sends_little():
    with finding() as (game, net, keys):
        net.party.admit("Ann")
        keys.choose("ANN'S GAME").game.reach(Visit)
        assert [row.label for row in game.screen.menu.rows] == ["READY", "BIKE", "LIVERY", "TAUNT"]
        client = keys.go_to("LIVERY").game.screen.membership.client
        with mock.patch.object(client, "send", wraps=client.send) as send:
            game.key("RIGHT", True).play(2).key("RIGHT", False).play(0.6)
        assert send.call_count <= 9
        assert client.me.choice == game.screen.membership.choice


def test_a_race_is_ridden_to_its_results_saved_and_run_again():
    with racing() as (game, net, keys):
        race, world, profile = game.screen.race, net.party.world, game.store.profile
        game.key("W", True).play(0.7).tap("1")
        assert game.screen.view.camera.target == race.bike == net.party.race.session.bikes[1]
        assert world.get(race.bike, Footing).forward_mps > 3
        pygame.event.post(pygame.event.Event(pygame.WINDOWFOCUSLOST))
        assert game.play(0.3).is_on(OnlineRace) and world.get(race.bike, Assists).is_away
        assert game.tap("W").screen.race.seat and "PING" in game.reads()

        keys.press("pause")
        assert "A RIVAL IS RIDING FOR YOU" in game.reads()
        keys.choose("OPTIONS").game.play(0.3)
        assert world.get(race.bike, Assists).is_away and abs(race.world.tick - world.tick) < 20
        assert "TO TAKE OVER" in keys.press("back", "back").game.reads()
        game.key("W", True).play(0.3)
        assert not world.get(race.bike, Assists).is_away
        assert "Max: Eat my dust!" in net.party.guests[0].client.notices

        net.finish().reach(OnlineResults).play(0.5)
        names = [each["name"] for each in net.party.reports[0]["riders"]]
        assert [each.name for each in game.screen.result.placings] == names
        keys.choose("SAVE REPLAY").game.until(lambda: any("Saved as" in each for each in notices(game)))
        (saved,) = replay_folder().iterdir()
        assert read_replay(saved).header.track_name == "Loop"
        assert game.store.profile == profile

        keys.choose("REMATCH").game.reach(OnlineRace)
        assert game.screen.race.grid.race == 2
        assert game.screen.race.world.single(Track) is race.world.single(Track)  # so its scene is kept


def test_a_latecomer_watches_any_rider_and_keeps_the_results_when_the_host_closes():
    with finding(players=1, races=1) as (game, net, keys):
        net.party.join("Ann")
        net.party.until(lambda: net.party.race and net.party.world.tick, 20)
        keys.choose("ANN'S GAME").game.reach(OnlineRace).play(0.5)
        assert "WATCHING ANN" in game.reads()
        race = keys.press("right").game.screen.race
        assert race.world.get(game.screen.view.camera.target, Rider).name != "Ann"
        assert race.watching == game.screen.view.camera.target
        net.party.until_green()
        net.finish().reach(OnlineResults).play(1)
        assert " WINS" in game.reads() and "The host has gone." in game.reads()
        assert keys.choose("LEAVE").game.screen.title == "THE GAME HAS ENDED"


def test_a_lost_host_is_told_of_and_joining_again_gets_the_bike_back():
    with racing() as (game, net, keys):
        bike, net.party.is_up, lost_s = game.screen.race.bike, False, game.played_s
        assert "NO WORD FROM THE HOST" in game.play(0.6).reads()
        assert game.reach(Dialog).screen.title == "CONNECTION LOST" and game.played_s < lost_s + 5
        net.party.is_up = True
        game.play(2)
        assert keys.choose("JOIN AGAIN").game.reach(OnlineRace).screen.race.bike == bike


def test_a_race_loads_over_whatever_is_open_and_leaving_tells_the_host():
    with in_lobby() as (game, net, keys):
        keys.choose("BIKE").go_to("READY").press("accept", "back")
        race = game.reach(OnlineRace).screen.race
        assert race.world.get(race.bike, Bike).spec.name == "Wasp"
        keys.press("pause").choose("LEAVE THE GAME", "LEAVE").game.play(0.5)
        assert game.is_on(Finder) and not net.party.host.door.present


def test_a_world_that_cannot_be_drawn_ends_the_game_with_a_message():
    with in_lobby() as (game, _, keys):
        race = keys.choose("READY").game.reach(OnlineRace).screen.race
        game.until(lambda: race.world.tick)
        race.world.get(race.bike, Rider).name = None
        game.look()
        assert game.play().screen.title == "THE GAME CANNOT GO ON"


def test_a_host_cannot_write_files_unasked_or_pile_up_notices():
    with in_lobby() as (game, net, _):
        (person,) = net.party.host.door.present
        person.link.send(ReplayFile(1, b"junk"))
        for line in range(40):
            person.link.send(Taunt(line, 1))
        game.play(0.5).store.writer.wait()
        assert not replay_folder().exists() and len(notices(game)) == 3


def test_a_dropped_road_is_offered_to_the_lobby_and_not_raced_alone(tmp_path):
    (path := tmp_path / "dash.toml").write_text(SPRINT.replace("Sprint", "Dash"))
    with in_lobby() as (game, net, keys):
        keys.choose("SET UP THE RACE")
        pygame.event.post(pygame.event.Event(pygame.DROPFILE, file=str(path)))
        game.play().reach(Dialog)
        keys.choose("OK", "DONE", "READY").game.reach(GridLoading)
        assert net.party.host.meeting.track.name == "Dash"


@pytest.mark.slow
def test_hosting_from_the_menu_starts_a_real_host_which_ends_with_the_window():
    with launched() as game:
        keys = Keys(game).choose("ONLINE", "HOST", "START HOSTING")
        host = game.reach(Visit).screen.membership.own_host
        assert game.screen.membership.leads
        keys.choose("COPY THE CODE")
        assert pasted() == host.opening.code
    assert host._process.wait(10) == 0


@pytest.mark.slow
def test_rampage_join_in_a_window_prints_the_results(capsys):
    def play(routes, attended=True):
        game = Game(routes)
        game.reach(OnlineRace).until(lambda: party.world.single(Race).started)
        Net(game, party).finish().reach(OnlineResults)

    flags = "--json", "--name=Max", "--size=640x360", "--quality=low"
    party = Party("loop", programme=DUEL, players=1, races=1)
    with party, on_the_clock_of(party), mock.patch.object(Routes, "run", play):
        assert main(["join", f"127.0.0.1:{party.host.listener.port}", *flags]) == 0
    assert json.loads(capsys.readouterr().out)["riders"] == party.reports[0]["riders"]
