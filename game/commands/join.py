"""`rampage join`: somebody's game, in a window or ridden by a bot."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from functools import partial
from typing import TextIO

from game.base.terminal import complain, keep_output_to_ourselves, say
from game.commands.output.results import as_text
from game.mods.catalogue import named_mod
from game.net.addresses import Place, place_named
from game.net.bot import Bot
from game.net.client import Client, Visitor
from game.net.messages import Why

FRAME_S = 1 / 60


def run(options: Namespace) -> int:
    results = keep_output_to_ourselves() if options.mod else sys.stdout
    with redirect_stdout(sys.stderr):
        place, mods = place_named(options.place), tuple(map(named_mod, options.mod))
        visitor = Visitor(options.name or "", options.password, mods)
        (_ride_unseen if options.headless else _ride_in_window)(
            options, place, visitor, partial(_print_results, results, options.json)
        )
    return 0


def _print_results(results: TextIO | None, as_json: bool, client: Client) -> None:
    with client.guarding(), redirect_stdout(results):
        say(as_text(client.report(), as_json))


def _ride_unseen(
    options: Namespace, place: Place, visitor: Visitor, on_results: Callable[[Client], None]
) -> None:
    with closing(Client(place, visitor._replace(name=visitor.name or "Bot"))) as client:
        client.on_results, bot = on_results, Bot(client)
        while client.ending is None:
            bot.poll()
            while client.notices:
                complain(client.notices.popleft())
            time.sleep(FRAME_S - time.perf_counter() % FRAME_S)
        if client.ending.why is not Why.CLOSED or client.lobby is None:
            raise client.ending


def _ride_in_window(
    options: Namespace, place: Place, visitor: Visitor, on_results: Callable[[Client], None]
) -> None:
    from game.screens.routes import open_game

    overrides = {"quality": options.quality} if options.quality else {}
    with open_game(options.size, **overrides, **({"fullscreen": False} if options.size else {})) as game:
        game.title()
        gateway = game.gateway()
        if options.json:
            gateway.on_results = on_results
        own = gateway.visitor(visitor.password)
        gateway.join(place, own._replace(name=visitor.name or own.name, mods=visitor.mods))
        game.run()
