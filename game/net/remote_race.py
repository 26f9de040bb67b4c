"""A race that runs somewhere else, shown in the present."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from typing import Any

from components.bike import Bike
from components.body import Body
from components.clock import TICK_S
from components.command import Command
from components.controls import Controls
from components.events import Blocked, KickAnnounced, Parried, SceneryContact, SurfaceImpact, SwingAnnounced
from components.props import Prop
from components.rival import Rival
from game.modes.registry import unpack_mode
from game.net.blending import Blender
from game.net.changes import Mirror
from game.net.coasting import coast
from game.net.messages import Changes, Grid
from game.net.packets import MOST_COMMANDS, NO_LEAD, Commands, State, Switches, pack_commands
from game.net.prediction import Predictor
from game.net.race_clock import SEND_S, RaceClock
from game.net.rows import Layout, Row, apply_row, fits, frame_of, split_rows
from game.net.rules import online_rules
from game.race.setup import RaceSetup
from game.replay.events import send_unless_gone
from game.session.seats import Seat, switches_of
from game.session.session import Session
from systems.input.commands import copy_command, quantised
from systems.road.neighbours import find_neighbours
from systems.road.props import move_props
from systems.road.ribbon import follow_road
from systems.rules.race_control import run_clock
from systems.schedule import Phase, Schedule
from systems.world import World

AT_ONCE = KickAnnounced, SwingAnnounced, SceneryContact, SurfaceImpact  # one's own need not wait for the host
MOST_UNSEEN, MOST_STATES = 400, 8


class RemoteRace:
    def __init__(self, grid: Grid, setup: RaceSetup, send: Callable[[bytes], None], now_s: float) -> None:
        """The session supplies the world, the rules and the mods' art. Its own ticks never run."""
        self.grid, self.session = grid, Session(setup, unpack_mode(*grid.mode))
        self.world, self.schedule = self.session.world, self.session.schedule
        self.bike = None if grid.seat is None else self.session.bikes[grid.seat]
        self.watching = self.bike or self.session.bikes[0]
        self.seat: Seat | None = None  # with none, a rival rides
        self.mirror, self.predictor = Mirror(self.world, self.session.mods), Predictor(self.world, self.bike)
        self.unseen: deque[Any] = deque(maxlen=MOST_UNSEEN)  # events
        self.on_tick: Callable[[list[Any]], object] = lambda predicted_events: None
        self.corrections_mm: Counter[int] = Counter()  # to one's own bike: how many of each size
        self._send, self._clock, self._blender = send, RaceClock(now_s), Blender(self.world)
        self._actions = sorted(self.session.mods.actions)
        self._states: deque[State] = deque(maxlen=MOST_STATES)
        self._stop: tuple[Blocked | Parried | None, int] = None, 0  # shown, and not yet confirmed
        self._commands: dict[int, Command] = {}
        self._is_whole, self._host_tick, self._wanted_tick = False, -1, 0
        self._shown_ticks, self._sent_s = 0.0, now_s
        self.register(self.schedule)
        for rival, _ in self.world.query(Rival):
            self.world.remove(rival, Rival)

    def register(self, schedule: Schedule) -> None:
        schedule.add_system(self.deliver_events, Phase.CAMERA, hidden=True)

    @property
    def is_riding(self) -> bool:
        return self.bike is not None and self.world.find(self.bike, Controls) is not None

    def correction_m(self, share: float) -> float:
        """The distance that this share of the corrections to one's own bike were within."""
        left = share * self.corrections_mm.total()
        for size_mm, count in sorted(self.corrections_mm.items()):
            if (left := left - count) <= 0:
                return size_mm / 1000
        return 0.0

    def take_changes(self, changes: Changes) -> None:
        self._blender.hide()
        self._is_whole |= changes.is_whole
        self.unseen.extend(each for each in self.mirror.apply(changes) if not self._was_shown(each))
        if changes.gone or changes.is_whole or changes.removed:
            bikes = [each for each in self.predictor.bikes if self.world.find(each, Bike)]
            self.predictor.start(bikes, self.world.tick)

    def take_state(self, state: State) -> None:
        if state.race == self.grid.race % 256 and self._is_whole:
            if state.lead_ms != NO_LEAD:
                self._clock.note(state.lead_ms)
            if state.tick > self._host_tick:
                self._host_tick, self._wanted_tick = state.tick, state.wanted_tick
                self._states.append(state)

    def advance(self, now_s: float) -> float:
        """Returns how much of the race's time has passed."""
        world, most_ahead = self.world, online_rules().prediction.most_ahead_ticks
        self._blender.hide()
        if self._states:
            self._correct()
        ticks = max(
            min(self._clock.ticks(now_s), self._host_tick + most_ahead), self._shown_ticks, world.tick
        )
        if (due := int(ticks) - world.tick) > 0:
            self._run(due)
        passed_s, self._shown_ticks = min(ticks - self._shown_ticks, most_ahead) * TICK_S, ticks
        world.blend = ticks % 1.0
        if now_s >= self._sent_s + 0.75 * SEND_S:
            self._sent_s = now_s
            self._send_commands(now_s)
        self._blender.show(passed_s)
        return passed_s

    def _correct(self) -> None:
        """Take each entity's newest row, and bring it on to the present."""
        world, newest = self.world, self._states[-1].tick
        rows = {row.entity: (state.tick, row) for state in self._states for row in split_rows(state.rows)}
        rows = {entity: each for entity, each in rows.items() if fits(world, each[1])}
        self._states.clear()
        was = {
            entity: (body.position, body.orientation) for entity, body in world.query(Body) if entity in rows
        }
        was_ahead, world.tick = world.tick >= newest, max(world.tick, newest)
        bikes = [
            entity for entity, (tick, row) in rows.items() if (tick, row.layout) == (newest, Layout.PREDICTED)
        ]
        for tick, row in rows.values():
            self._apply(row, tick, is_predicted=row.entity in bikes)
        self.predictor.start(sorted(bikes, key=lambda each: each != self.watching), newest)
        with self.predictor.harmless():
            for tick in range(newest, world.tick):
                self.predictor.tick(self._commands.get(tick))
        for entity, pose in was.items() if was_ahead else ():
            moved_m = self._blender.note(entity, pose)
            if entity == self.bike and self.is_riding:
                self.corrections_mm[round(min(moved_m, 100.0) * 1000)] += 1
        self._commands = {
            tick: each for tick, each in self._commands.items() if tick >= newest - MOST_COMMANDS
        }

    def _apply(self, row: Row, tick: int, is_predicted: bool) -> None:
        world, ago_s = self.world, (self.world.tick - tick) * TICK_S
        apply_row(world, row, frame_of(world, tick))
        if row.layout is Layout.PROP:
            prop = world.get(row.entity, Prop)
            prop.distance_m += prop.speed_mps * ago_s
            prop.lateral_m += prop.drift_mps * ago_s
        elif not is_predicted:
            coast(world, row.entity, ago_s)

    def _run(self, ticks: int) -> None:
        world, predictor = self.world, self.predictor
        for entity, _ in world.query(Body):
            if entity not in predictor.bikes:
                coast(world, entity, ticks * TICK_S)
        move_props(world, ticks * TICK_S)
        follow_road(world, 0.0)
        find_neighbours(world, 0.0)
        with predictor.harmless():
            for _ in range(ticks):
                run_clock(world, TICK_S)
                events = predictor.tick(self._next_command()) if predictor.bikes else []
                self._show_at_once(events)
                world.tick += 1
                self.on_tick(events)

    def _next_command(self) -> Command | None:
        world, bike = self.world, self.bike
        if bike is None or not self.is_riding:
            return None
        command = quantised(self.seat.command(world, bike)) if self.seat else Command()
        copy_command(command, world.get(bike, Controls).command)
        self._commands[world.tick] = command
        return command if self.seat else None

    def _send_commands(self, now_s: float) -> None:
        first = last = self.world.tick
        while first - 1 in self._commands and first > max(self._wanted_tick, last - MOST_COMMANDS):
            first -= 1
        commands: Sequence[Command] = [self._commands[tick] for tick in range(first, last)]
        switches = Switches(**switches_of(self.seat)) if self.seat else Switches(is_away=True)
        packet = Commands(
            self.grid.race, self._clock.stamp_ms(now_s), first, self.watching, switches, commands
        )
        self._send(pack_commands(packet, self._actions))

    def _show_at_once(self, predicted: list[Any]) -> None:
        """One's own guard is known here, so a swing that it stops need not wait for the host either."""
        for event in predicted:
            if isinstance(event, Blocked | Parried) and event.bike == self.bike and self._stop[0] != event:
                self._stop = event, self.world.tick
                self.unseen.append(event)
            elif self._is_ours(event):
                self.unseen.append(event)
        if self.world.tick > self._stop[1] + 2 * online_rules().prediction.most_ahead_ticks:
            self._stop = None, self.world.tick

    def _was_shown(self, event: Any) -> bool:
        if event == self._stop[0]:
            self._stop = None, self.world.tick
            return True
        return self._is_ours(event)

    def _is_ours(self, event: Any) -> bool:
        """Predicted here, so that the host's copy would be a second one."""
        if not isinstance(event, AT_ONCE) or self.bike is None or self.seat is None:
            return False
        whose = event.body if isinstance(event, SceneryContact) else event.bike
        return whose == self.bike and self.is_riding

    def deliver_events(self, world: World, dt: float) -> None:
        while self.unseen:
            send_unless_gone(world, self.unseen.popleft())
