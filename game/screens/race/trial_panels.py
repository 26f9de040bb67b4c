"""A time trial's sectors and medals: on the HUD, in the menus, and as its results."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from components.controls import Action
from game.saves.profile import Record
from game.screens.race.results import Results
from game.session.headless.medals import Times
from game.ui.art import METALS, draw_medal
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.rows import Button
from systems.render.hud.style import MARGIN, clock
from systems.render.overlay.canvas import AMBER, BLACK, GLASS, GREEN, GREY, RED, WHITE, Align, Canvas

if TYPE_CHECKING:
    from game.desktop.shell import Shell
    from game.modes.time_trial import TimeTrial
    from game.screens.race.riding import RaceScreen

HUD_WIDTH, MOST_LAPS = 200, 8


def draw_trial_hud(
    ui: Painter, trial: "TimeTrial", sectors_s: Sequence[float], to_beat: Record | None
) -> None:
    canvas, y = ui.canvas, MARGIN - 4.0
    for index in range(trial.rules.sectors):
        canvas.panel(MARGIN, y, HUD_WIDTH, 30, GLASS)
        canvas.text(f"S{index + 1}", MARGIN + 14, y + 16, 20, GREY)
        if index < len(sectors_s):
            canvas.text(f"{sectors_s[index]:.2f}", MARGIN + 120, y + 15, 25, WHITE, Align.RIGHT, room=76)
            if to_beat is not None and index < len(to_beat.sectors_s):
                gap_s = sectors_s[index] - to_beat.sectors_s[index]
                ink = RED if gap_s > 0 else GREEN
                canvas.text(f"{gap_s:+.2f}", MARGIN + HUD_WIDTH - 12, y + 15, 22, ink, Align.RIGHT, room=62)
        y += 33
    y = draw_medal_times(canvas, MARGIN, y + 8, HUD_WIDTH, 26, trial.medal_times, trial.record)
    width = ui.keycap(ui.devices.label(Action.RESTART), MARGIN, y + 20, 16)
    canvas.shout("RESTART", MARGIN + width + 8, y + 20, 18, WHITE, Align.LEFT)


def draw_medal_times(
    canvas: Canvas,
    x: float,
    y: float,
    width: float,
    height: float,
    times: Times | None,
    record: Record | None,
) -> float:
    """A line for each. Returns the bottom."""
    for metal, ink in METALS.items():
        limit_s, middle = (times or {}).get(metal), y + height / 2
        won = record is not None and limit_s is not None and record.time_s <= limit_s
        canvas.panel(x, y, width, height, SLATE)
        draw_medal(canvas, x + height * 0.8, middle, height * 0.32, metal, won)
        canvas.text(metal.upper(), x + height * 1.4, middle, height * 0.66, ink)
        time = "TIMING…" if times is None else "–" if limit_s is None else clock(limit_s, 1)
        canvas.text(time, x + width - 16, middle, height * 0.68, WHITE if times else GREY, Align.RIGHT)
        y += height * 1.14
    return y


def draw_record(canvas: Canvas, x: float, y: float, width: float, record: Record | None) -> float:
    """Returns the bottom."""
    canvas.panel(x, y, width, 86, SLATE, slant=0.06)
    canvas.text("YOUR RECORD", x + 22, y + 22, 20, GREY)
    canvas.text(record.date[:10] if record else "", x + width - 16, y + 22, 20, GREY, Align.RIGHT)
    canvas.text(
        clock(record.time_s, 3) if record else "NONE YET", x + 20, y + 57, 46, AMBER if record else WHITE
    )
    return y + 92


class TrialResults(Results):
    def __init__(self, shell: "Shell", race: "RaceScreen", trial: "TimeTrial") -> None:
        super().__init__(shell, race)
        self._trial = trial
        self.offer(Button("TRY AGAIN", race.restart), Button("LEAVE", lambda: shell.leave(race)))

    def draw(self, ui: Painter) -> None:
        canvas, trial, laps = ui.canvas, self._trial, self._trial.timer.laps
        ui.shade(0.35)
        ui.heading(
            "NEW RECORD" if trial.set_record else "FINISHED",
            self.race.live.setup.track.name.upper(),
            trial.heading,
        )
        width, top = min(ui.right - ui.left - 310, 640), BODY_TOP + 14
        sectors, time_right = trial.rules.sectors, ui.left + width - 22
        pitch = (width - 110) * 0.675 / sectors
        rights = [time_right - (width - 110) * 0.3 - pitch * after for after in reversed(range(sectors))]
        for number, right in enumerate(rights, 1):
            canvas.shout(f"SECTOR {number}", right, top - 16, 18, WHITE, Align.RIGHT, room=pitch - 8)
        canvas.shout("TIME", time_right, top - 16, 18, WHITE, Align.RIGHT)
        quickest = sorted(range(len(laps)), key=lambda number: laps[number].ghost.time_s)[:MOST_LAPS]
        for row, number in enumerate(sorted(quickest)):
            y, lap, is_best = top + row * 42, laps[number], number == quickest[0]
            canvas.panel(ui.left, y, width, 38, AMBER if is_best else SLATE)
            ink = BLACK if is_best else WHITE
            canvas.text(f"LAP {number + 1}", ui.left + 20, y + 19, 25, ink)
            for sector_s, right in zip(lap.sectors_s, rights, strict=False):
                canvas.text(f"{sector_s:.2f}", right, y + 19, 25, ink, Align.RIGHT, room=pitch - 8)
            canvas.text(clock(lap.ghost.time_s, 3), time_right, y + 19, 25, ink, Align.RIGHT)
        x = ui.left + width + 24
        bottom = draw_record(canvas, x, top, 286, trial.record)
        bottom = draw_medal_times(canvas, x, bottom, 286, 38, trial.medal_times, trial.record)
        self.draw_choices(ui, max(bottom, top + len(quickest) * 42) + 20)
