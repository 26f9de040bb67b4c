"""The results, which fill in as the other riders finish."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import TYPE_CHECKING

from components.controls import MenuAction, Player, Presses
from components.race import Outcome, Progress, Race, Rider, Standings, Tally
from components.rules import Rules
from game.screens.race.podium import victory
from game.screens.screen import MenuScreen
from game.ui.art import draw_medal
from game.ui.menu import Menu
from game.ui.painter import BODY_TOP, Painter
from game.ui.rows import Row
from game.ui.table import Line, draw_table
from systems.render.hud.style import around, clock, livery_inks, ordinal
from systems.render.overlay.canvas import AMBER, BLACK
from systems.world import World

if TYPE_CHECKING:
    from game.desktop.shell import Shell
    from game.screens.race.riding import RaceScreen

WIDTH, ROWS = 900, 8
DEAF_S = 0.4  # for a rider who is still pressing things
HURRY_S = 0.04  # of each frame, while the race is run to its end


class Results(MenuScreen):
    """The race goes on behind it."""

    def __init__(self, shell: "Shell", race: "RaceScreen") -> None:
        super().__init__(shell)
        self.race, self._deaf_s = race, DEAF_S

    def offer(self, first: Row, *others: Row) -> None:
        self.menu = Menu([first, *others, *self.race.tools.replay_rows()], across=True)

    def back(self) -> None:
        self.menu.focus = 0

    def update(self, presses: Presses, frame_s: float) -> None:
        self._deaf_s -= frame_s
        if self._deaf_s <= 0.0:
            super().update(presses, frame_s)

    def draw_choices(self, ui: Painter, y: float) -> None:
        self.menu.draw(ui, ui.left + 8, y, min(ui.right - ui.left, 225 * len(self.menu.rows)) - 8)
        self.draw_footer(ui, back=None)
        if (reward := self.race.event.terms.reward) is not None:
            medal, words = reward
            words, x = f"{medal.upper()}    {words}".strip(), ui.left + 24 + 40 * bool(medal)
            ui.canvas.panel(ui.left, y + 54, x - ui.left + ui.canvas.measure(words, 34) + 26, 52, BLACK)
            ui.canvas.text(words, x, y + 80, 34, AMBER)
            if medal:
                draw_medal(ui.canvas, ui.left + 34, y + 80, 18, medal)


class RaceResults(Results):
    def __init__(
        self, shell: "Shell", race: "RaceScreen", remark: str = "", points: Sequence[int] = ()
    ) -> None:
        super().__init__(shell, race)
        self._remark, self._points = remark, points
        self._waiting: tuple[Callable[[], object], int | None] | None = None

    def once_settled(self, then: Callable[[], object], places: int | None = None) -> None:
        """Riders who are still out ride on, as fast as it can be simulated, so no place is a guess."""
        self._waiting, self.freezes = (then, places), True

    def update(self, presses: Presses, frame_s: float) -> None:
        if self._waiting is None:
            super().update(presses, frame_s)
        elif MenuAction.BACK in presses.menu:
            self._waiting, self.freezes = None, False
        if self._waiting is not None:
            (then, places), live, until = self._waiting, self.race.live, perf_counter() + HURRY_S
            while not _is_settled(live.world, places):
                live.pacer.tick()
                if perf_counter() > until:
                    return
            self._waiting = None
            then()

    def draw(self, ui: Painter) -> None:
        world, bike, track = self.race.live.world, self.race.bike, self.race.live.setup.track
        order, place = world.single(Standings).order, world.get(bike, Progress).place
        ui.shade(0.35)
        headline = "FINISHED" if len(order) == 1 else f"{ordinal(place)} PLACE"
        if len(order) > 1 and (place == 1 or self.shell.players > 1):
            headline = victory(self.shell, world.get(order[0], Rider).name, order[0] == bike)
        ui.heading(headline, track.name.upper(), self._remark or self.race.event.heading)
        columns = [
            ("TIME", 135.0),
            ("BEST LAP" if track.ribbon.closed else "FROM THE LINE", 135.0),
            ("TAKEDOWNS", 115.0),
        ]
        columns += [("POINTS", 90.0)] * bool(self._points)
        lines = [self._line(world, entity, order[0]) for entity in around(order, self.race.live.bikes, ROWS)]
        bottom = draw_table(ui.canvas, ui.left, BODY_TOP - 10, min(WIDTH, ui.right - ui.left), columns, lines)
        if self._waiting is None:
            self.draw_choices(ui, bottom + 20)
        else:
            ui.footer([(MenuAction.BACK, "BACK")], "Bringing the others home…")

    def _line(self, world: World, bike: int, winner: int) -> Line:
        progress, winning_s = world.get(bike, Progress), world.get(winner, Progress).finish_time_s
        if progress.finish_time_s is None or winning_s is None:
            time = "RACING" if progress.racing else "OUT"
        else:
            time = clock(winning_s, 3) if bike == winner else f"+{progress.finish_time_s - winning_s:.3f}"
        best = clock(min(progress.lap_times_s), 3) if progress.lap_times_s else "–"
        cells = [time, best, str(world.get(bike, Tally).takedowns or "–")]
        if self._points:
            cells.append(f"+{sum(self._points[progress.place - 1 : progress.place])}")
        is_player, name = world.find(bike, Player) is not None, world.get(bike, Rider).name
        return Line(
            progress.place, name, livery_inks(world, bike), cells, is_player, progress.finish_time_s is None
        )


def _is_settled(world: World, places: int | None) -> bool:
    """Nobody is waited for who has stalled."""
    leaders = (world.get(bike, Progress) for bike in world.single(Standings).order[:places])
    since_tick = world.tick - world.single(Rules).race.stalled_ticks
    coming = any(each.racing and each.last_gate_tick > since_tick for each in leaders)
    return not coming or world.single(Race).outcome is Outcome.TIMEOUT
