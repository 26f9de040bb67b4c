"""The lesson's advice, a step at a time."""

from components.clock import TICK_HZ
from components.combat import Strike
from components.controls import Action
from components.fight_rules import FightRules
from components.modes import Partner, Pupil
from components.sound import Sound
from game.desktop.stack import Screen
from game.modes.coaching import step_in_hand
from game.modes.rules import LessonStep, mode_rules
from game.screens.dialog import Dialog
from game.screens.race.riding import RaceScreen
from game.ui.painter import SLATE, Painter
from systems.render.overlay.canvas import AMBER, BLACK, FAINT, GLASS, GREEN, GREY, WHITE, Align, Canvas
from systems.rules.strikes import seconds_to_blow

WIDTH, PRAISE_WIDTH, METER_WIDTH = 500, 210, 320
CORNER = 36, 28
GAUGES_WIDTH = 340  # of the HUD, in the bottom corner
METER_Y, REMARK_Y = 0.87, 0.94  # of the height: just under the bikes, where they hide none of the fight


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
        pupil, canvas, (x, y) = self.view.world.single(Pupil), ui.canvas, CORNER
        if (step := step_in_hand(self.view.world)) is None:  # it is small, to leave room for the HUD's banner
            canvas.panel(x, y, PRAISE_WIDTH, 64, SLATE, slant=0.05)
            canvas.text("WELL DONE", x + PRAISE_WIDTH / 2, y + 32, 40, GREEN, Align.CENTRE)
            return
        self._draw_step(ui, step, pupil)
        if pupil.remark is not None:
            self._draw_remark(canvas, mode_rules().lesson.remarks[pupil.remark])
        if "steals" in step.goals:
            self._draw_meter(canvas)

    def _draw_step(self, ui: Painter, step: LessonStep, pupil: Pupil) -> None:
        canvas, steps, (x, y) = ui.canvas, mode_rules().lesson.steps, CORNER
        canvas.panel(x, y, WIDTH, 142, SLATE, slant=0.05)
        canvas.text(step.title, x + 24, y + 32, 40, AMBER)
        canvas.text(f"{pupil.step + 1}/{len(steps)}", x + WIDTH - 18, y + 26, 22, GREY, Align.RIGHT)
        canvas.text(step.advice, x + 22, y + 68, 23, WHITE, room=WIDTH - 44)
        left = x + 20.0
        for action in step.actions:
            ink = AMBER if ui.devices.is_held(action) else WHITE
            left += 8 + ui.keycap(ui.devices.label(action), left, y + 110, 28, ink)
        canvas.bar(left + 14, y + 104, x + WIDTH - 40 - left, 12, pupil.share, AMBER)
        canvas.panel(x - 5, y + 148, WIDTH, 36, GLASS, slant=0.05)
        left = x + 14.0
        for action, does in (Action.RESET, "BACK ON THE ROAD"), (Action.PAUSE, "SKIP"):
            left += 8 + ui.keycap(ui.devices.label(action), left, y + 166, 17)
            left += 22 + canvas.text(does, left, y + 166, 19)

    def _draw_remark(self, canvas: Canvas, text: str) -> None:
        room = max(canvas.width - 2 * GAUGES_WIDTH, METER_WIDTH)
        middle, y = canvas.width / 2, canvas.height * REMARK_Y
        width = min(canvas.measure(text, 28), room) + 40
        canvas.panel(middle - width / 2, y - 22, width, 44, SLATE)
        canvas.text(text, middle, y, 28, AMBER, Align.CENTRE, room=room)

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
