"""A session's past, which it can go back to, change, and carry on from differently.

The past is a snapshot every third of a second, and the players' input. Any tick between is simulated again.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from components.clock import TICK_HZ
from components.events import Alongside
from components.race import Race
from game.replay.inputs import apply_inputs
from game.replay.recorder import Recorder
from game.session.clock import Clock
from game.session.fight_log import FightLog
from game.session.keyframes import KEPT_TICKS, Keyframe, as_it_was, spare_the_collector, switched_off
from systems.schedule import Entry, Schedule
from systems.snapshot import Snapshot, capture, restore
from systems.world import World

KEYFRAME_TICKS = TICK_HZ // 3
KEYFRAME_OFFSET = 34  # clear of the ticks on which the recorder notes poses, sums and begins to compress
KEPT_EVENTS, KEPT_FRAMES, KEPT_UNDOS = 4000, 240, 50
SAME_EDIT_TICKS = TICK_HZ // 2  # dragging one value is one edit


@dataclass(slots=True)
class Edit:
    what: str
    tick: int  # when it was last added to
    before: Snapshot | None  # None for a change to the view, or in a race that cannot be rewound
    revert: Callable[[], object] | None


class Timeline:
    def __init__(self, recorder: Recorder, schedule: Schedule, world: World, clock: Clock) -> None:
        self.schedule, self.world, self._clock = schedule, world, clock
        self.repeats_input = False  # after a rewind, the players' bikes are ridden as they were
        self.newest_tick = world.tick
        self.jumps = 0  # goes up whenever time has not simply run on
        self.trouble = ""
        self.was_altered = False  # in its time or its state
        self.keyframes: list[Keyframe] = []
        self.edits: deque[Edit] = deque(maxlen=KEPT_UNDOS)
        self.events: deque[tuple[int, Any]] = deque(maxlen=KEPT_EVENTS)  # each with the tick that shows it
        self.fights = FightLog()
        self.frame_seconds: deque[float] = deque(maxlen=KEPT_FRAMES)
        self.on_tick: list[Callable[[], object]] = []
        self.on_branch: list[Callable[[], object]] = []  # the future is about to be dropped
        self._recorder = recorder
        self._ridden_until = 0
        self._alongside: set[tuple[int, int]] = set()  # sent in every tick of a pass, and kept once
        self._systems: list[object] | None = None  # until the first tick
        self._running: list[Entry] | None = None  # with the watchers, which is quicker to compare
        self._systems_have_changed = self._has_new_keyframe = False

    @property
    def oldest_tick(self) -> int:
        return self.keyframes[0].tick if self.keyframes else self.world.tick

    @property
    def is_repeating(self) -> bool:
        return self.repeats_input and self.world.tick < self._ridden_until

    def note_frame(self, frame_s: float) -> None:
        self.frame_seconds.append(frame_s)
        if self._has_new_keyframe:
            self._has_new_keyframe = False
            spare_the_collector()
        if self._clock.paused:
            self._notice_systems()
        elif self._clock.speed < 1.0:
            self._forfeit()

    def before_tick(self) -> None:
        """If the race has been rewound, its old future is dropped."""
        self._notice_systems()
        if self.world.tick < self.newest_tick:
            self._branch()
            if self._systems_have_changed:
                self._begin_with_these_systems()

    def after_tick(self) -> None:
        world = self.world
        self.newest_tick = world.tick
        if not self.is_repeating:
            self._ridden_until = world.tick
        before, self._alongside = (
            self._alongside,
            {(each.bike, each.prop) for each in world.events(Alongside)},
        )
        self.events.extend(
            (world.tick, event)
            for event in world.all_events()
            if not (isinstance(event, Alongside) and (event.bike, event.prop) in before)
        )
        self.fights.note(world)
        if world.tick % KEYFRAME_TICKS == KEYFRAME_OFFSET:
            self._keep()
        for watcher in self.on_tick:
            watcher()

    def seek(self, goal: int) -> None:
        """Stop, as near to a tick as the past reaches."""
        world, tick = self.world, min(max(goal, self.oldest_tick), self.newest_tick)
        self._clock.paused, world.blend = True, 1.0
        is_move = goal != world.tick
        if tick != world.tick and self.keyframes:
            keyframe = self.keyframes[bisect_right(self.keyframes, tick, key=lambda each: each.tick) - 1]
            if not keyframe.tick <= world.tick < tick:
                restore(world, keyframe.snapshot)
            with self.guarding(), as_it_was(keyframe, self.schedule):
                while world.tick < tick:
                    apply_inputs(world, self._recorder.inputs.at(world.tick))
                    self.schedule.tick(world)
                    for watcher in self.on_tick:
                        watcher()
            self.jumps += 1
        if is_move:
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
            restore(self.world, edit.before)
            self._clock.paused, self.newest_tick = True, max(self.newest_tick, edit.before.tick)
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
        running = [each for each in self.schedule.tick_systems if each.enabled]
        if running == self._running:
            return
        self._running = running
        systems: list[object] = [each.system for each in running if not (each.only_watches or each.hidden)]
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
            self.fights.cut(tick)

    def _keep(self) -> None:
        if (snapshot := self.snapshot()) is None:
            return
        if self.keyframes and self.keyframes[-1].tick == snapshot.tick:
            self.keyframes.pop()
        self.keyframes.append(Keyframe(snapshot, switched_off(self.schedule)))
        self._has_new_keyframe = True
        while len(self.keyframes) > 1 and self.keyframes[1].tick <= snapshot.tick - KEPT_TICKS:
            del self.keyframes[0]

    def _forfeit(self) -> None:
        self.was_altered, self.world.single(Race).sets_records = True, False
