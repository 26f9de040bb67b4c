"""Options, input care and the display, by SDL events alone."""

import json
import random
from types import SimpleNamespace

import pygame
import pytest

from components.bike import Assists, Footing
from components.command import Command
from components.controls import Action
from components.race import Progress, Rider, Tally
from components.sound import SoundSettings
from game.base.errors import MachineError
from game.desktop import display
from game.screens.dialog import Dialog
from game.screens.race.pause import Pause
from game.screens.race.riding import RaceScreen
from game.screens.settings.options import Options
from game.screens.title import ModeChoice, Title
from systems.schedule import Phase
from systems.snapshot import state_hash
from tests.support import roads
from tests.support.desktop import launched, playing
from tests.support.hands import Keys, Mouse, Pad

pytestmark = pytest.mark.usefixtures("returning")


def to_bindings(player):
    return player.press("pause").choose("OPTIONS").press("next").choose("KEYS AND BUTTONS")


@pytest.mark.parametrize("hands", [Keys, Pad])
def test_going_back_restores_the_focus(hands):
    with launched() as game:
        player = hands(game).choose("RACE", "STAGES").press("back")
        assert game.focus == "STAGES"
        assert player.press("back").choose("OPTIONS").press("back").game.focus == "OPTIONS"
        assert player.press("back").game.is_on(Title) and game.focus == "QUIT"


@pytest.mark.slow
def test_options_apply_in_mid_race_and_are_there_at_the_next_launch(saved):
    with playing(roads.straight(), riders=1) as game:
        player = Keys(game).press("pause").choose("OPTIONS", "AUTO-THROTTLE", "BRAKE ASSIST", "UNITS")
        player.choose("CLOSING ASSIST")
        player.press("next", "next").go_to("MUSIC").press("left", "left")
        player.press("next").go_to("HUD SIZE").press("right").choose("VSYNC", "FRAME CAP")
        player.press("next").choose("CAMERA", "ROLL").press("back", "back")
        live = game.race.view
        assert game.play(4)[Footing].forward_mps > 10 and not game[Assists].brake_assist
        assert not game[Assists].closing_assist
        assert game.world.single(SoundSettings).music == 0.5
        assert (live.hud.scale, live.camera.mount, live.camera.motion.roll) == (1.05, "far", False)
        assert "MPH" in game.reads()
        chosen = game.store.settings
    with launched() as game:
        assert game.store.settings == chosen
    assert (saved()["settings"]["vsync"], saved()["settings"]["frame_cap"]) == (False, 1000)


@pytest.mark.slow
def test_a_change_of_quality_shows_at_once_and_leaves_the_race_alone():
    with playing(roads.straight(), riders=1) as game:
        game.store.set(quality="low")
        player = Keys(game).press("pause").choose("OPTIONS").press("next", "next", "next")
        frozen = state_hash(game.play(1 / 30, drawing=True).world)
        player.choose("QUALITY").game.play(1 / 30, drawing=True)
        assert game.window.renderer.quality.finish == "fxaa" and state_hash(game.world) == frozen


def test_a_rebound_key_swaps_with_its_old_holder_and_leaves_the_menus_alone():
    with playing(roads.straight(), riders=1) as game:
        player = to_bindings(Keys(game)).choose("THROTTLE")
        assert "S was for BRAKE, which is now W or DOWN" in game.tap("S").reads()
        assert game.focus == "THROTTLE"  # that S did not move the menu
        player.press("right").choose("CAMERA")
        assert "only one for RESET" in game.tap("R").reads()
        assert "only one for FULLSCREEN" in game.tap("RETURN", "F11").reads()
        assert not game.store.settings.fullscreen
        assert game.tap("RETURN", "ESCAPE", "S").focus == "LOOK BACK"
        player.press("back", "back", "back")
        assert game.key("S", True).play()[Command] == Command(throttle=1.0)
    with playing(roads.straight(), riders=1) as game:
        assert game.key("W", True).play()[Command] == Command(brake=1.0)
        to_bindings(Keys(game)).choose("RESTORE THE DEFAULTS").press("back", "back", "back")
        assert game.key("W", True).play()[Command] == Command(throttle=1.0)


def test_a_noisy_trigger_is_one_press_whatever_it_is_bound_to():
    with playing(roads.straight(), riders=1) as game:
        player = to_bindings(Pad(game)).choose("KICK LEFT")
        for pull in 1.0, 0.0:
            player.pad.trigger("LEFT", pull)
            game.play()
        assert "LT was for BRAKE, which is now LB" in game.reads()
        player.press("back", "back", "back").game.play(3)
        dice = random.Random(0)
        for step in range(90):
            player.pad.trigger("LEFT", 0.4 + step / 225 + dice.uniform(-0.1, 0.1))
            game.play(1 / 30)
        assert game[Tally].attacks == 1
        player.pad.button("LEFTSHOULDER", True)
        assert game.play()[Command].brake == 1


def test_a_wider_dead_zone_stills_a_drifting_stick():
    with playing(roads.straight(), riders=1) as game:
        player = Pad(game)
        player.pad.stick("LEFTX", 0.17)
        assert game.play()[Command].steer > 0
        player.press("pause").choose("OPTIONS").press("next").go_to("STICK DEAD ZONE")
        assert player.press("right", "right", "right", "back", "back").game[Command].steer == 0


def test_what_is_held_through_a_menu_does_nothing_on_the_other_side():
    with playing(roads.straight(), riders=1) as game:
        assert game.key("S", True).play().tap("ESCAPE").play(2).focus == "RESUME"
        assert game.key("W", True).play().tap("ESCAPE")[Command] == Command()
        player = Pad(game)
        player.pad.trigger("RIGHT", 1.0).stick("LEFTY", 1.0)
        assert game.play()[Command].throttle == 1
        assert player.press("pause").game.play(2).focus == "RESUME"
        assert player.press("pause").game[Command].throttle == 0
        for pull in 0.0, 1.0:
            player.pad.trigger("RIGHT", pull)
            assert game.play()[Command].throttle == pull


def test_a_held_key_repeats_in_a_menu():
    with launched() as game:
        Keys(game).choose("OPTIONS").press("next", "next").go_to("MASTER")
        assert game.key("LEFT", True).play(0.3).store.settings.master == 0.5
        assert game.play(2).store.settings.master == 0


@pytest.mark.slow
def test_a_race_can_be_ridden_on_two_keys_with_auto_throttle():
    class TwoKeys(Keys):
        def hold(self, throttle, off_rad, reset):
            super().hold(False, off_rad, False)

    with playing(roads.oval(), riders=1, laps=1) as game:
        player = TwoKeys(game).press("pause").choose("OPTIONS", "AUTO-THROTTLE").press("back", "back")
        assert player.ride().game[Progress].finish_time_s < 40


@pytest.mark.parametrize(("name", "accept"), [("Some pad", "A SELECT"), ("PS5 Controller", "CROSS SELECT")])
def test_prompts_name_the_buttons_of_the_device_in_hand(name, accept):
    with launched() as game:
        assert accept in Pad(game, name).press("down").game.reads()
        assert "ENTER SELECT" in game.tap("UP").reads()


def test_a_name_is_typed_in_any_script_or_picked_with_a_pad():
    with launched() as game:
        Keys(game).choose("OPTIONS", "NAME")
        for text in "s", "山Жx":
            pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text=text))
            game.tap("S")
        assert game.tap("BACKSPACE", "RETURN").store.settings.name == "s山Ж"
        player = Pad(game).choose("NAME").press("down", "right", "accept", "up", "accept")
        player.press("back").choose("RACE", "TIME TRIAL").pick_track("loop").choose("START")
        assert game.reach(RaceScreen)[Rider].name == "s山ЖB"


@pytest.mark.parametrize("scale", [1.0, 1.5, 2.0])
def test_the_mouse_alone_works_the_menus_at_any_display_scale(scale, monkeypatch):
    monkeypatch.setattr(
        display, "drawable_size", lambda window: tuple(round(side * scale) for side in window.size)
    )
    with launched((480, 270)) as game:
        mouse = Mouse(game).click("OPTIONS", "SOUND")
        assert (
            game.window.renderer.target.size
            == game.window.renderer.gpu.context.screen.viewport[2:]
            == (480 * scale, 270 * scale)
        )
        assert game.window.renderer.canvas.scale == 270 * scale / 720  # so text is set at the real pixels
        x, y = mouse.place_of("60%")
        mouse.send(pygame.MOUSEBUTTONDOWN, (x - 30, y)).send(pygame.MOUSEMOTION, (0, 0))
        mouse.send(pygame.MOUSEBUTTONUP, (0, 0)).send(pygame.MOUSEMOTION, (x - 30, y))
        assert game.play().store.settings.music == 0
        assert mouse.click("DISPLAY", "WINDOWED").game.window.display.fullscreen
        assert not mouse.click("FULLSCREEN").game.window.display.fullscreen
        assert mouse.click("BACK", "RACE").game.is_on(ModeChoice)
        assert mouse.click("CUP", button=pygame.BUTTON_RIGHT).game.is_on(Title)
        mouse.click("RACE", "STAGES", "SPRINT", "START")
        assert game.reach(RaceScreen).race.session.setup.track.name == "Sprint"


def test_the_wheel_scrolls_a_list_from_under_the_pointer():
    with launched() as game:
        mouse = Mouse(game).click("RACE", "QUICK RACE")
        place = mouse.place_of("RIDERS")
        mouse.send(pygame.MOUSEMOTION, place)
        for _ in range(6):
            mouse.send(pygame.MOUSEBUTTONDOWN, place, pygame.BUTTON_WHEELDOWN)
            pygame.event.post(pygame.event.Event(pygame.MOUSEWHEEL, y=-1))
            game.look()
        assert game.focus == "TRAFFIC" and "TRAFFIC" in game.reads()


def test_a_damaged_profile_is_told_of_on_screen(home):
    (home / "profile.json").write_text("{")
    with launched() as game:
        assert "profile.damaged-1.json" in game.reads().replace(" ", "")


def test_an_unexpected_error_leaves_a_log_and_says_where(home):
    def break_down(world, dt):
        pygame.time.set_timer(pygame.event.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_RETURN, mod=0), 200, 1)
        raise ZeroDivisionError("on purpose")

    with playing(roads.straight(), riders=1) as game:
        game.race.session.schedule.add_system(break_down, Phase.AI)
        shown, push = [], game.stack.push
        game.stack.push = lambda screen: (shown.append(screen), push(screen))
        with pytest.raises(MachineError) as failure:
            game.routes.run()
    (log,) = (home / "logs").iterdir()
    assert "break_down" in log.read_text() and "on purpose" in log.read_text()
    assert isinstance(shown[0], Dialog) and str(log) in shown[0].text == str(failure.value)


def test_options_opened_from_the_pause_menu_keep_the_race_frozen():
    with playing(roads.oval(), riders=2) as game:
        frozen = state_hash(Keys(game.play(3.5)).press("pause").game.world)
        assert game.is_on(Pause) and Keys(game).choose("OPTIONS").game.play(1).is_on(Options)
        assert state_hash(game.world) == frozen


def test_pause_the_inspector_and_fullscreen_take_other_keys_and_escape_still_pauses():
    with playing(roads.straight(), riders=1) as game:
        player = to_bindings(Keys(game))
        for action, key in ("PAUSE", "P"), ("INSPECTOR", "I"), ("FULLSCREEN", "O"):
            player.choose(action).game.tap(key)
        assert not game.store.settings.fullscreen
        player.press("back", "back", "back")
    with playing(roads.straight(), riders=1) as game:
        assert not game.tap("F3", "F11").race.inspecting.is_open and not game.store.settings.fullscreen
        assert game.tap("I", "O").race.inspecting.is_open and game.store.settings.fullscreen
        assert game.tap("I", "P").is_on(Pause) and game.tap("P").is_on(RaceScreen)
        assert game.tap("ESCAPE").is_on(Pause)


def test_a_pause_key_that_also_works_the_menu_leaves_the_menu_usable():
    with playing(roads.straight(), riders=1) as game:
        to_bindings(Keys(game)).choose("PAUSE").game.tap("RETURN", "ESCAPE", "ESCAPE", "ESCAPE")
        assert Keys(game.tap("RETURN")).choose("OPTIONS").game.is_on(Options)


def test_each_half_of_a_shared_keyboard_is_rebound_and_no_key_rides_two_bikes(returning):
    with launched() as game:
        player = Keys(game).choose("OPTIONS").press("next").choose("KEYS AND BUTTONS").press("left")
        assert (
            "was for the other player's BRAKE, which is now UP"
            in player.choose("THROTTLE").game.tap("S").reads()
        )
        player.choose("BOOST").game.tap("F11")
        player.press("back", "back").choose("RACE", "SPLIT SCREEN").game.tap("SPACE", "RSHIFT")
        player.choose("QUICK RACE").pick_track("loop").choose("START").game.reach(RaceScreen)
        game.key("S", True).key("F11", True).key("UP", True).play()
        commands = [game.world.get(bike, Command) for bike in game.race.session.bikes]
        assert commands == [Command(brake=1.0), Command(throttle=1.0, boost=True)]
        assert not game.store.settings.fullscreen


def test_an_input_method_shows_what_it_composes_and_keeps_enter_and_backspace():
    def send(kind, text):
        pygame.event.post(pygame.event.Event(kind, text=text))

    with launched() as game:
        Keys(game).choose("OPTIONS", "NAME")
        send(pygame.TEXTINPUT, "A")
        send(pygame.TEXTEDITING, "やま")
        assert "やま" in game.tap("BACKSPACE", "RETURN").reads() and game.screen.name == "A"
        send(pygame.TEXTEDITING, "")
        send(pygame.TEXTINPUT, "山")
        assert "やま" not in game.tap("RETURN").reads()
        assert game.tap("RETURN").store.settings.name == "A山"


@pytest.mark.parametrize("cap", [30, 60, 144, 240])
def test_the_frame_cap_is_kept_though_every_sleep_runs_late(cap, monkeypatch):
    clock, frames = SimpleNamespace(now_s=0.0), []

    def frame(frame_s):
        frames.append(frame_s)
        clock.now_s += 0.002
        if clock.now_s > 5.0:
            game.stack.quit()

    monkeypatch.setattr("game.desktop.window.perf_counter", lambda: clock.now_s)
    monkeypatch.setattr(
        "game.desktop.window.sleep", lambda s: setattr(clock, "now_s", clock.now_s + s + 4e-4)
    )
    with playing(roads.straight(), scenes=False, riders=1) as game:
        game.store.set(frame_cap=cap)
        game.window.frame = frame
        game.window.run()
    assert (len(frames) - 1) / sum(frames) == pytest.approx(cap, rel=0.005)


def test_saved_bindings_win_over_new_defaults_and_a_notice_says_so_once(home):
    own = {"keys": {"throttle": ["I"]}, "buttons": {"camera": ["Y"]}, "left_keys": {"boost": ["M"]}}
    (home / "profile.json").write_text(json.dumps({"format": 2, "settings": own}))
    with launched() as game:
        bindings, told = game.stack.devices.bindings, game.reads()
        assert (bindings.riding.keys[Action.SWING], bindings.riding.buttons[Action.SWING]) == (("F",), ())
        assert bindings.keyboard_halves[1][Action.SWING] == ()
        assert "Your THROTTLE stays on I, so SWING has only F on the keyboard." in told
        assert "Your CAMERA stays on Y, so SWING is unbound on the gamepad." in told
        assert "Your BOOST stays on M, so SWING is unbound on the right of a shared keyboard." in told
    with launched() as game:
        assert "SWING" not in game.reads()
        Pad(game).choose("OPTIONS").press("next").choose("KEYS AND BUTTONS", "SWING").press("left")
        assert game.stack.devices.bindings.riding.buttons[Action.SWING] == ("DPAD_LEFT",)
