"""How the inspector looks: the game's own colours and lettering, on Dear ImGui."""

from functools import cache
from importlib.resources import files

from slimgui import imgui, implot

from components.view import Ink
from game.base.paths import FONT, bundled
from systems.render.overlay.canvas import AMBER, CYAN, GREEN, RED, WHITE, faded

TEXT_SIZE, HEADING_SIZE = 13.0, 19.0
PANEL: Ink = (0.055, 0.062, 0.09, 0.96)
WELL: Ink = (1.0, 1.0, 1.0, 0.06)
HOVER: Ink = (1.0, 1.0, 1.0, 0.14)
DIM: Ink = (0.56, 0.6, 0.68, 1.0)
VIOLET: Ink = (0.76, 0.56, 1.0, 1.0)
CLEAR: Ink = (0.0, 0.0, 0.0, 0.0)
SERIES = (AMBER, CYAN, GREEN, VIOLET, RED, WHITE)

_COLOURS: dict[Ink, str] = {
    (0.9, 0.91, 0.94, 1.0): "TEXT",
    DIM: "TEXT_DISABLED",
    PANEL: "WINDOW_BG TITLE_BG TITLE_BG_COLLAPSED",
    (0.1, 0.11, 0.15, 0.98): "POPUP_BG TITLE_BG_ACTIVE",
    CLEAR: "CHILD_BG SCROLLBAR_BG TAB TABLE_ROW_BG TABLE_HEADER_BG",
    (1.0, 1.0, 1.0, 0.025): "TABLE_ROW_BG_ALT",
    WELL: "FRAME_BG TABLE_BORDER_LIGHT CHECKBOX_SELECTED_BG",
    (1.0, 1.0, 1.0, 0.09): "BUTTON BORDER SEPARATOR TABLE_BORDER_STRONG RESIZE_GRIP HEADER",
    HOVER: "FRAME_BG_HOVERED HEADER_HOVERED TAB_HOVERED SCROLLBAR_GRAB TAB_SELECTED",
    (1.0, 1.0, 1.0, 0.22): "BUTTON_HOVERED SCROLLBAR_GRAB_HOVERED RESIZE_GRIP_HOVERED",
    faded(AMBER, 0.35): "FRAME_BG_ACTIVE HEADER_ACTIVE BUTTON_ACTIVE TEXT_SELECTED_BG RESIZE_GRIP_ACTIVE",
    AMBER: "CHECK_MARK SLIDER_GRAB SLIDER_GRAB_ACTIVE TAB_SELECTED_OVERLINE PLOT_LINES PLOT_HISTOGRAM "
    "SCROLLBAR_GRAB_ACTIVE SEPARATOR_HOVERED SEPARATOR_ACTIVE",
}


def apply_style() -> imgui.Font:
    """Style the current context. Returns the font for headings."""
    style, fonts = imgui.get_style(), imgui.get_io().fonts
    style.font_scale_main = 2.0  # for large text Dear ImGui picks its outline font, not its pixel one
    config = imgui.FontConfig()
    config.size_pixels, config.rasterizer_multiply = TEXT_SIZE, 1.3
    fonts.add_font_default(config)
    style.font_scale_main = 1.0
    _add_other_alphabets(TEXT_SIZE)
    style.window_rounding, style.frame_rounding, style.grab_rounding, style.tab_rounding = 5.0, 3.0, 2.0, 3.0
    style.popup_rounding, style.scrollbar_size, style.indent_spacing = 4.0, 9.0, 10.0
    style.window_padding, style.frame_padding = (9.0, 7.0), (6.0, 2.0)
    style.item_spacing, style.cell_padding = (6.0, 4.0), (3.0, 1.0)
    for ink, names in _COLOURS.items():
        for name in names.split():
            style.colors[imgui.Col[name]] = ink
    for part, ink in (implot.Col.FRAME_BG, CLEAR), (implot.Col.PLOT_BG, faded(WELL, 0.6)):
        implot.push_style_color(part, ink)
    implot.push_style_color(implot.Col.PLOT_BORDER, CLEAR)
    implot.push_style_color(implot.Col.AXIS_TEXT, DIM)
    implot.push_style_color(implot.Col.AXIS_GRID, WELL)
    implot.push_style_var(implot.StyleVar.PLOT_PADDING, (0.0, 2.0))
    implot.push_style_var(implot.StyleVar.FIT_PADDING, (0.0, 0.2))
    implot.push_style_var(implot.StyleVar.PLOT_MIN_SIZE, (40.0, 30.0))
    headings = fonts.add_font_from_memory_ttf((bundled("data") / FONT).read_bytes(), HEADING_SIZE)
    _add_other_alphabets(HEADING_SIZE)
    return headings


def _add_other_alphabets(size: float) -> None:
    """Add Greek and Cyrillic, from pygame's own font, to the font last added."""
    config = imgui.FontConfig()
    config.merge_mode = True
    fallback = files("pygame").joinpath("freesansbold.ttf").read_bytes()
    imgui.get_io().fonts.add_font_from_memory_ttf(fallback, size, config)


@cache
def packed(ink: Ink) -> int:
    """A colour as draw lists take it."""
    return imgui.color_convert_float4_to_u32(ink)


def literal(text: str) -> str:
    """Somebody's text as a label: Dear ImGui hides whatever follows two number signs."""
    return text.replace("##", "# #").replace("\0", " ").encode(errors="replace").decode()
