"""An online cup's points so far."""

from game.base.words import tidy_name
from game.desktop.stack import ScreenStack
from game.modes.cup_table import livery_of
from game.modes.rules import mode_rules
from game.screens.menu_screen import MenuScreen
from game.screens.online.membership import Membership
from game.ui.art import METALS, draw_trophy
from game.ui.painter import BODY_TOP, Painter
from game.ui.rows import Button
from game.ui.table import TableRow, draw_table
from systems.render.hud.style import around
from systems.render.overlay.canvas import CYAN, GREY

ROWS, TROPHY_ROOM = 10, 294


class CupTable(MenuScreen):
    def __init__(self, stack: ScreenStack, membership: Membership) -> None:
        super().__init__(stack, [Button("DONE", self.back)])
        self._membership = membership

    def draw(self, ui: Painter) -> None:
        lobby, rounds = self._membership.lobby, len(mode_rules().cup.tracks)
        people, lines = {each.name: each for each in lobby.members}, []
        for place, row in enumerate(lobby.cup_table, 1):
            line = TableRow(place, tidy_name(row.name), livery_of(row.name), [str(row.points)], False)
            if person := people.get(row.name):
                is_own = person.number == lobby.you
                line = line._replace(
                    livery=person.choice.livery, is_player=is_own, flag="PLAYER" * (not is_own), flag_ink=CYAN
                )
            lines.append(line)
        own = [at for at, line in enumerate(lines) if line.is_player or line.flag]
        shown = [lines[at] for at in around(list(range(len(lines))), own or [0], ROWS)]
        ui.shade(0.45)
        stage = f"AFTER ROUND {lobby.cup_round} OF {rounds}" if lobby.cup_round else "FINAL STANDINGS"
        ui.heading("THE CUP", stage)
        width = ui.right - ui.left - TROPHY_ROOM
        bottom = draw_table(ui.canvas, ui.left, BODY_TOP - 10, width, [("POINTS", 80.0)], shown)
        draw_trophy(
            ui.canvas, ui.right - 135, BODY_TOP + 180, 240, GREY if lobby.cup_round else METALS["gold"]
        )
        self.menu.draw(ui, ui.left + 8, bottom + 16, 260)
        self.draw_footer(ui)
