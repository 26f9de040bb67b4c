"""An online race in the window. Its time never stops, whatever is over it."""

from collections.abc import Callable, Sequence
from functools import partial

from components.controls import Action, MenuAction, Presses
from components.race import Race, Standings
from components.sound import Sound
from game.desktop.audio import Audio
from game.desktop.memory import settle_memory
from game.desktop.race_view import RaceView
from game.desktop.renderer import Renderer
from game.desktop.stack import ScreenStack
from game.net.messages import Taunt
from game.net.remote_race import RemoteRace
from game.net.rules import online_rules
from game.saves.store import Store
from game.screens.online import race_hud
from game.screens.online.lists import taunt_list
from game.screens.online.membership import Membership
from game.screens.online.results import OnlineResults
from game.screens.race.pause import Pause
from game.screens.race.seated import SeatedScreen
from game.screens.settings.actions import offer_actions
from game.screens.settings.options import Options
from game.ui.painter import Painter
from game.ui.rows import Button, Row
from systems.input.devices import FLICK
from systems.input.rebinding import holder_of
from systems.render.overlay.canvas import AMBER, Align
from systems.render.pipeline.lens import Lens
from systems.world import World

STILL_STEERING_S = 1.5  # after finishing, until left and right choose whom to watch


class OnlineRace(SeatedScreen):
    def __init__(
        self,
        stack: ScreenStack,
        store: Store,
        renderer: Renderer,
        audio: Audio,
        membership: Membership,
        race: RemoteRace,
        save_replay: Callable[[int], object],
        leave: Callable[[], object],
    ) -> None:
        super().__init__(stack, store, audio)
        self.race, self._renderer = race, renderer
        self._membership, self._client = membership, membership.client
        self._save_replay, self._leave, self._title = save_replay, leave, membership.round_title
        self._has_results, self._has_control, self._watch_in_s = False, False, 0.0
        view = RaceView(
            renderer, race.schedule, race.world, lambda _: self._client.advance(), [race.watching]
        )
        self._sit_at(view, self.shake_pad)
        self.apply_settings()
        settle_memory()

    @property
    def wants_pointer(self) -> bool:
        return False

    @property
    def _is_on_top(self) -> bool:
        return self.stack.screens[-1] is self

    def shake_pad(self, world: World, dt: float) -> None:
        self.stack.devices.shake_pad_in_hand(world, self.race.bike if self._is_on_top else None)

    def update(self, presses: Presses, frame_s: float) -> None:
        if Action.PAUSE in presses.general:
            self._open_menu()
            return
        self._taunt(presses)
        self._watch_in_s = STILL_STEERING_S if self.race.is_riding else self._watch_in_s - frame_s
        step = presses.menu.count(MenuAction.RIGHT) - presses.menu.count(MenuAction.LEFT)
        with self._client.guarding():
            self.ride(presses.riding)
            self._take_control(presses)
            if step and self._watch_in_s <= 0.0:
                self._watch(step)

    def attend(self, frame_s: float) -> None:
        """The race moves on here and not in `advance`, which a dialog or the options would stop."""
        client, race = self._client, self.race
        self._has_control &= self._is_on_top
        race.seat = self.seats[0] if self._has_control and race.bike is not None else None
        offer_actions(self.stack.devices, self.store, race.session.mods.actions)
        self.view.advance(frame_s)
        with client.guarding():
            if race.watching not in race.world.single(Standings).order:  # a mod's rider may leave
                self._watch(0)
            if client.results is not None and not self._has_results:
                self._has_results, save = True, partial(self._save_replay, race.grid.race)
                self.stack.uncover(self)
                to_lobby = partial(self.stack.leave, self)
                self._cover(OnlineResults(self.stack, self._membership, race, self._title, save, to_lobby))
        self.view.hud.visible = self._is_on_top and race.world.tick > 0

    def advance(self, frame_s: float) -> None:
        pass

    def draw_scene(self) -> None:
        with self._client.guarding():
            self.view.draw()

    def draw_over(self, ui: Painter) -> None:
        race, camera = self.race, self.view.camera
        with ui.on_hud(camera, self.view.hud), self._client.guarding():
            if race.world.tick == 0:
                race_hud.draw_waiting(ui.canvas, race)
                return
            race_hud.draw_names(ui.canvas, race, Lens(camera, self._renderer.target.size))
            race_hud.draw_connection(ui.canvas, self._client)
            if self._watch_in_s <= 0.0 and not race.is_riding:
                race_hud.draw_watching(ui, race)
            elif race.is_riding and not self._has_control and race.world.single(Race).started:
                race_hud.draw_stand_in(ui)

    def _take_control(self, presses: Presses) -> None:
        """After a menu, a lost focus or a lost connection, a rival rides until the player uses a control."""
        seat, world = self.seats[0], self.race.world
        is_on_grid = world.tick > 0 and not world.single(Race).started
        pushed = max(abs(seat.stick), seat.throttle_trigger, seat.brake_trigger)
        is_handled = bool(seat.held or seat.taps) or pushed > FLICK[0]
        self._has_control = not presses.interrupted and (self._has_control or is_on_grid or is_handled)

    def _taunt(self, presses: Presses) -> None:
        """The number keys taunt, unless they are bound to something else."""
        keys = self.stack.devices.bindings.riding.keys
        for line in range(len(online_rules().taunts)):
            if (False, key := str(line + 1)) in presses.controls and holder_of(keys, key) is None:
                self._membership.say(Taunt(line))

    def _watch(self, step: int) -> None:
        race = self.race
        order = race.world.single(Standings).order
        at = order.index(race.watching) if race.watching in order else 0
        race.watching = order[(at + step) % len(order)]
        self.view.watch(race.watching)

    def _open_menu(self) -> None:
        stack, resume = self.stack, partial(self.stack.uncover, self)
        rows = [
            Button("TAUNT", lambda: stack.push(taunt_list(stack, self._membership, resume)), large=True),
            Button("OPTIONS", lambda: stack.push(Options(stack, self.store)), large=True),
            Button("LEAVE THE GAME", self._leave, large=True),
        ]
        self._cover(RaceMenu(stack, self.race, rows))
        stack.cue(Sound.MENU_CHOOSE)


class RaceMenu(Pause):
    freezes, title = False, "THE RACE GOES ON"

    def __init__(self, stack: ScreenStack, race: RemoteRace, rows: Sequence[Row]) -> None:
        super().__init__(stack, race.session, rows)
        self._race = race

    def draw(self, ui: Painter) -> None:
        super().draw(ui)
        if self._race.is_riding:
            ui.canvas.shout("A RIVAL IS RIDING FOR YOU", ui.left + 8, 420, 35, AMBER, Align.LEFT, room=380)
            ui.canvas.shout(
                "Resume, and ride, to take the bike back.", ui.left + 8, 454, 23, align=Align.LEFT, room=380
            )
