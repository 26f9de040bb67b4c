"""What every race in the window has, here or online: the players' seats, cameras and sound."""

from dataclasses import replace
from functools import partial

from components.art import Art
from components.controls import MOD_PREFIX, Action, Feel
from components.view import ViewRules
from game.base import tuning
from game.desktop.audio import Audio
from game.desktop.race_view import RaceView
from game.desktop.stack import Screen, ScreenStack
from game.saves.store import Store
from game.ui.painter import Painter
from systems.input.device_seat import DeviceSeat
from systems.input.devices import Devices
from systems.input.players import LocalPlayer
from systems.schedule import System


class SeatedScreen(Screen):
    owns_scene = True
    view: RaceView

    def __init__(self, stack: ScreenStack, store: Store, audio: Audio) -> None:
        super().__init__(stack)
        self.store, self._audio = store, audio

    def apply_settings(self) -> None:
        settings = self.store.settings
        self.view.apply(settings)
        for (camera, _), seat, player in zip(self.view.views, self.seats, self._players(), strict=True):
            seat.feel = replace(seat.feel, stick_dead_zone=settings.dead_zone)
            seat.brake_assist, seat.closing_assist = player.brake_assist, player.closing_assist
            seat.auto_throttle, camera.mount = player.auto_throttle, player.camera

    def enter(self) -> None:
        for number, ((_, hud), seat) in enumerate(zip(self.view.views, self.seats, strict=True)):
            hud.visible, seat.taps = True, []
            self.stack.devices.latch(seat, [], number)

    def ride(self, taps: dict[int, list[str]]) -> None:
        devices, rules = self.stack.devices, self.view.world.single(ViewRules)
        for number, ((camera, _), player) in enumerate(zip(self.view.views, self._players(), strict=True)):
            devices.latch(self.seats[number], taps.get(number, []), number)
            camera.looking_back = devices.is_held(Action.LOOK_BACK, number)
            if Action.CAMERA in taps.get(number, ()):
                camera.mount = player.camera = rules.camera_after(player.camera)
                if not devices.players:
                    self.store.set(camera=player.camera)

    def draw_on_scene(self, ui: Painter) -> None:
        next(self._making_letters, None)  # a step a frame, which ends well within the countdown

    def _sit_at(self, view: RaceView, shake_pads: System) -> None:
        """A seat for each of its cameras."""
        self.view, self.seats = view, [DeviceSeat(tuning.load("feel", Feel)) for _ in view.views]
        for _, art in view.world.query(Art):
            art.label_of = partial(_label_of, self.stack.devices)
        self._audio.listen_to(view, shake_pads)
        self._making_letters = self.stack.ui.make_letters()

    def _players(self) -> list[LocalPlayer]:
        """Alone, a player's choices are those in the options."""
        own = self.store.settings
        alone = LocalPlayer(
            None,
            auto_throttle=own.auto_throttle,
            brake_assist=own.brake_assist,
            closing_assist=own.closing_assist,
            camera=own.camera,
        )
        return self.stack.devices.players or [alone]

    def _cover(self, screen: Screen) -> None:
        for camera, hud in self.view.views:
            hud.visible = camera.looking_back = False
        self.stack.push(screen)


def _label_of(devices: Devices, seat: int, action: str) -> str:
    name = MOD_PREFIX + action if action in devices.mod_actions else action
    return devices.label(name, devices.players[seat] if seat < len(devices.players) else None)
