"""What the simulation sees, drawn into the scene."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from pyglm.glm import cross, distance, dvec3, length
from slimgui import imgui

from components.bike import Bike, Footing, Grip
from components.body import Body, Collider
from components.props import Hitbox, Prop
from components.race import Progress
from components.rival import Rival, Route
from components.rival_rules import RivalRules
from components.rules import Rules
from components.track import RoadPosition, Surface, Track
from components.view import Ink
from game.inspector import fight_layers
from game.inspector.entities import bodies_near
from game.inspector.gizmos import Gizmos
from game.inspector.motives import intentions, reason
from game.inspector.style import DIM, VIOLET
from game.inspector.workspace import Workspace, name_of, scrolling
from systems.maths import KMH_PER_MPS, clamp
from systems.physics.integrator import UP
from systems.render.overlay.canvas import AMBER, CYAN, GREEN, RED, WHITE, faded
from systems.road.props import pose_of
from systems.road.ribbon import frame_at, road_position
from systems.world import World

NEAR_M, LABELS_M, ROAD_M = 45.0, 90.0, 220.0  # from the eye, for each kind of detail
METRES_PER_G, METRES_PER_MPS = 0.8, 0.08  # the lengths of arrows
REACH_LEGEND = "Amber with a rider in reach, red while the {} can land."
FORCES_LEGEND = (
    "White: velocity. Violet: all forces but weight. "
    "Blue: the tyres' force, inside their friction circle, which is red when they slide."
)
SURFACE_INKS = {Surface.ROAD: GREEN, Surface.SHOULDER: AMBER, Surface.TERRAIN: RED, Surface.PLATFORM: CYAN}
SURFACE_INKS |= {Surface.DIRT: AMBER, Surface.SLIPPERY: CYAN}


@dataclass(slots=True)
class Layer:
    name: str
    legend: str
    draw: Callable[[World, Gizmos, int], None]  # the int is the camera's rider
    is_on: bool = False


@dataclass(slots=True)
class Forces:
    """The integrator clears the forces in each tick, so they are noted just before it runs."""

    newtons: dict[int, dvec3] = field(default_factory=dict)
    tick: int = -1

    def note(self, world: World, dt: float) -> None:
        self.newtons = {entity: dvec3(body.force) for entity, body in world.query(Body)}
        self.tick = world.tick + 1

    def draw(self, world: World, gizmos: Gizmos, rider: int) -> None:
        per_mps2 = METRES_PER_G / world.single(Rules).gravity_mps2
        for entity, body, place, *_ in bodies_near(world, gizmos, NEAR_M):
            gizmos.arrow(place, body.velocity * METRES_PER_MPS, WHITE)
            if self.tick == world.tick and entity in self.newtons:
                gizmos.arrow(place, self.newtons[entity] * (per_mps2 / body.mass_kg), VIOLET)
            footing, grip = world.find(entity, Footing), world.find(entity, Grip)
            if footing and grip and footing.supported:
                foot = place - footing.normal * world.get(entity, Bike).spec.suspension.ride_height_m
                ahead, across = footing.ahead * per_mps2, footing.across * per_mps2
                ink = RED if grip.lost > 0.01 else faded(CYAN, 0.7)
                gizmos.circle(foot, ahead * grip.available_mps2, across * grip.available_mps2, ink)
                gizmos.arrow(foot, ahead * grip.along_mps2 + across * grip.side_mps2, CYAN)


class Layers:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self.forces, self.shows_hud = workspace, Forces(), False
        self.shows_windows = True
        self.all = [
            Layer("Probes", "Each wheel's cast, coloured by what it stands on. Grey in the air.", _probes),
            Layer("Forces", FORCES_LEGEND, self.forces.draw),
            Layer("Capsules", "What collides. Grey passes through other bikes.", _capsules),
            Layer("Gates and corridor", "The rider's next gate is amber.", _gates),
            Layer("Racing line", "Green where its speed rises, red where it falls.", _racing_line, True),
            Layer("Rivals' targets", "Where each is aiming, how fast, and why.", _rivals, True),
            Layer("Kick reach", REACH_LEGEND.format("kick"), fight_layers.kick_reach),
            Layer("Weapon reach", REACH_LEGEND.format("swing"), fight_layers.weapon_reach),
            Layer("Guards", "Blue while it is up, and green while it would parry.", fight_layers.guards),
        ]

    def draw(self) -> None:
        with scrolling("layers"):
            for layer in self.all:
                _, layer.is_on = imgui.checkbox(layer.name, layer.is_on)
                self._workspace.gui.mark(layer.name)
                imgui.set_item_tooltip(layer.legend.replace(". ", ".\n"))
            imgui.separator()
            _, self.shows_hud = imgui.checkbox("The game's HUD", self.shows_hud)
            _, self.shows_windows = imgui.checkbox("Fight timeline", self.shows_windows)
            free = self._workspace.free_camera
            _, free.follows = imgui.checkbox("Free camera rides along", free.follows)

    def sketch(self, gizmos: Gizmos) -> None:
        for layer in reversed(self.all):
            if layer.is_on:
                layer.draw(self._workspace.world, gizmos, self._workspace.camera.target)


def _probes(world: World, gizmos: Gizmos, rider: int) -> None:
    for entity, _, place, forward, up in bodies_near(world, gizmos, NEAR_M):
        bike, footing = world.find(entity, Bike), world.find(entity, Footing)
        if bike and footing and bike.ridden:
            spec = bike.spec.suspension
            for end, wheel in (1, footing.front), (-1, footing.rear):
                axle = place + forward * (end * spec.axle_offset_m)
                foot = axle - up * (spec.ride_height_m - wheel.compression_m)
                ink = SURFACE_INKS[wheel.surface] if wheel.touching else DIM
                gizmos.line(axle, foot, ink, 2.0)
                radius = spec.probe_radius_m
                gizmos.circle(foot + up * radius, forward * radius, up * radius, ink)
                gizmos.dot(foot, ink)


def capsule(gizmos: Gizmos, place: dvec3, forward: dvec3, up: dvec3, shape: Collider, ink: Ink) -> None:
    right, ahead = cross(forward, up) * shape.radius_m, forward * shape.radius_m
    turn = [(0.0, 1.0), (0.5, 0.866), (0.866, 0.5), (1.0, 0.0), (0.866, -0.5), (0.5, -0.866), (0.0, -1.0)]
    ring = [
        place + (forward * shape.half_length_m + ahead * along + right * across) * end
        for end in (1, -1)
        for along, across in turn
    ]
    rise = up * shape.half_height_m
    for level in rise, -rise:
        gizmos.path([point + level for point in (*ring, ring[0])], ink)
    for point in ring[0], ring[3], ring[6], ring[7], ring[10], ring[13]:
        gizmos.line(point - rise, point + rise, faded(ink, 0.5), 1.0)


def _capsules(world: World, gizmos: Gizmos, rider: int) -> None:
    for entity, _, place, forward, up in bodies_near(world, gizmos, NEAR_M):
        if shape := world.find(entity, Collider):
            capsule(gizmos, place, forward, up, shape, DIM if shape.ghost else GREEN)
    for _, prop, box in world.query(Prop, Hitbox):
        foot, forward, up, _ = pose_of(world.single(Track), prop)
        if distance(foot, gizmos.eye) < LABELS_M:
            ahead, right = forward * box.length_m / 2, cross(forward, up) * box.width_m / 2
            corners = [foot + ahead + right, foot + ahead - right, foot - ahead - right, foot - ahead + right]
            ink, rise = GREEN if box.solid else DIM, up * box.height_m
            for here, there in pairwise([*corners, corners[0]]):
                gizmos.path([there, here, here + rise, there + rise], ink)


def _gates(world: World, gizmos: Gizmos, rider: int) -> None:
    track, rules, due = world.single(Track), world.single(Rules).race, world.get(rider, Progress).next_gate
    sides: dict[int, list[dvec3]] = {}
    for gate in track.gates:
        if (away_m := distance(gate.centre, gizmos.eye)) < ROAD_M:
            right = cross(gate.ahead, UP)
            ends = sides[gate.index] = [gate.centre - right * gate.left_m, gate.centre + right * gate.right_m]
            tops = [end + UP * rules.corridor_above_m for end in reversed(ends)]
            ink = AMBER if gate.index == due else faded(CYAN, round(0.8 - 0.7 * away_m / ROAD_M, 1))
            gizmos.face([*ends, *tops], ink, 0.1 * (gate.index == due))
            if away_m < LABELS_M:
                gizmos.label(ends[0] + UP, f"gate {gate.index}", ink)
    for index, ends in sides.items():
        onward = (index + 1) % len(track.gates) if track.ribbon.closed else index + 1
        for here, there in zip(ends, sides.get(onward, ()), strict=False):
            gizmos.line(here, there, faded(CYAN, 0.7))


def _racing_line(world: World, gizmos: Gizmos, rider: int) -> None:
    ribbon, route = world.single(Track).ribbon, world.find(rider, Route)
    if route is None:
        return
    cells, here = len(ribbon.stations) - 1, world.get(rider, RoadPosition).station
    rows = range(here - round(20 / ribbon.step_m), here + round(ROAD_M / ribbon.step_m))
    run: list[dvec3] = []
    ink = WHITE
    for row in (each % cells for each in rows if ribbon.closed or 0 <= each < cells):
        point = frame_at(ribbon, RoadPosition(row, 0.0, 0.0, route.offset_m[row]))[0]
        gain_mps = route.line_mps[row + 1] - route.line_mps[row]
        onward = GREEN if gain_mps > 0.01 else RED if gain_mps < -0.01 else WHITE
        run.append(point)
        if onward != ink:
            gizmos.path(run, faded(ink, 0.85), 3.0)
            run, ink = [point], onward
    gizmos.path(run, faded(ink, 0.85), 3.0)


def _rivals(world: World, gizmos: Gizmos, rider: int) -> None:
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).riding
    for entity, body, place, *_ in bodies_near(world, gizmos, LABELS_M):
        rival, route, bike = world.find(entity, Rival), world.find(entity, Route), world.find(entity, Bike)
        if rival and route and bike and bike.ridden:
            why, wanted_mps, ink = reason(world, entity, rival)
            wanted_mps = min(wanted_mps, bike.spec.boost.limiter_mps)
            ahead_m = clamp(length(body.velocity) * rules.aim_s, *rules.aim_m)
            at = road_position(ribbon, world.get(entity, RoadPosition).distance_m + ahead_m)
            line_m = route.offset_m[at.station]
            at.lateral_m = line_m + (rival.lane_m - line_m) * rival.lane_share
            aim = frame_at(ribbon, at)[0]
            gizmos.line(place - UP * bike.spec.suspension.ride_height_m, aim, faded(ink, 0.7))
            gizmos.dot(aim, ink)
            heading = f"{name_of(world, entity)} {wanted_mps * KMH_PER_MPS:.0f} km/h"
            plans = intentions(world, entity) if distance(place, gizmos.eye) < fight_layers.NEAR_M else []
            gizmos.label(place + UP * 1.2, "\n".join([heading, why, *plans]), ink)
