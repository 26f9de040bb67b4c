"""The lesson's advice, a step at a time."""

from components.controls import Action
from components.modes import Pupil
from components.sound import Sound
from game.desktop.stack import Screen
from game.modes.rules import mode_rules
from game.screens.dialog import Dialog
from game.screens.race.riding import RaceScreen
from game.ui.painter import SLATE, Painter
from systems.render.overlay.canvas import AMBER, GLASS, GREEN, GREY, WHITE, Align

WIDTH = 500


class LessonScreen(RaceScreen):
    leaving = "SKIP THE LESSON"

    def begin(self) -> None:
        self.view.hud.races = False

    def advance(self, frame_s: float) -> None:
        pupil = self.view.world.single(Pupil)
        before = pupil.share
        super().advance(frame_s)
        self.stack.cue(Sound.LAP if before < pupil.share == 1.0 else None)

    def draw_hud(self, ui: Painter) -> None:
        pupil, steps = self.view.world.single(Pupil), mode_rules().lesson.steps
        if pupil.step == len(steps):
            return
        canvas, step, done = ui.canvas, steps[pupil.step], pupil.share == 1.0
        x, y = 36, 28
        canvas.panel(x, y, WIDTH, 142, SLATE, slant=0.05)
        canvas.text("WELL DONE" if done else step.title, x + 24, y + 32, 40, GREEN if done else AMBER)
        canvas.text(f"{pupil.step + 1}/{len(steps)}", x + WIDTH - 18, y + 26, 22, GREY, Align.RIGHT)
        canvas.text(step.advice, x + 22, y + 68, 23, WHITE, room=WIDTH - 44)
        left = x + 20.0
        for action in step.actions:
            ink = AMBER if ui.devices.is_held(action) else WHITE
            left += 8 + ui.keycap(ui.devices.label(action), left, y + 110, 28, ink)
        canvas.bar(left + 14, y + 104, x + WIDTH - 40 - left, 12, pupil.share, GREEN if done else AMBER)
        canvas.panel(x - 5, y + 148, WIDTH, 36, GLASS, slant=0.05)
        left = x + 14.0
        for action, does in (Action.RESET, "BACK ON THE ROAD"), (Action.PAUSE, "SKIP"):
            left += 8 + ui.keycap(ui.devices.label(action), left, y + 166, 17)
            left += 22 + canvas.text(does, left, y + 166, 19)

    def results(self) -> Screen:
        label = self.stack.devices.label
        text = (
            "Three kicks in a row unseat a rider, and the rivals know it. Watch for the ! beside you.\n"
            f"{label(Action.CAMERA)} changes the camera, {label(Action.LOOK_BACK)} looks back, "
            f"and {label(Action.RESET)} puts you back on the road."
        )
        return Dialog(self.stack, "READY TO RACE", text, [("CONTINUE", lambda: self.stack.leave(self))])
