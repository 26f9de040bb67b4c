"""One race in progress, with no window."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from components.clock import TICK_S
from components.command import Command
from components.controls import Controls, Player
from components.race import Race
from game.base import tuning
from game.modes.mod_mode import ModMode
from game.modes.mode import Mode
from game.mods import ModSet
from game.race.assembly import build_world, resume_at
from game.race.bikes import split_name
from game.race.results import Result
from game.race.schedule import add_simulation
from game.race.setup import RaceSetup
from game.replay.inputs import apply_inputs, inputs_for
from game.replay.recorder import Recorder
from game.saves.race_saves import Awards, RaceSaves
from game.saves.store import Store
from game.session.clock import Clock
from game.session.seats import Seat, switches_of
from game.session.timeline import Timeline
from systems.input.commands import quantised
from systems.schedule import Schedule


class Session:
    def __init__(self, setup: RaceSetup, mode: Mode | None = None, store: Store | None = None) -> None:
        """On the grid. With a `store`, what the players win is saved."""
        self.mode, self.schedule, self.clock, self.awards = mode or Mode(), Schedule(), Clock(), Awards()
        self.seats: dict[int, Seat] = {}  # by bike
        self._recorder: Recorder | None = None
        self._timeline: Timeline | None = None

        add_simulation(self.schedule)
        self.mode.register(self.schedule)
        self.mods = ModSet(self.schedule, mode if isinstance(mode, ModMode) else None)
        if isinstance(mode, ModMode) and mode.laps:
            setup = replace(setup, laps=mode.laps)
        self.mods.load(setup.mods)
        if self.mods.failures and split_name(setup.bike_name)[0] not in tuning.names("bikes"):
            setup = replace(setup, bike_name="stock")  # its mod is off, and the race goes on

        self.setup, self.world = setup, build_world(setup)
        self.bikes = [bike for bike, _ in self.world.query(Player)]  # the players', by seat
        self.schedule.start(self.world)
        self.mods.start(self.world, lambda: build_world(setup))
        if setup.resume is not None:
            resume_at(self.world, *setup.resume)

        self._saves = store and RaceSaves(store, setup, lambda: self.was_altered, self.awards)
        if self._saves:
            self._saves.register(self.schedule)
            self.mode.register_saves(self.schedule, self._saves)

    @property
    def is_over(self) -> bool:
        return self.mode.is_over(self.world)

    @property
    def result(self) -> Result:
        return self.mode.result(self.world)

    @property
    def was_altered(self) -> bool:
        """Edited, rewound, stepped or slowed. Looking and pausing do not count."""
        return self._timeline is not None and self._timeline.was_altered

    def record(self) -> Recorder:
        """Keep what a replay needs. Ask first before the first tick."""
        self._recorder = self._recorder or Recorder(self.setup, self.mode, self.mods, self.world)
        return self._recorder

    def keep_history(self) -> Timeline:
        """Record, and keep what it takes to go back. Ask first before the first tick."""
        self._timeline = self._timeline or Timeline(self.record(), self.schedule, self.world, self.clock)
        return self._timeline

    def step(self, commands: Mapping[int, Command]) -> None:
        """Run one tick, with these commands by bike. A bike that is left out holds its last."""
        world, recorder, timeline = self.world, self._recorder, self._timeline
        if timeline:
            timeline.before_tick()
        inputs = []
        for bike, command in commands.items():
            inputs += inputs_for(world, bike, quantised(command), switches_of(self.seats.get(bike)))
        if recorder:
            recorder.before_tick()
            if timeline and timeline.is_repeating:
                inputs = recorder.inputs.at(world.tick)
            else:
                recorder.inputs.note(world.tick, inputs)
        apply_inputs(world, inputs)
        self.schedule.tick(world)
        if recorder:
            recorder.after_tick()
        if timeline:
            timeline.after_tick()

    def tick(self) -> None:
        """Step, with what the seats ask for."""
        world, seats = self.world, self.seats.items()
        self.step({bike: seat.command(world, bike) for bike, seat in seats if world.find(bike, Controls)})

    def ticks_to_outcome(self) -> Iterator[None]:
        """Run as fast as it goes, until the whole field is done. It yields before each tick."""
        self.schedule.timed, race = False, self.world.single(Race)
        while race.outcome is None:
            yield
            self.tick()

    def advance(self, frame_s: float) -> float:
        """Run the ticks that a frame makes due, and return how much game time has passed."""
        if self._timeline:
            self._timeline.note_frame(frame_s)
        if not self.clock.paused:
            ticks, passed_s = self.clock.run(frame_s)
            with self._guarding():
                for _ in range(ticks):
                    self.tick()
                self.world.blend = self.clock.owed_s / TICK_S
                return passed_s
        return 0.0

    def seek(self, tick: int) -> None:
        """Stop, and go to a tick: back or on through what has been kept, and then on through new ones."""
        self.keep_history().seek(tick)
        with self._guarding():
            while self.world.tick < tick:
                self.tick()

    def close(self) -> None:
        """Save what the end of the race has cut short."""
        for flush in self._saves.on_close if self._saves else ():
            flush()

    def _guarding(self) -> AbstractContextManager[None]:
        return self._timeline.guarding() if self._timeline else nullcontext()
