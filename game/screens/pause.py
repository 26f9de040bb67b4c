"""The pause screen, with the controls of the device in hand."""

from game.screens.menu import Menu
from systems.render.canvas import AMBER, BLACK, GLASS, WHITE, Align, Canvas, faded

CONTROLS = (
    ("THROTTLE, BRAKE", "W  S", "RT  LT"),
    ("STEER", "A  D", "LEFT STICK"),
    ("KICK LEFT, RIGHT", "Q  E", "LB  RB"),
    ("BOOST", "SHIFT", "A"),
    ("REAR BRAKE", "SPACE", "X"),
    ("CAMERA", "C", "Y"),
    ("LOOK BACK", "B", "RIGHT STICK"),
    ("RESET", "R", "BACK"),
)


def draw_pause(canvas: Canvas, menu: Menu, using_pad: bool) -> None:
    middle, top = canvas.width / 2, canvas.height / 2 - 170
    canvas.panel(0, 0, canvas.width, canvas.height, faded(BLACK, 0.55), slant=0.0)
    canvas.shout("PAUSED", middle - 372, top + 30, 96, WHITE, Align.LEFT)
    menu.draw(canvas, middle - 370, top + 104, using_pad)
    for row, (action, keys, buttons) in enumerate(CONTROLS):
        y = top + row * 40
        canvas.panel(middle + 10, y, 360, 35, GLASS)
        canvas.text(action, middle + 28, y + 17.5, 23)
        canvas.text(buttons if using_pad else keys, middle + 352, y + 17.5, 23, AMBER, Align.RIGHT)
