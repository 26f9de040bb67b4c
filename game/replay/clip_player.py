"""One clip of a replay, played back into the components of its entity."""

from bisect import bisect_right
from operator import attrgetter
from typing import Any

import numpy as np
from pyglm import glm

from components.body import Body
from components.clock import TICK_S
from components.track import Floats
from game.replay.older import NEWER_PARTS
from game.replay.records import CHUNK_FRAMES, FRAME_TICKS, Clip, unpack_built_in, unseal
from game.replay.tables import unpack_table
from systems.snapshot_codec import SnapshotError
from systems.values import clone

FRAME_S = FRAME_TICKS * TICK_S
LEAP_M = 2.0  # any further from where its speed would have taken it, and a body was moved
WRAPS = {"distance_m": 20.0, "lateral_m": 5.0, "turn_deg": 90.0}  # a larger change is a cut, not a movement
WRAPS |= dict.fromkeys(("pitch_deg", "roll_deg"), 90.0)


class ClipPlayer:
    def __init__(self, clip: Clip, stand_ins: dict[type, Any]) -> None:
        """`stand_ins` are today's components, for those whose fields have changed since the recording."""
        self.clip = clip
        self.parts: dict[str, Any] = {}
        for packed in clip.components:
            try:
                part = unpack_built_in(packed)
            except SnapshotError:
                name = packed[1].partition(":")[2]
                part = next((clone(each) for kind, each in stand_ins.items() if kind.__name__ == name), None)
            if part is not None:
                self.parts[type(part).__name__] = part
        newer = [kind for name, kinds in NEWER_PARTS.items() if name in self.parts for kind in kinds]
        self.parts = {kind.__name__: kind() for kind in newer} | self.parts
        self._targets = [self._target(each.component, each.path) for each in clip.channels]
        self._most_blended = np.array([WRAPS.get(each.path, np.inf) for each in clip.channels])
        body = {index: each.path for index, each in enumerate(clip.channels) if each.component == "Body"}
        self._position, self._velocity, self._orientation = (
            [index for index, path in body.items() if name in path]
            for name in ("position", "velocity", "orientation")
        )
        self._steps = [
            (target, [frame for frame, _ in steps], steps)
            for name, steps in clip.steps.items()
            if (target := self._target(*name.split(".", 1)))
        ]
        self._shown = [-1] * len(self._steps)
        self._chunks: dict[int, Floats] = {}
        self._frame = -1

    def show(self, frame: int, blend: float) -> bool:
        """Take the pose that lies `blend` past a frame. Returns whether it has leapt since the last one."""
        leapt = False
        if self.clip.channels:
            now, later = self._row(frame), self._row(frame + 1)
            leapt = frame != self._frame and any(
                self._leaps(self._row(each), self._row(each + 1))
                for each in range(max(self._frame, frame - 16), frame)
            )
            values = now if self._leaps(now, later) else self._between(now, later, blend)
            for target, value in zip(self._targets, values.tolist(), strict=True):
                if target:
                    setattr(*target, value)
        if frame != self._frame:
            self._step(frame)
        self._frame = frame
        if (body := self.parts.get("Body")) is not None:
            _complete(body)
        return leapt

    def _target(self, component: str, path: str) -> tuple[Any, str] | None:
        """The object and the attribute, unless the game no longer has them."""
        parent, _, name = path.rpartition(".")
        try:
            owner = attrgetter(parent)(self.parts[component]) if parent else self.parts[component]
        except (KeyError, AttributeError):
            return None
        is_private = any(step.startswith("_") for step in path.split("."))
        return (owner, name) if not is_private and hasattr(owner, name) else None

    def _step(self, frame: int) -> None:
        for number, (target, frames, steps) in enumerate(self._steps):
            index = max(bisect_right(frames, frame) - 1, 0)
            if index != self._shown[number]:
                self._shown[number] = index
                setattr(*target, unpack_built_in(unseal(steps[index][1])))

    def _row(self, frame: int) -> Floats:
        clip = self.clip
        number, row = divmod(min(max(frame - clip.first, 0), clip.frames - 1), CHUNK_FRAMES)
        if number not in self._chunks:
            self._chunks = {near: rows for near, rows in self._chunks.items() if abs(near - number) == 1}
            steps, orders = zip(*((each.step, each.order) for each in clip.channels), strict=True)
            packed = clip.chunks[number]
            self._chunks[number] = unpack_table(packed, steps, orders, CHUNK_FRAMES, "frames in a chunk")
        values: Floats = self._chunks[number][row]
        return values

    def _leaps(self, now: Floats, later: Floats) -> bool:
        drift = later[self._position] - now[self._position] - now[self._velocity] * FRAME_S
        return bool(drift @ drift > LEAP_M**2)

    def _between(self, now: Floats, later: Floats, blend: float) -> Floats:
        change = later - now
        change[abs(change) > self._most_blended] = 0.0
        if now[self._orientation] @ later[self._orientation] < 0.0:  # the same turn, the long way round
            change[self._orientation] = -later[self._orientation] - now[self._orientation]
        values: Floats = now + change * blend
        # A steady acceleration between the two velocities keeps slow motion smooth.
        values[self._position] -= change[self._velocity] * (FRAME_S * blend * (1.0 - blend) / 2)
        return values


def _complete(body: Body) -> None:
    """What follows from a pose. It is changed in place, because the channels write into it."""
    turn = glm.normalize(body.orientation)
    for axis in "wxyz":
        setattr(body.orientation, axis, getattr(turn, axis))
    body.forward, body.up = turn * glm.dvec3(0, 0, -1), turn * glm.dvec3(0, 1, 0)
    body.previous_position, body.previous_orientation = glm.dvec3(body.position), turn
