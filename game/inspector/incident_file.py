"""Reading an incident that `game.saves.incidents` wrote, and putting a bike where it happened."""

from pathlib import Path
from typing import Annotated

import msgspec
from pyglm import glm
from pyglm.glm import dquat, dvec3

from components.bike import Bike, Footing
from components.body import Body
from components.combat import FIST, KICK, Stability, Weapon
from components.command import Command
from components.fight_rules import FightRules
from components.race import Progress
from components.track import Track
from components.weather import DRY
from game.base.errors import UserError
from game.base.files import check_format, decode, parse_json, read_text
from systems.physics.integrator import FORWARD, UP, place
from systems.road.ribbon import road_position
from systems.rules.spots import put_on_road
from systems.world import World

MAX_INCIDENT_MB = 16  # the game's own are about 0.5 MB

Number = Annotated[float, msgspec.Meta(ge=-1e7, le=1e7)]
Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
Triple = tuple[Number, Number, Number]


class Moment(msgspec.Struct, frozen=True):
    tick: Count
    command: Command
    position: Triple
    velocity: Triple
    orientation: tuple[Number, Number, Number, Number]
    distance_m: Number
    lateral_m: Number
    support: str | None
    compression_m: tuple[Number, Number]
    slip_mps: Number
    stability: Number
    damage: Number
    gates_earned: Count
    next_gate: Count
    missed_gate: bool
    weapon: str = FIST  # older incidents have none of these
    strike: str | None = None
    guarding: bool = False
    staggered: bool = False
    reeling: bool = False
    under_wheels: tuple[str | None, str | None] | None = None

    @property
    def footing(self) -> str:
        """What the wheels are on, in words."""
        front, rear = (each or "air" for each in self.under_wheels or (self.support, self.support))
        return front if front == rear else f"front on {front}, rear on {rear}"

    @property
    def fighting(self) -> str:
        """The strike or weapon, and the rider's state, in words."""
        states = {"guarding": self.guarding, "staggered": self.staggered, "reeling": self.reeling}
        return ", ".join([self.strike or self.weapon, *(word for word, is_so in states.items() if is_so)])

    @property
    def turn(self) -> dquat:
        return glm.normalize(dquat(*self.orientation))


class SavedIncident(msgspec.Struct, frozen=True):
    track: str
    revision: str
    rider: str
    tick_hz: Annotated[int, msgspec.Meta(ge=1, le=10**6)]
    tick: Count
    causes: list[str]
    samples: Annotated[list[Moment], msgspec.Meta(min_length=1, max_length=20_000)]
    weather: str = DRY

    @property
    def moment_of_cause(self) -> int:
        return min(range(len(self.samples)), key=lambda index: abs(self.samples[index].tick - self.tick))


def read_incident(path: Path) -> SavedIncident:
    if len(text := read_text(path)) > MAX_INCIDENT_MB * 2**20:
        raise UserError(f"{path}: larger than the limit of {MAX_INCIDENT_MB} MB for an incident")
    document = parse_json(path, text, "not an incident")
    if "samples" not in document:
        raise UserError(f"{path}: not an incident: it has no 'samples'")
    check_format(path, document)
    return decode(path, document, SavedIncident)


def reenact(world: World, bike: int, moment: Moment) -> None:
    """An incident holds only part of one bike's state, so what follows is similar, but not exact."""
    track = world.single(Track)
    put_on_road(world, bike, road_position(track.ribbon, moment.distance_m, moment.lateral_m))
    body, progress, footing = world.get(bike, Body), world.get(bike, Progress), world.get(bike, Footing)
    place(body, dvec3(*moment.position), moment.turn * FORWARD, moment.turn * UP)
    body.velocity = dvec3(*moment.velocity)
    footing.front.compression_m, footing.rear.compression_m = moment.compression_m
    footing.forward_mps = glm.dot(body.velocity, body.forward)
    world.get(bike, Stability).value, world.get(bike, Bike).damage = moment.stability, moment.damage
    is_known = moment.weapon != KICK and moment.weapon in world.single(FightRules).strikes
    world.get(bike, Weapon).name = moment.weapon if is_known else FIST
    # On the first lap, whichever it was, so that this race does not end at the next line.
    progress.next_gate = moment.next_gate % len(track.gates)
    progress.gates_earned = progress.next_gate or min(moment.gates_earned, len(track.gates))
    progress.lap, progress.last_position = min(progress.gates_earned, 1), dvec3(body.position)
