"""Which kind of race."""

from typing import TYPE_CHECKING

from game.modes.cup import open_cup
from game.modes.lesson import Lesson
from game.screens.career import CareerScreen
from game.screens.cup import CupScreen
from game.screens.lobby import Lobby
from game.screens.race.riding import load_race
from game.screens.screen import MenuScreen
from game.screens.track_choice import QuickRaceChoice, StageChoice, TimeTrialChoice
from game.ui.menu import Menu
from game.ui.painter import BODY_TOP, Painter
from game.ui.rows import Button

if TYPE_CHECKING:
    from game.desktop.shell import Shell


class ModeChoice(MenuScreen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        cup = self.opener(lambda shell: CupScreen(shell, open_cup(shell)))
        modes = (
            ("CAREER", self.opener(CareerScreen), "Three tiers, a garage, and rivals who remember."),
            ("QUICK RACE", lambda: QuickRaceChoice.open(shell), "One race, on any track, by your rules."),
            ("CUP", cup, "Three circuits and eight riders. Points decide it."),
            ("TIME TRIAL", lambda: TimeTrialChoice.open(shell), "You, your ghost, and three medals."),
            ("STAGES", lambda: StageChoice.open(shell), "End to end on the open road. Stop and resume."),
            ("SPLIT SCREEN", self.opener(Lobby), "Two to four of you, on pads or the keyboard."),
            ("LEARN TO RIDE", lambda: load_race(shell, Lesson(shell)), "A minute's guided ride."),
        )
        self.menu = Menu([Button(*mode, large=True) for mode in modes])

    def draw(self, ui: Painter) -> None:
        ui.shade_left(480)
        ui.heading("RACE")
        self.menu.draw(ui, ui.left + 8, BODY_TOP + 30, 380)
        self.draw_footer(ui)
