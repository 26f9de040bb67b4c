"""The preset and the render scale: as the player chose them, or as this machine's frames suggest."""

from components.view import ViewRules
from game.base import tuning
from game.desktop.auto_scale import AutoScale
from game.desktop.display import Display
from game.desktop.graphics import is_software
from game.desktop.renderer import Renderer
from game.saves.store import Store
from systems.world import World


class PictureSettings:
    def __init__(self, display: Display, renderer: Renderer, store: Store) -> None:
        self._display, self._renderer, self._store = display, renderer, store
        self._rules = tuning.load("view", ViewRules)
        self._auto_scale, self._scaled_for = AutoScale(self._rules.pacing), (renderer.preset, display.pixels)
        width, height = display.desktop_pixels
        self._machine, self._full_pixels = f"{renderer.card}, {width}x{height}", width * height
        renderer.before_scene = self._measure

    @property
    def scale(self) -> float:
        percent = self._store.settings.render_scale
        return self._auto_scale.scale if percent == "auto" else percent / 100

    def apply(self) -> None:
        self._renderer.use_quality(self._preset)

    def note_frame(self, frame_s: float) -> None:
        target, settings = self._renderer.target, self._store.settings
        if (picture := (self._renderer.preset, target.size)) != self._scaled_for:
            self._auto_scale, self._scaled_for = AutoScale(self._rules.pacing), picture
        if target.drawing and settings.render_scale == "auto" and target.scale == self.scale:
            self._auto_scale.note(frame_s, 1 / min(self._display.rate_hz, settings.frame_cap))

    @property
    def _preset(self) -> str | None:
        settings = self._store.settings
        name = (
            settings.measured_quality.get(self._machine) if settings.quality == "auto" else settings.quality
        )
        return name if name in self._rules.qualities else None

    def _measure(self, world: World) -> None:
        """Choose the automatic preset, once. Not in software, where timing would take many seconds."""
        if self._preset is None and not is_software(self._renderer.card):
            best = self._renderer.best_preset(world, self._full_pixels)
            self._store.set(measured_quality=self._store.settings.measured_quality | {self._machine: best})
