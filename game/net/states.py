"""What goes into each player's state: their own fight in full, and then the rest, by how much it matters."""

from pyglm.glm import distance

from components.bike import Bike
from components.body import Body
from components.clock import LONG_AGO
from components.props import Prop
from components.track import RoadPosition, Track
from game.net.rows import Layout, frame_of, write_row
from game.net.rules import online_rules
from systems.road.ribbon import gap_along
from systems.world import World

SOON_S = 0.2  # neighbours are chosen by where they will be when the state is used
MATTERS_HALF_AT_M, PROP_WEIGHT, STILL_WEIGHT = 40.0, 0.3, 0.05
REST_TICKS_PER_M = 0.04  # so what is far away is not sent each time, even when there is room


class Sighting:
    """The world after one tick. Each row is written once, however many players get it."""

    def __init__(self, world: World) -> None:
        self._world, self._frame = world, frame_of(world, world.tick)
        self._rows: dict[tuple[int, Layout], bytes] = {}
        self._soon = {
            bike: body.position + body.velocity * SOON_S for bike, body, _ in world.query(Body, Bike)
        }
        self._things = [
            (entity, Layout.RIDER if entity in self._soon else Layout.BODY, road.distance_m, 1.0)
            for entity, _, road in world.query(Body, RoadPosition)
        ] + [
            (entity, Layout.PROP, prop.distance_m, PROP_WEIGHT if prop.speed_mps else STILL_WEIGHT)
            for entity, prop in world.query(Prop)
        ]

    def rows_for(self, watching: int, sent_ticks: dict[int, int]) -> bytes:
        """`sent_ticks` says when this player last had each entity, and is brought up to date."""
        world, rules, soon = self._world, online_rules(), self._soon
        focus = watching if watching in soon else next(iter(soon))
        nearest = sorted(
            (distance(soon[focus], place), bike) for bike, place in soon.items() if bike != focus
        )
        close = [
            bike for gap_m, bike in nearest[: rules.prediction.neighbours] if gap_m < rules.prediction.near_m
        ]
        rows = {bike: self._row(bike, Layout.PREDICTED) for bike in (focus, *close)}

        ribbon, here_m, due = world.single(Track).ribbon, world.get(focus, RoadPosition).distance_m, []
        for entity, layout, distance_m, weight in self._things:
            gap_m = abs(gap_along(ribbon, here_m, distance_m))
            waited = world.tick - sent_ticks.get(entity, LONG_AGO)
            if entity not in rows and waited * weight >= gap_m * REST_TICKS_PER_M:
                due.append((waited * weight / (gap_m + MATTERS_HALF_AT_M), entity, layout))
        room = rules.state_bytes - sum(map(len, rows.values()))
        for _, entity, layout in sorted(due, reverse=True):
            if (room := room - len(row := self._row(entity, layout))) < 0:
                break
            rows[entity] = row

        sent_ticks.update(dict.fromkeys(rows, world.tick))
        if len(sent_ticks) > 2 * len(self._things):
            for gone in sent_ticks.keys() - {entity for entity, *_ in self._things}:
                del sent_ticks[gone]
        return b"".join(rows.values())

    def _row(self, entity: int, layout: Layout) -> bytes:
        if (entity, layout) not in self._rows:
            self._rows[entity, layout] = write_row(self._world, entity, layout, self._frame)
        return self._rows[entity, layout]
