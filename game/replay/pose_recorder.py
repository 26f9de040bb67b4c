"""Keeping what a race looks like: poses, the HUD's figures, and events."""

from array import array
from collections.abc import Callable, Iterable
from contextlib import suppress
from operator import attrgetter
from typing import Any

import numpy as np
from msgspec.structs import replace

from components.art import Art
from components.body import Body
from components.roles import Role, is_built_in
from game.replay.channels import RECORDED, SMOOTH, STEPPED
from game.replay.events import worth_keeping
from game.replay.records import CHUNK_FRAMES, Clip, Packed, Recording, seal
from game.replay.tables import pack_table
from systems.snapshot import with_role
from systems.snapshot_codec import SnapshotError, pack
from systems.values import clone
from systems.world import World

BODY_BYTES = 20  # for a frame, at the most
EVENT_BYTES = 120  # so that a brawl fills the recording before it has more values than a reader takes
CLIP_BYTES = 2500  # for beginning one, so that a mod that never stops spawning fills the recording too


def _reader(paths: list[str] | tuple[str, ...]) -> Callable[[Any], tuple[Any, ...]]:
    read = attrgetter(*paths)
    return read if len(paths) > 1 else lambda part: (read(part),)


_READ_SMOOTH = {kind: _reader([each.path for each in channels]) for kind, channels in SMOOTH.items()}
_READ_STEPPED = {kind: _reader(names) for kind, names in STEPPED.items()}


class ClipRecorder:
    """An entity whose clip is still running."""

    def __init__(self, entity: int, parts: dict[type, Any], frame: int) -> None:
        self.kinds = parts.keys() & RECORDED
        channels = [channel for kind in SMOOTH if kind in parts for channel in SMOOTH[kind]]
        kept = (part for kind, part in parts.items() if is_built_in(kind))
        self.clip = Clip(entity, frame, 0, pack_all(kept), channels, [], {})
        self._numbers = array("d")
        self._last: dict[type, tuple[Any, ...]] = {}
        self.follow(parts)

    def follow(self, parts: dict[type, Any]) -> None:
        """Systems replace components as well as changing them."""
        self._smooth = [(read, parts[kind]) for kind, read in _READ_SMOOTH.items() if kind in parts]
        self._stepped = [(kind, read, parts[kind]) for kind, read in _READ_STEPPED.items() if kind in parts]

    def record(self, frame: int) -> None:
        for read, part in self._smooth:
            self._numbers.extend(read(part))
        for kind, read, part in self._stepped:
            now, last = read(part), self._last.get(kind)
            if now != last:
                for index, name in enumerate(STEPPED[kind]):
                    if last is None or now[index] != last[index]:
                        steps = self.clip.steps.setdefault(f"{kind.__name__}.{name}", [])
                        steps.append((frame, seal(pack(now[index]))))
                self._last[kind] = clone(now)
        self.clip.frames += 1

    def pack_full_chunk(self) -> bool:
        size = CHUNK_FRAMES * len(self.clip.channels)
        if not 0 < size <= len(self._numbers):
            return False
        self.clip.chunks.append(self._chunk(0))
        del self._numbers[:size]
        return True

    def so_far(self) -> Clip:
        size = CHUNK_FRAMES * len(self.clip.channels) or 1
        chunks = [*self.clip.chunks, *map(self._chunk, range(0, len(self._numbers), size))]
        steps = {name: [*each] for name, each in self.clip.steps.items()}
        return replace(self.clip, chunks=chunks, steps=steps)

    def _chunk(self, start: int) -> bytes:
        channels = self.clip.channels
        rows = np.frombuffer(self._numbers)[start:].reshape(-1, len(channels))[:CHUNK_FRAMES]
        return pack_table(rows, [each.step for each in channels], [each.order for each in channels])


class PoseRecorder:
    def __init__(self) -> None:
        self.size = 0  # roughly, in bytes
        self._recorders: dict[int, ClipRecorder] = {}
        self._clips: list[Clip] = []
        self._events: dict[int, list[Packed]] = {}
        self._pending: list[Any] = []
        self._shape, self._frame_size = -1, 0

    def note_events(self, world: World) -> None:
        """After every tick."""
        self._pending += world.all_events()

    def record(self, world: World, frame: int) -> None:
        if world.shape != self._shape:
            self._list_entities(world, frame)
        for recorder in self._recorders.values():
            recorder.record(frame)
        self.size += self._frame_size
        if self._pending and (events := pack_all(worth_keeping(self._pending))):
            self._events[frame] = events
            self.size += EVENT_BYTES * len(events)
        self._pending.clear()

    def pack_one_chunk(self) -> None:
        """Compress a chunk that is full, if any is. They fill together, and this spreads the cost."""
        for recorder in self._recorders.values():
            if recorder.pack_full_chunk():
                return

    def cut(self, frames: int) -> None:
        """Keep only this many, because the race has been rewound."""
        recording = self.so_far()
        self._clips = [_shortened(clip, frames) for clip in recording.clips if clip.first < frames]
        self._events = {frame: events for frame, events in recording.events.items() if frame < frames}
        self._recorders, self._pending, self._shape = {}, [], -1

    def so_far(self) -> Recording:
        running = [each.so_far() for each in self._recorders.values()]
        return Recording(self._clips + running, dict(self._events))

    def _list_entities(self, world: World, frame: int) -> None:
        before, self._recorders, self._shape = self._recorders, {}, world.shape
        for entity, components in with_role(world, Role.STATE).items():
            parts = {type(part): part for part in components}
            kinds = parts.keys() & RECORDED
            if entity in before and before[entity].kinds == kinds:
                self._recorders[entity] = before.pop(entity)
                self._recorders[entity].follow(parts)
            elif kinds:
                self._recorders[entity] = ClipRecorder(entity, parts, frame)
                self.size += CLIP_BYTES
        self._clips += [recorder.so_far() for recorder in before.values()]
        self._frame_size = sum(BODY_BYTES if Body in each.kinds else 1 for each in self._recorders.values())


def art_of(world: World) -> Packed:
    """What the mods' entities look and sound like. None of their code goes with it."""
    kept = (
        Art(art.models, theme=art.theme, sounds=art.sounds, weapons=art.weapons)
        for _, art in world.query(Art)
    )
    return next(iter(pack_all(kept)), None)


def pack_all(values: Iterable[Any]) -> list[Packed]:
    """Leaves out any that cannot be packed."""
    packed = []
    for value in values:
        with suppress(SnapshotError):  # a mod has put its own things in it, which must not stop the race
            packed.append(pack(value))
    return packed


def _shortened(clip: Clip, until: int) -> Clip:
    frames = min(clip.frames, until - clip.first)
    steps = {name: [step for step in each if step[0] < until] for name, each in clip.steps.items()}
    return replace(clip, frames=frames, chunks=clip.chunks[: -(-frames // CHUNK_FRAMES)], steps=steps)
