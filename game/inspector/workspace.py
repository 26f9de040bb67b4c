"""What the inspector's panels share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from slimgui import imgui

from components.body import Body, Collider
from components.combat import DroppedWeapon
from components.props import Look
from components.race import Race, Rider
from components.roles import is_built_in
from components.track import Gate, Landmark, Patch
from components.view import Camera, Ink
from game.inspector.gui import Bounds, Gui
from game.inspector.style import HEADING_SIZE, literal, packed
from game.session.session import Session
from game.session.timeline import Timeline
from systems.camera.free import FreeCamera
from systems.render.overlay.canvas import AMBER, BLACK, faded
from systems.world import World

_FIXED = (
    imgui.WindowFlags.NO_DECORATION | imgui.WindowFlags.NO_MOVE | imgui.WindowFlags.NO_BRING_TO_FRONT_ON_FOCUS
)


@dataclass(slots=True)
class Workspace:
    gui: Gui
    session: Session
    timeline: Timeline
    world: World
    camera: Camera
    free_camera: FreeCamera
    selected: int

    def heading(self, text: str) -> None:
        imgui.push_font(self.gui.heading_font, HEADING_SIZE)
        imgui.text_colored(AMBER, text.upper())
        imgui.pop_font()

    def button(self, label: str, hint: str = "", lit: bool = False, width: float = 0.0) -> bool:
        if lit:
            for part in imgui.Col.BUTTON, imgui.Col.BUTTON_HOVERED:
                imgui.push_style_color(part, faded(AMBER, 0.9))
            imgui.push_style_color(imgui.Col.TEXT, BLACK)
        pressed = imgui.button(label, (width, 0.0))
        imgui.pop_style_color(3 * lit)
        self.gui.mark(label.partition("##")[0])
        if hint:
            imgui.set_item_tooltip(hint)
        return pressed

    def search_box(self, name: str, hint: str, text: str, width: float = -1.0) -> str:
        imgui.set_next_item_width(width)
        _, text = imgui.input_text_with_hint("##search", hint, text)
        self.gui.mark(f"search {name}")
        return text

    @contextmanager
    def panel(self, name: str, box: Bounds) -> Iterator[None]:
        imgui.set_next_window_pos(box[:2])
        imgui.set_next_window_size((box[2] - box[0], box[3] - box[1]))
        imgui.begin(name, flags=_FIXED)
        yield
        imgui.end()


@contextmanager
def scrolling(name: str) -> Iterator[None]:
    imgui.begin_child(name)
    yield
    imgui.end_child()


def rows_in_view(count: int) -> Iterator[int]:
    """Of a long list of one-line rows, lay out only those that can be seen."""
    top, line = imgui.get_cursor_pos_y(), imgui.get_text_line_height_with_spacing()
    first = min(max(int((imgui.get_scroll_y() - top) / line), 0), count)
    imgui.set_cursor_pos_y(top + first * line)
    yield from range(first, min(first + int(imgui.get_window_height() / line) + 2, count))
    imgui.set_cursor_pos_y(top + count * line)
    imgui.dummy((0.0, 0.0))


def note_at_right(text: str, ink: Ink, margin: float) -> None:
    """Over the right-hand end of the last row."""
    left = imgui.get_item_rect_max()[0] - imgui.calc_text_size(text)[0] - margin
    imgui.get_window_draw_list().add_text((left, imgui.get_item_rect_min()[1] + 2), packed(ink), text)


def name_of(world: World, entity: int) -> str:
    parts = world.components(entity)
    for part in parts:
        if isinstance(part, Rider):
            return literal(part.name)
        if isinstance(part, Gate):
            return f"Gate {part.index}"
        if isinstance(part, Patch | Landmark):
            return literal(f"{type(part).__name__}: {part.model}")
        if isinstance(part, Race | Camera):
            return type(part).__name__
        if isinstance(part, DroppedWeapon):
            return literal(f"{part.name.capitalize()} on the road")
        if isinstance(part, Look):
            return literal(part.model)
    # A mod's own component says the most about its entity, and a body the least.
    kinds = sorted(map(type, parts), key=lambda kind: (is_built_in(kind), kind in (Body, Collider)))
    return kinds[0].__name__ if kinds else "gone"
