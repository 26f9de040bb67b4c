"""The seconds around each thing that goes wrong for a player, kept for working out why."""

import os
from collections import deque
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec

from components.bike import Bike, Footing, Wheel
from components.body import Body
from components.clock import TICK_HZ
from components.combat import KICK, Guard, Stability, Stagger, Strike, StrikePhase, Weapon
from components.command import Command
from components.controls import Player
from components.events import (
    Bumped,
    Crashed,
    Damaged,
    KickLanded,
    Parried,
    ProgressRefused,
    Recovered,
    SwingLanded,
)
from components.race import Progress, Rider
from components.rules import Rules
from components.track import RoadPosition, Track
from components.weather import DRY, Conditions
from game.base.files import FORMAT
from game.base.paths import user_folder
from game.saves.writer import Writer
from systems.world import World

Sample = msgspec.Raw  # JSON already, so that neither saving nor the garbage collector has much to walk


@dataclass(slots=True)
class Incident:
    """The file's content."""

    format: int
    track: str
    revision: str
    rider: str
    tick_hz: int
    tick: int
    causes: list[str]
    samples: list[Sample]
    cut_short: bool = False
    weather: str = DRY


@dataclass(slots=True)
class Tape:
    """One bike's recent past, and its incidents that are still being recorded."""

    recent: deque[Sample]
    unfinished: list[Incident] = field(default_factory=list)
    count: int = 0
    blows: int = 0  # those of the count that a blow began
    last_tick: int = -1


class IncidentRecorder:
    """For one race. It only watches: nothing in the simulation depends on it."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._tapes: dict[int, Tape] = {}
        self._kept_files = 0

    def record_incidents(self, world: World, dt: float) -> None:
        rules = world.single(Rules).incidents
        self._kept_files = rules.kept_files
        for bike, _ in world.query(Player):
            if bike not in self._tapes:
                self._tapes[bike] = Tape(deque(maxlen=rules.before_ticks + 1))
            tape, sample = self._tapes[bike], Sample(msgspec.json.encode(_state(world, bike)))
            if tape.recent and tape.last_tick != world.tick - 1:  # the inspector has moved time
                self.flush()
                tape.recent.clear()
            tape.recent.append(sample)
            tape.last_tick = world.tick
            for incident in tape.unfinished:
                incident.samples.append(sample)
            if tape.count < rules.per_race and world.all_events():
                _begin_any(world, bike, tape, rules.per_race)
            if tape.unfinished and world.tick - tape.unfinished[0].tick >= rules.after_ticks:
                self._save(tape.unfinished.pop(0))

    def flush(self) -> None:
        """Save what there is of the incidents that the end of the race has cut short."""
        for tape in self._tapes.values():
            while tape.unfinished:
                self._save(replace(tape.unfinished.pop(0), cut_short=True))

    def _save(self, incident: Incident) -> None:
        folder = incident_folder()
        name = f"incident-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{os.getpid()}-{incident.tick}.json"
        self._writer.save(folder / name, incident)
        self._writer.run(folder, lambda: _prune(folder, self._kept_files))


def _begin_any(world: World, bike: int, tape: Tape, most: int) -> None:
    # Blows and bumps are common, so they leave half of a race's incidents for the crashes.
    blows = _blows(world, bike) if tape.blows < most // 2 else []
    causes = blows + _mishaps(world, bike)
    # Grinding along a wall is one incident, not one for each knock.
    if not {cause for incident in tape.unfinished for cause in incident.causes}.issuperset(causes):
        track, weather = world.single(Track), world.single(Conditions).weather
        header = FORMAT, track.id, track.revision, world.get(bike, Rider).name, TICK_HZ, world.tick
        tape.unfinished.append(Incident(*header, causes, list(tape.recent), weather=weather))
        tape.count += 1
        tape.blows += bool(blows)


def incident_folder() -> Path:
    return user_folder() / "incidents"


def _prune(folder: Path, keep: int) -> None:
    for path in sorted(folder.glob("incident-*.json"), reverse=True)[keep:]:
        path.unlink(missing_ok=True)


def _blows(world: World, bike: int) -> list[str]:
    return [
        *(f"hit: {KICK}" for event in world.events(KickLanded) if event.victim == bike),
        *(f"hit: {event.weapon}" for event in world.events(SwingLanded) if event.victim == bike),
        *(f"parry: {event.weapon}" for event in world.events(Parried) if event.bike == bike),
        *(f"parried: {event.weapon}" for event in world.events(Parried) if event.attacker == bike),
        *("bump" for event in world.events(Bumped) if event.bike == bike),
    ]


def _mishaps(world: World, bike: int) -> list[str]:
    return [
        *("refused progress" for event in world.events(ProgressRefused) if event.bike == bike),
        *("damage" for event in world.events(Damaged) if event.bike == bike),
        *(f"crash: {event.reason}" for event in world.events(Crashed) if event.bike == bike),
        *(f"recovery: {event.reason}" for event in world.events(Recovered) if event.bike == bike),
    ]


def _under(wheel: Wheel) -> str | None:
    return wheel.surface.name.lower() if wheel.touching else None


def _state(world: World, bike: int) -> dict[str, Any]:
    body, footing, progress = world.get(bike, Body), world.get(bike, Footing), world.get(bike, Progress)
    road, strike, stagger = world.get(bike, RoadPosition), world.get(bike, Strike), world.get(bike, Stagger)
    return {  # PyGLM's `to_tuple` leaks its floats, and `to_list` does not
        "tick": world.tick,
        "command": world.get(bike, Command),
        "position": body.position.to_list(),
        "velocity": body.velocity.to_list(),
        "orientation": body.orientation.to_list(),
        "distance_m": road.distance_m,
        "lateral_m": road.lateral_m,
        "support": footing.surface.name.lower() if footing.supported else None,
        "under_wheels": (_under(footing.front), _under(footing.rear)),
        "support_normal": footing.normal.to_list(),
        "support_velocity": footing.rear.support_velocity.to_list(),
        "compression_m": (footing.front.compression_m, footing.rear.compression_m),
        "slip_mps": footing.slip_mps,
        "stability": world.get(bike, Stability).value,
        "weapon": world.get(bike, Weapon).name,
        "strike": None if strike.phase is StrikePhase.READY else f"{strike.move} {strike.phase.name.lower()}",
        "guarding": world.get(bike, Guard).up,
        "staggered": world.tick < stagger.until_tick,
        "reeling": world.tick < stagger.reeling_until_tick,
        "damage": world.get(bike, Bike).damage,
        "gates_earned": progress.gates_earned,
        "next_gate": progress.next_gate,
        "missed_gate": progress.missed_gate,
    }
