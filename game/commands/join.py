"""`rampage join`: somebody's game, in a window or ridden by a bot."""

import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial

from game.base.terminal import complain
from game.commands.arguments.race_options import view_overrides
from game.commands.output.results import Printer, as_text, results_printer
from game.mods.catalogue import named_mod
from game.net.addresses import Place, place_named
from game.net.bot import Bot
from game.net.client import Client, Visitor
from game.net.messages import Why

FRAME_S = 1 / 60


def run(options: Namespace) -> int:
    with results_printer(bool(options.mod)) as print_results:
        place, mods = place_named(options.place), tuple(map(named_mod, options.mod))
        visitor = Visitor(options.name or "", options.password, mods)
        on_results = partial(_report, print_results, options.json)
        if options.headless:
            _ride_unseen(place, visitor, on_results)
        else:
            _ride_in_window(options, place, visitor, on_results)
    return 0


def _report(print_results: Printer, as_json: bool, client: Client) -> None:
    with client.guarding():
        print_results(as_text(client.report(), as_json))


def _ride_unseen(place: Place, visitor: Visitor, on_results: Callable[[Client], None]) -> None:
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

    with open_game(options.size, **view_overrides(options)) as game:
        game.title()
        gateway = game.gateway()
        if options.json:
            gateway.on_results = on_results
        own = gateway.visitor(visitor.password)
        gateway.join(place, own._replace(name=visitor.name or own.name, mods=visitor.mods))
        game.run()
