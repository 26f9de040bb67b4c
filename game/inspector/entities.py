"""The list of entities, and picking one in the scene."""

import math
from collections.abc import Iterator

from pyglm.glm import distance, dvec3
from slimgui import imgui

from components.body import Body
from components.props import Hitbox, Prop
from components.race import Rider
from components.roles import Role, role_of
from components.track import Gate, Landmark, Track
from game.inspector.gizmos import Gizmos
from game.inspector.style import DIM
from game.inspector.workspace import Workspace, name_of, note_at_right, rows_in_view, scrolling
from systems.camera.follow import drawn_pose
from systems.physics.integrator import FORWARD, UP
from systems.render.overlay.canvas import AMBER, faded
from systems.road.props import pose_of
from systems.values import members
from systems.world import FIRST_VIEW_ENTITY, World

PICK_UNITS = 14.0  # anything can be picked from this near, however small it looks
PICK_RADIUS_M = 1.1
FURTHEST_PICK_M = 400.0


class EntityList:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._search = workspace, ""
        self._rows: list[tuple[int, str, str]] = []
        self._listed_for: tuple[int, str] | None = None

    def draw(self) -> None:
        workspace = self._workspace
        self._search = workspace.search_box("entities", "Search: name, number, component", self._search)
        if self._listed_for != (workspace.world.shape, self._search):
            self._listed_for = workspace.world.shape, self._search
            self._rows = matching(workspace.world, self._search)
        with scrolling("entities"):
            if not self._rows:
                imgui.text_disabled("Nothing matches.")
            for row in rows_in_view(len(self._rows)):
                entity, name, number = self._rows[row]
                imgui.push_style_color(imgui.Col.HEADER, faded(AMBER, 0.3))
                if imgui.selectable(f"{name}##{entity}", entity == workspace.selected)[0]:
                    workspace.selected = entity
                imgui.pop_style_color()
                workspace.gui.mark(f"entity {entity}")
                note_at_right(number, DIM, 6.0)


def number_of(entity: int) -> str:
    return f"view {entity - FIRST_VIEW_ENTITY}" if entity >= FIRST_VIEW_ENTITY else f"#{entity}"


def matching(world: World, search: str) -> list[tuple[int, str, str]]:
    """Each entity that has every word in its name, its number or its components' names. Riders come first."""
    words, found = search.casefold().split(), []
    for entity, parts in world.entities():
        name, kinds = name_of(world, entity), {type(part) for part in parts}
        text = " ".join([name, number_of(entity), *(kind.__name__ for kind in kinds)]).casefold()
        if all(word in text for word in words):
            rank = 0 if Rider in kinds else 2 if all(role_of(part) is Role.TRACK for part in parts) else 1
            found.append((rank, entity, name))
    return [(entity, name, number_of(entity)) for _, entity, name in sorted(found)]


def place_of(world: World, entity: int) -> dvec3 | None:
    if (body := world.find(entity, Body)) is not None:
        return drawn_pose(world, body)[0]
    for part in world.components(entity):
        if isinstance(part, Prop):
            foot, _, up, _ = pose_of(world.single(Track), part)
            return foot + up * (box.height_m / 2 if (box := world.find(entity, Hitbox)) else 0.0)
        if isinstance(part, Gate):
            return part.centre
        if isinstance(part, Landmark):
            return part.place
        if entity < FIRST_VIEW_ENTITY and role_of(part) is not Role.TRACK:
            for name, value in members(part):
                if isinstance(value, dvec3) and name.endswith(("position", "centre", "center", "place")):
                    return value
    return None


def bodies_near(
    world: World, gizmos: Gizmos, within_m: float
) -> Iterator[tuple[int, Body, dvec3, dvec3, dvec3]]:
    """Those near the eye, nearest first, each with its drawn place, forward and up."""
    for away_m, entity, body in sorted(
        (distance(body.position, gizmos.eye), entity, body) for entity, body in world.query(Body)
    ):
        if away_m < within_m:
            place, orientation = drawn_pose(world, body)
            yield entity, body, place, orientation * FORWARD, orientation * UP


def pick(world: World, gizmos: Gizmos, pointer: tuple[float, float]) -> int | None:
    """The nearest entity under the pointer."""
    hits = []
    for entity, _ in world.entities():
        place = place_of(world, entity)
        if place is None or (at := gizmos.project(place)) is None:
            continue
        away_m, miss = distance(place, gizmos.eye), math.dist(at, pointer)
        if away_m < FURTHEST_PICK_M and miss <= max(gizmos.size_of(PICK_RADIUS_M, place), PICK_UNITS):
            hits.append((world.find(entity, Body) is None, miss * math.sqrt(away_m), entity))
    return min(hits)[2] if hits else None
