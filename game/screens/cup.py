"""The cup: entering it, its standings between rounds, and its end."""

import secrets
from typing import TYPE_CHECKING

from components.view import ViewRules
from game import tuning
from game.errors import UserError
from game.live import planned
from game.modes.cup import CupRound
from game.modes.cup_table import Entrant, livery_of, player_key, standings
from game.modes.rules import ModeRules
from game.race import RaceSetup
from game.saves.profile import CupResult, CupRun, today, with_cup, with_cup_result
from game.saves.settings import choices
from game.screens.dialog import Dialog
from game.screens.loading import Loading
from game.screens.podium import PLACES, Podium, Winner
from game.screens.riding import load_race
from game.screens.screen import MenuScreen
from game.screens.setting_rows import difficulty_row, handling_row
from game.tracks.catalogue import Progress
from game.ui.art import METALS, draw_trophy
from game.ui.cards import draw_card
from game.ui.menu import Menu
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box
from game.ui.rows import Button, Row
from game.ui.table import Line, draw_table
from systems.render.canvas import GREY, Align
from systems.render.hud.style import inks_of, ordinal

if TYPE_CHECKING:
    from game.shell import Shell

CARD_WIDTH, CARD_HEIGHT = 270, 230


class CupScreen(MenuScreen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._cup = tuning.load("modes", ModeRules).cup

    @property
    def _run(self) -> CupRun | None:
        """One that today's game can carry on."""
        run, allowed = self.shell.store.profile.cup, choices()
        return (
            run
            if run and run.difficulty in allowed["difficulty"] and run.handling in allowed["handling"]
            else None
        )

    def enter(self) -> None:
        shell, run = self.shell, self._run
        rows: list[Row]
        if run is None:
            rows = [Button("START THE CUP", self._start), difficulty_row(shell), handling_row(shell)]
        elif len(run.rounds) < len(self._cup.tracks):
            race = Button(f"RACE ROUND {len(run.rounds) + 1}", lambda: load_race(shell, CupRound(shell, run)))
            race.hint = "The cup is saved after every round."
            rows = [race, Button("ABANDON THE CUP", self._ask_to_abandon)]
        else:
            rows = [Button("TO THE PODIUM", lambda: self._finish(run))]
        focus, self.menu = self.menu, Menu(rows, across=run is not None)
        if [row.label for row in focus.rows] == [row.label for row in rows]:
            self.menu.focus = focus.focus

    def draw(self, ui: Painter) -> None:
        ui.shade(0.45)
        if (run := self._run) is None:
            self._draw_entry(ui)
        else:
            self._draw_standings(ui, run)
        self.draw_footer(ui)

    def _start(self) -> None:
        settings = self.shell.settings
        run = CupRun(secrets.randbits(48), settings.difficulty, settings.handling)
        load_race(self.shell, CupRound(self.shell, run))

    def _ask_to_abandon(self) -> None:
        def abandon() -> None:
            self.shell.store.change(with_cup(None))
            self.enter()

        answers = ("ABANDON IT", abandon), ("KEEP RACING", None)
        dialog = Dialog(self.shell, "ABANDON THE CUP?", "The points from its rounds will be lost.", answers)
        dialog.menu.focus = 1
        self.shell.push(dialog)

    def _finish(self, run: CupRun) -> None:
        shell, table = self.shell, standings(run.rounds, self._cup.points)
        keys = [entrant.key for entrant in table]
        place = keys.index(player_key(0)) + 1 if player_key(0) in keys else len(keys) + 1
        scores = {entrant.key: entrant.points for entrant in table}
        shell.store.change(
            with_cup_result(CupResult(run.seed, run.difficulty, run.handling, place, scores, today()))
        )
        winners = [
            Winner(self._name(each), livery_of(each.key), f"{each.points} POINTS", each.key == player_key(0))
            for each in table[:PLACES]
        ]

        def prepare(progress: Progress) -> RaceSetup:
            return planned(RaceSetup(shell.library.track(self._cup.tracks[-1], progress)))

        title = self._cup.name.upper()
        shell.push(Loading(shell, title, None, prepare, lambda setup: Podium(shell, setup, title, winners)))

    def _name(self, entrant: Entrant) -> str:
        return self.shell.rider_name if entrant.key == player_key(0) else entrant.key

    def _draw_entry(self, ui: Painter) -> None:
        canvas, profile, cup = ui.canvas, self.shell.store.profile, self._cup
        ui.heading(
            cup.name.upper(),
            f"{len(cup.tracks)} ROUNDS OF {cup.laps} LAPS",
            f"POINTS  {'  '.join(map(str, cup.points))}",
        )
        pitch = min((ui.right - ui.left + 20) / len(cup.tracks), 393)
        for number in range(len(cup.tracks)):
            self._draw_round(ui, Box(ui.left + number * pitch, BODY_TOP, pitch - 20, 250), number)
        top, x = BODY_TOP + 276, ui.right - 360
        self.menu.draw(ui, ui.left + 8, top, 460)
        canvas.panel(x, top, 360, 92 + 29 * len(profile.cups[-3:]), SLATE, slant=0.03)
        draw_trophy(canvas, x + 50, top + 46, 60, METALS["gold"] if profile.cup_wins else GREY)
        tally = f"{profile.cup_wins} WON OF {len(profile.cups)}" if profile.cups else "NO CUPS YET"
        canvas.text(tally, x + 98, top + 44, 40, room=240)
        for row, result in enumerate(reversed(profile.cups[-3:])):
            y, points = top + 100 + row * 27, result.scores.get(player_key(0), 0)
            canvas.text(
                f"{ordinal(result.place)}, {points} POINTS, {result.difficulty.upper()}",
                x + 22,
                y,
                21,
                room=220,
            )
            canvas.text(result.date[:10], x + 340, y, 19, GREY, Align.RIGHT)

    def _draw_standings(self, ui: Painter, run: CupRun) -> None:
        rounds, done = len(self._cup.tracks), len(run.rounds)
        stage = (
            "FINAL STANDINGS"
            if done >= rounds
            else f"AFTER ROUND {done} OF {rounds}"
            if done
            else "THE FIELD"
        )
        ui.heading(self._cup.name.upper(), stage, f"{run.difficulty}, {run.handling}".upper())
        view, lines = tuning.load("view", ViewRules), []
        for place, each in enumerate(standings(run.rounds, self._cup.points)[: len(self._cup.points)], 1):
            places = [ordinal(at) if at else "–" for at in (*each.places, *[None] * rounds)[:rounds]]
            inks, is_player = inks_of(view, livery_of(each.key)), each.key == player_key(0)
            lines.append(Line(place, self._name(each), inks, [*places, str(each.points)], is_player))
        columns = [*((f"R{number + 1}", 64.0) for number in range(rounds)), ("POINTS", 80.0)]
        width = ui.right - ui.left - CARD_WIDTH - 24
        bottom = draw_table(ui.canvas, ui.left, BODY_TOP - 10, width, columns, lines)
        box = Box(ui.right - CARD_WIDTH, BODY_TOP + 14, CARD_WIDTH, CARD_HEIGHT)
        if done < rounds:
            self._draw_round(ui, box, done)
        else:
            draw_trophy(ui.canvas, box.x + CARD_WIDTH / 2, box.y + 166, 240, METALS["gold"])
        self.menu.draw(ui, ui.left + 8, bottom + 20, 270 * len(self.menu.rows))

    def _draw_round(self, ui: Painter, box: Box, number: int) -> None:
        track = self.shell.library.preview(self._cup.tracks[number])
        if not isinstance(track, UserError):
            draw_card(ui.canvas, box, track, self.shell.settings.units == "mph", f"ROUND {number + 1}")
