"""The lesson's advice, a step at a time."""

from components.clock import TICK_HZ
from components.combat import Strike
from components.controls import Action
from components.fight_rules import FightRules
from components.modes import Partner, Pupil
from components.sound import Sound
from game.desktop.stack import Screen
from game.modes.rules import mode_rules
from game.screens.dialog import Dialog
from game.screens.race.riding import RaceScreen
from game.ui.painter import SLATE, Painter
from systems.render.overlay.canvas import AMBER, BLACK, FAINT, GLASS, GREEN, GREY, WHITE, Align, Canvas
from systems.rules.strikes import seconds_to_blow

WIDTH, METER_WIDTH = 500, 320
REMARK_Y, METER_Y = 0.36, 0.43  # of the height: just over the riders' heads, where the pupil is looking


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
        if pupil.remark is not None and not done:
            self._draw_remark(canvas, mode_rules().lesson.remarks[pupil.remark])
        if "steals" in step.goals and not done:
            self._draw_meter(canvas)

    def _draw_remark(self, canvas: Canvas, text: str) -> None:
        middle, y, width = canvas.width / 2, canvas.height * REMARK_Y, canvas.measure(text, 28) + 40
        canvas.panel(middle - width / 2, y - 22, width, 44, SLATE)
        canvas.text(text, middle, y, 28, AMBER, Align.CENTRE)

    def _draw_meter(self, canvas: Canvas) -> None:
        """The partner's wind-up from left to right, with the part of it in which a guard parries."""
        world = self.view.world
        rules = world.single(FightRules)
        windup_ticks = rules.strikes[mode_rules().lesson.partner.weapon].windup_ticks
        x, y, per_tick = (canvas.width - METER_WIDTH) / 2, canvas.height * METER_Y, METER_WIDTH / windup_ticks
        for _, partner, strike in world.query(Partner, Strike):
            if not (partner.is_alongside or strike.is_coming):
                continue
            green = min(rules.guard.parry_ticks * per_tick, METER_WIDTH)
            canvas.panel(x - 6, y - 15, METER_WIDTH + 12, 30, SLATE)
            canvas.panel(x, y - 10, METER_WIDTH, 20, FAINT)
            canvas.panel(x + METER_WIDTH - green, y - 10, green, 20, GREEN)
            canvas.text("GUARD", x + METER_WIDTH - green / 2, y, 18, BLACK, Align.CENTRE, room=green)
            to_go = seconds_to_blow(world, strike) * TICK_HZ * per_tick if strike.is_coming else METER_WIDTH
            canvas.panel(x + METER_WIDTH - to_go - 4, y - 20, 8, 40, WHITE)

    def results(self) -> Screen:
        label = self.stack.devices.label
        text = (
            "A guard stops a swing, a kick breaks a guard, and a weapon outreaches a kick. "
            "Every hit and parry wins you boost, and the rivals know it.\n"
            f"{label(Action.CAMERA)} changes the camera, {label(Action.LOOK_BACK)} looks back, "
            f"and {label(Action.RESET)} puts you back on the road."
        )
        return Dialog(self.stack, "READY TO RACE", text, [("CONTINUE", lambda: self.stack.leave(self))])
