"""The shop between two stages. Each purchase is saved as it is made."""

from collections.abc import Callable

from game.desktop.stack import ScreenStack
from game.modes.players import player_name
from game.run import ledger
from game.run.offers import perks_offered
from game.run.rules import run_rules
from game.saves.profile import Run
from game.saves.store import Store
from game.screens.menu_screen import MenuScreen
from game.screens.run.panels import WIDTH, draw_kit, draw_route
from game.ui.painter import BODY_TOP, Painter
from game.ui.pointer import Box
from game.ui.rows import Button, Hover, Row, ink_on
from systems.render.overlay.canvas import BLACK, GREY, RED, Align

LABEL_WIDTH, PRICE_WIDTH, HINT_SIZE = 220, 110, 19
WEAPONS = {
    "wrench": "Quick, so a second blow can follow.",
    "bat": "Slow and heavy, and shoves.",
    "chain": "Long, and drags their speed.",
}


class Ware(Row):
    label_share = 0.75

    def __init__(
        self, label: str, hint: str, price: int | str, after: Run | None, buy: Callable[[Run], None]
    ) -> None:
        """`price` may be words, which say why it is not for sale. `after` is the run once it is bought."""
        super().__init__(label, hint)
        self._price, self._after, self._buy = price, after, buy

    def press(self) -> bool:
        if self._after is not None:
            self._buy(self._after)
        return self._after is not None

    def draw(self, ui: Painter, box: Box, focused: bool, hover: Hover) -> None:
        super().draw(ui, box, focused, hover)
        # Wares are easier to compare side by side, but a narrow window has only the footer for this.
        x = box.x + max(LABEL_WIDTH, ui.canvas.measure(self.label, self.text_size) + 40)
        if (room := box.right - PRICE_WIDTH - x) > 1.5 * LABEL_WIDTH:
            ui.canvas.text(self.hint, x, box.middle, HINT_SIZE, BLACK if focused else GREY, room=room)
        if isinstance(self._price, str):
            price, ink = self._price, BLACK if focused else GREY
        else:
            price, ink = f"${self._price}", RED if self._after is None else ink_on(focused)
        ui.canvas.text(price, box.right - 22, box.middle, 24, ink, Align.RIGHT)


class Shop(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store, run: Run) -> None:
        super().__init__(stack)
        self.store, self.run = store, run

    def enter(self) -> None:
        run, rules, rows = self.run, run_rules(), list[Row]()
        for name in perks_offered(run):
            perk = rules.perks[name]
            price, text = "YOURS" if name in run.perks else perk.price, perk.text.format(amount=perk.amount)
            rows.append(Ware(perk.title.upper(), text, price, ledger.with_perk(run, name), self._buy))
        for seat, mount in enumerate(run.mounts):
            whose = f"{player_name(self.store, seat, len(run.mounts)).upper()}: " * (len(run.mounts) > 1)
            hint = f"Mends up to {rules.repair_share:.0%}, once between stages. At 100% the bike is a wreck."
            price = "DONE" if mount.is_mended else ledger.repair_price(mount) if mount.damage else "SOUND"
            rows.append(Ware(f"{whose}REPAIR", hint, price, ledger.repaired(run, seat), self._buy))
            for weapon, cost in rules.weapon_prices.items():
                price, after = "IN HAND" if weapon == mount.weapon else cost, ledger.armed(run, seat, weapon)
                rows.append(Ware(whose + weapon.upper(), WEAPONS.get(weapon, ""), price, after, self._buy))
        if run.busts:
            hint = "Takes one bust off your record."
            rows.append(Ware("LAWYER", hint, rules.lawyer_price, ledger.pardoned(run), self._buy))
        self.menu.refill([*rows, Button("ON TO THE ROAD", self.back)])

    def draw(self, ui: Painter) -> None:
        ui.shade(0.5)
        ui.heading("THE SHOP", f"${self.run.cash:,}", "A PERK LASTS THE RUN. THE NEXT SHOP HAS OTHERS")
        draw_route(ui, self.run, BODY_TOP - 14)
        width = ui.right - ui.left - WIDTH - 36
        self.menu.draw(ui, ui.left + 8, BODY_TOP + 34, width, room=ui.canvas.height - BODY_TOP - 140)
        draw_kit(ui, self.store, self.run, BODY_TOP + 34)
        self.draw_footer(ui)

    def _buy(self, after: Run) -> None:
        self.run = after
        self.store.change(ledger.with_run(len(after.mounts), after))
        self.enter()
