"""From the results to a saved replay, and back to it from the title."""

import pygame
import pytest
from pyglm.glm import distance, dvec3

from components.race import Race
from game.race.setup import RaceSetup
from game.replay.file import read_replay, replay_folder, write_replay
from game.replay.records import seal
from game.screens.dialog import Dialog
from game.screens.race.results import Results
from game.screens.replays.photo import PhotoMode
from game.screens.replays.shelf import ReplayShelf
from game.screens.replays.viewer import ReplayViewer
from game.session.headless.verify import verify
from game.tracks.catalogue import load_track
from tests.support.desktop import VirtualPad, opened
from tests.support.mouse import Mouse
from tests.support.replays import Fidgeted

SIZE = (480, 270)


@pytest.fixture(autouse=True)
def silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none, which saves making the sounds")


def click_on(game, text):
    found = next(each for each in game.look() if each.text == text)
    Mouse(game).click((found.left + found.right) / 2 * SIZE[0], (found.top + found.bottom) / 2 * SIZE[1])


def test_a_race_is_watched_photographed_and_saved_from_its_results(oval_file, home):
    with opened(SIZE, scenes=False) as game:
        setup = RaceSetup(load_track(str(oval_file)), riders=2, players=1)
        game.start(setup, str(oval_file))
        game.world.single(Race).green_tick = 0
        game.key("W", True).play(2.0).key("W", False)
        game.stack.push(game.race.results())
        game.play(0.5)
        click_on(game, "WATCH REPLAY")
        assert game.is_on(ReplayViewer)
        live, race_tick = game.screen.view, game.world.tick
        assert game.play(0.5).tap("RETURN") and 0.5 < live.player.time_s < 0.8 and live.paused

        Mouse(game).move(240, 100).click(240, 270 * (1 - 96 / 720))
        assert live.player.time_s == pytest.approx(live.player.seconds / 2, abs=0.05)
        rider = live.camera.target
        game.key("E", True).key("C", True).key("DOWN", True).key("DOWN", False).key("E", False).play()
        assert (live.camera.target != rider, live.camera.mount, live.speed) == (True, "chase", 0.5)

        click_on(game, "PHOTO")
        was_at = dvec3(live.camera.position)
        game.key("E", True).play(0.3).key("E", False)
        Mouse(game).drag((240, 120), (300, 120))
        assert game.is_on(PhotoMode) and live.camera.position.y > was_at.y + 0.5
        assert distance(live.camera.position, was_at) > 2
        game.tap("RETURN").look()
        game.tap("ESCAPE", "V", "ESCAPE").store.writer.wait()
        assert game.is_on(Results) and game.world.tick - race_tick <= 24
        click_on(game, "SAVE REPLAY")
    (photo,), (path,) = (home / "photos").iterdir(), replay_folder().iterdir()
    picture = pygame.image.load(photo)
    assert picture.size == SIZE and pygame.transform.average_color(picture)[:3] == (
        0,
        0,
        0,
    )  # no guides in it
    verdict = verify(read_replay(path), path)
    assert verdict.same_until_s >= 2 and not verdict.differing


def test_saved_replays_are_listed_played_and_deleted_by_pad():
    good, bad = replay_folder() / "good.replay", replay_folder() / "bad.replay"
    write_replay(good, Fidgeted(player_names=("Ярослава",)).run(240).recorder.replay())
    bad.write_bytes(good.read_bytes()[:3000])
    with opened(SIZE, scenes=False) as game:
        game.routes.replays()
        pad = VirtualPad()
        assert "ЯРОСЛАВА" in game.play().reads() and "UNREADABLE" in game.reads()
        pad.press(game, "A")
        live = game.reach(ReplayViewer).screen.view
        pad.press(game, "DPAD_UP", "Y", "DPAD_RIGHT")
        assert (live.speed, live.camera.mount, live.paused) == (2.0, "chase", True)
        pad.press(game, "BACK")
        assert live.hud.visible and "KM/H" in game.reads()
        pad.press(game, "X")
        pad.stick("RIGHTX", 1.0)
        yaw_rad = live.free_camera.yaw_rad
        assert game.play(0.3).is_on(PhotoMode) and live.free_camera.yaw_rad > yaw_rad + 0.2
        pad.press(game, "B", "B", "DPAD_DOWN", "A")
        assert "cut short" in game.reach(Dialog).screen.text
        pad.press(game, "A", "X", "DPAD_LEFT", "A")
        assert game.is_on(ReplayShelf) and good.exists() and not bad.exists()
        pad.unplug()


@pytest.mark.parametrize(
    ("field", "value"), [("Standings.order", ["list"]), ("Progress.place", "x"), ("Rider.name", 5)]
)
def test_a_film_that_makes_no_sense_to_the_viewer_gets_a_message(field, value):
    replay = Fidgeted().run(8).recorder.replay()
    for take in replay.recording.clips:
        take.steps[field] = [(0, seal(value))]
    with opened(SIZE, scenes=False) as game:
        game.stack.push(game.routes.viewer(replay, "odd.replay"))
        game.tap("E").play(drawing=True)
        assert game.is_on(Dialog) and "odd.replay is damaged" in game.screen.text
