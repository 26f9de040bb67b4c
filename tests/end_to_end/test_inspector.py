"""The inspector in a window, by mouse and keyboard events alone."""

import json
import math
from dataclasses import dataclass, field
from enum import Flag
from random import Random

import numpy as np
import pygame
import pytest
from pyglm import glm
from pyglm.glm import distance, dvec3
from slimgui import imgui

from components.art import Art
from components.bike import Footing
from components.body import Body
from components.combat import Stability, Strike, StrikePhase
from components.fight_rules import FightRules
from components.race import Race, Rider
from components.rival import Defence, Goal, Rival
from components.rules import Rules
from components.view import Camera
from game.base import tuning
from game.base.errors import UserError
from game.inspector.fight_windows import NAMES_WIDTH, SHOWN_TICKS
from game.inspector.incident_file import read_incident
from game.inspector.motives import intentions, reason
from game.inspector.paths import FieldPath
from game.race.setup import RaceSetup
from game.screens.race.riding import RaceScreen
from systems.render.pipeline.lens import Lens
from systems.world import kind_name
from tests.support import roads
from tests.support.desktop import opened
from tests.support.mouse import Mouse
from tests.support.replays import write_carts
from tests.support.ride import Ride


class Tinkerer(Mouse):
    def __init__(self, game):
        super().__init__(game)
        self.game = game

    @property
    def inspector(self):
        return self.game.race.inspecting.inspector

    def spot(self, name, across=0.5):
        left, top, right, bottom = self.inspector.gui.spots[name]
        return left + (right - left) * across, (top + bottom) / 2

    def press(self, name, across=0.5):
        return self.click(*self.spot(name, across))

    def type(self, name, text):
        self.press(name)
        self.key(pygame.K_a, pygame.KSCAN_A, pygame.KMOD_CTRL).post(pygame.TEXTINPUT, text=text)
        return self.key(pygame.K_RETURN, pygame.KSCAN_RETURN)

    def key(self, key, scancode, mod=0):
        self.post(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod)
        return self.post(pygame.KEYUP, key=key, scancode=scancode, mod=0)


@pytest.fixture
def tinkerer(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none, which saves making the sounds")
    with opened((800, 450), scenes=False) as game:
        setup = RaceSetup(roads.oval(), riders=2, players=1, mods=(write_carts(tmp_path),))
        game.start(setup, "oval.toml")
        game.world.single(Race).green_tick = 0
        game.key("W", True).play(1.0).key("W", False)
        assert game.race.inspecting.inspector is None
        game.tap("F3").play(0.1, drawing=True)
        yield Tinkerer(game)


def test_pause_pick_edit_plot_scrub_and_resume(tinkerer):
    game, world, workspace = tinkerer.game, tinkerer.game.world, tinkerer.inspector.workspace
    stopped = tinkerer.press("Pause") and world.tick
    assert tinkerer.press(">") and world.tick == stopped + 1
    assert tinkerer.press("<") and world.tick == stopped

    rival = world.query(Rider)[0][0]
    tinkerer.move(400, 250).post(pygame.MOUSEWHEEL, x=0, y=-12).move(401, 250)  # back, to see both
    across, down = Lens(world.single(Camera), (800, 450)).on_screen(world.get(rival, Body).position)
    assert tinkerer.click(across * 800, down * 450) and workspace.selected == rival

    tinkerer.type("search fields", "stabil").drag(
        tinkerer.spot("Stability.value"), tinkerer.spot("Stability.value", 0.1)
    )
    assert 0.0 < world.get(rival, Stability).value < 0.8
    tinkerer.press("plot Stability.value")
    assert [str(path) for path in tinkerer.inspector.plots.traces] == ["Stability.value"]

    tinkerer.drag(tinkerer.spot("timeline", 0.02), tinkerer.spot("timeline", 0.0125))
    assert world.time == pytest.approx(0.5, abs=0.05) and world.get(rival, Stability).value == 1.0

    tinkerer.type("search entities", "race").press("entity 1").type("search fields", "gravity")
    tinkerer.type("Rules.gravity_mps2", "4.5")
    assert world.single(Rules).gravity_mps2 == 4.5 and game.is_on(RaceScreen)
    rewound = world.tick
    tinkerer.press("0.25x").press("Resume")
    assert 0 < game.play(0.2).world.tick - rewound < 12
    assert tinkerer.press("Undo") and world.single(Rules).gravity_mps2 > 9 and world.tick == rewound

    tinkerer.press("x")
    assert game.play(0.5).world.tick >= rewound + 60 and not game.race.wants_pointer


@pytest.mark.slow
def test_switches_layers_a_mods_panel_and_the_free_camera(tinkerer):
    game, world, timeline = tinkerer.game, tinkerer.game.world, tinkerer.inspector.workspace.timeline
    tinkerer.press("DRIVE").press("system read_pedals")
    coasting = game.key("W", True)[Footing].forward_mps
    assert game.play(0.3)[Footing].forward_mps < coasting
    tinkerer.press("system read_pedals")
    assert game.play(0.3)[Footing].forward_mps > coasting  # the keys still ride

    tinkerer.key(pygame.K_F5, pygame.KSCAN_F5).press("panel Carts", 0.6)
    assert timeline.edits[-1].what == "the panel Carts"

    bare = game.window.display.gpu.context.screen.read(viewport=(200, 60, 360, 240))
    tinkerer.press("Layers")
    for layer in tinkerer.inspector.layers.all:
        if not layer.is_on:
            tinkerer.press(layer.name)
    assert all(layer.is_on for layer in tinkerer.inspector.layers.all)
    assert game.window.display.gpu.context.screen.read(viewport=(200, 60, 360, 240)) != bare

    camera = world.single(Camera)
    was_at, was_facing = dvec3(camera.position), camera.orientation * dvec3(0, 0, -1)
    tinkerer.move(400, 250).button(True, pygame.BUTTON_RIGHT).move(460, 250)
    game.key("E", True).play(0.2, drawing=True).key("E", False)
    tinkerer.button(False, pygame.BUTTON_RIGHT)
    assert camera.position.y > was_at.y + 1 and (camera.orientation * dvec3(0, 0, -1)).x > was_facing.x + 0.2
    assert tinkerer.press("Free camera") and distance(camera.position, was_at) < 1.0
    assert not timeline.trouble


def test_a_swing_is_on_the_fights_timeline_and_its_rule_can_be_edited(tinkerer, monkeypatch):
    monkeypatch.setattr("game.inspector.inspector.LEAST_SCENE_WIDTH", 0.0)  # the test's window is small
    game, world = tinkerer.game, tinkerer.game.world
    game.race.session.schedule.panels.clear()  # the mod's, which would cover it
    game.tap("F").play(1.0)
    tinkerer.press("Pause")
    timeline = tinkerer.inspector.workspace.timeline
    windup, *_ = timeline.fights.windows(game.race.bike, "strike", world.tick)
    left, _, right, _ = tinkerer.inspector.gui.spots["fight windows"]
    across = (windup.first_tick + windup.end_tick) / 2 / SHOWN_TICKS
    y = tinkerer.spot("fight windows")[1]
    tinkerer.click(left + NAMES_WIDTH + (right - left - NAMES_WIDTH) * across, y)
    assert game[Strike].phase is StrikePhase.WINDUP

    tinkerer.inspector.workspace.selected = world.query(FightRules)[0][0]
    tinkerer.type("search fields", "strikes").press("open FightRules.strikes")
    tinkerer.press("open FightRules.strikes[kick]").type("FightRules.strikes[kick].windup_ticks", "60")
    assert world.single(FightRules).strikes["kick"].windup_ticks == 60
    assert tuning.load("fight", FightRules).strikes["kick"].windup_ticks != 60


@pytest.mark.parametrize("goal", Goal)
def test_every_goal_of_a_rival_has_words(goal):
    ride = Ride(roads.straight(), rivals=1)
    rival, defence = ride[Rival, ride.rivals[0]], ride[Defence, ride.rivals[0]]
    rival.goal, defence.from_tick, defence.until_tick = goal, 30, 90
    assert reason(ride.world, ride.rivals[0], rival)[0]
    assert intentions(ride.world, ride.rivals[0]) == ["guard in 0.25 s"]


def test_a_bad_edit_to_the_view_is_undone(tinkerer):
    game = tinkerer.game
    tinkerer.inspector.workspace.selected = game.world.query(Camera)[0][0]
    tinkerer.type("search fields", "mount").type("Camera.mount", "nowhere")
    assert (
        game.world.single(Camera).mount == "chase" and "KeyError" in game.race.session.keep_history().trouble
    )


def test_a_crash_is_in_the_event_log_and_its_incident_opens(tinkerer, home):
    game, world = tinkerer.game, tinkerer.game.world
    world.get(game.race.bike, Stability).value = 0.0
    crashed_at = dvec3(game.play(1 / 30)[Body].position)
    game.play(4.0).store.writer.wait()
    tinkerer.press("Incidents").press("incident crash: unseated").press("Ride from here")
    assert distance(game[Body].position, crashed_at) < 1.0 and game[Footing].forward_mps > 5

    tinkerer.press("Events").type("search events", "crashed").press("event 0")
    assert world.time < 2 and distance(game[Body].position, crashed_at) < 1.0

    path = next((home / "incidents").iterdir())
    document = json.loads(path.read_text())
    document["samples"][3]["position"] = [1, 2]
    path.write_text(json.dumps(document))
    with pytest.raises(UserError, match=r"\.json: position"):
        read_incident(path)


class Sides(Flag):
    LEFT = 1
    RIGHT = 2


@dataclass
class Oddments:
    numbers: object = (math.nan, -math.inf, 10**400, -(2**31), np.float32(1), np.zeros((2, 50)), 1j)
    words: object = ("%s %n ## \ud800 \0 漢", b"\xff", "x" * 9000)
    vectors: object = (dvec3(math.nan), glm.ivec2(1), glm.dmat4(), glm.bvec3())
    others: object = (Sides.LEFT | Sides.RIGHT, Sides(0), {(1, 2): {None, "a"}}, print, range(3), Random(1))
    position: dvec3 = field(default_factory=lambda: dvec3(math.inf))


def test_whatever_a_mod_keeps_can_be_shown_opened_and_plotted(tinkerer, monkeypatch):
    game, inspector, tree_node = tinkerer.game, tinkerer.inspector, imgui.tree_node

    def opened_node(*arguments):
        imgui.set_next_item_open(True)
        return tree_node(*arguments)

    monkeypatch.setattr(imgui, "tree_node", opened_node)
    entity = inspector.workspace.selected = game.world.spawn(Oddments())
    for index in range(4):
        inspector.plots.add(FieldPath(entity, kind_name(Oddments), ((True, "numbers"), (False, index))))
    tinkerer.press("Events").click(400, 60)
    game.play(1.0).race.session.keep_history().seek(game.world.tick - 20)
    game.race.session.keep_history().events.append((game.world.tick, Oddments()))
    game.play(0.1, drawing=True)
    assert "Oddments.numbers[0]" in inspector.gui.spots and not game.race.session.keep_history().trouble


def test_a_text_box_does_not_keep_the_keys_for_fullscreen_and_for_closing(tinkerer):
    game, tinkerer.inspector.gui._is_typing = tinkerer.game, True
    assert game.tap("GRAVE").race.inspecting.is_open
    assert game.tap("F11").store.settings.fullscreen
    assert not game.tap("F3").race.inspecting.is_open


def test_watching_a_rival_leaves_the_mods_pen_with_the_player(tinkerer):
    world, seen = tinkerer.game.world, []
    (rival,) = [bike for bike, _ in world.query(Rival)]
    world.single(Art).painters.append(lambda sketch: seen.append(sketch.bike))
    tinkerer.inspector.workspace.selected = rival
    tinkerer.game.look()
    tinkerer.press("Watch").game.look()
    assert rival in [camera.target for _, camera in world.query(Camera)]
    assert set(seen) == {tinkerer.game.race.bike}
