"""The selected rider's strikes, guards and hurts, on a few seconds of timeline."""

import math

from slimgui import imgui

from components.clock import TICK_HZ
from components.combat import Strike, StrikePhase
from game.inspector.event_log import NOTABLE, concerns
from game.inspector.style import DIM, VIOLET, WELL, literal, packed
from game.inspector.workspace import Workspace, name_of
from game.session.fight_log import ROWS, Window
from systems.render.overlay.canvas import AMBER, BLACK, CYAN, GREEN, RED, WHITE, faded

SHOWN_TICKS = 4 * TICK_HZ
NAMES_WIDTH, ROW_HEIGHT, HEIGHT = 62.0, 14.0, 116.0
ROW_INKS = {"guard": CYAN, "parry": GREEN, "grace": WHITE, "stagger": VIOLET, "reel": VIOLET}
PHASE_INKS = {StrikePhase.WINDUP: AMBER, StrikePhase.ACTIVE: RED, StrikePhase.RECOVERY: DIM}


class FightWindows:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._last_tick = 0  # at the right-hand edge

    @property
    def has_rider(self) -> bool:
        return self._workspace.world.find(self._workspace.selected, Strike) is not None

    def draw(self) -> None:
        workspace, timeline, pen = self._workspace, self._workspace.timeline, imgui.get_window_draw_list()
        imgui.invisible_button("fight windows", imgui.get_content_region_avail())
        workspace.gui.mark("fight windows")
        (edge, top), (right, bottom) = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        if not imgui.is_item_active():  # it holds still while it is dragged
            self._last_tick = max(
                min(timeline.newest_tick, workspace.world.tick + SHOWN_TICKS // 2), SHOWN_TICKS
            )
        left, first_tick = edge + NAMES_WIDTH, self._last_tick - SHOWN_TICKS
        per_tick = (right - left) / SHOWN_TICKS

        def x_of(tick: int) -> float:
            return min(max(left + (tick - first_tick) * per_tick, left), right)

        pen.add_text((edge, top), packed(AMBER), name_of(workspace.world, workspace.selected)[:8])
        for second in range(math.ceil(first_tick / TICK_HZ), self._last_tick // TICK_HZ + 1):
            x = x_of(second * TICK_HZ)
            pen.add_line((x, top), (x, bottom), packed(WELL))
            if x < right - 36:
                pen.add_text((x + 3, top), packed(DIM), f"{second} s")
        for number, row in enumerate(ROWS):
            y = bottom - (len(ROWS) - number) * ROW_HEIGHT
            pen.add_text((edge, y), packed(DIM), row)
            pen.add_rect_filled((left, y + 1), (right, y + ROW_HEIGHT - 1), packed(faded(WHITE, 0.04)))
            for window in timeline.fights.windows(workspace.selected, row, timeline.newest_tick):
                if (x := x_of(window.first_tick)) < (end := x_of(window.end_tick)):
                    _draw_window(row, window, (x, y + 1), (max(end, x + 1), y + ROW_HEIGHT - 1))
        for tick, event in timeline.events:
            is_shown = first_tick <= tick <= self._last_tick and type(event) in NOTABLE
            if is_shown and concerns(event, workspace.selected):
                pen.add_circle_filled((x_of(tick), top + 7), 3.5, packed(NOTABLE[type(event)]))
        now = x_of(workspace.world.tick)
        pen.add_line((now, top), (now, bottom), packed(AMBER), 2.0)
        if imgui.is_item_active():
            pointed = first_tick + round((max(imgui.get_mouse_pos()[0], left) - left) / per_tick)
            workspace.session.seek(min(pointed, self._last_tick, timeline.newest_tick))


def _draw_window(row: str, window: Window, corner: tuple[float, float], far: tuple[float, float]) -> None:
    pen, ticks = imgui.get_window_draw_list(), window.end_tick - window.first_tick
    if row == "strike":
        phase, move = window.value
        ink, words = PHASE_INKS[phase], f"{move} {phase.name.lower()}"
        label = literal(move) if phase is StrikePhase.WINDUP else ""
    else:
        ink, words, label = ROW_INKS[row], row, ""
    pen.add_rect_filled(corner, far, packed(faded(ink, 0.9)), 2.0)
    if imgui.calc_text_size(label)[0] + 2 < far[0] - corner[0]:
        pen.add_text((corner[0] + 2, corner[1] - 1), packed(BLACK), label)
    if imgui.is_item_hovered() and imgui.is_mouse_hovering_rect(corner, far):
        imgui.set_tooltip(literal(f"{words}: {ticks} ticks, {ticks / TICK_HZ:.2f} s"))
