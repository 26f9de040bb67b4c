"""Split screen: each player presses a button to join, and sets their own assists with their own controls."""

from collections.abc import Callable
from functools import partial

from components.controls import Action, MenuAction, Presses
from components.sound import Sound
from components.view import ViewRules
from game.base import tuning
from game.base.limits import MAX_PLAYERS
from game.desktop.stack import ScreenStack
from game.modes.players import player_livery, player_name
from game.saves.store import Store
from game.screens.menu_screen import MenuScreen
from game.ui.painter import BODY_TOP, SLATE, Painter
from game.ui.pointer import Box, Spot
from game.ui.rows import Button
from systems.input.devices import REPEATING
from systems.input.players import KEYBOARD, LocalPlayer
from systems.render.hud.style import inks_of
from systems.render.overlay.canvas import AMBER, GREY, RED, WHITE, Align, faded

JOIN_KEYS = ("SPACE", "RSHIFT")  # for each half of the keyboard
JOIN_BUTTONS, LEAVE_BUTTON = ("A", "START"), "B"
CARD_HEIGHT = 436
RIDING = {
    "GO, STOP": (Action.THROTTLE, Action.BRAKE),
    "KICK": (Action.KICK_LEFT, Action.KICK_RIGHT),
    "SWING": (Action.SWING,),
    "GUARD": (Action.GUARD,),
    "BOOST": (Action.BOOST,),
    "RESET": (Action.RESET,),
}


class Lobby(MenuScreen):
    def __init__(self, stack: ScreenStack, store: Store, modes: dict[str, Callable[[], object]]) -> None:
        rows = [Button(label, partial(self._go, mode)) for label, mode in modes.items()]
        super().__init__(stack, rows, across=True)
        self.store, self._players, self._view = store, stack.devices.players, tuning.load("view", ViewRules)

    def update(self, presses: Presses, frame_s: float) -> None:
        self._players[:] = [player for player in self._players if player.device is not None]
        for number, player in enumerate(self._players):
            for action in presses.riding.get(number, ()):
                if sound := self._adjust(player, action):
                    self.stack.cue(sound)
                    # The camera's button is on the D-pad, which would also move the focus.
                    presses.menu = [each for each in presses.menu if each not in REPEATING]
        pressed = zip(presses.devices, presses.controls, strict=True)
        if sum(self._join_or_leave(device, name) for device, (_, name) in pressed):
            self.stack.cue(Sound.MENU_CHOOSE)
        elif MenuAction.ERASE in presses.menu and not self.stack.devices.using_pad:
            self._players[:] = [player for player in self._players if player.device != KEYBOARD]
        else:
            super().update(presses, frame_s)

    def draw(self, ui: Painter) -> None:
        ui.shade(0.45)
        ui.heading("SPLIT SCREEN")
        pitch = (ui.right - ui.left + 14) / MAX_PLAYERS
        for number in range(MAX_PLAYERS):
            box = Box(ui.left + number * pitch, BODY_TOP - 6, pitch - 14, CARD_HEIGHT)
            if number < len(self._players):
                self._draw_player(ui, box, number)
            else:
                self._draw_vacancy(ui, box, is_next=number == len(self._players))
        self.menu.draw(
            ui,
            ui.left + 8,
            BODY_TOP + CARD_HEIGHT + 14,
            min(260 * len(self.menu.rows), ui.right - ui.left - 8),
        )
        on_keys = not ui.devices.using_pad and any(player.device == KEYBOARD for player in self._players)
        leave = [(MenuAction.ERASE, "LEAVE")] if on_keys else []
        prompts = [(MenuAction.ACCEPT, "SELECT"), *leave, (MenuAction.BACK, "BACK")]
        ui.footer(prompts, "" if len(self._players) > 1 else "It takes at least two.")

    def close(self) -> None:
        self._players.clear()

    def _go(self, mode: Callable[[], object]) -> None:
        if len(self._players) > 1:
            mode()

    def _join_or_leave(self, device: int, name: str) -> bool:
        half = JOIN_KEYS.index(name) if device == KEYBOARD and name in JOIN_KEYS else 0
        own = next((each for each in self._players if (each.device, each.half) == (device, half)), None)
        if own is None and name in (JOIN_KEYS if device == KEYBOARD else JOIN_BUTTONS):
            if len(self._players) < MAX_PLAYERS:
                self._players.append(LocalPlayer(device, half, self.stack.devices.pads.guid(device)))
            return True
        if own is not None and device != KEYBOARD and name == LEAVE_BUTTON:
            self._players.remove(own)
            return True
        return False

    def _adjust(self, player: LocalPlayer, action: str, across: float = 0.0) -> Sound | None:
        if action == Action.KICK_LEFT:
            player.auto_throttle = not player.auto_throttle
        elif action == Action.KICK_RIGHT:
            player.brake_assist = not player.brake_assist
        elif action == Action.SWING:
            player.closing_assist = not player.closing_assist
        elif action == Action.CAMERA:
            player.camera = self._view.camera_after(player.camera)
        else:
            return None
        return Sound.MENU_MOVE

    def _draw_player(self, ui: Painter, box: Box, number: int) -> None:
        canvas, player, (x, y) = ui.canvas, self._players[number], box[:2]
        main, trim = inks_of(self._view, player_livery(self.store, number))
        canvas.panel(*box, SLATE, slant=0.0)
        canvas.panel(x, y, box.width, 14, main, slant=0.0)
        canvas.panel(x, y + 14, box.width, 4, trim, slant=0.0)
        name = player_name(self.store, number, MAX_PLAYERS).upper()
        canvas.text(name, x + 16, y + 48, 38, room=box.width - 32)
        device = "KEYBOARD" if player.device == KEYBOARD else ui.devices.pads.name(player.device).upper()
        canvas.text(device, x + 15, y + 80, 19, GREY, room=box.width - 30)
        choices = (
            (Action.KICK_LEFT, "AUTO-THROTTLE", "ON" if player.auto_throttle else "OFF"),
            (Action.KICK_RIGHT, "BRAKE ASSIST", "ON" if player.brake_assist else "OFF"),
            (Action.SWING, "CLOSING ASSIST", "ON" if player.closing_assist else "OFF"),
            (Action.CAMERA, "CAMERA", player.camera.upper()),
        )
        for row, (action, what, value) in enumerate(choices):
            line = Box(x + 8, y + 96 + row * 44, box.width - 16, 41)
            canvas.panel(*line, faded(WHITE, 0.07), slant=0.0)
            canvas.text(what, x + 16, line.y + 11, 16, GREY)
            canvas.text(value, x + 16, line.y + 29, 21, AMBER)
            label = ui.devices.label(action, player)
            ui.keycap(label, line.right - 8 - ui.keycap_width(label, 17), line.y + 26, 17)
            ui.pointer.spots.append(Spot(line, partial(self._adjust, player, action)))
        for row, (what, actions) in enumerate(RIDING.items()):
            middle = y + 288 + row * 26
            labels = [ui.devices.label(action, player) for action in actions]
            left = ui.keycaps(labels, box.right - 16, middle, 16)
            canvas.text(what, x + 16, middle, 19, room=max(left - x - 20, 20))

    def _draw_vacancy(self, ui: Painter, box: Box, is_next: bool) -> None:
        canvas, middle = ui.canvas, box.x + box.width / 2
        canvas.panel(*box, faded(SLATE, 0.9 if is_next else 0.5), slant=0.0)
        if not is_next:
            return
        blinking = AMBER if ui.age_s % 1.0 < 0.7 else RED
        canvas.text("PRESS TO JOIN", middle, box.y + 70, 32, blinking, Align.CENTRE)
        taken = {player.half for player in self._players if player.device == KEYBOARD}
        ways = [(ui.devices.label_of(JOIN_BUTTONS[0], True), "ON A GAMEPAD")]
        ways += [
            (ui.devices.label_of(key, False), f"{('LEFT', 'RIGHT')[half]} OF THE KEYBOARD")
            for half, key in enumerate(JOIN_KEYS)
            if half not in taken
        ]
        for row, (label, where) in enumerate(ways):
            y = box.y + 140 + row * 84
            ui.keycap(label, middle - ui.keycap_width(label, 26) / 2, y, 26)
            canvas.text(where, middle, y + 34, 19, GREY, Align.CENTRE, room=box.width - 20)
