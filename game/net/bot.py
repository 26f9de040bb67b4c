"""A client with nobody at it: a rival's mind rides, and knows only what the client does."""

import gc
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from components.clock import TICK_S
from components.command import Command
from components.rival import Defence, Rival, Temper
from components.rival_rules import RivalRules
from game.base.jobs import Job
from game.net.client import Client
from game.net.messages import Choice, Grid
from game.net.remote_race import RemoteRace
from game.race.assembly import make_rival
from game.race.schedule import add_simulation
from game.race.setup import RaceSetup
from game.session.seats import Seat
from systems.ai import defence, grudges, throttle
from systems.input.commands import copy_command
from systems.schedule import Phase, Schedule
from systems.world import World

ON_EVENTS = defence.notice_swings, grudges.bear_grudges, throttle.start_afresh


class BotSeat:
    brake_assist = closing_assist = False

    def __init__(self, race: RemoteRace) -> None:
        self._race, self._command, schedule = race, Command(), Schedule()
        add_simulation(schedule)
        self._mind = [
            each for each in schedule.tick_systems if each.phase is Phase.AI or each.system in ON_EVENTS
        ]
        race.mirror.kept_back = {(race.bike or 0, kind) for kind in (Rival, Temper, Defence)}

    def command(self, world: World, bike: int) -> Command:
        if world.find(bike, Rival) is None:
            make_rival(world, bike, world.single(RivalRules).player)
        own = world.get(bike, Command)
        world.swap_events({})
        self._race.deliver_events(world, 0.0)
        copy_command(self._command, own)  # a state has put the host's older one there
        for each in self._mind:
            if world.tick % each.every == 0:
                each.system(world, each.every * TICK_S)
        self._command = replace(own)
        return self._command


class Bot:
    """It is always ready, and loads each race as it comes."""

    def __init__(self, client: Client, seat_for: Callable[[RemoteRace], Seat] = BotSeat) -> None:
        self.client, self._seat_for = client, seat_for
        self.loading: Job[RaceSetup] | None = None
        self._grid: Grid | None = None
        self._answered: object = None  # the lobby in which it last said that it was ready

    def poll(self) -> None:
        client = self.client
        client.poll()
        lobby, me = client.lobby, client.me
        if lobby and me and lobby is not self._answered and not (me.choice.is_ready or lobby.is_racing):
            self._answered = lobby
            client.send(Choice(me.choice.bike, me.choice.livery, is_ready=True))
        if (grid := client.grid) is not self._grid and grid is not None:
            if self.loading:
                self.loading.cancel()
            gc.collect()  # frees the last race
            self._grid, self.loading = grid, Job(partial(client.prepare, grid))
        if grid and self.loading and self.loading.outcome.done():
            outcome, self.loading = self.loading.outcome, None
            with client.guarding():
                if (race := client.enter(grid, outcome.result())) and race.bike:
                    race.seat = self._seat_for(race)
        client.advance()
