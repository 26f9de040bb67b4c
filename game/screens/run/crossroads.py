"""A run between its stages: starting one, choosing the next road, and the summary."""

import secrets
from functools import partial

from components.controls import MenuAction
from components.weather import DRY, USUAL, Conditions
from game.base.errors import UserError
from game.desktop.stack import ScreenStack
from game.modes.run import RunStage
from game.run.codes import SEEDS, code_of, daily_seed, seed_of
from game.run.ledger import new_run, saved_run, score_of, with_run
from game.run.offers import Offer, stages_offered
from game.run.rules import run_rules
from game.saves.profile import Run, today
from game.saves.store import Store
from game.screens.dialog import Dialog, confirm
from game.screens.loader import RaceLoader
from game.screens.menu_screen import MenuScreen
from game.screens.run import panels
from game.screens.run.shop import Shop
from game.screens.settings.name_entry import NameEntry
from game.ui.cards import draw_card
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box, Spot
from game.ui.rows import Button, Hover, Row
from systems.render.overlay.canvas import AMBER, CYAN, GREEN, GREY, RED, WHITE, Align

ENDINGS = {"win": "YOU MADE IT", "wreck": "WRECKED", "arrest": "ARRESTED"}
ABOUT = (
    "{stages} stages on roads that nobody has ridden, with one bike. Each has an objective, and you choose "
    "between two. Meet it and you are paid. Miss it, and the gang works over your bike. Damage, weapon "
    "and cash carry on to the shop, and falls cost more as you go. "
    "Wreck the bike, or be busted in {busts} stages, and it is over."
)
TURNINGS = ("SAFER ROAD", "Less pay, and less in your way."), ("RICHER ROAD", "More pay, and more trouble.")
CARD_TOP, CARD_HEIGHT, WORDS_HEIGHT = BODY_TOP + 38, 230, 140


class Crossroads(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store, loader: RaceLoader) -> None:
        super().__init__(stack)
        self.store, self.loader, self._players = store, loader, stack.devices.player_count

    @property
    def run(self) -> Run | None:
        return saved_run(self.store.profile, self._players)

    def enter(self) -> None:
        run, rows = self.run, list[Row]()
        if run is None:
            daily = partial(self._begin, daily_seed(today()))
            rows += [
                Button("NEW RUN", lambda: self._begin(secrets.randbelow(SEEDS)), "", large=True),
                Button("TODAY'S RUN", daily, "The same for everyone, until midnight UTC.", large=True),
                Button("ENTER A CODE", self._ask_for_code, "Ride the run that a friend rode.", large=True),
            ]
        elif run.ending:
            rows += [Button("DONE", self._forget), Button("SAME RUN AGAIN", partial(self._begin, run.seed))]
        else:
            offers = stages_offered(run.seed, len(run.stages))
            rows += [Turning(self, offer, RunStage(run, choice)) for choice, offer in enumerate(offers)]
            rows += [Button("SHOP", self.open_shop, "Perks, repairs and weapons.")] * bool(run.stages)
            rows.append(Button("GIVE UP", self._ask_to_give_up))
        self.menu.across = run is not None
        self.menu.refill(rows)
        self.menu.focus = 0

    def open_shop(self) -> None:
        if (run := self.run) and run.stages and not run.ending:
            self.stack.push(Shop(self.stack, self.store, run))

    def draw(self, ui: Painter) -> None:
        ui.shade(0.5)
        if (run := self.run) is None:
            self._draw_entry(ui)
        else:
            title = ENDINGS.get(run.ending, "THE RUN")
            ui.heading(title, f"SCORE {score_of(run):,}", f"CODE {code_of(run.seed)}{self._best(run.seed)}")
            panels.draw_route(ui, run, BODY_TOP - 14)
            panels.draw_kit(ui, self.store, run, CARD_TOP)
            if run.ending:
                self._draw_summary(ui, run)
            width = min(ui.right - ui.left - 8, 290 * len(self.menu.rows))
            self.menu.draw(ui, ui.left + 8, CARD_TOP + CARD_HEIGHT + WORDS_HEIGHT + 22, width)
        self.draw_footer(ui)

    def _draw_entry(self, ui: Painter) -> None:
        rules, scores, seed = run_rules(), self.store.profile.run_scores, daily_seed(today())
        best = f"BEST SCORE {max(scores.values()):,}" if scores else ""
        ui.heading("THE RUN", best, f"TODAY {code_of(seed)}{self._best(seed)}")
        self.menu.draw(ui, ui.left + 8, BODY_TOP + 30, 380)
        x, text = ui.right - 440, ABOUT.format(stages=len(rules.steps), busts=rules.arrest_at)
        ui.canvas.panel(x, BODY_TOP + 30, 440, 31 * len(ui.lines(text, 25, 400)) + 36, SLATE, slant=0.0)
        ui.paragraph(text, x + 20, BODY_TOP + 46, 400, 25)

    def _draw_summary(self, ui: Painter, run: Run) -> None:
        canvas, width = ui.canvas, ui.right - ui.left - panels.WIDTH - 20
        pitch = (CARD_HEIGHT + WORDS_HEIGHT) / max(len(run.stages), len(run_rules().steps))
        for number, stage in enumerate(run.stages):
            box = Box(ui.left, CARD_TOP + number * pitch, width, pitch - 4)
            canvas.panel(*box, SLATE, slant=0.0)
            goal = run_rules().objectives.get(stage.objective)
            cells = (
                (0.02, 0.36, f"{number + 1}  {stage.road.upper()}", WHITE),
                (0.4, 0.25, goal.title if goal else "", GREEN if stage.is_met else RED),
                (0.67, 0.18, f"{stage.takedowns} UNSEATED" * bool(stage.takedowns), GREY),
            )
            for left, share, text, ink in cells:
                canvas.text(text, box.x + left * width, box.middle, 22, ink, room=share * width)
            cash = f"{'-' if stage.cash < 0 else '+'}${abs(stage.cash):,}"
            canvas.text(cash, box.right - 12, box.middle, 22, AMBER, Align.RIGHT)

    def _best(self, seed: int) -> str:
        score = self.store.profile.run_scores.get(code_of(seed))
        return "" if score is None else f", BEST {score:,}"

    def _begin(self, seed: int) -> None:
        self.store.change(with_run(self._players, new_run(seed, self._players)))
        self.enter()

    def _forget(self) -> None:
        self.store.change(with_run(self._players, None))
        self.enter()

    def _ask_for_code(self, typed: str = "") -> None:
        def begin(code: str) -> None:
            if (seed := seed_of(code)) is not None:
                self._begin(seed)
            elif code:
                self._ask_for_code(code)  # with what was typed, so that a slip can be corrected
                text = f"A code is six letters and digits, such as {code_of(daily_seed(today()))}."
                self.stack.push(Dialog(self.stack, "THAT IS NO CODE", text))

        self.stack.push(NameEntry(self.stack, "A RUN'S CODE", typed, begin))

    def _ask_to_give_up(self) -> None:
        confirm(self.stack, "GIVE UP THE RUN?", "It will get no score.", ("GIVE UP", self._forget), "RIDE ON")


class Turning(Button):
    """One of the two stages. It draws its card above the row."""

    def __init__(self, screen: Crossroads, offer: Offer, stage: RunStage) -> None:
        label, hint = TURNINGS[stage.choice]
        super().__init__(label, partial(screen.loader.race, stage), hint)
        self._offer, self._choice, self._miles = offer, stage.choice, screen.store.settings.miles
        self._track = screen.loader.library.preview(offer.track)

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        canvas, offer, pitch = ui.canvas, self._offer, (ui.right - ui.left - panels.WIDTH) / 2
        whole = Box(ui.left + self._choice * pitch, CARD_TOP, pitch - 20, CARD_HEIGHT + WORDS_HEIGHT)
        if focused:
            canvas.panel(whole.x - 5, whole.y - 5, whole.width + 10, whole.height + 10, AMBER, slant=0.0)
        canvas.panel(*whole, (*SLATE[:3], 1.0), slant=0.0)
        if not isinstance(self._track, UserError):
            card, conditions = whole._replace(height=CARD_HEIGHT), Conditions(offer.weather, offer.time)
            draw_card(canvas, card, self._track, self._miles, f"PAYS ${offer.pay}", conditions)
        x, y, room = whole.x + 14, CARD_TOP + CARD_HEIGHT, whole.width - 28
        canvas.text(run_rules().objectives[offer.objective].title, x, y + 26, 32, AMBER, room=room)
        ui.paragraph(offer.text, x, y + 48, room, 21)
        hazards = [*offer.mods, *(each for each in (offer.weather, offer.time) if each not in (DRY, USUAL))]
        canvas.text(", ".join(hazards).upper(), x, y + WORDS_HEIGHT - 18, 19, CYAN, room=room)
        ui.pointer.spots.append(Spot(whole, MenuAction.ACCEPT, hover))
