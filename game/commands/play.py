"""`rampage`: the game, from its title screen."""

from argparse import Namespace

from game.desktop.window import open_window
from game.screens.title import open_title


def run(options: Namespace) -> int:
    with open_window(None, {}) as window:
        open_title(window.shell)
        window.run()
    return 0
