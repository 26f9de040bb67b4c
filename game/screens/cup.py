"""A cup: entering it, its standings between rounds, and its end."""

from components.track import Track
from game.base.errors import UserError
from game.base.words import counted
from game.desktop.stack import Screen, ScreenStack
from game.modes.career import CareerRace
from game.modes.cup import Cup, CupRound, close_cup, new_run
from game.modes.cup_table import CupStanding, livery_of, standings
from game.modes.mode import Mode
from game.modes.players import player_livery, player_name, usual_setup
from game.modes.rules import mode_rules
from game.race.bikes import bike_spec
from game.race.results import player_key
from game.saves.profile import SOLO_CUP, CupRun, with_cup
from game.saves.settings import choices
from game.saves.store import Store
from game.screens.dialog import confirm
from game.screens.loader import RaceLoader
from game.screens.menu_screen import MenuScreen
from game.screens.race.podium import PLACES, Podium, Winner
from game.screens.race.results import RaceResults
from game.screens.race.riding import RaceScreen
from game.screens.settings.setting_rows import SettingRows
from game.ui.art import METALS, draw_trophy
from game.ui.cards import draw_card
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box
from game.ui.rows import Button, Row
from game.ui.table import TableRow, draw_table
from systems.render.hud.style import ordinal
from systems.render.overlay.canvas import GREY, Align

CARD_WIDTH, CARD_HEIGHT = 270, 230


class CupScreen(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store, loader: RaceLoader, cup: Cup) -> None:
        super().__init__(stack)
        self.store, self._loader, self._cup, self._points = store, loader, cup, mode_rules().cup.points
        self._seats = {player_key(seat): seat for seat in range(stack.devices.player_count)}

    @property
    def _run(self) -> CupRun | None:
        """The saved cup, unless its difficulty or handling no longer exists."""
        run, allowed = self.store.profile.cup_runs.get(self._cup.slot), choices()
        fits = run and run.difficulty in allowed["difficulty"] and run.handling in allowed["handling"]
        return run if fits else None

    def enter(self) -> None:
        store, run, settings = self.store, self._run, SettingRows(self.store)
        rows: list[Row]
        if run is None:
            rules = [] if self._cup.in_career else [settings.difficulty(), settings.handling()]
            rows = [Button("START THE CUP", lambda: self._race(new_run(store))), *rules]
        elif len(run.rounds) < len(self._cup.tracks):
            label = f"RACE ROUND {len(run.rounds) + 1}"
            race = Button(label, lambda: self._race(run), "It is saved after every round.")
            rows = [race, Button("ABANDON THE CUP", self._ask_to_abandon)]
        else:
            rows = [Button("TO THE PODIUM", lambda: self._finish(run))]
        self.menu.across = run is not None
        self.menu.refill(rows)

    def draw(self, ui: Painter) -> None:
        ui.shade(0.45)
        if (run := self._run) is None:
            self._draw_entry(ui)
        else:
            self._draw_standings(ui, run)
        self.draw_footer(ui)

    def _mode(self, run: CupRun) -> Mode:
        return CareerRace(self._cup.slot, run) if self._cup.in_career else CupRound(self._cup, run)

    def _race(self, run: CupRun) -> None:
        self._loader.race(self._mode(run))

    def _ask_to_abandon(self) -> None:
        def abandon() -> None:
            self.store.change(with_cup(self._cup.slot, None))
            self.enter()

        loss = "The points from its rounds will be lost."
        confirm(self.stack, "ABANDON THE CUP?", loss, ("ABANDON IT", abandon), "KEEP RACING")

    def _finish(self, run: CupRun) -> None:
        stack, store, title, players = self.stack, self.store, self._cup.name.upper(), len(self._seats)
        close_cup(store, self._cup, run, players)
        if not run.counts:
            stack.notices.mention(
                "A mod or the inspector changed one of the rounds, so the result is not kept."
            )

        def podium(track: Track) -> Screen:
            setup, winners = self._mode(run).set_up(usual_setup(track, store, players), store), []
            for each in self._table(run)[:PLACES]:
                name, livery, is_player = self._rider(each)
                bike = bike_spec(setup.bike_name if is_player else setup.rivals_bike(livery - 1))
                winners.append(Winner(name, livery, bike, f"{each.points} POINTS", is_player))
            return Podium(stack, self._loader.renderer, track, title, winners)

        self._loader.on_backdrop(title, podium)

    def _table(self, run: CupRun) -> list[CupStanding]:
        return standings(run.rounds, self._points, len(self._seats))

    def _rider(self, entrant: CupStanding) -> tuple[str, int, bool]:
        """Their name and livery, and whether they are a player."""
        if (seat := self._seats.get(entrant.key)) is None:
            return entrant.key, livery_of(entrant.key), False
        return player_name(self.store, seat, len(self._seats)), player_livery(self.store, seat), True

    def _draw_entry(self, ui: Painter) -> None:
        cup = self._cup
        rounds = f"{len(cup.tracks)} ROUNDS OF {counted(cup.laps, 'lap').upper()}"
        ui.heading(cup.name.upper(), rounds, f"POINTS  {'  '.join(map(str, self._points))}")
        pitch = min((ui.right - ui.left + 20) / len(cup.tracks), 393)
        for number in range(len(cup.tracks)):
            self._draw_round(ui, Box(ui.left + number * pitch, BODY_TOP, pitch - 20, 250), number)
        self.menu.draw(ui, ui.left + 8, BODY_TOP + 276, 460)
        if cup.slot == SOLO_CUP:
            self._draw_history(ui, ui.right - 360, BODY_TOP + 276)

    def _draw_history(self, ui: Painter, x: float, top: float) -> None:
        canvas, profile = ui.canvas, self.store.profile
        canvas.panel(x, top, 360, 92 + 29 * len(profile.cups[-3:]), SLATE, slant=0.03)
        draw_trophy(canvas, x + 50, top + 46, 60, METALS["gold"] if profile.cup_wins else GREY)
        tally = f"{profile.cup_wins} WON OF {len(profile.cups)}" if profile.cups else "NO CUPS YET"
        canvas.text(tally, x + 98, top + 44, 40, room=240)
        for row, result in enumerate(reversed(profile.cups[-3:])):
            y, points = top + 100 + row * 27, result.scores.get(player_key(0), 0)
            summary = f"{ordinal(result.place)}, {points} POINTS, {result.difficulty.upper()}"
            canvas.text(summary, x + 22, y, 21, room=220)
            canvas.text(result.date[:10], x + 340, y, 19, GREY, Align.RIGHT)

    def _draw_standings(self, ui: Painter, run: CupRun) -> None:
        rounds, done = len(self._cup.tracks), len(run.rounds)
        stage = {0: "THE FIELD", rounds: "FINAL STANDINGS"}.get(done, f"AFTER ROUND {done} OF {rounds}")
        rules = "" if self._cup.in_career else f"{run.difficulty}, {run.handling}".upper()
        ui.heading(self._cup.name.upper(), stage, rules)
        lines = []
        for place, each in enumerate(self._table(run)[: len(self._points)], 1):
            places = [ordinal(at) if at else "–" for at in (*each.places, *[None] * rounds)[:rounds]]
            name, livery, is_player = self._rider(each)
            lines.append(TableRow(place, name, livery, [*places, str(each.points)], is_player))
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
        track = self._loader.library.preview(self._cup.tracks[number], self._cup.reverse)
        if not isinstance(track, UserError):
            draw_card(ui.canvas, box, track, self.store.settings.miles, f"ROUND {number + 1}")


class CupRoundScreen(RaceScreen):
    leaving = "SAVE AND LEAVE"

    def results(self) -> Screen:
        def go_on() -> None:
            assert isinstance(self.mode.base, CupRound)
            self.mode.base.save(self.store, self.session.world)
            self.stack.leave(self)

        results = RaceResults(self.stack, self.session)
        retry = Button("RETRY", self.restart, "Takes back this round's points.")
        return results.offer(Button("NEXT", lambda: results.once_settled(go_on)), retry, *self.replay_rows())
