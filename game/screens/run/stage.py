"""A stage of the Run in the window: its objective on the HUD, and what came of it."""

from components.clock import TICK_HZ
from components.modes import Objective, Perks
from components.race import Race
from components.view import Ink
from game.desktop.stack import Screen
from game.modes.run import RunStage
from game.run.rules import run_rules
from game.saves.profile import Run
from game.screens.race.goal_panel import draw_goal
from game.screens.race.results import Results
from game.screens.race.riding import RaceScreen
from game.screens.run.crossroads import Crossroads
from game.screens.run.panels import draw_kit, draw_route
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.rows import Button
from systems.render.overlay.canvas import CYAN, GREEN, RED, Align
from systems.rules.objectives import standing_of

PERK_SHOWN_TICKS = 3 * TICK_HZ // 2
LEDGER_WIDTH = 500


class RunStageScreen(RaceScreen):
    leaving, can_restart = "LEAVE THE STAGE", False
    mode: RunStage

    def draw_hud(self, ui: Painter) -> None:
        world, rules, offer = self.view.world, run_rules(), self.mode.offer
        standing = standing_of(world)
        y = draw_goal(ui, rules.objectives[offer.objective].title, standing.words, standing.is_met)
        middle = ui.canvas.width / 2
        if not world.single(Race).started:
            ui.canvas.shout(offer.text.upper(), middle, y + 16, 24, room=ui.canvas.width - 480)
        for _, perks in world.query(Perks):
            for name, tick in perks.used_ticks.items():
                if world.tick < tick + PERK_SHOWN_TICKS:
                    ui.canvas.shout(rules.perks[name].title.upper(), middle, (y := y + 22) + 12, 20, CYAN)

    def results(self) -> Screen:
        def go_on() -> None:
            self.stack.leave(self)
            if isinstance(crossroads := self.stack.screens[-1], Crossroads):
                crossroads.open_shop()

        return StageResults(self).offer(Button("CONTINUE", go_on), *self.replay_rows())

    def close(self) -> None:
        if self.session.awards.run is None:
            self.mode.leave(self.store, self.session.world)
        super().close()


class StageResults(Results):
    def __init__(self, stage: RunStageScreen) -> None:
        super().__init__(stage.stack, stage.session)
        self._stage, self._busts = stage, stage.session.world.single(Objective).busts

    def draw(self, ui: Painter) -> None:
        mode, canvas, y = self._stage.mode, ui.canvas, BODY_TOP + 38
        run = self.session.awards.run or mode.run
        is_counted = run.stages != mode.run.stages
        headline = ("WELL RIDDEN" if run.stages[-1].is_met else "MISSED") if is_counted else "NOT COUNTED"
        ui.shade(0.4)
        ui.heading(headline, self.session.setup.track.name.upper(), mode.title)
        draw_route(ui, run, BODY_TOP - 14)
        draw_kit(ui, self._stage.store, run, y)
        for what, amount, ink in self._account(run) if is_counted else ():
            canvas.panel(ui.left, y, LEDGER_WIDTH, 46, SLATE)
            canvas.text(what, ui.left + 22, y + 23, 29)
            canvas.text(amount, ui.left + LEDGER_WIDTH - 22, y + 23, 29, ink, Align.RIGHT, room=240)
            y += 52
        self.draw_choices(ui, BODY_TOP + 400)

    def _account(self, run: Run) -> list[tuple[str, str, Ink]]:
        rules, stage = run_rules(), run.stages[-1]
        title = rules.objectives[stage.objective].title
        sums = {
            title: self._stage.mode.offer.pay * stage.is_met,
            "FOR TURNING UP": rules.start_cash,
            f"RIDERS UNSEATED: {stage.takedowns}": stage.takedowns * rules.takedown_cash,
            f"BUSTS: {self._busts}": -self._busts * rules.fine,
        }
        sums["PERKS"] = stage.cash - sum(sums.values())
        beating = "WRECKED" if run.ending == "wreck" else f"+{rules.failure_damage:.0%} DAMAGE"
        return [(title, beating, RED)] * (not stage.is_met) + [
            (what, f"+${cash}", GREEN) if cash > 0 else (what, f"-${-cash}", RED)
            for what, cash in sums.items()
            if cash
        ]
