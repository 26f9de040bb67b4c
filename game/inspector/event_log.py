"""What has happened, newest first. A click goes to the moment."""

from enum import Enum
from typing import Any

from slimgui import imgui

from components import events
from components.clock import TICK_HZ
from components.view import Ink
from game.inspector.style import DIM, literal
from game.inspector.workspace import Workspace, name_of, rows_in_view, scrolling
from systems.render.overlay.canvas import AMBER, CYAN, GREEN, RED, WHITE, faded
from systems.values import is_glm, members
from systems.world import World

FREQUENT = (
    events.SceneryContact,
    events.BikeContact,
    events.SurfaceImpact,
    events.GateEarned,
    events.Touched,
    events.Alongside,
)
NOTABLE: dict[type, Ink] = {
    **dict.fromkeys((events.KickLanded, events.SwingLanded, events.GuardBroken, events.Slammed), AMBER),
    **dict.fromkeys((events.Blocked, events.Parried, events.WeaponTaken), WHITE),
    **dict.fromkeys((events.Crashed, events.Takedown), RED),
    events.Recovered: CYAN,
    events.LapCompleted: GREEN,
}


class EventLog:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._search, self._shows_all = workspace, "", False
        self._texts: dict[int, tuple[Any, str]] = {}  # each event is held, so that its id stays its own

    def draw(self) -> None:
        workspace = self._workspace
        self._search = workspace.search_box("events", "Search", self._search, width=-52.0)
        imgui.same_line()
        _, self._shows_all = imgui.checkbox("All", self._shows_all)
        imgui.set_item_tooltip("With contacts and gates")
        words = self._search.casefold().split()
        rows = [
            (tick, event)
            for tick, event in reversed(workspace.timeline.events)
            if (self._shows_all or words or type(event) not in FREQUENT)
            and all(word in self._text(event).casefold() for word in words)
        ]
        with scrolling("events"):
            if not rows:
                imgui.text_disabled("Nothing matches." if words else "Nothing yet.")
            for row in rows_in_view(len(rows)):
                self._draw_row(row, *rows[row])

    def _draw_row(self, row: int, tick: int, event: Any) -> None:
        workspace = self._workspace
        ink = NOTABLE.get(type(event), imgui.get_style().colors[imgui.Col.TEXT])
        is_reachable = tick >= workspace.timeline.oldest_tick
        imgui.push_style_color(
            imgui.Col.TEXT, faded(ink, 0.4) if tick > workspace.world.tick else ink if is_reachable else DIM
        )
        clicked, _ = imgui.selectable(
            f"{tick / TICK_HZ:6.2f} {self._text(event)}##{row}", tick == workspace.world.tick
        )
        imgui.pop_style_color()
        workspace.gui.mark(f"event {row}")
        if imgui.is_item_hovered(imgui.HoveredFlags.FOR_TOOLTIP):
            details = (f"{name}: {_word(workspace.world, name, value)}" for name, value in members(event))
            imgui.set_tooltip(literal("\n".join([type(event).__name__, *details])))
        if clicked:
            if is_reachable:
                workspace.session.seek(tick)
            named = (
                value for name, value in members(event) if name in events.ENTITY_FIELDS and type(value) is int
            )
            workspace.selected = next(named, workspace.selected)

    def _text(self, event: Any) -> str:
        if id(event) not in self._texts:
            if len(self._texts) > 2 * len(self._workspace.timeline.events):
                self._texts.clear()
            words = (
                _word(self._workspace.world, name, value)
                for name, value in members(event)
                if value is not None
            )
            self._texts[id(event)] = event, literal(" ".join([type(event).__name__, *words]))
        return self._texts[id(event)][1]


def concerns(event: Any, entity: int) -> bool:
    return any(name in events.ENTITY_FIELDS and value == entity for name, value in members(event))


def _word(world: World, name: str, value: Any) -> str:
    if name in events.ENTITY_FIELDS and type(value) is int:
        return name_of(world, value)
    if isinstance(value, Enum) and value.name:  # an empty set of flags has none
        return value.name.lower()
    if is_glm(type(value)) and hasattr(value, "x"):
        return f"({', '.join(f'{each:.1f}' for each in value.to_list())})"
    return f"{value:.3g}" if isinstance(value, float) else str(value)[:60]
