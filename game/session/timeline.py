"""A race's clock: it can stop, slow down, go back, and carry on differently. It needs no window.

The past is a snapshot every third of a second, and the players' input. Any tick between is simulated again.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from components.clock import TICK_HZ
from components.race import Race
from game.desktop.pacing import Pacer
from game.replay.recorder import Recorder
from game.session.keyframes import (
    KEPT_TICKS,
    KEYFRAME_OFFSET,
    KEYFRAME_TICKS,
    Keyframe,
    as_it_was,
    only_watches,
    spare_the_collector,
    switched_off,
)
from systems.schedule import Entry, Schedule
from systems.snapshot import Snapshot, capture, restore
from systems.world import World

KEPT_EVENTS, KEPT_FRAMES, KEPT_UNDOS = 4000, 240, 50
SAME_EDIT_TICKS = TICK_HZ // 2  # dragging one value is one edit


@dataclass(slots=True)
class Edit:
    what: str
    tick: int  # when it was last added to
    before: Snapshot | None  # None for a change to the view, or in a race that cannot be rewound
    revert: Callable[[], object] | None


class Timeline(Pacer):
    def __init__(self, recorder: Recorder, app: Schedule, world: World) -> None:
        super().__init__(app, world)
        self.paused, self.speed = False, 1.0
        self.repeats_input = False  # after a rewind, the players' bikes are ridden as they were
        self.newest_tick = world.tick
        self.jumps = 0  # goes up whenever time has not simply run on
        self.trouble = ""
        self.has_meddled = False  # with the race's time or its state
        self.keyframes: list[Keyframe] = []
        self.edits: deque[Edit] = deque(maxlen=KEPT_UNDOS)
        self.events: deque[tuple[int, Any]] = deque(maxlen=KEPT_EVENTS)  # each with the tick that shows it
        self.frame_seconds: deque[float] = deque(maxlen=KEPT_FRAMES)
        self.after_tick: list[Callable[[], object]] = []
        self.on_branch: list[Callable[[], object]] = []  # the future is about to be dropped
        self._recorder = recorder
        self._ridden_until = 0
        self._systems: list[object] | None = None  # until the first tick
        self._running: list[Entry] | None = None  # with the watchers, which is quicker to compare
        self._systems_have_changed = self._has_new_keyframe = False

    @property
    def oldest_tick(self) -> int:
        return self.keyframes[0].tick if self.keyframes else self.world.tick

    @property
    def is_repeating(self) -> bool:
        return self.repeats_input and self.world.tick < self._ridden_until

    def advance(self, frame_s: float) -> float:
        self.frame_seconds.append(frame_s)
        if self._has_new_keyframe:
            self._has_new_keyframe = False
            spare_the_collector()
        if self.paused:
            self._notice_systems()
            return 0.0
        if self.speed < 1.0:
            self._forfeit()
        with self.guarding():
            return super().advance(frame_s * self.speed)
        return 0.0

    def tick(self) -> None:
        """A new tick. If the race has been rewound, its old future is dropped."""
        world = self.world
        self._notice_systems()
        if world.tick < self.newest_tick:
            self._branch()
            if self._systems_have_changed:
                self._begin_with_these_systems()
        repeating = self.is_repeating
        self._recorder.tick(repeating)
        self.newest_tick = world.tick
        if not repeating:
            self._ridden_until = world.tick
        self.events.extend((world.tick, event) for event in world.all_events())
        if world.tick % KEYFRAME_TICKS == KEYFRAME_OFFSET:
            self._keep()
        for watcher in self.after_tick:
            watcher()

    def step(self, ticks: int) -> None:
        """Stop, and go this many ticks on or back."""
        goal = self.world.tick + ticks
        if ticks < 0 or self.world.tick < self.newest_tick:
            self.seek(goal)
        self.paused, self.world.blend = True, 1.0
        self._forfeit()
        with self.guarding():
            while self.world.tick < goal:
                self.tick()

    def seek(self, tick: int) -> None:
        """Stop, and go to any tick from `oldest_tick` to `newest_tick`."""
        world, tick = self.world, min(max(tick, self.oldest_tick), self.newest_tick)
        self.paused, world.blend = True, 1.0
        if tick == world.tick or not self.keyframes:
            return
        keyframe = self.keyframes[bisect_right(self.keyframes, tick, key=lambda each: each.tick) - 1]
        if not keyframe.tick <= world.tick < tick:
            self._restore(keyframe.snapshot)
        inputs = self._recorder.inputs
        with self.guarding(), as_it_was(keyframe, self.app):
            while world.tick < tick:
                inputs.repeat()
                self.app.tick(world)
                inputs.settle()
                for watcher in self.after_tick:
                    watcher()
        self.jumps += 1
        self._forfeit()

    def snapshot(self) -> Snapshot | None:
        """None when a mod's component cannot be copied, which must not stop the race."""
        try:
            return capture(self.world)
        except (RecursionError, AttributeError) as error:
            self.trouble, self.keyframes = f"This race cannot be rewound: {error}", []
            return None

    def edit(
        self,
        what: str,
        change: Callable[[], object],
        revert: Callable[[], object] | None = None,
        before: Snapshot | None = None,
    ) -> None:
        """Change the simulation from outside. `revert` undoes whatever of that a snapshot does not cover.

        `before` is for a change that has been made already.
        """
        self._branch()
        self._note_edit(what, revert, lambda: before or self.snapshot())
        self._recorder.alter("it was changed in the inspector")
        change()
        self._forfeit()
        self._keep()

    def edit_view(self, what: str, change: Callable[[], object], revert: Callable[[], object]) -> None:
        self._note_edit(what, revert, lambda: None)
        change()

    def undo(self) -> None:
        """Go back to just before the last edit."""
        edit = self.edits.pop()
        if edit.revert is not None:
            edit.revert()
        if edit.before is not None:
            self._restore(edit.before)
            self.paused, self.newest_tick = True, max(self.newest_tick, edit.before.tick)
            self.jumps += 1
            self._branch()
            self._forfeit()
            self._keep()

    @contextmanager
    def guarding(self) -> Iterator[None]:
        """An error that follows an edit takes the edit back, and the game goes on."""
        try:
            yield
        except Exception as error:
            if not self.edits:
                raise
            self.trouble = f"{type(error).__name__}: {error}. The change to {self.edits[-1].what} was undone."
            self.undo()

    def _note_edit(
        self, what: str, revert: Callable[[], object] | None, before: Callable[[], Snapshot | None]
    ) -> None:
        tick, last = self.world.tick, self.edits[-1] if self.edits else None
        self.trouble = ""
        if last is not None and last.what == what and 0 <= tick - last.tick <= SAME_EDIT_TICKS:
            last.tick = tick
        else:
            self.edits.append(Edit(what, tick, before(), revert))

    def _notice_systems(self) -> None:
        """A switch, or a mod that has been reloaded or has failed, begins a new future."""
        running = [each for each in self.app.tick_systems if each.enabled]
        if running == self._running:
            return
        self._running = running
        systems: list[object] = [each.system for each in running if not only_watches(each)]
        if systems != self._systems:
            self._systems_have_changed, self._systems = self._systems is not None, systems
            self._branch()
            self._begin_with_these_systems()

    def _begin_with_these_systems(self) -> None:
        if self._systems_have_changed:
            self._recorder.alter("a system was switched off, or a mod changed")
        self._keep()

    def _branch(self) -> None:
        tick = self.world.tick
        if tick < self.newest_tick:
            for listener in self.on_branch:
                listener()
            self.newest_tick = tick
            self.keyframes = [each for each in self.keyframes if each.tick <= tick]
            kept = [each for each in self.edits if each.before is None or each.before.tick <= tick]
            self.edits = deque(kept, maxlen=KEPT_UNDOS)
            while self.events and self.events[-1][0] > tick:
                self.events.pop()

    def _keep(self) -> None:
        if (snapshot := self.snapshot()) is None:
            return
        self._recorder.inputs.settle()
        if self.keyframes and self.keyframes[-1].tick == snapshot.tick:
            self.keyframes.pop()
        self.keyframes.append(Keyframe(snapshot, switched_off(self.app)))
        self._has_new_keyframe = True
        while len(self.keyframes) > 1 and self.keyframes[1].tick <= snapshot.tick - KEPT_TICKS:
            del self.keyframes[0]

    def _restore(self, snapshot: Snapshot) -> None:
        restore(self.world, snapshot)
        self._recorder.inputs.settle()

    def _forfeit(self) -> None:
        self.has_meddled, self.world.single(Race).sets_records = True, False
