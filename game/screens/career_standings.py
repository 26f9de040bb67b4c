"""The career's standings: who leads, how they fight, and who is after you."""

from components.combat import FIST
from components.rival_rules import RivalRules
from game.base import tuning
from game.base.words import counted
from game.career.rules import career_rules
from game.desktop.renderer import Renderer
from game.desktop.stack import ScreenStack
from game.modes.cup_table import livery_of, standings
from game.modes.players import player_livery, player_name
from game.modes.rules import mode_rules
from game.race.results import player_key
from game.saves.store import Store
from game.screens.menu_screen import MenuScreen
from game.screens.portraits import PortraitShelf
from game.screens.rivals import STYLES
from game.ui.painter import BODY_TOP, Painter
from game.ui.pointer import Box
from game.ui.rows import Button
from game.ui.table import ROW_HEIGHT, TableRow, draw_table

ROWS, PORTRAIT_WIDTH, WIDTH = 10, 60, 900
COLUMNS = (("STYLE", 170.0), ("WINS", 80.0), ("POINTS", 90.0))


class CareerStandings(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store, renderer: Renderer) -> None:
        hint = "From your best run in each full race. The two angriest start the next one looking for you."
        super().__init__(
            stack, [Button("MORE", self._turn_page, hint), Button("BACK", self.back, hint)], across=True
        )
        self.store, self._portraits, self._first = store, PortraitShelf(renderer), 0
        points = mode_rules().cup.points
        self._orders = [
            each.order for each in store.profile.career.results.values() if len(each.order) >= len(points)
        ]
        self._table = standings(self._orders, points)
        if len(self._table) <= ROWS:
            self.menu.refill(self.menu.rows[1:])

    def draw(self, ui: Painter) -> None:
        career, grudges = self.store.profile.career, career_rules().grudges
        roster = {each.name: each for each in tuning.load("rivals", RivalRules).roster}
        ui.shade(0.45)
        ui.heading("STANDINGS", f"AFTER {counted(len(self._orders), 'race').upper()}")
        self._portraits.begin_frame()
        lines, top = [], BODY_TOP - 20
        for row, each in enumerate(self._table[self._first : self._first + ROWS]):
            is_player, rival = each.key == player_key(0), roster.get(each.key)
            name = player_name(self.store) if is_player else each.key
            livery = player_livery(self.store) if is_player else livery_of(each.key)
            style = STYLES.get(rival.style, (rival.style.upper(),))[0] if rival else ""
            cells = [style, str(each.places.count(1) or "–"), str(each.points)]
            grudge = grudges.words[min(career.grudges.get(each.key, 0), grudges.most)]
            lines.append(TableRow(self._first + row + 1, name, livery, cells, is_player, flag=grudge))
            picture = Box(ui.left, top + 24 + row * ROW_HEIGHT, PORTRAIT_WIDTH - 10, ROW_HEIGHT - 4)
            self._portraits.draw(ui.canvas, livery, rival.weapon if rival else FIST, picture)
        width = min(WIDTH, ui.right - ui.left - PORTRAIT_WIDTH)
        bottom = draw_table(ui.canvas, ui.left + PORTRAIT_WIDTH, top, width, COLUMNS, lines)
        self.menu.draw(ui, ui.left + 8, bottom + 12, 220 * len(self.menu.rows))
        self.draw_footer(ui)

    def _turn_page(self) -> None:
        self._first = self._first + ROWS if self._first + ROWS < len(self._table) else 0
