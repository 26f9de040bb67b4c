"""The race itself, on the host: it takes commands, runs the ticks, and tells everyone how they went."""

import time
from dataclasses import dataclass, field
from typing import Any

from components.clock import TICK_HZ
from components.events import (
    BikeContact,
    GateEarned,
    KickAnnounced,
    SceneryContact,
    SurfaceImpact,
    SwingAnnounced,
)
from components.race import Outcome, Race
from game.modes.mode import players_progress
from game.modes.registry import unpack_mode
from game.net.changes import Reporter
from game.net.link import Link
from game.net.messages import Grid
from game.net.packets import NO_LEAD, State, pack_state, unpack_commands
from game.net.rules import online_rules
from game.net.seat import RemoteSeat
from game.net.states import Sighting
from game.race.results import is_settled
from game.race.setup import RaceSetup
from game.replay.events import worth_keeping
from game.session.headless.report import session_report
from game.session.session import Session

STATE_TICKS, CHANGES_TICKS = 4, 12
MOST_BEHIND_TICKS = 24  # after a longer hitch the race loses time
ROUTINE = SceneryContact, BikeContact, SurfaceImpact, GateEarned  # these can wait for the next changes


@dataclass(slots=True)
class Viewer:
    """Someone who has loaded the race."""

    seat: RemoteSeat | None
    bike: int | None
    watching: int = 0
    lead_ms: int = NO_LEAD
    sent_ticks: dict[int, int] = field(default_factory=dict)


class HostedRace:
    def __init__(self, grid: Grid, setup: RaceSetup) -> None:
        self.grid, self.session = grid, Session(setup, unpack_mode(*grid.mode))
        self.session.schedule.timed = False
        self.session.record()
        self.seats = [RemoteSeat() for _ in self.session.bikes]
        self.session.seats.update(zip(self.session.bikes, self.seats, strict=True))
        self.viewers: dict[Link, Viewer] = {}
        self.start_s: float | None = None  # of the countdown
        self.report: dict[str, Any] | None = None  # once it is over
        self._reporter = Reporter(self.session.world, grid.race)
        self._actions = sorted(self.session.mods.actions)
        self._shape, self._began_cpu_s = self.session.world.shape, time.process_time()

    def admit(self, link: Link, seat: int | None) -> None:
        self._send_changes()
        link.send(self._reporter.everything())
        if seat is None:
            self.viewers[link] = Viewer(None, None)
        else:
            self.seats[seat].start_again()
            self.viewers[link] = Viewer(self.seats[seat], self.session.bikes[seat])

    def take(self, link: Link, datagram: bytes, now_s: float) -> None:
        packet, viewer = unpack_commands(datagram, self._actions), self.viewers.get(link)
        if viewer is None or self.start_s is None or packet.race != self.grid.race % 256:
            return
        viewer.watching = packet.watching
        viewer.lead_ms = max(viewer.lead_ms, round((now_s - self.start_s) * 1000) - packet.sent_ms)
        if viewer.seat:
            viewer.seat.take(packet, self.session.world.tick)

    def run(self, now_s: float) -> None:
        """The ticks that are due."""
        if self.start_s is None:
            return
        world = self.session.world
        self.start_s = max(self.start_s, now_s - (world.tick + MOST_BEHIND_TICKS) / TICK_HZ)
        is_due = now_s < self.start_s and any(each.lead_ms != NO_LEAD for each in self.viewers.values())
        is_due &= round(now_s * TICK_HZ) % STATE_TICKS == 0  # before the start, only to set the clocks
        while world.tick < (now_s - self.start_s) * TICK_HZ:
            self.session.tick()
            is_due |= self._after_tick()
        if is_due:
            self._send_states()

    def _after_tick(self) -> bool:
        """Whether a state is due. A wind-up gets one at once, as its victim needs every moment of it."""
        world, reporter = self.session.world, self._reporter
        reporter.events += worth_keeping(world.all_events())
        if world.tick % CHANGES_TICKS == 0 and self.report is None and self._is_over():
            self._send_changes(is_last=True)
            self.report = session_report(self.session, time.process_time() - self._began_cpu_s)
            self.report["outcome"] = self.report["outcome"] or Outcome.TIMEOUT
        is_due = world.tick % STATE_TICKS == 0 or bool(
            world.events(SwingAnnounced) or world.events(KickAnnounced)
        )
        has_news = is_due and (
            world.shape != self._shape or any(type(each) not in ROUTINE for each in reporter.events)
        )
        if has_news or world.tick % CHANGES_TICKS == 0:
            self._send_changes()
        return is_due

    def _is_over(self) -> bool:
        """Once the results are settled, or the stragglers' time after the first player's finish is up."""
        world = self.session.world
        race, times_s = world.single(Race), [each.finish_time_s for each in players_progress(world)]
        first_s = min(filter(None, times_s), default=race.clock_s)
        is_late = race.clock_s > first_s + online_rules().waits.stragglers_s
        return is_late or (race.outcome is not None and is_settled(world))

    def _send_changes(self, is_last: bool = False) -> None:
        self._shape = self.session.world.shape
        if changes := self._reporter.changes(is_last):
            for link in self.viewers:
                link.send(changes)

    def _send_states(self) -> None:
        world = self.session.world
        sighting = Sighting(world)
        for link, viewer in self.viewers.items():
            rows = sighting.rows_for(viewer.watching or viewer.bike or 0, viewer.sent_ticks)
            wanted_tick = viewer.seat.wanted_tick if viewer.seat else 0
            link.send_datagram(
                pack_state(State(self.grid.race, world.tick, wanted_tick, viewer.lead_ms, rows))
            )
            viewer.lead_ms = NO_LEAD
