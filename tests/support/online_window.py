"""A window and a `Party` on one clock. The party stands in for its own host, and for the list of games."""

from contextlib import ExitStack, contextmanager
from functools import partial
from types import SimpleNamespace
from unittest import mock

from components.race import Progress, Race, Standings
from game.net.addresses import Place, code_for
from game.net.client import Client
from game.net.discovery import Game
from game.net.identity import fingerprint_of, host_key
from game.net.own_host import Opening
from systems.ai.cool_down import relieve
from tests.support.online import Party

SECRET = b"host"


class Net:
    def __init__(self, game, party):
        self.game, self.party, self.games = game, party, []
        self.place = Place(
            "127.0.0.1", party.host.listener.port, fingerprint_of(host_key(SECRET).certificate)
        )
        self.code = code_for(self.place)

    def listed(self, name, has_password=False):
        return Game(name, self.place, has_password)

    def finish(self, *bikes):
        """These bikes, or all, on the host. It stands in for minutes of riding."""
        world = self.party.world
        for bike in bikes or list(world.single(Standings).order):
            if (progress := world.get(bike, Progress)).racing:
                progress.finish_time_s = world.single(Race).clock_s + 0.317 * progress.place
                progress.lap_times_s = [progress.finish_time_s]
                relieve(world, bike)
        return self.game


@contextmanager
def online(game, track="loop", **terms):
    def frame(frame_s):
        party.run(frame_s)
        real_frame(frame_s)

    def own_host(*_):
        return SimpleNamespace(opening=Opening(net.code), place=net.place, close=party.host.close)

    class Browser:
        games = property(lambda _: list(net.games))

        def __init__(self, interface): ...
        def close(self): ...

    with Party(track, SECRET, **terms) as party, ExitStack() as patches:
        net, real_frame = Net(game, party), game.window.frame
        patches.enter_context(mock.patch.object(game.window, "frame", frame))
        for name, stand_in in {
            "gateway.Client": partial(Client, clock=lambda: party.now_s),
            "gateway.OwnHost": own_host,
            "finder.Browser": Browser,
        }.items():
            patches.enter_context(mock.patch(f"game.screens.online.{name}", stand_in))
        yield net
