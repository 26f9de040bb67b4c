"""The fields that a state carries, and how finely. A row is one entity's."""

from collections.abc import Iterator
from enum import IntEnum
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from pyglm.glm import dvec3

from components.bike import (
    Assists,
    Bike,
    Boost,
    Brakes,
    Footing,
    Gearbox,
    Grip,
    Pedals,
    Slipstream,
    Steering,
    Tyres,
)
from components.body import Body, Collider
from components.combat import Guard, Side, Stability, Stagger, Strike, StrikePhase, Weapon
from components.command import PEDAL_STEPS, STEER_STEPS, Command
from components.fight_rules import FightRules
from components.props import Prop
from components.rival import Defence
from components.track import RoadPosition, Surface, Track
from game.net.forms import (
    FLAG,
    LAST_ENTITY,
    PLACE,
    STRIKE,
    TICK,
    TURN,
    Form,
    Frame,
    number,
    one_of,
    share,
    vector,
)
from game.net.limits import PeerError
from game.net.packets import BUTTONS
from systems.physics.integrator import FORWARD, UP
from systems.world import World

Fields = dict[type, dict[str, Form]]

HEAD_BYTES = 3  # the entity, and the layout in two bits
signed = partial(number, is_signed=True)
SIDE, PEDAL = one_of(*Side), one_of(*(step / PEDAL_STEPS for step in range(PEDAL_STEPS + 1)))

MOVING: Fields = {
    Body: {
        "orientation": TURN,
        "velocity": vector(dvec3, 3, signed(16, 0.004)),
        "spin": vector(dvec3, 3, signed(12, 0.01)),
    }
}
# What it takes to draw a rider, and to hear them.
SEEN: Fields = {
    Bike: {"ridden": FLAG},
    Collider: {"ghost": FLAG},
    Footing: {"forward_mps": signed(11, 0.1), "slip_mps": signed(9, 0.2), "slip_ratio": signed(7, 0.02)}
    | {"supported": FLAG, "surface": one_of(*Surface)}
    | dict.fromkeys(("front.compression_m", "rear.compression_m"), signed(7, 0.008)),
    Steering: {"lean_rad": signed(9, 0.005), "yaw_rps": signed(13, 0.002), "looseness": share(6)},
    Grip: {"along_mps2": signed(7, 0.6)},
    Pedals: {"throttle": share(3), "brake": share(3)},
    Gearbox: {"gear": one_of(*range(1, 16), -1), "rpm": number(9, 40.0), "load": share(3)},
    Boost: {"firing": FLAG},
    Stability: {"value": share(8), "bruise": share(6), "hurt_tick": TICK, "kicked_from": SIDE},
    Weapon: {"name": STRIKE},
    Strike: {"phase": one_of(*StrikePhase), "phase_tick": TICK, "side": SIDE, "move": STRIKE},
    Guard: {"up": FLAG},
}
# And what else it takes to predict one.
FELT: Fields = {
    Command: {"throttle": PEDAL, "brake": PEDAL}
    | {"steer": one_of(*(step / STEER_STEPS for step in range(-STEER_STEPS, STEER_STEPS + 1)))}
    | dict.fromkeys(BUTTONS, FLAG),
    Bike: {"damage": share(8)},
    Pedals: {"reverse": FLAG, "brake_held": FLAG},
    Assists: {"brake_assist": FLAG, "closing_assist": FLAG, "is_away": FLAG, "overshoot": number(8, 0.01)},
    Footing: {"grip": number(8, 0.005), "drive": number(8, 0.005), "bleed_per_s": number(8, 0.01)}
    | {"dirt": share(4), "blend_ticks": one_of(*range(32))}
    | dict.fromkeys(("front.lost_ticks", "rear.lost_ticks"), number(5, 1)),
    Steering: {"wheelspin": share(5), "spin_side": one_of(0, -1, 1)},
    Boost: {"charge": share(11), "free_s": number(12, 0.01), "spent": FLAG},
    Slipstream: {"strength": share(6)},
    Tyres: {"grip": share(9), "heat": share(6), "wear": share(7)},
    Brakes: {"heat": share(6), "power": share(8)},
    Strike: {"queued": one_of(None, *Side), "landed_on": LAST_ENTITY}
    | dict.fromkeys(("wait_until_tick", "landed_tick"), TICK)
    | dict.fromkeys(("swing_queued", "left_held", "right_held", "swing_held"), FLAG),
    Guard: {"held": FLAG, "has_stopped": FLAG}
    | dict.fromkeys(("raised_tick", "parry_until_tick", "rested_tick"), TICK),
    Stagger: {"scrub_per_s": number(7, 0.005)}
    | dict.fromkeys(("until_tick", "reeling_until_tick", "winded_until_tick"), TICK),
    Stability: {"grace_until_tick": TICK},
    Defence: {"from_tick": TICK, "until_tick": TICK, "running_to": one_of(None, *Side)},
}
ROLLING: Fields = {
    Prop: {"distance_m": signed(27, 0.002), "lateral_m": signed(18, 0.002), "height_m": signed(14, 0.01)}
    | {"turn_deg": signed(17, 0.05), "speed_mps": signed(15, 0.01), "drift_mps": signed(13, 0.01)}
}


class Layout(IntEnum):
    PROP = 0
    BODY = 1
    RIDER = 2
    PREDICTED = 3


class Row(NamedTuple):
    entity: int
    layout: Layout
    bits: int


class Table:
    def __init__(self, *groups: Fields) -> None:
        self.is_placed = MOVING in groups
        self.columns: dict[type, list[tuple[Any, Any, str, Form, int]]] = {}
        shift = PLACE.bits * self.is_placed
        for kind, forms in (each for group in groups for each in group.items()):
            for path, form in forms.items():
                parent, _, name = path.rpartition(".")
                column = attrgetter(path), attrgetter(parent) if parent else None, name, form, shift
                self.columns.setdefault(kind, []).append(column)
                shift += form.bits
        self.size = -(-shift // 8)


TABLES = {
    Layout.PROP: Table(ROLLING),
    Layout.BODY: Table(MOVING),
    Layout.RIDER: Table(MOVING, SEEN),
    Layout.PREDICTED: Table(MOVING, SEEN, FELT),
}


def frame_of(world: World, tick: int) -> Frame:
    return Frame(tick, list(world.single(FightRules).strikes), world.single(Track).ribbon.stations)


def write_row(world: World, entity: int, layout: Layout, frame: Frame) -> bytes:
    table, bits = TABLES[layout], 0
    if table.is_placed:
        bits = PLACE.write((world.get(entity, RoadPosition).station, world.get(entity, Body).position), frame)
    for kind, columns in table.columns.items():
        if (part := world.find(entity, kind)) is not None:
            for value_in, _, _, form, shift in columns:
                bits |= form.write(value_in(part), frame) << shift
    return ((entity * 4 + layout) % (1 << 8 * HEAD_BYTES)).to_bytes(HEAD_BYTES) + bits.to_bytes(table.size)


def split_rows(rows: bytes) -> Iterator[Row]:
    at = 0
    while at < len(rows):
        entity, layout = divmod(int.from_bytes(rows[at : at + HEAD_BYTES]), 4)
        start, at = at + HEAD_BYTES, at + HEAD_BYTES + TABLES[Layout(layout)].size
        if at > len(rows):
            raise PeerError("a state that is cut short")
        yield Row(entity, Layout(layout), int.from_bytes(rows[start:at]))


def fits(world: World, row: Row) -> bool:
    """Whether its entity is here. A state may arrive before the entity does, or after it has gone."""
    needs = {Layout.PROP: Prop, Layout.BODY: Body}.get(row.layout, Bike)
    return world.find(row.entity, needs) is not None


def apply_row(world: World, row: Row, frame: Frame) -> None:
    entity, table, bits = row.entity, TABLES[row.layout], row.bits
    for kind, columns in table.columns.items():
        if (part := world.find(entity, kind)) is not None:
            for _, parent_in, name, form, shift in columns:
                value = form.read(bits >> shift & (1 << form.bits) - 1, frame)
                setattr(parent_in(part) if parent_in else part, name, value)
    if table.is_placed:
        body = world.get(entity, Body)
        world.get(entity, RoadPosition).station, body.position = PLACE.read(bits % 2**PLACE.bits, frame)
        body.forward, body.up = body.orientation * FORWARD, body.orientation * UP
        body.previous_position, body.previous_orientation = body.position, body.orientation
