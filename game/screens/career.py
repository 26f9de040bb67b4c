"""The career's calendar, a tier at a time."""

from functools import partial

from components.controls import MenuAction
from components.sound import Sound
from components.weather import DRY, USUAL
from game.base.errors import UserError
from game.base.words import counted
from game.career.ledger import is_open, medals_in, own_bike, upgrades_of
from game.career.rules import CareerEvent, Tier, career_rules
from game.desktop.stack import ScreenStack
from game.modes.career import CareerRace, career_cup
from game.race.bikes import bike_spec
from game.saves.profile import EventResult
from game.saves.store import Store
from game.screens.career_standings import CareerStandings
from game.screens.cup import CupScreen
from game.screens.garage import Garage
from game.screens.loader import RaceLoader
from game.screens.menu_screen import MenuScreen
from game.screens.settings.setting_rows import SettingRows
from game.ui.art import METALS, draw_medal
from game.ui.cards import draw_card
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box
from game.ui.rows import Button, Hover
from game.ui.tabs import Tabs
from systems.render.hud.style import clock, ordinal
from systems.render.overlay.canvas import AMBER, BLACK, GREY, WHITE, Align, faded

MENU_WIDTH, PANEL_WIDTH = 480, 350
KINDS = {
    "race": ("RACE", "The first three win medals."),
    "brawl": ("BRAWL", "A handicap start, and a pack to fight through. Each takedown short costs a place."),
    "cup": ("CUP", "Every round pays. The medals go by points."),
    "trial": ("TIME TRIAL", "Ride it to the end. Your best lap decides the medal."),
    "stage": ("STAGE", "End to end on the open road."),
    "elimination": ("ELIMINATION", "The last rider is out, again and again."),
    "duel": ("DUEL", "One on one. Only the winner gets a medal."),
}


class CareerScreen(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store, loader: RaceLoader) -> None:
        super().__init__(stack)
        self.store, self._loader, self._tiers = store, loader, career_rules().tiers
        names = {number: tier.name.upper() for number, tier in enumerate(self._tiers)}
        self._number = max(number for number in names if is_open(store.profile.career, number))
        self._tabs = Tabs("TIER", names, lambda: self._number, self._turn_to, self.menu)

    def enter(self) -> None:
        store, tier = self.store, self._tiers[self._number]
        self._tabs.hint = self._progress()
        why_locked = "" if is_open(store.profile.career, self._number) else self._tabs.hint
        self.menu.refill(
            [
                self._tabs,
                *(EventRow(self, event, why_locked) for event in tier.events),
                Button("GARAGE", self._open_garage, "Bikes, upgrades and liveries."),
                Button("STANDINGS", self._open_standings, "Who leads, and who is after you."),
                SettingRows(store).switch("TRAFFIC ON STAGES", "career_traffic"),
            ]
        )

    def handle(self, action: MenuAction) -> Sound | None:
        return self._tabs.page(action) or super().handle(action)

    def start(self, event: CareerEvent) -> None:
        if event.kind == "cup":
            self.stack.push(CupScreen(self.stack, self.store, self._loader, career_cup(event)))
        else:
            self._loader.race(CareerRace(event.id))

    def _open_standings(self) -> None:
        self.stack.push(CareerStandings(self.stack, self.store, self._loader.renderer))

    def _open_garage(self) -> None:
        self._loader.on_backdrop("GARAGE", partial(Garage, self.stack, self.store, self._loader))

    def draw(self, ui: Painter) -> None:
        career, tier = self.store.profile.career, self._tiers[self._number]
        ui.shade(0.45)
        medals = sum(medals_in(career, number) for number in range(len(self._tiers)))
        events = sum(len(each.events) for each in self._tiers)
        ui.heading("CAREER", f"{career.credits:,} CREDITS", f"{medals} OF {events} MEDALS")
        self.menu.draw(ui, ui.left + 8, BODY_TOP - 10, MENU_WIDTH, room=ui.canvas.height - BODY_TOP - 70)
        row = self.menu.focused
        self._draw_event(ui, tier, row.event if isinstance(row, EventRow) else tier.events[0])
        self.draw_footer(ui, (MenuAction.PREVIOUS, "LAST TIER"), (MenuAction.NEXT, "NEXT TIER"))

    def _draw_event(self, ui: Painter, tier: Tier, event: CareerEvent) -> None:
        track = self._loader.library.preview(event.tracks[0], event.reverse)
        if isinstance(track, UserError):
            return
        canvas, card = ui.canvas, Box(ui.right - PANEL_WIDTH, BODY_TOP - 10, PANEL_WIDTH, 250)
        more = f"AND {len(event.tracks) - 1} MORE" if len(event.tracks) > 1 else ""
        draw_card(canvas, card, track, self.store.settings.miles, more)
        for number, (label, value) in enumerate(self._facts(tier, event, track.closed)):
            y = BODY_TOP + 248 + number * 35
            canvas.panel(card.x, y, PANEL_WIDTH, 32, SLATE, slant=0.0)
            taken = canvas.text(label, card.x + 14, y + 18, 19, GREY)
            canvas.text(value, ui.right - 14, y + 17, 23, WHITE, Align.RIGHT, room=PANEL_WIDTH - 40 - taken)

    def _facts(self, tier: Tier, event: CareerEvent, closed: bool) -> list[tuple[str, str]]:
        career = self.store.profile.career
        bike, best = own_bike(career), career.results.get(event.id)
        fitted = sum(upgrades_of(career, bike, tier.most_upgrades))
        extras = [f"{counted(event.takedowns, 'takedown')} for gold"] * bool(event.takedowns)
        extras += ["police"] * event.police
        extras += [each for each in (event.weather, event.time) if each not in (DRY, USUAL)]
        against = "RIVALS", f"{event.rival or event.field - 1}, {event.difficulty}".upper()
        return [
            ("PURSE", f"{event.purse:,} CREDITS"),
            ("GOLD", clock(event.medal_times_s[0], 1)) if event.medal_times_s else against,
            ("LAPS", str(event.laps) if closed else "END TO END"),
            *[("WITH", ", ".join(extras).upper())] * bool(extras),
            (f"CLASS {tier.bike_class}", f"UPGRADES TO LEVEL {tier.most_upgrades}"),
            ("YOUR BIKE", f"{bike_spec(bike).name.upper()}, {fitted or 'NO'} UPGRADE{'S' * (fitted != 1)}"),
            ("YOUR BEST", _in_words(best, event)),
        ]

    def _turn_to(self, number: int) -> None:
        self._number = number
        self.enter()

    def _progress(self) -> str:
        career, number, tiers = self.store.profile.career, self._number, self._tiers
        this_and_next = range(number, min(number + 2, len(tiers)))
        shut = next((each for each in this_and_next if not is_open(career, each)), None)
        if shut is None:
            return f"{medals_in(career, number)} of this tier's {len(tiers[number].events)} medals are yours."
        needed, had = tiers[shut].medals_to_open, medals_in(career, shut - 1)
        return f"{tiers[shut].name} opens with {needed} medals from {tiers[shut - 1].name}. You have {had}."


def _in_words(result: EventResult | None, event: CareerEvent) -> str:
    if result is None:
        return "–"
    return result.medal.upper() or ("NO MEDAL" if event.kind == "trial" else ordinal(result.place))


class EventRow(Button):
    label_share, height = 0.58, 35.0

    def __init__(self, screen: CareerScreen, event: CareerEvent, why_locked: str) -> None:
        hint = why_locked or event.story or KINDS[event.kind][1]
        super().__init__(event.name.upper(), partial(screen.start, event), hint)
        self.event, self._is_open = event, not why_locked
        self._result = screen.store.profile.career.results.get(event.id)

    def press(self) -> bool:
        return self._is_open and super().press()

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        kind = KINDS[self.event.kind][0] if self._is_open else "LOCKED"
        ui.canvas.text(kind, box.right - 58, box.middle, 20, BLACK if focused else AMBER, Align.RIGHT)
        ui.canvas.disc(box.right - 30, box.middle, 15, BLACK)
        if self._result is not None and self._result.medal in METALS:
            draw_medal(ui.canvas, box.right - 30, box.middle, 12, self._result.medal)
        if not (self._is_open or focused):
            ui.canvas.panel(*box, faded(BLACK, 0.5))
