"""A player who has only a keyboard, a pad or a mouse. All that they do arrives as SDL events."""

import math
from dataclasses import replace
from typing import ClassVar

import pygame
from pyglm import glm

from components.body import Body
from components.race import Progress
from components.track import RoadPosition, Track
from game.base import tuning
from game.modes.rules import ModeRules
from game.screens.race.results import Results
from game.screens.race.riding import RaceScreen
from game.tracks import library
from systems.road.ribbon import frame_at, road_position
from tests.support.desktop import VirtualPad

LOOP = """format = 1
name = "Loop"
width = 24
landmarks = []
points = [{ x = 0, y = 0 }, { x = 55, y = 55 }, { x = 110, y = 0 }, { x = 55, y = -55 }]
"""
SPRINT = """format = 1
name = "Sprint"
kind = "stage"
width = 24
landmarks = []
points = [{ x = 0, y = 0 }, { x = 0, y = 420 }]
"""
_built = {}


def use_short_tracks(home, monkeypatch):
    """Loop and Sprint, as the player's own. The cup, the lesson and the menus' backdrop are on Loop."""
    (home / "tracks").mkdir(parents=True)
    loop = home / "tracks/loop.toml"
    loop.write_text(LOOP)
    (home / "tracks/sprint.toml").write_text(SPRINT)
    stock, load, load_track = tuning.load("modes", ModeRules), tuning.load, library.load_track
    short = replace(
        stock,
        attract=replace(stock.attract, track=str(loop), riders=1),
        cup=replace(stock.cup, tracks=(str(loop),) * 3, laps=1),
        lesson=replace(stock.lesson, track=str(loop)),
        results_after_s=0.2,
    )

    def build_once(name, *more):
        key = library.find_track(name).stem, library.find_track(name).read_text(), more[1:]
        _built[key] = _built.get(key) or load_track(name, *more)
        return _built[key]

    monkeypatch.setattr(tuning, "load", lambda name, kind: short if name == "modes" else load(name, kind))
    monkeypatch.setattr(library, "load_track", build_once)


class Hands:
    def __init__(self, game):
        self.game = game

    def go_to(self, label):
        for _ in self.game.screen.menu.rows:
            if self.game.focus != label:
                self.press("down")
        assert self.game.focus == label, [row.label for row in self.game.screen.menu.rows]
        return self

    def choose(self, *labels):
        for label in labels:
            self.go_to(label).press("accept")
        return self

    def pick_track(self, name):
        self.go_to("TRACK")
        for _ in self.game.screen.names:
            if name not in self.game.screen.chosen:
                self.press("left")
        return self

    def steer(self, bike, speed_mps):
        """One frame's controls."""
        world = self.game.world
        ribbon, body = world.single(Track).ribbon, world.get(bike, Body)
        aim = frame_at(ribbon, road_position(ribbon, world.get(bike, RoadPosition).distance_m + 16))[0]
        across, along = (
            glm.dot(aim - body.position, axis) for axis in (glm.cross(body.forward, body.up), body.forward)
        )
        self.hold(
            glm.length(body.velocity) < speed_mps,
            math.atan2(across, along),
            world.get(bike, Progress).missed_gate,
        )

    def ride(self, until=None, speed_mps=30.0):
        """To the results, unless something else comes true first."""
        game = self.game.reach(RaceScreen)
        for _ in range(30 * 240):
            if not game.is_on(RaceScreen) or (until and until()):
                break
            self.steer(game.race.bike, speed_mps)
            game.play(1 / 30)
        self.hold(False, 0.0, False)
        assert until() if until else game.is_on(Results)
        game.play(0.1 if until else 0.5)
        return self


class Keys(Hands):
    NAMES: ClassVar = {
        "accept": "RETURN",
        "back": "ESCAPE",
        "pause": "ESCAPE",
        "next": "E",
        "previous": "Q",
        "restart": "BACKSPACE",
    }

    def __init__(self, game):
        super().__init__(game)
        self._held = set()

    def press(self, *actions):
        self.game.tap(*(self.NAMES.get(action, action.upper()) for action in actions))
        return self

    def hold(self, throttle, off_rad, reset):
        wanted = {"W": throttle, "D": off_rad > 0.06, "A": off_rad < -0.06, "R": reset}
        for key, down in wanted.items():
            if down != (key in self._held):
                self.game.key(key, down)
        self._held = {key for key, down in wanted.items() if down}


class Pad(Hands):
    NAMES = {"accept": "A", "back": "B", "pause": "START", "next": "RIGHTSHOULDER", "restart": "DPAD_UP"}  # noqa: RUF012

    def __init__(self, game, name="Virtual pad"):
        super().__init__(game)
        self.pad = VirtualPad(name)
        game.play()

    def press(self, *actions):
        self.pad.press(self.game, *(self.NAMES.get(action, f"DPAD_{action.upper()}") for action in actions))
        return self

    def hold(self, throttle, off_rad, reset):
        self.pad.trigger("RIGHT", float(throttle)).stick("LEFTX", max(-1.0, min(1.0, 4 * off_rad)))
        self.pad.button("BACK", reset)


class Mouse:
    def __init__(self, game):
        self.game = game

    def place_of(self, text):
        """In the window's points."""
        seen = [each for each in self.game.look() if each.text == text][-1]
        width, height = self.game.window.display.window.size
        return round((seen.left + seen.right) / 2 * width), round((seen.top + seen.bottom) / 2 * height)

    def send(self, kind, pos, button=pygame.BUTTON_LEFT):
        pygame.event.post(pygame.event.Event(kind, pos=pos, button=button))
        return self

    def click(self, *texts, button=pygame.BUTTON_LEFT):
        for pos in map(self.place_of, texts):
            for kind in pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
                self.send(kind, pos, button)
            self.game.play()
        return self
