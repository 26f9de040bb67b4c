"""The pause screen, with the controls of the device in hand."""

from collections.abc import Sequence

from components.controls import Action, Presses
from components.sound import Sound
from game.desktop.stack import ScreenStack
from game.screens.menu_screen import MenuScreen
from game.screens.settings.actions import mod_titles
from game.session.session import Session
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.rows import Button, Row
from systems.input.players import KEYBOARD, LocalPlayer
from systems.render.overlay.canvas import RED, Align

CONTROLS: dict[str, tuple[str, ...]] = {
    "THROTTLE, BRAKE": (Action.THROTTLE, Action.BRAKE),
    "STEER": (Action.LEFT, Action.RIGHT),
    "KICK LEFT, RIGHT": (Action.KICK_LEFT, Action.KICK_RIGHT),
    "SWING, GUARD": (Action.SWING, Action.GUARD),
    "BOOST": (Action.BOOST,),
    "REAR BRAKE": (Action.REAR_BRAKE,),
    "CAMERA": (Action.CAMERA,),
    "LOOK BACK": (Action.LOOK_BACK,),
    "RESET": (Action.RESET,),
}
WIDTH, ROOM = 440, 480


class Pause(MenuScreen):
    freezes, title = True, "PAUSED"

    def __init__(self, stack: ScreenStack, session: Session, rows: Sequence[Row]) -> None:
        super().__init__(stack, [Button("RESUME", self.back, large=True), *rows])
        self._session = session

    def update(self, presses: Presses, frame_s: float) -> None:
        # A control that works the menu keeps to that, but for Start, which both accepts and pauses.
        if Action.PAUSE in presses.general and (not presses.menu or (True, "START") in presses.controls):
            self.back()
            self.stack.cue(Sound.MENU_CHOOSE)
        else:
            super().update(presses, frame_s)

    def draw(self, ui: Painter) -> None:
        ui.shade(0.5)
        ui.heading(self.title, self._session.setup.track.name.upper(), self._session.mode.title)
        self.menu.draw(ui, ui.left + 8, BODY_TOP + 30, 380)
        sharing: list[LocalPlayer | None] = [
            player for player in ui.devices.players if player.device == KEYBOARD and not ui.devices.using_pad
        ]
        controls = CONTROLS | {title: (action,) for action, title in mod_titles(ui.devices).items()}
        pitch = min(44.0, ROOM / len(controls))
        for row, (does, actions) in enumerate(controls.items()):
            x, y = ui.right - WIDTH, BODY_TOP + 30 + row * pitch
            ui.canvas.panel(x, y, WIDTH, pitch - 5, SLATE)
            labels = [ui.devices.label(action, player) for player in sharing or [None] for action in actions]
            right = ui.keycaps(labels, ui.right - 14, y + pitch / 2 - 2.5)
            ui.canvas.text(does, x + 18, y + pitch / 2 - 2.5, 23, room=max(right - x - 24, 20))
        players = zip(self._session.setup.player_names, ui.devices.players, strict=False)
        if unplugged := [name.upper() for name, player in players if player.device is None]:
            warning = f"NO PAD: {', '.join(unplugged)}"
            advice = "Plug it back in, or press a button on a spare one."
            ui.canvas.shout(warning, ui.left, 560, 40, RED, Align.LEFT, ui.right - ui.left)
            ui.canvas.shout(advice, ui.left, 598, 25, align=Align.LEFT)
        self.draw_footer(ui, back="RESUME")
