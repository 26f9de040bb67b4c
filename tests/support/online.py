"""A host and its players in one process, over real sockets on loopback, by a clock that the test moves."""

import time
from types import SimpleNamespace

from pyglm.glm import length

from components.body import Body
from components.controls import Feel
from components.race import Race
from components.track import Track
from game.base import tuning
from game.net.addresses import Place
from game.net.bot import Bot, BotSeat
from game.net.client import Client, Visitor
from game.net.host import Host
from game.net.identity import host_key
from game.net.listener import Listener
from game.net.meeting import Terms
from game.net.messages import Programme
from game.net.programme import track_file
from systems.input.device_seat import DeviceSeat
from tests.support.relay import PERFECT, Relay

STEPS_HZ = 480  # of the relays. The host is polled at 120 Hz, and the players at 60


class Guest:
    def __init__(self, party, relay, visitor, seat_for, is_ready):
        self.relay, self.is_alive, self.cpu_s = relay, True, 0.0
        self.client = Client(Place("127.0.0.1", relay.port), visitor, lambda: party.now_s)
        self.bot, self.is_ready = Bot(self.client, seat_for), is_ready

    @property
    def race(self):
        return self.client.race

    def poll(self):
        began_s = time.thread_time()
        self.bot.poll() if self.is_ready else self.client.poll()
        self.cpu_s += time.thread_time() - began_s
        if self.bot.loading:
            self.bot.loading.outcome.exception()  # the clock stands still meanwhile


class Party:
    def __init__(self, track, secret=b"host", programme=None, **terms):
        self.now_s, self.log, self.guests, self.reports, self._steps = 1000.0, [], [], [], 0
        terms = Terms(track_file(str(track)), programme or Programme(laps=1), **{"seed": 0} | terms)
        self.host = Host(Listener("127.0.0.1", 0, host_key(secret)), terms, self.log.append)
        self.host.meeting.on_results = lambda race: self.reports.append(race.report)
        self.is_up, self.host_cpu_s, self.each_step = True, 0.0, lambda: None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for guest in self.guests:
            guest.client.close()
            guest.relay.close()
        self.host.listener.socket.close()

    @property
    def race(self):
        return self.host.meeting.race

    @property
    def world(self):
        return self.race.session.world

    def join(self, name="Ann", line=PERFECT, seat_for=BotSeat, is_ready=True, relay=None, seed=0, **visitor):
        relay = relay or Relay(self.host.listener.port, line, 100 * seed + len(self.guests))
        self.guests.append(Guest(self, relay, Visitor(name, **visitor), seat_for, is_ready))
        return self.guests[-1]

    def admit(self, name="Ann", **options):
        """Join, and wait in the lobby for an answer."""
        guest = self.join(name, **{"is_ready": False} | options)
        self.until(lambda: guest.client.lobby or guest.client.ending, 10)
        return guest

    def forget(self, guest):
        """It leaves, and is polled no more."""
        if guest is not None:
            guest.client.close()
            guest.relay.poll(self.now_s + 1.0)
            guest.relay.close()
            self.guests.remove(guest)

    def step(self):
        self._steps, self.now_s = self._steps + 1, self.now_s + 1 / STEPS_HZ
        for number, guest in enumerate(self.guests):
            if guest.is_alive and (self._steps + number) % (STEPS_HZ // 60) == 0:
                guest.poll()
            guest.relay.poll(self.now_s)
        if self.is_up and self._steps % (STEPS_HZ // 120) == 0:
            began_s = time.thread_time()
            self.host.poll(self.now_s)
            self.host_cpu_s += time.thread_time() - began_s
            if self.host.meeting.building:
                self.host.meeting.building.outcome.exception()
            self.each_step()

    def run(self, seconds):
        for _ in range(round(seconds * STEPS_HZ)):
            self.step()
        return self

    def until(self, holds, within_s):
        until_s = self.now_s + within_s
        while not holds():
            assert self.now_s < until_s, (self.log, [str(each.client.ending) for each in self.guests])
            self.run(1 / 120)
        return self

    def until_green(self):
        return self.until(lambda: self.race and self.world.single(Race).started, 60)

    def until_results(self, within_s=400):
        """Until everyone who is still there has them."""
        here = [each.client for each in self.guests if each.is_alive]
        return self.until(lambda: all(each.results or each.ending for each in here), within_s)


class Saddle:
    """What a stand-in needs of a `Ride`, on a client's own world. It is the seat, too."""

    brake_assist = closing_assist = True

    def __init__(self, kind, race):
        self.world, self.bike, self.setup = race.world, race.bike, race.session.setup
        self.track, self.seat = race.world.single(Track), DeviceSeat(tuning.load("feel", Feel))
        self.rider = kind(self)

    @property
    def race(self):
        return self.world.single(Race)

    def __getitem__(self, key):
        kind, bike = key if isinstance(key, tuple) else (key, self.bike)
        return self.world.get(bike, kind)

    def speed(self):
        return length(self[Body].velocity)

    def command(self, world, bike):
        self.rider.act()
        return self.seat.command(world, bike)


def holding(command):
    """A seat that holds one command, which the test may change."""
    seat = SimpleNamespace(held=command, brake_assist=False)
    seat.command = lambda world, bike: seat.held
    return lambda race: seat
