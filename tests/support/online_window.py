"""A window and a `Party` on one clock. The party stands in for its own host, and for the list of games."""

from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from unittest import mock

from components.race import Progress, Race, Standings
from game.desktop.window import Window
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
def on_the_clock_of(party):
    """Each of the window's frames moves the party on."""

    def frame(window, frame_s):
        party.run(frame_s)
        real_frame(window, frame_s)

    real_frame, client = Window.frame, partial(Client, clock=lambda: party.now_s)
    with mock.patch.object(Window, "frame", frame), mock.patch("game.screens.online.gateway.Client", client):
        yield


@contextmanager
def online(game, track="loop", **terms):
    with Party(track, SECRET, **terms) as party, on_the_clock_of(party):
        net = Net(game, party)
        host = SimpleNamespace(opening=Opening(net.code), place=net.place, close=party.host.close)

        class Browser:
            games = property(lambda _: list(net.games))

            def close(self): ...

        with (
            mock.patch("game.screens.online.gateway.OwnHost", return_value=host),
            mock.patch("game.screens.online.finder.Browser", return_value=Browser()),
        ):
            yield net
