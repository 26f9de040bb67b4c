"""The selected entity: every field of every component, found by walking it."""

import math
from enum import Enum
from functools import partial
from typing import Any

import numpy as np
from slimgui import imgui

from components.race import Rider
from components.roles import Role, is_built_in, is_view_only, role_of
from game.inspector.entities import number_of
from game.inspector.paths import FieldPath, Step, children, inside, when_set
from game.inspector.plots import Plots
from game.inspector.style import DIM, VIOLET, literal
from game.inspector.workspace import Workspace, name_of, note_at_right, scrolling
from systems.render.overlay.canvas import CYAN
from systems.values import is_glm
from systems.world import kind_name

PAGE = 40  # items of a long list shown at once
LARGEST = 1e9
OPEN_AT_FIRST = ("Body", "Command", "Stability", "Race")
_TABLE = imgui.TableFlags.ROW_BG | imgui.TableFlags.SIZING_STRETCH_PROP
_LEAF = imgui.TreeNodeFlags.LEAF | imgui.TreeNodeFlags.NO_TREE_PUSH_ON_OPEN
_UNCHANGED = object()
BADGES = {Role.TRACK: ("read-only", DIM), Role.VIEW: ("view", CYAN), Role.SETTINGS: ("settings", DIM)}


class Fields:
    def __init__(self, workspace: Workspace, plots: Plots) -> None:
        self._workspace, self._plots, self._search = workspace, plots, ""
        self._pages: dict[FieldPath, int] = {}
        self._component: Any = None  # the one being drawn

    def draw(self) -> None:
        workspace, entity = self._workspace, self._workspace.selected
        workspace.heading(name_of(workspace.world, entity))
        imgui.same_line()
        imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() + 3)
        imgui.text_disabled(number_of(entity))
        if workspace.world.find(entity, Rider) and entity != workspace.camera.target:
            imgui.same_line(imgui.get_window_width() - 66)
            if workspace.button("Watch", "Put the camera on this rider", width=57):
                workspace.camera.target, workspace.camera.settled = entity, False
        self._search = workspace.search_box("fields", "Search: component or field", self._search)
        with scrolling("components"):
            for component in sorted(workspace.world.components(entity), key=_order):
                self._draw_component(FieldPath(entity, kind_name(type(component))), component)

    def _draw_component(self, path: FieldPath, component: Any) -> None:
        name, search = type(component).__name__, self._search.strip().casefold()
        steps = children(component) or []
        if search and search not in name.casefold():
            steps = [step for step in steps if search in str(step[1]).casefold()]
            if not steps:
                return
        # A search has headers of its own, so that it leaves the usual ones as they were.
        imgui.push_id(f"{path.kind}{bool(search)}")
        is_wanted = search or name in OPEN_AT_FIRST or _is_from_mod(component)
        flags = imgui.TreeNodeFlags.DEFAULT_OPEN if is_wanted else imgui.TreeNodeFlags.NONE
        is_open, _ = imgui.collapsing_header(name, flags=flags)
        self._workspace.gui.mark(name)
        if badge := ("mod", VIOLET) if _is_from_mod(component) else BADGES.get(role_of(component)):
            note_at_right(*badge, 10.0)
        if is_open and imgui.begin_table("fields", 3, _TABLE):
            imgui.table_setup_column("name", imgui.TableColumnFlags.WIDTH_STRETCH, 0.56)
            imgui.table_setup_column("value", imgui.TableColumnFlags.WIDTH_STRETCH, 0.44)
            imgui.table_setup_column("plot", imgui.TableColumnFlags.WIDTH_FIXED, 17.0)
            self._component = component
            for step in steps:
                self._draw_row(path.then(step), component, step)
            imgui.end_table()
        imgui.pop_id()

    def _draw_row(self, path: FieldPath, owner: Any, step: Step) -> None:
        try:
            value = inside(owner, step)
        except LookupError:  # an edit has just shortened the collection
            return
        value = value.item() if isinstance(value, np.generic) else value
        label, steps = literal(str(step[1])), children(value)
        imgui.push_id(label)
        imgui.table_next_row()
        imgui.table_next_column()
        imgui.align_text_to_frame_padding()
        is_open = False
        if steps:
            is_open = imgui.tree_node(label, imgui.TreeNodeFlags.SPAN_AVAIL_WIDTH)
            self._workspace.gui.mark(f"open {path}")
        else:
            imgui.tree_node(label, _LEAF)
        imgui.set_item_tooltip(literal(str(path)))
        imgui.table_next_column()
        imgui.set_next_item_width(-1.0)
        if steps is None:
            self._draw_value(path, value, when_set(owner, step))
        else:
            imgui.text_disabled(_summary(value))
        imgui.table_next_column()
        self._plots.draw_switch(path, value)
        if is_open and steps:
            for each in self._page(path, steps):
                self._draw_row(path.then(each), value, each)
            imgui.tree_pop()
        imgui.pop_id()

    def _page(self, path: FieldPath, steps: Any) -> Any:
        if len(steps) <= PAGE:
            return steps
        imgui.table_next_row()
        imgui.table_next_column()
        imgui.text_disabled("show from")
        imgui.table_next_column()
        imgui.set_next_item_width(-1.0)
        _, first = imgui.slider_int("##page", self._pages.get(path, 0), 0, len(steps) - PAGE)
        self._pages[path] = first
        return steps[first : first + PAGE]

    def _draw_value(self, path: FieldPath, value: Any, first_value: Any) -> None:
        imgui.begin_disabled(role_of(self._component) is Role.TRACK)
        if value is None and first_value is not None:
            new = first_value if imgui.button("None", (-1.0, 0.0)) else _UNCHANGED
            imgui.set_item_tooltip("Click to give it a value")
        else:
            new = _widget(value)
            if first_value is not None:
                imgui.set_item_tooltip("Right-click for None")
                new = None if imgui.is_item_clicked(imgui.MouseButton.RIGHT) else new
        self._workspace.gui.mark(str(path))
        imgui.end_disabled()
        if new is not _UNCHANGED:
            timeline, write = self._workspace.timeline, partial(path.write, self._workspace.world)
            what = f"{path} of {name_of(self._workspace.world, path.entity)}"
            if is_view_only(self._component):
                timeline.edit_view(what, partial(write, new), partial(write, value))
            else:
                timeline.edit(what, partial(write, new))


def _widget(value: Any) -> Any:
    """Show a plain value, and return what it has been changed to."""
    new: Any
    if isinstance(value, bool):
        changed, new = imgui.checkbox("##", value)
    elif isinstance(value, Enum):
        choices = list(type(value))
        shown = choices.index(value) if value in choices else -1
        changed, index = imgui.combo("##", shown, [each.name.lower() for each in choices])
        new = choices[index]
    elif isinstance(value, float):
        form = "%.3f" if not value or 1e-3 <= abs(value) < 1e6 else "%.2e"
        speed = max(min(abs(value), 100.0) / 100, 0.005) if math.isfinite(value) else 1.0
        changed, new = imgui.drag_float(
            "##", value, speed, format=form, flags=imgui.SliderFlags.NO_ROUND_TO_FORMAT
        )
        changed &= abs(new) <= LARGEST
    elif isinstance(value, int) and abs(value) < 2**31:
        changed, new = imgui.drag_int("##", value, 0.2)
    elif isinstance(value, int):
        changed, text = imgui.input_text("##", str(value), imgui.InputTextFlags.ENTER_RETURNS_TRUE)
        changed &= text.removeprefix("-").isdecimal() and len(text) < 100
        new = int(text) if changed else value
    elif isinstance(value, str):
        changed, new = imgui.input_text("##", literal(value), imgui.InputTextFlags.ENTER_RETURNS_TRUE)
    else:
        changed, new = False, None
        imgui.text_disabled("None" if value is None else type(value).__name__)
    return new if changed else _UNCHANGED


def _summary(value: Any) -> str:
    if is_glm(type(value)):
        return " ".join(
            f"{each:z.{2 if len(value) < 4 and max(map(abs, value)) < 10 else 1}f}" for each in value
        )
    if isinstance(value, np.ndarray):
        return " x ".join(map(str, value.shape))
    if (
        isinstance(value, list | tuple | set)
        and 0 < len(value) < 5
        and all(type(each) in (int, float) for each in value)
    ):
        return " ".join(f"{each:.4g}" for each in value)
    return (
        f"{len(value)} item{'s' * (len(value) != 1)}" if hasattr(value, "__len__") else type(value).__name__
    )


def _is_from_mod(component: object) -> bool:
    return not is_built_in(type(component))


def _order(component: object) -> tuple[bool, bool, bool, str]:
    name = type(component).__name__
    return not _is_from_mod(component), name not in OPEN_AT_FIRST, is_view_only(component), name
