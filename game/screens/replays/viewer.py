"""Watching a replay."""

from collections.abc import Callable
from functools import partial

import pygame

from components.controls import MenuAction, Presses
from components.events import Crashed, Finished, KickLanded, Parried, SwingLanded, Takedown
from components.race import Progress, Race, Rider, Standings
from components.sound import Sound
from game.desktop.audio import Audio
from game.desktop.renderer import Renderer
from game.desktop.stack import Screen, ScreenStack
from game.replay.file import blaming
from game.replay.records import Replay
from game.saves.store import Store
from game.screens.dialog import Dialog
from game.screens.replays.photo import PhotoMode
from game.screens.replays.prompts import Key, Prompt, draw_prompts, pressed
from game.screens.replays.replay_view import ReplayView
from game.screens.replays.saver import ReplaySaver
from game.ui.painter import SLATE, Painter
from game.ui.pointer import Box, Spot
from systems.maths import clamp
from systems.render.hud.style import clock, livery_inks, ordinal
from systems.render.overlay.canvas import AMBER, BLACK, CYAN, GREEN, GREY, RED, WHITE, Align, Fade, faded

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
CAMERAS = ("trackside", "chase", "far", "helmet", "side", "front", "above")
SKIP_S, PAUSED_SKIP_S = 5.0, 0.1
AWAKE_S = 4.0  # the controls are shown for this long after any input
LONGEST_FRAME_S = 0.25
MARKS = {KickLanded: AMBER, SwingLanded: AMBER, Parried: CYAN, Crashed: RED, Takedown: GREEN, Finished: WHITE}


class ReplayViewer(Screen):
    owns_scene = True
    view: ReplayView

    def __init__(
        self,
        stack: ScreenStack,
        store: Store,
        renderer: Renderer,
        audio: Audio,
        replay: Replay,
        source: object,
        saver: ReplaySaver | None = None,
    ) -> None:
        """`source` names it in messages. With a `saver` it is not saved yet, and can be."""
        super().__init__(stack)
        self._replay, self._source, self._saver = replay, source, saver
        self._photo_mode = partial(PhotoMode, stack, renderer, store.writer)
        with blaming(source):
            self.view = ReplayView(renderer, replay)
            self.view.apply(store.settings)
            audio.listen_to(self.view)
            self._highlights = self.view.player.highlights()
        self.view.camera.mount = CAMERAS[0]
        self._awake_s, self._wants_hud = AWAKE_S, False

    @property
    def wants_pointer(self) -> bool:
        return self._awake_s > 0.0

    def enter(self) -> None:
        self._awake_s = AWAKE_S

    def takes(self, event: pygame.event.Event) -> bool:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL):
            self._awake_s = AWAKE_S
        return False

    def update(self, presses: Presses, frame_s: float) -> None:
        view = self.view
        if view.fault is not None:
            why = f"{self._source} is damaged: {view.fault}"
            self.stack.swap(self, Dialog(self.stack, "THAT WILL NOT PLAY", why))
            return
        self._awake_s -= 0.0 if view.paused else min(frame_s, LONGEST_FRAME_S)
        if presses.controls or presses.menu:
            self._awake_s = AWAKE_S
        # Read as menu actions, not as keys, so that they repeat and the spare keys and the mouse work.
        by_action = self._by_action()
        acts = [by_action[action].act for action in presses.menu if action in by_action]
        acts += pressed([*self._extras(), Prompt("", [Key("SPACE", "", self._play_or_pause)])], presses)
        for act in acts:
            if act is not None and self.stack.screens[-1:] == [self]:
                act()
        view.hud.visible = self._wants_hud and self._awake_s <= 0.0

    def advance(self, frame_s: float) -> None:
        self.view.advance(min(frame_s, LONGEST_FRAME_S))

    def draw(self, ui: Painter) -> None:
        if self._awake_s <= 0.0 or self.view.fault is not None:
            return
        canvas, keys = ui.canvas, self._by_action()
        canvas.wash(-40, canvas.height - 230, canvas.width + 80, 231, faded(BLACK, 0.85), Fade.UP)
        camera = f"{self.view.camera.mount.upper()} CAMERA"
        ui.heading("REPLAY", self._replay.header.track_name.upper(), camera)
        with self.view.noting_faults():
            self._draw_rider(ui, canvas.height - 168)
            self._draw_timeline(ui, canvas.height - 96)
        prompts = [
            Prompt("PLAY" if self.view.paused else "PAUSE", [keys[MenuAction.ACCEPT]]),
            Prompt("STEP" if self.view.paused else "SKIP", [keys[MenuAction.LEFT], keys[MenuAction.RIGHT]]),
            Prompt("SPEED", [keys[MenuAction.DOWN], keys[MenuAction.UP]]),
            Prompt("RIDER", [keys[MenuAction.PREVIOUS], keys[MenuAction.NEXT]]),
            *self._extras(),
            Prompt("BACK", [keys[MenuAction.BACK]]),
        ]
        draw_prompts(ui, prompts, canvas.height - 36)

    def _by_action(self) -> dict[MenuAction, Key]:
        acts: dict[MenuAction, Callable[[], object]] = {
            MenuAction.ACCEPT: self._play_or_pause,
            MenuAction.LEFT: partial(self._skip, -1),
            MenuAction.RIGHT: partial(self._skip, 1),
            MenuAction.DOWN: partial(self._change_speed, -1),
            MenuAction.UP: partial(self._change_speed, 1),
            MenuAction.PREVIOUS: partial(self._change_rider, -1),
            MenuAction.NEXT: partial(self._change_rider, 1),
            MenuAction.BACK: partial(self.stack.leave, self),
        }
        menu = self.stack.devices.bindings.menu
        return {
            action: Key(menu.keys[action][0], menu.buttons[action][0], act) for action, act in acts.items()
        }

    def _extras(self) -> list[Prompt]:
        prompts = [
            Prompt("CAMERA", [Key("C", "Y", self._change_camera)]),
            Prompt("PHOTO", [Key("P", "X", self._take_photos)]),
            Prompt("HUD", [Key("H", "BACK", self._switch_hud)]),
        ]
        if self._saver is not None:
            prompts.append(Prompt("SAVE", [Key("V", "RIGHTSTICK", partial(self._saver.save, self._replay))]))
        return prompts

    def _play_or_pause(self) -> None:
        if self.view.player.time_s >= self.view.player.seconds:
            self.view.seek(0.0)
        self.view.paused = not self.view.paused

    def _skip(self, direction: int) -> None:
        self.view.seek(self.view.player.time_s + direction * (PAUSED_SKIP_S if self.view.paused else SKIP_S))

    def _change_speed(self, step: int) -> None:
        self.view.speed = SPEEDS[min(max(SPEEDS.index(self.view.speed) + step, 0), len(SPEEDS) - 1)]

    def _change_rider(self, step: int) -> None:
        with self.view.noting_faults():
            order = self.view.world.single(Standings).order
            self.view.watch(order[(order.index(self.view.camera.target) + step) % len(order)])

    def _change_camera(self) -> None:
        camera = self.view.camera
        camera.mount, camera.settled = CAMERAS[(CAMERAS.index(camera.mount) + 1) % len(CAMERAS)], False

    def _switch_hud(self) -> None:
        self._wants_hud, self._awake_s = not self._wants_hud, 0.0

    def _take_photos(self) -> None:
        self.view.paused, self.view.hud.visible = True, False
        with self.view.noting_faults():
            self.stack.push(self._photo_mode(self.view.free_camera))

    def _draw_rider(self, ui: Painter, y: float) -> None:
        canvas, world, bike = ui.canvas, self.view.world, self.view.camera.target
        progress, x = world.get(bike, Progress), ui.left
        canvas.panel(x, y, 74, 46, AMBER)
        canvas.text(ordinal(progress.place), x + 36, y + 23, 32, BLACK, Align.CENTRE, room=62)
        canvas.panel(x + 78, y, 330, 46, SLATE)
        for offset, stripe in zip((92, 100), livery_inks(world, bike), strict=True):
            canvas.panel(x + offset, y + 9, 8, 28, stripe)
        canvas.text(world.get(bike, Rider).name.upper(), x + 122, y + 23, 32, WHITE, room=190)
        if self._replay.header.closed:
            lap = f"LAP {max(progress.lap, 1)}/{world.single(Race).laps}"
            canvas.text(lap, x + 394, y + 25, 20, GREY, Align.RIGHT, room=76)
        player = self.view.player
        width = 8 + canvas.shout(f"/ {clock(player.seconds, 1)}", ui.right, y + 29, 24, GREY, Align.RIGHT)
        width += canvas.shout(clock(player.time_s, 1), ui.right - width, y + 24, 40, WHITE, Align.RIGHT)
        pace, is_usual = f"{self.view.speed:g}×", self.view.speed == 1.0 and not self.view.paused
        pace = f"PAUSED  {pace}" if self.view.paused else pace
        wide = canvas.measure(pace, 24) + 26
        canvas.panel(ui.right - width - wide - 18, y + 8, wide, 32, SLATE if is_usual else AMBER)
        canvas.text(pace, ui.right - width - 32, y + 24, 24, WHITE if is_usual else BLACK, Align.RIGHT)

    def _draw_timeline(self, ui: Painter, y: float) -> None:
        canvas, player, width = ui.canvas, self.view.player, ui.right - ui.left
        per_s = width / max(player.seconds, 1e-3)
        canvas.panel(ui.left, y - 4, width, 8, faded(WHITE, 0.25))
        canvas.panel(ui.left, y - 4, player.time_s * per_s, 8, AMBER)
        for each in self._highlights:
            is_own = each.concerns(self.view.camera.target)
            if isinstance(each.event, Takedown) and not is_own:
                continue  # its crash is marked
            ink = faded(MARKS[type(each.event)], 1.0 if is_own else 0.45)
            canvas.panel(ui.left + each.time_s * per_s - 2, y + 9, 4, 14 if is_own else 8, ink)
        canvas.panel(ui.left + player.time_s * per_s - 4, y - 13, 8, 26, WHITE)
        ui.pointer.spots.append(Spot(Box(ui.left, y - 18, width, 42), self._scrub, drags=True))

    def _scrub(self, across: float) -> Sound | None:
        self.view.seek(clamp(across, 0.0, 1.0) * self.view.player.seconds)
        return None
