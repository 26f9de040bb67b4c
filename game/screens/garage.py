"""The garage: a bike on a turntable, what it can do, and what it costs."""

import math
from functools import partial

from pyglm.glm import angleAxis

from components.art import Rod
from components.bike import Bike
from components.body import Body
from components.race import Rider
from components.track import Track
from game.base.limits import MOST_UPGRADES
from game.career import ledger
from game.career.rules import career_rules
from game.desktop.stack import ScreenStack
from game.modes.players import player_livery
from game.modes.road_test import RoadTest
from game.race.bikes import bars, bike_spec, upgraded
from game.saves.profile import Career, Change
from game.saves.store import Store
from game.screens.bike_choices import bike_choices, livery_choices
from game.screens.loader import RaceLoader
from game.screens.menu_screen import MenuScreen
from game.screens.showroom import Showroom
from game.tracks.themes import load_theme
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box
from game.ui.rows import Button, Hover, Picker, Row, ink_on
from systems.physics.integrator import UP
from systems.render.overlay.canvas import AMBER, BLACK, GREEN, GREY, RED, WHITE, Align, Canvas, faded

WIDTH = 400
BIKE_ROOM_M = 3.8  # the circle that the longest tail sweeps, and a margin
PAST_LINE_M = 24.0
TURN_S, DECK_M, OFF_THE_SUN_DEG = 14.0, 0.1, 35.0
TURNTABLE = (
    Rod((0, 0, 0), (0, DECK_M, 0), 1.55, colour=(52, 55, 66), gloss=0.5),
    Rod((0, 0, 0), (0, DECK_M * 0.6, 0), 1.63, colour=(255, 170, 30), glows=True),
)
UPGRADE_HINTS = {
    "engine": "More drive, and a little more top speed.",
    "grip": "Faster through the bends, on tyres that last.",
    "brakes": "Shorter stops, less fade, and hard braking wins boost.",
}


class Garage(MenuScreen):
    owns_scene = True
    view: Showroom

    def __init__(self, stack: ScreenStack, store: Store, loader: RaceLoader, track: Track) -> None:
        super().__init__(stack)
        self.store, self.bike, self._rules = store, ledger.own_bike(store.profile.career), career_rules()
        self._loader = loader
        self._set_up_on(track)

    def _set_up_on(self, track: Track) -> None:
        self.view = Showroom(self._loader.renderer, track, "garage", PAST_LINE_M, [(0.0, DECK_M)], TURNTABLE)
        body, camera = self.view.world.get(self.view.bikes[0], Body), self.view.camera
        self._facing = body.orientation
        sun_deg = load_theme(track.theme).light.sun_bearing_deg
        camera.bearing_rad, camera.anchor_y = math.radians(sun_deg - OFF_THE_SUN_DEG), body.position.y
        camera.settled = True  # with the sun over its shoulder, and not turning with the bike

    @property
    def career(self) -> Career:
        return self.store.profile.career

    def enter(self) -> None:
        if (track := self._loader.ready_backdrop) and track is not self.view.world.single(Track):
            self._set_up_on(track)  # after a test ride
        spec, is_owned = bike_spec(self.bike), self.bike in self.career.bikes
        bikes = bike_choices(self._rules.bike_prices)
        levels = ledger.upgrades_of(self.career, self.bike)._asdict() if is_owned else {}
        rows: list[Row] = [
            Picker("BIKE", bikes, lambda: self.bike, self._browse, spec.blurb),
            self._ownership_row(spec.blurb),
            Button("TEST RIDE", self._test_ride, "One lap against a rival, for free."),
            *(UpgradeOffer(self, kind, level) for kind, level in levels.items()),
            Picker("LIVERY", livery_choices(), lambda: player_livery(self.store), self._repaint),
        ]
        focus = self.menu.focus
        self.menu.refill(rows)
        self.menu.focus = min(focus, len(rows) - 1)
        world, shown = self.view.world, self.view.bikes[0]
        world.get(shown, Bike).spec, world.get(shown, Rider).livery = spec, player_livery(self.store)

    def buy(self, change: Change) -> None:
        self.store.change(change)
        self.enter()

    def advance(self, frame_s: float) -> None:
        super().advance(frame_s)
        body = self.view.world.get(self.view.bikes[0], Body)
        turn = angleAxis(math.tau * (0.1 + self.view.world.time / TURN_S), UP)
        body.orientation = body.previous_orientation = turn * self._facing

    def draw_scene(self) -> None:
        with self.stack.ui.layer() as canvas:
            menu_right, middle = self.stack.ui.left + 8 + WIDTH, canvas.width / 2
        self.view.keep_between(menu_right - middle, middle, BIKE_ROOM_M)
        super().draw_scene()

    def draw(self, ui: Painter) -> None:
        canvas, x, name = ui.canvas, ui.left + 8, bike_spec(self.bike).name.upper()
        ui.shade_left(WIDTH - 60)
        ui.heading("GARAGE", f"{self.career.credits:,} CREDITS")
        self.menu.draw(ui, x, BODY_TOP - 10, WIDTH)
        self._draw_bars(canvas, x, BODY_TOP + 316)
        canvas.shout(name, ui.right, canvas.height - 126, 80, WHITE, Align.RIGHT, room=400)
        self.draw_footer(ui)

    def _draw_bars(self, canvas: Canvas, x: float, top: float) -> None:
        """The bike's figures, and what the upgrade in focus would add to them."""
        levels = after = ledger.upgrades_of(self.career, self.bike)
        if isinstance(row := self.menu.focused, UpgradeOffer) and row.price:
            after = levels._replace(**{row.kind: row.level + 1})
        now, then = bars(upgraded(self.bike, levels)), bars(upgraded(self.bike, after))
        canvas.panel(x - 8, top, WIDTH + 8, 14 + 32 * len(now), SLATE, slant=0.0)
        for number, (bar, better) in enumerate(zip(now, then, strict=True)):
            y, ink = top + 17 + number * 32, GREEN if better.share > bar.share else WHITE
            figure = better.figure(self.store.settings.miles).upper()
            canvas.text(bar.label.upper(), x + 8, y, 19, GREY, room=190)
            canvas.text(figure, x + WIDTH - 16, y, 19, ink, Align.RIGHT, room=180)
            canvas.bar(x + 8, y + 11, WIDTH - 26, 7, better.share, GREEN)
            canvas.panel(x + 8, y + 11, (WIDTH - 26) * min(bar.share, better.share), 7, AMBER)

    def _ownership_row(self, hint: str) -> Row:
        if self.bike == self.career.bike:
            return Row("YOU RIDE THIS ONE", hint)
        price = None if self.bike in self.career.bikes else self._rules.bike_prices[self.bike]
        return Offer(self, "BUY IT" if price else "RIDE IT", price, ledger.with_bike(self.bike), hint)

    def _test_ride(self) -> None:
        self._loader.race(RoadTest(upgraded(self.bike, ledger.upgrades_of(self.career, self.bike))))

    def _browse(self, bike: str) -> None:
        self.bike = bike
        self.enter()

    def _repaint(self, livery: int) -> None:
        self.buy(ledger.with_livery(livery))


class Offer(Button):
    label_share = 0.45

    def __init__(self, garage: Garage, label: str, price: int | None, change: Change, hint: str) -> None:
        self.price, self._credits_short = price, max((price or 0) - garage.career.credits, 0)
        hint = f"You are {self._credits_short:,} credits short." if self._credits_short else hint
        super().__init__(label, partial(garage.buy, change), hint)

    def press(self) -> bool:
        return not self._credits_short and super().press()

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        if self.price:
            ink = RED if self._credits_short and not focused else ink_on(focused)
            ui.canvas.text(f"{self.price:,}", box.right - 20, box.middle, 25, ink, Align.RIGHT)


class UpgradeOffer(Offer):
    def __init__(self, garage: Garage, kind: str, level: int) -> None:
        change = ledger.with_upgrade(garage.bike, kind, level + 1)
        super().__init__(garage, kind.upper(), ledger.upgrade_price(level + 1), change, UPGRADE_HINTS[kind])
        self.kind, self.level = kind, level

    def press(self) -> bool:
        return self.price is not None and super().press()

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        for level in range(MOST_UPGRADES):
            ink = (BLACK if focused else AMBER) if level < self.level else faded(ink_on(focused), 0.2)
            ui.canvas.panel(box.x + 180 + level * 34, box.middle - 8, 29, 16, ink, slant=0.4)
