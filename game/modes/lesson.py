"""A guided first ride, with a patient rival to kick."""

from collections import defaultdict
from dataclasses import replace
from statistics import fmean
from typing import TYPE_CHECKING

from components.bike import Boost, Footing
from components.command import Command
from components.controls import Action
from components.events import KickAnnounced, KickLanded
from components.race import Progress, Race
from components.rival import Rival
from components.sound import Sound
from components.track import Track
from game.base import tuning
from game.base.limits import MAX_LAPS
from game.desktop.race_view import RaceView
from game.modes.event import Event
from game.modes.rules import ModeRules
from game.race.assembly import RaceSetup
from game.screens.dialog import Dialog
from game.screens.screen import Screen
from game.ui.painter import SLATE, Painter
from systems.maths import clamp
from systems.render.overlay.canvas import AMBER, GLASS, GREEN, GREY, WHITE, Align
from systems.schedule import Phase
from systems.world import World

if TYPE_CHECKING:
    from game.desktop.shell import Shell
    from game.screens.race.riding import RaceScreen

WIDTH = 500


class Lesson(Event):
    title = "LEARN TO RIDE"
    leaving = "SKIP THE LESSON"

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, tuning.load("modes", ModeRules).lesson.track)
        self._steps, self.step, self._share = self.rules.lesson.steps, 0, 0.0
        self._done: defaultdict[str, float] = defaultdict(float)  # towards the step's goals

    def setup(self, track: Track) -> RaceSetup:
        return replace(
            self._players_setup(track), laps=MAX_LAPS, riders=2, difficulty="easy", handling="arcade", mods=()
        )

    def begin(self, live: RaceView) -> None:
        self._bike, live.hud.races = live.camera.target, False
        self._start_step(0)
        for _, rival in live.world.query(Rival):
            rival.personality = replace(rival.personality, aggression=0.0)
        live.app.add_system(self.wait_for_pupil, Phase.AI)
        live.app.add_system(self.watch_pupil, Phase.RECOVERY)

    def wait_for_pupil(self, world: World, dt: float) -> None:
        """The partner eases off, by its own pedals, so that it is always there to be caught."""
        rules = self.rules.lesson
        for _, _, progress, footing, command in world.query(Rival, Progress, Footing, Command):
            lead_m = progress.ridden_m - world.get(self._bike, Progress).ridden_m
            limit_mps = rules.partner_crawls_mps if lead_m > rules.partner_waits_m else rules.partner_mps
            if lead_m > 0.0 and footing.forward_mps > limit_mps:
                command.throttle, command.boost = 0.0, False
                if footing.forward_mps > limit_mps + rules.partner_brakes_over_mps:
                    command.brake = max(command.brake, rules.partner_brake)

    def watch_pupil(self, world: World, dt: float) -> None:
        command, rules = world.get(self._bike, Command), self.rules.lesson
        if self.step == len(self._steps) or not world.single(Race).started:
            return
        self._done["speed"] = world.get(self._bike, Footing).forward_mps
        doing = {
            "left": command.steer < -rules.least_input,
            "right": command.steer > rules.least_input,
            "brake": command.brake > rules.least_input,
            "boost": world.get(self._bike, Boost).firing,
            "slide": command.rear_brake,
        }
        for what, is_doing in doing.items():
            self._done[what] += dt * is_doing
        self._done["kicks"] += sum(kick.bike == self._bike for kick in world.events(KickLanded))
        self._done["kicks"] += rules.miss_counts * sum(
            kick.bike == self._bike for kick in world.events(KickAnnounced)
        )
        if self._share < 1.0:
            goals = self._steps[self.step].goals
            self._share = fmean(clamp(self._done[what] / goal, 0.0, 1.0) for what, goal in goals.items())
            self._praise_until_s = world.time + rules.praise_s
            self.shell.cue(Sound.LAP if self._share == 1.0 else None)
        elif world.time > self._praise_until_s:
            self._start_step(self.step + 1)

    def is_over(self, live: RaceView) -> bool:
        return self.step == len(self._steps)

    def draw(self, ui: Painter, live: RaceView) -> None:
        if self.step == len(self._steps):
            return
        canvas, step, done = ui.canvas, self._steps[self.step], self._share == 1.0
        x, y = 36, 28
        canvas.panel(x, y, WIDTH, 142, SLATE, slant=0.05)
        canvas.text("WELL DONE" if done else step.title, x + 24, y + 32, 40, GREEN if done else AMBER)
        canvas.text(f"{self.step + 1}/{len(self._steps)}", x + WIDTH - 18, y + 26, 22, GREY, Align.RIGHT)
        canvas.text(step.advice, x + 22, y + 68, 23, WHITE, room=WIDTH - 44)
        left = x + 20.0
        for action in step.actions:
            left += 8 + ui.keycap(
                ui.devices.label(action), left, y + 110, 28, AMBER if ui.devices.is_held(action) else WHITE
            )
        canvas.bar(left + 14, y + 104, x + WIDTH - 40 - left, 12, self._share, GREEN if done else AMBER)
        canvas.panel(x - 5, y + 148, WIDTH, 36, GLASS, slant=0.05)
        left = x + 14.0
        for action, does in (Action.RESET, "BACK ON THE ROAD"), (Action.PAUSE, "SKIP"):
            left += 8 + ui.keycap(ui.devices.label(action), left, y + 166, 17)
            left += 22 + canvas.text(does, left, y + 166, 19)

    def results(self, race: "RaceScreen") -> Screen:
        label = self.shell.devices.label
        text = (
            "Three kicks in a row unseat a rider, and the rivals know it. Watch for the ! beside you.\n"
            f"{label(Action.CAMERA)} changes the camera, {label(Action.LOOK_BACK)} looks back, "
            f"and {label(Action.RESET)} puts you back on the road."
        )
        return Dialog(self.shell, "READY TO RACE", text, [("CONTINUE", lambda: self.shell.leave(race))])

    def _start_step(self, step: int) -> None:
        self.step, self._share, self._praise_until_s = step, 0.0, 0.0
        self._done.clear()
