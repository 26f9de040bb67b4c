"""The results, which fill in as the other riders finish."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from time import perf_counter
from typing import Self

from components.controls import MenuAction, Presses
from components.race import Tally
from game.desktop.stack import ScreenStack
from game.mods.judging import in_words
from game.race.results import Placing, Result, is_settled
from game.saves.race_saves import Awards
from game.screens.menu_screen import MenuScreen
from game.screens.race.podium import victory
from game.session.session import Session
from game.ui.art import draw_medal
from game.ui.menu import Menu
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.rows import Row
from game.ui.table import TableRow, draw_table
from systems.render.hud.falls import fall_in_words
from systems.render.hud.style import around, clock, ordinal, points
from systems.render.overlay.canvas import AMBER, BLACK, RED

WIDTH, ROWS = 1000, 8
FALL_SIZE, FALL_PITCH = 21, 27
# A column's title and width, and its figure.
FIGHTING: dict[tuple[str, float], Callable[[Tally], int]] = {
    ("HITS", 52.0): lambda tally: tally.kicks_landed + tally.swings_landed,
    ("PARRIES", 74.0): lambda tally: tally.parries,
    ("TAKEDOWNS", 98.0): lambda tally: tally.takedowns,
}
RIDING: dict[tuple[str, float], Callable[[Tally], int]] = {("OVERTAKES", 94.0): lambda tally: tally.overtakes}
DEAF_S = 0.4  # input is ignored at first, as the player may still be pressing the riding keys
HURRY_S = 0.04  # of each frame, while the race is run to its end


class Results(MenuScreen):
    """The race goes on behind it."""

    def __init__(self, stack: ScreenStack, session: Session) -> None:
        super().__init__(stack)
        self.session, self._deaf_s = session, DEAF_S

    def offer(self, *rows: Row) -> Self:
        self.menu = Menu(rows, across=True)
        return self

    def back(self) -> None:
        self.menu.focus = 0

    def update(self, presses: Presses, frame_s: float) -> None:
        self._deaf_s -= frame_s
        if self._deaf_s <= 0.0:
            super().update(presses, frame_s)

    def draw_choices(self, ui: Painter, y: float) -> float:
        """Returns the bottom."""
        self.menu.draw(ui, ui.left + 8, y, min(ui.right - ui.left, 225 * len(self.menu.rows)) - 8)
        self.draw_footer(ui, back=None)
        if words := _reward_in_words(self.session.awards):
            medal = self.session.awards.medal
            x = ui.left + 24 + 40 * bool(medal)
            ui.canvas.panel(ui.left, y + 54, x - ui.left + ui.canvas.measure(words, 34) + 26, 52, BLACK)
            ui.canvas.text(words, x, y + 80, 34, AMBER)
            if medal:
                draw_medal(ui.canvas, ui.left + 34, y + 80, 18, medal)
        return y + 54 + 58 * bool(words)


class RaceResults(Results):
    _waiting: tuple[Callable[[], object], int | None] | None = None

    @property
    def bikes(self) -> Sequence[int]:
        """The bikes of the people at this window."""
        return self.session.bikes

    @property
    def result(self) -> Result:
        return self.session.result

    @property
    def title(self) -> str:
        return self.session.mode.title

    def line_for(
        self, rider: Placing, winner: Placing, figures: Iterable[Callable[[Tally], int]]
    ) -> TableRow:
        return _line(rider, winner, figures)._replace(is_player=rider.bike in self.bikes)

    def once_settled(self, then: Callable[[], object], places: int | None = None) -> None:
        """Simulate at full speed until the places are settled, so that none is a guess. Then call `then`."""
        self._waiting, self.freezes = (then, places), True

    def update(self, presses: Presses, frame_s: float) -> None:
        if self._waiting is None:
            super().update(presses, frame_s)
        elif MenuAction.BACK in presses.menu:
            self._waiting, self.freezes = None, False
        if self._waiting is not None:
            (then, places), until = self._waiting, perf_counter() + HURRY_S
            while not is_settled(self.session.world, places):
                self.session.tick()
                if perf_counter() > until:
                    return
            self._waiting = None
            then()

    def draw(self, ui: Painter) -> None:
        session, result, track, bikes = self.session, self.result, self.session.setup.track, self.bikes
        placings, winner = {each.bike: each for each in result.placings}, result.placings[0]
        own = placings[bikes[0]] if bikes else winner
        ui.shade(0.35)
        headline = "FINISHED" if len(placings) == 1 else f"{ordinal(own.place)} PLACE"
        if len(placings) > 1 and (own is winner or len(bikes) > 1):
            headline = victory(ui, winner.name, winner.bike in bikes)
        remark = "RESUMED: NO RECORD" if result.resumed else self.title
        if session.awards.record:
            remark = f"NEW RECORD  {clock(own.best_lap_s or 0.0, 3)}"
        ui.heading(headline, track.name.upper(), remark)
        best = "BEST LAP" if track.ribbon.closed else "FROM THE LINE"
        figures = (FIGHTING if session.setup.combat else {}) | RIDING
        columns = [("TIME", 105.0), (best, 115.0), *figures] + [("POINTS", 68.0)] * (own.points is not None)
        shown = around(list(placings), bikes or [own.bike], ROWS)
        lines = [self.line_for(placings[bike], winner, figures.values()) for bike in shown]
        if result.columns or own.score is not None:
            columns, lines = _with_mod_columns(result, columns, [placings[bike] for bike in shown], lines)
        bottom = draw_table(ui.canvas, ui.left, BODY_TOP - 10, min(WIDTH, ui.right - ui.left), columns, lines)
        if self._waiting is None:
            top = self.draw_choices(ui, bottom + 16)
            fallen = [each for each in result.placings if each.bike in bikes and each.falls]
            for row, rider in enumerate(fallen):
                self._draw_falls(ui, rider, top + row * FALL_PITCH)
        else:
            ui.footer([(MenuAction.BACK, "BACK")], "Bringing the others home…")

    def _draw_falls(self, ui: Painter, rider: Placing, top: float) -> None:
        """On one line: the commonest causes, as many as fit."""
        canvas, world, middle = ui.canvas, self.session.world, top + FALL_PITCH / 2 - 1
        who = rider.name.upper() if len(self.bikes) > 1 else "YOU"
        label = f"{who} FELL {_times(len(rider.falls))}"
        left = ui.left + 30 + min(canvas.measure(label, FALL_SIZE), 260)
        causes = Counter(fall_in_words(world, fall) for fall in rider.falls).most_common()
        said = [cause + f" ×{count}" * (count > 1) for cause, count in causes]
        versions = [
            ".  ".join(said[:count]) + (".  …" if count < len(said) else "")
            for count in range(len(said), 0, -1)
        ]
        room = ui.right - left - 14
        text = next((each for each in versions if canvas.measure(each, FALL_SIZE) <= room), versions[-1])
        canvas.panel(
            ui.left,
            top,
            left - ui.left + min(canvas.measure(text, FALL_SIZE), room) + 14,
            FALL_PITCH - 2,
            SLATE,
        )
        canvas.text(label, ui.left + 14, middle, FALL_SIZE, RED, room=260)
        canvas.text(text, left, middle, FALL_SIZE, room=room)


def _with_mod_columns(
    result: Result, usual: list[tuple[str, float]], riders: list[Placing], lines: list[TableRow]
) -> tuple[list[tuple[str, float]], list[TableRow]]:
    """A mod's columns replace the game's, after the score or else the time."""
    first = usual[0] if riders[0].score is None else ("SCORE", 105.0)
    rows = []
    for rider, line in zip(riders, lines, strict=True):
        figure = line.cells[0] if rider.score is None else points(rider.score)
        cells = [*map(in_words, rider.cells)] or ["–"] * len(result.columns)
        rows.append(line._replace(cells=[figure, *cells]))
    return [first, *((title.upper(), 112.0) for title in result.columns)], rows


def _times(count: int) -> str:
    return {1: "ONCE", 2: "TWICE"}.get(count, f"{count} TIMES")


def _line(rider: Placing, winner: Placing, figures: Iterable[Callable[[Tally], int]]) -> TableRow:
    if rider.time_s is None or winner.time_s is None:
        time = "RACING" if rider.racing else "OUT"
    else:
        time = clock(rider.time_s, 3) if rider is winner else f"+{rider.time_s - winner.time_s:.3f}"
    cells = [time, clock(rider.best_lap_s, 3) if rider.best_lap_s else "–"]
    cells += [str(figure(rider.tally) or "–") for figure in figures]
    cells += [f"+{rider.points}"] * (rider.points is not None)
    return TableRow(rider.place, rider.name, rider.livery, cells, rider.is_player, rider.time_s is None)


def _reward_in_words(awards: Awards) -> str:
    if awards.credits is None:
        return "ALTERED IN THE INSPECTOR: NO PRIZE" * awards.forfeited
    bonus = f", {awards.for_takedowns:,} OF THEM FOR TAKEDOWNS" if awards.for_takedowns else ""
    return f"{awards.medal.upper()}    +{awards.credits:,} CREDITS{bonus}".strip()
