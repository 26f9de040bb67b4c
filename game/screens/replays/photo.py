"""Photo mode: a free camera in a moment of a replay."""

import io
import math
from datetime import datetime
from functools import partial
from pathlib import Path

import pygame
from pyglm.glm import length

from components.controls import MenuAction, Presses
from components.sound import Sound
from game.base.paths import user_folder
from game.base.writing import write_atomically
from game.desktop.renderer import Renderer
from game.desktop.stack import Screen, ScreenStack
from game.saves.writer import Writer
from game.screens.replays.prompts import Key, Prompt, draw_prompts, pressed
from game.ui.painter import Painter
from systems.camera.free import FreeCamera
from systems.input.device_seat import past_dead_zone
from systems.maths import clamp
from systems.render.overlay.canvas import BLACK, WHITE, Fade, faded

MOVING_MPS, TURNING_RPS, ROLLING_RPS, ZOOM_PER_S = 6.0, 1.3, 0.7, 2.0
DRAG_RAD, WHEEL_ZOOM = 4.0, 1.1  # across the window, and for each notch
FURTHEST_M, DEAD_ZONE, FLASH_S, LONGEST_FRAME_S = 120.0, 0.15, 0.3, 0.15
HALF_FRAME_MM = 12.0  # of 35 mm film, for naming the lens
# The keys and the pad's controls that push each way.
AXES = {
    "right": (("D", "LEFTX+"), ("A", "LEFTX-")),
    "up": (("E", "TRIGGERRIGHT+"), ("Q", "TRIGGERLEFT+")),
    "ahead": (("W", "LEFTY-"), ("S", "LEFTY+")),
    "turn": (("RIGHT", "RIGHTX+"), ("LEFT", "RIGHTX-")),
    "tilt": (("UP", "RIGHTY-"), ("DOWN", "RIGHTY+")),
    "roll": (("X", "DPAD_RIGHT"), ("Z", "DPAD_LEFT")),
    "zoom": (("R", "RIGHTSHOULDER"), ("F", "LEFTSHOULDER")),
}


class PhotoMode(Screen):
    freezes = needs_every_pixel = True

    def __init__(self, stack: ScreenStack, renderer: Renderer, writer: Writer, camera: FreeCamera) -> None:
        super().__init__(stack)
        self._renderer, self._writer, self._free = renderer, writer, camera
        self._free.take_off()
        self._dragging: int | None = None
        self._shows_guides, self._is_shooting, self._flash_s = True, False, 0.0

    def takes(self, event: pygame.event.Event) -> bool:
        pointer = self.stack.ui.pointer
        if event.type == pygame.MOUSEWHEEL:
            self._free.zoom(WHEEL_ZOOM ** clamp(event.y, -10, 10))
            return True
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._shows_guides = True
            x, y = pointer.on_page(event.pos)
            if event.button == pygame.BUTTON_RIGHT or not any(spot.box.holds(x, y) for spot in pointer.spots):
                self._dragging = event.button
                return True
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = None
        elif event.type == pygame.MOUSEMOTION and self._dragging is not None:
            right, down = (each * DRAG_RAD for each in pointer.share_of(event.rel))
            if self._dragging == pygame.BUTTON_RIGHT:
                self._free.turn(right * self._free.fov_deg / 120, -down * self._free.fov_deg / 200)
            else:
                self._free.orbit(-right, down / 2)
            return True
        return False

    def update(self, presses: Presses, frame_s: float) -> None:
        free, dt = self._free, min(frame_s, LONGEST_FRAME_S)
        self._flash_s -= dt
        push = {name: (self._level(*on) - self._level(*back)) * dt for name, (on, back) in AXES.items()}
        away_m = length(free.position - free.subject)
        speed_mps = MOVING_MPS * clamp(away_m / 8, 0.5, 6.0)  # fine close up, and quick far off
        free.move(push["right"] * speed_mps, push["up"] * speed_mps, push["ahead"] * speed_mps)
        turning_rps = TURNING_RPS * free.fov_deg / 60
        free.turn(push["turn"] * turning_rps, push["tilt"] * turning_rps)
        free.roll_rad = clamp(free.roll_rad + push["roll"] * ROLLING_RPS, -math.pi / 2, math.pi / 2)
        free.zoom(ZOOM_PER_S ** push["zoom"])
        if away_m > FURTHEST_M:  # the land ends not far beyond
            free.position = free.subject + (free.position - free.subject) * (FURTHEST_M / away_m)
        if MenuAction.BACK in presses.menu:
            self.stack.leave(self)
        elif MenuAction.ACCEPT in presses.menu:
            self._shoot()
        else:
            for act in pressed(self._prompts(), presses):
                act()

    def draw(self, ui: Painter) -> None:
        canvas = ui.canvas
        if self._is_shooting:  # the scene has been drawn, and nothing else yet
            self._capture()
        if self._flash_s > 0.0:
            flash = faded(WHITE, 0.6 * self._flash_s / FLASH_S)
            canvas.panel(-40, 0, canvas.width + 80, canvas.height, flash, 0.0)
        if not self._shows_guides:
            return
        for third in 1 / 3, 2 / 3:
            canvas.panel(canvas.width * third, 0, 1.5, canvas.height, faded(WHITE, 0.3), 0.0)
            canvas.panel(0, canvas.height * third, canvas.width, 1.5, faded(WHITE, 0.3), 0.0)
        lens_mm = HALF_FRAME_MM / math.tan(math.radians(self._free.fov_deg / 2))
        mouse_hint = "" if ui.devices.using_pad else "DRAG TO ORBIT, RIGHT-DRAG TO LOOK"
        ui.heading("PHOTO", f"{lens_mm:.0f} MM", mouse_hint)
        canvas.wash(-40, canvas.height - 120, canvas.width + 80, 121, faded(BLACK, 0.8), Fade.UP)
        draw_prompts(ui, self._prompts(), canvas.height - 36)

    def close(self) -> None:
        self._free.land()

    def _prompts(self) -> list[Prompt]:
        def held(does: str, axis: str) -> Prompt:
            return Prompt(does, [Key(*each) for each in reversed(AXES[axis])])

        return [
            Prompt("TAKE", [Key("RETURN", "A", self._shoot)]),
            Prompt("MOVE", [Key("W", "LEFT_STICK"), *(Key(name, "") for name in "ASD")]),
            Prompt("LOOK", [Key("ARROWS", "RIGHT_STICK")]),
            *(held("HEIGHT", "up"), held("ZOOM", "zoom"), held("ROLL", "roll")),
            Prompt("GUIDES", [Key("H", "Y", self._switch_guides)]),
            Prompt("BACK", [Key("ESCAPE", "B", partial(self.stack.leave, self))]),
        ]

    def _level(self, key: str, button: str) -> float:
        return past_dead_zone(self.stack.devices.level(key, button), DEAD_ZONE)

    def _switch_guides(self) -> None:
        self._shows_guides = not self._shows_guides

    def _shoot(self) -> None:
        self._is_shooting = True

    def _capture(self) -> None:
        size = self._renderer.target.size
        pixels = self._renderer.gpu.context.screen.read(viewport=(0, 0, *size))
        path = user_folder() / "photos" / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}.png"
        self._writer.run(path, partial(self._save, path, pixels, size))
        self.stack.cue(Sound.MENU_CHOOSE)
        self._is_shooting, self._flash_s = False, FLASH_S

    def _save(self, path: Path, pixels: bytes, size: tuple[int, int]) -> None:
        png = io.BytesIO()
        pygame.image.save(pygame.image.frombytes(pixels, size, "RGB", flipped=True), png, "png")
        try:
            write_atomically(path, png.getvalue())
        except OSError as error:
            self.stack.notices.post(f"{path}: the photo cannot be saved: {error.strerror}")
        else:
            self.stack.notices.mention(f"Saved as {path}")
