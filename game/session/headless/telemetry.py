"""`sim --telemetry`: a row for each rider, ten times a second."""

import json
from collections import defaultdict
from dataclasses import asdict
from typing import Any, TextIO

from pyglm.glm import dvec3

from components.bike import Bike, Brakes, Footing, Tyres
from components.body import Body
from components.clock import TICK_HZ
from components.combat import Stability, Weapon
from components.command import Command
from components.events import BikeContact, SceneryContact, Touched
from components.race import Progress, Race, Rider, Tally
from components.rival import Temper
from components.track import RoadPosition, Track
from systems.road.ribbon import frame_at
from systems.rules.spots import respawn_spot
from systems.world import World

ROW_TICKS = TICK_HZ // 10
SCENERY = 0  # which is no entity's number


class Telemetry:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._touched: defaultdict[int, set[int]] = defaultdict(set)  # by each bike, since its last row

    def note(self, world: World) -> None:
        """Between every two ticks."""
        for scrape in world.events(SceneryContact):
            self._touched[scrape.body].add(SCENERY)
        for touch in world.events(Touched):
            self._touched[touch.bike].add(touch.prop)
        for bump in world.events(BikeContact):
            self._touched[bump.striker].add(bump.struck)
            self._touched[bump.struck].add(bump.striker)
        racing_ticks = world.tick - world.single(Race).green_tick
        if racing_ticks >= 0 and racing_ticks % ROW_TICKS == 0:
            for bike, _ in world.query(Rider):
                self._file.write(f"{json.dumps(_row(world, bike, len(self._touched[bike])))}\n")
            self._touched.clear()


def _row(world: World, bike: int, contacts: int) -> dict[str, Any]:
    body, road, progress = world.get(bike, Body), world.get(bike, RoadPosition), world.get(bike, Progress)
    tyres = world.get(bike, Tyres)
    return {
        "t": round(world.single(Race).clock_s, 3),
        "rider": world.get(bike, Rider).name,
        "position": _rounded(body.position),
        "velocity": _rounded(body.velocity),
        "distance_m": round(road.distance_m, 3),
        "lateral_m": round(road.lateral_m, 3),
        "gate": progress.next_gate,
        "lap": progress.lap,
        "grounded": world.get(bike, Footing).supported,
        "stability": round(world.get(bike, Stability).value, 3),
        "command": asdict(world.get(bike, Command)),
        "approach_target": _approach_target(world, bike),
        "brake_heat": round(world.get(bike, Brakes).heat, 4),
        "tyre_heat": round(tyres.heat, 4),
        "tyre_wear": round(tyres.wear, 4),
        "tyre_grip": round(tyres.grip, 4),
        "earned_m": round(_earned_m(world.single(Track), progress), 3),
        "respawn_position": _respawn_position(world, bike),
        "contacts": contacts,
        "finished": progress.finish_time_s is not None,
        "crashes": world.get(bike, Tally).crashes,
        "weapon": world.get(bike, Weapon).name,
    }


def _rounded(vector: dvec3) -> list[float]:
    return [round(axis, 3) for axis in vector]


def _approach_target(world: World, bike: int) -> str | None:
    temper = world.find(bike, Temper)
    return None if temper is None or temper.victim is None else world.get(temper.victim, Rider).name


def _earned_m(track: Track, progress: Progress) -> float:
    """From the start line, which is the first gate, to the last gate earned."""
    return max(progress.gates_earned - 1, 0) * (track.gates[1].distance_m - track.gates[0].distance_m)


def _respawn_position(world: World, bike: int) -> list[float] | None:
    if (spot := respawn_spot(world, bike)) is None:
        return None
    point, _, up = frame_at(world.single(Track).ribbon, spot)
    return _rounded(point + up * world.get(bike, Bike).spec.suspension.ride_height_m)
