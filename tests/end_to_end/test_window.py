import subprocess
import sys

import moderngl
import numpy as np
import pygame
import pytest

from components.bike import Boost, Footing, Steering
from components.command import Command
from components.controls import Action
from components.race import Progress, Race, Tally
from components.sound import Listener, Rumble, Sound, SoundRules, SoundSettings
from components.track import RoadPosition
from game.race.setup import RaceSetup
from game.screens.race.pause import Pause
from game.screens.race.results import Results
from game.screens.race.riding import RaceScreen
from game.session.session import Session
from systems.audio.playback import Playback
from systems.snapshot import state_hash
from tests.support import roads
from tests.support.desktop import VirtualPad, playing, x_server


def xdotool(*words):
    subprocess.run(["xdotool", *words], check=True, timeout=30)
    # Once the server has answered another client, it has sent the window its events.
    subprocess.run(["xdotool", "getmouselocation"], check=True, timeout=30, capture_output=True)


def window_id():
    search = ["xdotool", "search", "--sync", "--class", "."]
    return subprocess.run(search, check=True, timeout=30, capture_output=True, text=True).stdout.split()[0]


def ride_on_x11():
    with playing(roads.straight(), riders=1) as game:
        xdotool("windowfocus", "--sync", window_id())
        game.play(3, drawing=False).play(0.1, drawing=True)
        xdotool("keydown", "w")
        assert game.play(2)[Footing].forward_mps > 25
        xdotool("keydown", "Right", "keydown", "Shift_L")
        assert game.play(0.3)[Steering].yaw_rps > 0.3
        assert game[Boost].firing
        xdotool("keyup", "Right", "keyup", "Shift_L", "keyup", "w", "keydown", "s", "key", "q")
        assert game.play(2)[Footing].forward_mps == pytest.approx(0, abs=0.01)
        assert game[Tally].attacks == 1

        pad = VirtualPad()
        xdotool("keyup", "s")
        game.play()
        pad.trigger("RIGHT", 0.5)
        assert 3 < game.play(0.6)[Footing].forward_mps < 5

        xdotool("key", "Escape")
        assert game.play(0.1, drawing=True).is_on(Pause)
        xdotool("key", "Up", "key", "Return")
        assert game.play().screen is None


def drawn_size(game):
    """How far the picture reaches, read back from the window itself."""
    view = game.play(0.1, drawing=True).window.renderer
    game.race.view.draw()  # without the flip, after which the back buffer may hold anything
    width, height = game.window.display.window.size
    screen = moderngl.get_context().screen
    assert screen.viewport == (0, 0, *view.target.size)
    picture = np.frombuffer(screen.read((0, 0, width, height)), np.uint8).reshape(height, width, 3)
    lit = picture.any(axis=2)
    return int((lit.mean(axis=0) > 0.9).sum()), int((lit.mean(axis=1) > 0.9).sum())


def resize_on_x11():
    with playing(roads.straight(), riders=1) as game:
        window = window_id()
        xdotool("windowfocus", "--sync", window)
        assert drawn_size(game) == (640, 360)
        for size in (300, 420), (720, 480):
            xdotool("windowsize", "--sync", window, *map(str, size))
            assert drawn_size(game) == size

        # Filling the screen is a window manager's job and Xvfb has none, so this goes by SDL's word.
        xdotool("key", "F11")
        assert game.play(0.1, drawing=True).window.renderer.target.size == (800, 600)
        assert moderngl.get_context().screen.viewport == (0, 0, 800, 600)
        assert game.store.settings.fullscreen
        assert game.is_on(RaceScreen)
        xdotool("key", "Escape")
        game.play()
        xdotool("key", "alt+Return")
        assert drawn_size(game) == (720, 480)
        assert not game.store.settings.fullscreen
        assert game.is_on(Pause)  # that Enter chose nothing in the menu


def other_layouts_on_x11():
    for layout, printed in ("fr", "Z"), ("ru", "Ц"):
        subprocess.run(["setxkbmap", layout], check=True, timeout=30)
        with playing(roads.straight(), riders=1) as game:
            xdotool("windowfocus", "--sync", window_id(), "keydown", "25")  # the key where QWERTY has W
            assert game.play()[Command].throttle == 1
            assert game.stack.devices.label(Action.THROTTLE) == printed
            xdotool("keyup", "25")


@pytest.mark.parametrize("scene", [ride_on_x11, resize_on_x11, other_layouts_on_x11])
@pytest.mark.slow
def test_real_key_presses_in_a_real_window(scene, monkeypatch):
    with x_server() as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        # In a process of its own, because Xlib ends any process whose server goes away.
        script = f"from tests.end_to_end.test_window import {scene.__name__} as scene; scene()"
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr


def test_a_pad_has_analogue_triggers_a_dead_zone_and_its_buttons():
    with playing(roads.straight(width=60.0), riders=1) as game:
        pad = VirtualPad()
        game.play(3)
        assert (game[Command].throttle, game[Command].brake) == (0, 0)
        pad.trigger("RIGHT", 0.52).stick("LEFTX", 0.1)
        assert game.play(1)[Command].throttle == pytest.approx(0.5, abs=0.01)
        assert game[Footing].forward_mps == pytest.approx(7.8, abs=0.5)
        assert game[Command].steer == 0
        pad.stick("LEFTX", -0.56).trigger("LEFT", 0.28)
        assert game.play()[Command].steer == pytest.approx(-0.5, abs=0.01)
        assert game[Command].brake == pytest.approx(0.25, abs=0.01)
        for button, field in {
            "A": "boost",
            "X": "rear_brake",
            "LEFTSHOULDER": "kick_left",
            "RIGHTSHOULDER": "kick_right",
            "Y": "swing",
            "B": "guard",
            "BACK": "reset",
        }.items():
            pad.button(button, True)
            assert getattr(game.play()[Command], field)
            pad.button(button, False)
        pad.stick("RIGHTY", 1.0).press(game, "DPAD_DOWN")
        assert (game.race.view.camera.mount, game.race.view.camera.looking_back) == ("far", True)


def test_an_unplugged_pad_pauses_and_rides_again_when_plugged_back():
    with playing(roads.straight(), riders=1) as game:
        pad = VirtualPad()
        game.play(3)
        pad.trigger("RIGHT", 1.0)
        game.play(0.5)
        pad.unplug()
        assert game.play().is_on(Pause)
        pad = VirtualPad()
        game.play()
        pad.button("A", True)
        assert game.play().is_on(RaceScreen)
        assert game[Command] == Command()  # neither the old trigger, nor the menu's A as boost
        pad.trigger("RIGHT", 1.0)
        assert game.play()[Command].throttle == pytest.approx(1, abs=0.01)


def test_pausing_freezes_everything_and_lost_focus_lets_go_of_the_keys():
    with playing(roads.oval()) as game:
        game.key("W", True).play(4)
        pygame.event.post(pygame.event.Event(pygame.WINDOWFOCUSLOST))
        frozen = state_hash(game.play().world)
        assert game.is_on(Pause)
        assert state_hash(game.play(1).play(0.1, drawing=True).world) == frozen
        assert game.tap("ESCAPE")[Command].throttle == 0
        assert game.is_on(RaceScreen)


@pytest.mark.slow
def test_a_restart_in_mid_kick_and_mid_boost_is_a_fresh_race():
    with playing(roads.oval(), seed=5) as game:
        game.key("W", True).key("K", True).play(5).tap("E")
        assert game[Boost].firing
        game.tap("ESCAPE", "DOWN", "RETURN").play(4)
        fresh = (session := Session(RaceSetup(roads.oval(), players=1, seed=5))).world
        while fresh.tick < game.world.tick:
            session.tick()
        assert state_hash(game.world) == state_hash(fresh)


@pytest.mark.slow
def test_an_autopilot_race_runs_to_its_results_and_can_be_raced_again():
    with playing(roads.oval(), autopilot=True, laps=1) as game:
        for _ in range(8):
            game.play(5).play(1 / 30, drawing=True)
        assert game.is_on(Results)
        assert game.world.single(Race).outcome == "finished"
        game.tap("RETURN")
        assert game.is_on(RaceScreen)
        assert game[Progress].gates_earned == 0
        assert game[RoadPosition].distance_m == pytest.approx(20, abs=0.1)


def test_without_an_audio_device_the_race_is_silent_and_finishes(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    with playing(roads.ring(50.0), autopilot=True, laps=1, riders=1) as game:
        assert game.play(22).is_on(Results)
        assert not any("Playback" in name for name in game.world.system_seconds)
        assert game.world.single(Listener).loops == []  # they do not pile up unplayed


def test_menus_tick_and_the_volumes_outlast_a_restart(monkeypatch):
    heard, feed = [], Playback.feed
    monkeypatch.setattr(
        Playback, "feed", lambda it, ears, *rest: (heard.extend(ears.cues), feed(it, ears, *rest))
    )
    with playing(roads.straight(), riders=1) as game:
        game.store.set(music=0.123)
        assert game.tap("ESCAPE").world.single(Listener).paused
        world = game.tap("DOWN", "RETURN").world
        ticks = [tone.sound for tone in heard if tone.sound is not Sound.COUNT]
        assert ticks == [Sound.MENU_CHOOSE, Sound.MENU_MOVE, Sound.MENU_CHOOSE]
        assert not world.single(Listener).paused
        assert world.single(SoundSettings).music == 0.123 != world.single(SoundRules).defaults.music


def test_a_pad_rumbles_unless_paused_switched_off_or_put_down(monkeypatch):
    monkeypatch.setattr("systems.input.pads.RUMBLE_MS", 60_000)  # or one slow frame stops the motors
    with playing(roads.straight(), riders=1) as game:
        pad, settings = VirtualPad(), game.store
        game.play(3)
        pad.trigger("RIGHT", 1.0)
        game.play(0.5)
        assert pad.motors == (0, 0)
        pad.button("A", True)
        game.play()
        assert pad.motors == pytest.approx((0.3, 0), abs=0.01)
        settings.set(rumble=False)
        assert game.play()[Boost].firing
        assert pad.motors == (0, 0)

        settings.set(rumble=True)
        pad.button("A", False)
        game.world.single(Rumble).jolt = 1.0
        game.play(1 / 30)
        assert min(pad.motors) > 0.7
        game.key("W", True).play(1 / 30)
        assert pad.motors == (0, 0)
        pad.button("Y", True)
        game.play(1 / 30)
        assert min(pad.motors) > 0.4
        pad.button("START", True)
        game.play(1 / 30)
        assert pad.motors == (0, 0)


@pytest.mark.parametrize("driver", ["dummy", ""])
def test_without_gl_or_a_display_the_message_says_what_is_missing(driver, oval_file, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("other systems always have a display")
    for name in "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER":
        monkeypatch.delenv(name, raising=False)
    if driver:
        monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    done = subprocess.run(
        [sys.executable, "-m", "game", "race", oval_file], capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert ("libgl1 libegl1 libgl1-mesa-dri" if driver else "no display") in done.stderr
