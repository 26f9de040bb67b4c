"""Corrections are hidden from the eye: a body is drawn where it was, and eased to where it is."""

import math

from pyglm.glm import dquat, dvec3, inverse, length, slerp

from components.body import Body
from components.view import Camera
from game.net.rules import online_rules
from systems.world import World

Pose = tuple[dvec3, dquat]


class Blender:
    def __init__(self, world: World) -> None:
        self._world = world
        self._errors: dict[int, Pose] = {}  # from where each is to where it is drawn
        self._true: list[tuple[Body, Pose, Pose]] = []

    def note(self, entity: int, was: Pose) -> float:
        """Call when a state has corrected an entity. Returns how far it moved, in metres."""
        body, (offset, turn) = self._world.get(entity, Body), self._errors.get(entity, (dvec3(), dquat()))
        moved = was[0] - body.position
        if length(offset + moved) < online_rules().prediction.snap_m:
            self._errors[entity] = offset + moved, turn * was[1] * inverse(body.orientation)
        else:
            self._errors.pop(entity, None)
            for _, camera in self._world.query(Camera):
                camera.settled &= camera.target != entity
        return length(moved)

    def show(self, passed_s: float) -> None:
        """Until `hide`, bodies are where they should be drawn."""
        left, errors = math.exp(-passed_s / online_rules().prediction.blend_s), self._errors
        self._errors = {}
        for entity, (offset, turn) in errors.items():
            if (body := self._world.find(entity, Body)) is None:
                continue
            offset, turn = self._errors[entity] = offset * left, slerp(dquat(), turn, left)
            now = body.position, body.orientation
            before = body.previous_position, body.previous_orientation
            self._true.append((body, now, before))
            body.position, body.orientation = now[0] + offset, turn * now[1]
            body.previous_position, body.previous_orientation = before[0] + offset, turn * before[1]

    def hide(self) -> None:
        for body, now, before in self._true:
            body.position, body.orientation = now
            body.previous_position, body.previous_orientation = before
        self._true.clear()
