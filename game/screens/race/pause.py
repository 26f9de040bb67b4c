"""The pause screen, with the controls of the device in hand."""

from typing import TYPE_CHECKING

from components.controls import Action, Presses
from components.sound import Sound
from game.screens.screen import MenuScreen
from game.screens.settings.options import Options
from game.ui.menu import Menu
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.rows import Button
from systems.input.players import KEYBOARD, LocalPlayer
from systems.render.overlay.canvas import RED, Align

if TYPE_CHECKING:
    from game.desktop.shell import Shell
    from game.screens.race.riding import RaceScreen

CONTROLS = {
    "THROTTLE, BRAKE": (Action.THROTTLE, Action.BRAKE),
    "STEER": (Action.LEFT, Action.RIGHT),
    "KICK LEFT, RIGHT": (Action.KICK_LEFT, Action.KICK_RIGHT),
    "BOOST": (Action.BOOST,),
    "REAR BRAKE": (Action.REAR_BRAKE,),
    "CAMERA": (Action.CAMERA,),
    "LOOK BACK": (Action.LOOK_BACK,),
    "RESET": (Action.RESET,),
}
WIDTH = 440


class Pause(MenuScreen):
    freezes = True

    def __init__(self, shell: "Shell", race: "RaceScreen") -> None:
        super().__init__(shell)
        self._race = race
        choices = {
            "RESUME": self.back,
            "RESTART": race.restart,
            "OPTIONS": lambda: shell.push(Options(shell)),
            "QUIT" if race.is_the_whole_game else race.event.leaving: lambda: shell.leave(race),
        }
        *staying, leave = (Button(label, action, large=True) for label, action in choices.items())
        self.menu = Menu([*staying, *race.tools.replay_rows(large=True), leave])

    def update(self, presses: Presses, frame_s: float) -> None:
        if presses.pause:
            self.back()
            self.shell.cue(Sound.MENU_CHOOSE)
        else:
            super().update(presses, frame_s)

    def draw(self, ui: Painter) -> None:
        ui.shade(0.5)
        ui.heading("PAUSED", self._race.live.setup.track.name.upper(), self._race.event.heading)
        self.menu.draw(ui, ui.left + 8, BODY_TOP + 30, 380)
        sharing: list[LocalPlayer | None] = [
            seat for seat in ui.devices.seats if seat.device == KEYBOARD and not ui.devices.using_pad
        ]
        for row, (does, actions) in enumerate(CONTROLS.items()):
            x, y = ui.right - WIDTH, BODY_TOP + 30 + row * 44
            ui.canvas.panel(x, y, WIDTH, 39, SLATE)
            labels = [ui.devices.label(action, seat) for seat in sharing or [None] for action in actions]
            right = ui.keycaps(labels, ui.right - 14, y + 19.5)
            ui.canvas.text(does, x + 18, y + 19.5, 23, room=max(right - x - 24, 20))
        seats = enumerate(self.shell.devices.seats)
        if unplugged := [
            self.shell.player_name(number).upper() for number, seat in seats if seat.device is None
        ]:
            ui.canvas.shout(
                f"NO PAD: {', '.join(unplugged)}", ui.left, 560, 40, RED, Align.LEFT, ui.right - ui.left
            )
            ui.canvas.shout(
                "Plug it back in, or press a button on a spare one.", ui.left, 598, 25, align=Align.LEFT
            )
        self.draw_footer(ui, back="RESUME")
