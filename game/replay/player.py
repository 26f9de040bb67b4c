"""Playing a replay: a world with no simulation, whose components are set from the recording.

The renderer, the HUD and the sound read it just as they read a race.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, get_args

from components.body import Body
from components.clock import TICK_HZ
from components.controls import Player
from components.events import Crashed, Finished, KickLanded, Parried, SwingLanded, Takedown
from components.fight_rules import FightRules
from components.race import Race, Rider
from components.roles import Role, is_view_only
from components.track import RoadPosition
from components.view import Camera
from components.weather import DRY, RAIN, TIMES, USUAL
from game.race.assembly import build_world
from game.race.setup import RaceSetup
from game.replay.clip_player import ClipPlayer
from game.replay.events import send_unless_gone
from game.replay.records import FRAME_TICKS, Replay, unpack_built_in
from systems.road.ribbon import follow_road, road_position
from systems.rules.weapons import armed
from systems.schedule import Phase, Schedule
from systems.snapshot import with_role
from systems.snapshot_codec import SnapshotError
from systems.world import World

FRAME_HZ = TICK_HZ / FRAME_TICKS

Notable = KickLanded | SwingLanded | Parried | Crashed | Takedown | Finished


@dataclass(frozen=True, slots=True)
class Highlight:
    time_s: float
    event: Notable

    def concerns(self, bike: int) -> bool:
        match self.event:
            case KickLanded(striker, struck) | SwingLanded(striker, struck) | Parried(struck, striker):
                return bike in (striker, struck)
            case _:  # the victim of a takedown has a `Crashed` of their own
                return bike == self.event.bike


class ReplayPlayer:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.schedule = replay, Schedule()
        self.time_s = 0.0
        # A race of one supplies today's rules and racing line. No mod is asked for, so none is loaded.
        self.world = world = build_world(stage_for(replay))
        state, settings = with_role(world, Role.STATE), with_role(world, Role.SETTINGS)
        self._stand_ins = {type(part): part for parts in state.values() for part in parts}
        self._settings = {kind: settings[world.query(kind)[0][0]] for kind in (Race, Rider)}
        for entity in state:
            world.despawn(entity)
        world.next_entity = max(clip.entity for clip in replay.recording.clips) + 1
        self._clip_players: dict[int, ClipPlayer] = {}
        self._frame = -1
        self._unseen: list[Any] = []
        if replay.recording.art is not None:
            with suppress(SnapshotError):
                world.spawn(art := unpack_built_in(replay.recording.art))
                self._settings[Race] = tuple(
                    armed(each, art.weapons) if isinstance(each, FightRules) else each
                    for each in self._settings[Race]
                )
        self.register(self.schedule)
        self.seek(0.0)
        if not world.query(Player):  # a race of rivals: the cameras start on whoever won it
            names = {rider.name: entity for entity, rider in world.query(Rider)}
            world.add(names.get(replay.header.entrants[0].name, min(names.values())), Player())

    def register(self, schedule: Schedule) -> None:
        schedule.add_system(self._send_events, Phase.CAMERA)

    @property
    def seconds(self) -> float:
        return self.replay.header.seconds

    def highlights(self) -> list[Highlight]:
        wanted = tuple(f":{kind.__name__}" for kind in get_args(Notable))
        return [
            Highlight(frame / FRAME_HZ, event)
            for frame, events in sorted(self.replay.recording.events.items())
            for event in _unpack_events([each for each in events if each[1].endswith(wanted)])
        ]

    def advance(self, seconds: float) -> None:
        """Play on, with the events on the way. It stops at the end."""
        before = self._frame
        self._show(self.time_s + seconds)
        for frame in range(before + 1, self._frame + 1):
            self._unseen += _unpack_events(self.replay.recording.events.get(frame, []))

    def seek(self, time_s: float) -> None:
        """Go straight there, with no events."""
        self._unseen.clear()
        self._show(time_s)

    def _show(self, time_s: float) -> None:
        world = self.world
        self.time_s = min(max(time_s, 0.0), self.seconds)
        frame = math.floor(self.time_s * FRAME_HZ + 1e-6)
        if frame != self._frame:
            self._spawn_entities(frame)
        self._frame, world.tick = frame, math.floor(self.time_s * TICK_HZ + 1e-6)
        blend = max(self.time_s * FRAME_HZ - frame, 0.0)
        leapt = {entity for entity, each in self._clip_players.items() if each.show(frame, blend)}
        for _, camera in world.query(Camera):
            camera.settled &= camera.target not in leapt
        for _, _, road in world.query(Body, RoadPosition):
            road.station = road_position(self.replay.track.ribbon, road.distance_m).station
        follow_road(world, 0.0)

    def _spawn_entities(self, frame: int) -> None:
        world, recording = self.world, self.replay.recording
        clips = {each.entity: each for each in recording.clips if 0 <= frame - each.first < each.frames}
        for entity in self._clip_players.keys() - clips.keys():
            del self._clip_players[entity]
            world.despawn(entity)
        for entity, clip in clips.items():
            if entity not in self._clip_players or self._clip_players[entity].clip is not clip:
                old = [part for part in world.components(entity) if not is_view_only(part)]
                if old:
                    world.remove(entity, *(type(part) for part in old if type(part) is not Player))
                clip_player = self._clip_players[entity] = ClipPlayer(clip, self._stand_ins)
                parts = clip_player.parts.values()
                supplied = [each for part in parts for each in self._settings.get(type(part), ())]
                world.spawn_as(entity, *parts, *supplied)

    def _send_events(self, world: World, dt: float) -> None:
        for event in self._unseen:
            send_unless_gone(world, event)
        self._unseen.clear()


def _unpack_events(packed: list[Any]) -> list[Any]:
    events = []
    for each in packed:
        with suppress(SnapshotError):  # a kind of event that the game no longer has
            events.append(unpack_built_in(each))
    return events


def stage_for(replay: Replay) -> RaceSetup:
    """A race in the same place and weather, for the recording to take over."""
    kept = replay.verification.setup
    weather, time = (unpack_built_in(kept[name]) if name in kept else None for name in ("weather", "time"))
    alone = RaceSetup(replay.track, riders=1, players=1, autopilot=True)
    return replace(alone, weather=RAIN if weather == RAIN else DRY, time=time if time in TIMES else USUAL)
