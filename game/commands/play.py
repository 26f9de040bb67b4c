"""`rampage`: the game, from its title screen."""

from argparse import Namespace

from game.screens.routes import open_game


def run(options: Namespace) -> int:
    with open_game() as game:
        game.title()
        game.run()
    return 0
