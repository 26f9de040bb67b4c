"""Dear ImGui, fed with pygame's events and drawn with moderngl."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import moderngl
import numpy as np
import pygame
from slimgui import imgui, implot

from game.inspector.style import apply_style
from systems.render.pipeline.gl import Gpu, refill

LAID_OUT_FOR = (1280, 720)
GROWTH = 0.8  # a larger window shows more, as well as showing it larger
BUTTONS = {
    pygame.BUTTON_LEFT: imgui.MouseButton.LEFT,
    pygame.BUTTON_RIGHT: imgui.MouseButton.RIGHT,
    pygame.BUTTON_MIDDLE: imgui.MouseButton.MIDDLE,
}
NAMED_ALIKE = (*"acvxyz", "TAB", "HOME", "END", "DELETE", "BACKSPACE", "ESCAPE")
ARROWS = ("LEFT", "RIGHT", "UP", "DOWN")
KEYS = {
    **{getattr(pygame, f"K_{name}"): imgui.Key[f"KEY_{name.upper()}"] for name in NAMED_ALIKE},
    **{getattr(pygame, f"K_{name}"): imgui.Key[f"KEY_{name}_ARROW"] for name in ARROWS},
    pygame.K_RETURN: imgui.Key.KEY_ENTER,
    pygame.K_KP_ENTER: imgui.Key.KEY_KEYPAD_ENTER,
}
MODIFIERS = {
    pygame.KMOD_CTRL: imgui.Key.MOD_CTRL,
    pygame.KMOD_SHIFT: imgui.Key.MOD_SHIFT,
    pygame.KMOD_ALT: imgui.Key.MOD_ALT,
    pygame.KMOD_GUI: imgui.Key.MOD_SUPER,
}

Bounds = tuple[float, float, float, float]  # left, top, right, bottom


class Gui:
    def __init__(self, gpu: Gpu) -> None:
        self.scale = 1.0  # pixels for each of ImGui's units
        self.spots: dict[str, Bounds] = {}  # where the marked widgets were last drawn, in pixels
        self._context = imgui.create_context()
        imgui.set_current_context(self._context)
        self._plot_context = implot.create_context()
        implot.set_current_context(self._plot_context)
        self.io = io = imgui.get_io()
        io.ini_filename = None
        io.backend_flags |= (
            imgui.BackendFlags.RENDERER_HAS_VTX_OFFSET | imgui.BackendFlags.RENDERER_HAS_TEXTURES
        )
        io.config_drag_click_to_input_text = True
        # A mod's panel may raise with a window or a tree still open.
        io.config_error_recovery_enable_assert = io.config_error_recovery_enable_debug_log = False
        io.config_debug_highlight_id_conflicts = False
        self.heading_font = apply_style()
        self._gpu, self._program = gpu, gpu.program("gui", "gui")
        self._vertices, self._indices = gpu.stream(), gpu.stream()
        content = [(self._vertices, "2f 2f 4f1", "position", "spot", "colour")]
        self._array = gpu.context.vertex_array(self._program.handle, content, self._indices)
        self._textures: dict[int, Any] = {}
        self._is_typing = False

    def close(self) -> None:
        self.forget_input()
        imgui.set_current_context(self._context)
        implot.destroy_context(self._plot_context)
        imgui.destroy_context(self._context)

    def forget_input(self) -> None:
        self.io.clear_events_queue()
        self.io.clear_input_keys()
        self.io.clear_input_mouse()
        self._set_typing(False)

    def takes(self, event: pygame.event.Event, pixels_per_point: float) -> bool:
        """Whether the event was ImGui's alone. A key's release never is, or the game would hold it."""
        io = self.io
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            io.add_mouse_pos_event(*(each * pixels_per_point / self.scale for each in event.pos))
            if event.type != pygame.MOUSEMOTION and event.button in BUTTONS:
                io.add_mouse_button_event(BUTTONS[event.button], event.type == pygame.MOUSEBUTTONDOWN)
            return True
        if event.type == pygame.MOUSEWHEEL:
            io.add_mouse_wheel_event(-event.x, event.y)
            return True
        if event.type == pygame.TEXTINPUT:
            io.add_input_characters_utf8(event.text)
            return self._is_typing
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            for mask, key in MODIFIERS.items():
                io.add_key_event(key, bool(event.mod & mask))
            if getattr(event, "key", None) in KEYS and (self._is_typing or event.type == pygame.KEYUP):
                io.add_key_event(KEYS[event.key], event.type == pygame.KEYDOWN)
            return self._is_typing and event.type == pygame.KEYDOWN
        return False

    def mark(self, name: str) -> None:
        """Note where the last widget is, so that a script can point at it."""
        (left, top), (right, bottom) = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        if imgui.is_item_visible():
            self.spots[name] = left * self.scale, top * self.scale, right * self.scale, bottom * self.scale

    @contextmanager
    def frame(self, size: tuple[int, int], frame_s: float) -> Iterator[None]:
        imgui.set_current_context(self._context)
        implot.set_current_context(self._plot_context)
        fit = min(side / usual for side, usual in zip(size, LAID_OUT_FOR, strict=True))
        self.scale = max(fit * GROWTH, min(fit, 1.0), 0.25)
        self.io.display_size = size[0] / self.scale, size[1] / self.scale
        self.io.display_framebuffer_scale = self.scale, self.scale
        self.io.delta_time = max(frame_s, 1e-4)
        self.spots = {}
        imgui.new_frame()  # type: ignore[no-untyped-call]
        try:
            yield
        finally:
            imgui.render()
        self._draw(imgui.get_draw_data(), size)
        self._set_typing(self.io.want_text_input)

    def _set_typing(self, is_typing: bool) -> None:
        if is_typing != self._is_typing and pygame.display.get_init():
            (pygame.key.start_text_input if is_typing else pygame.key.stop_text_input)()
        self._is_typing = is_typing

    def _draw(self, drawing: Any, size: tuple[int, int]) -> None:
        for texture in drawing.textures or ():
            self._update(texture)
        context = self._gpu.context
        self._gpu.overlay()
        context.viewport = 0, 0, *size
        self._program.set(screen=tuple(self.io.display_size), atlas=0)
        for batch in drawing.commands_lists:
            commands = [each for each in batch.commands if each.elem_count]
            if not commands:
                continue
            raw = ctypes.string_at(batch.idx_buffer_data, batch.idx_buffer_size * imgui.INDEX_SIZE)
            indices = np.frombuffer(raw, f"u{imgui.INDEX_SIZE}").astype("u4")
            for command in commands:  # moderngl cannot draw from a base vertex
                indices[command.idx_offset : command.idx_offset + command.elem_count] += command.vtx_offset
            refill(self._indices, indices.tobytes())
            refill(
                self._vertices,
                ctypes.string_at(batch.vtx_buffer_data, batch.vtx_buffer_size * imgui.VERTEX_SIZE),
            )
            for command in commands:
                left, top, right, bottom = (round(each * self.scale) for each in command.clip_rect)
                if right > left and bottom > top:
                    context.scissor = left, size[1] - bottom, right - left, bottom - top
                    self._textures[command.tex_ref.get_tex_id()].use(0)
                    self._array.render(moderngl.TRIANGLES, command.elem_count, first=command.idx_offset)
        context.scissor = 0, 0, *size

    def _update(self, texture: Any) -> None:
        if texture.status in (imgui.TextureStatus.WANT_CREATE, imgui.TextureStatus.WANT_UPDATES):
            made = self._gpu.context.texture(
                (texture.width, texture.height), 4, texture.get_pixels().tobytes()
            )
            number = texture.get_tex_id() or max(self._textures, default=0) + 1
            self._textures[number] = made
            texture.set_tex_id(number)
            texture.set_status(imgui.TextureStatus.OK)
        elif texture.status == imgui.TextureStatus.WANT_DESTROY and texture.unused_frames:
            self._textures.pop(texture.get_tex_id(), None)
            texture.set_tex_id(0)
            texture.set_status(imgui.TextureStatus.DESTROYED)
